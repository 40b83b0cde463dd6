use std::str::FromStr;

use super::{Parsed, Scanner};

impl Scanner<'_> {
    /// Reads up to the next blank, and parses that as a `String`, an `f64` or the like.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("a,b 0.5".as_bytes());
    /// assert_eq!(scanner.word("a name"), Ok(String::from("a,b")));
    /// assert_eq!(scanner.word("a rate"), Ok(0.5));
    /// ```
    pub fn word<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        self.skip_blanks();
        let length = self.find(|byte| b" \t\r\n".contains(&byte));
        let word = String::from_utf8_lossy(&self.text[self.at..][..length]);
        let is_text = length > 0 && !word.contains(char::REPLACEMENT_CHARACTER);
        let (value, characters) = (word.parse().ok().filter(|_| is_text), word.chars().count());
        let value = value.ok_or_else(|| self.expected(what))?;
        self.advance(length, characters);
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
    pub fn text_line(&mut self, what: &str) -> Parsed<String> {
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
        let mut text = self.text_until(b"")?;
        while let [byte, ..] = *self.rest() {
            self.at += if byte == b'\r' && self.rest().get(1) == Some(&b'\n') { 2 } else { 1 };
            (self.line, self.line_start) = (self.line + 1, self.at);
            text = text + "\n" + &self.text_until(b"")?;
        }
        Ok(text)
    }

    /// Reads up to the end of the line, or up to the first of `stops`.
    pub(super) fn text_until(&mut self, stops: &[u8]) -> Parsed<String> {
        let length = self.find(|byte| matches!(byte, b'\r' | b'\n') || stops.contains(&byte));
        let text = String::from_utf8_lossy(&self.text[self.at..][..length]).into_owned();
        let valid = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        self.advance(valid.len(), valid.chars().count());
        if valid.len() < text.len() {
            Err(self.expected("UTF-8 text"))
        } else {
            Ok(text)
        }
    }

    /// How far it is to the first byte that is `wanted`, or to the end; reads on as far as that.
    fn find(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let mut searched = 0;
        loop {
            let unsearched = &self.text[self.at + searched..];
            searched += unsearched.iter().take_while(|&&byte| !wanted(byte)).count();
            if self.at + searched < self.text.len() || self.end.is_some() {
                return searched;
            }
            self.refill();
        }
    }

    /// Columns count characters, not bytes.
    fn advance(&mut self, bytes: usize, characters: usize) {
        self.at += bytes;
        self.line_start = self.line_start.wrapping_add(bytes - characters);
    }
}
