use crate::{Dir, Pos, Rect};

impl Rect {
    /// The border cells, each once, clockwise from the top-left.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(row, col)| Pos::new(row, col));
    /// assert!(Rect::new(2, 2).ring().eq(corners));
    /// ```
    pub fn ring(self) -> impl DoubleEndedIterator<Item = Pos> + Clone {
        let (down, across) = (self.rows() - 1, self.cols() - 1);
        (0..self.area() - self.shrunk(1).area()).map(move |index| {
            // After `index` steps, this many were taken along a side that has `before` steps before
            // it. The row is the steps down less those up, and the column likewise.
            let along = |before: i64, side| (index - before).clamp(0, side);
            let row = along(across, down) - along(2 * across + down, down);
            self.start + Pos::new(row, along(0, across) - along(across + down, across))
        })
    }

    /// The place of `pos` in `ring`, if it is on the border. O(1).
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect};
    /// assert_eq!(Rect::new(3, 3).ring_index(Pos::new(1, 0)), Some(7));
    /// assert_eq!(Rect::new(3, 3).ring_index(Pos::new(1, 1)), None);
    /// ```
    pub fn ring_index(self, pos: Pos) -> Option<usize> {
        let (down, across) = (self.rows() - 1, self.cols() - 1);
        let Pos { row, col } = pos.offset_from(self.start);
        // Along the top and the right side, each step leads away from the first cell.
        let outbound = row == 0 || col == across;
        let index = if outbound { row + col } else { 2 * (down + across) - row - col };
        (self.contains(pos) && (outbound || row == down || col == 0)).then_some(index as usize)
    }

    /// Every cell, ring by ring, clockwise from the top-left.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect};
    /// let grid = Grid::from_rows([[1, 2, 3], [8, 9, 4], [7, 6, 5]]);
    /// assert!(grid.bounds().spiral_in().map(|pos| grid[pos]).eq(1..=9));
    /// ```
    pub fn spiral_in(self) -> impl DoubleEndedIterator<Item = Pos> + Clone {
        let rings = (self.rows().min(self.cols()) + 1) / 2;
        (0..rings).flat_map(move |depth| self.shrunk(depth).ring())
    }

    /// The steps of a spiral from `center` with legs of 1, 1, 2, 2, 3… cells, the first toward
    /// `first` and the second toward `second`. Each is the cell entered and the heading. Cells
    /// outside are passed over, so every cell but `center` comes once. O(longer side²).
    /// Panics if `center` is outside, or the two are not sides at a right angle.
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid};
    /// let grid = Grid::from_rows([[8, 7, 6], [1, 0, 5], [2, 3, 4]]);
    /// let bounds = grid.bounds();
    /// let walk = bounds.spiral_out(bounds.center(), Dir::Left, Dir::Down);
    /// assert!(walk.map(|(pos, _heading)| grid[pos]).eq(1..=8));
    /// ```
    pub fn spiral_out(
        self,
        center: Pos,
        first: Dir,
        second: Dir,
    ) -> impl Iterator<Item = (Pos, Dir)> + Clone {
        assert!(self.contains(center), "{center:?} is outside {self:?}");
        let square = second == first.turn_left() || second == first.turn_right();
        assert!(square && !first.is_diagonal(), "a spiral cannot go {first:?}, then {second:?}");
        let headings = [first, second, first.reversed(), second.reversed()];
        (0..)
            .flat_map(move |leg: usize| (0..=leg / 2).map(move |_| headings[leg % 4]))
            .scan(center, |pos, heading| {
                *pos += heading;
                Some((*pos, heading))
            })
            .filter(move |&(pos, _)| self.contains(pos))
            .take(self.area() as usize - 1)
    }
}
