use crate::{Dir, Pos};

/// A block of cells, from `start` up to but not including `end`. It holds no values, so it can
/// be huge.
///
/// ```
/// use grid_utils::{Pos, Rect};
/// let block = Rect { start: Pos::new(1, 1), end: Pos::new(3, 4) };
/// assert_eq!(block, Rect::at(Pos::new(1, 1), 2, 3));
/// assert_eq!(Rect::new(1_000_000_000, 1_000_000_000).area(), 10_i64.pow(18));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left cell.
    pub start: Pos,
    /// One past the last row, and one past the last column.
    pub end: Pos,
}

impl Rect {
    /// The bounds of a grid of this size, which start at the origin.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// assert_eq!(Rect::new(2, 3).end, Pos::new(2, 3));
    /// ```
    pub const fn new(rows: i64, cols: i64) -> Self {
        Self { start: Pos::new(0, 0), end: Pos::new(rows, cols) }
    }

    /// The block whose top-left cell is `start`.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// assert_eq!(Rect::at(Pos::new(1, 1), 2, 3).end, Pos::new(3, 4));
    /// ```
    pub const fn at(start: Pos, rows: i64, cols: i64) -> Self {
        Self { start, end: Pos::new(start.row + rows, start.col + cols) }
    }

    /// The smallest block that holds both cells, as statements give one by two corners.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// assert_eq!(Rect::spanning(Pos::new(1, 0), Pos::new(0, 2)), Rect::new(2, 3));
    /// ```
    pub fn spanning(a: Pos, b: Pos) -> Self {
        let start = Pos::new(a.row.min(b.row), a.col.min(b.col));
        Self { start, end: Pos::new(a.row.max(b.row) + 1, a.col.max(b.col) + 1) }
    }

    /// The height.
    ///
    /// ```
    /// assert_eq!(grid_utils::Rect::new(2, 3).rows(), 2);
    /// ```
    pub fn rows(self) -> i64 {
        (self.end.row - self.start.row).max(0)
    }

    /// The width.
    ///
    /// ```
    /// assert_eq!(grid_utils::Rect::new(2, 3).cols(), 3);
    /// ```
    pub fn cols(self) -> i64 {
        (self.end.col - self.start.col).max(0)
    }

    /// The number of cells.
    ///
    /// ```
    /// assert_eq!(grid_utils::Rect::new(2, 3).area(), 6);
    /// ```
    pub fn area(self) -> i64 {
        self.rows() * self.cols()
    }

    /// Whether there is no cell.
    ///
    /// ```
    /// assert!(grid_utils::Rect::new(0, 3).is_empty());
    /// ```
    pub fn is_empty(self) -> bool {
        self.start.row >= self.end.row || self.start.col >= self.end.col
    }

    /// Whether `pos` is inside.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// assert!(Rect::new(2, 3).contains(Pos::new(1, 2)));
    /// assert!(!Rect::new(2, 3).contains(Pos::new(2, 1)));
    /// ```
    pub fn contains(self, pos: Pos) -> bool {
        (self.start.row..self.end.row).contains(&pos.row)
            && (self.start.col..self.end.col).contains(&pos.col)
    }

    /// The middle cell; of several, the one lowest and furthest right.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// assert_eq!(Rect::new(5, 4).center(), Pos::new(2, 2));
    /// ```
    #[must_use]
    pub fn center(self) -> Pos {
        self.start + Pos::new(self.rows() / 2, self.cols() / 2)
    }

    /// What is left without `margin` cells on every side. A negative margin adds cells.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// assert_eq!(Rect::new(4, 5).shrunk(1), Rect::at(Pos::new(1, 1), 2, 3));
    /// ```
    #[must_use]
    pub fn shrunk(self, margin: i64) -> Self {
        let margin = Pos::new(margin, margin);
        Self { start: self.start + margin, end: self.end.offset_from(margin) }
    }

    /// The cells that are in both.
    ///
    /// ```
    /// # use grid_utils::Rect;
    /// assert_eq!(Rect::new(2, 9).overlap(Rect::new(9, 3)), Rect::new(2, 3));
    /// ```
    #[must_use]
    pub fn overlap(self, other: Self) -> Self {
        let (start, end) = (other.start, other.end);
        Self {
            start: Pos::new(self.start.row.max(start.row), self.start.col.max(start.col)),
            end: Pos::new(self.end.row.min(end.row), self.end.col.min(end.col)),
        }
    }

    /// Every cell, in reading order.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// assert!(Rect::new(2, 1).positions().eq([Pos::new(0, 0), Pos::new(1, 0)]));
    /// ```
    pub fn positions(self) -> impl DoubleEndedIterator<Item = Pos> + Clone {
        let Self { start, end } = self;
        (start.row..end.row)
            .flat_map(move |row| (start.col..end.col).map(move |col| Pos { row, col }))
    }

    /// The cells inside that are one step from `pos` in each of `dirs`.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let around = Rect::new(3, 3).neighbours(Pos::ORIGIN, Dir::SIDES);
    /// assert!(around.eq([Pos::new(0, 1), Pos::new(1, 0)]));
    /// ```
    pub fn neighbours<const N: usize>(self, pos: Pos, dirs: [Dir; N]) -> impl Iterator<Item = Pos> {
        dirs.into_iter().map(move |dir| pos + dir).filter(move |&next| self.contains(next))
    }

    /// Cuts this into blocks of one size, in reading order; those at the far edges may be smaller.
    /// Panics unless both sizes are positive.
    ///
    /// ```
    /// # use grid_utils::Rect;
    /// assert!(Rect::new(2, 5).tiles(2, 2).map(Rect::area).eq([4, 4, 2]));
    /// ```
    pub fn tiles(self, rows: i64, cols: i64) -> impl Iterator<Item = Self> {
        assert!(rows > 0 && cols > 0, "a tile of {rows}×{cols} has no cells");
        let counts = Self::new((self.rows() + rows - 1) / rows, (self.cols() + cols - 1) / cols);
        counts.positions().map(move |tile| {
            let start = self.start + Pos::new(tile.row * rows, tile.col * cols);
            self.overlap(Self::at(start, rows, cols))
        })
    }

    /// The place of `pos` in reading order. Panics if it is outside.
    #[inline]
    #[track_caller]
    pub(crate) fn flat_index(self, pos: Pos) -> usize {
        assert!(self.contains(pos), "{pos:?} is outside {self:?}");
        ((pos.row - self.start.row) * self.cols() + pos.col - self.start.col) as usize
    }
}
