use super::*;

impl Scanner<'_> {
    /// Reads a `number_row` of integers, fast.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// // It pays from some 100,000 rows on, and adds 2.6 KB to a bundle.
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
        let ranges = ranges.map(RangeInclusive::into_inner);
        if let Some((row, length)) = tidy(&self.text[self.at..], ranges) {
            (self.line, self.line_start, self.at) = (self.line + 1, self.at + 1, self.at + length);
            return Ok(row);
        }
        self.number_row(move |s| {
            let mut row = [0; N];
            for i in 0..N {
                row[i] = s.int(names[i], ranges[i].0..=ranges[i].1)?;
            }
            Ok(row)
        })
    }
}

/// The row and its length, if `text` is a line end, then numbers with single spaces, then a line
/// end. Anything else, errors included, is left to the slow path.
#[inline(always)]
fn tidy<const N: usize>(text: &[u8], ranges: [(i64, i64); N]) -> Option<([i64; N], usize)> {
    let (text, mut row, mut at) = (text.get(..=20 * N)?, [0; N], 0);
    for i in 0..N {
        let (low, high) = ranges[i];
        let (value, length) = digits(&text[at + 1..], high)?;
        if text[at] != b"\n "[i.min(1)] || value < low || value > high {
            return None;
        }
        (row[i], at) = (value, at + 1 + length);
    }
    (N > 0 && text[at] == b'\n').then_some((row, at))
}

/// The value and length of up to 18 digits.
#[inline(always)]
fn digits(text: &[u8], most: i64) -> Option<(i64, usize)> {
    const BYTES: u64 = u64::MAX / 255;
    let digit = |i: usize| i64::from(text[i] ^ b'0');
    if most < 10 {
        return Some((digit(0), 1));
    }
    // Each byte now holds its digit, and is above 9 if it is not one.
    let word = u64::from_le_bytes(text[..8].try_into().ok()?) ^ (BYTES * 0x30);
    // Joins eight digits at once: into pairs, fours, then one.
    let join = |word: u64| {
        let pairs = (word.wrapping_mul(0xa01) >> 8) & 0xff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(0x64_0001) >> 16) & 0xffff_0000_ffff;
        (fours.wrapping_mul(0x2710_0000_0001) >> 32) as i64
    };
    // Adding 0x76 sets the top bit of the bytes above 9.
    let others = (word.wrapping_add(BYTES * 0x76) | word) & (BYTES * 0x80);
    if others != 0 {
        let length = others.trailing_zeros() / 8;
        // The shift drops what follows the number, and brings in leading zeros.
        return Some((join(word.checked_shl(64 - 8 * length)?), length as usize));
    }
    // A branch on the ninth would be mispredicted.
    let (eight, mut length) = (join(word), 8 + usize::from(digit(8) < 10));
    let mut value = if length == 9 { 10 * eight + digit(8) } else { eight };
    while text[length] > b' ' && length < 18 && digit(length) < 10 {
        (value, length) = (10 * value + digit(length), length + 1);
    }
    Some((value, length))
}
