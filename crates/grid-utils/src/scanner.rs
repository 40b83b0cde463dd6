use std::{fmt::Display, io::Read};

use crate::ParseError;

/// How far a token can be seen without a refill; no number is as long.
pub(crate) const LOOKAHEAD: usize = 64;
const CHUNK: usize = 1 << 16;

/// Reads input piece by piece, as people save or paste it, and locates its errors.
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
    /// Why the source gives no more, once it does not.
    end: Option<String>,
    pub(crate) buffer: Vec<u8>,
    pub(crate) at: usize,
    line: usize,
    /// Wraps below 0 once that part of the buffer is dropped.
    pub(crate) line_start: usize,
    #[cfg(not(ONLINE_JUDGE))]
    pub(crate) in_number_row: bool,
}

impl<'a> Scanner<'a> {
    /// Takes UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new(&b"\xff\xfe4\x002\x00"[..]).int("n", 0..=99), Ok(42));
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            end: None,
            buffer: Vec::with_capacity(CHUNK + LOOKAHEAD),
            at: 0,
            line: 1,
            line_start: 0,
            #[cfg(not(ONLINE_JUDGE))]
            in_number_row: false,
        }
    }

    /// An error at the next token, which it quotes.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("maybe".as_bytes()).expected("yes or no");
    /// assert_eq!(error.to_string(), "line 1, column 1: expected yes or no, found `maybe`");
    /// ```
    #[cold]
    pub fn expected(&mut self, what: impl Display) -> ParseError {
        self.skip_spaces();
        self.mismatch(&what, 24)
    }

    /// Quotes at most `shown` characters.
    #[cold]
    pub(crate) fn mismatch(&mut self, what: &dyn Display, shown: usize) -> ParseError {
        let token: String = String::from_utf8_lossy(self.token()).chars().take(shown).collect();
        let found = match self.rest().first() {
            None => self.end.clone().unwrap_or_default(),
            Some(b'\n' | b'\r') => "the end of the line".into(),
            Some(_) => format!("`{}`", token.escape_debug()),
        };
        let column = self.at.wrapping_sub(self.line_start) + 1;
        ParseError { line: self.line, column, cause: format!("expected {what}, found {found}") }
    }

    /// The unread bytes: at least `LOOKAHEAD`, unless the input ends sooner.
    #[inline]
    pub(crate) fn rest(&mut self) -> &[u8] {
        if self.at + LOOKAHEAD > self.buffer.len() {
            self.refill();
        }
        &self.buffer[self.at..]
    }

    /// The word or the punctuation mark that starts here.
    pub(crate) fn token(&mut self) -> &[u8] {
        let rest = self.rest();
        let length = rest.iter().take(LOOKAHEAD).take_while(|&&byte| !ends_word(byte)).count();
        &rest[..length.max(1).min(rest.len())]
    }

    #[inline]
    pub(crate) fn skip_spaces(&mut self) {
        while let [b' ' | b'\t', ..] = self.rest() {
            self.at += 1;
        }
    }

    /// Skips line ends too.
    #[inline(always)]
    pub(crate) fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => {}
                [b'\n' | b'\r', ..] => (self.line, self.line_start) = (self.line + 1, self.at + 1),
                _ => return,
            }
            self.at += 1;
        }
    }

    #[cold]
    fn refill(&mut self) {
        if self.end.is_some() {
            return;
        }
        self.buffer.drain(..self.at);
        self.line_start = self.line_start.wrapping_sub(self.at);
        self.at = 0;
        let mut read = self.source.by_ref().take(CHUNK as u64).read_to_end(&mut self.buffer);
        let more = matches!(read, Ok(CHUNK));
        if !self.buffer.is_ascii() {
            // Rare, so take all that is left: then no character is cut in two.
            if more {
                read = self.source.read_to_end(&mut self.buffer);
            }
            self.buffer = decode(&self.buffer).into_bytes();
        } else if more {
            return;
        }
        self.end =
            Some(read.map_or_else(|error| error.to_string(), |_| "the end of the input".into()));
    }
}

#[inline]
pub(crate) fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',' | b'[' | b']' | b'=')
}

/// UTF-8 with no byte-order mark, and plain spaces for the likes of no-break spaces.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        String::from_utf16_lossy(&units.collect::<Vec<_>>()).into()
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    };
    let is_space = |c: char| c > '~' && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    text.trim_start_matches('\u{feff}').replace(is_space, " ")
}
