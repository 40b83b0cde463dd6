use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::str::FromStr;

mod arguments;
mod chars;
#[cfg(not(ONLINE_JUDGE))]
mod decoding;
mod error;
mod grids;
mod int_row;
#[cfg(feature = "invent")]
mod inventing;
mod json;
#[cfg(not(ONLINE_JUDGE))]
mod layout;
mod repeat;
mod text;

pub use arguments::{Arguments, Layout, Rows};
pub use error::ParseError;

type Parsed<T> = Result<T, ParseError>;

/// How many bytes are taken from the source at a time.
const CHUNK: usize = 65_536;
/// How many unread bytes are kept at hand. Any number is shorter, so none is cut in two.
const LOOKAHEAD: usize = 64;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Reads input value by value, and knows the line and column of each.
///
/// Spaces, tabs and line ends of any kind separate values. The scanner reads ahead, so it does
/// not suit interactive problems.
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
    state: SourceState,
    /// The part of the input that is in memory.
    buffer: Vec<u8>,
    /// How many bytes of the input came before `buffer`.
    dropped: usize,
    /// The index in `buffer` of the next unread byte.
    at: usize,
    line: usize,
    /// The offset in the input from which the columns of this line are counted.
    line_start: usize,
    #[cfg(not(ONLINE_JUDGE))]
    in_number_row: bool,
    #[cfg(not(ONLINE_JUDGE))]
    replaced_spaces: Vec<decoding::ReplacedSpace>,
    #[cfg(feature = "invent")]
    inventor: Option<Box<inventing::Inventor>>,
}

enum SourceState {
    Open,
    Ended,
    Failed(io::Error),
}

impl<'a> Scanner<'a> {
    /// A scanner of UTF-8 text. A local build also takes UTF-16 and Unicode spaces.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new(&b"\xff\xfe4\x002\x00"[..]).int("n", 0..=99), Ok(42));
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            state: SourceState::Open,
            buffer: Vec::new(),
            dropped: 0,
            at: 0,
            line: 1,
            line_start: 0,
            #[cfg(not(ONLINE_JUDGE))]
            in_number_row: false,
            #[cfg(not(ONLINE_JUDGE))]
            replaced_spaces: Vec::new(),
            #[cfg(feature = "invent")]
            inventor: None,
        }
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
        #[cfg(feature = "invent")]
        self.offer_int(what, &range);
        self.skip_blanks();
        let token = std::str::from_utf8(self.token()).unwrap_or("");
        // A token that fills the lookahead may be only the start of a longer one.
        let is_whole = token.len() < LOOKAHEAD;
        match token.parse() {
            Ok(value) if is_whole && range.contains(&value) => {
                self.at += token.len();
                Ok(value)
            }
            _ => Err(self.error(format!("{what} from {} to {}", range.start(), range.end()))),
        }
    }

    /// Reads values that stand on one line. Only a local build checks that they fill exactly
    /// that line, because a judge's own files can be untidy.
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

    /// The word that starts here, or else one byte, such as a bracket or a line end. It is empty
    /// at the end of the input.
    fn token(&mut self) -> &[u8] {
        let rest = self.rest();
        let is_in_word = |byte: &&u8| !matches!(byte, 0..=b' ' | b',' | b'[' | b']' | b'=');
        let length = rest.iter().take(LOOKAHEAD).take_while(is_in_word).count();
        rest.get(..length.max(1)).unwrap_or_default()
    }

    /// Skips spaces, tabs and line ends.
    fn skip_blanks(&mut self) {
        #[cfg(not(ONLINE_JUDGE))]
        if self.in_number_row {
            return self.skip_spaces();
        }
        loop {
            match self.rest() {
                // In CRLF, only the LF counts as the line end.
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => self.at += 1,
                [b'\n' | b'\r', ..] => self.pass_line_end(),
                _ => return,
            }
        }
    }

    /// Skips spaces and tabs, and stays on this line.
    fn skip_spaces(&mut self) {
        while let [b' ' | b'\t', ..] = self.rest() {
            self.at += 1;
        }
    }

    /// Steps over the next byte, which ends a line.
    #[inline]
    fn pass_line_end(&mut self) {
        self.at += 1;
        self.line += 1;
        self.line_start = self.offset();
    }

    /// How many bytes of the input have been read.
    #[inline]
    fn offset(&self) -> usize {
        self.dropped + self.at
    }

    /// The unread bytes at hand: at least `LOOKAHEAD` of them, or all that are left.
    #[inline]
    fn rest(&mut self) -> &[u8] {
        if self.at + LOOKAHEAD > self.buffer.len() && matches!(self.state, SourceState::Open) {
            self.refill();
        }
        &self.buffer[self.at..]
    }

    /// Drops the bytes that have been read, and takes another chunk from the source.
    #[cold]
    fn refill(&mut self) {
        let is_first_chunk = self.buffer.is_empty();
        self.buffer.drain(..self.at);
        self.dropped += self.at;
        self.at = 0;
        self.append_chunk();
        #[cfg(not(ONLINE_JUDGE))]
        self.decode_saved_text();
        while is_first_chunk && self.buffer[self.at..].starts_with(BYTE_ORDER_MARK) {
            self.at += BYTE_ORDER_MARK.len();
            self.line_start = self.at;
        }
    }

    fn append_chunk(&mut self) {
        self.state = match self.source.by_ref().take(CHUNK as u64).read_to_end(&mut self.buffer) {
            Ok(CHUNK) => SourceState::Open,
            Ok(_) => SourceState::Ended,
            Err(error) => SourceState::Failed(error),
        };
    }
}
