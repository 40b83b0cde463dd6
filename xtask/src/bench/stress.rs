//! How many inputs a second `stress` tries on a solver alone, through the unoptimised xtask.

use std::process::Command;

use anyhow::{Context, Result};

use super::table::{Table, verdict};
use super::workloads::Workload;
use super::{Bench, output_of};
use crate::ui::grouped;

const INPUTS: &str = "5000";
const RUNS: usize = 3;
const TARGET: usize = 1_000;

/// `None` in a workspace without grid-utils.
pub fn measure(bench: &Bench) -> Result<Option<Table>> {
    let mut packages = bench.workspace.metadata.packages.iter();
    let Some(library) = packages.find(|it| it.name == "grid-utils") else { return Ok(None) };
    let library = library.manifest_path.parent().context("a manifest is in a folder")?;
    let maze = Workload::maze(bench.scratch.join("maze"), library.as_std_path())?;
    let rate = |_| {
        let mut xtask = Command::new(std::env::current_exe()?);
        xtask.args(["stress", "app", "--seed", "1", "--cases", INPUTS]).current_dir(&maze.root);
        let report = output_of(xtask.env("NO_COLOR", "1"))?;
        let rate = report.strip_suffix(" inputs a second").and_then(|it| it.rsplit(' ').next());
        rate.and_then(|it| it.parse().ok()).with_context(|| format!("no rate in:\n{report}"))
    };
    let mut rates = (0..RUNS).map(rate).collect::<Result<Vec<usize>>>()?;
    rates.sort_unstable();
    let median = rates[RUNS / 2];
    let target = format!("at least {}: {}", grouped(TARGET), verdict(median >= TARGET));
    let mut table = Table::new("Stress", &["run", "inputs a second", "target"]);
    table.add(["a maze solver alone, on inputs from `parse`", &grouped(median), &target]);
    Ok(Some(table))
}
