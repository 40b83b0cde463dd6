//! The run over many inputs, up to the first that fails.

use std::time::Duration;

use anyhow::{Result, bail};

use super::referee::{Finding, Obstacle, Referee, SolverFailure};
use super::session::StressSession;
use super::supplier::{Candidate, SearchScope, Supplier};
use super::tally::{Coverage, MOST_TIME_OUTS, Tally};
use crate::inputs::{Generator, Recipe};
use crate::parallel;
use crate::runner::text;

/// The run stops to take stock after each round, so that its end does not depend on the cores.
const ROUND: usize = 100;
/// For each input that is wanted, this many may be tried.
const MOST_TRIES: usize = 10;
/// Fewer inputs than this do not show that nearly all are discarded.
const FAIR_TRIAL: usize = 2_000;
/// After this many inputs in a row that were all known, there are taken to be no others.
const MOST_REPEATS: usize = 200;

#[derive(Clone)]
pub struct Counterexample {
    pub candidate: Candidate,
    pub failure: SolverFailure,
}

pub enum SearchResult {
    Failed(Box<Counterexample>),
    Survived(Box<Coverage>),
}

struct SearchProgress<'a> {
    session: &'a StressSession<'a>,
    supplier: &'a Supplier,
    referee: &'a Referee<'a>,
    tally: Tally,
    tried: usize,
}

/// Where the samples leave doubts, the first inputs are like them, and the rest may differ.
pub fn run(
    session: &StressSession,
    supplier: &Supplier,
    referee: &Referee,
) -> Result<SearchResult> {
    let cases = session.options.cases;
    let mut search =
        SearchProgress { session, supplier, referee, tally: Tally::new(cases), tried: 0 };
    let careful = if supplier.has_doubts() { (2 * cases).div_ceil(5) } else { cases };
    let mut found = search.until(careful, false)?;
    if found.is_none() && supplier.has_doubts() {
        found = search.until(cases, true)?;
    }
    let coverage = search.tally.finish();
    Ok(found.map_or_else(
        || SearchResult::Survived(Box::new(coverage)),
        |it| SearchResult::Failed(Box::new(it)),
    ))
}

impl SearchProgress<'_> {
    /// Goes on until `wanted` legal inputs have been tried in all, or there is no hope of that.
    fn until(&mut self, wanted: usize, is_daring: bool) -> Result<Option<Counterexample>> {
        let (start, mut repeats) = (self.tried, 0);
        let most_tries =
            FAIR_TRIAL.max(MOST_TRIES * wanted.saturating_sub(self.tally.coverage().legal()));
        loop {
            let (tried, mut coverage) = (self.tried - start, self.tally.coverage());
            coverage.is_exhausted = repeats >= MOST_REPEATS;
            let is_starved = tried >= FAIR_TRIAL && coverage.discards_nearly_all();
            if coverage.legal() >= wanted
                || tried >= most_tries
                || is_starved
                || coverage.is_exhausted
                || coverage.is_hopeless()
            {
                return Ok(None);
            }
            let (count, known) = (ROUND.min(wanted - coverage.legal()), coverage.distinct());
            drop(coverage);
            let attempt = |index| self.attempt(self.tried + index, is_daring).transpose();
            if let Some(found) = parallel::find_first(count, attempt) {
                return found.map(Some);
            }
            self.tried += count;
            repeats = if self.tally.coverage().distinct() == known { repeats + count } else { 0 };
        }
    }

    fn attempt(&self, index: usize, is_daring: bool) -> Result<Option<Counterexample>> {
        let time_outs = self.tally.coverage().time_outs;
        if time_outs >= MOST_TIME_OUTS {
            return Ok(None);
        }
        // A program that counts up to a value near its limit would time out again and again.
        let scope = SearchScope { is_daring, is_small: time_outs >= MOST_TIME_OUTS / 2 };
        let candidate = self.supplier.nth(self.session, index, scope)?;
        if self.tally.passes_over(&candidate) {
            return Ok(None);
        }
        let finding = match &candidate {
            Candidate::Generated { input, .. } => {
                self.referee.examine(input, false, Duration::MAX)?
            }
            Candidate::Invented { draft, .. } => {
                self.referee.examine_draft(draft, Duration::MAX)?
            }
        };
        match (finding, &candidate, self.supplier) {
            (Finding::Failed(failure), ..) => {
                return Ok(Some(Counterexample { candidate, failure }));
            }
            (
                Finding::SetAside(obstacle),
                Candidate::Generated { recipe, input },
                Supplier::Generator(generator),
            ) if self.is_brute(&obstacle) => {
                return broken_brute(&obstacle, generator, *recipe, input);
            }
            (finding, ..) => self.tally.add(index, &candidate, finding),
        }
        Ok(None)
    }

    fn is_brute(&self, obstacle: &Obstacle) -> bool {
        self.referee
            .other
            .as_ref()
            .is_some_and(|it| it.is_brute && obstacle.culprit == format!("`{}`", it.program.name))
    }
}

/// A generator's inputs are legal, so a brute force that fails on one is broken.
fn broken_brute<T>(
    obstacle: &Obstacle,
    generator: &Generator,
    recipe: Recipe,
    input: &[u8],
) -> Result<T> {
    let (Obstacle { culprit, report, is_over_a_limit, .. }, size) = (obstacle, recipe.size);
    let advice = (*is_over_a_limit && size > 1)
        .then(|| format!("\nif size {size} is just too much for it, lower --max-size"));
    bail!(
        "the brute force is broken: {culprit} {report}\non this input, from `{}`:\n  {}{}",
        generator.call(recipe),
        text::first_lines(input, 10).join("\n  "),
        advice.unwrap_or_default(),
    );
}
