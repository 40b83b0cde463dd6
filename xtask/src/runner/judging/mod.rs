//! How a problem's outputs are judged. Every command that gives a verdict asks [`Judging`].

mod dialogue;
mod helper;
mod interaction;
mod named_files;

use std::borrow::Cow;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use self::helper::{Helper, Papers, Role};
use self::named_files::NamedFiles;
use super::cases::warn_of_unused_files;
use super::{Case, Comparison, Limits, Outcome, Run, Start, find_cases, text};
use crate::function::Signature;
use crate::judges::Judges;
use crate::ui;
use crate::workspace::{Facts, Problem, Workspace};

/// A problem's way of judging, with its checker and interactor built.
pub struct Judging {
    /// It decides where there is neither a checker nor an interactor.
    comparison: Comparison,
    /// The function that the judge calls, whose results are compared by value.
    signature: Option<Signature>,
    checker: Option<Helper>,
    interactor: Option<Helper>,
    is_interactive: bool,
    files: NamedFiles,
}

/// An input or an answer. A file is read as late as possible: see [`Run::peak_memory`].
#[derive(Clone, Copy)]
pub enum Text<'a> {
    /// It is read through [`text::read`].
    File(&'a Path),
    Bytes(&'a [u8]),
}

/// What is known of the right output.
#[derive(Clone, Copy)]
pub enum Expected<'a> {
    Answer(Text<'a>),
    /// A checker or an interactor decides alone. Without one, any output passes.
    Unknown,
    /// Any output passes, and no checker is asked.
    Anything,
}

/// One run to make and to judge.
pub struct Trial<'a> {
    pub command: Command,
    pub input: Text<'a>,
    pub expected: Expected<'a>,
    pub limits: &'a Limits,
    pub start: Start,
}

pub struct Judged {
    /// Its standard output is the output file's content where the problem names one, and the
    /// dialogue where there is an interactor.
    pub run: Run,
    pub outcome: Outcome,
}

impl Judging {
    /// `facts` are the problem's own, or those with the command line's flags applied.
    pub fn of(workspace: &Workspace, problem: &Problem, facts: &Facts) -> Result<Self> {
        let helper = |role, choice| Helper::prepare(workspace, problem, role, choice);
        let interactor = helper(Role::Interactor, &facts.interactor)?;
        Ok(Self {
            comparison: Comparison::of(&with_judges_defaults(workspace, facts)),
            signature: Signature::if_readable(workspace, problem)?,
            checker: helper(Role::Checker, &facts.checker)?,
            is_interactive: facts.interactive || interactor.is_some(),
            interactor,
            files: NamedFiles::of(facts),
        })
    }

    /// Whether a verdict takes an answer to compare with.
    pub fn needs_answer(&self) -> bool {
        self.checker.is_none() && self.interactor.is_none()
    }

    pub fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    /// Whether the problem is interactive and nothing can play the judge's side.
    pub fn lacks_interactor(&self) -> bool {
        self.is_interactive && self.interactor.is_none()
    }

    pub fn ensure_interactor(&self) -> Result<()> {
        ensure!(
            !self.lacks_interactor(),
            "the problem is interactive and has no interactor; add `interactor = [\"PROGRAM\"]` to \
             its facts, or an example whose name ends in `interactor`"
        );
        Ok(())
    }

    /// The problem's cases, each with all that judging it takes.
    pub fn cases(&self, workspace: &Workspace, problem: &Problem) -> Result<Vec<Case>> {
        let folders = problem.testdata.folders()?;
        let mut cases = Vec::new();
        for case in find_cases(&problem.testdata)? {
            match self.ensure_judgeable(&case) {
                Ok(()) => cases.push(case),
                // A subfolder may hold anything, so half a case there only gets the warning below.
                Err(_) if !folders.iter().any(|&folder| case.input.parent() == Some(folder)) => {}
                Err(error) => return Err(error),
            }
        }
        warn_of_unused_files(workspace, &problem.testdata, &cases)?;
        Ok(cases)
    }

