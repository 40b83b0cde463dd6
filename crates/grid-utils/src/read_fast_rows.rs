//! Rows of integers, read with no more work than tidy lines need.

use std::io::BufRead;
use std::ops::RangeInclusive;

use super::{Parsed, Scanner};

/// Any number of this many digits fits in an `i64`.
const MOST_DIGITS: usize = 18;

impl Scanner<'_> {
    /// Reads a [`number_row`](Self::number_row) of integers, each with its name and range.
    ///
    /// It is several times faster on lines with single spaces and LF ends. That pays from some
    /// 100,000 rows on; for fewer, [`int`](Self::int) makes a shorter submission.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("2 -1\n3 4 5".as_bytes());
    /// assert_eq!(scanner.int_row(["x", "y"], [0..=9, -9..=9]), Ok([2, -1]));
    /// assert!(scanner.int_row(["x", "y"], [0..=9, -9..=9]).is_err());
    /// ```
    #[inline(always)]
    pub fn int_row<const N: usize>(
        &mut self,
        names: [&str; N],
        ranges: [RangeInclusive<i64>; N],
    ) -> Parsed<[i64; N]> {
        // As plain pairs, limits that are constants are compiled into the fast path.
        let limits = ranges.map(RangeInclusive::into_inner);
        // Once the current line is used up, the next is read straight from the source's buffer.
        if self.text.as_bytes()[self.at..] == *b"\n" {
            if let Some((row, length)) = tidy_row(self.source.buffer(), limits) {
                self.source.consume(length);
                self.line += 1;
                return Ok(row);
            }
        }
        self.number_row(move |scanner| {
            let mut row = [0; N];
            for (index, (low, high)) in limits.into_iter().enumerate() {
                row[index] = scanner.int(names[index], low..=high)?;
            }
            Ok(row)
        })
    }
}

/// The line that starts `text` and its length, if it is numbers within their limits with single
/// spaces between them. Anything else, errors included, is left to the slow path.
#[inline(always)]
fn tidy_row<const N: usize>(text: &[u8], limits: [(i64, i64); N]) -> Option<([i64; N], usize)> {
    // One check that the longest row would fit spares the compiler a check on each byte.
    let text = text.get(..(MOST_DIGITS + 1) * N)?;
    let (mut row, mut at) = ([0; N], 0);
    for (index, (low, high)) in limits.into_iter().enumerate() {
        let (value, length) =
            if high < 10 { (digit_value(text[at]), 1) } else { leading_number(&text[at..])? };
        let separator = if index == N - 1 { b'\n' } else { b' ' };
        if text[at + length] != separator || value < low || value > high {
            return None;
        }
        row[index] = value;
        at += length + 1;
    }
    (N > 0).then_some((row, at))
}

/// The number that starts `text`, and how many digits it has.
#[inline(always)]
fn leading_number(text: &[u8]) -> Option<(i64, usize)> {
    let (mut value, mut length) = (0, 0);
    while length < MOST_DIGITS && digit_value(text[length]) < 10 {
        value = 10 * value + digit_value(text[length]);
        length += 1;
    }
    (length > 0).then_some((value, length))
}

/// What a digit stands for. Any other byte gives more than 9.
#[inline(always)]
fn digit_value(byte: u8) -> i64 {
    i64::from(byte ^ b'0')
}
