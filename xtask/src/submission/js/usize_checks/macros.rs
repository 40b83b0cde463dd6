//! Parses the code inside macros, which syn leaves as tokens.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::visit::Visit;

use crate::bundler::syntax::{Tokens, any_token};

/// What a metavariable such as `$x` is renamed to start with, so that syn takes it for a variable.
pub const METAVARIABLE: &str = "__metavariable_";

/// For each `macro_rules!` of a file, whether it treats every argument as an opaque expression.
/// Only then can an argument be rewritten without changing which rule matches or what is printed.
#[derive(Default)]
pub struct ExpressionMacros(pub HashMap<String, bool>);

impl Visit<'_> for ExpressionMacros {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let Some(name) = &item.ident else { return };
        let is_other_fragment = |tokens: &Tokens, at| {
            tokens.is_punct(at, '$')
                && tokens.is_punct(at + 2, ':')
                && !tokens.is_word(at + 3, "expr")
        };
        let looks_inside = any_token(item.mac.tokens.clone(), &|tokens, at| {
            is_other_fragment(tokens, at) || tokens.is_word(at, "stringify")
        });
        *self.0.entry(name.to_string()).or_insert(true) &= !looks_inside;
    }
}

/// The statements in the bodies of a macro's `rules`, as far as they can be parsed.
pub fn statements_in_rules(rules: TokenStream) -> Vec<syn::Stmt> {
    let rules = Tokens::new(rename_metavariables(rules));
    let bodies = (0..rules.0.len()).filter(|&at| rules.follows_punct(at, '>'));
    bodies.filter_map(|at| rules.group(at)).flat_map(|body| statements(body, true)).collect()
}

/// A repetition keeps a block from parsing, so this falls back on the blocks inside it.
fn statements(group: &Group, is_block: bool) -> Vec<syn::Stmt> {
    if is_block && let Ok(statements) = syn::Block::parse_within.parse2(group.stream()) {
        return statements;
    }
    let tokens = Tokens::new(group.stream());
    let inner_statements = |at| {
        let inner = tokens.group(at)?;
        let content = Tokens::new(inner.stream());
        let last = content.0.len().checked_sub(1)?;
        let repeats_statements = tokens.follows_punct(at, '$')
            && (content.is_punct(last, ';') || content.delimited(last, Delimiter::Brace).is_some());
        let is_argument = tokens.follows_punct(at, '!') || tokens.is_attribute(at);
        let is_block = repeats_statements || inner.delimiter() == Delimiter::Brace;
        (!is_argument).then(|| statements(inner, is_block))
    };
    (0..tokens.0.len()).filter_map(inner_statements).flatten().collect()
}

fn rename_metavariables(stream: TokenStream) -> TokenStream {
    let mut renamed: Vec<TokenTree> = Vec::new();
    for token in stream {
        let token = match (renamed.last(), token) {
            (Some(TokenTree::Punct(dollar)), TokenTree::Ident(name)) if dollar.as_char() == '$' => {
                let span = dollar.span().join(name.span()).unwrap_or(name.span());
                renamed.pop();
                Ident::new(&format!("{METAVARIABLE}{}", syn::ext::IdentExt::unraw(&name)), span)
                    .into()
            }
            (_, TokenTree::Group(group)) => {
                let mut inner = Group::new(group.delimiter(), rename_metavariables(group.stream()));
                inner.set_span(group.span());
                inner.into()
            }
            (_, token) => token,
        };
        renamed.push(token);
    }
    renamed.into_iter().collect()
}
