//! Builds a problem's programs with Cargo.

mod freshness;
mod settings;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Target};

use self::freshness::BuildRecords;
use super::Limits;
use crate::function::leetcode;
use crate::judges::JudgeBuild;
use crate::workspace::{Problem, Workspace};
use crate::{files, toolchain, ui};

/// A problem's binary, or an example beside it, and how to build it.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub target: &'a Target,
    /// Whose flags, `cfg`s and features it gets. Without one it is the local build, which has the
    /// user's own.
    pub judge: Option<&'a JudgeBuild>,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Release,
    /// Release, with overflow checks, debug assertions and line numbers in every crate.
    Checked,
    /// Release without the optimiser, which builds soonest. Only a judge's build has this mode.
    Unoptimised,
}

/// A program, and what went into it.
pub struct Built {
    pub program: PathBuf,
    /// The files of the packages on this disk that were read.
    pub sources: Vec<PathBuf>,
    pub artifacts: Vec<Artifact>,
}

impl Built {
    /// The crates that are on this disk, and not from a registry or from Git.
    pub fn own_artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| freshness::is_own(artifact))
    }
}

impl<'a> Build<'a> {
    /// The local build of the problem's binary.
    pub fn solver(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        Self { workspace, problem, target: &problem.binary, judge: None, mode: Mode::Release }
    }

    pub fn for_judge(self, judge: &'a JudgeBuild) -> Self {
        Self { judge: Some(judge), ..self }
    }

    /// The same program, but one that panics where an integer overflows.
    pub fn checked(self) -> Self {
        Self { mode: Mode::Checked, ..self }
    }

    /// Builds the program, shows what the compiler has to say, and returns the program's path.
    pub fn program(self, limits: &Limits) -> Result<PathBuf> {
        Ok(self.run(limits, false)?.program)
    }

    /// Like [`Self::program`], for one that is started thousands of times.
    pub fn program_for_many_runs(self, limits: &Limits) -> Result<PathBuf> {
        Ok(self.run(limits, true)?.program)
    }

    /// Builds the program and shows nothing, for a build that only gives a hint. The result is
    /// `None` if it does not compile.
    pub fn run_quietly(self, limits: &Limits) -> Result<Option<Built>> {
        Ok(self.attempt(limits, &[])?.built)
    }

    /// A program that `runs_often` is linked statically where that works, because loading shared
    /// libraries is most of what a tiny run costs.
    pub fn run(self, limits: &Limits, runs_often: bool) -> Result<Built> {
        const STATIC: [&str; 2] = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
        if runs_often && cfg!(all(target_os = "linux", target_env = "gnu")) {
            let attempt = self.attempt(limits, &STATIC)?;
            if attempt.built.is_some() {
                return attempt.finish(self.target);
            }
        }
        self.attempt(limits, &[])?.finish(self.target)
    }

    /// The files that the last successful build read, also through `#[path]` and `include_str!`.
    pub fn sources(self) -> Vec<PathBuf> {
        freshness::read_dep_info(self.workspace, &self.own_folder().join("sources.d"))
    }

    fn attempt(self, limits: &Limits, rustc_flags: &[&str]) -> Result<Attempt> {
        leetcode::prepare_for_cargo(self.workspace, self.problem)?;
        let mut cargo = self.cargo_rustc(limits, rustc_flags)?;
        let variant = files::fingerprint((
            Vec::from_iter(cargo.get_args()),
            Vec::from_iter(cargo.get_envs().filter(|(_, value)| value.is_some())),
        ));
        let records = BuildRecords::new(self.workspace, &variant);
        // Cargo's own lock ends when Cargo does, which is before the program has been copied.
        let _lock = files::lock(&self.workspace.state_dir().join("build.lock"))?;

        let mut report = self.run_cargo(&mut cargo)?;
        // A build that fails does not reach every crate, so the next may find more that are stale.
        let mut cleaned = BTreeSet::new();
        while let outdated @ [_, ..] = &records.review(&report.artifacts)[..] {
            let packages =
                BTreeSet::from_iter(outdated.iter().map(|it| it.package_id.repr.clone()));
            ensure!(!packages.is_subset(&cleaned), "Cargo keeps a stale build; run `cargo clean`");
            self.clean(&packages)?;
            cleaned.extend(packages);
            report = self.run_cargo(&mut cargo)?;
        }
        let built = if report.output.status.success() {
            let program = self.keep_a_copy(report.executable(self.target)?, &variant)?;
            Some(Built { program, sources: self.sources(), artifacts: report.artifacts })
        } else {
            None
        };
        Ok(Attempt { built, diagnostics: report.output.stderr })
    }

