//! The run over invented inputs, up to the first that fails.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};

use super::Inventor;
use super::request::{Pattern, Request, Status};
use super::shrink::{self, Candidate, Counterexample};
use crate::runner::{Build, Ending, Input, Run, execute_one_of_many, text};
use crate::stress::helpers::{self, Role};
use crate::stress::referee::{Finding, Referee};
use crate::stress::tally::Tally;
use crate::stress::{Session, parallel, report};
use crate::ui::{self, counted, say, style};

/// The run stops to take stock after each round, so that its end does not depend on the cores.
const ROUND: usize = 100;
/// For each input that is wanted, this many may be tried.
const MOST_TRIES: usize = 10;
/// Fewer inputs than this do not show that nearly all are discarded.
const FAIR_TRIAL: usize = 2_000;

/// Decides what an invented input shows.
pub struct Examiner<'a> {
    pub inventor: &'a Inventor,
    referee: Referee<'a>,
}

impl Examiner<'_> {
    pub fn with_time_at_most(&self, time: Duration) -> Self {
        Self { inventor: self.inventor, referee: self.referee.with_time_at_most(time) }
    }

    pub fn examine_anew(&self, candidate: &Candidate) -> Result<Finding> {
        let (command, input) = (Command::new(&self.inventor.program), &candidate.input);
        let run = execute_one_of_many(command, Input::Bytes(input.clone()), &self.referee.limits)?;
        self.examine(input, candidate.status, &run)
    }

    /// `run` is the inventing build's own on `input`.
    fn examine(&self, input: &[u8], status: Status, run: &Run) -> Result<Finding> {
        match status {
            Status::Refused | Status::Misread | Status::TooLong => Ok(Finding::Discarded),
            // The input may stop short, so the other program cannot be asked.
            Status::Panicked => self.referee.judge(input, None),
            Status::Parsed if refusal(run).is_some() => Ok(Finding::Discarded),
            Status::Parsed => self.referee.compare(input),
        }
    }
}

/// Why the solver refused its input, if it did. This is how an entry point says so.
pub fn refusal(run: &Run) -> Option<String> {
    let is_failure = matches!(run.ending, Ending::Exited(status) if status.code() == Some(1));
    let lines = is_failure.then(|| text::last_lines(&run.stderr, 10))?;
    lines.iter().rev().find_map(|line| line.strip_prefix("error: ")).map(String::from)
}

pub fn run(session: &Session, inventor: &Inventor, referee: Referee) -> Result<()> {
    let Session { problem, seed, cases, max_size, .. } = *session;
    let (name, all) = (style(&problem.name).bold(), counted(cases, "input"));
    let how = referee.describe();
    say(format_args!(
        "{name}: {all} from `parse`, of sizes 1 to {max_size}{how}, with --seed {seed}"
    ));

    let (examiner, tally) = (Examiner { inventor, referee }, Tally::new(cases));
    let mut tried = 0;
    while tally.accepted() < cases && tried < FAIR_TRIAL.max(MOST_TRIES * cases) {
        let count = ROUND.min(cases - tally.accepted());
        let attempt = |index| attempt(session, &examiner, &tally, tried + index).transpose();
        if let Some(found) = parallel::find_first(count, attempt) {
            drop(tally);
            return conclude(session, &examiner, found?);
        }
        tried += count;
        if tally.is_hopeless() || (tried >= FAIR_TRIAL && tally.discards_nearly_all()) {
            break;
        }
    }
    if tally.discards_nearly_all() {
        let remedy = helpers::how_to_add(session.workspace, problem, Role::Generator);
        bail!("{}\nthe ranges are too loose to test this problem; {remedy}", tally.discards());
    }
    tally.conclude(&examiner.referee, "input")?;
    if !inventor.sizes.is_empty() {
        ui::note("a sum may overflow, or time run out, only on a larger input; try --largest");
    }
    Ok(())
}

fn attempt(
    session: &Session,
    examiner: &Examiner,
    tally: &Tally,
    index: usize,
) -> Result<Option<Counterexample>> {
    if tally.is_too_slow() {
        return Ok(None);
    }
    // A program that counts up to a value near its limit would time out again and again.
    let is_small = index.is_multiple_of(2) || tally.has_time_outs();
    let request =
        nth_request(session, index, if is_small { Pattern::Small } else { Pattern::Mixed });
    let invention = examiner.inventor.invent(&request.clone().solving())?;
    if tally.repeats(&invention.input) {
        return Ok(None);
    }
    match examiner.examine(&invention.input, invention.status, &invention.run)? {
        Finding::Failed(failure) => {
            let candidate = Candidate::of(examiner.inventor.invent(&request.noting())?)?;
            Ok(Some(Counterexample { candidate, failure }))
        }
        finding => {
            tally.add(index, &invention.input, finding, refusal(&invention.run));
            Ok(None)
        }
    }
}

/// Sizes climb from 1 to the largest, again and again. They climb slowly at first, since a small
/// input is more often valid and has more of its items in each other's way.
fn nth_request(session: &Session, index: usize, pattern: Pattern) -> Request {
    const STEPS: usize = 50;
    let height = (index / 2 % STEPS) as f64 / (STEPS - 1) as f64;
    let size = 1 + (f64::from(session.max_size - 1) * height.powi(3)).ceil() as usize;
    let seed = fastrand::Rng::with_seed(session.seed).u64(..).wrapping_add(index as u64);
    // This is room for a few grids, and it ends an input that waits in vain for its closing zero.
    let most_tokens = size.saturating_mul(size).saturating_mul(10).max(30_000);
    Request::fresh(pattern, fastrand::Rng::with_seed(seed).u64(..), size).most_tokens(most_tokens)
}

fn conclude(session: &Session, examiner: &Examiner, first: Counterexample) -> Result<()> {
    say("an input failed; searching for a smaller one");
    let Counterexample { candidate, mut failure } =
        shrink::smallest(examiner, first, session.seed)?;
    let mut is_whole = candidate.status == Status::Parsed;
    if !is_whole && let Some(whole) = completed(session, examiner, &candidate)? {
        (failure.input, is_whole) = (whole, true);
    }
    report::show(session, &examiner.referee, "input", &failure)?;
    ui::note(if examiner.inventor.guesses_scale {
        "only the ranges in `parse` and the scale of the saved cases were obeyed; check that the \
         statement allows this input"
    } else {
        "only the ranges in `parse` were obeyed; check that the statement allows this input"
    });
    if !is_whole {
        bail!(
            "the `parse` of `{}` panics, so this input may stop short and is not saved",
            session.problem.name
        );
    }
    report::save_and_fail(session, &failure)
}

/// The whole of an input on which `parse` only panics in a build with overflow checks.
fn completed(session: &Session, examiner: &Examiner, cut: &Candidate) -> Result<Option<Vec<u8>>> {
    let Some(problem) = super::with_scanner(session.problem) else { return Ok(None) };
    let build = Build::solver(session.workspace, &problem);
    let program = build.program_for_many_runs(&examiner.inventor.limits)?;
    let unchecked = Inventor { program, ..examiner.inventor.clone() };
    let whole = unchecked.invent(&Request::replay(&cut.choices).most_bytes(1 << 20))?;
    Ok((whole.status == Status::Parsed).then_some(whole.input))
}
