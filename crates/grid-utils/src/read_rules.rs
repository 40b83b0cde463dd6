//! Reads that state a rule of the input, so that `cargo xtask stress` builds inputs that obey it.
//!
//! They check only the ranges, so a rule costs a submission nothing.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Parsed, Scanner};
use crate::{Grid, Rect};

impl Scanner<'_> {
    /// The error of [`assume!`](crate::assume).
    #[cfg(any(not(ONLINE_JUDGE), feature = "invent"))]
    #[doc(hidden)]
    pub fn broken_rule(&mut self, rule: &str) -> crate::ParseError {
        crate::ParseError { message: format!("the input breaks `{rule}`"), ..self.error("") }
    }

    /// Reads each number of `range` once, in any order.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("3 1 2".as_bytes()).permutation("p", 1..=3), Ok(vec![3, 1, 2]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn permutation(&mut self, what: &str, range: RangeInclusive<usize>) -> Parsed<Vec<usize>> {
        let count = range.clone().count();
        inventing!(crate::inventing::state_rule("permutation", count, &range));
        self.repeat(count, |scanner| scanner.int(what, range.clone()))
    }

    /// Reads `count` integers, no two of which are equal.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("7 2".as_bytes()).distinct_ints("x", 2, 0..=9), Ok(vec![7, 2]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn distinct_ints<T>(
        &mut self,
        what: &str,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Parsed<Vec<T>>
    where
        T: FromStr + PartialOrd + Display + Clone,
    {
        inventing!(crate::inventing::state_rule("distinct", count, &range));
        self.repeat(count, |scanner| scanner.int(what, range.clone()))
    }

    /// Reads `count` integers, each at least as large as the one before.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("2 2".as_bytes()).sorted_ints("x", 2, 0..=9), Ok(vec![2, 2]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn sorted_ints<T>(
        &mut self,
        what: &str,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Parsed<Vec<T>>
    where
        T: FromStr + PartialOrd + Display + Clone,
    {
        inventing!(crate::inventing::state_rule("sorted", count, &range));
        self.repeat(count, |scanner| scanner.int(what, range.clone()))
    }

    /// Reads `count` integers, each larger than the one before.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("2 7".as_bytes()).increasing_ints("x", 2, 0..=9), Ok(vec![2, 7]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn increasing_ints<T>(
        &mut self,
        what: &str,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Parsed<Vec<T>>
    where
        T: FromStr + PartialOrd + Display + Clone,
    {
        inventing!(crate::inventing::state_rule("increasing", count, &range));
        self.repeat(count, |scanner| scanner.int(what, range.clone()))
    }

    /// Reads a size of one case, whose sum over all cases is at most `total`.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("5".as_bytes());
    /// assert_eq!(scanner.summed_int("n", 1..=200_000, 200_000), Ok(5));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn summed_int<T>(&mut self, what: &str, range: RangeInclusive<T>, _total: T) -> Parsed<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        inventing!(crate::inventing::state_rule("total", _total, &range));
        self.int(what, range)
    }

    /// Like [`Self::char_grid`], for a grid in which each of the `counted` symbols occurs so often.
    ///
    /// ```
    /// # use grid_utils::{Rect, Scanner};
    /// let mut scanner = Scanner::new("S.*".as_bytes());
    /// let counted = [('S', 1..=1), ('*', 0..=10)];
    /// let cell = |c| ".S*".find(c);
    /// assert!(scanner.counted_char_grid("a cell", Rect::new(1, 3), &counted, cell).is_ok());
    /// ```
    pub fn counted_char_grid<T>(
        &mut self,
        what: &str,
        bounds: Rect,
        _counted: &[(char, RangeInclusive<usize>)],
        convert: impl FnMut(char) -> Option<T>,
    ) -> Parsed<Grid<T>> {
        inventing!(for (symbol, times) in _counted {
            let cells = bounds.end.row * bounds.end.col;
            crate::inventing::state_rule(&format!("has {symbol}"), cells, times);
        });
        self.char_grid(what, bounds, convert)
    }

    /// Reads items up to a closing line that holds just `mark`, and passes that line.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("1 2\n0 0\n".as_bytes());
    /// let sums = scanner.until_line("0 0", |s| Ok(s.int("a", 1..=9)? + s.int("b", 1..=9)?));
    /// assert_eq!(sums, Ok(vec![3]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn until_line<T>(
        &mut self,
        mark: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        loop {
            inventing!(self.offer_end(mark));
            self.skip_blanks();
            if self.text[self.at..].split_whitespace().eq(mark.split_whitespace()) {
                self.at = self.text.trim_end().len();
                return Ok(items);
            }
            let start = (self.line, self.at);
            items.push(item(self)?);
            // An item that reads nothing would be repeated for ever.
            if (self.line, self.at) == start {
                return Err(self.error(format!("`{mark}`")));
            }
        }
    }
}

/// States a rule of the problem's own in `parse`. A submission does not carry the line.
#[cfg(all(ONLINE_JUDGE, not(feature = "invent")))]
#[macro_export]
macro_rules! assume {
    ($($ignored:tt)*) => {};
}

/// States a rule of the problem's own in `parse`. A submission does not carry the line.
///
/// `cargo xtask stress` discards an input that breaks the rule, and a local build refuses it.
///
/// ```
/// use grid_utils::{assume, parse_all, Scanner};
/// let parse = |scanner: &mut Scanner| {
///     let n = scanner.int("n", 1..=99)?;
///     assume!(scanner, n % 2 == 1);
///     Ok(n)
/// };
/// assert_eq!(parse_all("7".as_bytes(), parse), Ok(7));
/// assert!(parse_all("8".as_bytes(), parse).is_err());
/// ```
#[cfg(any(not(ONLINE_JUDGE), feature = "invent"))]
// Edition 2024 takes more as an `expr`, which changes no match here.
#[allow(unknown_lints, edition_2024_expr_fragment_specifier)]
#[macro_export]
macro_rules! assume {
    ($scanner:expr, $condition:expr $(,)?) => {
        match $condition {
            true => {}
            false => {
                let error = $scanner.broken_rule(::std::stringify!($condition));
                return ::std::result::Result::Err(error);
            }
        }
    };
}
