//! Builds the text line by line: closes the gaps that removals leave, and remembers
//! where each part came from.

use crate::bundler::origins::{Origin, Origins};

#[derive(Default)]
pub struct Writer {
    text: String,
    origins: Origins,
    line: Line,
    blank_lines: usize,
    /// Something was removed since the last line, so the blank lines there shrink to one or none.
    is_in_gap: bool,
}

#[derive(Default)]
struct Line {
    text: String,
    origins: Vec<(usize, Origin)>,
    has_removal: bool,
    /// The module whose file ends with this line's brace.
    closes: Option<String>,
}

impl Writer {
    /// Adds `text`, which has no line break.
    pub fn push(&mut self, text: &str, origin: Option<Origin>) {
        self.line.origins.extend(origin.map(|origin| (self.line.text.len(), origin)));
        self.line.text += text;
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

    pub fn end_line(&mut self, is_in_string: bool) {
        let line = std::mem::take(&mut self.line);
        let content = line.text.trim();
        if content.is_empty() && !is_in_string {
            self.is_in_gap |= line.has_removal;
            self.blank_lines += usize::from(!line.has_removal);
            return;
        }
        if std::mem::take(&mut self.is_in_gap) {
            let is_at_edge =
                self.text.is_empty() || self.text.ends_with("{\n") || content.starts_with('}');
            self.blank_lines = if is_at_edge { 0 } else { self.blank_lines.min(1) };
        }
        self.text.extend(std::iter::repeat_n('\n', std::mem::take(&mut self.blank_lines)));
        let kept = if is_in_string { &line.text } else { line.text.trim_end_matches([' ', '\t']) };
        for (offset, origin) in line.origins.iter().filter(|(offset, _)| *offset < kept.len()) {
            self.origins.add(self.text.len() + offset, origin);
        }
        self.text += kept;
        if let Some(module) = line.closes.as_ref().filter(|_| content == "}") {
            self.text += &format!(" // mod {module}");
        }
        self.text.push('\n');
        if line.closes.is_some() && !is_in_string {
            self.blank_line();
        }
    }

    pub fn note_removal(&mut self) {
        self.line.has_removal = true;
    }

    /// Ends the current line if it has anything, and drops blank lines at the edge of what follows.
    pub fn start_fresh(&mut self) {
        self.note_removal();
        self.end_line(false);
        self.is_in_gap = true;
    }

    /// Makes sure of one blank line here, unless it would be at the edge of a block.
    pub fn blank_line(&mut self) {
        self.start_fresh();
        self.blank_lines += 1;
    }

    pub fn close_module(&mut self, name: &str) {
        self.write("}");
        self.line.closes = Some(name.to_owned());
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
