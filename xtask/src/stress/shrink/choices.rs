//! Shrinks an invented input by its choices: fewer items, then smaller values.
//!
//! Every candidate is what the inventor makes of the edited choices, so it obeys the limits and
//! the rules.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::cuts::{Cuts, by_field};
use crate::inputs::{
    Choice, Deviations, Domain, DraftStatus, FieldEffect, InputDraft, InputSpec, Inventor, Pattern,
};
use crate::runner::Verdict;
use crate::stress::referee::{Finding, Referee, SolverFailure};
use crate::stress::search::Counterexample;
use crate::stress::supplier::Candidate;
use crate::{parallel, ui};

/// While a hang is shrunk, a run this long counts as one. The result is tried at the real limit.
const SHORT_TIME: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct FailingDraft {
    pub draft: InputDraft,
    pub deviations: Deviations,
    pub failure: SolverFailure,
}

fn rank(draft: &InputDraft) -> impl Ord + use<> {
    let distances: Vec<_> = draft.choices.iter().map(Choice::distance).collect();
    (draft.tokens, draft.input.len(), distances)
}

pub fn smallest(
    inventor: &Inventor,
    referee: &Referee,
    first: FailingDraft,
    seed: u64,
    deadline: Instant,
) -> Result<Counterexample> {
    let first = prefer_wrong_answer(inventor, referee, first, seed, deadline);
    let hangs = first.failure.outcome.verdict == Verdict::TimeLimit;
    let mut shrinker = Shrinker {
        inventor,
        referee,
        time: if hangs { SHORT_TIME } else { Duration::MAX },
        best: first.clone(),
        harmless: Mutex::default(),
        deadline,
        spinner: ui::spinner("shrinking".into()),
    };
    shrinker.give_up_deviations(seed);
    shrinker.shrink();
    if shrinker.start_afresh(seed) {
        shrinker.shrink();
    }
    let mut best = shrinker.best;
    if hangs {
        best = match referee.examine_draft(&best.draft, Duration::MAX)? {
            Finding::Failed(failure) => FailingDraft { failure, ..best },
            _ => first,
        };
    }
    let FailingDraft { draft, deviations, failure } = best;
    Ok(Counterexample { candidate: Candidate::Invented { draft, deviations }, failure })
}

/// Right solvers crash and hang on illegal input too, so where nobody has vouched for the inputs, a
/// wrong answer is the better evidence.
fn prefer_wrong_answer(
    inventor: &Inventor,
    referee: &Referee,
    first: FailingDraft,
    seed: u64,
    deadline: Instant,
) -> FailingDraft {
    const FRESH: usize = 150;
    if first.failure.is_wrong_answer() || referee.validator.is_some() || referee.other.is_none() {
        return first;
    }
    // Half of the time is left for shrinking.
    let deadline = Instant::now() + deadline.saturating_duration_since(Instant::now()) / 2;
    let found = parallel::find_first(FRESH, |index| {
        let deviations = first.deviations.clone();
        let spec = InputSpec { deviations, ..fresh(seed, index, 2 + index % 12) };
        let draft = (Instant::now() < deadline).then(|| inventor.invent(&spec))?.ok()?;
        match referee.examine_draft(&draft, SHORT_TIME).ok()? {
            Finding::Failed(failure) if failure.is_wrong_answer() => {
                Some(FailingDraft { draft, deviations: spec.deviations, failure })
            }
            _ => None,
        }
    });
    found.unwrap_or(first)
}

struct Shrinker<'a> {
    inventor: &'a Inventor,
    referee: &'a Referee<'a>,
    /// How long the solver may take.
    time: Duration,
    best: FailingDraft,
    /// Inputs that are known not to fail. The other program may be slow to start.
    harmless: Mutex<HashSet<Vec<u8>>>,
    deadline: Instant,
    spinner: ProgressBar,
}

