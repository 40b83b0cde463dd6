//! Shrinks a generated input, by trying other seeds and smaller sizes.
//!
//! Cutting pieces out of an input could make it invalid, so every candidate comes from the
//! generator. A round generates many, and tries those smaller than the best so far, smallest
//! first. It stops at the first failure, so a solver that hangs costs one time-out a round.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::files::fingerprint;
use crate::inputs::{Generator, Recipe};
use crate::stress::referee::{Finding, Referee, SolverFailure};
use crate::stress::search::Counterexample;
use crate::stress::supplier::Candidate;
use crate::{parallel, ui};

const CANDIDATES_A_ROUND: usize = 600;
/// A batch that brings no new input ends the round, since the generator has little else to give.
const CANDIDATES_A_BATCH: usize = 50;
const MOST_ROUNDS: usize = 10;
/// The search ends after this many rounds in a row that find nothing shorter.
const IDLE_ROUNDS: usize = 2;

pub struct FailingRecipe {
    pub recipe: Recipe,
    pub input: Vec<u8>,
    pub failure: SolverFailure,
}

pub fn smallest(
    generator: &Generator,
    referee: &Referee,
    mut best: FailingRecipe,
    run_seed: u64,
    deadline: Instant,
) -> Counterexample {
    let has_time = || Instant::now() < deadline;
    let mut seen = HashSet::new();
    let mut seeds = fastrand::Rng::with_seed(run_seed).fork();
    let mut idle_rounds = 0;
    for _ in 0..MOST_ROUNDS {
        let length = best.input.len();
        let _spinner = ui::spinner(format!("the smallest so far has {length} bytes"));
        let recipes = recipes_near(best.recipe, seeds.u64(..));
        let mut candidates = Vec::new();
        for batch in recipes.chunks(CANDIDATES_A_BATCH) {
            // We already have a failure to show, so a candidate that breaks a helper is skipped.
            let mut made = parallel::find_all(batch.len(), |index| {
                let input = has_time().then(|| generator.generate(batch[index]))?.ok()?;
                Some((input, batch[index]))
            });
            made.sort_by_key(|&(_, recipe)| recipe);
            made.retain(|(input, _)| seen.insert(fingerprint(input)));
            if made.is_empty() {
                break;
            }
            candidates.extend(made.into_iter().filter(|it| rank(&it.0) < rank(&best.input)));
        }
        candidates.sort_by(|a, b| rank(&a.0).cmp(&rank(&b.0)));
        let smaller = parallel::find_first(candidates.len(), |index| {
            let (input, recipe) = candidates[index].clone();
            match has_time().then(|| referee.examine(&input, false, Duration::MAX))?.ok()? {
                Finding::Failed(failure) => Some(FailingRecipe { recipe, input, failure }),
                _ => None,
            }
        });
        best = smaller.unwrap_or(best);
        idle_rounds = if best.input.len() < length { 0 } else { idle_rounds + 1 };
        if idle_rounds == IDLE_ROUNDS || !has_time() {
            break;
        }
    }
    let FailingRecipe { recipe, input, failure } = best;
    Counterexample { candidate: Candidate::Generated { recipe, input }, failure }
}

/// Orders inputs by length, and those of one length by their text, which favours low digits.
fn rank(input: &[u8]) -> (usize, &[u8]) {
    (input.len(), input)
}

/// The failure's own seed at smaller sizes, and other seeds at sizes up to its own.
fn recipes_near(failing: Recipe, round_seed: u64) -> Vec<Recipe> {
    let other_seeds = (0..CANDIDATES_A_ROUND).map(|i| Recipe::nth(round_seed, i, failing.size));
    let smaller_sizes = (1..failing.size).take(50).map(|size| Recipe { size, ..failing });
    smaller_sizes.chain(other_seeds).collect()
}
