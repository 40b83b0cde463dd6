//! The two checks on layout: where rows of numbers break, and data left over.
//!
//! They catch a badly copied sample. A submission goes without them, because a judge's own files
//! can be untidy, and an error there is a lost attempt.

use super::{Parsed, Scanner};

impl Scanner<'_> {
    /// While `in_number_row` is set no line end is skipped, so a short row is an error.
    pub(super) fn checked_number_row<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.skip_blanks();
        if self.in_number_row {
            return read(self);
        }
        self.in_number_row = true;
        let row = self.char_row(read);
        self.in_number_row = false;
        row
    }

    pub(crate) fn check_nothing_is_left(&mut self) -> Parsed<()> {
        if self.at_end() {
            Ok(())
        } else {
            Err(self.expected("the end of the input"))
        }
    }
}
