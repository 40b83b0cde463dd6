//! The places where a macro can be called, each of which takes its own kind of code.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream, Parser};
use syn::spanned::Spanned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    Items,
    ImplMembers,
    TraitMembers,
    /// `is_value`: the call ends its block without a `;`.
    Statements {
        is_value: bool,
    },
    Expression,
    Type,
    Pattern,
}

/// What makes a whole file of a macro's output, as that is all that prettyplease takes.
pub struct Frame {
    pub open: &'static str,
    pub close: &'static str,
}

/// An item, a member or a statement.
pub struct Element {
    pub range: Range<usize>,
    pub tokens: TokenStream,
}

impl Position {
    pub fn frame(self) -> Frame {
        let (open, close) = match self {
            Self::Items => ("", ""),
            Self::ImplMembers => ("impl T {", "}"),
            Self::TraitMembers => ("trait T {", "}"),
            Self::Statements { .. } => ("fn f() {", "}"),
            Self::Expression => ("const C: T = ", ";"),
            Self::Type => ("type T = ", ";"),
            Self::Pattern => ("const C: T = if let ", " = x {};"),
        };
        Frame { open, close }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Items | Self::ImplMembers | Self::TraitMembers => "a list of items",
            Self::Statements { .. } => "a list of statements",
            Self::Expression => "an expression",
            Self::Type => "a type",
            Self::Pattern => "a pattern",
        }
    }
}

impl Element {
    pub fn of(syntax: &impl ToTokens) -> Self {
        let tokens = syntax.to_token_stream();
        Self { range: tokens.span().byte_range(), tokens }
    }

    /// The statements, items or members that `tokens` consist of; none if they are something else.
    pub fn all_in(tokens: &TokenStream) -> Vec<Self> {
        let statements = |input: ParseStream| {
            Ok(syn::Block::parse_within(input)?.iter().map(Self::of).collect())
        };
        (statements.parse2(tokens.clone()))
            .or_else(|_| Self::sequence::<syn::ImplItem>.parse2(tokens.clone()))
            .or_else(|_| Self::sequence::<syn::TraitItem>.parse2(tokens.clone()))
            .unwrap_or_default()
    }

    fn sequence<T: Parse + ToTokens>(input: ParseStream) -> syn::Result<Vec<Self>> {
        std::iter::from_fn(|| (!input.is_empty()).then(|| Ok(Self::of(&input.parse::<T>()?))))
            .collect()
    }
}
