//! Runs an interactor that starts the solver itself, as ICPC's `testing_tool.py` and AtCoder's
//! `tester` do. Its command has `{solver}` where the solver's belongs.

use std::process::ExitStatus;

use anyhow::Result;

use super::Judged;
use super::helper::{Helper, HelperFiles, Ruling};
use super::interaction::{Ended, conclude};
use super::stand_in::{Report, StandIns};
use crate::runner::launch::Launch;
use crate::runner::process::{spawn_on, supervise_and_wait};
use crate::runner::{Ending, Input, Limits, Outcome, Run, Start};

/// The tool gets the case on standard input. A `checker` then judges what the tool printed.
pub fn judge(
    solver: Launch,
    tool: &Helper,
    checker: Option<&Helper>,
    files: &HelperFiles,
    limits: &Limits,
    start: Start,
) -> Result<Judged> {
    let stand_ins = StandIns::new(solver, limits)?;
    // The tool may run the solver twice, and has time of its own on top of that.
    let tools_limits = Helper::limits(&Limits { time: limits.time.saturating_mul(3), ..*limits });
    let command = tool.command(files, &stand_ins.command_line()?);
    let process = spawn_on(command, Input::File(&files.input()), &tools_limits, start)
        .map_err(|error| tool.broken(format_args!("{error:#}")))?;
    // A tool may end without waiting for the solver, which must still end in time.
    let mut reports = Vec::new();
    let tools_run =
        supervise_and_wait(process, &tools_limits, |_| None, || reports = stand_ins.reports())?;
    if reports.is_empty() {
        let ending = Outcome::of_failed(&tools_run).map(|outcome| format!(", and {outcome}"));
        return Err(
            tool.broken(format!("it never started the solver{}", ending.unwrap_or_default()))
        );
    }
    files.write_output_unless_written(&tools_run.stdout)?;

    let ruling = tool.ruling(&tools_run, files);
    let has_failed = |report: &Report| Outcome::of_failed(&report.run).is_some();
    let worst = reports.into_iter().flatten().max_by_key(|it| (has_failed(it), it.run.time));
    let ended = match worst {
        Some(report) => {
            // A solver that crashes because the tool has hung up on it is not the first at fault.
            let crashed_later =
                report.was_cut_off && report.run.has_exited() && has_failed(&report);
            let ruling =
                ruling.map(|it| if crashed_later { tool.after_hanging_up(it) } else { it });
            let is_rejected = matches!(ruling, Ok(Ruling { objection: Some(_), .. }));
            let ruling = (!has_failed(&report) || (crashed_later && is_rejected)).then_some(ruling);
            Ended { solver: report.run, ruling, is_deadlocked: report.is_deadlocked }
        }
        None => Ended {
            solver: unmeasured(&tools_run, limits),
            ruling: Some(ruling),
            is_deadlocked: false,
        },
    };
    conclude(ended, checker, files, limits, start)
}

/// The run of a solver that the tool has killed. It had kept to its limits until then.
fn unmeasured(tools_run: &Run, limits: &Limits) -> Run {
    Run {
        ending: Ending::Exited(ExitStatus::default()),
        stdout: Vec::new(),
        stderr: Vec::new(),
        time: tools_run.time.min(limits.time),
        peak_memory: None,
        limits: *limits,
    }
}
