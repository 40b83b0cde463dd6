use std::iter::zip;

use super::*;

pub mod counters;

/// Fits in vector registers.
const BATCH: usize = 16;

/// A set of cells, one bit each.
///
/// ```
/// use grid_utils::{CellSet, Dir, Pos, Rect};
/// // Shifting, combining and counting take O(cells / 64). Sets that are combined must have the
/// // same bounds, and adding a cell outside them panics.
/// let fire = CellSet::from_positions(Rect::new(3, 3), [Pos::new(1, 1)]);
/// let spread = Dir::SIDES.iter().fold(fire.clone(), |all, &dir| all.union(&fire.shifted(dir)));
/// assert_eq!(spread.len(), 5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellSet {
    bounds: Rect,
    /// Strips of 64 columns, top to bottom, then padding.
    words: Vec<u64>,
}

impl CellSet {
    /// An empty set.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// assert!(CellSet::new(Rect::new(2, 3)).is_empty());
    /// ```
    pub fn new(bounds: Rect) -> Self {
        let words = ((bounds.cols() + 63) / 64 * bounds.rows()) as usize;
        Self { bounds, words: vec![0; (words / BATCH + 1) * BATCH] }
    }

    /// The set of `cells`. Panics if one is outside.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// assert_eq!(CellSet::from_positions(Rect::new(3, 3), Rect::new(3, 3).ring()).len(), 8);
    /// ```
    pub fn from_positions(bounds: Rect, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut set = Self::new(bounds);
        set.insert_all(cells);
        set
    }

    /// The cells that are `wanted`.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// assert_eq!(CellSet::from_fn(Rect::new(3, 4), |pos| pos.row == pos.col).len(), 3);
    /// ```
    pub fn from_fn(bounds: Rect, mut wanted: impl FnMut(Pos) -> bool) -> Self {
        Self::from_positions(bounds, bounds.positions().filter(|&pos| wanted(pos)))
    }