    pub fn ensure_judgeable(&self, case: &Case) -> Result<()> {
        if self.needs_answer() && matches!(case.expected(), Expected::Unknown) {
            let advice = match case.answer.file_name() {
                Some(answer) => format!("add {}", answer.display()),
                None => "`cargo xtask run` needs none".into(),
            };
            bail!("{} has no answer: {advice}", case.input.display());
        }
        Ok(())
    }

    /// Runs `command` on a case and judges it.
    pub fn check(&self, case: &Case, command: Command, limits: &Limits) -> Result<Outcome> {
        let (input, expected) = (Text::File(&case.input), case.expected());
        let judged = self.judge(Trial { command, input, expected, limits, start: Start::Measured });
        Ok(judged
            .with_context(|| format!("case {}", ui::printable(case.name.as_bytes(), 80)))?
            .outcome)
    }

    /// An error means that there is no verdict: a program could not be started, or the checker or
    /// the interactor is broken.
    pub fn judge(&self, trial: Trial) -> Result<Judged> {
        self.ensure_interactor()?;
        let answer_size = trial.expected.answer().map(Text::size);
        let output = trial.limits.output.max(2 * answer_size.unwrap_or(0));
        let limits = &Limits { output, ..*trial.limits };
        let Trial { input, expected, start, .. } = trial;
        let checker = self.checker.as_ref().filter(|_| !matches!(expected, Expected::Anything));
        if let Some(interactor) = &self.interactor {
            return interaction::judge(Trial { limits, ..trial }, interactor, checker);
        }

        let (run, missing_file) = self.files.execute(trial.command, input, limits, start)?;
        if let Some(outcome) = Outcome::of_unfinished(&run, answer_size) {
            return Ok(Judged { run, outcome });
        }
        let objection = match (missing_file, checker, expected.answer()) {
            (Some(name), ..) => Some(format!("wrote no file {name}")),
            (None, Some(checker), answer) => {
                let papers = Papers::new(input, answer)?;
                papers.write_output(&run.stdout)?;
                checker.check(&papers, limits, start)?
            }
            (None, None, Some(answer)) => self.difference(&answer.read()?, &run.stdout),
            (None, None, None) => None,
        };
        Ok(Judged { outcome: Outcome::of_finished(&run, objection), run })
    }

    /// Where `output` departs from `answer`. Two spellings of one result do not differ.
    fn difference(&self, answer: &[u8], output: &[u8]) -> Option<String> {
        let in_text = self.comparison.first_difference(answer, output)?;
        let signature = self.signature.as_ref();
        match signature.and_then(|it| Some((it.answer_in(answer)?, it.result_in(output)?))) {
            Some((expected, found)) => expected.difference(&found, &|a, b| {
                self.comparison.first_difference(a.as_bytes(), b.as_bytes()).is_none()
            }),
            None => Some(in_text.to_string()),
        }
    }

    /// Runs a program that reads and writes as the solver does, such as a brute force, unjudged.
    pub fn run(&self, command: Command, input: Text, limits: &Limits, start: Start) -> Result<Run> {
        Ok(self.files.execute(command, input, limits, start)?.0)
    }
}

/// A judge that is unknown or badly described gives no defaults; `bundle` is what reports that.
fn with_judges_defaults(workspace: &Workspace, facts: &Facts) -> Facts {
    let mut facts = facts.clone();
    let Some(name) = &facts.judge else { return facts };
    match Judges::of(workspace) {
        Ok(judges) => {
            if let Ok(judge) = judges.named(name) {
                facts.compare = facts.compare.or(judge.compare);
                facts.ignore_case = facts.ignore_case.or(judge.ignore_case);
            }
        }
        Err(error) => ui::warn_once(format!("{error:#} (ignored)")),
    }
    facts
}

impl<'a> Text<'a> {
    pub fn read(self) -> Result<Cow<'a, [u8]>> {
        Ok(match self {
            Self::File(path) => text::read(path)?.into(),
            Self::Bytes(bytes) => bytes.into(),
        })
    }

    fn size(self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |file| file.len()),
            Self::Bytes(bytes) => bytes.len() as u64,
        }
    }
}

impl<'a> Expected<'a> {
    pub fn answer(self) -> Option<Text<'a>> {
        match self {
            Self::Answer(answer) => Some(answer),
            Self::Unknown | Self::Anything => None,
        }
    }
}
