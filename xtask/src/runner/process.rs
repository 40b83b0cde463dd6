//! One run of one program, from its start to the end of everything that it started.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Limits;
use super::platform::{self, Output, Process, Start};
use crate::judges::MB;

/// What a program reads. Either way it gets a file, so it may leave any of it unread.
pub enum Input<'a> {
    /// A file, exactly as it is.
    File(&'a Path),
    /// Taken by value, because it is freed before the program starts: see [`Run::peak_memory`].
    Bytes(Vec<u8>),
}

/// What a program did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Of a very long standard error, only the end is kept.
    pub stderr: Vec<u8>,
    /// Wall time.
    pub time: Duration,
    /// Peak resident bytes, where they could be measured. Linux starts a child's count at the heap
    /// that its parent has in use, so hold nothing large while measuring.
    pub peak_memory: Option<u64>,
    pub limits: Limits,
}

impl Run {
    /// Whether it ended by itself within its limits, well or not.
    pub fn has_exited(&self) -> bool {
        matches!(self.ending, Ending::Exited(_))
    }
}

/// Why a run ended. A program that exceeds a limit and then exits has still exceeded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(#[serde(with = "platform::raw_status")] ExitStatus),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

/// Runs `command` on `input`, and returns as soon as it ends or exceeds a limit.
/// An error means that it could not be run; its cause is an [`io::Error`].
pub fn execute(command: Command, input: Input, limits: &Limits) -> Result<Run> {
    start_and_supervise(command, input, limits, Start::Measured)
}

/// Like [`execute`] at a fraction of the cost, for thousands of tiny runs. In return
/// [`Run::peak_memory`] is unknown where it is less than xtask's own, and all runs that overlap in
/// time must ask for the same stack.
pub fn execute_one_of_many(command: Command, input: Input, limits: &Limits) -> Result<Run> {
    start_and_supervise(command, input, limits, Start::Quick)
}

pub(super) fn start_and_supervise(
    command: Command,
    input: Input,
    limits: &Limits,
    start: Start,
) -> Result<Run> {
    let program = command.get_program().to_owned();
    supervise(spawn_on(command, input, limits, start)?, limits, |_| None)
        .with_context(|| format!("cannot run {}", program.display()))
}

/// Starts `command` on `input`, with pipes for what it prints.
pub(super) fn spawn_on(
    mut command: Command,
    input: Input,
    limits: &Limits,
    start: Start,
) -> Result<Process> {
    command.stdin(open(input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    spawn(command, limits, start)
}

/// One of many runs, in which xtask talks with the program. `listen` is shown standard output as
/// it comes, takes out what it has dealt with, and returns a reply. `None` closes standard input.
pub fn converse(
    mut command: Command,
    limits: &Limits,
    mut listen: impl FnMut(&mut Vec<u8>) -> Option<Vec<u8>>,
) -> Result<Run> {
    let (stdin, replies) = io::pipe().context("cannot create a pipe")?;
    let mut replies = Some(replies);
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let program = command.get_program().to_owned();
    let answer = |stdout: &mut Vec<u8>| match listen(stdout) {
        // A program that has ended takes no reply, and its ending says why.
        Some(reply) => replies.iter_mut().for_each(|pipe| drop(pipe.write_all(&reply))),
        None => replies = None,
    };
    supervise_fully(spawn(command, limits, Start::Quick)?, limits, |_| None, answer, || {})
        .with_context(|| format!("cannot run {}", program.display()))
}

/// The command is taken by value, so that our copies of its streams are closed.
pub(super) fn spawn(mut command: Command, limits: &Limits, start: Start) -> Result<Process> {
    const BACKTRACE: &str = "RUST_BACKTRACE";
    // Printing a backtrace takes more memory and time than some problems allow.
    let is_asked_for = command.get_envs().any(|(name, _)| name == BACKTRACE);
    if !is_asked_for && std::env::var_os(BACKTRACE).is_some() {
        command.env_remove(BACKTRACE);
    }
    Process::spawn(&mut command, limits.stack, start)
        .with_context(|| format!("cannot run {}", command.get_program().display()))
}

fn open(input: Input) -> Result<File> {
    let spill = |bytes: Vec<u8>| -> io::Result<File> {
        let mut file = platform::scratch_file()?;
        file.write_all(&bytes)?;
        file.rewind()?;
        Ok(file)
    };
    match input {
        Input::File(path) => {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))
        }
        Input::Bytes(bytes) => spill(bytes).context("cannot write the input to a temporary file"),
    }
}

