use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use crate::scanner::{ends_word, LOOKAHEAD};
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
    #[inline(always)]
    pub fn int<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, ParseError>
    where
        T: TryFrom<u64> + FromStr + PartialOrd + Display,
    {
        #[cfg(not(ONLINE_JUDGE))]
        self.check_row_goes_on(what, &range)?;
        self.skip_blanks();
        let (value, length) = match short_number(self.rest()) {
            Some((value, length)) => (T::try_from(value).ok(), length),
            None => {
                let token = String::from_utf8_lossy(self.token());
                (token.parse().ok().filter(|_| token.len() < LOOKAHEAD), token.len())
            }
        };
        let Some(value) = value.filter(|value| range.contains(value)) else {
            let (low, high) = range.into_inner();
            return Err(self.expected(format!("{what} from {low} to {high}")));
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
    #[inline]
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

    /// Reads up to the next blank, and parses that as a `String`, an `f64` or the like.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("a,b 0.5".as_bytes());
    /// assert_eq!(scanner.word("a name"), Ok(String::from("a,b")));
    /// assert_eq!(scanner.word("a rate"), Ok(0.5));
    /// ```
    pub fn word<T: FromStr>(&mut self, what: &str) -> Result<T, ParseError> {
        #[cfg(not(ONLINE_JUDGE))]
        if self.row_broke() {
            return Err(self.expected(what));
        }
        self.skip_blanks();
        // The word may outlast the buffer, so it is quoted before it is read.
        let error = self.expected(what);
        let mut bytes = Vec::new();
        while let [byte, ..] = *self.rest() {
            if matches!(byte, b' ' | b'\t' | b'\n' | b'\r') {
                break;
            }
            bytes.push(byte);
            self.at += 1;
        }
        let word = String::from_utf8_lossy(&bytes);
        // Columns count characters.
        self.line_start = self.line_start.wrapping_add(bytes.len() - word.chars().count());
        word.parse().ok().filter(|_| !word.is_empty()).ok_or(error)
    }

    /// Whether `token` comes next: a word, or one of `[],=`.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("stop".as_bytes());
    /// assert!(scanner.next_is("stop") && !scanner.next_is("s"));
    /// ```
    #[inline]
    pub fn next_is(&mut self, token: &str) -> bool {
        self.skip_blanks();
        self.token() == token.as_bytes()
    }

    /// Reads `token` if it comes next.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("n=[".as_bytes());
    /// assert!(scanner.eat("n") && scanner.eat("=") && !scanner.eat("]"));
    /// ```
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.next_is(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    /// Like `eat`, but anything else is an error.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("]".as_bytes()).require("[").unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1: expected `[`, found `]`");
    /// ```
    #[inline]
    pub fn require(&mut self, token: &str) -> Result<(), ParseError> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.expected(format!("`{token}`")))
        }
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

    /// Reads `[a, b, …]` with at most `limit` items.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("[[1, 2], []]".as_bytes());
    /// let lists = scanner.list(9, |s| s.list(9, |s| s.int("x", 0..=9)));
    /// assert_eq!(lists, Ok(vec![vec![1, 2], vec![]]));
    /// ```
    pub fn list<T>(
        &mut self,
        limit: usize,
        mut item: impl FnMut(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Vec<T>, ParseError> {
        self.require("[")?;
        let mut items = Vec::new();
        while !self.eat("]") {
            if items.len() == limit {
                return Err(self.expected(format!("`]` after at most {limit} items")));
            }
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `]`"));
            }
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

    /// Reads the next line that is not blank, with `symbol` and `symbols`. It must end there.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert!(Scanner::new("##\n".as_bytes()).char_row(|s| s.symbols(b'#', 2)).is_ok());
    /// assert!(Scanner::new("###\n".as_bytes()).char_row(|s| s.symbols(b'#', 2)).is_err());
    /// ```
    #[inline(always)]
    pub fn char_row<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        self.skip_blanks();
        let row = read(self)?;
        self.skip_spaces();
        match self.rest() {
            [] | [b'\n' | b'\r', ..] => Ok(row),
            _ => Err(self.expected("the end of the row")),
        }
    }

    /// Reads the next ASCII character of this line that is not a space, if `convert` takes it.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new(" 75".as_bytes()).symbol("a digit", |c| c.to_digit(10)), Ok(7));
    /// ```
    pub fn symbol<T>(
        &mut self,
        what: impl Display,
        convert: impl FnOnce(char) -> Option<T>,
    ) -> Result<T, ParseError> {
        self.skip_spaces();
        let next = self.rest().first().filter(|byte| byte.is_ascii_graphic());
        let value = next.and_then(|&byte| convert(byte.into()));
        let value = value.ok_or_else(|| self.mismatch(&what, 1))?;
        self.at += 1;
        Ok(value)
    }

    /// Reads `count` copies of `symbol` on this line, many at a time.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("## #x#".as_bytes()).symbols(b'#', 5).unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 5: expected `#`, found `x`");
    /// ```
    pub fn symbols(&mut self, symbol: u8, count: i64) -> Result<(), ParseError> {
        let (mut left, wanted) = (count.max(0) as usize, char::from(symbol));
        while left > 0 {
            let rest = self.rest();
            let run = &rest[..left.min(rest.len())];
            // Without an early exit, the compiler compares whole vectors.
            if run.iter().fold(0, |odd, byte| odd | (byte ^ symbol)) != 0 || run.is_empty() {
                break;
            }
            let length = run.len();
            (self.at, left) = (self.at + length, left - length);
        }
        for _ in 0..left {
            self.symbol(format_args!("`{wanted}`"), |c| (c == wanted).then_some(()))?;
        }
        Ok(())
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
    ) -> Result<Grid<T>, ParseError> {
        let (mut cells, cols) = (Vec::new(), bounds.cols() as usize);
        for _ in 0..bounds.area() / bounds.cols().max(1) {
            cells.extend(self.char_row(|s| s.repeat(cols, |s| s.symbol(what, &mut convert)))?);
        }
        Ok(Grid::from_cells(bounds, cells))
    }
}

/// The value and the length of a number of 1 to 15 digits, converted eight digits at a time.
#[inline(always)]
fn short_number(text: &[u8]) -> Option<(u64, usize)> {
    const EACH_BYTE: u128 = u128::MAX / 255;
    let text: [u8; 16] = text.get(..16)?.try_into().ok()?;
    if text[0].is_ascii_digit() && ends_word(text[1]) {
        return Some(((text[0] - b'0').into(), 1));
    }
    let digits = u128::from_le_bytes(text) ^ (EACH_BYTE * 0x30);
    let above_nine = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let length = above_nine.trailing_zeros() as usize / 8;
    if length == 0 || !ends_word(*text.get(length)?) {
        return None;
    }
    // Each multiplication joins neighbours: digits into pairs, then fours, then all eight.
    let join = |digits: u64| {
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        fours.wrapping_mul(10_000 << 32 | 1) >> 32
    };
    let digits = digits << (128 - 8 * length);
    Some((join(digits as u64) * 100_000_000 + join((digits >> 64) as u64), length))
}
