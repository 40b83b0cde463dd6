//! The saved cases that there is something to learn from.

use anyhow::Result;

use super::{calls, flat};
use crate::archive;
use crate::function::Signature;
use crate::runner::{Text, find_cases, text};
use crate::workspace::{Problem, Workspace};

pub struct SampleInput {
    pub name: String,
    /// A function's arguments are given as one JSON array, whatever form the case has. Those
    /// that only LeetCode has are [`flat`].
    pub input: String,
}

/// What `stress` has saved is left out, so that a seed repeats its run. With no saved case,
/// the samples of the problem's archive stand in.
pub fn of(
    workspace: &Workspace,
    problem: &Problem,
    signature: Option<&Signature>,
) -> Result<Vec<SampleInput>> {
    /// A case at the judge's limits takes long to study, and shows no more than a small one.
    const LARGE: usize = 16 << 10;
    const MOST: usize = 20;
    let mut samples = Vec::new();
    for case in find_cases(&problem.testdata)?
        .into_iter()
        .filter(|it| !it.name.starts_with("stress-") && !it.is_invented())
    {
        samples.push(SampleInput {
            input: canonical(&text::read(&case.input)?, signature),
            name: case.name,
        });
    }
    if let Some(archived) = problem.archived.as_ref().filter(|_| samples.is_empty()) {
        for case in archive::samples(workspace, archived)? {
            let input = canonical(&Text::from(&case.input).read()?, signature);
            samples.push(SampleInput { name: case.name.unwrap_or_default(), input });
        }
    }
    samples.sort_by_key(|sample| sample.input.len());
    let small = samples.iter().take_while(|sample| sample.input.len() <= LARGE).count();
    samples.truncate(small.clamp(1, MOST));
    Ok(samples)
}

pub fn canonical(input: &[u8], signature: Option<&Signature>) -> String {
    let json = signature
        .and_then(|signature| flat::flatten(signature, &calls::arguments(signature, input)?));
    json.unwrap_or_else(|| String::from_utf8_lossy(input).into_owned())
}
