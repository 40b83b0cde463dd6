//! The benchmark: whole processes, measured in turns, as tables for docs/performance.md.

mod alias;
mod bundler;
mod dependencies;
mod edits;
mod listing;
mod race;
mod scripts;
mod sizes;
mod solvers;
mod stress;
mod table;
mod workloads;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::rustc::Toolchain;
use crate::toolchain;
use crate::ui::note;
use crate::workspace::{Problem, Workspace};

/// What to measure.
pub struct Scope<'a> {
    pub parts: &'a [Part],
    pub problems: &'a [Problem],
    /// Whether `problems` are all of the workspace's, and not one that the user named.
    pub is_whole_workspace: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// Each bundle beside a plain solution and a program that only reads the input
    Solvers,
    /// Each bundle on ten times the work
    Scaling,
    /// The bundler beside cargo-equip and cg-bundler, where they are on the PATH
    Bundler,
    /// The bundler on 2,000 and 20,000 chained functions
    Chains,
    /// The bundler with unused crates listed, and with a library of another edition
    Dependencies,
    /// Each bundle's size, and the share of its functions that never run
    Sizes,
    /// A script that checks its `usize` arithmetic, beside the same in `u32`
    Scripts,
    /// The inputs a second that `stress` tries, on a solver alone and against Python
    Stress,
    /// `test`, `test --watch` and `bundle` after an edit, beside the compiler alone
    Edits,
    /// `list` on 100 and on 1,000 binaries
    Listing,
    /// `cargo xtask` in a fresh clone, when warm, and on a 600 KB library
    Alias,
}

/// What every part works with.
struct Bench<'a> {
    workspace: &'a Workspace,
    scratch: &'a Path,
    patience: Duration,
}

/// Measures each part, and hands its Markdown to `report` as soon as that is ready. A comparison
/// goes on for `patience` after its first rounds.
pub fn measure(
    workspace: &Workspace,
    scope: &Scope,
    patience: Duration,
    report: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let parts = scope.parts;
    let scratch = tempfile::Builder::new().prefix("xtask-bench-").tempdir()?;
    let bench = Bench { workspace, scratch: scratch.path(), patience };
    let wants_solvers = parts.contains(&Part::Solvers) || parts.contains(&Part::Scaling);
    let solvers = if wants_solvers { solvers::build(&bench, scope)? } else { Vec::new() };

    let wants_bundler =
        [Part::Bundler, Part::Chains, Part::Dependencies, Part::Edits, Part::Listing]
            .iter()
            .any(|it| parts.contains(it));
    let xtask = if wants_bundler { bench.installed_xtask()? } else { env::current_exe()? };

    report(&format!("{}\n", machine()?))?;
    for part in parts {
        let tables = match part {
            Part::Solvers | Part::Scaling if solvers.is_empty() => {
                note("no solver is measured, since no problem has a plan in xtask/bench");
                continue;
            }
            Part::Edits | Part::Alias if !bench.holds_xtask() => {
                note(
                    "edits and the alias are not measured, since xtask is not part of this workspace",
                );
                continue;
            }
            Part::Solvers => solvers::against_baselines(&bench, &solvers)?,
            Part::Scaling => vec![solvers::scaling(&bench, &solvers)?],
            Part::Bundler => vec![bundler::against_peers(&bench, &xtask)?],
            Part::Chains => vec![bundler::chains(&bench, &xtask)?],
            Part::Dependencies => vec![dependencies::measure(&bench, &xtask)?],
            Part::Sizes => vec![sizes::measure(&bench, scope.problems, scope.is_whole_workspace)?],
            Part::Scripts => scripts::measure(&bench)?.into_iter().collect(),
            Part::Stress => stress::measure(&bench)?.into_iter().collect(),
            Part::Edits => vec![edits::measure(&bench, &xtask)?],
            Part::Listing => vec![listing::measure(&bench, &xtask)?],
            Part::Alias => vec![alias::measure(&bench)?],
        };
        tables.iter().try_for_each(|table| report(&format!("\n{table}")))?;
    }
    Ok(())
}

impl Bench<'_> {
    /// Where the workspace keeps its baselines and targets.
    fn folder(&self) -> PathBuf {
        self.workspace.root().join("xtask").join("bench")
    }

    fn holds_xtask(&self) -> bool {
        self.workspace.metadata.packages.iter().any(|package| package.name == "xtask")
    }

    /// Builds xtask optimised, as `cargo install` does. The alias runs an unoptimised one.
    fn installed_xtask(&self) -> Result<PathBuf> {
        if !self.holds_xtask() {
            return Ok(env::current_exe()?);
        }
        note("building xtask optimised");
        let mut cargo = toolchain::cargo();
        cargo.args(["build", "--release", "--package", "xtask", "--manifest-path"]);
        output_of(cargo.arg(self.workspace.manifest_path()))?;
        Ok(self.workspace.target_dir().join("release").join(toolchain::executable("xtask")))
    }

    /// Builds `source` as a judge does, to a program called `name`.
    fn compile(&self, source: &Path, name: &str) -> Result<PathBuf> {
        let program = self.scratch.join(toolchain::executable(name));
        let mut rustc = Toolchain::default().rustc();
        rustc.args(["-O", "--edition=2021", "--crate-name=main"]).arg(source);
        output_of(rustc.arg("-o").arg(&program))?;
        Ok(program)
    }
}

/// Runs a step that is not measured.
fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed:\n{}", complaint.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

fn machine() -> Result<String> {
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpus.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    Ok(format!(
        "Machine: {}, {} cores, {}; {}.",
        model.map_or(env::consts::ARCH, |(_, name)| name.trim()),
        thread::available_parallelism()?,
        env::consts::OS,
        output_of(Toolchain::default().rustc().arg("--version"))?
    ))
}
