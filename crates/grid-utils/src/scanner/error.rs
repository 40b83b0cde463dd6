use std::fmt::{self, Display};

use super::{Scanner, SourceState, LOOKAHEAD};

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

impl ParseError {
    /// The line, counted from 1.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("\n\nten".as_bytes()).read::<i64>().unwrap_err().line(), 3);
    /// ```
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted in characters from 1.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("한글 ten".as_bytes()).read::<(String, i64)>().unwrap_err();
    /// assert_eq!(error.column(), 4);
    /// ```
    pub fn column(&self) -> usize {
        self.column
    }

    /// The same error, from a scanner that was given only this `line` of the input.
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line, ..self }
    }

    /// The same error, which first says what was being read.
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ParseError {}

impl Scanner<'_> {
    /// An error of your own, which says that `what` was expected at the next token of this line.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let error = Scanner::new("maybe".as_bytes()).expected("yes or no");
    /// assert_eq!(error.to_string(), "line 1, column 1: expected yes or no, found `maybe`");
    /// ```
    #[must_use]
    pub fn expected(&mut self, what: impl Display) -> ParseError {
        self.skip_spaces();
        self.error(what)
    }

    /// An error that quotes the token that starts here.
    pub(super) fn error(&mut self, expected: impl Display) -> ParseError {
        self.error_quoting(LOOKAHEAD, expected)
    }

    /// An error that quotes at most `characters` of the token that starts here.
    pub(super) fn error_quoting(
        &mut self,
        characters: usize,
        expected: impl Display,
    ) -> ParseError {
        let token: String =
            String::from_utf8_lossy(self.token()).chars().take(characters).collect();
        let found = match (token.as_str(), &self.state) {
            ("", SourceState::Failed(error)) => error.to_string(),
            ("", _) => "the end of the input".into(),
            ("\n" | "\r", _) => "the end of the line".into(),
            _ => format!("`{}`", token.escape_debug()),
        };
        self.mismatch(expected, found)
    }

    /// An error at the current place.
    pub(crate) fn mismatch(&self, expected: impl Display, found: impl Display) -> ParseError {
        ParseError {
            line: self.line,
            column: self.offset() - self.line_start + 1,
            message: format!("expected {expected}, found {found}"),
        }
    }
}
