use super::{Parsed, Scanner};
use crate::{Dir, Grid, Numbering, Pos, Rect};

impl Scanner<'_> {
    /// Reads the number of a direction.
    ///
    /// ```
    /// # use grid_utils::{Dir, Numbering, Scanner};
    /// let numbering = Numbering { first: 1, order: &Dir::SIDES };
    /// assert_eq!(Scanner::new("2".as_bytes()).dir("d", numbering), Ok(Dir::Right));
    /// ```
    pub fn dir(&mut self, what: &str, numbering: Numbering) -> Parsed<Dir> {
        let Numbering { first, order } = numbering;
        Ok(order[self.int(what, first..=first + order.len() - 1)? - first])
    }

    /// Reads the row and the column of a cell of `bounds`, counted from 0.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect, Scanner};
    /// assert_eq!(Scanner::new("1 2".as_bytes()).pos(Rect::new(2, 3)), Ok(Pos::new(1, 2)));
    /// ```
    pub fn pos(&mut self, bounds: Rect) -> Parsed<Pos> {
        let row = self.int("a row", bounds.start.row..=bounds.end.row - 1)?;
        Ok(Pos::new(row, self.int("a column", bounds.start.col..=bounds.end.col - 1)?))
    }

    /// Reads a row and a column that count from 1, and gives the cell of `bounds`.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect, Scanner};
    /// let pos = Scanner::new("2 3".as_bytes()).pos_one_based(Rect::new(2, 3));
    /// assert_eq!(pos, Ok(Pos::new(1, 2)));
    /// ```
    pub fn pos_one_based(&mut self, bounds: Rect) -> Parsed<Pos> {
        let written = Rect { start: bounds.start.one_based(), end: bounds.end.one_based() };
        Ok(self.pos(written)? + Dir::UpLeft)
    }

    /// Reads `count` items.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("4 5".as_bytes()).repeat(2, |s| s.int("x", 0..=9)), Ok(vec![4, 5]));
    /// ```
    pub fn repeat<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::with_capacity(count.min(1 << 20));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads a `number_row` for each row of `bounds`.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect, Scanner};
    /// let mut scanner = Scanner::new("1 2 3\n4 5 6".as_bytes());
    /// let grid = scanner.number_grid(Rect::new(2, 3), |s| s.int("a height", 0..=9));
    /// assert_eq!(grid, Ok(Grid::from_rows([[1, 2, 3], [4, 5, 6]])));
    /// ```
    pub fn number_grid<T>(
        &mut self,
        bounds: Rect,
        mut cell: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Grid<T>> {
        let mut cells = Vec::new();
        for _ in 0..bounds.area() / bounds.cols().max(1) {
            cells.extend(self.number_row(|s| s.repeat(bounds.cols() as usize, &mut cell))?);
        }
        Ok(Grid::from_cells(bounds, cells))
    }

    /// Reads a `char_row` for each row of `bounds`, with or without spaces between the cells.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect, Scanner};
    /// let mut scanner = Scanner::new(".#\n# .".as_bytes());
    /// let maze = scanner.char_grid(Rect::new(2, 2), "`.` or `#`", |c| ".#".find(c));
    /// assert_eq!(maze, Ok(Grid::from_rows([[0, 1], [1, 0]])));
    /// ```
    pub fn char_grid<T>(
        &mut self,
        bounds: Rect,
        what: &str,
        mut convert: impl FnMut(char) -> Option<T>,
    ) -> Parsed<Grid<T>> {
        let (mut cells, cols) = (Vec::new(), bounds.cols() as usize);
        for _ in 0..bounds.area() / bounds.cols().max(1) {
            cells.extend(self.char_row(|s| s.repeat(cols, |s| s.symbol(what, &mut convert)))?);
        }
        Ok(Grid::from_cells(bounds, cells))
    }
}
