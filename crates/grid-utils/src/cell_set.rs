use std::iter::zip;

use crate::{Pos, Rect};

/// Words come in whole batches, which fit in vector registers.
pub(crate) const BATCH: usize = 16;

/// A set of cells, one bit each, so that it is shifted and combined 64 cells at a time.
///
/// ```
/// use grid_utils::{CellSet, Dir, Pos, Rect};
/// let fire = CellSet::from_positions(Rect::new(3, 3), [Pos::new(1, 1)]);
/// let spread = Dir::SIDES.iter().fold(fire.clone(), |all, &dir| all.union(&fire.shifted(dir)));
/// assert_eq!(spread.len(), 5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellSet {
    pub(crate) bounds: Rect,
    /// Strips of 64 columns, each from top to bottom. Bits outside stay 0.
    pub(crate) words: Vec<u64>,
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
            let (word, bit) = self.place(pos);
            self.words[word] & bit != 0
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
        let (word, bit) = self.place(pos);
        let is_new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        is_new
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
            let (word, bit) = self.place(pos);
            self.words[word] ^= bit;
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

    /// Every member moved by `offset`; those that leave are lost.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Dir, Pos, Rect};
    /// let ends = CellSet::from_positions(Rect::new(1, 5), [Pos::new(0, 0), Pos::new(0, 4)]);
    /// assert!(ends.shifted(Dir::Right * 2).positions().eq([Pos::new(0, 2)]));
    /// ```
    #[must_use]
    pub fn shifted(&self, offset: impl Into<Pos>) -> Self {
        Self::new(self.bounds).with_shifted(self, offset.into())
    }

    /// Every member moved by `offset`; opposite edges are joined.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Dir, Pos, Rect};
    /// let corner = CellSet::from_positions(Rect::new(2, 5), [Pos::ORIGIN]);
    /// assert!(corner.shifted_wrapping(Dir::UpLeft).positions().eq([Pos::new(1, 4)]));
    /// ```
    #[must_use]
    pub fn shifted_wrapping(&self, offset: impl Into<Pos>) -> Self {
        let (rows, cols, by) = (self.bounds.rows(), self.bounds.cols(), offset.into());
        let (down, right) = (by.row.rem_euclid(rows.max(1)), by.col.rem_euclid(cols.max(1)));
        [(0, 0), (0, cols), (rows, 0), (rows, cols)]
            .iter()
            .fold(Self::new(self.bounds), |all, (up, left)| {
                all.with_shifted(self, Pos::new(down - up, right - left))
            })
    }

    /// The cells in either set. Panics if the bounds differ.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// let cols = |from, to| CellSet::from_fn(Rect::new(1, 9), |pos| (from..to).contains(&pos.col));
    /// assert_eq!(cols(0, 4).union(&cols(2, 6)), cols(0, 6));
    /// ```
    #[must_use]
    pub fn union(self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    /// The cells in both sets. Panics if the bounds differ.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// let cols = |from, to| CellSet::from_fn(Rect::new(1, 9), |pos| (from..to).contains(&pos.col));
    /// assert_eq!(cols(0, 4).intersection(&cols(2, 6)), cols(2, 4));
    /// ```
    #[must_use]
    pub fn intersection(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    /// The cells that are not in `other`. Panics if the bounds differ.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// let cols = |from, to| CellSet::from_fn(Rect::new(1, 9), |pos| (from..to).contains(&pos.col));
    /// assert_eq!(cols(0, 4).difference(&cols(2, 6)), cols(0, 2));
    /// ```
    #[must_use]
    pub fn difference(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        assert_eq!(self.bounds, other.bounds);
        zip(&mut self.words, &other.words).for_each(|(a, &b)| *a = combine(*a, b));
        self
    }

    fn with_shifted(mut self, source: &Self, by: Pos) -> Self {
        let (rows, cols) = (self.bounds.rows().max(1), self.bounds.cols());
        let skip = |count: i64| count.clamp(0, rows) as usize;
        for (col, target) in zip((0..cols).step_by(64), self.words.chunks_mut(rows as usize)) {
            let inside = u64::MAX >> (col + 64 - cols).max(0);
            // Its 64 columns come from at most two strips.
            let first = col - by.col;
            for strip in (first >> 6).max(0)..=(first + 63).min(cols - 1) >> 6 {
                let (words, bits) = (&source.words[(strip * rows) as usize..], 64 * strip - first);
                let words = &words[skip(-by.row)..rows as usize];
                for (to, from) in zip(&mut target[skip(by.row)..], words) {
                    *to |= (from << bits.max(0) >> (-bits).max(0)) & inside;
                }
            }
        }
        self
    }

    /// The index of a word, and the mask of a bit.
    #[inline]
    pub(crate) fn place(&self, pos: Pos) -> (usize, u64) {
        assert!(self.bounds.contains(pos), "{pos:?} is outside {:?}", self.bounds);
        let Pos { row, col } = pos - self.bounds.start;
        ((col / 64 * self.bounds.rows() + row) as usize, 1 << (col % 64))
    }
}
