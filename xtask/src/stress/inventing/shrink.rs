//! Shrinks a failure by its choices: fewer items, then smaller values.
//!
//! Every candidate is what `parse` makes of the edited choices, so it obeys the stated ranges.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::cuts::{Cuts, by_site};
use super::notes::{Choice, Note};
use super::request::{Invention, Pattern, Request, Status};
use super::search::Examiner;
use crate::runner::Verdict;
use crate::stress::parallel;
use crate::stress::referee::{Failure, Finding};
use crate::ui;

const PATIENCE: Duration = Duration::from_secs(30);
/// While a hang is shrunk, a run this long counts as one. The result is tried at the real limit.
const SHORT_TIME: Duration = Duration::from_millis(300);

/// An input with the choices that made it.
#[derive(Clone)]
pub struct Candidate {
    pub input: Vec<u8>,
    pub status: Status,
    pub choices: Vec<Choice>,
    tokens: usize,
}

impl Candidate {
    pub fn of(invention: Invention) -> Result<Self> {
        let notes = invention.notes()?;
        let tokens = notes.iter().filter(|note| matches!(note, Note::Token { .. })).count();
        let choices = super::notes::choices(&notes).collect();
        Ok(Self { input: invention.input, status: invention.status, choices, tokens })
    }

    fn rank(&self) -> impl Ord + use<> {
        let distances: Vec<_> = self.choices.iter().map(Choice::distance).collect();
        (self.tokens, self.input.len(), distances)
    }
}

#[derive(Clone)]
pub struct Counterexample {
    pub candidate: Candidate,
    pub failure: Failure,
}

/// The same `seed` gives the same result, unless the search runs out of time, which it says.
pub fn smallest(examiner: &Examiner, first: Counterexample, seed: u64) -> Result<Counterexample> {
    let hangs = first.failure.outcome.verdict == Verdict::TimeLimit;
    let hasty = examiner.with_time_at_most(if hangs { SHORT_TIME } else { Duration::MAX });
    let mut shrinker = Shrinker {
        examiner: &hasty,
        best: first.clone(),
        harmless: Mutex::default(),
        started: Instant::now(),
        spinner: ui::spinner("shrinking".into()),
    };
    shrinker.shrink();
    if shrinker.start_afresh(seed) {
        shrinker.shrink();
    }
    if !shrinker.has_time() {
        ui::warn(format_args!("the search was cut short after {} s", PATIENCE.as_secs()));
    }
    if !hangs {
        return Ok(shrinker.best);
    }
    let candidate = shrinker.best.candidate;
    Ok(match examiner.examine_anew(&candidate)? {
        Finding::Failed(failure) => Counterexample { candidate, failure },
        _ => first,
    })
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    best: Counterexample,
    /// Inputs that are known not to fail. The other program may be slow to start.
    harmless: Mutex<HashSet<Vec<u8>>>,
    started: Instant,
    spinner: ProgressBar,
}

