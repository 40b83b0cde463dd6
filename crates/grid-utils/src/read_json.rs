//! JSON, piece by piece.

use super::{Parsed, Scanner};

impl Scanner<'_> {
    /// Whether `token` is next, after any blanks. A token is a word, or one of `[`, `]`, `,`
    /// and `=`.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("stop".as_bytes());
    /// assert!(scanner.next_is("stop") && !scanner.next_is("s"));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn next_is(&mut self, token: &str) -> bool {
        inventing!(self.offer_token_or_not(token));
        self.skip_blanks();
        // The first test spares a search for the end of a long word.
        self.text[self.at..].starts_with(token) && self.token() == token
    }

    /// Reads `token` if it is next, and says whether it was.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("n=[".as_bytes());
    /// assert!(scanner.eat("n") && scanner.eat("=") && !scanner.eat("]"));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.next_is(token);
        if found {
            self.at += token.len();
        }
        found
    }

    /// Reads `token`, or fails.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("]".as_bytes()).require("[").unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1: expected `[`, found `]`");
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn require(&mut self, token: &str) -> Parsed<()> {
        inventing!(self.offer_token(token));
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.error(format!("`{token}`")))
        }
    }

    /// Reads `[a, b, …]` with at most `limit` items.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("[[1, 2], []]".as_bytes());
    /// let lists = scanner.list(9, |s| s.list(9, |s| s.int("x", 0..=9)));
    /// assert_eq!(lists, Ok(vec![vec![1, 2], vec![]]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn list<T>(
        &mut self,
        limit: usize,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        inventing!(if crate::inventing::is_on() {
            return self.invent_list(limit, item);
        });
        self.require("[")?;
        let mut items = Vec::new();
        while !self.eat("]") {
            if items.len() == limit {
                return Err(self.error(format!("at most {limit} items")));
            }
            if !items.is_empty() && !self.eat(",") {
                return Err(self.error("`,` or `]`"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads a string in JSON's double quotes, with every space in it as it was written.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new(r#"["a \"b\"", "\ud55c"]"#.as_bytes());
    /// assert_eq!(scanner.list(9, |s| s.string("a name")).unwrap(), ["a \"b\"", "한"]);
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn string(&mut self, what: &str) -> Parsed<String> {
        inventing!(self.offer(&["string", what]));
        self.skip_blanks();
        if !self.text[self.at..].starts_with('"') {
            return Err(self.error(format!("{what} in double quotes")));
        }
        self.at += 1;
        let mut text = self.text_until(&['"', '\\'])?;
        while self.text[self.at..].starts_with('\\') {
            let escape = escape(&self.text.as_bytes()[self.at..]);
            let (character, length) = escape.ok_or_else(|| self.error("a JSON escape"))?;
            self.at += length;
            text.push(character);
            text += &self.text_until(&['"', '\\'])?;
        }
        if !self.text[self.at..].starts_with('"') {
            return Err(self.expected("a closing quote"));
        }
        self.at += 1;
        Ok(text)
    }
}

/// The character for the escape that starts `text`, and the escape's length.
fn escape(text: &[u8]) -> Option<(char, usize)> {
    let character = match text.get(1)? {
        b'u' => return unicode_escape(text),
        b'b' => '\x08',
        b'f' => '\x0c',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        &itself @ (b'"' | b'\\' | b'/') => itself.into(),
        _ => return None,
    };
    Some((character, 2))
}

/// Each `\uXXXX` is one unit of UTF-16, so a character past U+FFFF takes two of them.
fn unicode_escape(text: &[u8]) -> Option<(char, usize)> {
    const LENGTH: usize = r"\uXXXX".len();
    let units = text.chunks_exact(LENGTH).map_while(|escape| {
        let mut digits = escape.strip_prefix(b"\\u")?.iter();
        digits.try_fold(0, |unit, &digit| Some(unit * 16 + char::from(digit).to_digit(16)? as u16))
    });
    let character = char::decode_utf16(units).next()?.ok()?;
    Some((character, LENGTH * character.len_utf16()))
}
