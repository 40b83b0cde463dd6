//! Directions, positions and grids.

use crate::{Dir, Grid, Numbering, Parsed, Pos, Rect, Scanner};

impl Scanner<'_> {
    /// Reads a direction by its number in `numbering`.
    ///
    /// ```
    /// # use grid_utils::{Dir, Numbering, Scanner};
    /// let numbering = Numbering::new(1, &Dir::SIDES);
    /// assert_eq!(Scanner::new("2".as_bytes()).dir("d", numbering), Ok(Dir::Right));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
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
    #[cfg_attr(feature = "invent", track_caller)]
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
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn pos_one_based(&mut self, bounds: Rect) -> Parsed<Pos> {
        let written = Rect { start: bounds.start.one_based(), end: bounds.end.one_based() };
        Ok(self.pos(written)? + Dir::UpLeft)
    }

    /// Reads a [`number_row`](Self::number_row) for each row of `bounds`, a `cell` at a time.
    /// Panics unless `bounds` starts at the origin.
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
        self.grid_by_rows(bounds, |s, cols| s.number_row(|s| s.repeat(cols, &mut cell)))
    }

    /// Reads a grid of characters, with or without spaces between them: a
    /// [`char_row`](Self::char_row) for each row.
    ///
    /// It takes a name and the grid's bounds, in either order. A character that `convert` does not
    /// take is bad input, and the error says that the name was expected. Panics unless the bounds
    /// start at the origin.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect, Scanner};
    /// let mut scanner = Scanner::new(".#\n# .".as_bytes());
    /// let maze = scanner.char_grid("`.` or `#`", Rect::new(2, 2), |c| ".#".find(c));
    /// assert_eq!(maze, Ok(Grid::from_rows([[0, 1], [1, 0]])));
    /// ```
    pub fn char_grid<'n, T, First: NameOrBounds<'n>>(
        &mut self,
        first: First,
        second: First::Other,
        mut convert: impl FnMut(char) -> Option<T>,
    ) -> Parsed<Grid<T>> {
        let (what, bounds) = first.with(second);
        let mut cell = |scanner: &mut Self| scanner.symbol(what, &mut convert);
        self.grid_by_rows(bounds, |s, cols| s.char_row(|s| s.repeat(cols, &mut cell)))
    }

    /// Reads a grid with `read_row`, which is told how many cells a row has.
    fn grid_by_rows<T>(
        &mut self,
        bounds: Rect,
        mut read_row: impl FnMut(&mut Self, usize) -> Parsed<Vec<T>>,
    ) -> Parsed<Grid<T>> {
        // The size may have been read with no range.
        let Pos { row: rows, col: cols } = bounds.end;
        let (0.., Ok(width)) = (rows, usize::try_from(cols)) else {
            return Err(self.mismatch("the size of a grid", format!("{rows} by {cols}")));
        };
        let mut cells = Vec::new();
        // Rows without a cell take up no lines.
        if width > 0 {
            for _ in 0..rows {
                cells.extend(read_row(self, width)?);
            }
        }
        Ok(Grid::from_cells(bounds, cells))
    }
}

/// One of the two arguments that [`Scanner::char_grid`] takes in either order.
pub trait NameOrBounds<'n> {
    type Other;
    fn with(self, other: Self::Other) -> (&'n str, Rect);
}

impl<'n, Name: AsRef<str> + ?Sized> NameOrBounds<'n> for &'n Name {
    type Other = Rect;
    fn with(self, bounds: Rect) -> (&'n str, Rect) {
        (self.as_ref(), bounds)
    }
}

impl<'n> NameOrBounds<'n> for Rect {
    type Other = &'n str;
    fn with(self, name: &'n str) -> (&'n str, Rect) {
        (name, self)
    }
}
