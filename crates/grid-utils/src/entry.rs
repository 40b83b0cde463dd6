//! A solver's `main`: read standard input, solve, and print the answer or an error.
//!
//! Each entry point prints the answer and a line break, unless the answer ends in one. Bad input
//! gives a message on standard error, nothing on standard output, and exit code 1.

use std::convert::Infallible;
use std::fmt::Display;
#[cfg(not(JS_JUDGE))]
use std::io::{stderr, stdin, stdout};
use std::io::{Read, Write};
use std::process::ExitCode;

#[cfg(JS_JUDGE)]
use judge_host::{stderr, stdin, stdout};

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
    run_owned(parse, |input| solve(&input))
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
    try_run_owned(parse, |input| solve(&input))
}

/// Parses standard input, gives it to `solve` to keep, and prints the answer.
///
/// ```no_run
/// use grid_utils::{answer, entry};
/// fn solve(mut numbers: Vec<i64>) -> String {
///     numbers.sort();
///     answer::lines(numbers)
/// }
/// fn main() -> std::process::ExitCode {
///     entry::run_owned(|scanner| scanner.until_end(|s| s.read()), solve)
/// }
/// ```
pub fn run_owned<I, A: Display>(
    parse: impl FnOnce(&mut Scanner) -> Result<I, ParseError>,
    solve: impl FnOnce(I) -> A,
) -> ExitCode {
    try_run_owned(parse, |input| Ok::<A, Infallible>(solve(input)))
}

/// Like [`run_owned`], for a `solve` that can refuse its input.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     let solve = |mut word: String| word.pop().ok_or("no last letter");
///     grid_utils::entry::try_run_owned(|scanner| scanner.read(), solve)
/// }
/// ```
pub fn try_run_owned<I, A: Display, E: Display>(
    parse: impl FnOnce(&mut Scanner) -> Result<I, ParseError>,
    solve: impl FnOnce(I) -> Result<A, E>,
) -> ExitCode {
    #[cfg(not(ONLINE_JUDGE))]
    prompt_at_a_terminal();
    match parse_all(stdin(), parse).map(solve) {
        Ok(Ok(answer)) => print(answer),
        Ok(Err(refusal)) => fail(refusal),
        Err(bad_input) => fail(bad_input),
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
    parse: impl FnMut(&mut Scanner) -> Result<I, ParseError>,
    mut solve: impl FnMut(I) -> A,
) -> ExitCode {
    run_numbered_cases(parse, |_, case| solve(case))
}

/// Like [`run_cases`], but `solve` is also told the number of its case, counted from 1.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     let solve = |number, (a, b): (i64, i64)| format!("#{number} {}", a + b);
///     grid_utils::entry::run_numbered_cases(|scanner| scanner.read(), solve)
/// }
/// ```
pub fn run_numbered_cases<I, A: Display>(
    mut parse: impl FnMut(&mut Scanner) -> Result<I, ParseError>,
    mut solve: impl FnMut(usize, I) -> A,
) -> ExitCode {
    let parse_cases = |scanner: &mut Scanner| {
        let count = scanner.int("the number of cases", 0..=u32::MAX as usize)?;
        scanner.repeat(count, |scanner| parse(scanner))
    };
    run_owned(parse_cases, |cases| {
        answer::lines((1..).zip(cases).map(|(number, case)| solve(number, case)))
    })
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
    #[cfg(feature = "invent")]
    let parse = |scanner: &mut Scanner| scanner.parse_or_invent(parse);
    #[cfg(not(ONLINE_JUDGE))]
    let parse = refusing_leftovers(parse);
    parse(&mut Scanner::new(source))
}

/// Writes the whole answer at once, as standard output would flush each line by itself.
fn print(answer: impl Display) -> ExitCode {
    match stdout().write_all(answer::lines([answer]).as_bytes()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => fail(error),
    }
}

fn fail(error: impl Display) -> ExitCode {
    let _ = writeln!(stderr(), "error: {error}");
    ExitCode::FAILURE
}

#[cfg(not(ONLINE_JUDGE))]
fn refusing_leftovers<I>(
    parse: impl FnOnce(&mut Scanner) -> Result<I, ParseError>,
) -> impl FnOnce(&mut Scanner) -> Result<I, ParseError> {
    |scanner| {
        let input = parse(scanner)?;
        scanner.check_nothing_is_left().map(|()| input)
    }
}

#[cfg(not(ONLINE_JUDGE))]
fn prompt_at_a_terminal() {
    if std::io::IsTerminal::is_terminal(&stdin()) {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let _ = writeln!(
            stderr(),
            "Waiting for the problem's input on standard input. Paste it, then press {end} on an \
             empty line; or run again with `< FILE`."
        );
    }
}
