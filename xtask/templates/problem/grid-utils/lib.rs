//! The idea in a sentence or two, then what it costs in time and space.

use grid_utils::{ParseError, Scanner};

/// What the statement gives.
pub struct Input {}

/// Reads the input within the statement's limits.
pub fn parse(_scanner: &mut Scanner) -> Result<Input, ParseError> {
    // let n = scanner.int("n", 1..=100_000)?;
    // let values: Vec<i64> = scanner.repeat(n, |s| s.int("a value", 0..=1_000_000_000))?;
    // let bounds = Rect::new(scanner.int("rows", 1..=50)?, scanner.int("columns", 1..=50)?);
    // let cells: Grid<i64> = scanner.number_grid(bounds, |s| s.int("a cell", 0..=9))?;
    unimplemented!("the solver is not written yet")
}

/// The answer.
pub fn solve(_input: &Input) -> i64 {
    // grid_utils::trace!("step {step}", cells, marks = pos);
    unimplemented!("the solver is not written yet")
}
