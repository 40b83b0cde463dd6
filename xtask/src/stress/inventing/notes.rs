//! What the inventing scanner says it has read, one note a line.

use anyhow::{Context, Result};

/// One read in the source of `parse`. It has the same number in every run of a program.
pub type Site = u32;

/// What a value is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A number with a stated range.
    Number,
    /// A number with none.
    Open,
    /// A character that is read by itself: its code in a sample, else its place in the alphabet.
    Letter,
    /// The length of a list.
    Items,
    /// The length of a word.
    Length,
    /// A character of a word, given as for `Letter`.
    Spelling,
    /// Which of the samples' words was used.
    Pick,
    /// Whether a token that `parse` looks for is there.
    Flag,
}

impl Kind {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Number | Self::Open)
    }

    pub fn is_length(self) -> bool {
        matches!(self, Self::Items | Self::Length)
    }
}

/// A value that was chosen from `low..=high`, or found in a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub kind: Kind,
    pub site: Site,
    pub value: i128,
    pub low: i128,
    pub high: i128,
}

impl Choice {
    /// The value of its range that is nearest to zero.
    pub fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    /// How far the value is from the simplest.
    pub fn distance(&self) -> u128 {
        self.value.abs_diff(self.simplest())
    }
}

/// What stands before a token. The scanner knows these by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    Space,
    Line,
    EmptyLine,
}

#[derive(Clone, Copy, Debug)]
pub enum Note {
    /// `starts` counts the items and rows that have begun since the token before.
    Token {
        site: Site,
        starts: usize,
        gap: Gap,
    },
    Choice(Choice),
    /// A sample's number has this many digits after its point.
    Decimals {
        site: Site,
        digits: usize,
    },
    /// The most items that `parse` takes in a list.
    Limit {
        site: Site,
        items: i128,
    },
}

pub fn parse(text: &str) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    for line in text.lines() {
        add(&mut notes, line)
            .with_context(|| format!("xtask and grid-utils do not agree on `{line}`"))?;
    }
    Ok(notes)
}

fn add(notes: &mut Vec<Note>, line: &str) -> Option<()> {
    let mut words = line.split(' ');
    let (key, site) = (words.next()?, words.next()?.parse().ok()?);
    let numbers = words.map(|word| word.parse().ok()).collect::<Option<Vec<i128>>>()?;
    let note = match (key, &numbers[..]) {
        ("token", &[starts, gap]) => {
            let gap = *[Gap::Nothing, Gap::Space, Gap::Line, Gap::EmptyLine].get(gap as usize)?;
            Note::Token { site, starts: starts as usize, gap }
        }
        ("decimals", &[digits]) => Note::Decimals { site, digits: digits as usize },
        ("limit", &[items]) => Note::Limit { site, items },
        // A sample's list is noted where it starts, and its length follows when it ends.
        ("counted", &[items]) => {
            let list = notes.iter_mut().rev().find_map(|note| match note {
                Note::Choice(list) if list.site == site => Some(list),
                _ => None,
            })?;
            list.value = items;
            return Some(());
        }
        (_, &[value, low, high]) => {
            use Kind::*;
            let kinds = [
                ("Number", Number),
                ("Open", Open),
                ("Letter", Letter),
                ("Items", Items),
                ("Length", Length),
                ("Spelling", Spelling),
                ("Pick", Pick),
                ("Flag", Flag),
            ];
            let (_, kind) = kinds.into_iter().find(|&(name, _)| name == key)?;
            Note::Choice(Choice { kind, site, value, low, high })
        }
        _ => return None,
    };
    notes.push(note);
    Some(())
}

pub fn choices(notes: &[Note]) -> impl Iterator<Item = Choice> {
    notes.iter().filter_map(|note| match note {
        Note::Choice(choice) => Some(*choice),
        _ => None,
    })
}
