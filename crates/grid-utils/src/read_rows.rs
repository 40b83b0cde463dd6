//! Single characters, and rows of them.

use std::fmt::Display;

use super::{Parsed, Scanner};

impl Scanner<'_> {
    /// Reads the next line that is not blank: `read` takes its characters with
    /// [`symbol`](Self::symbol) and [`symbols`](Self::symbols), and must take them all.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert!(Scanner::new("##\n".as_bytes()).char_row(|s| s.symbols(b'#', 2)).is_ok());
    /// assert!(Scanner::new("###\n".as_bytes()).char_row(|s| s.symbols(b'#', 2)).is_err());
    /// ```
    pub fn char_row<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        inventing!(let read = |scanner: &mut Self| crate::inventing::in_row(|| read(scanner)));
        self.skip_blanks();
        let row = read(self)?;
        self.at_line_end().then_some(row).ok_or_else(|| self.error("the end of the row"))
    }

    /// Reads the next character of this line that is not a space, if `convert` takes it.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new(" 75".as_bytes()).symbol("a digit", |c| c.to_digit(10)), Ok(7));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn symbol<T>(
        &mut self,
        what: impl Display,
        convert: impl FnOnce(char) -> Option<T>,
    ) -> Parsed<T> {
        inventing!(self.offer(&["letter", &what.to_string()]));
        self.skip_spaces();
        let next = match self.text[self.at..].chars().next() {
            None => return Err(self.error(what)),
            Some('\n' | '\r') => return Err(self.mismatch(what, "the end of the line")),
            Some(next) => next,
        };
        let is_text = |&c: &char| !c.is_control() && c != char::REPLACEMENT_CHARACTER;
        let Some(value) = Some(next).filter(is_text).and_then(convert) else {
            // The error quotes one character, because the rest of its row may be fine.
            return Err(self.mismatch(what, format!("`{}`", next.escape_debug())));
        };
        self.at += next.len_utf8();
        Ok(value)
    }

    /// Reads `count` copies of `symbol` on this line. It is fastest with no spaces between them.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("## #x#".as_bytes()).symbols(b'#', 5).unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 5: expected `#`, found `x`");
    /// ```
    pub fn symbols(&mut self, symbol: u8, count: i64) -> Parsed<()> {
        let run = self.text.as_bytes()[self.at..].get(..count as usize);
        // Unlike `all`, a fold has no early exit, so the compiler compares many bytes at once.
        if run.is_some_and(|run| run.iter().fold(0, |bits, byte| bits | (byte ^ symbol)) == 0) {
            self.at += count as usize;
            return Ok(());
        }
        // The row holds spaces or a mistake, so it is read one character at a time.
        let wanted = char::from(symbol);
        (0..count).try_for_each(|_| {
            self.symbol(format_args!("`{wanted}`"), |c| (c == wanted).then_some(()))
        })
    }

    /// Skips spaces, and says whether the line ends there.
    pub(crate) fn at_line_end(&mut self) -> bool {
        self.skip_spaces();
        matches!(self.token(), "" | "\n" | "\r")
    }

    /// Skips spaces and a byte-order mark, and stays on this line.
    fn skip_spaces(&mut self) {
        if self.line == 0 {
            self.next_line();
        }
        let is_space = |c: char| c == '\u{feff}' || (c.is_whitespace() && c != '\n' && c != '\r');
        self.at = self.text.len() - self.text[self.at..].trim_start_matches(is_space).len();
    }
}
