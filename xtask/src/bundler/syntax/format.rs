//! Lays out code that nobody wrote.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};

/// `file` as rustfmt might print it, unless prettyplease cannot print all of it.
pub fn formatted(file: &syn::File) -> Option<String> {
    let mut survey = Survey::default();
    survey.visit_file(file);
    let text = (!survey.has_unknown_syntax).then(|| prettyplease::unparse(file))?;
    // It also reads the arguments of std's macros, and may leave out what it does not expect there.
    (words(text.parse().ok()?) == words(file.to_token_stream())).then_some(text)
}

/// The names in `tokens`, in sorted order. An empty `where` may be left out, and so may the `in` of
/// `pub(in crate)`.
fn words(tokens: TokenStream) -> Vec<String> {
    let of_token = |token| match token {
        TokenTree::Group(group) => words(group.stream()),
        TokenTree::Ident(word) if word != "where" && word != "in" => vec![word.to_string()],
        _ => Vec::new(),
    };
    let mut all: Vec<_> = tokens.into_iter().flat_map(of_token).collect();
    all.sort();
    all
}

/// Looks for syntax that syn keeps as plain tokens, on which prettyplease may panic.
#[derive(Default)]
struct Survey {
    has_unknown_syntax: bool,
}

macro_rules! note_verbatim {
    ($($method:ident: $type:ident,)*) => {$(
        fn $method(&mut self, node: &syn::$type) {
            self.has_unknown_syntax |=
                matches!(node, syn::$type::Verbatim(tokens) if !tokens.is_empty());
            visit::$method(self, node);
        }
    )*};
}

impl Visit<'_> for Survey {
    note_verbatim! {
        visit_expr: Expr,
        visit_foreign_item: ForeignItem,
        visit_impl_item: ImplItem,
        visit_item: Item,
        visit_pat: Pat,
        visit_trait_item: TraitItem,
        visit_type: Type,
        visit_type_param_bound: TypeParamBound,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn loses_no_static_that_lacks_its_semicolon() {
        let file = syn::parse_str("thread_local!(static SEEN: u8 = 0);").unwrap();
        assert!(super::formatted(&file).is_none_or(|text| text.contains("SEEN")));
    }
}
