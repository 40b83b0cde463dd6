use crate::{Dir, Grid, Pos, Rect};

/// The sum of any block of a grid in O(1), after O(cells).
///
/// ```
/// use grid_utils::{Grid, Pos, PrefixSums, Rect};
/// let sums = PrefixSums::new(&Grid::from_rows([[1, 2, 3], [4, 5, 6]]));
/// assert_eq!(sums.sum(Rect::spanning(Pos::new(0, 1), Pos::new(1, 2))), 16);
/// ```
#[derive(Clone, Debug)]
pub struct PrefixSums {
    /// The sum of each cell with all that are above it and to its left.
    up_to: Grid<i64>,
}

impl PrefixSums {
    /// Prepares the sums of a grid of numbers. In a grid of `bool`s, they count the true cells.
    ///
    /// ```
    /// # use grid_utils::{Grid, PrefixSums};
    /// let walls = Grid::from_rows([[true, false, true]]);
    /// assert_eq!(PrefixSums::new(&walls).sum(walls.bounds()), 2);
    /// ```
    pub fn new<T: Copy + Into<i64>>(grid: &Grid<T>) -> Self {
        Self { up_to: accumulated(grid.mapped(|&value| value.into())) }
    }

    /// The sum over `block`. Cells outside the grid count as 0.
    ///
    /// ```
    /// # use grid_utils::{Grid, PrefixSums, Rect};
    /// assert_eq!(PrefixSums::new(&Grid::from_rows([[1, 2], [3, 4]])).sum(Rect::new(9, 1)), 4);
    /// ```
    #[must_use]
    pub fn sum(&self, block: Rect) -> i64 {
        let before = |corner: Pos| self.up_to.get(corner + Dir::UpLeft).copied().unwrap_or(0);
        signed_corners(block.overlap(self.up_to.bounds()))
            .fold(0, |sum, (corner, sign)| before(corner).wrapping_mul(sign).wrapping_add(sum))
    }
}

/// Adds to whole blocks in O(1) each, and gives all the totals at the end in O(cells).
///
/// ```
/// use grid_utils::{Differences, Grid, Rect};
/// let mut layers = Differences::new(Rect::new(2, 3));
/// layers.add(Rect::new(2, 2), 1);
/// layers.add(Rect::new(1, 3), 10);
/// assert_eq!(layers.totals(), Grid::from_rows([[11, 11, 10], [1, 1, 0]]));
/// ```
#[derive(Clone, Debug)]
pub struct Differences {
    corners: Grid<i64>,
}

impl Differences {
    /// A total of 0 in each cell. Panics unless `bounds` starts at the origin.
    ///
    /// ```
    /// # use grid_utils::{Differences, Grid, Rect};
    /// assert_eq!(Differences::new(Rect::new(1, 2)).totals(), Grid::from_rows([[0, 0]]));
    /// ```
    pub fn new(bounds: Rect) -> Self {
        Self { corners: Grid::new(bounds, 0) }
    }

    /// Adds `amount` to the cells of `block` that are inside.
    ///
    /// ```
    /// # use grid_utils::{Differences, Grid, Rect};
    /// let mut damage = Differences::new(Rect::new(1, 2));
    /// damage.add(Rect::new(9, 1), -3);
    /// assert_eq!(damage.totals(), Grid::from_rows([[-3, 0]]));
    /// ```
    pub fn add(&mut self, block: Rect, amount: i64) {
        for (corner, sign) in signed_corners(block.overlap(self.corners.bounds())) {
            let Some(cell) = self.corners.get_mut(corner) else { continue };
            *cell = cell.wrapping_add(amount.wrapping_mul(sign));
        }
    }

    /// What each cell has been given so far.
    ///
    /// ```
    /// # use grid_utils::{Differences, Rect};
    /// let mut paper = Differences::new(Rect::new(9, 9));
    /// paper.add(Rect::new(2, 3), 1);
    /// assert_eq!(paper.totals().values().sum::<i64>(), 6);
    /// ```
    #[must_use]
    pub fn totals(&self) -> Grid<i64> {
        accumulated(self.corners.clone())
    }
}

/// The terms of inclusion and exclusion for a block; none if it is empty.
fn signed_corners(block: Rect) -> impl Iterator<Item = (Pos, i64)> {
    let Rect { start, end } = block;
    let (top_right, bottom_left) = (Pos::new(start.row, end.col), Pos::new(end.row, start.col));
    let corners = [(start, 1), (top_right, -1), (bottom_left, -1), (end, 1)];
    corners.into_iter().filter(move |_| !block.is_empty())
}

/// Sums wrap, so that a result which fits is right even if a step on the way does not.
fn accumulated(mut grid: Grid<i64>) -> Grid<i64> {
    for dir in [Dir::Left, Dir::Up] {
        for pos in grid.bounds().positions() {
            grid[pos] = grid[pos].wrapping_add(grid.get(pos + dir).copied().unwrap_or(0));
        }
    }
    grid
}
