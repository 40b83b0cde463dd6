//! One run of the solver's inventing build: what it is asked for, and what it hands back.
//!
//! The other side is `crates/grid-utils/src/scanner/inventing`.

use std::fmt::Display;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::notes::{self, Choice, Note};
use crate::runner::{Input, Limits, Outcome, Run, execute_one_of_many};

/// Where values come from. The scanner knows these by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Random, with a liking for ends and ties.
    Mixed,
    /// Like `Mixed`, with every value close to zero.
    Small,
    // The rest have every size at its limit.
    Lowest,
    Highest,
    Random,
    Sorted,
}

/// Lines of a key and integers. A later line overrides an earlier one.
#[derive(Clone, Default)]
pub struct Request {
    lines: String,
    sample: Option<Vec<u8>>,
}

impl Request {
    pub fn fresh(pattern: Pattern, seed: u64, size: impl Display) -> Self {
        Self::default().with(format_args!("{pattern:?}\nseed {seed}\nsize {size}"))
    }

    /// The same choices again, each moved into the range that it now has.
    pub fn replay(choices: &[Choice]) -> Self {
        let add = |request: Self, choice: &Choice| {
            request.with(format_args!("replay {} {}", choice.site, choice.value))
        };
        choices.iter().fold(Self::default().with("Replay"), add)
    }

    /// Invents nothing, and notes how `parse` reads a saved case.
    pub fn watch(sample: &[u8]) -> Self {
        Self { sample: Some(sample.into()), ..Self::default() }.noting()
    }

    pub fn noting(self) -> Self {
        self.with("notes")
    }

    pub fn solving(self) -> Self {
        self.with("solve")
    }

    pub fn most_tokens(self, most: usize) -> Self {
        self.with(format_args!("most-tokens {most}"))
    }

    pub fn most_bytes(self, most: usize) -> Self {
        self.with(format_args!("most-bytes {most}"))
    }

    pub fn with(mut self, line: impl Display) -> Self {
        self.lines += &format!("{line}\n");
        self
    }

    pub(super) fn send(&self, program: &Path, lessons: &str, limits: &Limits) -> Result<Invention> {
        let mut text = format!("invent 1\n{lessons}{}", self.lines).into_bytes();
        if let Some(sample) = &self.sample {
            text.extend(b"sample\n".iter().chain(sample));
        }
        Invention::of(execute_one_of_many(Command::new(program), Input::Bytes(text), limits)?)
    }
}

/// How inventing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Parsed,
    /// `parse` read all that was invented, and then refused it.
    Refused,
    /// A reader did not take the last value.
    Misread,
    TooLong,
    /// `parse` panicked, so the input may stop short.
    Panicked,
}

pub struct Invention {
    pub status: Status,
    pub input: Vec<u8>,
    /// The whole run, with `solve` if that was asked for, but without its standard output.
    pub run: Run,
    /// Only known of an input with every size at its limit.
    pub largest_size: usize,
    notes: String,
}

impl Invention {
    fn of(mut run: Run) -> Result<Self> {
        const MARK: &[u8] = b"\0invented ";
        let stdout = std::mem::take(&mut run.stdout);
        // `parse` may have printed something of its own first.
        let start = stdout.windows(MARK.len()).position(|window| window == MARK);
        let Some(start) = start else {
            let ending = Outcome::of_failed(&run).map(|outcome| format!("; the solver {outcome}"));
            let ending = ending.unwrap_or_default();
            bail!("no `parse` returned to an entry point of grid-utils, such as `run`{ending}");
        };
        let record = &stdout[start + MARK.len()..];
        let split = || {
            let (head, body) = record.split_at(record.iter().position(|&byte| byte == b'\n')? + 1);
            let mut words = str::from_utf8(head).ok()?.split_whitespace();
            let status = words.next()?;
            let (input, rest) = body.split_at_checked(words.next()?.parse().ok()?)?;
            let notes = rest.get(..words.next()?.parse().ok()?)?;
            Some((status, input, notes, words.next()?.parse().ok()?))
        };
        let (status, input, notes, largest_size) =
            split().context("the invented input arrived in part")?;
        let status = match status {
            "Parsed" => Status::Parsed,
            "Refused" => Status::Refused,
            "Misread" => Status::Misread,
            "TooLong" => Status::TooLong,
            "Panicked" => Status::Panicked,
            "Opaque" => bail!("`parse` takes raw text with `remaining_text`, which states no form"),
            other => bail!("xtask and grid-utils do not agree on `{other}`"),
        };
        Ok(Self {
            status,
            input: input.into(),
            run,
            largest_size,
            notes: String::from_utf8_lossy(notes).into(),
        })
    }

    /// Empty unless the request was [`Request::noting`].
    pub fn notes(&self) -> Result<Vec<Note>> {
        notes::parse(&self.notes)
    }

    pub fn choices(&self) -> Result<Vec<Choice>> {
        Ok(notes::choices(&self.notes()?).collect())
    }
}
