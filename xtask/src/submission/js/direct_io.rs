//! Finds input and output that bypass grid-utils' entry point. As WebAssembly they would compile,
//! and then silently read nothing and write nowhere.

use anyhow::{Result, anyhow, bail};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use crate::bundler::Bundle;

const ADVICE: &str = "In a script, std's input is empty and its output is lost: read and print \
    through grid-utils' entry point, `grid_utils::run`, and put debugging output under \
    #[cfg(not(ONLINE_JUDGE))]";

#[derive(Default)]
struct Mentions {
    /// Each `judge_host`, which marks the file of the entry point.
    host: Vec<Ident>,
    /// Each `print!`, `println!`, `stdin()` and `stdout()`.
    streams: Vec<Ident>,
}

pub fn refuse(bundle: &Bundle) -> Result<()> {
    let tokens = bundle.text.parse().map_err(|error| anyhow!("cannot read the bundle: {error}"))?;
    let mut mentions = Mentions::default();
    mentions.collect(tokens);
    let locate = |name: &Ident| bundle.locate(name.span().byte_range().start);
    let entry_files: Vec<_> = mentions.host.iter().filter_map(locate).map(|at| at.file).collect();
    for name in &mentions.streams {
        let Some(place) = locate(name).filter(|at| !entry_files.contains(&at.file)) else {
            continue;
        };
        let call = if name.to_string().starts_with("print") { "!" } else { "()" };
        bail!("{place}: `{name}{call}` does I/O past grid-utils' entry point. {ADVICE}");
    }
    if mentions.host.is_empty() {
        bail!("the solver does its I/O past grid-utils' entry point. {ADVICE}");
    }
    Ok(())
}

impl Mentions {
    fn collect(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.collect(group.stream()),
                TokenTree::Ident(name) if name == "judge_host" => self.host.push(name.clone()),
                TokenTree::Ident(name)
                    if uses_stream(&tokens[..index], name, &tokens[index + 1..]) =>
                {
                    self.streams.push(name.clone());
                }
                _ => {}
            }
        }
    }
}

fn uses_stream(before: &[TokenTree], name: &Ident, after: &[TokenTree]) -> bool {
    match after {
        [TokenTree::Punct(bang), TokenTree::Group(_), ..] if bang.as_char() == '!' => {
            name == "print" || name == "println"
        }
        [TokenTree::Group(call), ..] if name == "stdin" || name == "stdout" => {
            let is_users_own = match before.last() {
                Some(TokenTree::Punct(dot)) => dot.as_char() == '.',
                Some(TokenTree::Ident(keyword)) => keyword == "fn",
                _ => false,
            };
            call.delimiter() == Delimiter::Parenthesis && call.stream().is_empty() && !is_users_own
        }
        _ => false,
    }
}
