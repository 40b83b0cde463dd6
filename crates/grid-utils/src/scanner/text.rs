//! Words, lines and raw text, of any length.

use std::str::FromStr;

use super::{Parsed, Scanner, END_OF_INPUT};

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
        self.skip_blanks();
        let word = self.peek_until(char::is_whitespace);
        let is_text = !word.is_empty() && !word.contains(char::REPLACEMENT_CHARACTER);
        let (value, length) = (word.parse().ok().filter(|_| is_text), word.len());
        let value = value.ok_or_else(|| self.error(what))?;
        self.advance(length);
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
        self.skip_blanks();
        let line = self.text_until(&[])?;
        local!(let line = super::local::with_plain_spaces(&line));
        if line.is_empty() {
            Err(self.error(what))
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
        let mut text = self.text_until(&[])?.trim_start_matches('\u{feff}').to_owned();
        while !self.rest().is_empty() {
            self.at += if self.rest().starts_with("\r\n") { 2 } else { 1 };
            (self.line, self.column) = (self.line + 1, 1);
            text.push('\n');
            text += &self.text_until(&[])?;
        }
        local!(let text = super::local::with_plain_spaces(&text));
        match self.end.as_deref() {
            Some(END_OF_INPUT) => Ok(text),
            _ => Err(self.error("the rest of the input")),
        }
    }

    /// Reads up to the end of the line, or up to the first of `stops`.
    pub(super) fn text_until(&mut self, stops: &[char]) -> Parsed<String> {
        // Bytes that are not UTF-8 have become replacement characters.
        let is_stop =
            |c| matches!(c, '\r' | '\n' | char::REPLACEMENT_CHARACTER) || stops.contains(&c);
        let text = self.peek_until(is_stop).to_owned();
        self.advance(text.len());
        if self.rest().starts_with(char::REPLACEMENT_CHARACTER) {
            return Err(self.error("UTF-8 text"));
        }
        Ok(text)
    }

    /// The unread text before the first character that `is_stop`, however far away that is.
    pub(super) fn peek_until(&mut self, is_stop: impl Fn(char) -> bool) -> &str {
        let mut length = 0;
        loop {
            let unsearched = &self.text[self.at + length..];
            let found = unsearched.find(&is_stop);
            length += found.unwrap_or(unsearched.len());
            if found.is_some() || self.end.is_some() {
                return &self.text[self.at..][..length];
            }
            self.end = self.fetch().err().map(|error| error.to_string());
        }
    }
}
