//! How a problem's outputs are judged. Every command that gives a verdict asks [`Judging`].

mod dialogue;
mod helper;
mod interaction;
mod named_files;
pub mod stand_in;
mod testing_tool;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

pub use self::helper::BrokenHelper;
use self::helper::{Helper, HelperFiles, HelperKind, Ruling};
use self::named_files::{FileRun, NamedFiles};
use super::cases::warn_of_unused_files;
pub use super::cases::{Expected, Text};
use super::launch::Launch;
use super::{Case, Comparison, Limits, Outcome, Run, Score, Start, Verdict, find_cases};
use crate::function::Signature;
use crate::judges::Judges;
use crate::ui;
use crate::workspace::{Facts, Problem, Workspace, is_misspelling};

/// A problem's way of judging, with its checker and interactor built.
pub struct Judging {
    /// It decides where there is neither a checker nor an interactor.
    comparison: Comparison,
    checker: Option<Helper>,
    interactor: Option<Helper>,
    is_interactive: bool,
    /// Whether an output gets a score, and is never compared with an answer.
    is_scored: bool,
    files: NamedFiles,
    /// The judge's limit on the output, in bytes.
    output_limit: Option<u64>,
    /// The cases that have facts of their own, by name.
    exceptions: BTreeMap<String, Exception>,
}

