//! The idea in a sentence or two, then what it costs in time and space.

use grid_utils::{ParseError, Scanner};

/// What the statement gives.
pub struct Input {}

/// Reads the input: by type with `read`, or within the statement's limits with `int`.
pub fn parse(_scanner: &mut Scanner) -> Result<Input, ParseError> {
    // let (rows, cols) = scanner.read()?;
    // let cells: Grid<i64> = scanner.read_grid(Rect::new(rows, cols))?;
    // let k = scanner.int("the count k", 1..=100)?;
    unimplemented!("the solver is not written yet")
}

/// The answer.
pub fn solve(_input: &Input) -> i64 {
    // grid_utils::trace!("step {step}", cells, marks = pos);
    unimplemented!("the solver is not written yet")
}
