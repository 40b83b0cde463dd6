//! Reads up to the end of the input.

use super::{Parsed, Scanner};

impl Scanner<'_> {
    /// Reads items until the input ends. An item that is cut short is bad input.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let pairs = Scanner::new("1 2\n3 4\n\n".as_bytes()).until_end(|s| s.read());
    /// assert_eq!(pairs, Ok(vec![(1, 2), (3, 4)]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn until_end<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.at_end() {
            let start = (self.line, self.at);
            items.push(item(self)?);
            // An item that reads nothing would be repeated for ever.
            if (self.line, self.at) == start {
                return Err(self.error("the end of the input"));
            }
        }
        Ok(items)
    }

    /// Skips blanks, and says whether the input ends there. A source that has failed is not at
    /// its end, so that the next read reports the failure.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert!(Scanner::new(" \n".as_bytes()).at_end());
    /// assert!(!Scanner::new(" \n7".as_bytes()).at_end());
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn at_end(&mut self) -> bool {
        inventing!(if let Some(is_end) = self.offer_end("") {
            return is_end;
        });
        self.skip_blanks();
        local!(if self.is_inside_a_row() {
            return false;
        });
        self.at == self.text.len()
    }
}
