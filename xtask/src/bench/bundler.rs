//! The installed `xtask` beside other bundlers, and on a growing source.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::race::{Entrant, Measured, race};
use super::table::{Table, Target, size, time};
use super::workloads::Workload;
use super::{Bench, output_of};
use crate::toolchain;
use crate::ui::{grouped, note};

/// The modules of the library, each of about 50 lines.
const MODULES: usize = 8;
const CHAIN_LENGTHS: [usize; 2] = [2_000, 20_000];
const MOST_TIMES_FOR_LONG_CHAIN: f64 = 13.0;

/// A way to call a bundler, from the folder of the binary.
pub struct Tool<'a> {
    pub program: &'a Path,
    pub arguments: &'a [&'a str],
    /// The stem of the file that it writes.
    pub output: &'a str,
}

pub fn against_peers(bench: &Bench, xtask: &Path) -> Result<Table> {
    let workload = Workload::library(bench.scratch.join("peers"), MODULES)?;
    let generic = Workload::contest_library(bench.scratch.join("generic"))?;
    let ours = |arguments, output| Tool { program: xtask, arguments, output };
    let quick = ours(&["bundle", "app", "--no-check"], "ours-quick");
    let checked = ours(&["bundle", "app"], "ours-checked");
    let peer = |program, arguments, output| Tool { program: Path::new(program), arguments, output };
    let equip_quick = peer("cargo-equip", &["equip", "--bin", "app", "--no-check"], "equip-quick");
    let equip_checked = peer("cargo-equip", &["equip", "--bin", "app"], "equip-checked");
    let cg = peer("cg-bundler", &["."], "cg");
    let (equip_version, cg_version) = (equip_quick.version(&["equip"]), cg.version(&[]));

    // Runs ours in turns with a peer, if that is installed, and proves what each wrote.
    let duel = |workload: &Workload, ours: &Tool, peer: &Tool, version: &Option<String>| {
        let tools = &[ours, peer][..1 + usize::from(version.is_some())];
        let entrants: Vec<_> = tools.iter().map(|tool| || tool.run(workload)).collect();
        let entrants: Vec<_> = entrants.iter().map(|entrant| entrant as Entrant).collect();
        let runs = race(&entrants, bench.patience)?;
        tools.iter().try_for_each(|tool| tool.prove(bench, workload))?;
        anyhow::Ok((runs[0].clone(), runs.get(1).cloned()))
    };
    let mut table = Table::new(
        "The bundler beside its peers",
        &["measure", "ours", "peer", "theirs", "ours ÷ theirs"],
    );
    for (measure, workload, ours, peer, version, bound) in [
        ("without the check", &workload, &quick, &equip_quick, &equip_version, 0.33),
        ("without the check", &workload, &quick, &cg, &cg_version, 1.5),
        ("with the check", &workload, &checked, &equip_checked, &equip_version, 2.0),
        ("the same, generic library", &generic, &checked, &equip_checked, &equip_version, 2.0),
    ] {
        let (ours, theirs) = duel(workload, ours, peer, version)?;
        let (theirs, ratio) = theirs.map_or(("not installed".into(), "-".into()), |theirs| {
            (time(theirs.time), Target::AtMost(bound).judge(ours.times(&theirs)))
        });
        let name = version.clone().unwrap_or_else(|| peer.program.display().to_string());
        table.add([measure, &time(ours.time), &name, &theirs, &ratio]);
    }
    let our_size = quick.file(&workload).metadata()?.len();
    match &equip_version {
        Some(name) => {
            let theirs = equip_quick.file(&workload).metadata()?.len();
            let ratio = Target::AtMost(0.5).judge(our_size as f64 / theirs as f64);
            table.add(["size", &size(our_size), name, &size(theirs), &ratio]);
        }
        None => table.add(["size", &size(our_size), "cargo-equip", "not installed", "-"]),
    }
    Ok(table)
}

pub fn chains(bench: &Bench, xtask: &Path) -> Result<Table> {
    let tool = Tool { program: xtask, arguments: &["bundle", "app", "--no-check"], output: "ours" };
    let [short, long] = CHAIN_LENGTHS
        .map(|length| Workload::chain(bench.scratch.join(format!("chain-{length}")), length));
    let (short, long) = (short?, long?);
    let runs = race(&[&|| tool.run(&short), &|| tool.run(&long)], bench.patience)?;
    // Building the short chain proves the method; the long one only has to be whole.
    tool.prove(bench, &short)?;
    let last = format!("fn f{}(", CHAIN_LENGTHS[1]);
    ensure!(std::fs::read_to_string(tool.file(&long))?.contains(&last), "the chain lost its end");

    let [few, many] = CHAIN_LENGTHS.map(|length| format!("{} functions", grouped(length)));
    let mut table = Table::new("The bundler on chained functions", &["", &few, &many, "ratio"]);
    let (short, long, target) = (&runs[0], &runs[1], Target::AtMost(MOST_TIMES_FOR_LONG_CHAIN));
    table.add(["time", &time(short.time), &time(long.time), &target.judge(long.times(short))]);
    let ratio = target.judge(long.peak_memory as f64 / short.peak_memory as f64);
    table.add(["peak memory", &size(short.peak_memory), &size(long.peak_memory), &ratio]);
    Ok(table)
}

impl Tool<'_> {
    /// Its name and version, if it is installed.
    fn version(&self, subcommand: &[&str]) -> Option<String> {
        let name = self.program.display();
        let said = output_of(Command::new(self.program).args(subcommand).arg("--version"));
        if said.is_err() {
            note(format!("{name} is not on the PATH; `cargo install --locked {name}` adds it"));
        }
        Some(format!("{name} {}", said.ok()?.split_whitespace().last()?))
    }

    fn file(&self, workload: &Workload) -> PathBuf {
        workload.root.join(self.output).with_extension("rs")
    }

    /// Edits the solver first, so that no tool can answer from its cache.
    pub fn run(&self, workload: &Workload) -> Result<Measured> {
        workload.touch()?;
        self.repeat(workload)
    }

    /// Runs on the sources as they are.
    pub fn repeat(&self, workload: &Workload) -> Result<Measured> {
        let mut command = Command::new(self.program);
        command.args(self.arguments).arg("-o").arg(self.file(workload));
        command.current_dir(workload.root.join("app")).env_remove("CARGO_TARGET_DIR");
        toolchain::hide_package_variables(&mut command);
        Measured::once(command, None)
    }

    /// Builds what it wrote, and compares the answer.
    pub fn prove(&self, bench: &Bench, workload: &Workload) -> Result<()> {
        let name = self.program.display();
        let program = (bench.compile(&self.file(workload), self.output))
            .with_context(|| format!("the bundle of {name}"))?;
        let found = Measured::once(Command::new(program), Some(&workload.input()))?.stdout;
        let expected = &workload.answer;
        ensure!(found == *expected, "the bundle of {name} answers {found} instead of {expected}");
        Ok(())
    }
}
