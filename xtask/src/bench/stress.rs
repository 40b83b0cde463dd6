//! How many inputs a second `stress` tries, through the unoptimised xtask.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::table::{Table, Target, verdict};
use super::workloads::Workload;
use super::{Bench, output_of};
use crate::languages::PYTHON;
use crate::ui::grouped;

const RUNS: usize = 3;
const LEAST_ALONE: usize = 1_000;
/// A Python that is forked, against one that starts anew for each input.
const WARM_PYTHON: Target = Target::AtLeast(10.0);

/// `None` in a workspace without grid-utils.
pub fn measure(bench: &Bench) -> Result<Option<Table>> {
    let mut packages = bench.workspace.metadata.packages.iter();
    let Some(library) = packages.find(|it| it.name == "grid-utils") else { return Ok(None) };
    let library = library.manifest_path.parent().context("a manifest is in a folder")?;
    let maze = &Workload::maze(bench.scratch.join("maze"), library.as_std_path())?.root;

    let mut table = Table::new("Stress", &["run", "inputs a second", "target"]);
    let alone = rate(maze, &["--cases", "5000"])?;
    let target = format!("at least {}: {}", grouped(LEAST_ALONE), verdict(alone >= LEAST_ALONE));
    table.add(["a maze solver alone, on inputs from `parse`", &grouped(alone), &target]);

    // The name on the PATH may be a version manager's script, which would flatter the ratio.
    let python = output_of(Command::new(PYTHON).args(["-c", "import sys; print(sys.executable)"]));
    if let Ok(python) = python {
        std::fs::write(maze.join("maze.py"), include_str!("../../bench/maze.py"))?;
        let cold = rate(maze, &["--cases", "200", "--against", &format!("\"{python}\" maze.py")])?;
        let warm = rate(maze, &["--cases", "2000", "--against", "maze.py"])?;
        let target = WARM_PYTHON.judge(warm as f64 / cold as f64);
        table.add(["the same against Python, started for each input", &grouped(cold), ""]);
        table.add(["the same against Python, forked for each input", &grouped(warm), &target]);
    }
    Ok(Some(table))
}

/// The median of the rates that `stress` reports with these `flags`.
fn rate(workspace: &Path, flags: &[&str]) -> Result<usize> {
    let run = |_| {
        let mut xtask = Command::new(std::env::current_exe()?);
        xtask.args(["stress", "app", "--seed", "1"]).args(flags).current_dir(workspace);
        let report = output_of(xtask.env("NO_COLOR", "1"))?;
        let rate = report.strip_suffix(" inputs a second").and_then(|it| it.rsplit(' ').next());
        rate.and_then(|it| it.parse().ok()).with_context(|| format!("no rate in:\n{report}"))
    };
    let mut rates = (0..RUNS).map(run).collect::<Result<Vec<usize>>>()?;
    rates.sort_unstable();
    Ok(rates[RUNS / 2])
}
