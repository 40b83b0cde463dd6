//! Words, lines and raw text, of any length.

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
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn word<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        inventing!(self.offer_word::<T>(what));
        self.skip_blanks();
        let word = self.text[self.at..].split(char::is_whitespace).next().unwrap_or("");
        match word.parse() {
            Ok(value) if !word.is_empty() && !word.contains(char::REPLACEMENT_CHARACTER) => {
                self.at += word.len();
                Ok(value)
            }
            _ => Err(self.error(what)),
        }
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
        inventing!(self.offer(&["line", what]));
        self.skip_blanks();
        let line = self.text_until(&[])?;
        local!(let line = crate::local::with_plain_spaces(&line));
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
        inventing!(self.refuse_raw_text());
        if self.line == 0 {
            self.next_line();
        }
        let mut text = self.text_until(&[])?.trim_start_matches('\u{feff}').to_owned();
        while self.at < self.text.len() {
            match &self.text[self.at..] {
                "\n" | "\r\n" => self.next_line(),
                // A CR alone ends a line too.
                _ => self.at += 1,
            }
            text.push('\n');
            text += &self.text_until(&[])?;
        }
        local!(let text = crate::local::with_plain_spaces(&text));
        Ok(text)
    }

    /// Reads up to the end of the line, or up to the first of `stops`.
    pub(crate) fn text_until(&mut self, stops: &[char]) -> Parsed<String> {
        let is_stop =
            |c| matches!(c, '\r' | '\n' | char::REPLACEMENT_CHARACTER) || stops.contains(&c);
        let text = self.text[self.at..].split(is_stop).next().unwrap_or("").to_owned();
        self.at += text.len();
        if self.text[self.at..].starts_with(char::REPLACEMENT_CHARACTER) {
            return Err(self.error("UTF-8 text"));
        }
        Ok(text)
    }
}
