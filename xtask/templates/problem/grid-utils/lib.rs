//! The idea in a sentence or two, then what it costs in time and space.

use grid_utils::{ParseError, Scanner};

/// What the statement gives.
pub struct Input {}

/// Reads the input, and checks each value against the statement's limits.
pub fn parse(_scanner: &mut Scanner) -> Result<Input, ParseError> {
    // let n = scanner.int("the size n", 1..=100)?;
    // let cells = scanner.number_grid(Rect::new(n, n), |s| s.int("a cell", 0..=9))?;
    unimplemented!("the solver is not written yet")
}

/// The answer.
pub fn solve(_input: &Input) -> i64 {
    // grid_utils::trace!("step {step}", cells, marks = pos);
    unimplemented!("the solver is not written yet")
}