impl Shrinker<'_> {
    /// Looks for a failure that is more like the samples, one deviation at a time.
    fn give_up_deviations(&mut self, seed: u64) {
        const FRESH: usize = 150;
        let mut kept = 0;
        loop {
            let mut fewer = self.best.deviations.clone();
            let is_last = kept == fewer.ignored.len();
            if !is_last {
                fewer.ignored.remove(kept);
            } else if !std::mem::take(&mut fewer.passes_samples) {
                return;
            }
            let spec = |index| {
                if index == 0 {
                    InputSpec::replay(self.choices())
                } else {
                    fresh(seed, index, 2 + index % 12)
                }
            };
            let found = parallel::find_first(FRESH, |index| {
                let draft = self.invent(InputSpec { deviations: fewer.clone(), ..spec(index) })?;
                let failure = self.failure_on(&draft)?;
                Some(FailingDraft { draft, deviations: fewer.clone(), failure })
            });
            kept += usize::from(!self.adopt(found));
            if is_last {
                return;
            }
        }
    }

    fn shrink(&mut self) {
        while self.has_time() {
            let before = rank(&self.best.draft);
            self.remove_items();
            self.clear_fields();
            self.lower_values();
            self.lower_pairs();
            if rank(&self.best.draft) == before {
                break;
            }
        }
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn choices(&self) -> &[Choice] {
        &self.best.draft.choices
    }

    fn remove_items(&mut self) {
        /// Past this, a size is only lowered, and its items are not tried one by one.
        const MOST_ITEMS: i128 = 200;
        let mut index = 0;
        while let Some(&choice) = self.choices().get(index) {
            if self.inventor.schema.field(choice.field).effect != FieldEffect::None {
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
        let Some(choice) = choices.get(size).filter(|it| it.value > it.span.low.max(0)) else {
            return;
        };
        if let Some(lowered) = self.replay(&self.with_value(&[size], choice.value - 1)) {
            let edits = Cuts::new(choices, size, &lowered.choices).without(item);
            self.try_edits(&edits);
        }
    }

    /// Sets ever shorter runs of each field's values to their simplest, which soon clears a grid.
    fn clear_fields(&mut self) {
        for (field, values) in by_field(self.choices()) {
            let mut length = values.len();
            while length > 1 {
                for start in (0..values.len()).step_by(length) {
                    let mut edit = self.choices().to_vec();
                    let run =
                        edit.iter_mut().filter(|it| it.field == field).skip(start).take(length);
                    run.for_each(|choice| choice.value = choice.span.simplest());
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
        let field = self.inventor.schema.field(choice.field);
        field.domain == Domain::Number && field.effect != FieldEffect::Size
    }

    /// Tries the few simplest values, and says whether one of them fails.
    fn lower_a_little(&mut self, indices: &[usize]) -> bool {
        let Some(&choice) = self.choices().get(indices[0]) else { return false };
        let (simplest, way) = (choice.span.simplest(), choice.value - choice.span.simplest());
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
        let (mut passing, mut failing) = (choice.span.simplest(), choice.value);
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
            let (most_tokens, deviations) =
                (self.best.draft.tokens.checked_sub(1)?, self.best.deviations.clone());
            let draft = self.invent(InputSpec {
                most_tokens,
                deviations,
                ..fresh(!seed, index, 2 + index / 2 % 3)
            })?;
            (draft.status == DraftStatus::Whole).then_some(draft)
        });
        let mut distinct = HashSet::new();
        shorter.retain(|draft| distinct.insert(draft.input.clone()));
        shorter.truncate(TRIED);
        shorter.sort_by_key(rank);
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

    fn adopt(&mut self, found: Option<FailingDraft>) -> bool {
        let Some(found) = found else { return false };
        let length = found.draft.input.len();
        self.spinner.set_message(format!("the smallest so far has {length} bytes"));
        self.best = found;
        true
    }

    fn replay(&self, choices: &[Choice]) -> Option<InputDraft> {
        let (most_tokens, deviations) = (self.best.draft.tokens, self.best.deviations.clone());
        self.invent(InputSpec { most_tokens, deviations, ..InputSpec::replay(choices) })
    }

    /// We already have a failure to show, so here and below an error just skips a candidate.
    fn invent(&self, spec: InputSpec) -> Option<InputDraft> {
        self.has_time().then(|| self.inventor.invent(&spec))?.ok()
    }

    fn examine(&self, draft: InputDraft) -> Option<FailingDraft> {
        let failure =
            (rank(&draft) < rank(&self.best.draft)).then(|| self.failure_on(&draft))??;
        Some(FailingDraft { draft, deviations: self.best.deviations.clone(), failure })
    }

    /// Whether `failure` may replace the best so far. See [`prefer_wrong_answer`].
    fn is_as_telling(&self, failure: &SolverFailure) -> bool {
        failure.is_wrong_answer()
            || !self.best.failure.is_wrong_answer()
            || self.referee.validator.is_some()
    }

    fn failure_on(&self, draft: &InputDraft) -> Option<SolverFailure> {
        let harmless = || self.harmless.lock().expect("no holder panics");
        let is_worth_trying = draft.status == self.best.draft.status
            && !harmless().contains(&draft.input)
            && self.has_time();
        match is_worth_trying.then(|| self.referee.examine_draft(draft, self.time))?.ok()? {
            Finding::Failed(failure) if self.is_as_telling(&failure) => Some(failure),
            _ => {
                harmless().insert(draft.input.clone());
                None
            }
        }
    }
}

/// The spec for new input number `index`.
fn fresh(seed: u64, index: usize, size: usize) -> InputSpec {
    let seed = fastrand::Rng::with_seed(seed ^ (index as u64) << 32).u64(..);
    InputSpec::fresh([Pattern::Mixed, Pattern::Small][index % 2], seed, size)
}
