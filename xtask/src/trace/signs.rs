//! The signs for marked and changed cells, chosen so that no value can be taken for one.

use std::collections::HashSet;

use super::frame::Frame;

/// The signs of one trace. No value in any of its frames holds one of them.
#[derive(Clone, Copy)]
pub struct Signs {
    /// These stand around a marked value.
    pub brackets: [char; 2],
    pub changed: char,
    /// Where there is no room for brackets, this follows a marked value.
    pub marked: char,
    /// Where there is no room for brackets, this follows a marked value that has changed.
    pub both: char,
}

impl Signs {
    pub fn avoiding(frames: &[Frame]) -> Self {
        let values = frames.iter().flat_map(|frame| frame.cells.iter().flatten());
        let mut unused = Unused { taken: values.flat_map(|value| value.chars()).collect() };
        Self {
            brackets: unused.pair(&[['[', ']'], ['(', ')'], ['{', '}'], ['«', '»']]),
            changed: unused.sign("*'~"),
            marked: unused.sign("<@%"),
            both: unused.sign("!&$"),
        }
    }
}

struct Unused {
    taken: HashSet<char>,
}

impl Unused {
    /// The first of the `preferred` signs that is free, or else one of Unicode's shapes.
    fn sign(&mut self, preferred: &str) -> char {
        let mut candidates = preferred.chars().chain('■'..=char::MAX);
        candidates.find(|&sign| self.taken.insert(sign)).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn pair(&mut self, preferred: &[[char; 2]]) -> [char; 2] {
        match preferred.iter().find(|pair| pair.iter().all(|sign| !self.taken.contains(sign))) {
            Some(&pair) => pair,
            None => [self.sign(""), self.sign("")],
        }
    }
}
