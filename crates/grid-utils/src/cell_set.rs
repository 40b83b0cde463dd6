use std::borrow::Borrow;
use std::iter::zip;
use std::ops::Range;

use crate::{Pos, Rect};

/// The number of columns in a strip: one for each bit of a word.
const STRIP: i64 = 64;
/// How many words `Counters` works on at once. This many fit in the vector registers.
pub(crate) const BATCH: usize = 16;

/// A set of cells, one bit each.
///
/// Shifting, combining and counting take O(cells / 64), and work on one cell takes O(1).
/// Combining sets with different bounds panics, and so does adding a cell outside the bounds.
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
    /// The grid is cut into upright strips, in which each row is one word. The strips follow each
    /// other from the left, and zeros fill up the last batch.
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
        let words = (strip_count(bounds) * bounds.rows()) as usize;
        Self { bounds, words: vec![0; (words / BATCH + 1) * BATCH] }
    }

    /// The set of `cells`. Panics if one is outside.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// assert_eq!(CellSet::from_positions(Rect::new(3, 3), Rect::new(3, 3).ring()).len(), 8);
    /// ```
    pub fn from_positions(bounds: Rect, cells: impl IntoIterator<Item = impl Borrow<Pos>>) -> Self {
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
            let (word, bit) = self.place_of(pos);
            (self.words[word] >> bit) & 1 == 1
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
    #[inline]
    pub fn set(&mut self, pos: Pos, member: bool) {
        let (word, bit) = self.place_of(pos);
        self.words[word] = (self.words[word] & !(1 << bit)) | (u64::from(member) << bit);
    }

    /// Adds each of `cells`. Panics if one is outside.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Rect};
    /// let mut set = CellSet::new(Rect::new(3, 3));
    /// set.insert_all(Rect::new(2, 2).positions());
    /// assert_eq!(set.len(), 4);
    /// ```
    pub fn insert_all(&mut self, cells: impl IntoIterator<Item = impl Borrow<Pos>>) {
        for pos in cells {
            self.set(*pos.borrow(), true);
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
        let words = Rect::new(self.bounds.rows(), strip_count(self.bounds)).positions();
        words.flat_map(move |Pos { row, col: strip }| {
            let first = self.bounds.start + Pos::new(row, STRIP * strip);
            ones(self.words[self.strip(strip)][row as usize])
                .map(move |col| first + Pos::new(0, col))
        })
    }

    /// The set with every member moved by the same offset. Those that leave the bounds are lost.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Dir, Pos, Rect};
    /// let ends = CellSet::from_positions(Rect::new(1, 5), [Pos::new(0, 0), Pos::new(0, 4)]);
    /// assert!(ends.shifted(Dir::Right * 2).positions().eq([Pos::new(0, 2)]));
    /// ```
    #[must_use]
    pub fn shifted(&self, by: impl Into<Pos>) -> Self {
        let mut shifted = Self::new(self.bounds);
        shifted.insert_shifted(self, by.into());
        shifted
    }

    /// The set with every member moved by the same offset, where opposite edges are joined.
    ///
    /// ```
    /// # use grid_utils::{CellSet, Dir, Pos, Rect};
    /// let corner = CellSet::from_positions(Rect::new(2, 5), [Pos::ORIGIN]);
    /// assert!(corner.shifted_wrapping(Dir::UpLeft * 1).positions().eq([Pos::new(1, 4)]));
    /// ```
    #[must_use]
    pub fn shifted_wrapping(&self, by: Pos) -> Self {
        let (rows, cols) = (self.bounds.rows().max(1), self.bounds.cols().max(1));
        let (top, left) = (by.row.rem_euclid(rows), by.col.rem_euclid(cols));
        // What leaves by one edge comes back by the other, as if moved a whole side less.
        let mut all = Self::new(self.bounds);
        for row in [top, top - rows] {
            for col in [left, left - cols] {
                all.insert_shifted(self, Pos { row, col });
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
    #[must_use]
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
    #[must_use]
    pub fn intersection(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    /// The cells of this set that are not in `other`.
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

    fn combined(mut self, other: &Self, rule: impl Fn(u64, u64) -> u64) -> Self {
        assert_eq!(self.bounds, other.bounds, "the sets have different bounds");
        for (a, &b) in zip(&mut self.words, &other.words) {
            *a = rule(*a, b);
        }
        self
    }

    /// Adds the members of `source`, each moved by `offset`, unless that takes it outside.
    fn insert_shifted(&mut self, source: &Self, offset: Pos) {
        let (rows, cols) = (self.bounds.rows(), self.bounds.cols());
        // A move down leaves the target's top rows alone, and a move up loses the source's.
        let untouched_rows = offset.row.clamp(0, rows) as usize;
        let lost_rows = (-offset.row).clamp(0, rows) as usize;
        for strip in 0..strip_count(self.bounds) {
            // Bits past the last column must stay 0.
            let inside = u64::MAX >> (STRIP * (strip + 1) - cols).max(0);
            // These columns of the source land in this strip. They lie in at most two strips.
            let first_col = STRIP * strip - offset.col;
            let last_col = (first_col + STRIP - 1).min(cols - 1);
            for source_strip in first_col.div_euclid(STRIP).max(0)..=last_col.div_euclid(STRIP) {
                let sideways = STRIP * source_strip - first_col;
                let (to_higher, to_lower) = (sideways.max(0), (-sideways).max(0));
                let targets = self.strip(strip);
                let sources = &source.words[source.strip(source_strip)][lost_rows..];
                for (target, word) in zip(&mut self.words[targets][untouched_rows..], sources) {
                    *target |= (word << to_higher >> to_lower) & inside;
                }
            }
        }
    }

    /// The indices of the words of one strip, from its top row down.
    fn strip(&self, strip: i64) -> Range<usize> {
        let rows = self.bounds.rows() as usize;
        strip as usize * rows..(strip as usize + 1) * rows
    }

    /// The index of the word that holds `pos`, and its bit in that word.
    #[inline]
    fn place_of(&self, pos: Pos) -> (usize, i64) {
        assert!(self.bounds.contains(pos), "{pos:?} is outside {:?}", self.bounds);
        let (row, col) = (pos.row - self.bounds.start.row, pos.col - self.bounds.start.col);
        ((col / STRIP * self.bounds.rows() + row) as usize, col % STRIP)
    }
}

fn strip_count(bounds: Rect) -> i64 {
    (bounds.cols() + STRIP - 1) / STRIP
}

/// The places of the bits that are 1, from the lowest up.
fn ones(mut word: u64) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros())?;
        word ^= 1 << lowest;
        Some(lowest.into())
    })
}
