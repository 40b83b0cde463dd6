//! Text as people save and paste it: UTF-16 from PowerShell, and Unicode spaces from web pages.
//!
//! A judge's files hold neither, so a submission goes without this module.

use super::{Scanner, SourceState};

/// A Unicode space that was turned into a plain one.
pub(super) struct ReplacedSpace {
    /// Where the plain space is in the decoded input.
    offset: usize,
    original: char,
}

impl Scanner<'_> {
    /// Turns the buffer into UTF-8 with plain spaces. ASCII needs no change. Any other input is
    /// first read to its end, so that no character is cut in two between chunks.
    pub(super) fn decode_saved_text(&mut self) {
        if self.buffer.is_ascii() {
            return;
        }
        while matches!(self.state, SourceState::Open) {
            self.append_chunk();
        }
        let text = match &self.buffer[..] {
            [0xff, 0xfe, ..] if self.dropped == 0 => from_utf16(&self.buffer, u16::from_le_bytes),
            [0xfe, 0xff, ..] if self.dropped == 0 => from_utf16(&self.buffer, u16::from_be_bytes),
            bytes => String::from_utf8_lossy(bytes).into_owned(),
        };
        let mut plain = String::with_capacity(text.len());
        for character in text.chars() {
            if character.is_whitespace() && !character.is_ascii() {
                let offset = self.dropped + plain.len();
                self.replaced_spaces.push(ReplacedSpace { offset, original: character });
                plain.push(' ');
            } else {
                plain.push(character);
            }
        }
        self.buffer = plain.into_bytes();
    }

    /// Gives `text`, which was read just now, its Unicode spaces back. In a quoted string they
    /// are data.
    pub(super) fn with_original_spaces(&self, text: &str) -> String {
        let start = self.offset() - text.len();
        let original = |(index, character)| {
            let spaces = &self.replaced_spaces;
            let found = spaces.binary_search_by_key(&(start + index), |space| space.offset);
            found.map_or(character, |found| spaces[found].original)
        };
        text.char_indices().map(original).collect()
    }
}

fn from_utf16(bytes: &[u8], unit_from: fn([u8; 2]) -> u16) -> String {
    // An odd byte at the end becomes a replacement character, which no reader accepts.
    let unit = |pair: &[u8]| pair.try_into().map_or(char::REPLACEMENT_CHARACTER as u16, unit_from);
    String::from_utf16_lossy(&bytes.chunks(2).map(unit).collect::<Vec<_>>())
}
