//! A solver's `main`: read standard input, solve, and print the answer or an error.
//!
//! Each entry point prints the answer and a line break, unless the answer ends in one. Bad input
//! gives a message on standard error, nothing on standard output, and exit code 1.

use std::fmt::Display;
use std::io::{stdin, stdout, Read, Write};
use std::process::ExitCode;

use crate::{answer, ParseError, Scanner};

/// Parses standard input, lends it to `solve`, and prints the answer.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     grid_utils::run(|scanner| scanner.int("n", 1..=100), |n| n * n)
/// }
/// ```
pub fn run<I, A: Display>(
    parse: impl FnOnce(&mut Scanner) -> Result<I, ParseError>,
    solve: impl FnOnce(&I) -> A,
) -> ExitCode {
    report(parse_stdin(parse).map(|input| solve(&input)))
}

/// Like [`run`], for a `solve` that can refuse its input.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     let solve = |&n: &u32| 100_u32.checked_div(n).ok_or("nobody to share with");
///     grid_utils::try_run(|scanner| scanner.int("n", 0..=100), solve)
/// }
/// ```
pub fn try_run<I, A: Display, E: Display>(
    parse: impl FnOnce(&mut Scanner) -> Result<I, ParseError>,
    solve: impl FnOnce(&I) -> Result<A, E>,
) -> ExitCode {
    match parse_stdin(parse) {
        Ok(input) => report(solve(&input)),
        Err(bad_input) => report(Err::<A, _>(bad_input)),
    }
}

/// Reads a count T and then T cases, each with `parse`, and prints each answer on its own line.
/// All cases are in memory before the first is solved.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     grid_utils::entry::run_cases(|scanner| scanner.read::<(i64, i64)>(), |(a, b)| a + b)
/// }
/// ```
pub fn run_cases<I, A: Display>(
    mut parse: impl FnMut(&mut Scanner) -> Result<I, ParseError>,
    solve: impl FnMut(I) -> A,
) -> ExitCode {
    let cases = parse_stdin(|scanner| {
        let count = scanner.int("the number of cases", 0..=u32::MAX as usize)?;
        scanner.repeat(count, |scanner| parse(scanner))
    });
    report(cases.map(|cases| answer::lines(cases.into_iter().map(solve))))
}

/// Parses a whole input. Only a local build refuses data that is left over.
///
/// ```
/// use grid_utils::parse_all;
/// assert_eq!(parse_all("7\n".as_bytes(), |s| s.int("n", 1..=9)), Ok(7));
/// assert!(parse_all("7\n8".as_bytes(), |s| s.int("n", 1..=9)).is_err());
/// ```
pub fn parse_all<I>(
    source: impl Read,
    parse: impl FnOnce(&mut Scanner) -> Result<I, ParseError>,
) -> Result<I, ParseError> {
    local!(let parse = crate::scanner::local::refusing_leftovers(parse));
    parse(&mut Scanner::new(source))
}

pub(crate) fn parse_stdin<I>(
    parse: impl FnOnce(&mut Scanner) -> Result<I, ParseError>,
) -> Result<I, ParseError> {
    local!(crate::scanner::local::prompt_at_a_terminal());
    local!(let parse = crate::scanner::local::refusing_leftovers(parse));
    parse(&mut Scanner::new(stdin()))
}

/// Prints the answer or the error, and gives the exit code.
pub(crate) fn report(outcome: Result<impl Display, impl Display>) -> ExitCode {
    // The answer is written in one piece, as standard output would flush each line by itself.
    let error = match outcome.map(|answer| answer.to_string()) {
        Ok(text) => match writeln!(stdout(), "{}", text.strip_suffix('\n').unwrap_or(&text)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => error.to_string(),
        },
        Err(error) => error.to_string(),
    };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
