//! Turns the first input that fails into a small one.

mod choices;
mod cuts;
mod seeds;

use std::time::{Duration, Instant};

use anyhow::Result;

use super::referee::Referee;
use super::search::Counterexample;
use super::supplier::{Candidate, Supplier};
use crate::ui;

const PATIENCE: Duration = Duration::from_secs(30);

/// The same `seed` gives the same result, unless the search runs out of time, which it says.
pub fn smallest(
    supplier: &Supplier,
    referee: &Referee,
    first: Counterexample,
    seed: u64,
) -> Result<Counterexample> {
    ui::say("an input failed; searching for a smaller one");
    let deadline = Instant::now() + PATIENCE;
    let Counterexample { candidate, failure } = first;
    let smallest = match (supplier, candidate) {
        (Supplier::Generator(generator), Candidate::Generated { recipe, input }) => {
            seeds::smallest(
                generator,
                referee,
                seeds::FailingRecipe { recipe, input, failure },
                seed,
                deadline,
            )
        }
        (Supplier::Inventor(inventor), Candidate::Invented { draft, deviations }) => {
            choices::smallest(
                inventor,
                referee,
                choices::FailingDraft { draft, deviations, failure },
                seed,
                deadline,
            )?
        }
        (_, candidate) => Counterexample { candidate, failure },
    };
    if Instant::now() >= deadline {
        ui::warn(format_args!("the search was cut short after {} s", PATIENCE.as_secs()));
    }
    Ok(smallest)
}
