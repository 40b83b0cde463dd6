use super::*;

/// A count in each cell, changed a whole set at a time.
///
/// ```
/// use grid_utils::{CellSet, Counters, Rect};
/// // Work on a set takes O(cells / 64) for each binary digit of the counts. It panics if the
/// // set has other bounds, or a count would leave `u64`.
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
    /// All zero.
    ///
    /// ```
    /// # use grid_utils::{Counters, Rect};
    /// assert_eq!(Counters::new(Rect::new(2, 3)).total(), 0);
    /// ```
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, digits: vec![] }
    }

    /// The cells that there are.
    ///
    /// ```
    /// # use grid_utils::{Counters, Rect};
    /// assert_eq!(Counters::new(Rect::new(2, 3)).bounds().area(), 6);
    /// ```
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The count of one cell.
    ///
    /// ```
    /// # use grid_utils::{Counters, Pos, Rect};
    /// assert_eq!(Counters::new(Rect::new(2, 3)).value(Pos::ORIGIN), 0);
    /// ```
    pub fn value(&self, pos: Pos) -> u64 {
        assert!(self.bounds.contains(pos), "{pos:?} is outside {:?}", self.bounds);
        self.digits.iter().rev().fold(0, |value, ones| 2 * value + u64::from(ones.contains(pos)))
    }

    /// Replaces one cell's count.
    ///
    /// ```
    /// # use grid_utils::{Counters, Pos, Rect};
    /// let mut counts = Counters::new(Rect::new(2, 3));
    /// counts.set(Pos::ORIGIN, 9);
    /// assert_eq!(counts.value(Pos::ORIGIN), 9);
    /// ```
    pub fn set(&mut self, pos: Pos, value: u64) {
        self.digit(value.max(1).ilog2());
        for (ones, digit) in zip(&mut self.digits, 0..) {
            ones.set(pos, (value >> digit) & 1 == 1);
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
        self.ripple(cells, amount, |a| a);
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
        self.ripple(cells, amount, |a| !a);
    }

    /// The cells with more than `limit`.
    ///
    /// ```
    /// # use grid_utils::{Counters, Pos, Rect};
    /// let mut counts = Counters::new(Rect::new(2, 3));
    /// counts.set(Pos::ORIGIN, 9);
    /// assert_eq!((counts.above(8).len(), counts.above(9).len()), (1, 0));
    /// ```
    pub fn above(&self, limit: u64) -> CellSet {
        let mut above = CellSet::new(self.bounds);
        if u128::from(limit) >> self.digits.len() == 0 {
            // From the lowest digit up: where a digit differs from the limit's, it decides.
            for (ones, digit) in zip(&self.digits, 0..) {
                let needed = (limit >> digit) & 1 == 1;
                above = above.combined(ones, |a, b| if needed { a & b } else { a | b });
            }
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
    pub fn total(&self) -> u64 {
        self.digits.iter().rev().fold(0, |total, ones| 2 * total + ones.len() as u64)
    }

    /// Long addition, in all cells at once. A carry passes a 1, and a borrow a 0.
    fn ripple(&mut self, cells: &CellSet, amount: u64, passes: impl Fn(u64) -> u64) {
        assert_eq!(self.bounds, cells.bounds);
        for first in (0..=amount.max(1).ilog2()).filter(|digit| (amount >> digit) & 1 == 1) {
            for (batch, at) in zip(cells.words.chunks(BATCH), (0..).step_by(BATCH)) {
                let (mut digit, mut carry) = (first, <[u64; BATCH]>::try_from(batch).unwrap());
                while carry.iter().fold(0, |any, word| any | word) != 0 {
                    for (a, b) in zip(&mut self.digit(digit).words[at..][..BATCH], &mut carry) {
                        (*a, *b) = (*a ^ *b, passes(*a) & *b);
                    }
                    digit += 1;
                }
            }
        }
    }

    /// Adds digits as they are needed.
    fn digit(&mut self, digit: u32) -> &mut CellSet {
        while self.digits.len() <= digit as usize {
            assert!(digit < 64, "count out of range");
            self.digits.push(CellSet::new(self.bounds));
        }
        &mut self.digits[digit as usize]
    }
}
