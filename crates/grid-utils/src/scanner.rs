use std::{fmt::Display, io, io::Read};

use crate::ParseError;

/// No number is as long.
pub(crate) const LOOKAHEAD: usize = 64;
pub(crate) const CHUNK: usize = 1 << 16;

/// Reads input piece by piece, as people save or paste it.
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
    /// Why the source gives no more.
    end: Option<String>,
    pub(crate) buffer: Box<[u8; CHUNK + LOOKAHEAD]>,
    pub(crate) at: usize,
    filled: usize,
    pub(crate) line: usize,
    /// Wraps below 0 as the buffer moves on.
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
        let mut new = Self {
            source: Box::new(source),
            end: None,
            buffer: Box::new([0; CHUNK + LOOKAHEAD]),
            at: 0,
            filled: 0,
            line: 1,
            line_start: 0,
            #[cfg(not(ONLINE_JUDGE))]
            in_number_row: false,
        };
        let unit = match new.rest() {
            [0xff, 0xfe, ..] => u16::from_le_bytes,
            [0xfe, 0xff, ..] => u16::from_be_bytes,
            text => {
                new.at = if text.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
                return Self { line_start: new.at, ..new };
            }
        };
        let mut bytes = new.rest().to_vec();
        let Ok(_) = new.source.read_to_end(&mut bytes) else { return new };
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        Self::new(io::Cursor::new(String::from_utf16_lossy(&Vec::from_iter(units))))
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.copy_within(self.at..self.filled, 0);
        self.line_start = self.line_start.wrapping_sub(self.at);
        (self.at, self.filled) = (0, self.filled - self.at);
        while self.filled < LOOKAHEAD && self.end.is_none() {
            match self.source.read(&mut self.buffer[self.filled..CHUNK - 1]) {
                Ok(0) => self.end = Some("the end of the input".into()),
                Ok(count) => self.filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.end = Some(format!("a read error: {error}")),
            }
        }
        self.buffer[self.filled] = 0;
    }

    /// At least `LOOKAHEAD` unread bytes, or all that are left.
    #[inline]
    pub(crate) fn rest(&mut self) -> &[u8] {
        if self.at + LOOKAHEAD > self.filled {
            self.refill();
        }
        &self.buffer[self.at..self.filled]
    }

    #[inline]
    pub(crate) fn next_line(&mut self, length: usize) {
        self.at += length;
        (self.line, self.line_start) = (self.line + 1, self.at);
    }

    /// The word or the punctuation mark that starts here.
    pub(crate) fn token(&mut self) -> &[u8] {
        let rest = self.rest();
        let limit = rest.len().min(LOOKAHEAD);
        let end = (0..limit).find(|&i| ends_word(rest[i]) || space_length(&rest[i..]) > 0);
        &rest[..end.map_or(limit, |end| end.max(1))]
    }

    /// Passes one character of `length` bytes.
    #[inline]
    pub(crate) fn advance(&mut self, length: usize) {
        (self.at, self.line_start) = (self.at + length, self.line_start.wrapping_add(length - 1));
    }

    #[inline(always)]
    pub(crate) fn skip_spaces(&mut self) {
        while let length @ 1.. = space_length(self.rest()) {
            self.advance(length);
        }
    }

    /// Skips line ends too.
    #[inline(always)]
    pub(crate) fn skip_blanks(&mut self) {
        loop {
            self.skip_spaces();
            match self.rest() {
                [b'\r', b'\n', ..] => self.next_line(2),
                [b'\n' | b'\r', ..] => self.next_line(1),
                _ => return,
            }
        }
    }

    pub(crate) fn column(&self) -> usize {
        self.at.wrapping_sub(self.line_start) + 1
    }

    /// An error that quotes the next token.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("maybe".as_bytes()).expected("yes or no");
    /// assert_eq!(error.to_string(), "line 1, column 1: expected yes or no, found `maybe`");
    /// ```
    pub fn expected(&mut self, what: impl Display) -> ParseError {
        self.mismatch(&what, 24)
    }

    #[cold]
    pub(crate) fn mismatch(&mut self, what: &dyn Display, quoted: usize) -> ParseError {
        self.skip_spaces();
        let token: String = String::from_utf8_lossy(self.token()).chars().take(quoted).collect();
        let found = match token.as_str() {
            "" => self.end.clone().unwrap_or_default(),
            "\n" | "\r" => "the end of the line".into(),
            _ => format!("`{}`", token.escape_debug()),
        };
        let cause = format!("expected {what}, found {found}");
        ParseError { line: self.line, column: self.column(), cause }
    }
}

#[inline]
pub(crate) fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',' | b'[' | b']' | b'=')
}

#[inline]
pub(crate) fn at_line_end(text: &[u8]) -> bool {
    matches!(text, [] | [b'\n' | b'\r', ..])
}

/// The bytes of a leading space: plain, no-break, typographic or ideographic.
#[inline(always)]
pub(crate) fn space_length(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t', ..] => 1,
        [0..=0x7f, ..] => 0,
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => 3,
        _ => 0,
    }
}
