use crate::{Grid, Pos, Rect};

/// A way to turn or mirror a grid.
///
/// ```
/// use grid_utils::{Grid, Transform};
/// let grid = Grid::from_rows([[1, 2], [3, 4]]);
/// assert_eq!(grid.transformed(Transform::FlipUpDown), Grid::from_rows([[3, 4], [1, 2]]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// 90° clockwise.
    RotateRight,
    /// 90° anticlockwise.
    RotateLeft,
    /// 180°.
    RotateHalf,
    /// The top row becomes the bottom row.
    FlipUpDown,
    /// The left column becomes the right column.
    FlipLeftRight,
    /// Rows become columns: a mirror on the diagonal from the top-left.
    Transpose,
    /// A mirror on the other diagonal.
    AntiTranspose,
}

impl Transform {
    /// Where `pos` goes when `block` is transformed with its top-left corner staying in place.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect, Transform};
    /// assert_eq!(Transform::RotateRight.apply(Rect::new(3, 3), Pos::ORIGIN), Pos::new(0, 2));
    /// ```
    #[must_use]
    pub fn apply(self, block: Rect, pos: Pos) -> Pos {
        let Pos { row, col } = pos.offset_from(block.start);
        let (from_bottom, from_right) = (block.rows() - 1 - row, block.cols() - 1 - col);
        let moved = match self {
            Self::RotateRight => Pos::new(col, from_bottom),
            Self::RotateLeft => Pos::new(from_right, row),
            Self::RotateHalf => Pos::new(from_bottom, from_right),
            Self::FlipUpDown => Pos::new(from_bottom, col),
            Self::FlipLeftRight => Pos::new(row, from_right),
            Self::Transpose => Pos::new(col, row),
            Self::AntiTranspose => Pos::new(from_right, from_bottom),
        };
        block.start + moved
    }

    fn inverse(self) -> Self {
        match self {
            Self::RotateRight => Self::RotateLeft,
            Self::RotateLeft => Self::RotateRight,
            _ => self,
        }
    }

    fn swaps_axes(self) -> bool {
        !matches!(self, Self::RotateHalf | Self::FlipUpDown | Self::FlipLeftRight)
    }
}

impl<T: Clone> Grid<T> {
    /// A turned or mirrored copy.
    ///
    /// ```
    /// # use grid_utils::{Grid, Transform};
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// let turned = Grid::from_rows([[4, 1], [5, 2], [6, 3]]);
    /// assert_eq!(grid.transformed(Transform::RotateRight), turned);
    /// ```
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let (rows, cols) = (self.bounds.rows(), self.bounds.cols());
        let bounds = if transform.swaps_axes() { Rect::new(cols, rows) } else { self.bounds };
        Self::from_fn(bounds, |pos| self[transform.inverse().apply(bounds, pos)].clone())
    }

    /// Turns or mirrors the grid itself.
    ///
    /// ```
    /// # use grid_utils::{Grid, Transform};
    /// let mut grid = Grid::from_rows([[1, 2]]);
    /// grid.transform(Transform::Transpose);
    /// assert_eq!(grid, Grid::from_rows([[1], [2]]));
    /// ```
    pub fn transform(&mut self, transform: Transform) {
        *self = self.transformed(transform);
    }

    /// Turns or mirrors one block. O(the block). Panics if it sticks out or would change shape.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect, Transform};
    /// let mut grid = Grid::from_rows([[1, 2, 0], [4, 3, 0]]);
    /// grid.transform_block(Rect::new(2, 2), Transform::RotateRight);
    /// assert_eq!(grid, Grid::from_rows([[4, 1, 0], [3, 2, 0]]));
    /// ```
    pub fn transform_block(&mut self, block: Rect, transform: Transform) {
        let keeps_shape = block.rows() == block.cols() || !transform.swaps_axes();
        assert!(keeps_shape || block.is_empty(), "{transform:?} needs a square, not {block:?}");
        self.paste(block.start, &self.block(block).transformed(transform));
    }

    /// A copy of one block. Panics if it sticks out.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos, Rect};
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!(grid.block(Rect::at(Pos::new(1, 1), 1, 2)), Grid::from_rows([[5, 6]]));
    /// ```
    #[must_use]
    pub fn block(&self, block: Rect) -> Self {
        Self::from_fn(Rect::new(block.rows(), block.cols()), |pos| self[block.start + pos].clone())
    }

    /// Copies `part` in, with its top-left cell at `start`. Panics if it sticks out.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos};
    /// let mut grid = Grid::from_rows([[0, 0, 0]]);
    /// grid.paste(Pos::new(0, 1), &Grid::from_rows([[7, 8]]));
    /// assert_eq!(grid, Grid::from_rows([[0, 7, 8]]));
    /// ```
    pub fn paste(&mut self, start: Pos, part: &Self) {
        part.bounds.positions().for_each(|pos| self[start + pos] = part[pos].clone());
    }
}
