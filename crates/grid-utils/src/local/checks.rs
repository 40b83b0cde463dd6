//! The two checks on layout, which are where rows of numbers break and data left over, and the
//! finer points of an error.
//!
//! The checks catch a badly copied sample. A submission goes without them, because a judge's own
//! files can be untidy, and an error there is a lost attempt.

use std::io::BufRead;

use crate::{Parsed, Scanner};

/// While a row of numbers is read, this stands in for the line's `\n`, so that the scanner takes
/// the line for the last one. Decoded input holds no such character of its own.
const ROW_END: char = '\r';

/// Makes `parse` fail unless it reads the whole input.
pub(crate) fn refusing_leftovers<I>(
    parse: impl FnOnce(&mut Scanner) -> Parsed<I>,
) -> impl FnOnce(&mut Scanner) -> Parsed<I> {
    |scanner| {
        let input = parse(scanner)?;
        scanner.at_end().then_some(input).ok_or_else(|| scanner.error("the end of the input"))
    }
}

impl Scanner<'_> {
    /// Keeps `read` to the next line that is not blank, and has it read all of that line.
    pub(crate) fn checked_number_row<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.is_inside_a_row() {
            return read(self);
        }
        // At the end of the input there is no row, and the first read says why.
        if self.at_end() || self.obstacle().is_some() {
            return read(self);
        }
        let line_end = if self.text.ends_with('\n') { self.text.pop() } else { None };
        self.text.push(ROW_END);
        let row = self.char_row(read);
        self.text.pop();
        self.at = self.at.min(self.text.len());
        self.text.extend(line_end);
        row.map_err(|mut error| {
            if line_end.is_none() {
                error.message = error
                    .message
                    .replace("found the end of the line", "found the end of the input");
            }
            error
        })
    }

    /// The column that an editor shows, for one that is counted in bytes.
    pub(crate) fn column_in_characters(&self, column: usize) -> usize {
        self.text[..column - 1].chars().count() + 1
    }

    pub(crate) fn is_inside_a_row(&self) -> bool {
        self.text.ends_with(ROW_END)
    }

    /// What keeps the scanner from reading on, if that is not the text: the end of a row, or the
    /// source's own error.
    pub(crate) fn obstacle(&mut self) -> Option<String> {
        if self.is_inside_a_row() && self.at == self.text.len() {
            self.at -= ROW_END.len_utf8();
            return Some("the end of the line".into());
        }
        // A source that has failed is asked again for its error. Any other might keep us waiting.
        let has_failed = self.text == char::REPLACEMENT_CHARACTER.to_string();
        has_failed.then(|| self.source.fill_buf().err()).flatten().map(|error| error.to_string())
    }
}
