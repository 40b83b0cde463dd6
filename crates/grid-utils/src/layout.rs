//! The two checks on layout: where rows of numbers break, and data left over.
//!
//! They catch a badly copied sample. A submission goes without them, because a judge's own files
//! can be untidy, and an error there is a lost attempt.

use crate::{ParseError, Scanner};

impl Scanner<'_> {
    #[inline(always)]
    pub(crate) fn checked_number_row<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let outer = std::mem::replace(&mut self.in_number_row, true);
        let row = self.char_row(read);
        self.in_number_row = outer;
        row
    }

    /// Whether a row of numbers is being read and its line has no more.
    #[inline(always)]
    pub(crate) fn row_broke(&mut self) -> bool {
        self.skip_spaces();
        self.in_number_row && matches!(self.rest(), [b'\n' | b'\r', ..])
    }

    pub(crate) fn check_nothing_is_left(&mut self) -> Result<(), ParseError> {
        self.skip_blanks();
        if self.rest().is_empty() {
            Ok(())
        } else {
            Err(self.expected("the end of the input"))
        }
    }
}
