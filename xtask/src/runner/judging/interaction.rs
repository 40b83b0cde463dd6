//! Runs a solver against an interactor, and decides whose fault a failure is.

use std::io::{self, PipeWriter};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::Judged;
use super::dialogue::{Dialogue, Speaker};
use super::helper::{Helper, HelperFiles, Ruling};
use crate::runner::platform::{Activity, Process};
use crate::runner::process::{spawn, supervise};
use crate::runner::{Ending, Limits, Outcome, Run, Start, text};

/// How long one side gets to end by itself once the other has failed.
const GRACE: Duration = Duration::from_millis(500);

/// An interactor that has been idle for this long is taken to wait for input. Only Linux tells
/// whether a program is idle, so elsewhere it gets longer.
const IDLE: Duration = if cfg!(target_os = "linux") { Duration::from_millis(50) } else { GRACE };

const EARLY_END: &str = "the solver ended while the interactor was waiting for more";

const FLUSH_HINT: &str = "both sides are waiting: end each question with a line break and flush \
                          it, and read one reply at a time, not the whole input";

pub fn judge(
    solver: Command,
    interactor: &Helper,
    checker: Option<&Helper>,
    files: &HelperFiles,
    limits: &Limits,
    start: Start,
) -> Result<Judged> {
    let session = Session::start(solver, interactor, files, limits, start)?;
    conclude(session.finish(interactor, files, limits)?, checker, files, limits, start)
}

/// The verdict on a dialogue. A `checker` judges the file that the interactor wrote, as on Codeforces.
pub fn conclude(
    Ended { solver: run, ruling, is_deadlocked }: Ended,
    checker: Option<&Helper>,
    files: &HelperFiles,
    limits: &Limits,
    start: Start,
) -> Result<Judged> {
    const LINES_SHOWN: usize = 10;
    let last_lines = text::last_lines(&run.stdout, LINES_SHOWN);
    let with_dialogue = |error: anyhow::Error| anyhow!("{error:#}\n{}", last_lines.join("\n"));
    let ruling = ruling.transpose().map_err(with_dialogue)?.unwrap_or_default();

    let mut outcome = match (Outcome::of_failed(&run), checker) {
        _ if ruling.objection.is_some() => ruling.outcome_of(&run),
        (Some(failure), _) => failure,
        (None, Some(checker)) => {
            checker.check(files, limits, start)?.after(ruling).outcome_of(&run)
        }
        (None, None) => ruling.outcome_of(&run),
    };
    if is_deadlocked && outcome.objection().is_none() {
        outcome.remarks.push(FLUSH_HINT.into());
    }
    outcome.stdout.clear();
    outcome.remarks.extend(last_lines);
    Ok(Judged { run, outcome })
}

/// The two programs, started and connected.
struct Session {
    solver: Process,
    interactor: Process,
    dialogue: Dialogue,
    relays: [JoinHandle<()>; 2],
    /// While this is held, the interactor does not see the end of the solver's output.
    line_to_interactor: PipeWriter,
}

/// A dialogue that is over.
pub struct Ended {
    /// Its standard output is the dialogue.
    pub solver: Run,
    /// The interactor's ruling, or `None` if the solver failed before it had decided.
    pub ruling: Option<Result<Ruling>>,
    /// Whether both sides were waiting when the time ran out.
    pub is_deadlocked: bool,
}

impl Session {
    fn start(
        solver: Command,
        interactor: &Helper,
        files: &HelperFiles,
        limits: &Limits,
        start: Start,
    ) -> Result<Self> {
        let pipe = || io::pipe().context("cannot create a pipe");
        let ((solver_in, to_solver), (from_solver, solver_out)) = (pipe()?, pipe()?);
        let ((judge_in, to_judge), (from_judge, judge_out)) = (pipe()?, pipe()?);
        let connect = |mut command: Command, stdin, stdout| {
            command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
            spawn(command, limits, start)
        };
        let dialogue = Dialogue::new();
        Ok(Self {
            interactor: connect(interactor.command(files, &[]), judge_in, judge_out)
                .map_err(|error| interactor.broken(format_args!("{error:#}")))?,
            solver: connect(solver, solver_in, solver_out)?,
            line_to_interactor: to_judge.try_clone()?,
            relays: [
                dialogue.relay(Speaker::Solver, from_solver, to_judge)?,
                dialogue.relay(Speaker::Interactor, from_judge, to_solver)?,
            ],
            dialogue,
        })
    }

