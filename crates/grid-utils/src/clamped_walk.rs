use crate::{Dir, Pos, Rect};

/// Any number of moves that stop at the walls, composed into one for all starts at once.
/// Every method is O(1).
///
/// ```
/// use grid_utils::{ClampedWalk, Dir, Pos, Rect};
/// let mut walk = ClampedWalk::new(Rect::new(1, 9));
/// walk.push(Dir::Left, 3);
/// walk.push(Dir::Right, 1);
/// assert_eq!(walk.starts_for(Pos::new(0, 1)), Rect::new(1, 4));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ClampedWalk {
    /// Rows, then columns.
    axes: [Axis; 2],
    moves: usize,
}

/// Takes a start in `first..=last` to `(start + shift).clamp(low, high)`.
#[derive(Clone, Copy, Debug)]
struct Axis {
    first: i64,
    last: i64,
    shift: i64,
    low: i64,
    high: i64,
}

impl ClampedWalk {
    /// No moves yet. Panics if there is no cell.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Pos, Rect};
    /// assert_eq!(ClampedWalk::new(Rect::new(2, 2)).end_from(Pos::ORIGIN), Pos::ORIGIN);
    /// ```
    pub fn new(bounds: Rect) -> Self {
        assert!(bounds.rows() > 0 && bounds.cols() > 0, "no cell to walk on");
        let axis = |first, last| Axis { first, last, shift: 0, low: first, high: last };
        let Rect { start, end } = bounds;
        Self { axes: [axis(start.row, end.row - 1), axis(start.col, end.col - 1)], moves: 0 }
    }

    /// Adds a move. Panics on a diagonal.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos, Rect};
    /// let mut walk = ClampedWalk::new(Rect::new(4, 4));
    /// walk.push(Dir::Down, 100);
    /// assert_eq!(walk.end_from(Pos::ORIGIN), Pos::new(3, 0));
    /// ```
    #[inline]
    pub fn push(&mut self, dir: Dir, steps: i64) {
        assert!(!dir.is_diagonal());
        const SIGNS: &[i64; 8] = &[-1, 0, 1, 0, 1, 0, -1, 0];
        let (axis, by) = (&mut self.axes[dir as usize / 2 % 2], SIGNS[dir as usize] * steps);
        self.moves += 1;
        let moved = |place: i64| (place + by).max(axis.first).min(axis.last);
        (axis.low, axis.high, axis.shift) = (moved(axis.low), moved(axis.high), axis.shift + by);
    }

    /// How many moves were added.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Rect};
    /// assert_eq!(ClampedWalk::new(Rect::new(4, 4)).moves(), 0);
    /// ```
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The cells within the walls.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Rect};
    /// assert_eq!(ClampedWalk::new(Rect::new(4, 5)).bounds(), Rect::new(4, 5));
    /// ```
    pub fn bounds(&self) -> Rect {
        let [rows, cols] = self.axes;
        Rect::spanning(Pos::new(rows.first, cols.first), Pos::new(rows.last, cols.last))
    }

    /// Where the walk ends from `start`, a cell of the bounds.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos, Rect};
    /// let mut walk = ClampedWalk::new(Rect::new(4, 4));
    /// walk.push(Dir::Right, 2);
    /// assert_eq!(walk.end_from(Pos::new(1, 1)), Pos::new(1, 3));
    /// ```
    pub fn end_from(&self, start: Pos) -> Pos {
        let end = |axis: Axis, start: i64| (start + axis.shift).clamp(axis.low, axis.high);
        Pos::new(end(self.axes[0], start.row), end(self.axes[1], start.col))
    }

    /// The cells from which the walk ends on `target`.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos, Rect};
    /// let mut walk = ClampedWalk::new(Rect::new(4, 4));
    /// walk.push(Dir::Up, 1);
    /// assert_eq!(walk.starts_for(Pos::new(0, 0)).area(), 2);
    /// assert_eq!(walk.starts_for(Pos::new(3, 0)).area(), 0);
    /// ```
    pub fn starts_for(&self, target: Pos) -> Rect {
        let starts = |Axis { first, last, shift, low, high }, target| {
            // An end of the range that is reached gathers every start beyond it.
            let from = if target == low { first } else { target - shift };
            let to = if target == high { last } else { target - shift };
            if (low..=high).contains(&target) {
                from..to + 1
            } else {
                first..first
            }
        };
        let (rows, cols) = (starts(self.axes[0], target.row), starts(self.axes[1], target.col));
        Rect { start: Pos::new(rows.start, cols.start), end: Pos::new(rows.end, cols.end) }
    }
}
