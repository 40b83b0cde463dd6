//! The search for the smallest input that fails.
//!
//! Cutting pieces out of an input could make it invalid, so every candidate comes from the
//! generator. A round generates many, and tries those smaller than the best so far, smallest
//! first. It stops at the first failure, so a solver that hangs costs one time-out a round.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::{Counterexample, Programs, Recipe, Sample};
use crate::stress::parallel;
use crate::stress::referee::Finding;
use crate::ui::{self, warn};

const CANDIDATES_A_ROUND: usize = 600;
const MOST_ROUNDS: usize = 10;
/// The search ends after this many rounds in a row that find nothing shorter.
const IDLE_ROUNDS: usize = 2;
const PATIENCE: Duration = Duration::from_secs(30);

/// The same `run_seed` gives the same result, unless the search runs out of time, which it says.
pub fn smallest(programs: &Programs, mut best: Counterexample, run_seed: u64) -> Counterexample {
    let started = Instant::now();
    let has_time = || started.elapsed() < PATIENCE;
    let mut tried = HashSet::new();
    let mut seeds = fastrand::Rng::with_seed(run_seed).fork();
    let mut idle_rounds = 0;
    for _ in 0..MOST_ROUNDS {
        let length = best.sample.input.len();
        let _spinner = ui::spinner(format!("the smallest so far has {length} bytes"));
        let recipes = recipes_near(best.sample.recipe, seeds.u64(..));
        // We already have a failure to show, so a candidate that breaks a helper is just skipped.
        let mut candidates = parallel::find_all(recipes.len(), |index| {
            let sample = has_time().then(|| programs.generate(recipes[index]))?.ok()?;
            (rank(&sample) < rank(&best.sample)).then_some(sample)
        });
        candidates.sort_by(|a, b| (rank(a), a.recipe).cmp(&(rank(b), b.recipe)));
        candidates.retain(|sample| tried.insert(sample.input.clone()));
        let smaller = parallel::find_first(candidates.len(), |index| {
            let sample = candidates[index].clone();
            match has_time().then(|| programs.compare(&sample))?.ok()? {
                Finding::Failed(failure) => Some(Counterexample { sample, failure }),
                _ => None,
            }
        });
        best = smaller.unwrap_or(best);
        idle_rounds = if best.sample.input.len() < length { 0 } else { idle_rounds + 1 };
        if idle_rounds == IDLE_ROUNDS || !has_time() {
            break;
        }
    }
    if !has_time() {
        warn(format_args!("the search was cut short after {} s", PATIENCE.as_secs()));
    }
    best
}

/// Orders inputs by length, and those of one length by their text, which favours low digits.
fn rank(sample: &Sample) -> (usize, &[u8]) {
    (sample.input.len(), &sample.input)
}

/// Other seeds at sizes up to the failure's, and its own seed at smaller sizes.
fn recipes_near(failing: Recipe, round_seed: u64) -> Vec<Recipe> {
    let other_seeds = (0..CANDIDATES_A_ROUND).map(|i| Recipe::nth(round_seed, i, failing.size));
    let smaller_sizes = (1..failing.size).take(50).map(|size| Recipe { size, ..failing });
    other_seeds.chain(smaller_sizes).collect()
}
