//! Formats output together with the bodies of the `macro_rules!` in it, such as `#[fastout]` makes.
//! prettyplease alone prints such a body as one run of tokens.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::text::{Change, Text};
use crate::bundler::syntax::Tokens;
use crate::bundler::syntax::format::formatted;

/// `code`, a whole file, formatted.
pub fn with_macro_bodies(code: &str) -> Option<String> {
    let text = Text::made(&formatted(&syn::parse_str(code).ok()?)?, 0);
    let mut bodies = Vec::new();
    find_bodies(text.tokens(), &mut bodies);
    let changes = bodies.iter().filter_map(|body| {
        let range = body.span().byte_range();
        let block = Text::made(&as_block(body, &text.code)?, 0);
        Some(Change { text: block.reindented("", text.indentation(range.start)), range })
    });
    Some(text.changed(changes.collect()).code)
}

fn find_bodies(stream: TokenStream, bodies: &mut Vec<Group>) {
    let tokens = Tokens::new(stream);
    for at in 0..tokens.0.len() {
        let Some(group) = tokens.group(at) else { continue };
        if at >= 3 && tokens.is_word(at - 3, "macro_rules") {
            let rules = Tokens::new(group.stream());
            let after_arrows = (0..rules.0.len()).filter(|&at| rules.follows_punct(at, '>'));
            bodies.extend(after_arrows.filter_map(|at| rules.group(at)).cloned());
        } else {
            find_bodies(group.stream(), bodies);
        }
    }
}

/// A rule's `body` formatted like a function's, if it is one block that has metavariables only in
/// the arguments of macros. `code` is the text that it is in.
fn as_block(body: &Group, code: &str) -> Option<String> {
    // The inner braces of `{{ … }}` make a block, in which a `;` more or less changes nothing.
    let [TokenTree::Group(block)] = &Tokens::new(body.stream()).0[..] else { return None };
    if block.delimiter() != Delimiter::Brace {
        return None;
    }
    let function = format!("fn f() {}", &code[block.span().byte_range()]);
    let function = formatted(&syn::parse_str(&function).ok()?)?;
    Some(format!("{{{}}}", function.trim_end().strip_prefix("fn f() ")?))
}
