//! Turns what a user pastes or pipes into cases.

mod companion;
mod examples;
mod leetcode;
mod markup;
mod reading;
mod sample;
mod statement;
mod table;

use anyhow::{Context, Result};

pub use self::companion::{CompanionProblem, CompanionTest};
pub use self::examples::Examples;
pub use self::markup::unescaped;
use self::reading::Given;
pub use self::reading::Sources;
pub use self::sample::Sample;
use crate::function::Signature;
use crate::runner::Case;
use crate::workspace::{Problem, Testdata, Workspace};

/// Reads one sample of `problem`, or all the examples of its function.
pub fn read(workspace: &Workspace, problem: &Problem, sources: &Sources) -> Result<Examples> {
    let signature = match problem.facts.signature {
        Some(_) => Signature::if_readable(workspace, problem)?,
        None => Signature::of(workspace, problem)?,
    };
    match reading::read_given(sources, problem.is_judged_without_answers(), signature.as_ref())? {
        Given::Table { text, signature } => examples::from_table(&text, signature),
        Given::One(sample) => examples::from_sample(sample, signature.as_ref()),
    }
}

/// Where a sample is after [`save`].
pub enum Saved {
    New(Case),
    Already(Case),
}

/// Saves each sample as the next free `sample-N`, unless a case holds it already. With a `name`,
/// every sample is saved, and several are numbered.
pub fn save(
    workspace: &Workspace,
    testdata: &Testdata,
    name: Option<&str>,
    samples: &[Sample],
) -> Result<Vec<Saved>> {
    let save_as = |sample: &Sample, case| sample.save_as(&case).map(|()| Saved::New(case));
    let Some(name) = name else {
        let save_if_new = |sample: &Sample| match sample.find_in(testdata)? {
            Some(same) => Ok(Saved::Already(same)),
            None => save_as(sample, Case::next_free(testdata, "sample")),
        };
        return samples.iter().map(save_if_new).collect();
    };
    let free = |number| match samples {
        [_] => free_case(workspace, testdata, name),
        _ => free_case(workspace, testdata, &format!("{name}-{number}")),
    };
    let cases = (1..=samples.len()).map(free).collect::<Result<Vec<_>>>()?;
    samples.iter().zip(cases).map(|(sample, case)| save_as(sample, case)).collect()
}

/// The new case called `name`. It is an error if that name is taken.
pub fn free_case(workspace: &Workspace, testdata: &Testdata, name: &str) -> Result<Case> {
    Case::if_free(testdata, name).with_context(|| {
        let shown = workspace.display(&testdata.folder.join(name));
        format!("the case {shown} exists; choose another --name")
    })
}

/// `name`, if it is plain enough to name a case's files on any system.
pub fn case_name(name: &str) -> Result<String, &'static str> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_plain.then(|| name.into()).ok_or("expected letters, digits, `-` and `_`, such as sample-2")
}
