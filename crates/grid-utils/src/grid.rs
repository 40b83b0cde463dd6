use std::borrow::Borrow;
use std::ops::{Index, IndexMut};

use crate::{Pos, Rect};

/// A value in each cell, kept in one vector row by row. `grid[pos]` panics outside, on either axis.
///
/// Walks and searches belong to the [`bounds`](Self::bounds), which borrow nothing, so a loop over
/// them is free to change the grid. A method takes time in proportion to the cells that it touches.
///
/// ```
/// use grid_utils::{Dir, Grid, Pos};
/// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
/// for pos in grid.bounds().neighbours(Pos::ORIGIN, Dir::SIDES) {
///     grid[pos] = 0;
/// }
/// assert_eq!(grid, Grid::from_rows([[1, 0, 3], [0, 5, 6]]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub(crate) bounds: Rect,
    pub(crate) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell. Panics unless `bounds` starts at the origin.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect};
    /// assert_eq!(Grid::new(Rect::new(1, 2), 7), Grid::from_rows([[7, 7]]));
    /// ```
    pub fn new(bounds: Rect, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_cells(bounds, vec![value; bounds.area() as usize])
    }

    /// Calls `value` for each cell in reading order. Panics unless `bounds` starts at the origin.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect};
    /// let grid = Grid::from_fn(Rect::new(2, 2), |pos| 10 * pos.row + pos.col);
    /// assert_eq!(grid, Grid::from_rows([[0, 1], [10, 11]]));
    /// ```
    pub fn from_fn(bounds: Rect, value: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(bounds.area() as usize);
        bounds.positions().map(value).for_each(|cell| cells.push(cell));
        Self::from_cells(bounds, cells)
    }

    /// A grid written as it looks. Panics if the rows differ in length.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos};
    /// let maze = Grid::from_rows(["..#", "#.."].map(str::chars));
    /// assert_eq!(maze[Pos::new(0, 2)], '#');
    /// ```
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let (mut cells, mut count, mut width) = (Vec::new(), 0, None);
        for row in rows {
            let before = cells.len();
            cells.extend(row);
            let length = cells.len() - before;
            assert_eq!(length, *width.get_or_insert(length), "row {count} has another length");
            count += 1;
        }
        Self::from_cells(Rect::new(count, width.unwrap_or(0) as i64), cells)
    }

    pub(crate) fn from_cells(bounds: Rect, cells: Vec<T>) -> Self {
        assert_eq!(bounds, Rect::new(bounds.rows(), bounds.cols()), "not a grid's bounds");
        Self { bounds, cells }
    }

    /// The rectangle that the grid covers. Neighbours, walks and searches are its methods.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect};
    /// assert_eq!(Grid::from_rows([[1, 2, 3]]).bounds(), Rect::new(1, 3));
    /// ```
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The value at `pos`, unless that is outside.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos};
    /// let grid = Grid::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!((grid.get(Pos::new(1, 0)), grid.get(Pos::new(0, 2))), (Some(&3), None));
    /// ```
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.bounds.contains(pos).then(|| &self[pos])
    }

    /// The value at `pos` to change, unless that is outside.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos};
    /// let (mut sand, mut lost) = (Grid::from_rows([[0, 0]]), 0);
    /// *sand.get_mut(Pos::new(0, 2)).unwrap_or(&mut lost) += 5;
    /// assert_eq!(lost, 5);
    /// ```
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.bounds.contains(pos).then(|| &mut self[pos])
    }

    /// Every value, in reading order.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// assert_eq!(Grid::from_rows([[1, 2], [3, 4]]).values().sum::<i32>(), 10);
    /// ```
    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.cells.iter()
    }

    /// Every value to change, in reading order.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let mut grid = Grid::from_rows([[1, 2]]);
    /// grid.values_mut().for_each(|value| *value *= 2);
    /// assert_eq!(grid, Grid::from_rows([[2, 4]]));
    /// ```
    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.cells.iter_mut()
    }

    /// One row. Panics if there is no such row.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// assert_eq!(Grid::from_rows([[1, 2], [3, 4]]).row(1), [3, 4]);
    /// ```
    pub fn row(&self, row: i64) -> &[T] {
        assert!((0..self.bounds.rows()).contains(&row), "no row {row} in {:?}", self.bounds);
        let cols = self.bounds.cols() as usize;
        &self.cells[row as usize * cols..][..cols]
    }

    /// One row to change. Panics if there is no such row.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let mut grid = Grid::from_rows([[1, 2], [3, 4]]);
    /// grid.row_mut(1).reverse();
    /// assert_eq!(grid.row(1), [4, 3]);
    /// ```
    pub fn row_mut(&mut self, row: i64) -> &mut [T] {
        assert!((0..self.bounds.rows()).contains(&row), "no row {row} in {:?}", self.bounds);
        let cols = self.bounds.cols() as usize;
        &mut self.cells[row as usize * cols..][..cols]
    }

    /// The values of one column, from the top. Panics if there is no such column.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// assert!(Grid::from_rows([[1, 2], [3, 4]]).col(1).eq(&[2, 4]));
    /// ```
    pub fn col(&self, col: i64) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        assert!((0..self.bounds.cols()).contains(&col), "no column {col} in {:?}", self.bounds);
        self.cells.iter().skip(col as usize).step_by(self.bounds.cols() as usize)
    }

    /// Every row, from the top. Their number is `bounds().rows()`.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// assert!(Grid::from_rows([[1, 2], [3, 4]]).rows().eq([[1, 2], [3, 4]]));
    /// ```
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.bounds.rows() as usize).map(|row| self.row(row as i64))
    }

    /// Every column, from the left. Their number is `bounds().cols()`.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// assert!(Grid::from_rows([[1, 2], [3, 4]]).cols().map(|col| col.sum::<i32>()).eq([4, 6]));
    /// ```
    pub fn cols(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = &T> + Clone> + Clone {
        (0..self.bounds.cols()).map(|col| self.col(col))
    }

    /// Every position with its value, in reading order.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos};
    /// let grid = Grid::from_rows([[1, 9], [3, 4]]);
    /// assert_eq!(grid.cells().max_by_key(|&(_, &value)| value), Some((Pos::new(0, 1), &9)));
    /// ```
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = (Pos, &T)> + Clone {
        self.bounds.positions().map(|pos| (pos, &self[pos]))
    }

    /// Every position with its value to change, in reading order.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let mut grid = Grid::from_rows([[10, 10]]);
    /// grid.cells_mut().for_each(|(pos, value)| *value += pos.col);
    /// assert_eq!(grid, Grid::from_rows([[10, 11]]));
    /// ```
    pub fn cells_mut(&mut self) -> impl Iterator<Item = (Pos, &mut T)> {
        self.bounds.positions().zip(&mut self.cells)
    }

    /// The cells whose value is `wanted` now, in reading order.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos};
    /// let grid = Grid::from_rows([[0, 9], [9, 0]]);
    /// assert_eq!(grid.find_all(|&value| value == 9), [Pos::new(0, 1), Pos::new(1, 0)]);
    /// ```
    #[must_use]
    pub fn find_all(&self, mut wanted: impl FnMut(&T) -> bool) -> Vec<Pos> {
        self.bounds.positions().filter(|&pos| wanted(&self[pos])).collect()
    }

    /// The first cell in reading order whose value is `wanted`.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos};
    /// let grid = Grid::from_rows([[0, 9], [9, 0]]);
    /// assert_eq!(grid.find_first(|&value| value == 9), Some(Pos::new(0, 1)));
    /// ```
    #[must_use]
    pub fn find_first(&self, mut wanted: impl FnMut(&T) -> bool) -> Option<Pos> {
        self.bounds.positions().find(|&pos| wanted(&self[pos]))
    }

    /// A grid of the same size with `convert` applied to each value.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let walls = Grid::from_rows([".#".chars()]).mapped(|&cell| cell == '#');
    /// assert_eq!(walls, Grid::from_rows([[false, true]]));
    /// ```
    #[must_use]
    pub fn mapped<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { bounds: self.bounds, cells: self.cells.iter().map(convert).collect() }
    }

    /// Writes `value` into each of `cells`. Panics if one is outside.
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid, Pos};
    /// let mut grid = Grid::from_rows([[1, 2, 3]]);
    /// grid.set_all(grid.bounds().ray(Pos::ORIGIN, Dir::Right), 0);
    /// assert_eq!(grid, Grid::from_rows([[1, 0, 0]]));
    /// ```
    pub fn set_all(&mut self, cells: impl IntoIterator<Item = impl Borrow<Pos>>, value: T)
    where
        T: Clone,
    {
        cells.into_iter().for_each(|pos| self[*pos.borrow()] = value.clone());
    }

    /// The grid as a judge wants it printed: a line for each row, and no final line end.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// assert_eq!(Grid::from_rows([[1, 20], [3, 4]]).to_text(" "), "1 20\n3 4");
    /// assert_eq!(Grid::from_rows([".#", "#."].map(str::chars)).to_text(""), ".#\n#.");
    /// ```
    #[must_use]
    pub fn to_text(&self, separator: &str) -> String
    where
        T: std::fmt::Display,
    {
        let line = |row| self.row(row).iter().map(T::to_string).collect::<Vec<_>>().join(separator);
        (0..self.bounds.rows()).map(line).collect::<Vec<_>>().join("\n")
    }

    /// Exchanges two values. Panics if either cell is outside.
    ///
    /// ```
    /// # use grid_utils::{Grid, Pos};
    /// let mut grid = Grid::from_rows([[1, 2]]);
    /// grid.swap(Pos::new(0, 0), Pos::new(0, 1));
    /// assert_eq!(grid, Grid::from_rows([[2, 1]]));
    /// ```
    #[track_caller]
    pub fn swap(&mut self, a: Pos, b: Pos) {
        self.cells.swap(self.bounds.flat_index(a), self.bounds.flat_index(b));
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.bounds.flat_index(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.cells[self.bounds.flat_index(pos)]
    }
}
