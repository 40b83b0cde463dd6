use std::fmt::Display;

use super::{Parsed, Scanner, SourceState};

/// A count can be wrong, so memory for more items than this is only taken as they arrive.
const MOST_RESERVED: usize = 1 << 20;

impl Scanner<'_> {
    /// Reads `count` items. For a count of another type than `usize`, see [`times`](Self::times).
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("4 5".as_bytes()).repeat(2, |s| s.int("x", 0..=9)), Ok(vec![4, 5]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn repeat<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        #[cfg(feature = "invent")]
        if self.is_inventing() {
            return self.invent_items(count, item);
        }
        let mut items = Vec::with_capacity(count.min(MOST_RESERVED));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads `count` items, where the count is any integer. A negative one is bad input.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("2 4 5".as_bytes());
    /// let count: i64 = scanner.read()?;
    /// assert_eq!(scanner.times(count, |s| s.int("x", 0..=9))?, [4, 5]);
    /// # Ok::<(), grid_utils::ParseError>(())
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn times<T>(
        &mut self,
        count: impl TryInto<usize> + Copy + Display,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        match count.try_into() {
            Ok(count) => self.repeat(count, item),
            Err(_) => Err(self.mismatch("a count of 0 or more", format!("`{count}`"))),
        }
    }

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
            let start = self.offset();
            items.push(item(self)?);
            // An item that reads nothing would be repeated for ever.
            if self.offset() == start {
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
        #[cfg(feature = "invent")]
        if let Some(is_end) = self.offer_end() {
            return is_end;
        }
        self.skip_blanks();
        self.rest().is_empty() && matches!(self.state, SourceState::Ended)
    }
}
