//! The entry points beside [`run`](crate::run). They print answers and errors as it does.

use std::fmt::Display;
use std::io::{stdin, Read};
use std::process::ExitCode;

use crate::{answer, fail, print, Parsed, Scanner};

/// Like [`run`](crate::run), for a `solve` that can refuse its input.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     let solve = |&n: &u32| 100_u32.checked_div(n).ok_or("nobody to share with");
///     grid_utils::try_run(|scanner| scanner.int("n", 0..=100), solve)
/// }
/// ```
pub fn try_run<I, A: Display, E: Display>(
    parse: impl FnOnce(&mut Scanner) -> Parsed<I>,
    solve: impl FnOnce(&I) -> Result<A, E>,
) -> ExitCode {
    local!(crate::local::prompt_at_a_terminal());
    parse_all(stdin(), parse).map_or_else(fail, |input| solve(&input).map_or_else(fail, print))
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
    mut parse: impl FnMut(&mut Scanner) -> Parsed<I>,
    solve: impl FnMut(I) -> A,
) -> ExitCode {
    local!(crate::local::prompt_at_a_terminal());
    let cases = parse_all(stdin(), |scanner| {
        let count = scanner.int("the number of cases", 0..=u32::MAX as usize)?;
        scanner.repeat(count, |scanner| parse(scanner))
    });
    cases.map_or_else(fail, |cases| print(answer::lines(cases.into_iter().map(solve))))
}

/// Parses a whole input. Only a local build refuses data that is left over.
///
/// ```
/// use grid_utils::parse_all;
/// assert_eq!(parse_all("7\n".as_bytes(), |s| s.int("n", 1..=9)), Ok(7));
/// assert!(parse_all("7\n8".as_bytes(), |s| s.int("n", 1..=9)).is_err());
/// ```
pub fn parse_all<I>(source: impl Read, parse: impl FnOnce(&mut Scanner) -> Parsed<I>) -> Parsed<I> {
    inventing!(let parse = crate::inventing::around_parse(parse));
    local!(let parse = crate::local::refusing_leftovers(parse));
    parse(&mut Scanner::new(source))
}
