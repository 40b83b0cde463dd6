//! Inputs that a problem's statement allows.
//!
//! They come from the problem's [`Generator`], or else from an [`Inventor`]. An inventor has one of
//! three sources for the layout: the solver's `parse`, the manifest's `input` text, or such a text
//! that is inferred from the samples. All three share the `schema` of limits and rules, the
//! `engine` that chooses values, and the `learning` of what nobody has stated.

mod calls;
mod described;
mod engine;
mod examples;
mod flat;
mod generator;
mod inventor;
mod learning;
mod parse;
mod recipe;
mod samples;
mod schema;
#[cfg(test)]
mod tests;
mod text;
mod validator;

use anyhow::Result;

pub use self::calls::as_json;
pub use self::engine::{Choice, Deviations, DraftStatus, InputDraft, InputSpec, Pattern};
pub use self::examples::{HelperJob, advice_on_inputs, build as build_example};
pub use self::generator::Generator;
pub use self::inventor::{Inventor, LayoutOrigin, MOST_BYTES, NothingToGoBy};
pub use self::parse::library_of;
pub use self::recipe::Recipe;
#[cfg(test)]
pub use self::schema::Span;
pub use self::schema::{Domain, FieldEffect, FieldId, Standing, unscaled};
pub use self::validator::Validator;
use crate::runner::Limits;
use crate::workspace::{Problem, Workspace};

/// A few legal inputs with every size at its limit. There are none if no limit is known.
pub fn largest_inputs(workspace: &Workspace, problem: &Problem) -> Result<Vec<Vec<u8>>> {
    let limits = Limits::of(&problem.facts);
    let validator = Validator::of(workspace, problem, &limits)?;
    let is_refused =
        |input: &[u8]| validator.as_ref().map_or(Ok(false), |it| Ok(it.refusal(input)?.is_some()));
    let inputs = match Generator::of(workspace, problem, None, &limits)? {
        Some(generator) => {
            let size = generator.largest_size(0, &is_refused)?;
            let recipes =
                size.map(|size| generator.longest(0, size, 4)).transpose()?.unwrap_or_default();
            recipes
                .into_iter()
                .take(2)
                .map(|recipe| generator.generate(recipe))
                .collect::<Result<_>>()?
        }
        None => largest_invented(workspace, problem, limits)?,
    };
    let legal = |input: Vec<u8>| is_refused(&input).map(|it| (!it).then_some(input)).transpose();
    inputs.into_iter().filter_map(legal).collect()
}

fn largest_invented(
    workspace: &Workspace,
    problem: &Problem,
    limits: Limits,
) -> Result<Vec<Vec<u8>>> {
    let mut inventor = match Inventor::of(workspace, problem, limits) {
        Err(error) if error.is::<NothingToGoBy>() => return Ok(Vec::new()),
        inventor => inventor?,
    };
    if inventor.origin == LayoutOrigin::Samples || inventor.schema.guessed().next().is_some() {
        return Ok(Vec::new());
    }
    inventor.be_patient();
    let (mut inputs, mut ceiling) = (Vec::new(), MOST_BYTES);
    for pattern in [Pattern::Highest, Pattern::Random] {
        let draft = inventor.largest(pattern, 0, &mut ceiling)?;
        inputs.extend((draft.status == DraftStatus::Whole).then_some(draft.input));
    }
    Ok(inputs)
}

/// Why the problem's rules refuse `input`, if they do. The validator decides where there is one.
pub fn refusal(workspace: &Workspace, problem: &Problem, input: &[u8]) -> Result<Option<String>> {
    let limits = Limits::of(&problem.facts);
    match Validator::of(workspace, problem, &limits)? {
        Some(validator) => validator.refusal(input),
        None => inventor::refusal(workspace, problem, input, limits),
    }
}