    /// When one side fails, the other usually fails for lack of it. So the interactor is not told
    /// of a solver's failure, and counts only if it still comes to a decision.
    fn finish(self, helper: &Helper, files: &HelperFiles, limits: &Limits) -> Result<Ended> {
        let Self { solver, interactor, dialogue, relays, line_to_interactor } = self;
        let (solver_failed, interactor_objected) = (OnceLock::new(), OnceLock::new());
        let is_over =
            |since: &OnceLock<Instant>| since.get().is_some_and(|it| it.elapsed() > GRACE);
        let interactor_activity = interactor.activity();
        let mut is_deadlocked = false;
        // Each side's own time has a limit, so the whole dialogue may take the sum of the two.
        let interactor_limits = Helper::limits(limits);
        let whole = limits.time.saturating_add(interactor_limits.time);
        let interactor_limits = Limits { time: whole, ..interactor_limits };
        let solver_limits = Limits { time: whole.saturating_add(2 * GRACE), ..*limits };

        let (solver, ruling) = thread::scope(|scope| {
            let interactor = scope.spawn(|| {
                let mut is_dismissed = false;
                let run = supervise(interactor, &interactor_limits, |_| {
                    is_dismissed = is_over(&solver_failed);
                    is_dismissed.then_some(Ending::TimeLimit)
                });
                let ruling = run.map_err(Into::into).and_then(|run| helper.ruling(&run, files));
                if !matches!(ruling, Ok(Ruling { objection: None, .. })) {
                    interactor_objected.get_or_init(Instant::now);
                }
                (!is_dismissed).then_some(ruling)
            });
            let solver = supervise(solver, &solver_limits, |solver| {
                if dialogue.solver_bytes() > limits.output {
                    return Some(Ending::OutputLimit);
                }
                if is_over(&interactor_objected) {
                    return Some(Ending::TimeLimit);
                }
                if solver.started.elapsed().saturating_sub(dialogue.interactor_time()) < limits.time
                {
                    return None;
                }
                let is_waiting = !interactor.is_finished() && !solver.activity().is_busy();
                // The present silence may yet turn out to be the interactor's.
                if is_waiting && interactor_activity.is_busy() {
                    return None;
                }
                is_deadlocked = is_waiting && dialogue.silence() > limits.time / 20;
                Some(Ending::TimeLimit)
            });
            let solver = solver.map(|run| dialogue.solvers_part_of(run, limits));
            let mut was_left_waiting = false;
            if solver.as_ref().is_ok_and(|run| Outcome::of_failed(run).is_none()) {
                was_left_waiting = comes_to_wait(interactor_activity, || interactor.is_finished());
                drop(line_to_interactor);
            } else {
                solver_failed.get_or_init(Instant::now);
            }
            let ruling = match interactor.join().expect("supervising does not panic") {
                // Most interactors crash or hang when their input ends in mid-dialogue.
                Some(Err(failure)) if was_left_waiting => {
                    Some(Ok(Ruling::against(early_end(&failure))))
                }
                ruling => ruling,
            };
            (solver, ruling)
        });

        // A process that escaped may hold a pipe open, so the relays are not awaited for ever.
        let ended = Instant::now();
        while !relays.iter().all(JoinHandle::is_finished) && ended.elapsed() < GRACE {
            thread::sleep(Duration::from_micros(100));
        }
        Ok(Ended { solver: Run { stdout: dialogue.take_text(), ..solver? }, ruling, is_deadlocked })
    }
}

/// Waits until the interactor `is_finished` or waits for input, and tells whether it waits.
fn comes_to_wait(interactor: Activity, is_finished: impl Fn() -> bool) -> bool {
    let mut last_busy = Instant::now();
    while !is_finished() {
        if interactor.is_busy() {
            last_busy = Instant::now();
        } else if last_busy.elapsed() > IDLE {
            return true;
        }
        thread::sleep(Duration::from_micros(200));
    }
    false
}

/// Blames the solver, and shows how the interactor took it in case that has a fault too.
fn early_end(failure: &anyhow::Error) -> String {
    format!("{EARLY_END}\nthe interactor then {}", failure.root_cause())
}
