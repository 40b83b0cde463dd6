use crate::{Grid, Pos, Rect};

impl<T> Grid<T> {
    /// Moves every value by `offset`; opposite edges are joined.
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid};
    /// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// grid.shift_wrapping(Dir::DownRight * 1);
    /// assert_eq!(grid, Grid::from_rows([[6, 4, 5], [3, 1, 2]]));
    /// ```
    pub fn shift_wrapping(&mut self, offset: Pos) {
        let (rows, cols) = (self.bounds.rows().max(1), self.bounds.cols().max(1));
        let down = (offset.row.rem_euclid(rows) * self.bounds.cols()) as usize;
        let right = offset.col.rem_euclid(cols) as usize;
        self.cells.rotate_right(down);
        self.cells.chunks_mut(cols as usize).for_each(|row| row.rotate_right(right));
    }
}

impl<T: Clone> Grid<T> {
    /// Like `shift_wrapping`, but only within `block`, which may be one row or column. Panics if
    /// the block sticks out.
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid, Rect};
    /// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// grid.shift_block(Rect::new(1, 3), Dir::Left * 1);
    /// assert_eq!(grid, Grid::from_rows([[2, 3, 1], [4, 5, 6]]));
    /// ```
    pub fn shift_block(&mut self, block: Rect, offset: Pos) {
        let mut part = self.block(block);
        part.shift_wrapping(offset);
        self.paste(block.start, &part);
    }

    /// Moves the border of `block` clockwise by `steps` cells; anticlockwise if that is negative.
    /// O(the border). Panics if the block sticks out.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let mut grid = Grid::from_rows([[1, 2, 3], [6, 5, 4]]);
    /// grid.shift_ring(grid.bounds(), 1);
    /// assert_eq!(grid, Grid::from_rows([[6, 1, 2], [5, 4, 3]]));
    /// ```
    pub fn shift_ring(&mut self, block: Rect, steps: i64) {
        self.shift_along(block.ring(), steps);
    }

    /// Moves the values on `path`, a loop of distinct cells, `steps` places forward. O(the path).
    /// Panics if a cell is outside.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let mut grid = Grid::from_rows([[1, 2, 3], [8, 9, 4], [7, 6, 5]]);
    /// grid.shift_along(grid.bounds().spiral_in(), -1);
    /// assert_eq!(grid, Grid::from_rows([[2, 3, 4], [9, 1, 5], [8, 7, 6]]));
    /// ```
    pub fn shift_along(&mut self, path: impl IntoIterator<Item = Pos>, steps: i64) {
        let path: Vec<Pos> = path.into_iter().collect();
        let mut values: Vec<T> = path.iter().map(|&pos| self[pos].clone()).collect();
        values.rotate_right(steps.rem_euclid(path.len().max(1) as i64) as usize);
        path.into_iter().zip(values).for_each(|(pos, value)| self[pos] = value);
    }
}
