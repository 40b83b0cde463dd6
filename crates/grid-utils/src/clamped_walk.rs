use std::ops::Range;

use crate::{Dir, Pos, Rect};

/// A series of moves that stop at walls, followed from every start at once.
///
/// Every method takes O(1), however large the grid is and however many moves there were.
///
/// ```
/// use grid_utils::{ClampedWalk, Dir, Pos, Rect};
/// let mut walk = ClampedWalk::new(1, 9);
/// walk.push(Dir::Left, 3);
/// walk.push(Dir::Right, 1);
/// assert_eq!(walk.starts_for(Pos::new(0, 1)), Rect::new(1, 4));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ClampedWalk {
    rows: Axis,
    cols: Axis,
}

impl ClampedWalk {
    /// A walk with no moves yet, on a grid of this size. Panics if the grid has no cell.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Pos};
    /// assert_eq!(ClampedWalk::new(2, 2).end_from(Pos::ORIGIN), Pos::ORIGIN);
    /// ```
    pub fn new(rows: i64, cols: i64) -> Self {
        assert!(rows > 0 && cols > 0, "a grid of {rows}×{cols} has no cell");
        Self { rows: Axis::new(rows), cols: Axis::new(cols) }
    }

    /// Adds a move of `steps` cells, or fewer where a wall comes first. Panics on a diagonal.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos};
    /// let mut walk = ClampedWalk::new(4, 4);
    /// walk.push(Dir::Down, 100);
    /// assert_eq!(walk.end_from(Pos::ORIGIN), Pos::new(3, 0));
    /// ```
    #[inline]
    pub fn push(&mut self, dir: Dir, steps: i64) {
        assert!(!dir.is_diagonal(), "a walk cannot go {dir:?}");
        // Unlike a match on the direction, this compiles to code with no branch to guess.
        let Pos { row, col } = Pos::from(dir);
        let axis = if row == 0 { &mut self.cols } else { &mut self.rows };
        axis.push((row + col) * steps);
    }

    /// The cells within the walls.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Rect};
    /// assert_eq!(ClampedWalk::new(4, 5).bounds(), Rect::new(4, 5));
    /// ```
    pub fn bounds(&self) -> Rect {
        Rect::new(self.rows.last + 1, self.cols.last + 1)
    }

    /// Where the walk ends from `start`, a cell of the bounds.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos};
    /// let mut walk = ClampedWalk::new(4, 4);
    /// walk.push(Dir::Right, 2);
    /// assert_eq!(walk.end_from(Pos::new(1, 1)), Pos::new(1, 3));
    /// ```
    #[must_use]
    pub fn end_from(&self, start: Pos) -> Pos {
        Pos::new(self.rows.end_from(start.row), self.cols.end_from(start.col))
    }

    /// The starts from which the walk ends on `target`. They form a rectangle, which may be empty.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos};
    /// let mut walk = ClampedWalk::new(4, 4);
    /// walk.push(Dir::Up, 1);
    /// assert_eq!(walk.starts_for(Pos::new(0, 0)).area(), 2);
    /// assert_eq!(walk.starts_for(Pos::new(3, 0)).area(), 0);
    /// ```
    #[must_use]
    pub fn starts_for(&self, target: Pos) -> Rect {
        let (rows, cols) = (self.rows.starts_for(target.row), self.cols.starts_for(target.col));
        Rect { start: Pos::new(rows.start, cols.start), end: Pos::new(rows.end, cols.end) }
    }
}

/// The walk along one axis.
///
/// Walkers never overtake each other, so all of them stay between the two that started at the
/// walls. One that a wall has stopped shares its cell with one of those two from then on, and any
/// other has moved by the sum of the moves.
#[derive(Clone, Copy, Debug)]
struct Axis {
    /// The cells are `0..=last`.
    last: i64,
    /// The sum of the moves.
    shift: i64,
    /// Where the walker from cell 0 is now.
    low: i64,
    /// Where the walker from the last cell is now.
    high: i64,
}

impl Axis {
    fn new(length: i64) -> Self {
        Self { last: length - 1, shift: 0, low: 0, high: length - 1 }
    }

    #[inline]
    fn push(&mut self, steps: i64) {
        self.shift += steps;
        self.low = (self.low + steps).max(0).min(self.last);
        self.high = (self.high + steps).max(0).min(self.last);
    }

    fn end_from(self, start: i64) -> i64 {
        (start + self.shift).clamp(self.low, self.high)
    }

    fn starts_for(self, end: i64) -> Range<i64> {
        // An end between the outermost two has one start. Those two gather every start beyond.
        let unhindered = end - self.shift;
        let first = if end == self.low { 0 } else { unhindered };
        let last = if end == self.high { self.last } else { unhindered };
        if (self.low..=self.high).contains(&end) {
            first..last + 1
        } else {
            first..first
        }
    }
}
