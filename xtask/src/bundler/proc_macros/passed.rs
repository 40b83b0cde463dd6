//! Keeps the user's own text where a macro passes their code through.
//!
//! A statement, member or item of the output that has the same tokens as one of the input is taken
//! out before formatting. What is put back afterwards is the input's text, comments included.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use rustc_hash::FxHashMap;
use syn::visit::{self, Visit};

use super::position::Element;
use super::text::{Change, Text};
use crate::bundler::syntax::string_value;

pub struct Passed {
    /// The output, with a [`placeholder`] for each run.
    pub code: String,
    /// The input's text for each stretch of neighbours that was taken out, not indented.
    pub runs: Vec<Text>,
}

/// Takes what is from `input` out of `code`, which parses as `syntax`.
pub fn take_out(code: &str, syntax: &syn::File, input: &Text) -> Passed {
    let mut finder = Finder { code, written: FxHashMap::default(), runs: Vec::new() };
    finder.learn(input, input.tokens(), 0..input.code.len());
    finder.visit_file(syntax);
    let changes = finder.runs.iter().enumerate().map(|(number, run)| Change {
        range: run.in_output.clone(),
        text: Text::made(&placeholder(number), 0),
    });
    let runs = finder.runs.iter().map(|Run { in_input, .. }| {
        let written = &input.code[in_input.clone()];
        let start = in_input.end - written.trim_start().len();
        let text = input.slice(start..in_input.start + written.trim_end().len());
        text.reindented(input.indentation(start), "")
    });
    Passed { code: Text::made(code, 0).changed(changes.collect()).code, runs: runs.collect() }
}

/// Puts each of `runs` in place of its placeholder.
pub fn put_back(made: &Text, runs: Vec<Text>) -> Text {
    let changes = runs.into_iter().enumerate().filter_map(|(number, run)| {
        let start = made.code.find(&placeholder(number))?;
        // The indentation goes with the run, as a line stands for what it starts with.
        let indentation = made.indentation(start);
        let before = made.code[..start].strip_suffix(indentation);
        let before = before.filter(|before| before.ends_with('\n')).map_or(start, str::len);
        let range = before..start + placeholder(number).len();
        let mut text = Text::made(&made.code[before..start], run.line_at(0));
        text.push(&run.reindented("", indentation));
        // It may end in a `//` comment.
        let rest = &made.code[range.end..];
        text.code += if rest.is_empty() || rest.starts_with('\n') { "" } else { "\n" };
        Some(Change { range, text })
    });
    made.changed(changes.collect())
}

/// It can stand wherever a statement, member or item can.
fn placeholder(number: usize) -> String {
    format!("__passed_{number}!();")
}

/// The text of `tokens` without what a trip through a macro changes: spacing, and how a string is
/// spelled.
pub fn fingerprint(tokens: TokenStream) -> String {
    let parts = tokens.into_iter().map(|token| match &token {
        TokenTree::Group(group) => {
            format!("{:?}({})", group.delimiter(), fingerprint(group.stream()))
        }
        TokenTree::Punct(sign) => sign.as_char().to_string(),
        _ => string_value(&token).map_or_else(|| token.to_string(), |text| format!("{text:?}")),
    });
    parts.collect::<Vec<_>>().join(" ")
}

struct Finder<'a> {
    code: &'a str,
    /// By fingerprint, where the input has such an element, with the comments that belong to it.
    written: FxHashMap<String, Vec<Range<usize>>>,
    runs: Vec<Run>,
}

/// Elements that are neighbours in both the input and the output.
struct Run {
    in_input: Range<usize>,
    in_output: Range<usize>,
}

impl Finder<'_> {
    /// Notes the elements in `tokens`, which fill `range` of `input`, and those inside them.
    fn learn(&mut self, input: &Text, tokens: TokenStream, range: Range<usize>) {
        let mut elements = Element::all_in(&tokens).into_iter().peekable();
        let mut start = range.start;
        while let Some(element) = elements.next() {
            let end = elements.peek().map_or(range.end, |next| {
                // A comment on the same line is this element's, and the rest is the next one's.
                let same_line = input.code[element.range.end..next.range.start].split_once('\n');
                let own = same_line.filter(|(rest, _)| !rest.contains("/*"));
                element.range.end + own.map_or(0, |(rest, _)| rest.len())
            });
            // What an earlier macro made is better formatted again.
            if input.is_written_at(element.range.start) {
                self.written.entry(fingerprint(element.tokens)).or_default().push(start..end);
            }
            start = end;
        }
        self.learn_blocks(input, tokens);
    }

    fn learn_blocks(&mut self, input: &Text, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    let Range { start, end } = group.span().byte_range();
                    self.learn(input, group.stream(), start + 1..end - 1);
                }
                TokenTree::Group(group) => self.learn_blocks(input, group.stream()),
                _ => {}
            }
        }
    }

    /// Adds `syntax` to a run if the input has it, and says whether it does.
    fn take(&mut self, syntax: &impl ToTokens) -> bool {
        let Element { range, tokens } = Element::of(syntax);
        let Some(candidates) = self.written.get(&fingerprint(tokens)) else { return false };
        if let Some(run) = self.runs.last_mut()
            && self.code[run.in_output.end..range.start].trim().is_empty()
            && let Some(next) = candidates.iter().find(|next| next.start == run.in_input.end)
        {
            run.in_input.end = next.end;
            run.in_output.end = range.end;
            return true;
        }
        let is_unused = |written: &&Range<usize>| {
            self.runs.iter().all(|run| !run.in_input.contains(&written.start))
        };
        let in_input = candidates.iter().find(is_unused).unwrap_or(&candidates[0]).clone();
        self.runs.push(Run { in_input, in_output: range });
        true
    }
}

macro_rules! take_or_enter {
    ($($method:ident: $type:ident,)*) => {$(
        fn $method(&mut self, node: &syn::$type) {
            if !self.take(node) {
                visit::$method(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Finder<'_> {
    take_or_enter! {
        visit_impl_item: ImplItem,
        visit_item: Item,
        visit_stmt: Stmt,
        visit_trait_item: TraitItem,
    }
}
