//! How large bundles are, and how much of each never runs.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::Bench;
use super::table::{Table, size, verdict};
use super::workloads::Workload;
use crate::bundler::{Census, Minify};
use crate::judges::Language;
use crate::submission::{Submission, SubmissionRequest};
use crate::ui::note;
use crate::workspace::{Problem, Workspace};

const MOST_IDLE_SHARE: f64 = 0.2;

/// One entry of `xtask/bench/size-targets.json`.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct SizeTarget {
    name: String,
    /// The file of a solver on grid-utils. Without one, `name` is a problem of the workspace.
    source: Option<PathBuf>,
    most_bytes: u64,
}

/// Measures `problems`. For a whole workspace it also measures the single files that have a target,
/// and a short solver that uses three published libraries.
pub fn measure(bench: &Bench, problems: &[Problem], is_whole_workspace: bool) -> Result<Table> {
    let headings =
        ["solver", "bundle", "idle functions", "`--no-check`", "its idle functions", "`--minify`"];
    let mut table = Table::new("Sizes of bundles", &headings);
    let targets = read_targets(bench)?;
    let mut add = |label: &str, workspace: &Workspace, problem: &Problem| {
        let target = targets.iter().find(|target| target.name == label);
        add_row(&mut table, label, target, workspace, problem)
    };
    for problem in problems {
        add(&problem.name, bench.workspace, problem)?;
    }
    let mut add_workload = |label: &str, workload: &Workload| {
        let workspace = Workspace::load(Some(&workload.root.join("Cargo.toml")))?;
        add(label, &workspace, &workspace.problem("app")?)
    };
    if is_whole_workspace {
        let root = bench.workspace.root();
        for (index, SizeTarget { name, source, .. }) in targets.iter().enumerate() {
            let Some(source) = source else { continue };
            let source = fs::read_to_string(root.join(source))
                .with_context(|| format!("cannot read {}", source.display()))?;
            let folder = bench.scratch.join(format!("size-{index}"));
            let library = root.join("crates").join("grid-utils");
            add_workload(name, &Workload::on_grid_utils(folder, &library, &source)?)?;
        }
        let workload = Workload::published_libraries(bench.scratch.join("published"))?;
        let label = "a solver on proconio, itertools and ac-library-rs";
        match workload.download() {
            Ok(()) => add_workload(label, &workload)?,
            Err(error) => note(format!("{label} is not measured: {error}")),
        }
    }
    Ok(table)
}

fn read_targets(bench: &Bench) -> Result<Vec<SizeTarget>> {
    let file = bench.folder().join("size-targets.json");
    if !file.exists() {
        return Ok(Vec::new());
    }
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(&file)?)?);
    read().with_context(|| format!("cannot read {}", bench.workspace.display(&file)))
}

fn add_row(
    table: &mut Table,
    label: &str,
    target: Option<&SizeTarget>,
    workspace: &Workspace,
    problem: &Problem,
) -> Result<()> {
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
    let whole = match target {
        Some(&SizeTarget { most_bytes, .. }) => {
            let outcome = verdict(full.text().len() as u64 <= most_bytes);
            format!("{} (at most {}: {outcome})", bytes(&full), size(most_bytes))
        }
        None => bytes(&full),
    };
    table.add([label, &whole, &judged, &bytes(&quick), &unchecked, &bytes(&minified)]);
    Ok(())
}

/// `3 of 60, 5%`.
fn share(census: Census) -> String {
    format!("{} of {}, {:.0}%", census.idle, census.functions, census.idle_share() * 100.0)
}
