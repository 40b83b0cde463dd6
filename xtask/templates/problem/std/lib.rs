//! The idea in a sentence or two, then what it costs in time and space.

/// What the statement gives.
pub struct Input {}

/// Reads the input.
pub fn parse(_text: &str) -> Input {
    // let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    unimplemented!("the solver is not written yet")
}

/// The answer.
pub fn solve(_input: &Input) -> i64 {
    unimplemented!("the solver is not written yet")
}
