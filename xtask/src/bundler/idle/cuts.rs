//! Takes the pieces that are not kept out of the bundle's text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::outline::{Kind, Outline, PieceId, Pieces};
use crate::bundler::Bundle;
use crate::bundler::comments::{through_comma, with_comments};
use crate::bundler::layout::LINE_WIDTH;
use crate::bundler::render::Writer;
use crate::bundler::source::SourceFile;

/// A range of the text, and what takes its place.
#[derive(Serialize, Deserialize)]
pub struct Cut {
    range: Range<usize>,
    replacement: String,
}

/// The cuts that leave `kept`, in the order of the text. `file` holds the text of `bundle`.
pub fn find(bundle: &Bundle, file: &SourceFile, outline: &Outline, kept: &Pieces) -> Vec<Cut> {
    let cutter = Cutter { bundle, file, outline, kept };
    let top_level = outline.pieces.ids().filter(|&id| outline[id].parent.is_none());
    let mut cuts = Vec::new();
    top_level.for_each(|id| cutter.visit(id, &mut cuts));
    cuts
}

pub fn apply(bundle: &Bundle, file: &SourceFile, cuts: &[Cut]) -> Bundle {
    let mut writer = Writer::default();
    let origin = |offset| bundle.origins.find(offset).cloned();
    let mut copied = 0;
    for Cut { range, replacement } in cuts {
        writer.copy(file, copied..range.start.max(copied), &origin);
        copied = copied.max(range.end);
        if replacement.is_empty() {
            writer.note_removal();
        } else {
            writer.push("", origin(range.start));
            writer.write(replacement);
        }
    }
    writer.copy(file, copied..file.text.len(), &origin);
    let (text, origins) = writer.finish();
    // A crate that is gone takes its licence notice with it.
    let notices = bundle.notices.iter().filter(|notice| text.contains(*notice)).cloned().collect();
    Bundle { text, origins, notices, ..bundle.clone() }
}

struct Cutter<'a> {
    bundle: &'a Bundle,
    file: &'a SourceFile,
    outline: &'a Outline,
    kept: &'a Pieces,
}

impl Cutter<'_> {
    fn visit(&self, id: PieceId, cuts: &mut Vec<Cut>) {
        let piece = &self.outline[id];
        if !self.kept.contains(&id) {
            cuts.push(Cut { range: self.extent(id), replacement: String::new() });
            return;
        }
        let is_whole = piece.children.iter().all(|child| self.kept.contains(child));
        match piece.kind {
            Kind::Derives if !is_whole => {
                let replacement = format!("#[derive({})]", self.kept_entries(id).join(", "));
                cuts.push(Cut { range: piece.range.clone(), replacement });
            }
            Kind::Supertraits if !is_whole => cuts.push(self.shortened_supertraits(id)),
            _ => piece.children.iter().for_each(|&child| self.visit(child, cuts)),
        }
    }

    fn kept_entries(&self, list: PieceId) -> Vec<&str> {
        let entries = self.outline[list].children.iter().filter(|id| self.kept.contains(id));
        entries.map(|&id| &self.file.text[self.outline[id].range.clone()]).collect()
    }

    fn shortened_supertraits(&self, list: PieceId) -> Cut {
        let (text, entries) = (&self.file.text, self.kept_entries(list));
        let mut range = self.outline[list].range.clone();
        let mut replacement =
            if entries.is_empty() { String::new() } else { format!(": {}", entries.join(" + ")) };
        let rest = text[range.end..].trim_start();
        if range.start - self.file.line_start(range.start) + replacement.len() > LINE_WIDTH {
            let line_break = format!("\n{}    ", self.file.indentation(range.start));
            replacement = format!(":{line_break}{}", entries.join(&format!("{line_break}+ ")));
        } else if rest.starts_with('{') {
            range.end = text.len() - rest.len();
            replacement.push(' ');
        }
        Cut { range, replacement }
    }

    /// A piece with its comma and its comments.
    fn extent(&self, id: PieceId) -> Range<usize> {
        if matches!(self.outline[id].kind, Kind::TypeArgument) {
            return self.outline.with_separator(id, self.kept);
        }
        let Range { start, end } = self.outline[id].range;
        let end = end + through_comma(&self.file.text[end..]);
        let extent = with_comments(self.file, start..end);
        let own_line = self.file.line_start(start).max(extent.start);
        let origin = |offset| self.bundle.origins.find(offset);
        let first_word = extent.start + self.file.indentation(extent.start).len();
        // A comment that opens a source file is the file's, and may be a licence.
        let opens_file = origin(first_word).is_some_and(|origin| origin.line == 1);
        let is_attribute = matches!(self.outline[id].kind, Kind::Derives);
        if opens_file || is_attribute { own_line..extent.end } else { extent }
    }
}
