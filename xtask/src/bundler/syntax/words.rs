//! The names in a macro's tokens, which have no syntax tree to say what each one means.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use rustc_hash::FxHashSet;

use super::{Name, Tokens, name_of, string_value};

#[derive(Default)]
pub struct Words {
    /// Every identifier and every name in a format string, without metavariables.
    pub names: FxHashSet<Name>,
    /// The names that start a path with `::`.
    pub global_heads: FxHashSet<Name>,
    pub has_dollar_crate: bool,
    /// A `use` stands outside any braces, so it may bring names into the caller's block.
    pub has_open_import: bool,
}

impl Words {
    pub fn of(tokens: TokenStream) -> Self {
        let mut words = Self::default();
        words.add(tokens);
        words
    }

    pub fn add(&mut self, tokens: TokenStream) {
        self.add_level(tokens, false);
    }

    fn add_level(&mut self, tokens: TokenStream, in_braces: bool) {
        let tokens = Tokens::new(tokens);
        for (at, token) in tokens.0.iter().enumerate() {
            match token {
                TokenTree::Ident(ident) if tokens.follows_punct(at, '$') => {
                    self.has_dollar_crate |= ident == "crate";
                }
                TokenTree::Ident(ident) => {
                    self.has_open_import |= !in_braces && ident == "use";
                    if tokens.is_global_head(at) {
                        self.global_heads.insert(name_of(ident));
                    }
                    self.names.insert(name_of(ident));
                }
                TokenTree::Group(group) => {
                    self.add_level(
                        group.stream(),
                        in_braces || group.delimiter() == Delimiter::Brace,
                    );
                }
                TokenTree::Literal(_) => {
                    self.names
                        .extend(string_value(token).iter().flat_map(|text| format_names(text)));
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}

/// The names that `text` captures if it is a format string: `{NAME}` and `{:WIDTH$}`.
pub fn format_names(text: &str) -> Vec<Name> {
    let mut names = Vec::new();
    let mut rest = text;
    while let Some((_, after)) = rest.split_once('{') {
        if let Some(after_escape) = after.strip_prefix('{') {
            rest = after_escape;
            continue;
        }
        let (inside, after_placeholder) = after.split_once('}').unwrap_or((after, ""));
        let (argument, specification) = inside.split_once(':').unwrap_or((inside, ""));
        let counts = specification.split_inclusive('$').filter_map(|part| part.strip_suffix('$'));
        for candidate in counts.chain([argument.trim()]) {
            let last_word =
                candidate.rsplit(|c: char| c.is_ascii() && !c.is_alphanumeric() && c != '_');
            // The `0` of `{:0WIDTH$}` is a flag.
            let name =
                last_word.take(1).map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
            names.extend(name.filter(|name| !name.is_empty()).map(Name::from));
        }
        rest = after_placeholder;
    }
    names
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("{A} {{B}} {{{C}}} {} {0}", &["A", "C"])]
    #[case("{v:>0W$.P$?}", &["W", "P", "v"])]
    #[case("{:x<너비$} {:1$} {N }", &["너비", "N"])]
    fn finds_captured_names(#[case] text: &str, #[case] expected: &[&str]) {
        let names = super::format_names(text);
        assert_eq!(names.iter().map(|name| &**name).collect::<Vec<_>>(), expected);
    }
}
