//! What `bundle --no-check` pays for dependencies that should cost next to nothing.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::Bench;
use super::bundler::Tool;
use super::race::race;
use super::table::{Table, time, verdict};
use super::workloads::{LARGE_LIBRARY_BYTES, Workload};
use crate::bundler::Edition;
use crate::judges::Judges;
use crate::ui::note;

const MOST_EXTRA_TIME: Duration = Duration::from_secs(1);

/// What happens to the solver between two runs.
#[derive(Clone, Copy)]
enum Solver {
    Unchanged,
    Edited,
}

pub fn measure(bench: &Bench, xtask: &Path) -> Result<Table> {
    let headings = ["case", "time", "compared with", "its time", "target"];
    let mut table = Table::new("What dependencies cost a repeated `--no-check`", &headings);
    let mut compare =
        |tool: &Tool, solver, labels: [&str; 2], laden: &Workload, plain: &Workload| {
            let run = |workload| match solver {
                Solver::Unchanged => tool.repeat(workload),
                Solver::Edited => tool.run(workload),
            };
            let runs = race(&[&|| run(laden), &|| run(plain)], bench.patience)?;
            tool.prove(bench, laden)?;
            let outcome = verdict(runs[0].time <= runs[1].time + MOST_EXTRA_TIME);
            let target = format!("at most {} s longer: {outcome}", MOST_EXTRA_TIME.as_secs());
            table.add([labels[0], &time(runs[0].time), labels[1], &time(runs[1].time), &target]);
            anyhow::Ok(())
        };
    let tool = |arguments| Tool { program: xtask, arguments, output: "ours" };

    let judges = Judges::built_in()?;
    let crates = &judges.named("atcoder")?.crates;
    let listing = Workload::library(bench.scratch.join("listing"), 1)?;
    listing.list(crates.iter().filter_map(|release| {
        Some((release.name.as_str(), release.version.as_ref()?.requirement()))
    }))?;
    let label = format!("{} of AtCoder's crates listed and unused", crates.len());
    match listing.download() {
        Ok(()) => {
            let plain = Workload::library(bench.scratch.join("not-listing"), 1)?;
            let for_atcoder = tool(&["bundle", "app", "--no-check", "--judge", "atcoder"]);
            compare(&for_atcoder, Solver::Unchanged, [&label, "none listed"], &listing, &plain)?;
        }
        Err(error) => note(format!("{label} are not measured: {error}")),
    }

    let [older, same] = ["older-edition", "same-edition"]
        .map(|name| Workload::library_of_size(bench.scratch.join(name), LARGE_LIBRARY_BYTES));
    let (older, same) = (older?, same?);
    older.set_library_edition(Edition::E2018)?;
    let labels = ["a library of 600 KB in another edition", "the same edition"];
    let unchecked = tool(&["bundle", "app", "--no-check"]);
    compare(&unchecked, Solver::Unchanged, labels, &older, &same)?;
    let labels = ["that library, after an edit of the solver", "the same edition"];
    compare(&unchecked, Solver::Edited, labels, &older, &same)?;
    Ok(table)
}
