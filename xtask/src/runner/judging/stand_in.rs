//! The program that a testing tool starts when it believes that it starts the solver.
//!
//! It is xtask itself. It starts the real solver, passes on what the two say, and holds the solver
//! to its limits. So the time and the memory are the solver's own, and not the tool's. It gets its
//! orders and leaves its report in a folder, since the tool stands between the two xtasks.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::dialogue::{Dialogue, Speaker};
use super::helper::EXTRA_TIME;
use crate::files;
use crate::runner::launch::Launch;
use crate::runner::process::{spawn, supervise};
use crate::runner::{Ending, Limits, Run, Start};

/// The hidden command of xtask that calls [`run`].
pub const SUBCOMMAND: &str = "stand-in";

const ORDERS: &str = "orders.json";

#[derive(Serialize, Deserialize)]
struct Orders {
    solver: Launch,
    limits: Limits,
}

/// What a stand-in has seen of its solver.
#[derive(Serialize, Deserialize)]
pub struct Report {
    /// Its standard output is the dialogue.
    pub run: Run,
    /// Whether the tool had closed the solver's input before the solver ended.
    pub was_cut_off: bool,
    /// Whether both sides were waiting when the time ran out.
    pub is_deadlocked: bool,
}

/// The stand-ins of one run of a tool, which may start the solver several times.
pub struct StandIns(TempDir);

impl StandIns {
    pub fn new(solver: Launch, limits: &Limits) -> Result<Self> {
        let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
        let orders = serde_json::to_vec(&Orders { solver, limits: *limits })?;
        files::create(&folder.path().join(ORDERS), &orders)?;
        Ok(Self(folder))
    }

    /// The program and the arguments that start one.
    pub fn command_line(&self) -> Result<Vec<OsString>> {
        Ok(vec![env::current_exe()?.into(), SUBCOMMAND.into(), self.0.path().into()])
    }

    /// Waits for each stand-in to end, and gives its report. One that the tool killed has none.
    pub fn reports(&self) -> Vec<Option<Report>> {
        let read = |path: PathBuf| {
            let file = File::open(path).ok()?;
            // A stand-in holds this lock for as long as it lives.
            let _ = file.lock_shared();
            serde_json::from_reader(io::BufReader::new(file)).ok()
        };
        report_paths(self.0.path()).take_while(|path| path.exists()).map(read).collect()
    }
}

fn report_paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| folder.join(format!("report-{number}.json")))
}

/// Plays the solver, with the orders in `folder`. Returns the exit code that the tool should see.
pub fn run(folder: &Path) -> Result<u8> {
    let orders = fs::read(folder.join(ORDERS)).context("only a testing tool starts a stand-in")?;
    let Orders { solver, limits } = serde_json::from_slice(&orders)?;
    let mut files = report_paths(folder).map(File::create_new);
    let is_taken = |file: &io::Result<File>| {
        file.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    };
    let file = files.find(|file| !is_taken(file)).expect("the numbers never end")?;
    let _ = file.lock();

    let report = supervise_solver(&solver, &limits)?;
    serde_json::to_writer(io::BufWriter::new(&file), &report)?;
    Ok(match report.run.ending {
        Ending::Exited(status) => status.code().and_then(|code| code.try_into().ok()).unwrap_or(1),
        _ => 1,
    })
}

fn supervise_solver(solver: &Launch, limits: &Limits) -> Result<Report> {
    let ((solver_in, to_solver), (from_solver, solver_out)) = (io::pipe()?, io::pipe()?);
    let mut command = solver.command();
    command.stdin(solver_in).stdout(solver_out).stderr(Stdio::piped());
    let process = spawn(command, limits, Start::Measured)?;
    let dialogue = Dialogue::new();
    let from_tool = dialogue.relay(Speaker::Interactor, io::stdin(), to_solver)?;
    let to_tool = dialogue.relay(Speaker::Solver, from_solver, io::stdout())?;

    let mut is_deadlocked = false;
    let whole =
        Limits { time: limits.time.saturating_mul(2).saturating_add(EXTRA_TIME), ..*limits };
    let run = supervise(process, &whole, |solver| {
        if dialogue.solver_bytes() > limits.output {
            return Some(Ending::OutputLimit);
        }
        let own_time = solver.started.elapsed().saturating_sub(dialogue.interactor_time());
        if own_time < limits.time {
            return None;
        }
        // The present silence may yet turn out to be the tool's, which may be slow to reply.
        is_deadlocked = !from_tool.is_finished() && !solver.activity().is_busy();
        (!is_deadlocked || dialogue.silence() > EXTRA_TIME).then_some(Ending::TimeLimit)
    })?;
    let was_cut_off = from_tool.is_finished();

    // The tool may not have read the solver's last lines yet.
    let ended = Instant::now();
    while !to_tool.is_finished() && ended.elapsed() < EXTRA_TIME {
        thread::sleep(Duration::from_micros(200));
    }
    let run = dialogue.solvers_part_of(run, limits);
    let is_deadlocked = is_deadlocked && run.ending == Ending::TimeLimit;
    Ok(Report { run: Run { stdout: dialogue.take_text(), ..run }, was_cut_off, is_deadlocked })
}
