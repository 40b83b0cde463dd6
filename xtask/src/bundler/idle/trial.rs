//! The text on which proposals are tried.
//!
//! It has the bundle's offsets, and a removed piece becomes blanks. So every line and column stays
//! where it was: rustc's messages point into the bundle, and panic messages do not change.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use super::configurations::Configurations;
use super::outline::{Kind, Outline, PieceId, Pieces};
use crate::bundler::comments::through_comma;

pub struct TrialText<'a> {
    outline: &'a Outline,
    text: String,
    line_starts: Vec<usize>,
}

impl<'a> TrialText<'a> {
    pub fn new(bundle: &str, outline: &'a Outline, configurations: &Configurations) -> Self {
        let mut bytes = bundle.as_bytes().to_vec();
        configurations.respell(&mut bytes);
        // rustc gives only a function's line, so pieces that share a line are moved apart.
        for before in outline.pieces.values().filter_map(|piece| piece.range.start.checked_sub(1)) {
            if bytes[before] == b' ' {
                bytes[before] = b'\n';
            }
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        Self { outline, line_starts: line_starts.collect(), text }
    }

    pub fn whole(&self) -> &str {
        &self.text
    }

    pub fn with_only(&self, kept: &Pieces) -> String {
        let mut bytes = self.text.clone().into_bytes();
        for id in self.outline.pieces.ids().filter(|id| !kept.contains(id)) {
            let Range { start: mut offset, end } = self.extent(id, kept);
            for character in self.text[offset..end].chars() {
                // These are all white space. As many bytes keep the offsets, and as many characters
                // keep the columns. No blank has four bytes, so rustc may then see a change.
                let blank = match character.len_utf8() {
                    _ if character == '\n' => "\n",
                    2 => "\u{85}",
                    3 => "\u{2028}",
                    4 => "\u{85}\u{85}",
                    _ => " ",
                };
                bytes[offset..offset + blank.len()].copy_from_slice(blank.as_bytes());
                offset += blank.len();
            }
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// A removed piece with the sign that separates it from its neighbour.
    fn extent(&self, id: PieceId, kept: &Pieces) -> Range<usize> {
        let Range { start, end } = self.outline[id].range;
        let rest = &self.text[end..];
        match (&self.outline[id].kind, rest.trim_start().strip_prefix('+')) {
            (Kind::TypeArgument, _) => self.outline.with_separator(id, kept),
            (Kind::Supertrait(_), Some(after)) => start..self.text.len() - after.len(),
            _ => start..end + through_comma(rest),
        }
    }

    /// The pieces that hold a function that is defined on one of `lines`.
    pub fn pieces_on(&self, lines: &BTreeSet<usize>) -> Pieces {
        let holds_function = |&id: &PieceId| {
            let piece = &self.outline[id];
            let is_leaf = piece.children.is_empty() || matches!(piece.kind, Kind::Call { .. });
            is_leaf && !piece.is_import() && lines.range(self.lines_of(id)).next().is_some()
        };
        self.outline.pieces.ids().filter(holds_function).collect()
    }

    /// Counts from 1.
    pub fn lines_of(&self, id: PieceId) -> RangeInclusive<usize> {
        let line_of = |offset| self.line_starts.partition_point(|&start| start <= offset);
        line_of(self.outline[id].range.start)..=line_of(self.outline[id].range.end - 1)
    }
}