/// `intervene` is asked every few milliseconds, and can stop the program for a reason of its own.
pub(super) fn supervise(
    process: Process,
    limits: &Limits,
    intervene: impl FnMut(&Process) -> Option<Ending>,
) -> io::Result<Run> {
    supervise_and_wait(process, limits, intervene, || {})
}

/// The same, but what the program has started is killed only once `wait` has returned.
pub(super) fn supervise_and_wait(
    process: Process,
    limits: &Limits,
    intervene: impl FnMut(&Process) -> Option<Ending>,
    wait: impl FnOnce(),
) -> io::Result<Run> {
    supervise_fully(process, limits, intervene, |_| {}, wait)
}

/// `listen` is shown standard output whenever more of it may have come.
fn supervise_fully(
    mut process: Process,
    limits: &Limits,
    intervene: impl FnMut(&Process) -> Option<Ending>,
    listen: impl FnMut(&mut Vec<u8>),
    wait: impl FnOnce(),
) -> io::Result<Run> {
    let mut output = Output::default();
    let stop = watch(&mut process, &mut output, limits, intervene, listen)?;
    let time = process.started.elapsed();
    if stop.is_some() {
        process.kill_strays();
    }
    wait();
    let usage = process.finish(&mut output)?;

    let Output { stdout, stderr } = output;
    let ending = match stop {
        Some(limit) => limit,
        None if stdout.len() as u64 > limits.output => Ending::OutputLimit,
        None if time > limits.time => Ending::TimeLimit,
        None => Ending::Exited(usage.status),
    };
    let is_too_large =
        usage.peak_memory.zip(limits.memory).is_some_and(|(used, limit)| used > limit);
    let ending = match ending {
        // Rust aborts alike for both of these, so only its message tells them apart. Endless
        // recursion fills the memory too, but a stack overflow is the more useful report.
        Ending::Exited(status) if !status.success() && says(&stderr, "overflowed its stack") => {
            ending
        }
        Ending::Exited(status) if !status.success() && says(&stderr, "memory allocation of") => {
            Ending::MemoryLimit
        }
        Ending::Exited(_) | Ending::TimeLimit if is_too_large => Ending::MemoryLimit,
        _ => ending,
    };
    Ok(Run { ending, stdout, stderr, time, peak_memory: usage.peak_memory, limits: *limits })
}

/// Gathers output until the program exits, or until it must be stopped for the limit returned.
fn watch(
    process: &mut Process,
    output: &mut Output,
    limits: &Limits,
    mut intervene: impl FnMut(&Process) -> Option<Ending>,
    mut listen: impl FnMut(&mut Vec<u8>),
) -> io::Result<Option<Ending>> {
    const MEMORY_CHECKS: Duration = Duration::from_millis(10);
    /// The stack may be as large as the memory limit. With this margin, endless recursion overflows
    /// it and says so before the program is stopped for its memory.
    const HEADROOM: u64 = 16 * MB;
    let stderr_kept = limits.stderr as usize;
    let mut next_check = Instant::now() + MEMORY_CHECKS;
    loop {
        let left = limits.time.saturating_sub(process.started.elapsed());
        if process.has_exited_within(left.min(MEMORY_CHECKS), output)? {
            return Ok(None);
        }
        listen(&mut output.stdout);
        if output.stderr.len() > 2 * stderr_kept {
            output.stderr.drain(..output.stderr.len() - stderr_kept);
        }
        if output.stdout.len() as u64 > limits.output {
            return Ok(Some(Ending::OutputLimit));
        }
        if let Some(ending) = intervene(process) {
            return Ok(Some(ending));
        }
        if left.is_zero() {
            return Ok(Some(Ending::TimeLimit));
        }
        if let Some(limit) = limits.memory
            && Instant::now() >= next_check
        {
            next_check = Instant::now() + MEMORY_CHECKS;
            if process.memory().is_some_and(|used| used > limit.saturating_add(HEADROOM)) {
                return Ok(Some(Ending::MemoryLimit));
            }
        }
    }
}

fn says(stderr: &[u8], words: &str) -> bool {
    stderr.windows(words.len()).any(|window| window == words.as_bytes())
}