    /// The cells that the set can hold.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// assert_eq!(CellSet::new(Rect::new(2, 3)).bounds().area(), 6);
    /// ```
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The number of members.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// assert_eq!(CellSet::from_fn(Rect::new(2, 70), |_| true).len(), 140);
    /// ```
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no member. O(cells / 64).
    ///
    /// ```
    /// # use grid_utils::{CellSet, Pos, Rect};
    /// assert!(!CellSet::from_positions(Rect::new(1, 1), [Pos::ORIGIN]).is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Whether `pos` is a member. One outside is not.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Pos, Rect};
    /// let set = CellSet::from_positions(Rect::new(1, 1), [Pos::ORIGIN]);
    /// assert!(set.contains(Pos::ORIGIN) && !set.contains(Pos::new(-1, 0)));
    /// ```
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && {
            let Pos { row, col } = pos.offset_from(self.bounds.start);
            (self.words[(col / 64 * self.bounds.rows() + row) as usize] >> (col % 64)) & 1 == 1
        }
    }

    /// Adds `pos`, and says whether it is new. Panics if it is outside.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Pos, Rect};
    /// let mut seen = CellSet::new(Rect::new(2, 2));
    /// assert!(seen.insert(Pos::ORIGIN) && !seen.insert(Pos::ORIGIN));
    /// ```
    #[inline]
    pub fn insert(&mut self, pos: Pos) -> bool {
        let is_new = !self.contains(pos);
        self.set(pos, true);
        is_new
    }

    /// Puts `pos` in or out. Panics if it is outside.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Pos, Rect};
    /// let mut lit = CellSet::new(Rect::new(2, 2));
    /// lit.set(Pos::ORIGIN, !lit.contains(Pos::ORIGIN));
    /// assert_eq!(lit.len(), 1);
    /// ```
    pub fn set(&mut self, pos: Pos, member: bool) {
        let (start, rows) = (self.bounds.start, self.bounds.rows());
        let (row, col) = (pos.row - start.row, pos.col - start.col);
        assert!(row.min(col) >= 0 && row < rows && col < self.bounds.cols(), "{pos:?} is outside");
        let word = &mut self.words[(col / 64 * rows + row) as usize];
        *word = *word & !(1 << (col % 64)) | u64::from(member) << (col % 64);
    }

    /// Adds each of `cells`. Panics if one is outside.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// let mut set = CellSet::new(Rect::new(3, 3));
    /// set.insert_all(Rect::new(2, 2).positions());
    /// assert_eq!(set.len(), 4);
    /// ```
    pub fn insert_all(&mut self, cells: impl IntoIterator<Item = Pos>) {
        for pos in cells {
            self.insert(pos);
        }
    }

    /// Takes `pos` out, and says whether it was a member.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Pos, Rect};
    /// let mut set = CellSet::from_positions(Rect::new(2, 2), [Pos::ORIGIN]);
    /// assert!(set.remove(Pos::ORIGIN) && !set.remove(Pos::ORIGIN));
    /// ```
    pub fn remove(&mut self, pos: Pos) -> bool {
        let was_member = self.contains(pos);
        if was_member {
            self.set(pos, false);
        }
        was_member
    }

    /// The members, in reading order. O(members + cells / 64).
    ///
    /// ```
    /// # use grid_utils::{CellSet, Pos, Rect};
    /// let set = CellSet::from_positions(Rect::new(2, 2), [Pos::new(1, 0), Pos::new(0, 1)]);
    /// assert!(set.positions().eq([Pos::new(0, 1), Pos::new(1, 0)]));
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = Pos> + '_ {
        let rows = self.bounds.rows();
        Rect::new(rows, (self.bounds.cols() + 63) / 64).positions().flat_map(
            move |Pos { row, col: strip }| {
                let word = self.words[(strip * rows + row) as usize];
                let first = self.bounds.start + Pos::new(row, 64 * strip);
                let without_lowest =
                    |&word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
                std::iter::successors((word != 0).then_some(word), without_lowest)
                    .map(move |word| first + Pos::new(0, word.trailing_zeros().into()))
            },
        )
    }

    /// Moves all; those that leave are lost.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Dir, Pos, Rect};
    /// let ends = CellSet::from_positions(Rect::new(1, 5), [Pos::new(0, 0), Pos::new(0, 4)]);
    /// assert!(ends.shifted(Dir::Right * 2).positions().eq([Pos::new(0, 2)]));
    /// ```
    pub fn shifted(&self, by: impl Into<Pos>) -> Self {
        Self::new(self.bounds).plus(self, by.into())
    }

    /// Moves all; opposite edges are joined.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Dir, Pos, Rect};
    /// let corner = CellSet::from_positions(Rect::new(2, 5), [Pos::ORIGIN]);
    /// assert!(corner.shifted_wrapping(Dir::UpLeft * 1).positions().eq([Pos::new(1, 4)]));
    /// ```
    pub fn shifted_wrapping(&self, by: Pos) -> Self {
        let (rows, cols) = (self.bounds.rows().max(1), self.bounds.cols().max(1));
        let (top, left) = (by.row.rem_euclid(rows), by.col.rem_euclid(cols));
        // What leaves by one edge comes back by the other.
        let mut all = Self::new(self.bounds);
        for row in [top, top - rows] {
            for col in [left, left - cols] {
                all = all.plus(self, Pos { row, col });
            }
        }
        all
    }

    /// The cells in either set.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// let cols = |from, to| CellSet::from_fn(Rect::new(1, 9), |pos| (from..to).contains(&pos.col));
    /// assert_eq!(cols(0, 4).union(&cols(2, 6)), cols(0, 6));
    /// ```
    pub fn union(self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    /// The cells in both sets.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// let cols = |from, to| CellSet::from_fn(Rect::new(1, 9), |pos| (from..to).contains(&pos.col));
    /// assert_eq!(cols(0, 4).intersection(&cols(2, 6)), cols(2, 4));
    /// ```
    pub fn intersection(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    /// The cells not in `other`.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// let cols = |from, to| CellSet::from_fn(Rect::new(1, 9), |pos| (from..to).contains(&pos.col));
    /// assert_eq!(cols(0, 4).difference(&cols(2, 6)), cols(0, 2));
    /// ```
    pub fn difference(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    fn combined(mut self, other: &Self, rule: impl Fn(u64, u64) -> u64) -> Self {
        assert_eq!(self.bounds, other.bounds);
        for (a, &b) in zip(&mut self.words, &other.words) {
            *a = rule(*a, b);
        }
        self
    }

    /// Adds `source`, shifted.
    fn plus(mut self, source: &Self, by: Pos) -> Self {
        let (rows, cols) = (self.bounds.rows().max(1), self.bounds.cols());
        let skip = |n: i64| n.clamp(0, rows) as usize;
        for (col, target) in zip((0..cols).step_by(64), self.words.chunks_mut(rows as usize)) {
            // Bits past the last column must stay 0.
            let inside = u64::MAX >> (col + 64 - cols).max(0);
            // At most two strips feed this one.
            let first = col - by.col;
            for strip in (first >> 6).max(0)..=(first + 63).min(cols - 1) >> 6 {
                let words = &source.words[(strip * rows) as usize..][skip(-by.row)..rows as usize];
                let bits = 64 * strip - first;
                for (to, from) in zip(&mut target[skip(by.row)..], words) {
                    *to |= (from << bits.max(0) >> (-bits).max(0)) & inside;
                }
            }
        }
        self
    }
}
