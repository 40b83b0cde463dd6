use std::fmt;

/// Where the input is wrong, what was expected there and what was found.
///
/// ```
/// # use grid_utils::Scanner;
/// let error = Scanner::new("\n ten".as_bytes()).int("n", 1..=9).unwrap_err();
/// assert_eq!((error.line, error.column), (2, 2));
/// assert_eq!(error.to_string(), "line 2, column 2: expected n from 1 to 9, found `ten`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// From 1.
    pub line: usize,
    /// From 1.
    pub column: usize,
    pub(crate) cause: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for ParseError {}
