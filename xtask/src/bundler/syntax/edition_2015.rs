//! Respells edition 2015 as 2018. This comes before parsing, which that edition's keywords and
//! nameless parameters would stop, so it cannot wait for rustc's advice as other editions do.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Tokens, is_listed, is_strict_keyword, std_names};

/// `text` as edition 2018, with the same lines. `is_dependency` knows the crates that it can name.
pub fn upgrade(mut text: String, is_dependency: &dyn Fn(&str) -> bool) -> String {
    // The loader reports text that has no tokens.
    let Ok(tokens) = text.parse() else { return text };
    let mut upgrade = Upgrade { is_dependency, insertions: Vec::new() };
    upgrade.level(tokens, false);
    upgrade.insertions.sort_by_key(|insertion| insertion.offset);
    for Insertion { offset, text: added } in upgrade.insertions.into_iter().rev() {
        text.insert_str(offset, added);
    }
    text
}

struct Upgrade<'a> {
    is_dependency: &'a dyn Fn(&str) -> bool,
    insertions: Vec<Insertion>,
}

struct Insertion {
    offset: usize,
    text: &'static str,
}

impl Upgrade<'_> {
    fn level(&mut self, stream: TokenStream, is_in_trait: bool) {
        let tokens = Tokens::new(stream);
        let (mut opens_trait, mut opens_parameters, mut angles) = (false, false, 0);
        for (at, token) in tokens.0.iter().enumerate() {
            angles += angle_step(&tokens, at);
            match token {
                TokenTree::Group(group) => {
                    let delimiter = group.delimiter();
                    if delimiter == Delimiter::Parenthesis
                        && angles == 0
                        && std::mem::take(&mut opens_parameters)
                    {
                        self.name_parameters(&Tokens::new(group.stream()));
                    }
                    self.level(
                        group.stream(),
                        delimiter == Delimiter::Brace && std::mem::take(&mut opens_trait),
                    );
                }
                TokenTree::Ident(word) if !tokens.follows_punct(at, '$') => {
                    opens_trait |= word == "trait";
                    if word == "fn" && is_in_trait && tokens.group(at + 1).is_none() {
                        (opens_parameters, angles) = (true, 0);
                    }
                    self.word(&word.to_string(), &tokens, at);
                }
                _ => {}
            }
        }
    }

    fn word(&mut self, word: &str, tokens: &Tokens, at: usize) {
        if tokens.is_global_head(at) && !self.is_crate(word) {
            self.insert(&tokens.0[at - 2], " crate");
        }
        // An import's path starts at the crate's root, and so does that of a `pub(in …)`.
        if word == "use" || word == "in" && at == 0 {
            self.root_path(tokens, at + 1);
        }
        let starts_bound = tokens.is_punct(at + 1, '\'')
            || tokens.is_punct(at + 1, '$')
            || tokens.ident(at + 1).is_some_and(|next| {
                next == "for"
                    || !is_strict_keyword(&next.to_string())
                    || is_listed("self super crate", &next.to_string())
            });
        if is_listed("async await try", word) || word == "dyn" && !starts_bound {
            self.insert(&tokens.0[at], "r#");
        }
    }

    fn root_path(&mut self, tokens: &Tokens, at: usize) {
        match tokens.0.get(at) {
            Some(TokenTree::Group(members)) => {
                for member in Tokens::new(members.stream()).split_commas() {
                    self.root_path(&Tokens(member.to_vec()), 0);
                }
            }
            Some(head @ TokenTree::Ident(name)) if !self.is_crate(&name.to_string()) => {
                self.insert(head, "crate::")
            }
            Some(glob) if tokens.is_punct(at, '*') => self.insert(glob, "crate::"),
            Some(colons)
                if tokens.is_colons(at)
                    && tokens.ident(at + 2).is_none()
                    && !tokens.is_punct(at + 2, '$') =>
            {
                self.insert(colons, " crate");
            }
            _ => {}
        }
    }

    /// A trait's method could leave out the names of its parameters.
    fn name_parameters(&mut self, tokens: &Tokens) {
        let (mut start, mut angles, mut has_name) = (0, 0, false);
        for at in 0..=tokens.0.len() {
            angles += angle_step(tokens, at);
            let is_colon =
                tokens.is_punct(at, ':') && !tokens.is_colons(at) && !tokens.follows_colons(at + 1);
            let is_receiver = tokens.is_word(at, "self") && !tokens.is_colons(at + 1);
            has_name |= is_colon || is_receiver || tokens.is_punct(at, '$');
            if at == tokens.0.len() || angles == 0 && tokens.is_punct(at, ',') {
                if start < at && !has_name {
                    self.insert(&tokens.0[start], "_: ");
                }
                (start, has_name) = (at + 1, false);
            }
        }
    }

    /// Whether a path that starts with `name` means the same in both editions.
    fn is_crate(&self, name: &str) -> bool {
        std_names::is_crate(name)
            || is_listed("crate self super", name)
            || (self.is_dependency)(name)
    }

    fn insert(&mut self, before: &TokenTree, text: &'static str) {
        self.insertions.push(Insertion { offset: before.span().byte_range().start, text });
    }
}

/// How the token at `at` changes the depth of `<…>`.
fn angle_step(tokens: &Tokens, at: usize) -> i32 {
    i32::from(tokens.is_punct(at, '<'))
        - i32::from(tokens.is_punct(at, '>') && !tokens.follows_punct(at, '-'))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("use a::b; use std::io; use dep::c;", "use crate::a::b; use std::io; use dep::c;")]
    #[case("use {a, self::b, std::io};", "use {crate::a, self::b, std::io};")]
    #[case("let x =::ONE + ::std::u8::MAX + a::B;", "let x = crate::ONE + ::std::u8::MAX + a::B;")]
    #[case(
        "pub(in a::b) fn async() { try!(dyn) }",
        "pub(in crate::a::b) fn r#async() { r#try!(r#dyn) }"
    )]
    #[case("let dyn: &dyn A = dyn as B;", "let r#dyn: &dyn A = r#dyn as B;")]
    #[case(
        "trait A { fn f<F: Fn(u8) -> u8>(&self, a::B<u8, F>, x: u8); }",
        "trait A { fn f<F: Fn(u8) -> u8>(&self, _: a::B<u8, F>, x: u8); }"
    )]
    fn respells(#[case] old: &str, #[case] new: &str) {
        assert_eq!(super::upgrade(old.into(), &|name| name == "dep"), new);
    }
}
