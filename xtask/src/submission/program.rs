//! What `test` and `stress` run for a problem: its binary, or its script under Node.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::diagnostics::relocate_panics;
use super::{Request, Submission, js};
use crate::bundler::Bundle;
use crate::judges::{Judges, Language};
use crate::runner::{Build, Limits};
use crate::ui;
use crate::workspace::{Problem, Workspace};

pub struct Program {
    form: Form,
    limits: Limits,
}

enum Form {
    Binary(PathBuf),
    Script { runner: js::Runner, bundle: Box<Bundle> },
}

impl Program {
    /// Either form takes a case on standard input and prints its answer. `limits` are the problem's.
    pub fn build(
        workspace: &Workspace,
        problem: &Problem,
        language: Language,
        limits: &Limits,
    ) -> Result<Self> {
        if language == Language::Rust {
            let binary = Build::solver(workspace, problem).program(limits)?;
            return Ok(Self { form: Form::Binary(binary), limits: *limits });
        }
        let judges = Judges::of(workspace)?;
        let request = Request {
            workspace,
            problem,
            judge: problem.facts.judge.as_deref().and_then(|name| judges.named(name).ok()),
            language,
            keep_unused: false,
            // The compiler leaves idle code out of the module anyway.
            remove_idle: false,
            keep_docs: false,
            minify: None,
            run_cases: true,
        };
        let activity = format!("building `{}` as a script", problem.name);
        let submission = ui::with_spinner(activity, || Submission::new(request))?;
        submission.warnings().into_iter().for_each(ui::warn);
        let script = submission.script.as_ref().expect("JavaScript was asked for");
        let form =
            Form::Script { runner: js::Runner::new(script)?, bundle: submission.bundle.into() };
        Ok(Self { form, limits: js::Runner::limits(limits) })
    }

    pub fn command(&self) -> Command {
        match &self.form {
            Form::Binary(path) => Command::new(path),
            Form::Script { runner, .. } => runner.command(),
        }
    }

    /// The limits to run it under.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// `report` with the place of each panic as a line of the user's own files.
    pub fn with_source_lines(&self, report: impl ToString) -> String {
        match &self.form {
            Form::Binary(_) => report.to_string(),
            Form::Script { bundle, .. } => relocate_panics(&report.to_string(), bundle),
        }
    }
}
