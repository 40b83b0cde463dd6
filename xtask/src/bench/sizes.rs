//! How large bundles are, and how much of each never runs.

use anyhow::{Context, Result};

use super::Bench;
use super::table::{Table, size, verdict};
use super::workloads::Workload;
use crate::bundler::{Census, Minify};
use crate::judges::Language;
use crate::submission::{Submission, SubmissionRequest};
use crate::ui::note;
use crate::workspace::{Problem, Workspace};

const MOST_IDLE_SHARE: f64 = 0.2;

/// Measures `problems`, and a short solver that uses three published libraries.
pub fn measure(bench: &Bench, problems: &[Problem], with_libraries: bool) -> Result<Table> {
    let headings =
        ["problem", "size", "idle functions", "`--no-check`", "its idle functions", "`--minify`"];
    let mut table = Table::new("Sizes of bundles", &headings);
    for problem in problems {
        add_row(&mut table, &problem.name, bench.workspace, problem)?;
    }
    if with_libraries {
        let workload = Workload::published_libraries(bench.scratch.join("published"))?;
        let label = "a solver on proconio, itertools and ac-library-rs";
        match workload.download() {
            Ok(()) => {
                let workspace = Workspace::load(Some(&workload.root.join("Cargo.toml")))?;
                add_row(&mut table, label, &workspace, &workspace.problem("app")?)?;
            }
            Err(error) => note(format!("{label} is not measured: {error}")),
        }
    }
    Ok(table)
}

fn add_row(table: &mut Table, label: &str, workspace: &Workspace, problem: &Problem) -> Result<()> {
    let request = SubmissionRequest {
        workspace,
        problem,
        judge: None,
        language: Language::Rust,
        keep_unused: false,
        remove_idle: true,
        run_cases: true,
        keep_docs: false,
        minify: None,
    };
    let make = |request| Submission::new(request).with_context(|| problem.name.clone());
    let full = make(request)?;
    let quick = make(SubmissionRequest { remove_idle: false, ..request })?;
    let minified = make(SubmissionRequest { minify: Some(Minify::Everything), ..request })?;

    let bytes = |submission: &Submission| size(submission.text().len() as u64);
    let census = full.census()?;
    let outcome = verdict(census.idle_share() <= MOST_IDLE_SHARE);
    let judged = format!("{} (at most {:.0}%: {outcome})", share(census), MOST_IDLE_SHARE * 100.0);
    let unchecked = share(quick.census()?);
    table.add([label, &bytes(&full), &judged, &bytes(&quick), &unchecked, &bytes(&minified)]);
    Ok(())
}

/// `3 of 60, 5%`.
fn share(census: Census) -> String {
    format!("{} of {}, {:.0}%", census.idle, census.functions, census.idle_share() * 100.0)
}
