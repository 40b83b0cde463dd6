//! The kinds of `$name:kind`: where one may begin, and how far it reaches.
//!
//! rustc decides by the first token alone whether to parse a fragment, and never takes that back.

use cargo_metadata::Edition;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::buffer::Cursor;
use syn::parse::ParseStream;

use super::text_of;
use crate::bundler::syntax::{is_listed, is_strict_keyword};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FragmentKind {
    Block,
    Expr,
    Expr2021,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pat,
    PatParam,
    Path,
    Stmt,
    Tt,
    Ty,
    Vis,
}

use FragmentKind::*;

impl FragmentKind {
    pub fn named(specifier: &str) -> Option<Self> {
        Some(match specifier {
            "block" => Block,
            "expr" => Expr,
            "expr_2021" => Expr2021,
            "ident" => Ident,
            "item" => Item,
            "lifetime" => Lifetime,
            "literal" => Literal,
            "meta" => Meta,
            "pat" => Pat,
            "pat_param" => PatParam,
            "path" => Path,
            "stmt" => Stmt,
            "tt" => Tt,
            "ty" => Ty,
            "vis" => Vis,
            _ => return None,
        })
    }

    /// What this specifier means in a macro of `edition`.
    pub fn in_edition(self, edition: Edition) -> Self {
        match self {
            Expr if edition < Edition::E2024 => Expr2021,
            Pat if edition < Edition::E2021 => PatParam,
            kind => kind,
        }
    }

    /// Whether a fragment of this kind may begin with `token`, or `None` if we cannot tell.
    pub fn may_begin_with(self, token: &[TokenTree]) -> Option<bool> {
        Some(match &token[0] {
            _ if matches!(self, Tt | Item | Stmt) => true,
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                self.may_begin_with_fragment(kind_of(group)?, group)
            }
            TokenTree::Group(group) => match self {
                Expr | Expr2021 => true,
                Block => group.delimiter() == Delimiter::Brace,
                Ty | Vis | Pat | PatParam => group.delimiter() != Delimiter::Brace,
                _ => false,
            },
            TokenTree::Literal(_) => matches!(self, Expr | Expr2021 | Literal | Pat | PatParam),
            TokenTree::Ident(word) => self.may_begin_with_word(&word.to_string()),
            TokenTree::Punct(sign) if sign.as_char() == '\'' => {
                matches!(self, Lifetime | Expr | Expr2021 | Ty | Vis)
            }
            TokenTree::Punct(_) => is_listed(self.first_signs(), &text_of(token)),
        })
    }

    fn may_begin_with_word(self, word: &str) -> bool {
        const OF_ANY_PATH: &str = "crate self Self super";
        const OF_EXPRESSIONS: &str = "async do box break continue false for gen if loop match \
            move return true try unsafe while yield static";
        let is_name = word != "_" && !is_strict_keyword(word) || is_listed(OF_ANY_PATH, word);
        match self {
            Expr => Expr2021.may_begin_with_word(word) || matches!(word, "const" | "_"),
            Expr2021 => is_name || is_listed(OF_EXPRESSIONS, word),
            Ty => is_name || is_listed("_ for impl fn unsafe extern typeof dyn", word),
            Ident => word != "_",
            Literal => matches!(word, "true" | "false"),
            Meta | Path | Pat | PatParam | Vis => true,
            _ => false,
        }
    }

    fn first_signs(self) -> &'static str {
        match self {
            Expr | Expr2021 => "! - * | || & && .. ... ..= < << :: #",
            Ty => "! * & && ? < << ::",
            Vis => ", ! * & && ? < << ::",
            Pat => "| & && - .. ... :: < <<",
            PatParam => "& && - .. ... :: < <<",
            Meta | Path => "::",
            Literal => "-",
            _ => "",
        }
    }

    /// A fragment that another macro has passed on is opaque, and fits only related kinds.
    fn may_begin_with_fragment(self, passed: Self, group: &Group) -> bool {
        let is_expression = matches!(passed, Expr | Expr2021 | Literal);
        match self {
            Expr | Expr2021 => is_expression || matches!(passed, Block | Path),
            Ty => matches!(passed, Ty | Path),
            Literal => is_expression && syn::parse2::<syn::Lit>(group.stream()).is_ok(),
            Block => is_expression || matches!(passed, Block | Stmt),
            Meta | Path => !matches!(passed, Item | Block | Vis),
            Pat | PatParam => !matches!(passed, Item | Block | Vis | Stmt),
            Vis => true,
            _ => false,
        }
    }

    /// Whether the fragment is a single token, which stays open to later matching.
    pub fn is_token(self) -> bool {
        matches!(self, Tt | Ident | Lifetime)
    }

    /// Takes a fragment of this kind from `input`, as an invisible group. The group has the span of
    /// the `specifier`, which is how a later match learns its kind.
    pub fn parse(self, specifier: Span, input: ParseStream) -> Option<TokenTree> {
        let start = input.cursor();
        let passed = match start.token_tree()?.0 {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => kind_of(&group),
            _ => None,
        };
        match self {
            // An operator may follow a passed expression or pattern, but nothing extends the rest.
            Block | Item | Literal | Meta | Path | Stmt | Ty | Vis if passed == Some(self) => {
                return input.parse().ok();
            }
            Vis if passed.is_some() => Ok(()),
            Vis => input.parse::<syn::Visibility>().map(drop),
            Block => input.parse::<syn::Block>().map(drop),
            Expr | Expr2021 => input.parse::<syn::Expr>().map(drop),
            Item => input.parse::<syn::Item>().map(drop),
            Literal => input.parse::<syn::Lit>().map(drop),
            Meta => input.parse::<syn::Meta>().map(drop),
            Pat => syn::Pat::parse_multi_with_leading_vert(input).map(drop),
            PatParam => syn::Pat::parse_single(input).map(drop),
            // As a bound, syn also takes the brackets of `Fn(u8) -> u8`.
            Path => input.parse::<syn::TraitBound>().map(drop),
            // rustc reads on through the brackets of `Fn(u8)`, where syn stops.
            Ty => input
                .parse::<syn::Type>()
                .ok()
                .filter(|_| !input.peek(syn::token::Paren))
                .map(|_| Ok(()))?,
            Stmt => parse_statement(input),
            Tt | Ident | Lifetime => return None,
        }
        .ok()?;
        let tokens = between(start, input.cursor())?;
        let mut group = Group::new(Delimiter::None, tokens.into_iter().collect());
        group.set_span(specifier);
        Some(group.into())
    }
}

