//! Finds the libraries in a finished bundle, to tell them from the solver's own code.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::{Group, TokenStream, TokenTree};

use super::Bundle;
use super::syntax::Tokens;

/// The top-level module that a crate from outside the solver's package has become.
#[derive(Clone, Debug)]
pub struct LibraryModule {
    pub name: String,
    /// It comes from a registry or from git.
    pub is_foreign: bool,
}

/// Where a library's module is written.
pub struct LibraryText {
    /// From its attribute to its closing brace.
    pub range: Range<usize>,
    pub body: Group,
}

/// The libraries among the tokens of the whole `file`, in order.
pub fn find(bundle: &Bundle, file: TokenStream) -> Vec<LibraryText> {
    let as_library = |tokens: &[TokenTree]| match tokens {
        [
            hash,
            _attribute,
            TokenTree::Ident(keyword),
            TokenTree::Ident(name),
            TokenTree::Group(body),
        ] if keyword == "mod" && bundle.libraries.iter().any(|it| *name == it.name) => {
            let range = hash.span().byte_range().start..body.span().byte_range().end;
            Some(LibraryText { range, body: body.clone() })
        }
        _ => None,
    };
    Tokens::new(file).0.windows(5).filter_map(as_library).collect()
}

/// The text of `bundle` without its libraries and their licence notices.
pub fn solver_text(bundle: &Bundle) -> Result<String> {
    let mut text = bundle.text.clone();
    for LibraryText { range, .. } in find(bundle, bundle.tokens()?).into_iter().rev() {
        let before = &text[..range.start];
        let without_notice = bundle.notices.iter().find_map(|notice| before.strip_suffix(notice));
        text.replace_range(without_notice.unwrap_or(before).trim_end().len()..range.end, "");
    }
    Ok(text)
}
