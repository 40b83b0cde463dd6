//! Small facts about Rust's syntax that several steps need.

pub mod attributes;
pub mod cfg;
pub mod edition_2015;
pub mod format;
pub mod limits;
pub mod std_names;
pub mod words;

use std::collections::BTreeMap;
use std::rc::Rc;

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};

use super::table::{CrateId, Id};

/// An identifier without its `r#`.
pub type Name = Rc<str>;

/// A type, a value and a macro can share one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: [Self; 3] = [Self::Type, Self::Value, Self::Macro];
}

pub fn name_of(ident: &Ident) -> Name {
    let text = ident.to_string();
    text.strip_prefix("r#").unwrap_or(&text).into()
}

/// `name` as it must be written in code.
pub fn spelled(name: &str) -> String {
    let needs_escape = is_keyword(name) && !is_path_keyword(name);
    if needs_escape { format!("r#{name}") } else { name.to_owned() }
}

pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &str = "as async await break const continue crate dyn else enum extern false \
        fn for gen if impl in let loop match mod move mut pub ref return self Self static struct \
        super trait true try type unsafe use where while abstract become box do final macro \
        override priv typeof unsized virtual yield";
    is_listed(KEYWORDS, word)
}

/// A keyword in every edition from 2018 on.
pub fn is_strict_keyword(word: &str) -> bool {
    is_keyword(word) && word != "gen"
}

fn is_path_keyword(word: &str) -> bool {
    matches!(word, "crate" | "self" | "Self" | "super")
}

/// Whether `word` is in a `list` of words with spaces between them.
pub fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

const CRATE_MARKER: &str = "__dollar_crate_";

/// What `$crate` becomes when we expand a macro of `krate`.
pub fn crate_marker(krate: CrateId) -> String {
    format!("{CRATE_MARKER}{}", krate.index())
}

pub fn marked_crate(name: &str) -> Option<CrateId> {
    name.strip_prefix(CRATE_MARKER)?.parse().ok().map(CrateId::from_index)
}

/// The tokens of one bracket level, with look-ups that are `None` or `false` out of range.
pub struct Tokens(pub Vec<TokenTree>);

impl Tokens {
    pub fn new(stream: TokenStream) -> Self {
        Self(stream.into_iter().collect())
    }

    pub fn ident(&self, at: usize) -> Option<&Ident> {
        match self.0.get(at)? {
            TokenTree::Ident(ident) => Some(ident),
            _ => None,
        }
    }

    pub fn group(&self, at: usize) -> Option<&Group> {
        match self.0.get(at)? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn delimited(&self, at: usize, delimiter: Delimiter) -> Option<&Group> {
        self.group(at).filter(|group| group.delimiter() == delimiter)
    }

    pub fn is_word(&self, at: usize, word: &str) -> bool {
        self.ident(at).is_some_and(|ident| ident == word)
    }

    pub fn is_punct(&self, at: usize, symbol: char) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
    }

    pub fn follows_punct(&self, at: usize, symbol: char) -> bool {
        at > 0 && self.is_punct(at - 1, symbol)
    }

