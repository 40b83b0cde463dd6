use std::{fmt::Display, str::FromStr};

use crate::scanner::{at_line_end, space_length};
use crate::{Grid, ParseError, Rect, Scanner};

impl Scanner<'_> {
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
        if at_line_end(self.rest()) {
            Ok(row)
        } else {
            Err(self.expected("the end of the row"))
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
        // The word may outlast the buffer, so its place is noted before it is read.
        let (line, column) = (self.line, self.column());
        let word = self.text_until(|rest| space_length(rest) > 0 || at_line_end(rest))?;
        if word.is_empty() {
            return Err(self.expected(what));
        }
        word.parse().map_err(|_| {
            let found: String = word.chars().take(24).collect();
            let cause = format!("expected {what}, found `{}`", found.escape_debug());
            ParseError { line, column, cause }
        })
    }

    /// Reads from the next character that is not blank to the end of its line.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("1\r\nNew  York\r\n".as_bytes());
    /// assert_eq!(scanner.int("the count", 1..=9), Ok(1));
    /// assert_eq!(scanner.text_line("a city").unwrap(), "New  York");
    /// ```
    pub fn text_line(&mut self, what: &str) -> Result<String, ParseError> {
        self.skip_blanks();
        let line = self.text_until(at_line_end)?;
        if line.is_empty() {
            Err(self.expected(what))
        } else {
            Ok(line.trim_end().into())
        }
    }

    /// Reads all that is left, with `\n` for every line end, for a parser of your own.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("\u{feff} a\r\n\r\nb".as_bytes()).remaining_text().unwrap(), " a\n\nb");
    /// ```
    pub fn remaining_text(&mut self) -> Result<String, ParseError> {
        let mut text = self.text_until(at_line_end)?;
        while let [byte, ..] = *self.rest() {
            self.at += if byte == b'\r' && self.rest().get(1) == Some(&b'\n') { 2 } else { 1 };
            (self.line, self.line_start) = (self.line + 1, self.at);
            text = text + "\n" + &self.text_until(at_line_end)?;
        }
        Ok(text)
    }

    /// Reads characters until `stop`, which must hold at a line end.
    pub(crate) fn text_until(
        &mut self,
        stop: impl Fn(&[u8]) -> bool,
    ) -> Result<String, ParseError> {
        let mut text = String::new();
        while !stop(self.rest()) {
            let rest = self.rest();
            let length = rest[0].leading_ones().max(1) as usize;
            let Some(Ok(character)) = rest.get(..length).map(std::str::from_utf8) else {
                return Err(self.mismatch(&"UTF-8 text", 1));
            };
            text += character;
            self.advance(length);
        }
        Ok(text)
    }
}
