//! Grids, moves, searches and input for judge problems.
//!
//! ```
//! use grid_utils::{Dir, Pos, Rect, Scanner};
//! // Rows come first, positions count from 0, and rectangles are half-open.
//! let (bounds, mut scanner) = (Rect::new(2, 3), Scanner::new(".#.\n...".as_bytes()));
//! let open = scanner.char_grid("`.` or `#`", bounds, |c| ".#".contains(c).then_some(c == '.'))?;
//! let distances = bounds.bfs([Pos::ORIGIN], Dir::SIDES, |_, to| open[to]);
//! assert_eq!(distances.to(Pos::new(0, 2)), Some(4));
//! # Ok::<(), grid_utils::ParseError>(())
//! ```
//!
//! This file holds the core that every solver submits: [`run`], [`Scanner`] and [`ParseError`].
//! Each further kind of read has a `read_*` file, which a bundle holds only if the solver uses it.
//! Lines in `local!` and `inventing!` are never submitted; `seam.rs` says how.

#![cfg_attr(not(ONLINE_JUDGE), warn(missing_docs))]

#[macro_use]
mod seam;

pub mod answer;
mod cell_set;
pub mod choices;
mod counters;
mod dialogue;
mod die;
mod dir;
mod distances;
pub mod entry;
mod flood;
pub mod function;
mod gravity;
mod grid;
pub mod groups;
#[cfg(feature = "invent")]
mod inventing;
#[cfg(not(ONLINE_JUDGE))]
mod local;
mod moves;
mod parse_error;
mod pos;
mod read_fast_rows;
mod read_graphs;
mod read_grids;
mod read_json;
mod read_rows;
mod read_rules;
mod read_text;
mod read_to_end;
pub mod reading;
mod rect;
mod ring;
mod search;
mod shift;
mod state_paths;
mod state_register;
pub mod states;
mod sums;
#[cfg(not(ONLINE_JUDGE))]
pub mod trace;
mod trace_macro;
mod transform;
mod walls;

