use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use crate::scanner::LOOKAHEAD;
use crate::{Dir, Grid, Numbering, ParseError, Pos, Rect, Scanner};

impl Scanner<'_> {
    /// Reads an integer within `range`; `what` names it in an error.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("-5 51".as_bytes());
    /// assert_eq!(scanner.int("x", -9..=9), Ok(-5));
    /// assert!(scanner.int("n", 2..=50).is_err());
    /// ```
    pub fn int<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, ParseError>
    where
        T: FromStr + PartialOrd + Display,
    {
        #[cfg(not(ONLINE_JUDGE))]
        if self.row_broke() {
            return Err(self.expected(format!("{what} from {} to {}", range.start(), range.end())));
        }
        self.skip_blanks();
        let token = std::str::from_utf8(self.token()).unwrap_or("");
        let (value, length) = (token.parse().ok(), token.len());
        let Some(value) = value.filter(|value| length < LOOKAHEAD && range.contains(value)) else {
            return Err(self.expected(format!("{what} from {} to {}", range.start(), range.end())));
        };
        self.at += length;
        Ok(value)
    }

    /// Reads the number of a direction.
    ///
    /// ```
    /// # use grid_utils::{Dir, Numbering, Scanner};
    /// let numbering = Numbering { first: 1, order: &Dir::SIDES };
    /// assert_eq!(Scanner::new("2".as_bytes()).dir("d", numbering), Ok(Dir::Right));
    /// ```
    pub fn dir(&mut self, what: &str, numbering: Numbering) -> Result<Dir, ParseError> {
        let Numbering { first, order } = numbering;
        Ok(order[self.int(what, first..=first + order.len() - 1)? - first])
    }

    /// Reads the row and the column of a cell of `bounds`, counted from 0.
    ///
    /// ```
    /// # use grid_utils::{Pos, Rect, Scanner};
    /// assert_eq!(Scanner::new("1 2".as_bytes()).pos(Rect::new(2, 3)), Ok(Pos::new(1, 2)));
    /// ```
    pub fn pos(&mut self, bounds: Rect) -> Result<Pos, ParseError> {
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
    pub fn pos_one_based(&mut self, bounds: Rect) -> Result<Pos, ParseError> {
        let written = Rect { start: bounds.start.one_based(), end: bounds.end.one_based() };
        Ok(self.pos(written)? - Pos::new(1, 1))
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
        mut item: impl FnMut(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Vec<T>, ParseError> {
        let mut items = Vec::with_capacity(count.min(1 << 20));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads values that share a line. Only a local build checks that they do.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let pair = |s: &mut Scanner| Ok((s.int("n", 1..=9)?, s.int("m", 1..=9)?));
    /// assert_eq!(Scanner::new("2 3\n".as_bytes()).number_row(pair), Ok((2, 3)));
    /// assert!(Scanner::new("2\n3\n".as_bytes()).number_row(pair).is_err());
    /// ```
    #[inline(always)]
    pub fn number_row<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        #[cfg(not(ONLINE_JUDGE))]
        let read = |scanner: &mut Self| scanner.checked_number_row(read);
        read(self)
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
        mut cell: impl FnMut(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Grid<T>, ParseError> {
        let mut cells = Vec::new();
        for _ in 0..bounds.area() / bounds.cols().max(1) {
            cells.extend(self.number_row(|s| s.repeat(bounds.cols() as usize, &mut cell))?);
        }
        Ok(Grid::from_cells(bounds, cells))
    }
}
