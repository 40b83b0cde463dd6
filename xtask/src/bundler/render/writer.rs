//! Builds a text line by line. It closes the gaps that removals leave, allows no two blank lines in
//! a row, and remembers where each part came from.

use std::ops::Range;

use crate::bundler::origins::{Origin, Origins};
use crate::bundler::source::SourceFile;

#[derive(Default)]
pub struct Writer {
    text: String,
    origins: Origins,
    line: Line,
    /// A blank line is due before the next line, unless that would put it at the edge of a block.
    wants_blank_line: bool,
    /// Something was removed since the last line.
    is_in_gap: bool,
}

#[derive(Default)]
struct Line {
    text: String,
    origins: Vec<(usize, Origin)>,
    has_removal: bool,
    /// A module's file ends on this line, so a blank line follows.
    closes_module: bool,
}

impl Writer {
    /// Adds `text`, which has no line break.
    pub fn push(&mut self, text: &str, origin: Option<Origin>) {
        self.line.origins.extend(origin.map(|origin| (self.line.text.len(), origin)));
        self.line.text += text;
    }

    /// Adds `range` of `file`. `origin` says where an offset of it came from.
    pub fn copy(
        &mut self,
        file: &SourceFile,
        range: Range<usize>,
        origin: &dyn Fn(usize) -> Option<Origin>,
    ) {
        let mut offset = range.start;
        for piece in file.text[range].split_inclusive('\n') {
            let line = piece.strip_suffix('\n');
            self.push(line.unwrap_or(piece), origin(offset));
            offset += piece.len();
            if line.is_some() {
                self.end_line(file.is_in_string(offset - 1));
            }
        }
    }

    /// Adds text of our own, in which no string spans lines.
    pub fn write(&mut self, text: &str) {
        for (count, line) in text.split('\n').enumerate() {
            if count > 0 {
                self.end_line(false);
            }
            self.push(line, None);
        }
    }

    /// `is_in_string` says that the line break is part of a string, like the blanks before it.
    fn end_line(&mut self, is_in_string: bool) {
        let line = std::mem::take(&mut self.line);
        let content = line.text.trim();
        if content.is_empty() && !is_in_string {
            self.is_in_gap |= line.has_removal;
            self.wants_blank_line |= !line.has_removal;
            return;
        }
        let previous = self.text.lines().next_back().unwrap_or_default();
        let opens_block = previous.ends_with('{') && !previous.contains("//");
        let is_at_edge = self.text.is_empty() || opens_block || content.starts_with('}');
        if std::mem::take(&mut self.wants_blank_line) && !is_at_edge {
            self.text.push('\n');
        }
        if std::mem::take(&mut self.is_in_gap) && opens_block && content == "}" {
            // All that the block held is gone, so it closes on the line that opens it.
            self.text.pop();
            self.text += content;
        } else {
            let kept =
                if is_in_string { &line.text } else { line.text.trim_end_matches([' ', '\t']) };
            for (offset, origin) in line.origins.iter().filter(|(offset, _)| *offset < kept.len()) {
                self.origins.add(self.text.len() + offset, origin);
            }
            self.text += kept;
        }
        self.text.push('\n');
        self.wants_blank_line = line.closes_module && !is_in_string;
    }

    pub fn note_removal(&mut self) {
        self.line.has_removal = true;
    }

    /// Ends the current line if it has anything.
    pub fn start_fresh(&mut self) {
        self.note_removal();
        self.end_line(false);
        self.is_in_gap = true;
    }

    /// Makes sure of one blank line here, unless it would be at the edge of a block.
    pub fn blank_line(&mut self) {
        self.start_fresh();
        self.wants_blank_line = true;
    }

    pub fn close_module(&mut self) {
        self.write("}");
        self.line.closes_module = true;
    }

    /// The blanks that the current line starts with.
    pub fn own_indentation(&self) -> String {
        self.line.text.chars().take_while(|c| matches!(c, ' ' | '\t')).collect()
    }

    pub fn finish(mut self) -> (String, Origins) {
        self.start_fresh();
        (self.text, self.origins)
    }
}
