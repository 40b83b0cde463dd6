use std::str::FromStr;

use super::{Parsed, Scanner, SourceState};

impl Scanner<'_> {
    /// Reads up to the next blank, and parses that as a `String`, an `f64` or the like.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("a,b 0.5".as_bytes());
    /// assert_eq!(scanner.word("a name"), Ok(String::from("a,b")));
    /// assert_eq!(scanner.word("a rate"), Ok(0.5));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn word<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        #[cfg(feature = "invent")]
        self.offer_word::<T>(what);
        self.skip_blanks();
        let length = self.distance_to(|byte| b" \t\r\n".contains(&byte));
        let word = String::from_utf8_lossy(&self.buffer[self.at..][..length]);
        let is_text = length > 0 && !word.contains(char::REPLACEMENT_CHARACTER);
        let (value, characters) = (word.parse().ok().filter(|_| is_text), word.chars().count());
        let value = value.ok_or_else(|| self.expected(what))?;
        self.pass_text(length, characters);
        Ok(value)
    }

    /// Reads from the next character that is not blank to the end of its line.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("1\r\nNew  York\r\n".as_bytes());
    /// assert_eq!(scanner.int("the count", 1..=9), Ok(1));
    /// assert_eq!(scanner.text_line("a city").unwrap(), "New  York");
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn text_line(&mut self, what: &str) -> Parsed<String> {
        #[cfg(feature = "invent")]
        self.offer_text(what, super::inventing::Quoting::Line);
        self.skip_blanks();
        let line = self.text_until(b"")?;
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
    pub fn remaining_text(&mut self) -> Parsed<String> {
        #[cfg(feature = "invent")]
        self.refuse_raw_text();
        let mut text = self.text_until(b"")?;
        while !self.rest().is_empty() {
            if self.rest().starts_with(b"\r\n") {
                self.at += 1;
            }
            self.pass_line_end();
            text.push('\n');
            text += &self.text_until(b"")?;
        }
        match self.state {
            SourceState::Failed(_) => Err(self.error("the rest of the input")),
            _ => Ok(text),
        }
    }

    /// Reads up to the end of the line, or up to the first of `stops`.
    pub(super) fn text_until(&mut self, stops: &[u8]) -> Parsed<String> {
        let length =
            self.distance_to(|byte| matches!(byte, b'\r' | b'\n') || stops.contains(&byte));
        let text = String::from_utf8_lossy(&self.buffer[self.at..][..length]).into_owned();
        let valid = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        self.pass_text(valid.len(), valid.chars().count());
        if valid.len() < text.len() {
            Err(self.expected("UTF-8 text"))
        } else {
            Ok(text)
        }
    }

    /// The number of bytes before the first that is `wanted`, or before the end of the input.
    /// All of them are in the buffer afterwards.
    pub(super) fn distance_to(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let mut searched = 0;
        loop {
            let unsearched = &self.buffer[self.at + searched..];
            searched += unsearched.iter().take_while(|&&byte| !wanted(byte)).count();
            let is_found = self.at + searched < self.buffer.len();
            if is_found || !matches!(self.state, SourceState::Open) {
                return searched;
            }
            self.refill();
        }
    }

    /// Steps over text within a line. Columns count characters, so the line's start moves up by
    /// the bytes that the text has beyond one for each character.
    pub(super) fn pass_text(&mut self, bytes: usize, characters: usize) {
        self.at += bytes;
        self.line_start += bytes - characters;
    }
}
