//! The two checks on layout: where rows of numbers break, and data left over.
//!
//! They catch a badly copied sample. A submission goes without them, because a judge's own files
//! can be untidy, and an error there is a lost attempt.

use crate::scanner::{Parsed, Scanner, END_OF_INPUT};

const END_OF_LINE: &str = "the end of the line";

/// Makes `parse` fail unless it reads the whole input.
pub(crate) fn refusing_leftovers<I>(
    parse: impl FnOnce(&mut Scanner) -> Parsed<I>,
) -> impl FnOnce(&mut Scanner) -> Parsed<I> {
    |scanner| {
        let input = parse(scanner)?;
        scanner.at_end().then_some(input).ok_or_else(|| scanner.error(END_OF_INPUT))
    }
}

impl Scanner<'_> {
    /// Gives `read` a scanner that ends where the next line does, and has it read all of that.
    pub(in crate::scanner) fn checked_number_row<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let is_inside_a_row = self.end.as_deref() == Some(END_OF_LINE);
        if is_inside_a_row {
            return read(self);
        }
        self.skip_blanks();
        let text = self.peek_until(|c| c == '\n').to_owned();
        let is_last_line = self.at + text.len() == self.text.len();
        let (source, end) = (Box::new(std::io::empty()), Some(END_OF_LINE.into()));
        let mut row = Self { source, text, at: 0, line: self.line, column: self.column, end };
        let values = row.char_row(read);
        self.advance(row.at);
        values.map_err(|mut error| {
            if let (true, Some(end)) = (is_last_line, &self.end) {
                error.message = error.message.replace(END_OF_LINE, end);
            }
            error
        })
    }
}
