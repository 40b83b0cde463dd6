use super::*;

/// Moves that stop at walls, for all starts at once.
///
/// ```
/// use grid_utils::{ClampedWalk, Dir, Pos, Rect};
/// // Every method is O(1). Empty bounds and diagonal moves panic.
/// let mut walk = ClampedWalk::new(1, 9);
/// walk.push(Dir::Left, 3);
/// walk.push(Dir::Right, 1);
/// assert_eq!(walk.starts_for(Pos::new(0, 1)), Rect::new(1, 4));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ClampedWalk {
    /// Rows, then columns.
    axes: [Axis; 2],
}

/// Takes `x` in `0..=last` to `(x + shift).clamp(low, high)`: `shift` is the sum of the moves,
/// and `low` and `high` are where the first and the last cell have ended up.
#[derive(Clone, Copy, Debug)]
struct Axis {
    last: i64,
    shift: i64,
    low: i64,
    high: i64,
}

impl ClampedWalk {
    /// No moves yet, on a grid of this size.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Pos};
    /// assert_eq!(ClampedWalk::new(2, 2).end_from(Pos::ORIGIN), Pos::ORIGIN);
    /// ```
    pub fn new(rows: i64, cols: i64) -> Self {
        assert!(rows.min(cols) > 0);
        Self { axes: [rows, cols].map(|n| Axis { last: n - 1, shift: 0, low: 0, high: n - 1 }) }
    }

    /// Adds a straight move.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos};
    /// let mut walk = ClampedWalk::new(4, 4);
    /// walk.push(Dir::Down, 100);
    /// assert_eq!(walk.end_from(Pos::ORIGIN), Pos::new(3, 0));
    /// ```
    #[inline]
    pub fn push(&mut self, dir: Dir, steps: i64) {
        assert!(dir as u8 & 1 == 0);
        // Directions go clockwise from up, so the straight ones are even and their axes alternate.
        let Pos { row, col } = dir * steps;
        let (axis, by) = (&mut self.axes[dir as usize / 2 % 2], row + col);
        // The wall ahead is 0 if `by` is negative. As unsigned, one comparison finds either wall.
        let wall = axis.last & !(by >> 63);
        let stop = |x: i64| if x as u64 > axis.last as u64 { wall } else { x };
        (axis.low, axis.high) = (stop(axis.low + by), stop(axis.high + by));
        axis.shift += by;
    }

    /// The cells within the walls.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Rect};
    /// assert_eq!(ClampedWalk::new(4, 5).bounds(), Rect::new(4, 5));
    /// ```
    pub fn bounds(&self) -> Rect {
        Rect::new(self.axes[0].last + 1, self.axes[1].last + 1)
    }

    /// Where the walk ends from `start`, a cell of the bounds.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos};
    /// let mut walk = ClampedWalk::new(4, 4);
    /// walk.push(Dir::Right, 2);
    /// assert_eq!(walk.end_from(Pos::new(1, 1)), Pos::new(1, 3));
    /// ```
    pub fn end_from(&self, start: Pos) -> Pos {
        let end = |axis: Axis, start: i64| (start + axis.shift).clamp(axis.low, axis.high);
        Pos::new(end(self.axes[0], start.row), end(self.axes[1], start.col))
    }

    /// The starts that end on `target`.
    ///
    /// ```
    /// # use grid_utils::{ClampedWalk, Dir, Pos};
    /// let mut walk = ClampedWalk::new(4, 4);
    /// walk.push(Dir::Up, 1);
    /// assert_eq!(walk.starts_for(Pos::new(0, 0)).area(), 2);
    /// assert_eq!(walk.starts_for(Pos::new(3, 0)).area(), 0);
    /// ```
    pub fn starts_for(&self, target: Pos) -> Rect {
        let starts = |Axis { last, shift, low, high }, end| {
            // The outermost ends gather every start beyond; any other has one start.
            let from = if end == low { 0 } else { end - shift };
            let to = if end == high { last } else { end - shift };
            (from, if low <= end && end <= high { to + 1 } else { from })
        };
        let (top, bottom) = starts(self.axes[0], target.row);
        let (left, right) = starts(self.axes[1], target.col);
        Rect { start: Pos::new(top, left), end: Pos::new(bottom, right) }
    }
}