    /// Whether `::` starts at `at`.
    pub fn is_colons(&self, at: usize) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Punct(first))
            if first.as_char() == ':' && first.spacing() == Spacing::Joint)
            && self.is_punct(at + 1, ':')
    }

    pub fn follows_colons(&self, at: usize) -> bool {
        at >= 2 && self.is_colons(at - 2)
    }

    /// Whether there is a `!` at `at` that is no part of `!=`.
    pub fn is_bang(&self, at: usize) -> bool {
        self.is_punct(at, '!') && !self.is_punct(at + 1, '=')
    }

    /// Whether the group at `at` is the brackets of `#[…]` or `#![…]`.
    pub fn is_attribute(&self, at: usize) -> bool {
        let is_inner = self.follows_punct(at, '!') && self.follows_punct(at - 1, '#');
        self.delimited(at, Delimiter::Bracket).is_some()
            && (is_inner || self.follows_punct(at, '#'))
    }

    /// How many tokens the doc comment at `at` takes, if there is one. It is `#`, perhaps `!`, and
    /// `[doc = "…"]`, each with the span of the whole comment.
    pub fn doc_comment_length(&self, at: usize) -> Option<usize> {
        let is_comment = self.is_punct(at, '#') && self.0[at].span().byte_range().len() > 1;
        is_comment.then(|| 2 + usize::from(self.is_punct(at + 1, '!')))
    }

    /// The arguments, if `at` is the name in a macro call.
    pub fn macro_arguments(&self, at: usize) -> Option<&Group> {
        let arguments = self.group(at + 2).filter(|_| self.is_punct(at + 1, '!'))?;
        // `if !(a && b)` has the same shape.
        (!is_strict_keyword(&self.ident(at)?.to_string())).then_some(arguments)
    }

    /// Whether the name at `at` starts a path such as `name::item`.
    pub fn is_relative_head(&self, at: usize) -> bool {
        let is_method = self.follows_punct(at, '.') && !self.follows_punct(at - 1, '.');
        self.is_colons(at + 1) && !self.follows_colons(at) && !is_method
    }

    /// Whether the name at `at` starts a path such as `::name::item`.
    pub fn is_global_head(&self, at: usize) -> bool {
        if !self.follows_colons(at) {
            return false;
        }
        let Some(before) = at.checked_sub(3) else { return true };
        match &self.0[before] {
            TokenTree::Ident(ident) => {
                let word = ident.to_string();
                let is_prefix = is_strict_keyword(&word) && !is_path_keyword(&word);
                self.follows_punct(before, '\'') || is_prefix && !self.follows_punct(before, '$')
            }
            // `<T>::name(…)` is a member, but no member is followed by another segment.
            TokenTree::Punct(punct) if punct.as_char() == '>' => {
                self.is_colons(at + 1) && !self.is_punct(at + 3, '<')
            }
            TokenTree::Group(group) => group.delimiter() != Delimiter::None,
            _ => true,
        }
    }

    /// The parts between commas; a trailing comma adds none.
    pub fn split_commas(&self) -> impl Iterator<Item = &[TokenTree]> {
        let is_comma =
            |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
        self.0.split(is_comma).filter(|part| !part.is_empty())
    }
}

/// Whether `test` holds at some position of `stream`, at any depth.
pub fn any_token(stream: TokenStream, test: &impl Fn(&Tokens, usize) -> bool) -> bool {
    let tokens = Tokens::new(stream);
    (0..tokens.0.len()).any(|at| {
        test(&tokens, at) || tokens.group(at).is_some_and(|group| any_token(group.stream(), test))
    })
}

/// The value of a string literal.
pub fn string_value(token: &TokenTree) -> Option<String> {
    match token {
        TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => Some(text.value()),
            _ => None,
        },
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            string_value(&group.stream().into_iter().next()?)
        }
        _ => None,
    }
}

/// The text of a string literal, or of `concat!` and `env!` on those.
pub fn constant_text(
    tokens: TokenStream,
    environment: &BTreeMap<String, String>,
) -> Result<String, String> {
    let tokens = Tokens::new(tokens);
    constant_part(tokens.split_commas().next().unwrap_or_default(), environment)
}

fn constant_part(
    tokens: &[TokenTree],
    environment: &BTreeMap<String, String>,
) -> Result<String, String> {
    match tokens {
        [.., TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(list)]
            if name == "concat" =>
        {
            Tokens::new(list.stream())
                .split_commas()
                .map(|part| constant_part(part, environment))
                .collect()
        }
        [.., TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(list)]
            if name == "env" =>
        {
            let variable = constant_text(list.stream(), environment)?;
            environment
                .get(&variable)
                .cloned()
                .ok_or(format!("`{variable}` is not set for a submission"))
        }
        [.., TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(list)]
            if name == "stringify" && Tokens::new(list.stream()).0.len() == 1 =>
        {
            Ok(list.stream().to_string())
        }
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            constant_text(group.stream(), environment)
        }
        [only] => string_value(only).ok_or_else(|| NOT_CONSTANT.to_owned()),
        _ => Err(NOT_CONSTANT.to_owned()),
    }
}

const NOT_CONSTANT: &str = "write it with string literals, `concat!` and `env!` only";
