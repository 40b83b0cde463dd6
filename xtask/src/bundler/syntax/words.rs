//! The names in a macro's tokens, which have no syntax tree to say what each one means.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use rustc_hash::FxHashSet;

use super::{Name, Tokens, name_of, string_value};

#[derive(Default)]
pub struct Words {
    /// Every identifier and every name in a format string, without metavariables.
    pub names: FxHashSet<Name>,
    /// The names that may be a macro's as they stand: before `!`, in an import or in an attribute.
    pub callable: FxHashSet<Name>,
    /// The names that may be a module's or a crate's as they stand: before `::`, or in an import.
    pub leading: FxHashSet<Name>,
    /// The names that follow `::`, and so may be looked for in another module.
    pub trailing: FxHashSet<Name>,
    /// The names that start a path with `::`.
    pub global_heads: FxHashSet<Name>,
    pub has_dollar_crate: bool,
    /// A `use` stands outside any braces, so it may bring names into the caller's block.
    pub has_open_import: bool,
    pub assembly: Assembly,
}

/// How a macro may give a word another role than it has where it is written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Assembly {
    /// There is something like `$name!(…)`.
    calls: bool,
    /// There is something like `$name::item`.
    paths: bool,
    /// There is something like `module::$name`.
    tails: bool,
    /// Two metavariables stand side by side.
    joins: bool,
    /// A `!`, `::` or `use` has no name with it, so a macro that joins may give it one.
    has_loose_parts: bool,
}

impl Assembly {
    pub fn with(self, other: Self) -> Self {
        Self {
            calls: self.calls || other.calls,
            paths: self.paths || other.paths,
            tails: self.tails || other.tails,
            joins: self.joins || other.joins,
            has_loose_parts: self.has_loose_parts || other.has_loose_parts,
        }
    }

    pub fn makes_calls(self) -> bool {
        self.calls || self.joins && self.has_loose_parts
    }

    pub fn makes_tails(self) -> bool {
        self.tails
    }

    pub fn makes_paths(self) -> bool {
        self.paths || self.joins && self.has_loose_parts
    }
}

#[derive(Clone, Copy, Default)]
struct Position {
    is_in_braces: bool,
    /// In an import or an attribute, any word may be a macro's or a module's name.
    is_naming: bool,
}

impl Words {
    pub fn of(tokens: TokenStream) -> Self {
        let mut words = Self::default();
        words.add(tokens);
        words
    }

    pub fn add(&mut self, tokens: TokenStream) {
        self.add_level(tokens, Position::default());
    }

    fn add_level(&mut self, tokens: TokenStream, outer: Position) {
        let tokens = Tokens::new(tokens);
        let mut position = outer;
        for (at, token) in tokens.0.iter().enumerate() {
            match token {
                TokenTree::Ident(ident) if tokens.follows_punct(at, '$') => {
                    self.has_dollar_crate |= ident == "crate";
                    if ident != "crate" {
                        self.add_metavariable(&tokens, at + 1, position);
                    }
                }
                TokenTree::Ident(ident) => {
                    if ident == "use" || ident == "extern" && tokens.is_word(at + 1, "crate") {
                        self.has_open_import |= !position.is_in_braces;
                        self.assembly.has_loose_parts |=
                            at + 1 == tokens.0.len() || tokens.is_punct(at + 1, ',');
                        position.is_naming = true;
                    }
                    self.add_name(name_of(ident), &tokens, at, position);
                }
                TokenTree::Group(group) => {
                    let inner = Position {
                        is_in_braces: position.is_in_braces
                            || group.delimiter() == Delimiter::Brace,
                        is_naming: position.is_naming || tokens.is_attribute(at),
                    };
                    self.add_level(group.stream(), inner);
                    if tokens.follows_punct(at, '$') {
                        self.add_repetition(&tokens, at + 1);
                    } else if group.delimiter() == Delimiter::None {
                        self.add_metavariable(&tokens, at + 1, Position::default());
                    }
                }
                TokenTree::Literal(_) => {
                    self.names
                        .extend(string_value(token).iter().flat_map(|text| format_names(text)));
                }
                TokenTree::Punct(sign) if sign.as_char() == ';' => position = outer,
                TokenTree::Punct(_) => self.add_sign(&tokens, at),
            }
        }
    }

    fn add_name(&mut self, name: Name, tokens: &Tokens, at: usize, position: Position) {
        if tokens.is_global_head(at) {
            self.global_heads.insert(name.clone());
        }
        // In `name $rest`, the metavariable may bring the `!` or the `::`.
        let is_open = position.is_naming || tokens.is_punct(at + 1, '$');
        if is_open || tokens.is_bang(at + 1) {
            self.callable.insert(name.clone());
        }
        if is_open || tokens.is_colons(at + 1) {
            self.leading.insert(name.clone());
        }
        if tokens.follows_colons(at) {
            self.trailing.insert(name.clone());
        }
        self.names.insert(name);
    }

    /// Notes what may happen to the last word of a metavariable that is followed by `next`.
    fn add_metavariable(&mut self, tokens: &Tokens, next: usize, position: Position) {
        self.assembly.calls |= position.is_naming || tokens.is_bang(next);
        self.assembly.paths |= position.is_naming || tokens.is_colons(next);
        self.assembly.joins |= tokens.is_punct(next, '$');
    }

    /// The same for `$(…)`, whose separator and operator start at `next`.
    fn add_repetition(&mut self, tokens: &Tokens, next: usize) {
        let is_operator = |&at: &usize| "*+?".chars().any(|sign| tokens.is_punct(at, sign));
        let operator = (next..tokens.0.len()).find(is_operator).unwrap_or(next);
        for follower in [next, operator + 1] {
            self.add_metavariable(tokens, follower, Position::default());
        }
    }

    fn add_sign(&mut self, tokens: &Tokens, at: usize) {
        self.assembly.tails |=
            tokens.is_colons(at) && tokens.ident(at + 2).is_none() && !tokens.is_punct(at + 2, '<');
        let follows_name =
            at > 0 && (tokens.ident(at - 1).is_some() || tokens.is_punct(at - 1, '>'));
        self.assembly.has_loose_parts |=
            !follows_name && (tokens.is_bang(at) || tokens.is_colons(at));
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