/// How one case is judged, where that differs from the rest.
struct Exception {
    judging: Judging,
    time_limit: Option<Duration>,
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
        let judges = Judges::of(workspace)?;
        let judge = judges
            .of_problem(facts)
            .with_context(|| workspace.display(problem.package.manifest_path.as_ref()))?;
        let with_judges_defaults = Facts {
            compare: facts.compare.or(judge.and_then(|judge| judge.compare)),
            ignore_case: facts.ignore_case.or(judge.and_then(|judge| judge.ignore_case)),
            ..facts.clone()
        };
        let exception = |(name, own): (&String, &Facts)| {
            let judging = Self::of(workspace, problem, &facts.for_case(own))?;
            Ok((name.clone(), Exception { judging, time_limit: own.time_limit }))
        };
        let helper = |kind, choice| Helper::prepare(workspace, problem, kind, choice);
        let interactor = helper(HelperKind::Interactor, &facts.interactor)?;
        Ok(Self {
            comparison: Comparison::of(
                &with_judges_defaults,
                Signature::if_readable(workspace, problem)?,
            ),
            checker: helper(HelperKind::Checker, &facts.checker)?,
            is_interactive: facts.interactive || interactor.is_some(),
            interactor,
            is_scored: facts.score.is_some(),
            files: NamedFiles::of(facts),
            output_limit: judge.and_then(|judge| judge.output_bytes),
            exceptions: facts.cases.iter().map(exception).collect::<Result<_>>()?,
        })
    }

    /// Whether a verdict takes an answer to compare with.
    pub fn needs_answer(&self) -> bool {
        self.checker.is_none() && self.interactor.is_none() && !self.is_scored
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
        let names = || cases.iter().map(|case| case.name.as_str());
        for stated in self.exceptions.keys().filter(|stated| !names().any(|name| name == *stated)) {
            if let Some(meant) = names().find(|name| is_misspelling(stated, name)) {
                bail!("`case`: `{}` has no case `{stated}`; did you mean `{meant}`?", problem.name);
            }
        }
        warn_of_unused_files(workspace, &problem.testdata, &cases)?;
        Ok(cases)
    }

    pub fn ensure_judgeable(&self, case: &Case) -> Result<()> {
        let judging = self.exceptions.get(&case.name).map_or(self, |it| &it.judging);
        if judging.needs_answer() && matches!(case.expected(), Expected::Unknown) {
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
        if let Some(Exception { judging, time_limit }) = self.exceptions.get(&case.name) {
            let time = time_limit.unwrap_or(limits.time);
            return judging.check(case, command, &Limits { time, ..*limits });
        }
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
        let generous = trial.limits.output.max(2 * answer_size.unwrap_or(0));
        // A problem whose answer passes the judge's usual limit must have a larger one.
        let output =
            self.output_limit.filter(|&limit| answer_size < Some(limit)).unwrap_or(generous);
        let limits = &Limits { output, ..*trial.limits };
        let is_checked = !matches!(trial.expected, Expected::Anything);
        let checker = self.checker.as_ref().filter(|_| is_checked);
        let trial = Trial { limits, ..trial };
        let mut judged = if checker.is_some() || self.interactor.is_some() {
            self.judge_in_passes(trial, checker)?
        } else {
            self.judge_by_answer(trial)?
        };
        if self.is_scored && is_checked {
            require_score(&mut judged);
        }
        Ok(judged)
    }

    fn judge_by_answer(&self, trial: Trial) -> Result<Judged> {
        let answer = trial.expected.answer().filter(|_| !self.is_scored);
        self.judge_output(trial, |output| {
            let objection =
                answer.map(|it| it.read().map(|it| self.comparison.difference(&it, output)));
            Ok(Ruling { objection: objection.transpose()?.flatten(), ..Ruling::default() })
        })
    }

    /// Runs the solver, and again for as long as the checker or the interactor asks for that.
    fn judge_in_passes(&self, trial: Trial, checker: Option<&Helper>) -> Result<Judged> {
        const MOST_PASSES: usize = 100;
        let Trial { expected, limits, start, .. } = trial;
        let solver = Launch::of(&trial.command);
        let files = &HelperFiles::new(trial.input, expected.answer())?;
        let (mut longest, mut largest) = (Duration::ZERO, None);
        for pass in 1..=MOST_PASSES {
            let (command, input) = (solver.command(), Text::File(&files.input()));
            let mut judged = match &self.interactor {
                Some(tool) if tool.is_testing_tool() => {
                    testing_tool::judge(solver.clone(), tool, checker, files, limits, start)?
                }
                Some(it) => interaction::judge(command, it, checker, files, limits, start)?,
                None => self.judge_output(
                    Trial { command, input, expected, limits, start },
                    |output| {
                        files.write_output(output)?;
                        checker.map_or(Ok(Ruling::default()), |it| it.check(files, limits, start))
                    },
                )?,
            };
            let outcome = &mut judged.outcome;
            (longest, largest) = (longest.max(outcome.time), largest.max(outcome.peak_memory));
            if !outcome.is_accepted() || !files.start_next_pass()? {
                (outcome.time, outcome.peak_memory) = (longest, largest);
                outcome
                    .remarks
                    .extend((pass > 1).then(|| format!("this was pass {pass} of the case")));
                return Ok(judged);
            }
        }
        bail!("nextpass.in was still written after {MOST_PASSES} passes, so there is no verdict")
    }

    /// Runs the solver alone. If it ends well, `rule` decides on its output.
    fn judge_output(
        &self,
        trial: Trial,
        rule: impl FnOnce(&[u8]) -> Result<Ruling>,
    ) -> Result<Judged> {
        let Trial { command, input, expected, limits, start } = trial;
        let FileRun { run, missing_file } = self.files.execute(command, input, limits, start)?;
        let outcome =
            match (Outcome::of_unfinished(&run, expected.answer().map(Text::size)), missing_file) {
                (Some(failure), _) => failure,
                (None, Some(name)) => {
                    Ruling::against(format!("wrote no file {name}")).outcome_of(&run)
                }
                (None, None) => rule(&run.stdout)?.outcome_of(&run),
            };
        Ok(Judged { run, outcome })
    }

    /// Runs a program that reads and writes as the solver does, such as a brute force, unjudged.
    pub fn run(&self, command: Command, input: Text, limits: &Limits, start: Start) -> Result<Run> {
        Ok(self.files.execute(command, input, limits, start)?.run)
    }
}

/// AtCoder's tools end with exit code 0 on an illegal output too, and give it no score or 0.
fn require_score(Judged { run, outcome }: &mut Judged) {
    if !outcome.is_accepted() {
        outcome.score = None;
        return;
    }
    outcome.score = outcome.score.or_else(|| Score::printed_by(run));
    let objection = match outcome.score {
        None => "no `Score = N` was printed",
        Some(Score(0.0)) => "the score is 0, which stands for an illegal output",
        Some(_) => return,
    };
    (outcome.verdict, outcome.score) = (Verdict::WrongAnswer(objection.into()), None);
}
