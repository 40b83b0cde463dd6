//! A+B, with the limits of its statement.

use grid_utils::{ParseError, Scanner};

fn parse(scanner: &mut Scanner) -> Result<(i64, i64), ParseError> {
    Ok((scanner.int("A", 1..=9)?, scanner.int("B", 1..=9)?))
}

fn main() -> std::process::ExitCode {
    grid_utils::run(parse, |(a, b)| a + b)
}
