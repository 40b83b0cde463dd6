//! The program that `test` and `stress` judge: the one that the judge would run.
//!
//! Cargo builds it where it can, because Cargo compiles only what has changed and explains errors
//! best. Where Cargo's program could differ from the judge's, the bundle is compiled in its place.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};

use super::diagnostics::relocate_panics;
use super::room::Room;
use super::rust::{self, Compiled};
use super::{Submission, SubmissionRequest, js};
use crate::bundler::Bundle;
use crate::judges::{JudgeBuild, Language, judge_of};
use crate::runner::{Build, Built, Judging, Limits, Mode, Panic, Text};
use crate::rustc::CHECKED_FLAGS;
use crate::ui;
use crate::workspace::{Problem, Workspace};

/// Which form of a solver to build.
#[derive(Clone, Copy)]
pub struct SolverOptions {
    pub language: Language,
    /// Whether it panics where an integer overflows or a debug assertion fails.
    pub is_checked: bool,
    /// Whether it is started thousands of times, so that a quick start matters.
    pub runs_often: bool,
}

pub struct Solver {
    form: Form,
    judge: JudgeBuild,
    /// The file that it was compiled from, unless Cargo built it.
    bundle: Option<Bundle>,
    limits: Limits,
}

enum Form {
    /// It runs in the `room`, where none of the user's files is in reach.
    Native {
        program: PathBuf,
        room: Room,
    },
    Script(js::Runner),
}

impl SolverOptions {
    /// The program as it is submitted.
    pub fn plain(language: Language) -> Self {
        Self { language, is_checked: false, runs_often: false }
    }
}

impl Solver {
    /// Every form takes a case on standard input and prints its answer. `limits` are the problem's.
    pub fn build(
        workspace: &Workspace,
        problem: &Problem,
        options: SolverOptions,
        limits: &Limits,
    ) -> Result<Self> {
        let judge = JudgeBuild::of(workspace, problem)?;
        let limits = limits.on_judge(&judge);
        if options.language == Language::Js {
            return Self::from_bundle(workspace, problem, options, limits);
        }
        let mode = if options.is_checked { Mode::Checked } else { Mode::Release };
        let cargo = Build { mode, ..Build::solver(workspace, problem).for_judge(&judge) };
        if !judge.toolchain()?.is_default() {
            // If the sources are at fault, Cargo's errors say so best.
            let bundled = Self::from_bundle(workspace, problem, options, limits);
            return bundled.or_else(|error| cargo.program(&limits).and(Err(error)));
        }
        let built = cargo.run(&limits, options.runs_often)?;
        if rust::cargo_may_differ(&built, problem, &judge)? {
            return Self::from_bundle(workspace, problem, options, limits);
        }
        Self::from_cargo(built, judge, limits)
    }

    /// The judge's program without the optimiser, for an early look at its answers. There is none
    /// if it does not compile, or if only its bundle would be the judge's program.
    pub fn unoptimised(
        workspace: &Workspace,
        problem: &Problem,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let judge = JudgeBuild::of(workspace, problem)?;
        if !judge.toolchain()?.is_default() {
            return Ok(None);
        }
        let limits = limits.on_judge(&judge);
        let cargo = Build::solver(workspace, problem).for_judge(&judge);
        match (Build { mode: Mode::Unoptimised, ..cargo }).run_quietly(&limits)? {
            Some(built) if !rust::cargo_may_differ(&built, problem, &judge)? => {
                Self::from_cargo(built, judge, limits).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn from_cargo(built: Built, judge: JudgeBuild, limits: Limits) -> Result<Self> {
        let form = Form::Native { program: built.program, room: Room::new()? };
        Ok(Self { form, judge, bundle: None, limits })
    }

    fn from_bundle(
        workspace: &Workspace,
        problem: &Problem,
        options: SolverOptions,
        mut limits: Limits,
    ) -> Result<Self> {
        let judge = judge_of(workspace, problem)?;
        let request = SubmissionRequest {
            workspace,
            problem,
            judge: judge.as_ref(),
            language: options.language,
            keep_unused: false,
            // The compiler leaves idle code out of the program anyway.
            remove_idle: false,
            keep_docs: false,
            minify: None,
            run_cases: true,
        };
        let activity = format!("building `{}` from its bundle", problem.name);
        let submission = ui::with_spinner(activity, || Submission::new(request))?;
        submission.warnings().into_iter().for_each(ui::warn);
        let Submission { compiler, mut bundle, script, .. } = submission;
        let form = if let Some(script) = script {
            limits = js::Runner::limits(&limits);
            let runner = js::Runner::new(&script)?;
            bundle = script.source;
            Form::Script(runner)
        } else {
            let flags: &[_] = if options.is_checked { &CHECKED_FLAGS } else { &[] };
            match rust::compile(&request, &compiler, &bundle, &limits, flags)? {
                Compiled::Runnable(binary) => {
                    Form::Native { program: binary.path, room: binary.room }
                }
                Compiled::NotRunnable(extent) => bail!("`{}` was {extent}", problem.name),
            }
        };
        Ok(Self {
            form,
            judge: JudgeBuild::new(workspace, judge.as_ref()),
            bundle: Some(bundle),
            limits,
        })
    }

    pub fn command(&self) -> Command {
        match &self.form {
            Form::Native { program, room } => self.judge.command(program, &room.path("")),
            Form::Script(runner) => runner.command(),
        }
    }

    /// The limits to run it under.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// `report` with the place of each panic as a line of the user's own files.
    pub fn with_source_lines(&self, report: impl ToString) -> String {
        let report = report.to_string();
        match &self.bundle {
            Some(bundle) => relocate_panics(&report, bundle),
            None => report,
        }
    }

    /// Runs a checked solver on `input` again, and says where it panics.
    pub fn locate_panic(
        &self,
        workspace: &Workspace,
        judging: &Judging,
        input: Text,
    ) -> Result<Option<Panic>> {
        let trial = Panic::trial(self.command(), input, &self.limits);
        let stderr = trial.judge_by(judging)?.run.stderr;
        Ok(Panic::read(workspace, &self.with_source_lines(String::from_utf8_lossy(&stderr))))
    }
}
