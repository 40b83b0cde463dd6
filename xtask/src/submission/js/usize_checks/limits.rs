//! Finds the constants that tell the checks how to read a large `usize` or `isize`.

use std::collections::BTreeSet;
use std::fmt;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

#[derive(Default)]
pub struct Limits {
    /// The largest integer literal that fits in 32 bits.
    largest_literal: u32,
    /// The values, with 32 bits, of the code's expressions such as `usize::MAX` and `isize::MIN / 2`.
    of_usize: BTreeSet<u32>,
    of_isize: BTreeSet<i32>,
}

impl Limits {
    pub fn of(file: &syn::File) -> Self {
        let mut limits = Self::default();
        limits.add(file.to_token_stream());
        limits
    }

    fn add(&mut self, stream: TokenStream) {
        let mut words = Vec::new();
        for token in stream {
            match token {
                TokenTree::Group(group) => self.add(group.stream()),
                token => words.push(token.to_string()),
            }
        }
        let words = Vec::from_iter(words.iter().map(String::as_str));
        for at in 0..words.len() {
            match &words[at..] {
                ["usize", ":", ":", "MAX" | "max_value", rest @ ..]
                | ["!", "0" | "0usize" | "0_usize", rest @ ..] => {
                    self.of_usize.insert(u32::MAX / divisor(rest));
                }
                ["isize", ":", ":", "MAX" | "max_value", rest @ ..] => {
                    self.of_isize.insert((i64::from(i32::MAX) / i64::from(divisor(rest))) as i32);
                }
                ["isize", ":", ":", "MIN" | "min_value", rest @ ..] => {
                    self.of_isize.insert((i64::from(i32::MIN) / i64::from(divisor(rest))) as i32);
                }
                _ => {
                    self.largest_literal = self.largest_literal.max(number(words[at]).unwrap_or(0))
                }
            }
        }
    }
}

/// What the `words` after a limit divide it by. A large divisor counts as none, because the result
/// would be a number that programs also reach by counting.
fn divisor(words: &[&str]) -> u32 {
    let divisor = match words {
        ["/", divisor, ..] => number(divisor),
        [">", ">", shift, ..] => number(shift).and_then(|shift| 1u32.checked_shl(shift)),
        _ => None,
    };
    divisor.filter(|divisor| (1..=1024).contains(divisor)).unwrap_or(1)
}

fn number(word: &str) -> Option<u32> {
    let word = Some(word).filter(|word| word.starts_with(|c: char| c.is_ascii_digit()))?;
    let literal: syn::LitInt = syn::parse_str(word).ok()?;
    literal.base10_parse().ok().filter(|_| matches!(literal.suffix(), "" | "usize"))
}

/// Writes them as Rust constants.
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "const LARGEST_LITERAL: u64 = {};", self.largest_literal)?;
        writeln!(f, "const USIZE_LIMITS: &[u32] = &{:?};", Vec::from_iter(&self.of_usize))?;
        writeln!(f, "const ISIZE_LIMITS: &[i32] = &{:?};", Vec::from_iter(&self.of_isize))
    }
}
