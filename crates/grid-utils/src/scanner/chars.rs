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
        #[cfg(feature = "invent")]
        let read = |scanner: &mut Self| scanner.in_row(read);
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
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn symbol<T>(
        &mut self,
        what: impl Display,
        convert: impl FnOnce(char) -> Option<T>,
    ) -> Parsed<T> {
        #[cfg(feature = "invent")]
        self.offer_letter(&what);
        self.skip_spaces();
        let next = self.rest().first().filter(|byte| byte.is_ascii_graphic());
        let value = next.and_then(|&byte| convert(byte.into()));
        // The error quotes one character, because the rest of its row may be fine.
        let value = value.ok_or_else(|| self.error_quoting(1, &what))?;
        self.at += 1;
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
        let mut left = count.max(0) as usize;
        while left > 0 {
            #[cfg(feature = "invent")]
            if self.is_inventing() {
                break;
            }
            let rest = self.rest();
            let run = &rest[..left.min(rest.len())];
            // Unlike `all`, a fold has no early exit, so the compiler compares many bytes at once.
            let differences = run.iter().fold(0, |bits, byte| bits | (byte ^ symbol));
            if run.is_empty() || differences != 0 {
                break;
            }
            let length = run.len();
            self.at += length;
            left -= length;
        }
        // What is left holds spaces or a mistake, so it is read one character at a time.
        let wanted = char::from(symbol);
        for _ in 0..left {
            self.symbol(format_args!("`{wanted}`"), |c| (c == wanted).then_some(()))?;
        }
        Ok(())
    }

    /// Reads the next character that is not blank, of any script, if `convert` takes it.
    pub(crate) fn character<T>(
        &mut self,
        what: &str,
        convert: impl FnOnce(char) -> Option<T>,
    ) -> Parsed<T> {
        const LONGEST_CHARACTER: usize = 4;
        #[cfg(feature = "invent")]
        self.offer_letter(&what);
        self.skip_blanks();
        let rest = self.rest();
        let start = String::from_utf8_lossy(&rest[..rest.len().min(LONGEST_CHARACTER)]);
        let is_text = |&c: &char| !c.is_control() && c != char::REPLACEMENT_CHARACTER;
        let next = start.chars().next().filter(is_text);
        let Some((character, value)) = next.zip(next.and_then(convert)) else {
            return Err(self.error_quoting(1, what));
        };
        self.pass_text(character.len_utf8(), 1);
        Ok(value)
    }
}
