//! What kind of input is wanted.

use crate::inputs::schema::{FieldId, InputRule, Span};

/// A value that was chosen from a range. An input is a function of its choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub field: FieldId,
    /// For a letter or a command, its place among the options.
    pub value: i128,
    pub span: Span,
}

impl Choice {
    /// How far the value is from the simplest of its range.
    pub fn distance(&self) -> u128 {
        self.value.abs_diff(self.span.simplest())
    }
}

/// Where values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Random, with a liking for ends and ties.
    Mixed,
    /// Like `Mixed`, with every value close to zero.
    Small,
    /// Each value that the spec does not give is the simplest of its range.
    Replay,
    // The rest have every size at its limit.
    Lowest,
    Highest,
    Random,
    Sorted,
}

impl Pattern {
    pub fn is_largest(self) -> bool {
        !matches!(self, Self::Mixed | Self::Small | Self::Replay)
    }
}

/// The ways in which an input may be unlike all samples.
#[derive(Clone, Default, PartialEq)]
pub struct Deviations {
    /// Whether a value with no stated limit may go well past those of the samples.
    pub passes_samples: bool,
    /// The doubtful rules that it need not obey.
    pub ignored: Vec<InputRule>,
}

#[derive(Clone)]
pub struct InputSpec {
    pub pattern: Pattern,
    pub seed: u64,
    /// How many values a size may take, from its lowest. For a largest input, its ceiling.
    pub size: i128,
    /// The choices to make first. Each field takes its own in order, so that one change leaves the
    /// rest in place, and moves each into the range that it now has.
    pub choices: Vec<Choice>,
    pub deviations: Deviations,
    pub most_tokens: usize,
    pub most_bytes: usize,
}

impl InputSpec {
    pub fn fresh(pattern: Pattern, seed: u64, size: usize) -> Self {
        Self {
            pattern,
            seed,
            size: size as i128,
            choices: Vec::new(),
            deviations: Deviations::default(),
            // This is room for a few grids, and it ends an input that would go on for ever.
            most_tokens: size.saturating_mul(size).saturating_mul(10).max(30_000),
            most_bytes: usize::MAX,
        }
    }

    pub fn replay(choices: &[Choice]) -> Self {
        Self { choices: choices.into(), ..Self::fresh(Pattern::Replay, 0, 1) }
    }
}
