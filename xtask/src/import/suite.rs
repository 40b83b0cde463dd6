//! What is read from another tool, before any of it is saved.

use crate::workspace::Facts;

/// What one file of another tool says.
#[derive(Default)]
pub struct Suite {
    pub facts: Facts,
    pub cases: Vec<ForeignCase>,
    /// What it says that cannot be carried over exactly.
    pub caveats: Vec<String>,
}

pub struct ForeignCase {
    pub name: Option<String>,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}