    fn cargo_rustc(self, limits: &Limits, rustc_flags: &[&str]) -> Result<Command> {
        let Self { problem: Problem { package, facts, .. }, target, .. } = self;
        let mut features = facts.features.for_target(target);
        if self.judge.is_some() {
            features = features.without_default_local(package);
        }
        let mut cargo = settings::cargo(self, "rustc")?;
        cargo
            .args(["--message-format=json-render-diagnostics", "--package", &package.id.repr])
            .args([if target.is_example() { "--example" } else { "--bin" }, &target.name])
            .args(features.cargo_arguments())
            .arg("--")
            .args(rustc_flags)
            .args(limits.link_args());
        Ok(cargo)
    }

    fn run_cargo(self, cargo: &mut Command) -> Result<CargoOutput> {
        let activity = format!("building `{}`", self.target.name);
        let output = ui::with_spinner(activity, || cargo.output()).context("cannot run cargo")?;
        let messages = Message::parse_stream(&output.stdout[..]).flatten();
        let artifacts = messages.filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => Some(artifact),
            _ => None,
        });
        Ok(CargoOutput { artifacts: artifacts.collect(), output })
    }

    /// Makes Cargo forget what it has built of the packages with these ids.
    fn clean(self, ids: &BTreeSet<String>) -> Result<()> {
        let packages = ids.iter().flat_map(|id| ["--package", id]);
        let output = settings::cargo(self, "clean")?.args(packages).output();
        let output = output.context("cannot run cargo")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "cannot discard an outdated build: {}", complaint.trim());
        Ok(())
    }

    /// Cargo puts every binary named `a` at `target/release/a`, whatever its package and flags, so
    /// another build could replace it while its cases run. The copy is this build's alone.
    fn keep_a_copy(self, executable: &Path, variant: &str) -> Result<PathBuf> {
        let folder = self.own_folder().join(variant);
        let (staged, program) =
            (folder.join("staged.tmp"), folder.join(toolchain::executable(&self.target.name)));
        let copy = || {
            fs::create_dir_all(&folder)?;
            // Windows cannot replace a program while another xtask runs it, so avoid the need.
            if fs::read(&program).ok() != Some(fs::read(executable)?) {
                fs::copy(executable, &staged)?;
                fs::rename(&staged, &program)?;
            }
            std::io::Result::Ok(())
        };
        copy().with_context(|| format!("cannot write {}", program.display()))?;
        // Without this list, `--watch` only misses the files outside the packages' folders.
        let _ = fs::copy(executable.with_extension("d"), self.own_folder().join("sources.d"));
        Ok(program)
    }

    fn own_folder(self) -> PathBuf {
        let kind = if self.target.is_example() { "examples" } else { "binaries" };
        let package = files::fingerprint(&self.problem.package.id.repr);
        self.workspace.state_dir().join(kind).join(format!("{}-{package}", self.target.name))
    }
}

/// What one call of Cargo said.
struct CargoOutput {
    output: Output,
    artifacts: Vec<Artifact>,
}

impl CargoOutput {
    fn executable(&self, target: &Target) -> Result<&Path> {
        let mut built = self.artifacts.iter().rev().filter(|it| it.target.name == target.name);
        let executable = built.find_map(|artifact| artifact.executable.as_ref());
        Ok(executable.with_context(|| format!("`{}` is not a program", target.name))?.as_std_path())
    }
}

/// A build whose messages have not been shown yet.
struct Attempt {
    /// `None` if it does not compile.
    built: Option<Built>,
    diagnostics: Vec<u8>,
}

impl Attempt {
    fn finish(self, target: &Target) -> Result<Built> {
        ui::relay(&self.diagnostics);
        self.built.with_context(|| format!("`{}` does not compile", target.name))
    }
}
