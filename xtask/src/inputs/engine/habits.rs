//! Which value of a range to take.
//!
//! Even draws from a wide range would almost never hit an end or a tie, where bugs live. So each
//! input gives each field a habit, such as "mostly one value", and inputs differ in kind.

use std::collections::HashMap;

use fastrand::Rng;

use crate::inputs::schema::{FieldId, Span};

/// A range of at most this many values is a set of options, such as commands or kinds of cell.
pub const FEW: i128 = 10;

#[derive(Clone, Copy)]
enum Habit {
    /// Ends, ties, and values of every magnitude.
    Varied,
    Even,
    /// One value, but for one time in `odds`.
    Mostly {
        favourite: i128,
        odds: u8,
    },
    NearTop,
    NearBottom,
    Distinct,
    Rising,
}

struct History {
    habit: Habit,
    values: Vec<i128>,
}

#[derive(Default)]
pub struct Habits {
    fields: HashMap<FieldId, History, rustc_hash::FxBuildHasher>,
    /// Every number so far, for later ones to tie with.
    numbers: Vec<i128>,
}

impl Habits {
    /// A number may tie with any earlier one, but a letter only with those of its own field.
    pub fn draw(&mut self, field: FieldId, span: Span, is_number: bool, random: &mut Rng) -> i128 {
        let Span { low, high } = span;
        let new = || History { habit: Habit::any(span, random), values: Vec::new() };
        let history = self.fields.entry(field).or_insert_with(new);
        let earlier = if is_number { &self.numbers } else { &history.values };
        let value = match history.habit {
            Habit::Varied => varied(span, earlier, random),
            Habit::Even => random.i128(low..=high),
            Habit::Mostly { odds, .. } if random.u8(..odds) == 0 => varied(span, earlier, random),
            Habit::Mostly { favourite, .. } => favourite,
            Habit::NearTop if random.bool() => high,
            Habit::NearTop => high - random.i128(0..span.len().min(4)),
            Habit::NearBottom => low + random.i128(0..span.len().min(4)),
            Habit::Distinct => {
                let recent = &history.values[history.values.len().saturating_sub(20)..];
                let mut draws = (0..4).map(|_| random.i128(low..=high));
                let unused = draws.find(|value| !recent.contains(value));
                unused.unwrap_or_else(|| random.i128(low..=high))
            }
            Habit::Rising => history.values.last().unwrap_or(&low) + random.i128(0..=3),
        };
        let value = span.nearest(value);
        history.values.push(value);
        if is_number {
            self.numbers.push(value);
        }
        value
    }
}

impl Habit {
    fn any(span: Span, random: &mut Rng) -> Self {
        let has_few = span.len() <= FEW;
        match random.u8(..12) {
            0..=2 if has_few => Self::Even,
            // The value nearest to zero is most often the empty cell.
            3..=5 if has_few => Self::Mostly { favourite: span.simplest(), odds: random.u8(2..=6) },
            0..=5 => Self::Varied,
            6 => Self::Mostly { favourite: varied(span, &[], random), odds: random.u8(2..=8) },
            7 => Self::Even,
            8 => Self::NearTop,
            9 => Self::NearBottom,
            10 => Self::Distinct,
            _ => Self::Rising,
        }
    }
}

fn varied(span: Span, earlier: &[i128], random: &mut Rng) -> i128 {
    let Span { low, high } = span;
    let favoured = match random.u8(..16) {
        0 | 1 => Some(low),
        2 | 3 => Some(high),
        4 => random.choice([low + 1, high - 1]),
        5 | 6 => Some(span.simplest() + random.i128(-3..=3)),
        7..=9 => random.choice(earlier).copied(),
        10 => random.choice(earlier).map(|value| value + random.i128(-1..=1)),
        11 => random.choice(earlier).zip(random.choice(earlier)).map(|(a, b)| a + b),
        12 | 13 => {
            let reach = 1 << random.u32(..=span.len().ilog2());
            Some(span.simplest() + random.i128(-reach..=reach))
        }
        _ => None,
    };
    favoured.filter(|&value| span.contains(value)).unwrap_or_else(|| random.i128(low..=high))
}