impl Shrinker<'_> {
    fn shrink(&mut self) {
        while self.has_time() {
            let before = self.best.candidate.rank();
            self.remove_items();
            self.clear_sites();
            self.lower_values();
            self.lower_pairs();
            if self.best.candidate.rank() == before {
                break;
            }
        }
    }

    fn has_time(&self) -> bool {
        self.started.elapsed() < PATIENCE
    }

    fn choices(&self) -> &[Choice] {
        &self.best.candidate.choices
    }

    fn remove_items(&mut self) {
        /// Past this, a size is only lowered, and its items are not tried one by one.
        const MOST_ITEMS: i128 = 200;
        let inventor = self.examiner.inventor;
        let mut index = 0;
        while let Some(&choice) = self.choices().get(index) {
            if inventor.is_size(&choice) || inventor.bounds.contains(&choice.site) {
                self.lower(&[index]);
                let count = self.choices().get(index).map_or(0, |size| size.value);
                for item in (0..if count > MOST_ITEMS { 0 } else { count }).rev() {
                    self.remove_item(index, item as usize);
                }
            }
            index += 1;
        }
    }

    fn remove_item(&mut self, size: usize, item: usize) {
        let choices = self.choices();
        let Some(choice) = choices.get(size).filter(|it| it.value > it.low.max(0)) else { return };
        if let Some(lowered) = self.replay(&self.with_value(&[size], choice.value - 1)) {
            let edits = Cuts::new(choices, size, &lowered.choices).without(item);
            self.try_edits(&edits);
        }
    }

    /// Sets ever shorter runs of each site's values to their simplest, which soon clears a grid.
    fn clear_sites(&mut self) {
        for (site, values) in by_site(self.choices()) {
            let mut length = values.len();
            while length > 1 {
                for start in (0..values.len()).step_by(length) {
                    let mut edit = self.choices().to_vec();
                    let run = edit.iter_mut().filter(|it| it.site == site).skip(start).take(length);
                    run.for_each(|choice| choice.value = choice.simplest());
                    self.try_edits(&[edit]);
                }
                length /= 2;
            }
        }
    }

    /// Equal numbers are also lowered together, as their tie may be what fails.
    fn lower_values(&mut self) {
        for index in 0..self.choices().len() {
            self.lower_a_little(&[index]);
        }
        let mut ties = BTreeMap::<i128, Vec<usize>>::new();
        for (index, choice) in self.choices().iter().enumerate() {
            if self.is_plain_number(choice) {
                ties.entry(choice.value).or_default().push(index);
            }
        }
        ties.into_values().for_each(|tie| self.lower(&tie));
        for index in 0..self.choices().len() {
            self.lower(&[index]);
        }
    }

    /// A failure may hang on a difference, as of a capacity and a weight. Each of the two can then
    /// be lowered only a step at a time, but both can be lowered far together.
    fn lower_pairs(&mut self) {
        /// The largest values are the ones that are stuck, and each pair costs several runs.
        const MOST_VALUES: usize = 5;
        const LEAST_DISTANCE: u128 = 10;
        let mut large: Vec<_> = self.choices().iter().copied().enumerate().collect();
        large.retain(|(_, it)| self.is_plain_number(it) && it.distance() >= LEAST_DISTANCE);
        large.sort_by_key(|(_, choice)| Reverse(choice.distance()));
        large.truncate(MOST_VALUES);
        for (place, &(larger, _)) in large.iter().enumerate() {
            for &(smaller, _) in &large[place + 1..] {
                self.lower(&[smaller, larger]);
            }
        }
    }

    fn is_plain_number(&self, choice: &Choice) -> bool {
        choice.kind.is_number() && !self.examiner.inventor.is_size(choice)
    }

    /// Tries the few simplest values, and says whether one of them fails.
    fn lower_a_little(&mut self, indices: &[usize]) -> bool {
        let Some(&choice) = self.choices().get(indices[0]) else { return false };
        let (simplest, way) = (choice.simplest(), choice.value - choice.simplest());
        let steps = (0..way.abs().min(4)).map(|step| simplest + step * way.signum());
        let edits: Vec<_> = steps.map(|value| self.with_value(indices, value)).collect();
        self.try_edits(&edits)
    }

    /// Bisects between the simplest value and the one that fails.
    fn lower(&mut self, indices: &[usize]) {
        if self.lower_a_little(indices) {
            return;
        }
        let Some(&choice) = self.choices().get(indices[0]) else { return };
        let (mut passing, mut failing) = (choice.simplest(), choice.value);
        // Most values cannot move at all, which one step shows sooner than a bisection.
        let next = failing - (failing - passing).signum();
        if next == failing || !self.try_edits(&[self.with_value(indices, next)]) {
            return;
        }
        failing = next;
        while passing.abs_diff(failing) > 1 && self.has_time() {
            let middle = passing.midpoint(failing);
            if self.try_edits(&[self.with_value(indices, middle)]) {
                failing = middle;
            } else {
                passing = middle;
            }
        }
    }

    /// A shorter failure may have nothing in common with this one, so new inputs are tried too.
    fn start_afresh(&mut self, seed: u64) -> bool {
        const INVENTED: usize = 600;
        const TRIED: usize = 200;
        let mut shorter = parallel::find_all(INVENTED, |index| {
            let pattern = [Pattern::Mixed, Pattern::Small][index % 2];
            let seed = fastrand::Rng::with_seed(!seed ^ (index as u64) << 32).u64(..);
            let request = Request::fresh(pattern, seed, 2 + index / 2 % 3);
            let candidate =
                self.invent(request.most_tokens(self.best.candidate.tokens.checked_sub(1)?))?;
            Some((index, candidate)).filter(|(_, it)| it.status == Status::Parsed)
        });
        shorter.sort_by_key(|(index, _)| *index);
        let mut distinct = HashSet::new();
        let shorter = shorter.into_iter().map(|(_, candidate)| candidate);
        let mut shorter: Vec<_> =
            shorter.filter(|it| distinct.insert(it.input.clone())).take(TRIED).collect();
        shorter.sort_by_key(Candidate::rank);
        let found = parallel::find_first(shorter.len(), |it| self.examine(shorter[it].clone()));
        self.adopt(found)
    }

    /// Gives the first of `indices` this `value`, and moves the others by as much.
    fn with_value(&self, indices: &[usize], value: i128) -> Vec<Choice> {
        let mut edit = self.choices().to_vec();
        let step = edit.get(indices[0]).map_or(0, |first| value.saturating_sub(first.value));
        for &index in indices {
            if let Some(choice) = edit.get_mut(index) {
                choice.value = choice.value.saturating_add(step);
            }
        }
        edit
    }

    /// Takes the first edit that is smaller and still fails, and says whether there was one.
    fn try_edits(&mut self, edits: &[Vec<Choice>]) -> bool {
        let edits: Vec<_> = edits.iter().filter(|edit| *edit != self.choices()).collect();
        if edits.is_empty() {
            return false;
        }
        let found = parallel::find_first(edits.len(), |it| self.examine(self.replay(edits[it])?));
        self.adopt(found)
    }

    fn adopt(&mut self, found: Option<Counterexample>) -> bool {
        let Some(found) = found else { return false };
        let length = found.candidate.input.len();
        self.spinner.set_message(format!("the smallest so far has {length} bytes"));
        self.best = found;
        true
    }

    fn replay(&self, choices: &[Choice]) -> Option<Candidate> {
        self.invent(Request::replay(choices).most_tokens(self.best.candidate.tokens))
    }

    /// We already have a failure to show, so here and in `examine` an error just skips a candidate.
    fn invent(&self, request: Request) -> Option<Candidate> {
        let invention =
            self.has_time().then(|| self.examiner.inventor.invent(&request.noting()))?;
        Candidate::of(invention.ok()?).ok()
    }

    fn examine(&self, candidate: Candidate) -> Option<Counterexample> {
        let harmless = || self.harmless.lock().expect("no holder panics");
        let is_worth_trying = candidate.status == self.best.candidate.status
            && candidate.rank() < self.best.candidate.rank()
            && !harmless().contains(&candidate.input)
            && self.has_time();
        match is_worth_trying.then(|| self.examiner.examine_anew(&candidate))?.ok()? {
            Finding::Failed(failure) => Some(Counterexample { candidate, failure }),
            _ => {
                harmless().insert(candidate.input);
                None
            }
        }
    }
}
