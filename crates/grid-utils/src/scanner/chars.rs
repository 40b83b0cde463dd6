use std::fmt::Display;

use super::{ParseError, Parsed, Scanner};

impl Scanner<'_> {
    /// Reads the next line that is not blank, with `symbol` and `symbols`. It must end there.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert!(Scanner::new("##\n".as_bytes()).char_row(|s| s.symbols(b'#', 2)).is_ok());
    /// assert!(Scanner::new("###\n".as_bytes()).char_row(|s| s.symbols(b'#', 2)).is_err());
    /// ```
    pub fn char_row<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.skip_blanks();
        let row = read(self)?;
        self.skip_spaces();
        match self.token() {
            b"" | b"\n" | b"\r" => Ok(row),
            _ => Err(self.error("the end of the row")),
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
    ) -> Parsed<T> {
        self.skip_spaces();
        let next = self.rest().first().filter(|byte| byte.is_ascii_graphic());
        let value = next.and_then(|&byte| convert(byte.into()));
        let value = value.ok_or_else(|| self.stray_symbol(&what))?;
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
    pub fn symbols(&mut self, symbol: u8, count: i64) -> Parsed<()> {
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

    /// Like `expected`, but quotes one character: the rest of its row may be fine.
    fn stray_symbol(&mut self, what: &dyn Display) -> ParseError {
        let token = String::from_utf8_lossy(self.token()).into_owned();
        let stray = token.chars().next().unwrap_or_default().escape_debug();
        let ParseError(message) = self.error(what);
        match message.strip_suffix(&format!("`{}`", token.escape_debug())) {
            Some(start) => ParseError(format!("{start}`{stray}`")),
            None => ParseError(message),
        }
    }

    pub(super) fn skip_spaces(&mut self) {
        while let [b' ' | b'\t', ..] = self.rest() {
            self.at += 1;
        }
    }
}
