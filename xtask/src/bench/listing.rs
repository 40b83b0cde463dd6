//! How the time to open a workspace grows with the number of its problems.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::Bench;
use super::race::{Measured, race};
use super::table::{Table, Target, size, time};
use crate::ui::grouped;

const COUNTS: [usize; 2] = [100, 1_000];
const MOST_TIMES: f64 = 12.0;

pub fn measure(bench: &Bench, xtask: &Path) -> Result<Table> {
    let [few, many] = COUNTS.map(|count| contest(bench, count));
    let (few, many) = (few?, many?);
    let list = |folder: &Path| {
        let mut command = Command::new(xtask);
        command.arg("list").current_dir(folder);
        Measured::once(command, None)
    };
    let runs = race(&[&|| list(&few), &|| list(&many)], bench.patience)?;
    let (few, many, target) = (&runs[0], &runs[1], Target::AtMost(MOST_TIMES));
    ensure!(many.stdout.lines().count() > COUNTS[1], "`list` has left problems out");

    let headings = COUNTS.map(|count| format!("{} binaries", grouped(count)));
    let mut table = Table::new("`list` on one package", &["", &headings[0], &headings[1], "ratio"]);
    table.add(["time", &time(few.time), &time(many.time), &target.judge(many.times(few))]);
    let ratio = target.judge(many.peak_memory as f64 / few.peak_memory as f64);
    table.add(["peak memory", &size(few.peak_memory), &size(many.peak_memory), &ratio]);
    Ok(table)
}

/// Writes a package of `count` binaries, each with a table of facts, and returns its folder.
fn contest(bench: &Bench, count: usize) -> Result<PathBuf> {
    let folder = bench.scratch.join(format!("binaries-{count}"));
    fs::create_dir_all(folder.join("src/bin"))?;
    let mut manifest = String::from("[package]\nname = 'all'\nedition = '2021'\n[workspace]\n");
    for number in 0..count {
        fs::write(folder.join(format!("src/bin/p{number}.rs")), "fn main() {}\n")?;
        manifest += &format!("[package.metadata.problem.bin.p{number}]\njudge = 'boj'\n");
    }
    fs::write(folder.join("Cargo.toml"), manifest)?;
    Ok(folder)
}
