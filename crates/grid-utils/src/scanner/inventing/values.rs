//! Which value of a range to take.
//!
//! Even draws from a wide range would almost never hit an end or a tie, where bugs live. So each
//! input gives each site a habit, such as "mostly one value", and inputs differ in kind.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::request::{Pattern, Request, Role};
use super::sites::Site;

/// A range of at most this many values is a set of options, such as commands or kinds of cell.
const FEW: i128 = 10;

/// What a value is for. Its name goes into the notes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A number with a stated range.
    Number,
    /// A number with none.
    Open,
    /// A character that is read by itself.
    Letter,
    /// The length of a list.
    Items,
    /// The length of a word.
    Length,
    /// A character of a word.
    Spelling,
    /// Which of the samples' words to use, or 0 to make one up.
    Pick,
    /// Whether a token that `parse` looks for is there.
    Flag,
}

#[derive(Clone, Copy)]
enum Habit {
    /// Ends, ties, and values of every magnitude.
    Varied,
    Even,
    /// One value, but for one time in `odds`.
    Mostly {
        favourite: i128,
        odds: i128,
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

pub struct Values {
    random: Random,
    sites: HashMap<Site, History>,
    /// Every number so far, for later ones to tie with.
    numbers: Vec<i128>,
    /// For a largest input, how many values each site has given.
    counts: HashMap<Site, i128>,
    pub largest_size: i128,
}

impl Values {
    pub fn new(seed: u64) -> Self {
        let (sites, counts) = (HashMap::new(), HashMap::new());
        Self { random: Random(seed), sites, numbers: Vec::new(), counts, largest_size: 1 }
    }

    /// `range` must not be empty.
    pub fn choose(
        &mut self,
        request: &mut Request,
        kind: Kind,
        site: Site,
        range: RangeInclusive<i128>,
    ) -> i128 {
        let (low, high) = range.into_inner();
        let role = match kind {
            Kind::Number | Kind::Open => request.lesson(site).role,
            Kind::Items | Kind::Length => Role::Size,
            Kind::Letter | Kind::Spelling | Kind::Pick | Kind::Flag => Role::Value,
        };
        let simplest = 0.clamp(low, high);
        let value = match (request.pattern, role) {
            (Pattern::Replay, _) => {
                request.replay.get_mut(&site).and_then(|it| it.pop_front()).unwrap_or(simplest)
            }
            (Pattern::Mixed | Pattern::Small, Role::Size) => {
                let top = high.min(simplest + request.size - 1);
                self.random.either(3, top, simplest..=top)
            }
            (Pattern::Mixed, _) => self.by_habit(kind, site, low, high),
            (Pattern::Small, _) => {
                let reach = FEW.max(request.size);
                self.by_habit(kind, site, low.max(simplest - reach), high.min(simplest + reach))
            }
            (_, Role::Size) => {
                let size = high.min(request.size);
                self.largest_size = self.largest_size.max(size);
                size
            }
            (_, Role::Bound) | (Pattern::Highest, _) => high,
            (Pattern::Lowest, _) => low,
            (Pattern::Random, _) => self.random.within(low..=high),
            (Pattern::Sorted, _) => self.next_sorted(site, low, high),
        };
        value.clamp(low, high)
    }

    /// Climbs through the range in as many steps as the longest list has.
    fn next_sorted(&mut self, site: Site, low: i128, high: i128) -> i128 {
        let count = self.counts.entry(site).or_default();
        let (step, steps) = (*count % self.largest_size, (self.largest_size - 1).max(1));
        *count += 1;
        low + (high - low) / steps * step + (high - low) % steps * step / steps
    }

    fn by_habit(&mut self, kind: Kind, site: Site, low: i128, high: i128) -> i128 {
        let Self { random, sites, numbers, .. } = self;
        let history = sites
            .entry(site)
            .or_insert_with(|| History { habit: random.habit(low, high), values: Vec::new() });
        let is_number = matches!(kind, Kind::Number | Kind::Open);
        let earlier = if is_number { &*numbers } else { &history.values };
        let value = match history.habit {
            Habit::Varied => random.varied(low, high, earlier),
            Habit::Even => random.within(low..=high),
            Habit::Mostly { odds, .. } if random.one_in(odds) => random.varied(low, high, earlier),
            Habit::Mostly { favourite, .. } => favourite,
            Habit::NearTop => high - random.either(2, 0, 0..=(high - low).min(3)),
            Habit::NearBottom => low + random.within(0..=(high - low).min(3)),
            Habit::Distinct => {
                let recent = &history.values[history.values.len().saturating_sub(100)..];
                let mut draws = (0..4 * FEW).map(|_| random.within(low..=high));
                draws.find(|value| !recent.contains(value)).unwrap_or(low)
            }
            Habit::Rising => history.values.last().unwrap_or(&low) + random.within(0..=3),
        };
        let value = value.clamp(low, high);
        history.values.push(value);
        numbers.extend(is_number.then_some(value));
        value
    }
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    fn within(&mut self, range: RangeInclusive<i128>) -> i128 {
        let bits = u128::from(self.next()) << 64 | u128::from(self.next());
        range.start() + (bits % (range.start().abs_diff(*range.end()) + 1)) as i128
    }

    fn one_in(&mut self, odds: i128) -> bool {
        self.within(1..=odds) == 1
    }

    /// `special` one time in `odds`, and else any of `range`.
    fn either(&mut self, odds: i128, special: i128, range: RangeInclusive<i128>) -> i128 {
        if self.one_in(odds) {
            special
        } else {
            self.within(range)
        }
    }

    fn any_of(&mut self, values: &[i128]) -> Option<i128> {
        (!values.is_empty()).then(|| values[self.next() as usize % values.len()])
    }

    fn habit(&mut self, low: i128, high: i128) -> Habit {
        let has_few = high - low < FEW;
        match self.within(0..=11) {
            0..=2 if has_few => Habit::Even,
            // The value nearest zero is most often the empty cell.
            3..=5 if has_few => {
                Habit::Mostly { favourite: 0.clamp(low, high), odds: self.within(2..=6) }
            }
            0..=5 => Habit::Varied,
            6 => Habit::Mostly { favourite: self.varied(low, high, &[]), odds: self.within(2..=8) },
            7 => Habit::Even,
            8 => Habit::NearTop,
            9 => Habit::NearBottom,
            10 => Habit::Distinct,
            _ => Habit::Rising,
        }
    }

    fn varied(&mut self, low: i128, high: i128, earlier: &[i128]) -> i128 {
        let simplest = 0.clamp(low, high);
        let wish = match self.within(0..=15) {
            0 | 1 => Some(low),
            2 | 3 => Some(high),
            4 => self.any_of(&[low + 1, high - 1]),
            5 | 6 => Some(simplest + self.within(-3..=3)),
            7..=9 => self.any_of(earlier),
            10 => self.any_of(earlier).map(|value| value + self.within(-1..=1)),
            11 => self.any_of(earlier).zip(self.any_of(earlier)).map(|(a, b)| a + b),
            12 | 13 => {
                let bits = self.within(0..=(high - low).max(1).ilog2().into());
                Some(simplest + self.within(-(1 << bits)..=1 << bits))
            }
            _ => None,
        };
        wish.filter(|wish| (low..=high).contains(wish)).unwrap_or_else(|| self.within(low..=high))
    }
}
