//! The parts of an error that only some solvers use.

use std::fmt::Display;

use super::{ParseError, Scanner};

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

    /// The column, counted from 1: in characters, and in a submission in bytes.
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
        if self.at_line_end() && self.at < self.text.len() {
            return self.mismatch(what, "the end of the line");
        }
        self.error(what)
    }
}
