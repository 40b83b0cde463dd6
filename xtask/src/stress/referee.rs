//! The solver's verdict on one input: against another program's answer, or else by itself.

use std::borrow::Cow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::session::StressSession;
use crate::archive;
use crate::function::Signature;
use crate::inputs::{self, DraftStatus, HelperJob, InputDraft, Validator};
use crate::judges::Language;
use crate::programs::{Calling, External};
use crate::runner::{
    BrokenHelper, Ending, Expected, Judged, Limits, Outcome, Run, Start, Text, Trial, Verdict, text,
};
use crate::submission::{Solver, SolverOptions};
use crate::workspace::{ArchivedProblem, HelperChoice};

/// An input that the solver gets wrong.
#[derive(Clone)]
pub struct SolverFailure {
    /// The other program's, if there is one.
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

impl SolverFailure {
    pub fn is_wrong_answer(&self) -> bool {
        matches!(self.outcome.verdict, Verdict::WrongAnswer(_))
    }
}

pub enum Finding {
    Passed,
    Failed(SolverFailure),
    /// The input is not legal, for this reason.
    Discarded(String),
    /// There is no answer to hold the solver to.
    SetAside(Obstacle),
}

/// The other program crashed or passed a limit, or the checker gave up.
pub struct Obstacle {
    pub culprit: String,
    pub report: String,
    pub is_over_a_limit: bool,
    pub is_time_out: bool,
}

/// The program whose answers are taken as right.
pub struct OtherProgram {
    pub program: External,
    pub is_brute: bool,
    /// Where it is a function, the signature by which an input becomes its arguments.
    signature: Option<Signature>,
}

pub struct Referee<'a> {
    session: StressSession<'a>,
    pub solver: Solver,
    pub other: Option<OtherProgram>,
    pub validator: Option<Validator>,
    /// Whether the solver is a build with overflow checks.
    pub is_checked: bool,
}

impl OtherProgram {
    fn of(session: &StressSession) -> Result<Option<Self>> {
        let StressSession { workspace, problem, options, .. } = *session;
        if session.judging.is_interactive() || options.largest {
            ensure!(options.against.is_none(), "an interactive problem has no answers to compare");
            return Ok(None);
        }
        let Some(given) = options.against else {
            // Where several outputs are right, one of them is of no use without a checker.
            let is_comparable = |archived: &&ArchivedProblem| {
                !archived.lacks_checker()
                    || problem.has_own_checker()
                    || problem.facts.tolerance.is_some()
            };
            let archived = problem.archived.as_ref().filter(is_comparable);
            if let Some(program) = archived.and_then(|it| archive::solution(workspace, it)) {
                return Ok(Some(Self { program, is_brute: false, signature: None }));
            }
            let limits = External::limits(&session.limits);
            let brute =
                HelperJob::Brute.program(workspace, problem, &HelperChoice::Example, &limits)?;
            return Ok(brute.map(|program| Self { program, is_brute: true, signature: None }));
        };
        let signature = Signature::if_readable(workspace, problem)?;
        let calling = match &signature {
            Some(signature) if signature.leetcode.is_some() => Calling::LeetCode,
            Some(_) => Calling::Function,
            None => Calling::StandardInput,
        };
        let program =
            External::given(workspace, given, Path::new("."), calling).context("--against")?;
        Ok(Some(Self {
            signature: signature.filter(|_| program.is_called),
            program,
            is_brute: false,
        }))
    }

    fn run(&self, session: &StressSession, input: &[u8]) -> Result<Run> {
        let (facts, limits) = (&session.problem.facts, &External::limits(&session.limits));
        if facts.input_file.is_some() || facts.output_file.is_some() {
            let run = session.judging.run(
                self.program.command(),
                Text::Bytes(input),
                limits,
                Start::Quick,
            )?;
            return self.program.ensure_it_started(&run).map(|()| run);
        }
        let arguments =
            self.signature.as_ref().and_then(|signature| inputs::as_json(signature, input));
        self.program.run(
            self.signature.as_ref().and_then(Signature::for_python).as_slice(),
            &arguments.map_or(Cow::from(input), |json| json.into_bytes().into()),
            limits,
        )
    }
}

