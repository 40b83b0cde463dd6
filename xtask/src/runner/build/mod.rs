//! Builds a problem's programs with Cargo.

mod freshness;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Package, Target};

use self::freshness::Ledger;
use super::{Limits, stack_link_args};
use crate::workspace::{Features, Problem, Workspace};
use crate::{files, toolchain, ui};

/// A binary or an example of the workspace, to be built optimised.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    pub target: &'a Target,
    /// The target's `required-features` come on top of these.
    pub features: &'a Features,
    pub profile: Profile,
}

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    /// Release, with overflow checks, debug assertions and line numbers in every crate.
    Checked,
}

impl Profile {
    fn cargo_arguments(self) -> Vec<String> {
        // A profile of its own has its own folder, so neither build outdates the other.
        const NAME: &str = "xtask-checked";
        const SETTINGS: [&str; 6] = [
            "inherits='release'",
            "overflow-checks=true",
            "debug-assertions=true",
            "debug='line-tables-only'",
            "strip=false",
            "lto=false",
        ];
        match self {
            Self::Release => vec!["--release".into()],
            Self::Checked => {
                let settings = SETTINGS.map(|setting| format!("--config=profile.{NAME}.{setting}"));
                [format!("--profile={NAME}")].into_iter().chain(settings).collect()
            }
        }
    }
}

impl<'a> Build<'a> {
    pub fn solver(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        Self {
            workspace,
            package: &problem.package,
            target: &problem.binary,
            features: &problem.facts.features,
            profile: Profile::Release,
        }
    }

    /// The same program, but one that panics where an integer overflows.
    pub fn checked(self) -> Self {
        Self { profile: Profile::Checked, ..self }
    }

    /// Builds the program, shows what the compiler has to say, and returns the program's path.
    pub fn program(self, limits: &Limits) -> Result<PathBuf> {
        self.attempt(limits, &[])?.into_program(self.target)
    }

    /// Like [`Self::program`], for a second build whose warnings have been shown already.
    pub fn program_quietly(self, limits: &Limits) -> Result<Option<PathBuf>> {
        Ok(self.attempt(limits, &[])?.program)
    }

    /// Like [`Self::program`], but linked statically where that works: loading shared libraries
    /// is most of what a tiny run costs.
    pub fn program_for_many_runs(self, limits: &Limits) -> Result<PathBuf> {
        const STATIC: [&str; 2] = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
        if cfg!(all(target_os = "linux", target_env = "gnu")) {
            let attempt = self.attempt(limits, &STATIC)?;
            if attempt.program.is_some() {
                return attempt.into_program(self.target);
            }
        }
        self.program(limits)
    }

    /// The files that the last successful build read, also through `#[path]` and `include_str!`.
    pub fn sources(self) -> Vec<PathBuf> {
        freshness::read_dep_info(self.workspace, &self.own_folder().join("sources.d"))
    }

    fn attempt(self, limits: &Limits, rustc_flags: &[&str]) -> Result<Attempt> {
        let mut cargo = self.cargo_rustc(limits, rustc_flags);
        let variant = files::fingerprint(cargo.get_args().collect::<Vec<_>>());
        let ledger = Ledger::new(self.workspace, &variant);
        // Cargo's own lock ends when Cargo does, which is before the program has been set aside.
        let _lock = files::lock(&self.workspace.state_dir().join("build.lock"))?;

        let mut report = self.run(&mut cargo)?;
        let outdated = ledger.review(&report.artifacts);
        if !outdated.is_empty() {
            self.clean(&outdated)?;
            report = self.run(&mut cargo)?;
            ledger.record(&report.artifacts);
        }
        let program = if report.output.status.success() {
            Some(self.set_aside(report.executable(self.target)?, &variant)?)
        } else {
            None
        };
        Ok(Attempt { program, diagnostics: report.output.stderr })
    }

    fn cargo_rustc(self, limits: &Limits, rustc_flags: &[&str]) -> Command {
        let Self { package, target, .. } = self;
        let mut cargo = self.cargo("rustc");
        cargo
            .args(["--message-format=json-render-diagnostics", "--package", &package.id.repr])
            .args([if target.is_example() { "--example" } else { "--bin" }, &target.name])
            .args(self.features.for_target(target).cargo_arguments())
            .arg("--")
            .args(rustc_flags)
            .args(limits.stack.map(stack_link_args).unwrap_or_default());
        cargo
    }

    fn cargo(self, subcommand: &str) -> Command {
        let mut cargo = toolchain::cargo();
        toolchain::hide_package_variables(&mut cargo);
        cargo.args([subcommand, "--quiet", "--color", ui::colour_choice()]);
        cargo.args(self.profile.cargo_arguments());
        cargo.args(["--manifest-path", self.package.manifest_path.as_str()]);
        cargo
    }

    fn run(self, cargo: &mut Command) -> Result<Report> {
        let activity = format!("building `{}`", self.target.name);
        let output = ui::with_spinner(activity, || cargo.output()).context("cannot run cargo")?;
        let messages = Message::parse_stream(&output.stdout[..]).flatten();
        let artifacts = messages.filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => Some(artifact),
            _ => None,
        });
        Ok(Report { artifacts: artifacts.collect(), output })
    }

    /// Makes Cargo forget what it has built of the packages that these artifacts belong to.
    fn clean(self, artifacts: &[&Artifact]) -> Result<()> {
        let packages = artifacts.iter().flat_map(|built| ["--package", &built.package_id.repr]);
        let output = self.cargo("clean").args(packages).output().context("cannot run cargo")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "cannot discard an outdated build: {}", complaint.trim());
        Ok(())
    }

    /// Cargo puts every binary named `a` at `target/release/a`, whatever its package and flags, so
    /// another build could replace it while its cases run. The copy is this build's alone.
    fn set_aside(self, executable: &Path, variant: &str) -> Result<PathBuf> {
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
        let package = files::fingerprint(&self.package.id.repr);
        self.workspace.state_dir().join(kind).join(format!("{}-{package}", self.target.name))
    }
}

/// What one call of Cargo said.
struct Report {
    output: Output,
    artifacts: Vec<Artifact>,
}

impl Report {
    fn executable(&self, target: &Target) -> Result<&Path> {
        let mut built = self.artifacts.iter().rev().filter(|it| it.target.name == target.name);
        let executable = built.find_map(|artifact| artifact.executable.as_ref());
        Ok(executable.with_context(|| format!("`{}` is not a program", target.name))?.as_std_path())
    }
}

/// A build whose messages have not been shown yet.
struct Attempt {
    /// `None` if it does not compile.
    program: Option<PathBuf>,
    diagnostics: Vec<u8>,
}

impl Attempt {
    fn into_program(self, target: &Target) -> Result<PathBuf> {
        ui::relay(&self.diagnostics);
        self.program.with_context(|| format!("`{}` does not compile", target.name))
    }
}
