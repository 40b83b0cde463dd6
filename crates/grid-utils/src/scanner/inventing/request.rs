//! What xtask asks for. Each line is a key and integers, and a sample comes last.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;

use super::layout::{Gap, LineLength, Step};
use super::sites::Site;

#[derive(Default)]
pub struct Request {
    pub seed: u64,
    /// How many values a size may take, from its lowest. For a largest input, its ceiling.
    pub size: i128,
    pub pattern: Pattern,
    pub most_tokens: Option<usize>,
    pub most_bytes: Option<usize>,
    pub takes_notes: bool,
    /// Whether the solver goes on to answer the input.
    pub solves: bool,
    /// The values to repeat. Each site has its own queue, so one change leaves the rest in place.
    pub replay: HashMap<Site, VecDeque<i128>>,
    pub gaps: HashMap<Step, Gap>,
    /// A saved case to watch, in place of inventing.
    pub sample: Option<String>,
    lessons: HashMap<Site, Lesson>,
    no_lesson: Lesson,
}

/// Where values come from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pattern {
    /// Random, with a liking for ends and ties.
    #[default]
    Mixed,
    /// Like `Mixed`, with every value close to zero.
    Small,
    Replay,
    // The rest have every size at its limit.
    Lowest,
    Highest,
    Random,
    Sorted,
}

/// What a value does to the rest of the input.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// It decides how much follows. Until xtask knows better, any number might.
    #[default]
    Size,
    /// It decides the range of later values, as a graph's vertex count does.
    Bound,
    Value,
}

/// What xtask has learnt about a site.
#[derive(Default)]
pub struct Lesson {
    pub role: Role,
    /// The range of a read that states none.
    pub scale: Option<RangeInclusive<i128>>,
    /// Earlier values that such a read stays within.
    pub ceilings: Vec<Relative>,
    /// The earlier value that a length is equal to.
    pub equals: Option<Relative>,
    /// A number is chosen as an integer, with this many of its digits after the point.
    pub decimals: usize,
    pub alphabet: Vec<char>,
    pub words: Vec<String>,
    /// No word is made up beside `words`.
    pub has_only_words: bool,
    /// The items of this list differ in meaning, so each gets sites of its own.
    pub is_tuple: bool,
    pub line_length: Option<LineLength>,
}

/// The latest value of a site, plus an offset.
#[derive(Clone, Copy)]
pub struct Relative {
    site: Site,
    offset: i128,
}

impl Relative {
    pub fn value(self, latest: &HashMap<Site, i128>) -> Option<i128> {
        latest.get(&self.site).map(|value| value + self.offset)
    }
}

impl Request {
    /// Panics on a line that it does not know, since only xtask writes requests.
    pub fn parse(text: &str) -> Self {
        let (lines, sample) = match text.split_once("\nsample\n") {
            Some((lines, sample)) => (lines, Some(sample.into())),
            None => (text, None),
        };
        let mut request = Self { sample, ..Self::default() };
        for line in lines.lines() {
            let mut words = line.split(' ');
            let key = words.next().unwrap_or_default();
            let numbers: Option<Vec<i128>> = words.map(|word| word.parse().ok()).collect();
            let known = numbers.and_then(|numbers| request.set(key, &numbers));
            assert!(known.is_some(), "xtask and grid-utils do not agree on `{line}`");
        }
        request
    }

    pub fn lesson(&self, site: Site) -> &Lesson {
        self.lessons.get(&site).unwrap_or(&self.no_lesson)
    }

    fn set(&mut self, key: &str, numbers: &[i128]) -> Option<()> {
        match (key, numbers) {
            ("seed", &[seed]) => self.seed = seed as u64,
            ("size", &[size]) => self.size = size,
            ("most-tokens", &[most]) => self.most_tokens = Some(most as usize),
            ("most-bytes", &[most]) => self.most_bytes = Some(most as usize),
            ("notes", []) => self.takes_notes = true,
            ("solve", []) => self.solves = true,
            ("Mixed", []) => self.pattern = Pattern::Mixed,
            ("Small", []) => self.pattern = Pattern::Small,
            ("Replay", []) => self.pattern = Pattern::Replay,
            ("Lowest", []) => self.pattern = Pattern::Lowest,
            ("Highest", []) => self.pattern = Pattern::Highest,
            ("Random", []) => self.pattern = Pattern::Random,
            ("Sorted", []) => self.pattern = Pattern::Sorted,
            ("replay", &[site, value]) => {
                self.replay.entry(site as Site).or_default().push_back(value);
            }
            ("gap", &[from, to, starts, gap]) => {
                let step = Step { from: from as Site, to: to as Site, starts: starts as usize };
                self.gaps.insert(step, *Gap::ALL.get(gap as usize)?);
            }
            (_, [site, rest @ ..]) => {
                self.lessons.entry(*site as Site).or_default().set(key, rest)?
            }
            _ => return None,
        }
        Some(())
    }
}

impl Lesson {
    fn set(&mut self, key: &str, numbers: &[i128]) -> Option<()> {
        let characters = || numbers.iter().map(|&code| char::from_u32(code as u32));
        let relative = |site: i128, offset| Relative { site: site as Site, offset };
        match (key, numbers) {
            ("Size", []) => self.role = Role::Size,
            ("Bound", []) => self.role = Role::Bound,
            ("Value", []) => self.role = Role::Value,
            ("scale", &[low, high]) => self.scale = Some(low..=high),
            ("ceiling", &[site, offset]) => self.ceilings.push(relative(site, offset)),
            ("equals", &[site, offset]) => self.equals = Some(relative(site, offset)),
            ("decimals", &[decimals]) => self.decimals = decimals as usize,
            ("alphabet", _) => self.alphabet = characters().collect::<Option<_>>()?,
            ("word", _) => self.words.push(characters().collect::<Option<_>>()?),
            ("only-words", []) => self.has_only_words = true,
            ("tuple", []) => self.is_tuple = true,
            ("line", &[length]) => self.line_length = Some(LineLength::Fixed(length)),
            ("line", &[site, offset]) => {
                self.line_length = Some(LineLength::Like(relative(site, offset)));
            }
            ("growing-line", []) => self.line_length = Some(LineLength::Growing),
            _ => return None,
        }
        Some(())
    }
}