impl<'a> Referee<'a> {
    pub fn of(session: &StressSession<'a>) -> Result<Self> {
        let StressSession { workspace, problem, judging, ref limits, options } = *session;
        let other = OtherProgram::of(session)?;
        // With no answer to go by, a panic is all that can show an overflow.
        let is_alone = other.is_none() && judging.needs_answer();
        let is_checked = is_alone && options.lang == Language::Rust && !options.largest;
        let form =
            SolverOptions { language: options.lang, is_checked, runs_often: !options.largest };
        let solver = Solver::build(workspace, problem, form, limits)?;
        let validator = Validator::of(workspace, problem, limits)?;
        Ok(Self { session: *session, solver, other, validator, is_checked })
    }

    pub fn limits(&self) -> Limits {
        Limits { stack: self.session.limits.stack, ..*self.solver.limits() }
    }

    /// `time` is how long the solver may take, if that is less than its limit.
    pub fn examine_draft(&self, draft: &InputDraft, time: Duration) -> Result<Finding> {
        Ok(match &draft.status {
            DraftStatus::Whole => self.examine(&draft.input, true, time)?,
            // The input may stop short, so no other program can be asked.
            DraftStatus::Crashed => self.judge(&draft.input, None, true, time)?,
            DraftStatus::Refused(reason) | DraftStatus::Misread(reason) => {
                Finding::Discarded(format!("the solver refused it: {reason}"))
            }
            DraftStatus::TooLong => Finding::Discarded("it was too long for a search".into()),
            DraftStatus::Unfit => {
                Finding::Discarded("its first values left no way to obey the rules".into())
            }
        })
    }

    pub fn examine(&self, input: &[u8], is_invented: bool, time: Duration) -> Result<Finding> {
        if let Some(validator) = &self.validator
            && let Some(reason) = validator.refusal(input)?
        {
            return Ok(Finding::Discarded(reason));
        }
        // The solver may refuse only an input that nobody vouches for.
        let may_refuse = is_invented && self.validator.is_none();
        let Some(other) = &self.other else { return self.judge(input, None, may_refuse, time) };
        let run = other.run(&self.session, input)?;
        let Some(outcome) = Outcome::of_failed(&run) else {
            return self.judge(input, Some(run.stdout), may_refuse, time);
        };
        Ok(Finding::SetAside(Obstacle {
            culprit: format!("`{}`", other.program.name),
            report: outcome.to_string(),
            is_over_a_limit: matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit),
            is_time_out: outcome.verdict == Verdict::TimeLimit,
        }))
    }

    fn judge(
        &self,
        input: &[u8],
        answer: Option<Vec<u8>>,
        may_refuse: bool,
        time: Duration,
    ) -> Result<Finding> {
        let expected =
            answer.as_deref().map_or(Expected::Unknown, |it| Expected::Answer(Text::Bytes(it)));
        let limits = &Limits { time: self.limits().time.min(time), ..self.limits() };
        let (command, input) = (self.solver.command(), Text::Bytes(input));
        let Judged { run, outcome } = match self.session.judging.judge(Trial {
            command,
            input,
            expected,
            limits,
            start: Start::Quick,
        }) {
            Err(error) if error.is::<BrokenHelper>() => {
                let culprit = if self.session.judging.is_interactive() {
                    "the interactor"
                } else {
                    "the checker"
                };
                let report = error.root_cause().to_string();
                let is_time_out = report.starts_with("exceeded the time limit");
                return Ok(Finding::SetAside(Obstacle {
                    culprit: culprit.into(),
                    report,
                    is_over_a_limit: false,
                    is_time_out,
                }));
            }
            judged => judged?,
        };
        Ok(match self.refusal_in(&run).filter(|_| may_refuse) {
            _ if outcome.is_accepted() => Finding::Passed,
            Some(reason) => Finding::Discarded(format!("the solver refused it: {reason}")),
            None => Finding::Failed(SolverFailure { answer, outcome }),
        })
    }

    /// Why the solver refused its input, if it did. This is how grid-utils' entry points say so.
    pub fn refusal_in(&self, run: &Run) -> Option<String> {
        inputs::library_of(self.session.problem)?;
        let is_failure = matches!(run.ending, Ending::Exited(status) if status.code() == Some(1));
        let lines = is_failure.then(|| text::last_lines(&run.stderr, 10))?;
        lines.iter().rev().find_map(|line| line.strip_prefix("error: ")).map(String::from)
    }

    /// What the solver is held to, as a clause of the report's first line.
    pub fn describe(&self) -> String {
        let judging = self.session.judging;
        match &self.other {
            Some(other) => format!("against `{}`", other.program.name),
            None if self.is_checked => "alone with overflow checks".into(),
            None if judging.is_interactive() => "with its interactor".into(),
            None if !judging.needs_answer() => "with its checker".into(),
            None => "alone".into(),
        }
    }
}
