use std::{fmt, io::Read, ops::RangeInclusive, str::FromStr};

mod chars;
mod grids;
mod int_row;
mod json;
#[cfg(not(ONLINE_JUDGE))]
mod layout;
mod text;

type Parsed<T> = Result<T, ParseError>;

/// A located error in the input.
///
/// ```
/// # use grid_utils::Scanner;
/// let error = Scanner::new("\n ten".as_bytes()).int("n", 1..=9).unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: expected n from 1 to 9, found `ten`");
/// ```
#[derive(Debug, PartialEq)]
pub struct ParseError(String);

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseError {}

/// Reads input piece by piece.
///
/// ```
/// use grid_utils::Scanner;
/// let mut scanner = Scanner::new("\u{feff}2\r\n\r\n7\u{a0}-8".as_bytes());
/// let count = scanner.int("the count", 0..=9)?;
/// assert_eq!(scanner.repeat(count, |s| s.int("a value", -9..=9))?, [7, -8]);
/// # Ok::<(), grid_utils::ParseError>(())
/// ```
pub struct Scanner<'a> {
    source: Box<dyn Read + 'a>,
    /// Why the source ended.
    end: Option<String>,
    text: Vec<u8>,
    at: usize,
    line: usize,
    /// An index into `text`; it wraps below 0 once that part is dropped.
    line_start: usize,
    #[cfg(not(ONLINE_JUDGE))]
    in_number_row: bool,
}

/// Longer than any number.
const PEEK: usize = 64;

impl<'a> Scanner<'a> {
    /// Takes UTF-8, or UTF-16 with a mark.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new(&b"\xff\xfe4\x002\x00"[..]).int("n", 0..=99), Ok(42));
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        #[cfg(not(ONLINE_JUDGE))]
        return Self::checking_layout(Box::new(source));
        #[cfg(ONLINE_JUDGE)]
        Self { source: Box::new(source), end: None, text: vec![], at: 0, line: 1, line_start: 0 }
    }

    /// Reads an integer; errors call it `what`.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("-5 51".as_bytes());
    /// assert_eq!(scanner.int("x", -9..=9), Ok(-5));
    /// assert!(scanner.int("n", 2..=50).is_err());
    /// ```
    pub fn int<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Parsed<T>
    where
        T: FromStr + PartialOrd + fmt::Display,
    {
        self.skip_blanks();
        let (low, high) = range.into_inner();
        let token = std::str::from_utf8(self.token()).unwrap_or("");
        let (value, length) = (token.parse().ok(), token.len());
        let Some(value) = value.filter(|n| length < PEEK && low <= *n && *n <= high) else {
            return Err(self.error(format!("{what} from {low} to {high}")));
        };
        self.at += length;
        Ok(value)
    }

    /// Reads one line of values; checked only locally.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let pair = |s: &mut Scanner| Ok((s.int("n", 1..=9)?, s.int("m", 1..=9)?));
    /// assert_eq!(Scanner::new("2 3\n".as_bytes()).number_row(pair), Ok((2, 3)));
    /// assert!(Scanner::new("2\n3\n".as_bytes()).number_row(pair).is_err());
    /// ```
    pub fn number_row<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        #[cfg(not(ONLINE_JUDGE))]
        let read = |scanner: &mut Self| scanner.checked_number_row(read);
        read(self)
    }

    /// An error at the next token.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("maybe".as_bytes()).expected("yes or no");
    /// assert_eq!(error.to_string(), "line 1, column 1: expected yes or no, found `maybe`");
    /// ```
    pub fn expected(&mut self, what: impl fmt::Display) -> ParseError {
        self.skip_spaces();
        self.error(what)
    }

    fn error(&mut self, what: impl fmt::Display) -> ParseError {
        let found = match self.token() {
            b"" => self.end.clone().unwrap_or_default(),
            b"\n" | b"\r" => "the end of the line".into(),
            token => format!("`{}`", String::from_utf8_lossy(token).escape_debug()),
        };
        let (line, column) = (self.line, self.at.wrapping_sub(self.line_start) + 1);
        ParseError(format!("line {line}, column {column}: expected {what}, found {found}"))
    }

    /// The word or punctuation that starts here.
    fn token(&mut self) -> &[u8] {
        let rest = self.rest();
        let in_word = |c: &&u8| !matches!(c, 0..=b' ' | b',' | b'[' | b']' | b'=');
        rest.get(..rest.iter().take(PEEK).take_while(in_word).count().max(1)).unwrap_or(rest)
    }

    fn skip_blanks(&mut self) {
        #[cfg(not(ONLINE_JUDGE))]
        if self.in_number_row {
            return self.skip_spaces();
        }
        loop {
            match self.rest() {
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => {}
                [b'\n' | b'\r', ..] => (self.line, self.line_start) = (self.line + 1, self.at + 1),
                _ => return,
            }
            self.at += 1;
        }
    }

    /// At least `PEEK` unread bytes, or all that are left.
    #[cfg_attr(not(ONLINE_JUDGE), inline)]
    fn rest(&mut self) -> &[u8] {
        if self.at + PEEK > self.text.len() && self.end.is_none() {
            self.refill();
        }
        &self.text[self.at..]
    }

    #[cold]
    fn refill(&mut self) {
        self.text.drain(..self.at);
        (self.at, self.line_start) = (0, self.line_start.wrapping_sub(self.at));
        // Past ASCII, read all, to cut no character.
        while self.end.is_none() {
            match self.source.by_ref().take(65_536).read_to_end(&mut self.text) {
                Ok(65_536) if self.text.is_ascii() => return,
                Ok(65_536) => {}
                Ok(_) => self.end = Some("the end of the input".into()),
                Err(error) => self.end = Some(error.to_string()),
            }
        }
        if !self.text.is_ascii() {
            self.text = decode(&self.text).into();
        }
    }
}

/// To UTF-8; with plain spaces if it has no strings.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        String::from_utf16_lossy(&Vec::from_iter(units)).into()
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    };
    let blank = |c: char| c > '~' && c.is_whitespace();
    let text = text.trim_start_matches('\u{feff}');
    text.find('"').map_or_else(|| text.replace(blank, " "), |_| text.into())
}
