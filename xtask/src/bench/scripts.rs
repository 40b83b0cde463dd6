//! What a script pays for checking that no `usize` wraps.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::race::{Measured, race};
use super::table::{Table, size, time};
use super::workloads::Workload;
use super::{Bench, output_of};
use crate::ui::note;

const SOLVER: &str = include_str!("../../bench/knapsack.rs");
const ITEMS: &str = "3000\n";

/// `None` where no script can be built, as without the WebAssembly target.
pub fn measure(bench: &Bench) -> Result<Option<Table>> {
    // In a script `u32` is as wide as `usize`, and is not checked.
    let scripts = script(bench, "usize").and_then(|checked| Ok([checked, script(bench, "u32")?]));
    let [checked, unchecked] = match scripts {
        Ok(scripts) => scripts,
        Err(error) => {
            note(format!("scripts are not measured: {error}"));
            return Ok(None);
        }
    };
    let input = bench.scratch.join("knapsack.in");
    fs::write(&input, ITEMS)?;
    let run = |script: &PathBuf| {
        let mut node = Command::new("node");
        node.arg(script);
        Measured::once(node, Some(&input))
    };
    let runs = race(&[&|| run(&checked), &|| run(&unchecked)], bench.patience)?;
    ensure!(runs[0].stdout == runs[1].stdout, "the two scripts give different answers");

    let headings = ["a knapsack", "in `usize`", "in `u32`", "ratio"];
    let mut table = Table::new("What a script's checks of `usize` cost", &headings);
    let ratio = format!("{:.2}×", runs[0].times(&runs[1]));
    table.add(["time", &time(runs[0].time), &time(runs[1].time), &ratio]);
    let (larger, smaller) = (checked.metadata()?.len(), unchecked.metadata()?.len());
    let ratio = format!("{:.2}×", larger as f64 / smaller as f64);
    table.add(["size", &size(larger), &size(smaller), &ratio]);
    Ok(Some(table))
}

/// Makes a script of the solver that counts in the type `number`.
fn script(bench: &Bench, number: &str) -> Result<PathBuf> {
    let source = SOLVER.replace("Number = usize", &format!("Number = {number}"));
    let root = Workload::solver(bench.scratch.join(format!("script-{number}")), &source)?.root;
    let mut xtask = Command::new(std::env::current_exe()?);
    xtask.args(["bundle", "app", "--lang", "js", "--no-run", "-o", "app.js"]).current_dir(&root);
    output_of(&mut xtask).map(|_| root.join("app.js"))
}
