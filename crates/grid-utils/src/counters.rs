use std::iter::zip;

use crate::cell_set::BATCH;
use crate::{CellSet, Pos, Rect};

/// A count in each cell, changed a whole set of cells at a time.
///
/// Work on a set takes O(cells / 64) for each binary digit of the counts. It panics if the set
/// has other bounds, or if a count would fall below 0 or pass `u64::MAX`.
///
/// ```
/// use grid_utils::{CellSet, Counters, Rect};
/// let field = Rect::new(3, 3);
/// let mut snow = Counters::new(field);
/// snow.add(&CellSet::from_positions(field, field.ring()), 5);
/// snow.subtract(&snow.above(2), 2);
/// assert_eq!(snow.total(), 8 * 3);
/// ```
#[derive(Clone, Debug)]
pub struct Counters {
    bounds: Rect,
    /// For each binary digit, the cells where it is 1.
    digits: Vec<CellSet>,
}

impl Counters {
    /// A count of 0 in each cell.
    ///
    /// ```
    /// # use grid_utils::{Counters, Rect};
    /// assert_eq!(Counters::new(Rect::new(2, 3)).total(), 0);
    /// ```
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, digits: vec![] }
    }

    /// The cells that have a count.
    ///
    /// ```
    /// # use grid_utils::{Counters, Rect};
    /// assert_eq!(Counters::new(Rect::new(2, 3)).bounds().area(), 6);
    /// ```
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The count of one cell. Panics if it is outside.
    ///
    /// ```
    /// # use grid_utils::{Counters, Pos, Rect};
    /// assert_eq!(Counters::new(Rect::new(2, 3)).value(Pos::ORIGIN), 0);
    /// ```
    pub fn value(&self, pos: Pos) -> u64 {
        assert!(self.bounds.contains(pos), "{pos:?} is outside {:?}", self.bounds);
        self.digits.iter().rev().fold(0, |value, ones| 2 * value + u64::from(ones.contains(pos)))
    }

    /// Replaces one cell's count. Panics if it is outside.
    ///
    /// ```
    /// # use grid_utils::{Counters, Pos, Rect};
    /// let mut counts = Counters::new(Rect::new(2, 3));
    /// counts.set(Pos::ORIGIN, 9);
    /// assert_eq!(counts.value(Pos::ORIGIN), 9);
    /// ```
    pub fn set(&mut self, pos: Pos, value: u64) {
        // This adds the digits that the value needs.
        self.digit(value.max(1).ilog2() as usize);
        for (digit, ones) in self.digits.iter_mut().enumerate() {
            ones.set(pos, has_one_at(value, digit));
        }
    }

    /// Adds `amount` to each of `cells`.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Counters, Rect};
    /// let mut counts = Counters::new(Rect::new(2, 3));
    /// counts.add(&CellSet::from_fn(counts.bounds(), |pos| pos.row == 0), 4);
    /// assert_eq!(counts.total(), 12);
    /// ```
    pub fn add(&mut self, cells: &CellSet, amount: u64) {
        // A carry goes on to the next digit where this one was 1.
        self.ripple(cells, amount, |ones| ones);
    }

    /// Takes `amount` from each of `cells`.
    ///
    /// ```
    /// # use grid_utils::{Counters, Pos, Rect};
    /// let mut counts = Counters::new(Rect::new(2, 3));
    /// counts.set(Pos::ORIGIN, 9);
    /// counts.subtract(&counts.above(0), 1);
    /// assert_eq!(counts.total(), 8);
    /// ```
    pub fn subtract(&mut self, cells: &CellSet, amount: u64) {
        // A borrow goes on to the next digit where this one was 0.
        self.ripple(cells, amount, |ones| !ones);
    }

    /// The cells with more than `limit`.
    ///
    /// ```
    /// # use grid_utils::{Counters, Pos, Rect};
    /// let mut counts = Counters::new(Rect::new(2, 3));
    /// counts.set(Pos::ORIGIN, 9);
    /// assert_eq!((counts.above(8).len(), counts.above(9).len()), (1, 0));
    /// ```
    #[must_use]
    pub fn above(&self, limit: u64) -> CellSet {
        let mut above = CellSet::new(self.bounds);
        if u128::from(limit) >= 1 << self.digits.len() {
            return above;
        }
        // From the lowest digit up, a digit that differs from the limit's overrules the lower.
        for (digit, ones) in self.digits.iter().enumerate() {
            above =
                if has_one_at(limit, digit) { above.intersection(ones) } else { above.union(ones) };
        }
        above
    }

    /// The sum of all counts.
    ///
    /// ```
    /// # use grid_utils::{Counters, Pos, Rect};
    /// let mut counts = Counters::new(Rect::new(2, 3));
    /// counts.set(Pos::new(1, 2), 9);
    /// assert_eq!(counts.total(), 9);
    /// ```
    #[must_use]
    pub fn total(&self) -> u64 {
        self.digits.iter().rev().fold(0, |total, ones| 2 * total + ones.len() as u64)
    }

    /// Long addition or subtraction, in all of `cells` at once. Either one flips a digit, and
    /// `goes_on` tells from a word of the old digits where the next digit flips too.
    fn ripple(&mut self, cells: &CellSet, amount: u64, goes_on: impl Fn(u64) -> u64) {
        assert_eq!(self.bounds, cells.bounds, "the set has other bounds than the counts");
        for first_digit in (0..64).filter(|&digit| has_one_at(amount, digit)) {
            // Each batch stops as soon as its own carries have died out.
            for (batch, words) in cells.words.chunks_exact(BATCH).enumerate() {
                let mut carries = [0; BATCH];
                carries.copy_from_slice(words);
                let mut digit = first_digit;
                while carries.iter().fold(0, |any, carry| any | carry) != 0 {
                    let words = &mut self.digit(digit).words[batch * BATCH..][..BATCH];
                    for (word, carry) in zip(words, &mut carries) {
                        (*word, *carry) = (*word ^ *carry, goes_on(*word) & *carry);
                    }
                    digit += 1;
                }
            }
        }
    }

    /// The cells where this digit is 1. Digits are added as they are needed.
    fn digit(&mut self, digit: usize) -> &mut CellSet {
        while self.digits.len() <= digit {
            assert!(digit < 64, "count out of range");
            self.digits.push(CellSet::new(self.bounds));
        }
        &mut self.digits[digit]
    }
}

fn has_one_at(number: u64, digit: usize) -> bool {
    (number >> digit) & 1 == 1
}
