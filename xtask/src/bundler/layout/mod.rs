//! The last touch to a bundle: modules are indented, and `use` lists are wrapped as by rustfmt.
//!
//! It works on the finished text, where the lexer tells which lines are inside a string.

mod import_tree;

use std::ops::Range;

use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::Bundle;
use super::comments::comments_in;
use super::origins::Origins;
use super::syntax::Tokens;
use import_tree::ImportTree;

/// rustfmt's default.
pub const LINE_WIDTH: usize = 100;
const INDENTATION: &str = "    ";

/// Where the contents of a module start their lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margin {
    Indented,
    /// As in the module's own file, which takes fewer bytes.
    Flush,
}

pub fn lay_out(bundle: &Bundle, margin: Margin) -> Result<Bundle> {
    let text = &bundle.text;
    let tokens = bundle.tokens()?;
    let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let lines = line_starts.map(|start| Line { start, shift: String::new() }).collect();
    let mut page = Page { text, margin, lines, lists: Vec::new() };
    page.walk(tokens, Inside::Code);
    Ok(page.print(bundle))
}

struct Page<'a> {
    text: &'a str,
    margin: Margin,
    lines: Vec<Line>,
    /// The `use` lists as they are to be, in the order of the text.
    lists: Vec<List>,
}

struct Line {
    start: usize,
    /// The blanks to put in front of it.
    shift: String,
}

struct List {
    range: Range<usize>,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Code,
    /// A macro's rules or arguments, where it may print its tokens or a doc comment's text.
    Macro,
}

impl Page<'_> {
    fn walk(&mut self, stream: TokenStream, inside: Inside) {
        let tokens = Tokens::new(stream);
        for (at, token) in tokens.0.iter().enumerate() {
            match token {
                TokenTree::Group(group) => {
                    let follows = |word| at >= 2 && tokens.is_word(at - 2, word);
                    if follows("mod") && self.margin == Margin::Indented {
                        self.indent(group);
                    }
                    let is_call = at >= 2 && tokens.macro_arguments(at - 2).is_some();
                    let is_macro = is_call || at >= 3 && tokens.is_word(at - 3, "macro_rules");
                    self.walk(group.stream(), if is_macro { Inside::Macro } else { inside });
                }
                TokenTree::Literal(literal) => {
                    let range = literal.span().byte_range();
                    let is_doc_comment = self.text[range.clone()].starts_with('/');
                    if inside == Inside::Macro || !is_doc_comment {
                        self.later_lines(range).iter_mut().for_each(|line| line.shift.clear());
                    }
                }
                TokenTree::Ident(word) if inside == Inside::Code && word == "use" => {
                    let end = (at..tokens.0.len()).find(|&end| tokens.is_punct(end, ';'));
                    self.wrap_list(&tokens.0[at + 1..end.unwrap_or(at + 1)]);
                }
                _ => {}
            }
        }
    }

    /// Indents a module's `body`, unless it is written that way already.
    fn indent(&mut self, body: &Group) {
        let Some(first) = body.stream().into_iter().next() else { return };
        let Range { start: open, end } = body.span().byte_range();
        let first = first.span().byte_range().start;
        let (outer, inner) = (self.indentation(open), self.indentation(first));
        let is_indented = inner.len() > outer.len() || self.line_of(first) == self.line_of(open);
        if body.delimiter() != Delimiter::Brace || is_indented {
            return;
        }
        let extra = format!("{}{INDENTATION}", &outer[inner.len()..]);
        let close = end - 1;
        let closing_line = self.lines[self.line_of(close)].start;
        let stands_alone = closing_line + self.indentation(close).len() == close;
        let lines = self.later_lines(open..if stands_alone { closing_line } else { end });
        lines.iter_mut().for_each(|line| line.shift += &extra);
    }

    /// A list with comments keeps its lines, so that the comments keep their places.
    fn wrap_list(&mut self, tree: &[TokenTree]) {
        let (Some(first), Some(TokenTree::Group(last))) = (tree.first(), tree.last()) else {
            return;
        };
        let range = first.span().byte_range().start..last.span().byte_range().end;
        // `use<…>` in a return type is no import.
        let written = &self.text[range.clone()];
        if !written.starts_with('<') && comments_in(written).is_empty() {
            let line = &self.lines[self.line_of(range.start)];
            let before = format!("{}{}", line.shift, &self.text[line.start..range.start]);
            self.lists.push(List { range, text: ImportTree::read(tree).print_after(&before) });
        }
    }

    fn print(&self, bundle: &Bundle) -> Bundle {
        let (mut text, mut origins) = (String::new(), Origins::default());
        let mut lists = self.lists.iter().peekable();
        let mut copied = 0;
        for (line, content) in self.lines.iter().zip(self.text.split_inclusive('\n')) {
            let end = line.start + content.len();
            if copied <= line.start && content != "\n" {
                let first_word = end - content.trim_start().len().max(1);
                bundle.origins.find(first_word).inspect(|origin| origins.add(text.len(), origin));
                text += &line.shift;
            }
            while let Some(list) = lists.next_if(|list| list.range.start < end) {
                text += &self.text[copied..list.range.start];
                text += &list.text;
                copied = list.range.end;
            }
            text += &self.text[copied.min(end)..end];
            copied = copied.max(end);
        }
        Bundle { text, origins, ..bundle.clone() }
    }

    /// The lines that start inside `range`.
    fn later_lines(&mut self, range: Range<usize>) -> &mut [Line] {
        let (first, last) = (self.line_of(range.start), self.line_of(range.end - 1));
        &mut self.lines[first + 1..last.max(first) + 1]
    }

    fn line_of(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset) - 1
    }

    /// The blanks that the line of `offset` starts with.
    fn indentation(&self, offset: usize) -> &str {
        let line = &self.text[self.lines[self.line_of(offset)].start..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}
