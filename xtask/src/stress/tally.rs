//! What became of the inputs that did not fail.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::referee::{Finding, Obstacle};
use super::supplier::Candidate;
use crate::inputs::{DraftStatus, FieldId};
use crate::ui;

/// Each time-out of another program costs seconds, so the run ends after this many.
pub const MOST_TIME_OUTS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum InputFate {
    Passed,
    Discarded,
    SetAside,
}

/// Of several like it, the one with the lowest index is kept, whichever came first.
pub struct FirstOfKind<T> {
    index: usize,
    pub input: Vec<u8>,
    pub cause: T,
}

/// All counts are of distinct inputs, or a few trivial ones would hide that no other gets through.
#[derive(Default)]
pub struct Coverage {
    pub passed: usize,
    pub discarded: usize,
    pub set_aside: usize,
    pub time_outs: usize,
    /// How many inputs have been made, with repeats.
    pub made: usize,
    /// How many attempts came to nothing, since their first values left no way to obey the rules.
    pub unfit: usize,
    /// How often a generator has printed an input again that had passed.
    pub repeats: usize,
    pub first_discarded: Option<FirstOfKind<String>>,
    pub first_set_aside: Option<FirstOfKind<Obstacle>>,
    /// The highest value of each field, and the most bytes, in the inputs that passed.
    pub highest: BTreeMap<FieldId, i128>,
    pub most_bytes: usize,
    /// Whether the run ended because no new input came up.
    pub is_exhausted: bool,
    pub time: Duration,
    /// By the hash of each input.
    fates: HashMap<u64, InputFate>,
}

pub struct Tally {
    coverage: Mutex<Coverage>,
    hasher: RandomState,
    started: Instant,
    bar: ProgressBar,
}

impl Tally {
    pub fn new(wanted: usize) -> Self {
        let (hasher, bar) = (RandomState::new(), ui::bar(wanted as u64));
        Self { coverage: Mutex::default(), hasher, started: Instant::now(), bar }
    }

    /// Says whether there is nothing to learn from `candidate`: it is a repeat, or came to nothing.
    pub fn passes_over(&self, candidate: &Candidate) -> bool {
        let (hash, mut coverage) = (self.hasher.hash_one(candidate.input()), self.coverage());
        coverage.made += 1;
        if matches!(candidate, Candidate::Invented { draft, .. } if draft.status == DraftStatus::Unfit)
        {
            coverage.unfit += 1;
            return true;
        }
        let fate = coverage.fates.get(&hash).copied();
        fate.inspect(|&fate| coverage.count_repeat(candidate, fate)).is_some()
    }

    pub fn add(&self, index: usize, candidate: &Candidate, finding: Finding) {
        let (hash, mut coverage) = (self.hasher.hash_one(candidate.input()), self.coverage());
        let input = candidate.input();
        let is_new = usize::from(!coverage.fates.contains_key(&hash));
        let fate = match finding {
            Finding::Failed(_) => return,
            Finding::Passed => {
                coverage.passed += is_new;
                coverage.note_sizes(candidate);
                InputFate::Passed
            }
            Finding::Discarded(cause) => {
                coverage.discarded += is_new;
                FirstOfKind { index, input: input.into(), cause }
                    .compete_for(&mut coverage.first_discarded);
                InputFate::Discarded
            }
            Finding::SetAside(cause) => {
                coverage.set_aside += is_new;
                coverage.time_outs += usize::from(cause.is_time_out);
                FirstOfKind { index, input: input.into(), cause }
                    .compete_for(&mut coverage.first_set_aside);
                InputFate::SetAside
            }
        };
        if coverage.fates.insert(hash, fate).is_some() {
            coverage.count_repeat(candidate, fate);
        }
        self.bar.set_position(coverage.legal() as u64);
    }

    pub fn coverage(&self) -> MutexGuard<'_, Coverage> {
        self.coverage.lock().expect("no holder panics")
    }

    pub fn finish(self) -> Coverage {
        self.bar.finish_and_clear();
        let coverage = std::mem::take(&mut *self.coverage());
        Coverage { time: self.started.elapsed(), ..coverage }
    }
}

impl<T> FirstOfKind<T> {
    fn compete_for(self, kept: &mut Option<Self>) {
        if kept.as_ref().is_none_or(|kept| self.index < kept.index) {
            *kept = Some(self);
        }
    }
}

impl Coverage {
    /// How many inputs nobody has refused.
    pub fn legal(&self) -> usize {
        self.passed + self.repeats + self.set_aside
    }

    pub fn distinct(&self) -> usize {
        self.fates.len()
    }

    pub fn discards_nearly_all(&self) -> bool {
        self.discarded * 100 > self.distinct() * 95
    }

    /// Whether more inputs would only be set aside too.
    pub fn is_hopeless(&self) -> bool {
        const ENOUGH: usize = 100;
        (self.passed == 0 && self.set_aside >= ENOUGH) || self.time_outs >= MOST_TIME_OUTS
    }

    /// A generator is run as often as was asked for, whether it repeats itself or not.
    fn count_repeat(&mut self, candidate: &Candidate, fate: InputFate) {
        let is_generated = matches!(candidate, Candidate::Generated { .. });
        self.repeats += usize::from(is_generated && fate == InputFate::Passed);
    }

    fn note_sizes(&mut self, candidate: &Candidate) {
        self.most_bytes = self.most_bytes.max(candidate.input().len());
        let Candidate::Invented { draft, .. } = candidate else { return };
        // The cells of a grid come in a long run of one field, which takes one look-up.
        for run in draft.choices.chunk_by(|a, b| a.field == b.field) {
            let highest = self.highest.entry(run[0].field).or_insert(i128::MIN);
            *highest = run.iter().map(|choice| choice.value).fold(*highest, i128::max);
        }
    }
}
