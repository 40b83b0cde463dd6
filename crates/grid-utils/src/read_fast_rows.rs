//! Rows of integers, read eight digits at a time.

use std::io::BufRead;
use std::ops::RangeInclusive;

use super::{Parsed, Scanner};

/// Any number of this many digits fits in an `i64`.
const MOST_DIGITS: usize = 18;
/// Multiplying a byte by this copies it into each of a word's eight bytes.
const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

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
/// Its first eight bytes are worked on at once, as one word.
#[inline(always)]
fn leading_number(text: &[u8]) -> Option<(i64, usize)> {
    // This is `digit_value` of each byte.
    let word = u64::from_le_bytes(text[..8].try_into().ok()?) ^ (EVERY_BYTE * u64::from(b'0'));
    // Adding 118 takes a byte above 9 to 128 or more, so the top bits show what is no digit.
    let non_digits = (word.wrapping_add(EVERY_BYTE * 118) | word) & (EVERY_BYTE * 128);
    if non_digits != 0 {
        let length = non_digits.trailing_zeros() / 8;
        // The shift drops what follows the number, and brings in leading zeros.
        let digits = word.checked_shl(64 - 8 * length)?;
        return Some((join_eight_digits(digits), length as usize));
    }
    // Numbers below 10⁹ have a ninth digit at random. It is taken outside the loop, where it
    // needs no branch for the processor to guess.
    let (first_eight, ninth) = (join_eight_digits(word), digit_value(text[8]));
    let mut value = if ninth < 10 { 10 * first_eight + ninth } else { first_eight };
    let mut length = 8 + usize::from(ninth < 10);
    while text[length] > b' ' && length < MOST_DIGITS && digit_value(text[length]) < 10 {
        value = 10 * value + digit_value(text[length]);
        length += 1;
    }
    Some((value, length))
}

/// What a digit stands for. Any other byte gives more than 9.
#[inline(always)]
fn digit_value(byte: u8) -> i64 {
    i64::from(byte ^ b'0')
}

/// The number whose digits are the bytes of `word`, from the lowest byte up. Each multiplication
/// joins neighbours: digits into pairs, pairs into fours, and the two fours into one number.
#[inline(always)]
fn join_eight_digits(word: u64) -> i64 {
    let pairs = (word.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as i64
}
