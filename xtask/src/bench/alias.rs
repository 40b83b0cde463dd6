//! What people feel through `cargo xtask`, which builds and runs an unoptimised xtask.

use std::time::Duration;

use anyhow::Result;

use super::Bench;
use super::edits::Checkout;
use super::race::{Measured, race};
use super::table::{Table, time, verdict};
use super::workloads::{LARGE_LIBRARY_BYTES, Workload};
use crate::toolchain;
use crate::ui::note;

pub fn measure(bench: &Bench) -> Result<Table> {
    note("building xtask in a fresh clone of the last commit");
    let checkout = Checkout::new(bench, "fresh")?;
    let problem = &checkout.problem;
    let alias = |arguments: &[&str]| {
        let arguments = [&["xtask", "bundle"], arguments].concat();
        Measured::once(checkout.command(toolchain::cargo(), &arguments), None)
    };
    let first = alias(&[problem])?;

    let library = Workload::library_of_size(bench.scratch.join("large"), LARGE_LIBRARY_BYTES)?;
    let manifest = library.root.join("Cargo.toml").display().to_string();
    let bundle_library = || {
        library.touch()?;
        alias(&["app", "--no-check", "--manifest-path", &manifest])
    };
    let warm = race(&[&|| alias(&[problem]), &bundle_library], bench.patience)?;
    let bundle_edited = || {
        checkout.edit()?;
        alias(&[problem])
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
