use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use crate::scanner::{CHUNK, LOOKAHEAD};
use crate::{ParseError, Scanner};

impl Scanner<'_> {
    /// Like `int`, but several times faster, for 2 KB more in a bundle.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("123456789 -1".as_bytes());
    /// assert_eq!(scanner.repeat(2, |s| s.fast_int("x", -1..=i32::MAX)), Ok(vec![123456789, -1]));
    /// ```
    #[inline(always)]
    pub fn fast_int<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, ParseError>
    where
        T: TryFrom<u64> + FromStr + PartialOrd + Display,
    {
        #[cfg(not(ONLINE_JUDGE))]
        if self.in_number_row && self.window()[0] == b'\n' {
            return self.int(what, range);
        }
        match self.window()[0] {
            b' ' => self.at += 1,
            b'\n' => self.next_line(1),
            _ => {}
        }
        let one_digit = T::try_from(10).is_ok_and(|ten| ten > *range.end());
        let (value, length) = leading_digits(self.window(), one_digit);
        match (T::try_from(value), self.window()[length]) {
            (Ok(value), b' ' | b'\n' | b'\r' | b',' | b']')
                if length > 0 && range.contains(&value) =>
            {
                self.at += length;
                Ok(value)
            }
            _ => self.int(what, range),
        }
    }

    /// What is at hand, with no bounds check: a zero byte may end it early.
    #[inline]
    pub(crate) fn window(&self) -> &[u8] {
        &self.buffer[self.at % CHUNK..][..LOOKAHEAD]
    }
}

/// The value and the length of up to 18 digits. The first eight are converted at once.
#[inline(always)]
fn leading_digits(text: &[u8], one_digit: bool) -> (u64, usize) {
    const BYTES: u64 = u64::MAX / 255;
    if one_digit {
        return (u64::from(text[0] ^ b'0'), 1);
    }
    let digits = u64::from_le_bytes(text[..8].try_into().unwrap()) ^ (BYTES * 0x30);
    // Each product joins neighbours: into pairs, fours, then all eight.
    let join = |digits: u64| {
        let pairs = (digits.wrapping_mul(0xa01) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(0x64_0001) >> 16) & 0x0000_ffff_0000_ffff;
        fours.wrapping_mul(0x2710_0000_0001) >> 32
    };
    let others = (digits.wrapping_add(BYTES * 0x76) | digits) & (BYTES * 0x80);
    if others != 0 {
        let length = others.trailing_zeros() / 8;
        return (join(digits.wrapping_shl(64 - 8 * length)), length as usize);
    }
    // Eight and nine digits are both common, so a branch between them would be mispredicted.
    let digit = |index: usize| u64::from(text[index] ^ b'0');
    let ninth = u64::from(digit(8) < 10);
    let (mut value, mut length) =
        (join(digits) + ninth * (9 * join(digits) + digit(8)), 8 + ninth as usize);
    while length < 18 && digit(length) < 10 {
        (value, length) = (10 * value + digit(length), length + 1);
    }
    (value, length)
}
