//! Writes a macro's output as one line of code, and notes which tokens are the macro's own.

use proc_macro2::{Delimiter, Literal, Spacing, TokenStream, TokenTree};
use rustc_hash::FxHashSet;

use super::HYGIENIC;
use crate::bundler::syntax::Tokens;

#[derive(Default)]
pub struct Flat {
    pub code: String,
    /// Where the names and strings start that are the macro's own.
    pub hygienic: FxHashSet<usize>,
    is_next_hygienic: bool,
}

impl Flat {
    pub fn starting_with(code: &str) -> Self {
        Self { code: code.to_owned(), ..Self::default() }
    }

    pub fn end_statement(&mut self) {
        if !self.code.trim_end().ends_with(';') {
            self.code.push(';');
        }
    }

    pub fn push(&mut self, tokens: TokenStream) {
        for token in tokens {
            if matches!(&token, TokenTree::Ident(word) if word == HYGIENIC) {
                self.is_next_hygienic = true;
                continue;
            }
            if std::mem::take(&mut self.is_next_hygienic) {
                self.hygienic.insert(self.code.len());
            }
            match token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::Bracket => ("[", "]"),
                        Delimiter::None => ("", ""),
                    };
                    let declares_statics = self.code.ends_with("thread_local ! ");
                    self.code += open;
                    self.push(group.stream());
                    // prettyplease prints only the statics that end in `;`.
                    if declares_statics && Tokens::new(group.stream()).is_word(0, "static") {
                        self.end_statement();
                    }
                    self.code += close;
                }
                TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint => {
                    self.code.push(sign.as_char());
                    continue;
                }
                TokenTree::Literal(literal) => self.code += &on_one_line(literal).to_string(),
                other => self.code += &other.to_string(),
            }
            self.code.push(' ');
        }
    }
}

/// A string with a real line break in it would change when its code is indented.
fn on_one_line(literal: Literal) -> Literal {
    match syn::Lit::new(literal.clone()) {
        _ if !literal.to_string().contains('\n') => literal,
        syn::Lit::Str(text) => Literal::string(&text.value()),
        syn::Lit::ByteStr(bytes) => Literal::byte_string(&bytes.value()),
        syn::Lit::CStr(text) => Literal::c_string(&text.value()),
        _ => literal,
    }
}
