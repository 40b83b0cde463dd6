//! What people feel through `cargo xtask`, which builds and runs an unoptimised xtask.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::race::{Measured, race};
use super::table::{Table, time, verdict};
use super::workloads::{LARGE_LIBRARY_BYTES, Workload};
use super::{Bench, output_of};
use crate::toolchain;
use crate::ui::note;

pub fn measure(bench: &Bench) -> Result<Table> {
    let clone = bench.scratch.join("clone");
    note("building xtask in a fresh clone of the last commit");
    output_of(
        Command::new("git").args(["clone", "--quiet"]).arg(bench.workspace.root()).arg(&clone),
    )?;
    let problem = bench.workspace.problems()?.pop().context("the workspace has no problem")?;
    let main = clone.join(bench.workspace.display(problem.binary.src_path.as_std_path()));
    let (source, problem) = (std::fs::read_to_string(&main)?, problem.name);
    let alias = |arguments: &[&str]| {
        let mut cargo = toolchain::cargo();
        cargo.args(["xtask", "bundle"]).args(arguments).current_dir(&clone);
        toolchain::hide_package_variables(cargo.env_remove("CARGO_TARGET_DIR"));
        Measured::once(cargo, None)
    };
    let first = alias(&[&problem])?;

    let library = Workload::library_of_size(bench.scratch.join("large"), LARGE_LIBRARY_BYTES)?;
    let manifest = library.root.join("Cargo.toml").display().to_string();
    let bundle_library = || {
        library.touch()?;
        alias(&["app", "--no-check", "--manifest-path", &manifest])
    };
    let warm = race(&[&|| alias(&[&problem]), &bundle_library], bench.patience)?;
    let bundle_edited = || {
        std::fs::write(&main, format!("{source}// {:08x}\n", fastrand::u32(..)))?;
        alias(&[&problem])
    };
    let edited = race(&[&bundle_edited], bench.patience)?;

    let mut table = Table::new("Through the `cargo xtask` alias", &["run", "time", "target"]);
    for (run, measured, seconds) in [
        (format!("`bundle {problem}`, first in a fresh clone"), &first, 60),
        (format!("`bundle {problem}`, warm"), &warm[0], 1),
        (format!("`bundle {problem}`, warm, after an edit"), &edited[0], 1),
        ("`bundle --no-check`, library of 600 KB".into(), &warm[1], 2),
    ] {
        let is_met = measured.time < Duration::from_secs(seconds);
        table.add([&run, &time(measured.time), &format!("under {seconds} s: {}", verdict(is_met))]);
    }
    Ok(table)
}
