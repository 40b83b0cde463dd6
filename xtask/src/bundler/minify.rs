//! The same tokens without comments, and with white space only where it means something.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use rustc_hash::FxHashSet;

use super::origins::Origins;
use super::syntax::{Tokens, any_token, is_listed, std_names};
use super::{Bundle, libraries};

/// A line break costs no more than the space that it replaces, and editors choke on one huge line.
const LINE_WIDTH: usize = 200;

/// Which part of a bundle is minified.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Minify {
    Everything,
    /// The solver's own package stays as it was written.
    Libraries,
}

pub fn minify(bundle: &Bundle, part: Minify) -> Result<Bundle> {
    let tokens = bundle.tokens()?;
    let mut minifier = Minifier {
        bundle,
        prints_tokens: !bundle.externs.is_empty()
            || any_token(tokens.clone(), &|tokens, at| tokens.is_word(at, "stringify")),
        own_macros: own_macro_names(tokens.clone()),
        text: String::new(),
        line_start: 0,
        origins: Origins::default(),
        previous: 0..0,
    };
    match part {
        Minify::Everything => minifier.everything(tokens),
        Minify::Libraries => minifier.libraries(tokens),
    }
    Ok(Bundle { text: minifier.text, origins: minifier.origins, ..bundle.clone() })
}

struct Minifier<'a> {
    bundle: &'a Bundle,
    /// `stringify!` shows whether tokens had a space between them, and a provided crate may use it.
    prints_tokens: bool,
    /// The names that may mean another macro than std's.
    own_macros: FxHashSet<String>,
    text: String,
    line_start: usize,
    origins: Origins,
    /// The last token written, in the bundle's text.
    previous: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Code,
    /// A macro's rules or arguments, where it may match on a doc comment or print what it is given.
    Macro,
}

impl Minifier<'_> {
    fn everything(&mut self, file: TokenStream) {
        self.text = self.bundle.notices.concat();
        self.line_start = self.text.len();
        self.level(file, Inside::Code, false);
        self.end_line();
    }

    /// Minifies the body of each library's module. The licence notices stand above those modules.
    fn libraries(&mut self, file: TokenStream) {
        let mut copied = 0;
        for library in libraries::find(self.bundle, file) {
            let braces = library.body.span().byte_range();
            self.copy(copied..braces.start + 1);
            self.end_line();
            self.level(library.body.stream(), Inside::Code, false);
            if self.text.len() > self.line_start {
                self.end_line();
            }
            copied = braces.end - 1;
        }
        self.copy(copied..self.bundle.text.len());
    }

    fn copy(&mut self, range: Range<usize>) {
        self.origins.add_copied(self.text.len(), &self.bundle.origins, range.clone());
        self.text += &self.bundle.text[range];
    }

    fn level(&mut self, stream: TokenStream, inside: Inside, is_list: bool) {
        let tokens = Tokens::new(stream);
        let mut at = 0;
        while let Some(token) = tokens.0.get(at) {
            let range = token.span().byte_range();
            match token {
                _ if tokens.doc_comment_length(at).is_some() => {
                    at += 1 + usize::from(tokens.is_punct(at + 1, '!'));
                    if inside == Inside::Macro {
                        self.push(range, inside);
                        self.end_line();
                    }
                }
                // A last comma means nothing, except in `(x,)` and to a macro.
                TokenTree::Punct(punct)
                    if punct.as_char() == ','
                        && at + 1 == tokens.0.len()
                        && inside == Inside::Code
                        && is_list => {}
                TokenTree::Group(group) => {
                    self.push(range.start..range.start + 1, inside);
                    let inner = if self.is_of_macro(&tokens, at) { Inside::Macro } else { inside };
                    self.level(group.stream(), inner, group.delimiter() != Delimiter::Parenthesis);
                    self.push(range.end - 1..range.end, inner);
                    if group.delimiter() == Delimiter::Brace
                        && inside == Inside::Code
                        && self.text.len() - self.line_start > 4 * LINE_WIDTH
                    {
                        self.end_line();
                    }
                }
                _ => self.push(range, inside),
            }
            at += 1;
        }
    }

    fn push(&mut self, token: Range<usize>, inside: Inside) {
        let source = &self.bundle.text;
        let was_apart = self.previous.end < token.start && self.text.len() > self.line_start;
        let is_printed = self.prints_tokens && inside == Inside::Macro;
        if was_apart
            && (is_printed || would_join(&source[self.previous.clone()], &source[token.clone()]))
        {
            if self.text.len() - self.line_start > LINE_WIDTH {
                self.end_line()
            } else {
                self.text.push(' ')
            }
        }
        self.bundle
            .origins
            .find(token.start)
            .into_iter()
            .for_each(|origin| self.origins.add(self.text.len(), origin));
        self.text += &source[token.clone()];
        self.previous = token;
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    /// Whether the group at `at` is a macro's rules, or the arguments of one that may look at them.
    fn is_of_macro(&self, tokens: &Tokens, at: usize) -> bool {
        let is_call = at >= 2 && tokens.macro_arguments(at - 2).is_some();
        let is_plain = || {
            let name = tokens.0[at - 2].to_string();
            std_names::takes_expressions(&name)
                && !self.own_macros.contains(&name)
                && !tokens.follows_colons(at - 2)
        };
        is_call && !is_plain() || at >= 3 && tokens.is_word(at - 3, "macro_rules")
    }
}

/// The names of std's macros that stand somewhere without a `!`, where they may be defined or
/// imported anew.
fn own_macro_names(stream: TokenStream) -> FxHashSet<String> {
    let tokens = Tokens::new(stream);
    let mut names = FxHashSet::default();
    for (at, token) in tokens.0.iter().enumerate() {
        match token {
            TokenTree::Group(group) => names.extend(own_macro_names(group.stream())),
            TokenTree::Ident(word) if !tokens.is_bang(at + 1) && !tokens.follows_punct(at, '.') => {
                names.extend(
                    Some(word.to_string()).filter(|name| std_names::takes_expressions(name)),
                );
            }
            _ => {}
        }
    }
    names
}

/// Whether two tokens would be read as something else without a space between them.
fn would_join(left: &str, right: &str) -> bool {
    const PAIRS: &str =
        ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> .. .= <- // /* ## #\" #!";
    let (Some(last), Some(first)) = (left.chars().last(), right.chars().next()) else {
        return false;
    };
    let is_word = |c: char| c == '_' || c.is_alphanumeric() || !c.is_ascii();
    let is_number = left.starts_with(|c: char| c.is_ascii_digit());
    // A literal takes a word after it as its suffix, and a word before a quote or `#` is a prefix.
    let is_quoted = left.len() > 1 && matches!(last, '"' | '\'' | '#');
    (is_word(last) || is_quoted || is_number)
        && (is_word(first) || matches!(first, '"' | '\'' | '#'))
        || is_number && first == '.'
        || is_listed(PAIRS, &format!("{last}{first}"))
}