/// A statement without its `;`, unless it is an item that needs one.
fn parse_statement(input: ParseStream) -> syn::Result<()> {
    if input.parse::<Option<syn::Token![let]>>()?.is_some() {
        syn::Pat::parse_single(input)?;
        if input.parse::<Option<syn::Token![:]>>()?.is_some() {
            input.parse::<syn::Type>()?;
        }
        if input.parse::<Option<syn::Token![=]>>()?.is_some() {
            input.parse::<syn::Expr>()?;
        }
        if input.parse::<Option<syn::Token![else]>>()?.is_some() {
            input.parse::<syn::Block>()?;
        }
        return Ok(());
    }
    match input.fork().parse() {
        Ok(syn::Item::Macro(syn::ItemMacro { ident: None, .. })) | Err(_) => {
            syn::Expr::parse_with_earlier_boundary_rule(input).map(drop)
        }
        Ok(_) => input.parse::<syn::Item>().map(drop),
    }
}

/// Puts brackets where only an invisible group holds a fragment together, since text has none.
pub fn visibly_grouped(tokens: TokenStream) -> TokenStream {
    let regroup = |token| {
        let TokenTree::Group(group) = token else { return token };
        let has_operator = |sign| {
            group
                .stream()
                .into_iter()
                .any(|inner| matches!(inner, TokenTree::Punct(found) if found.as_char() == sign))
        };
        let is_loose = match kind_of(&group).filter(|_| group.delimiter() == Delimiter::None) {
            Some(Expr | Expr2021) => {
                syn::parse2(group.stream()).is_ok_and(|value| !is_tight(&value))
            }
            Some(Pat) => has_operator('|'),
            Some(Ty) => has_operator('+'),
            _ => false,
        };
        let delimiter = if is_loose { Delimiter::Parenthesis } else { group.delimiter() };
        Group::new(delimiter, visibly_grouped(group.stream())).into()
    };
    tokens.into_iter().map(regroup).collect()
}

/// Whether no operator beside `value` could take a part of it.
fn is_tight(value: &syn::Expr) -> bool {
    use syn::Expr as E;
    matches!(value, E::Lit(_) | E::Path(_) | E::Paren(_) | E::Group(_) | E::Block(_) | E::Macro(_))
        || matches!(value, E::Array(_) | E::Repeat(_) | E::Tuple(_) | E::Call(_) | E::MethodCall(_))
}

fn kind_of(passed: &Group) -> Option<FragmentKind> {
    FragmentKind::named(&passed.span().source_text()?)
}

fn between(mut from: Cursor, to: Cursor) -> Option<Vec<TokenTree>> {
    let mut tokens = Vec::new();
    while from != to {
        let (token, next) = from.token_tree()?;
        tokens.push(token);
        from = next;
    }
    Some(tokens)
}
