//! Code that is cut and joined, and still knows which source line each part of it stands for.

use std::ops::Range;

use proc_macro2::TokenStream;

use crate::bundler::source::{LineMark, SourceFile};
use crate::bundler::syntax::limits;

#[derive(Clone, Default)]
pub struct Text {
    pub code: String,
    /// In order of their offsets. Each holds until the next.
    pub marks: Vec<LineMark>,
}

/// `text` is to stand in place of `range`.
pub struct Change {
    pub range: Range<usize>,
    pub text: Text,
}

impl Text {
    pub fn of_file(file: &SourceFile) -> Self {
        let is_written = file.stands_for_line.is_none();
        let marks = match file.line_marks.is_empty() {
            true => (line_starts(&file.text))
                .map(|offset| LineMark { offset, line: file.line_of(offset), is_written })
                .collect(),
            false => file.line_marks.clone(),
        };
        Self { code: file.text.clone(), marks }
    }

    /// Code that nobody wrote, all of which stands for `line`.
    pub fn made(code: &str, line: usize) -> Self {
        Self { code: code.to_owned(), marks: vec![LineMark { offset: 0, line, is_written: false }] }
    }

    pub fn line_at(&self, offset: usize) -> usize {
        LineMark::at(&self.marks, offset).map_or(1, |mark| mark.line)
    }

    pub fn is_written_at(&self, offset: usize) -> bool {
        LineMark::at(&self.marks, offset).is_some_and(|mark| mark.is_written)
    }

    pub fn tokens(&self) -> TokenStream {
        // Code is only ever cut between whole tokens and groups.
        self.code.parse().unwrap_or_default()
    }

    /// The blanks that the line of `offset` starts with.
    pub fn indentation(&self, offset: usize) -> &str {
        let line = &self.code[self.code[..offset].rfind('\n').map_or(0, |at| at + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let after = |offset| self.marks.partition_point(|mark| mark.offset <= offset);
        let marks = self.marks[after(range.start).saturating_sub(1)..after(range.end)].iter();
        let marks =
            marks.map(|mark| LineMark { offset: mark.offset.saturating_sub(range.start), ..*mark });
        Self { marks: marks.collect(), code: self.code[range].to_owned() }
    }

    pub fn push(&mut self, other: &Self) {
        let start = self.code.len();
        self.marks.extend(
            other.marks.iter().map(|mark| LineMark { offset: start + mark.offset, ..*mark }),
        );
        self.code += &other.code;
    }

    /// A change that starts inside another has no effect.
    pub fn changed(&self, mut changes: Vec<Change>) -> Self {
        changes.sort_by_key(|change| change.range.start);
        let (mut result, mut copied) = (Self::default(), 0);
        for Change { range, text } in changes {
            if range.start >= copied {
                result.push(&self.slice(copied..range.start));
                result.push(&text);
                copied = range.end;
            }
        }
        result.push(&self.slice(copied..self.code.len()));
        result
    }

    /// With `new` in place of `old` at the start of each line but the first, except in strings.
    pub fn reindented(&self, old: &str, new: &str) -> Self {
        let strings = limits::survey(self.tokens()).unwrap_or_default();
        let changes = line_starts(&self.code).skip(1).filter_map(|start| {
            let line = &self.code[start..];
            let is_in_string = strings.iter().any(|string| string.contains(&(start - 1)));
            let shared = line.bytes().zip(old.bytes()).take_while(|(a, b)| a == b).count();
            let text = Self::made(new, self.line_at(start));
            (!is_in_string && !line.starts_with('\n'))
                .then_some(Change { range: start..start + shared, text })
        });
        self.changed(changes.collect())
    }
}

fn line_starts(code: &str) -> impl Iterator<Item = usize> {
    [0].into_iter().chain(code.match_indices('\n').map(|(at, _)| at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(code: &str) -> Text {
        let marks = line_starts(code).zip(1..).map(|(offset, line)| LineMark {
            offset,
            line,
            is_written: true,
        });
        Text { code: code.into(), marks: marks.collect() }
    }

    #[test]
    fn code_after_a_longer_replacement_keeps_its_line() {
        let change = Change { range: 2..3, text: Text::made("x\ny\nz", 2) };
        let text = lines("a\nb c\nd").changed(vec![change]);
        assert_eq!(text.code, "a\nx\ny\nz c\nd");
        let found = ['a', 'z', 'c', 'd'].map(|name| text.line_at(text.code.find(name).unwrap()));
        assert_eq!(found, [1, 2, 2, 3]);
    }

    #[test]
    fn indenting_leaves_strings_and_blank_lines_alone() {
        let text = lines("f(\n  \"a\n  b\",\n\n  c)").reindented("  ", "\t");
        assert_eq!(text.code, "f(\n\t\"a\n  b\",\n\n\tc)");
    }
}
