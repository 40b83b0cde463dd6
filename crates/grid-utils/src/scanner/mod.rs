//! The core of input, which is all that a solver of plain integers submits. Each further kind of
//! read has a file of its own, and builds on `rest`, `token` and `advance`.

use std::error::Error;
use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

mod arguments;
mod error;
mod grids;
mod int_row;
mod json;
mod lists;
#[cfg(not(ONLINE_JUDGE))]
pub(crate) mod local;
mod rows;
mod text;

pub use arguments::{Arguments, Layout, Rows};

/// The most bytes that are fetched from the source at a time.
const CHUNK: usize = 65_536;
/// How many unread bytes are kept at hand. Any number is shorter, so none is cut in two.
const LOOKAHEAD: usize = 64;
const END_OF_INPUT: &str = "the end of the input";

/// Bad input: where it is, what was expected there, and what was found.
///
/// ```
/// # use grid_utils::Scanner;
/// let error = Scanner::new("\n ten".as_bytes()).int("n", 1..=9).unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 2: expected n from 1 to 9, found `ten`");
/// ```
#[derive(Debug, PartialEq)]
pub struct ParseError {
    line: usize,
    column: usize,
    message: String,
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

type Parsed<T> = Result<T, ParseError>;

/// Reads input value by value, and knows the line and column of each.
///
/// Spaces and line ends of any kind separate values. The scanner holds only a piece of the input
/// at a time. It never waits for more than the line that it reads from, so it can also read the
/// replies of an interactive judge.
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
    /// The piece of the input that is in memory.
    text: String,
    /// The index in `text` of the next unread byte.
    at: usize,
    line: usize,
    column: usize,
    /// Once nothing more can be fetched, what an error finds after `text`: the end of the input,
    /// or the source's own error.
    end: Option<String>,
}

impl<'a> Scanner<'a> {
    /// A scanner of UTF-8 text. A local build also takes UTF-16 with a byte-order mark.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new(&b"\xff\xfe4\x002\x00"[..]).int("n", 0..=99), Ok(42));
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        local!(let source = local::Decoded::new(source));
        Self { source: Box::new(source), text: String::new(), at: 0, line: 1, column: 1, end: None }
    }

    /// Reads an integer that must lie in `range`. An error calls it `what`.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("-5 51".as_bytes());
    /// assert_eq!(scanner.int("x", -9..=9), Ok(-5));
    /// assert!(scanner.int("n", 2..=50).is_err());
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn int<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Parsed<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.skip_blanks();
        let token = self.token();
        match (token.parse(), token.len()) {
            (Ok(value), length) if length < LOOKAHEAD && range.contains(&value) => {
                self.advance(length);
                Ok(value)
            }
            _ => Err(self.error(format!("{what} from {} to {}", range.start(), range.end()))),
        }
    }

    /// An error that quotes the token that starts here.
    fn error(&mut self, expected: impl Display) -> ParseError {
        let token: String = self.token().chars().take(LOOKAHEAD).collect();
        let found = match token.as_str() {
            "" => self.end.clone().unwrap_or_default(),
            "\n" | "\r" => "the end of the line".into(),
            _ => format!("`{}`", token.escape_debug()),
        };
        let message = format!("expected {expected}, found {found}");
        ParseError { line: self.line, column: self.column, message }
    }

    /// The word that starts here, or else the separator. It is empty at the end of the input.
    fn token(&mut self) -> &str {
        let rest = self.rest();
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, '\0'..=' ' | ',' | '[' | ']' | '=');
        let length = rest.find(is_separator).unwrap_or(rest.len());
        rest.get(..length.max(1)).unwrap_or_default()
    }

    /// Skips spaces, line ends and byte-order marks.
    fn skip_blanks(&mut self) {
        let is_blank = |&c: &char| c.is_whitespace() || c == '\u{feff}';
        while let Some(blank) = self.rest().chars().next().filter(is_blank) {
            self.advance(blank.len_utf8());
            if blank == '\n' {
                (self.line, self.column) = (self.line + 1, 1);
            }
        }
    }

    /// Steps over `length` bytes of the current line.
    fn advance(&mut self, length: usize) {
        self.column += self.text[self.at..][..length].chars().count();
        self.at += length;
    }

    /// The unread text at hand: at least `LOOKAHEAD` bytes, or up to the end of the line.
    fn rest(&mut self) -> &str {
        let is_short = |rest: &str| rest.len() < LOOKAHEAD && !rest.contains('\n');
        while self.end.is_none() && is_short(&self.text[self.at..]) {
            self.end = self.fetch().err().map(|error| error.to_string());
        }
        &self.text[self.at..]
    }

    /// Drops the text that has been read, and appends what the source has ready.
    fn fetch(&mut self) -> Result<(), Box<dyn Error>> {
        let mut bytes = vec![0; CHUNK];
        match self.source.read(&mut bytes)? {
            0 => return Err(END_OF_INPUT.into()),
            count => bytes.truncate(count),
        }
        // Reading on to an ASCII byte leaves no character cut in two.
        let mut byte = [0];
        while bytes.last() > Some(&127) && self.source.read(&mut byte)? == 1 {
            bytes.push(byte[0]);
        }
        self.text.drain(..self.at);
        self.text += &String::from_utf8_lossy(&bytes);
        self.at = 0;
        Ok(())
    }
}
