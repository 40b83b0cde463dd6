//! The idea in a sentence or two, then what it costs in time and space.

use grid_utils::{ParseError, Scanner};

/// What the statement gives.
struct Input {}

fn parse(_scanner: &mut Scanner) -> Result<Input, ParseError> {
    // let (rows, cols) = scanner.read()?;
    unimplemented!("the solver is not written yet")
}

fn solve(_input: &Input) -> i64 {
    unimplemented!("the solver is not written yet")
}

fn main() -> std::process::ExitCode {
    grid_utils::run(parse, solve)
}
