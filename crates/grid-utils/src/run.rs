#[cfg(not(JS_JUDGE))]
use std::io::{stderr, stdin, stdout};
use std::{fmt::Display, io::Write, process::ExitCode};

#[cfg(JS_JUDGE)]
use judge_host::{stderr, stdin, stdout};

use super::*;

/// Reads standard input; prints the answer or an error.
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
    #[cfg(not(ONLINE_JUDGE))]
    prompt_at_a_terminal();
    #[cfg(not(ONLINE_JUDGE))]
    let parse = refusing_leftovers(parse);
    match parse(&mut Scanner::new(stdin())) {
        Ok(input) => {
            writeln!(stdout(), "{}", solve(&input)).map_or_else(fail, |()| ExitCode::SUCCESS)
        }
        Err(error) => fail(error),
    }
}

/// Reads standard input; prints the answer or either step's error.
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
    #[cfg(not(ONLINE_JUDGE))]
    prompt_at_a_terminal();
    #[cfg(not(ONLINE_JUDGE))]
    let parse = refusing_leftovers(parse);
    let input = parse(&mut Scanner::new(stdin()));
    let print = |answer| writeln!(stdout(), "{answer}").map_or_else(fail, |()| ExitCode::SUCCESS);
    input.map_or_else(fail, |input| solve(&input).map_or_else(fail, print))
}

/// Parses a whole input. Only a local build refuses data that is left over.
///
/// ```
/// use grid_utils::parse_all;
/// assert_eq!(parse_all("7\n".as_bytes(), |s| s.int("n", 1..=9)), Ok(7));
/// assert!(parse_all("7\n8".as_bytes(), |s| s.int("n", 1..=9)).is_err());
/// ```
pub fn parse_all<I>(
    source: impl std::io::Read,
    parse: impl FnOnce(&mut Scanner) -> Result<I, ParseError>,
) -> Result<I, ParseError> {
    #[cfg(not(ONLINE_JUDGE))]
    let parse = refusing_leftovers(parse);
    parse(&mut Scanner::new(source))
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