use std::fmt::{self, Display};
use std::io::{stdin, stdout, BufRead, BufReader, Read, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::str::FromStr;

pub use cell_set::CellSet;
pub use counters::Counters;
pub use dialogue::Dialogue;
pub use die::Die;
pub use dir::{Dir, Numbering};
pub use distances::{Distances, Reached};
pub use entry::{parse_all, try_run};
pub use gravity::Matter;
pub use grid::Grid;
pub use pos::Pos;
pub use read_graphs::Graph;
pub use rect::Rect;
pub use sums::{Differences, PrefixSums};
pub use transform::Transform;
pub use walls::Walls;

type Parsed<T> = Result<T, ParseError>;

/// Parses standard input, lends it to `solve`, and prints the answer.
///
/// The answer gets a line break, unless it ends in one. Bad input gives a message on standard
/// error, nothing on standard output, and exit code 1.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     grid_utils::run(|scanner| scanner.int("n", 1..=100), |n| n * n)
/// }
/// ```
pub fn run<I, A: Display>(
    parse: impl FnOnce(&mut Scanner) -> Parsed<I>,
    solve: impl FnOnce(&I) -> A,
) -> ExitCode {
    local!(local::prompt_at_a_terminal());
    inventing!(let parse = inventing::around_parse(parse));
    local!(let parse = local::refusing_leftovers(parse));
    parse(&mut Scanner::new(stdin())).map_or_else(fail, |input| print(solve(&input)))
}

/// Writes the answer in one piece, as standard output would flush each line by itself.
fn print(answer: impl Display) -> ExitCode {
    let text = answer.to_string();
    let written = writeln!(stdout(), "{}", text.strip_suffix('\n').unwrap_or(&text));
    written.map_or_else(fail, |()| ExitCode::SUCCESS)
}

fn fail(error: impl Display) -> ExitCode {
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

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

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// Reads input value by value, and knows the line and column of each.
///
/// Spaces and line ends of any kind separate values. The scanner holds one line at a time, and
/// waits for a line only when it needs one, so it can read an interactive judge's replies too.
///
/// ```
/// use grid_utils::Scanner;
/// let mut scanner = Scanner::new("\u{feff}2\r\n\r\n7\u{a0}-8".as_bytes());
/// let count = scanner.int("the count", 0..=9)?;
/// assert_eq!(scanner.repeat(count, |s| s.int("a value", -9..=9))?, [7, -8]);
/// # Ok::<(), grid_utils::ParseError>(())
/// ```
pub struct Scanner<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// The current line with its `\n`. A line without one is the last.
    text: String,
    /// The index in `text` of the next unread byte.
    at: usize,
    /// The number of the current line. The scanner starts on an empty line 0.
    line: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner of UTF-8 text. A local build also takes UTF-16 with a byte-order mark.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new(&b"\xff\xfe4\x002\x00"[..]).int("n", 0..=99), Ok(42));
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        local!(let source = local::Decoded::new(source));
        let source = BufReader::with_capacity(1 << 16, Box::new(source) as _);
        Self { source, text: "\n".into(), at: 0, line: 0 }
    }

    /// Reads an integer that must lie in `range`. An error calls it `what`.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let mut scanner = Scanner::new("-5 51".as_bytes());
    /// assert_eq!(scanner.int("x", -9..=9), Ok(-5));
    /// assert!(scanner.int("n", 2..=50).is_err());
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn int<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Parsed<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        inventing!(self.offer_int(what, &range));
        self.skip_blanks();
        let token = self.token();
        match token.parse() {
            Ok(value) if range.contains(&value) => {
                self.at += token.len();
                Ok(value)
            }
            _ => Err(self.error(format!("{what} from {} to {}", range.start(), range.end()))),
        }
    }

    /// Reads `count` items.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("4 5".as_bytes()).repeat(2, |s| s.int("x", 0..=9)), Ok(vec![4, 5]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn repeat<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        inventing!(let mut item = crate::inventing::in_loop(&mut item));
        (0..count).map(|_| item(self)).collect()
    }

    /// Reads values that stand on one line. Only a local build checks that they fill exactly
    /// that line, because a judge's own files can be untidy.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// let pair = |s: &mut Scanner| Ok((s.int("n", 1..=9)?, s.int("m", 1..=9)?));
    /// assert_eq!(Scanner::new("2 3\n".as_bytes()).number_row(pair), Ok((2, 3)));
    /// assert!(Scanner::new("2\n3\n".as_bytes()).number_row(pair).is_err());
    /// ```
    pub fn number_row<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        inventing!(if crate::inventing::is_on() {
            return crate::inventing::in_row(|| read(self));
        });
        local!(let read = |scanner: &mut Self| scanner.checked_number_row(read));
        read(self)
    }

    /// An error that quotes the token that starts here.
    fn error(&mut self, expected: impl Display) -> ParseError {
        let found = match self.token() {
            "" => "the end of the input".into(),
            token => format!("`{}`", format!("{token:.64}").escape_debug()),
        };
        local!(let found = self.obstacle().unwrap_or(found));
        let (line, column) = (self.line, self.at + 1);
        local!(let column = self.column_in_characters(column));
        ParseError { line, column, message: format!("expected {expected}, found {found}") }
    }

    /// An error at the current place, for a caller that knows better what was found.
    fn mismatch(&mut self, expected: impl Display, found: impl Display) -> ParseError {
        ParseError { message: format!("expected {expected}, found {found}"), ..self.error("") }
    }

    /// The word that starts here, or else the separator. It is empty at the end of the input.
    fn token(&self) -> &str {
        let rest = &self.text[self.at..];
        let is_separator =
            |c: char| matches!(c, '\0'..=' ' | ',' | '[' | ']' | '=') || c.is_whitespace();
        rest.get(..rest.find(is_separator).unwrap_or(rest.len()).max(1)).unwrap_or("")
    }

    /// Skips spaces, line ends and byte-order marks.
    fn skip_blanks(&mut self) {
        loop {
            let rest = self.text[self.at..].trim_start_matches('\u{feff}').trim_start();
            self.at = self.text.len() - rest.len();
            if !rest.is_empty() || !self.text.ends_with('\n') {
                return;
            }
            self.next_line();
        }
    }

    /// Moves on to the start of the next line.
    fn next_line(&mut self) {
        (self.line, self.at) = (self.line + 1, 0);
        self.text.clear();
        if self.source.read_line(&mut self.text).is_err() {
            // No read accepts this character.
            self.text = char::REPLACEMENT_CHARACTER.into();
        }
    }
}
