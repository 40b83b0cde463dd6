//! One run of one program, from its start to the end of everything that it started.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::capture::Capture;
use super::platform::{self, Process};
use super::{Limits, MB};

/// What a program reads. Either way it gets a file, so it may leave any of it unread.
pub enum Input<'a> {
    /// A file, exactly as it is.
    File(&'a Path),
    /// Taken by value, because it is freed before the program starts: see [`Run::peak_memory`].
    Bytes(Vec<u8>),
}

/// What a program did.
#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The end of it, where there was a flood.
    pub stderr: Vec<u8>,
    /// Wall time.
    pub time: Duration,
    /// Peak resident bytes. Linux starts a child's count at the heap that its parent has in use,
    /// so hold nothing large while measuring.
    pub peak_memory: u64,
    pub limits: Limits,
}

/// Why a run ended. A program that passes a limit and then exits has still passed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

enum Event {
    Exited(Instant),
    Overflowed,
}

/// Runs `command` on `input`, and returns as soon as it ends or passes a limit.
/// An error means that it could not be run; its cause is an [`io::Error`].
pub fn execute(mut command: Command, input: Input, limits: &Limits) -> Result<Run> {
    command.stdin(open(input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    supervise(&mut command, limits)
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

fn supervise(command: &mut Command, limits: &Limits) -> io::Result<Run> {
    /// How long to wait for output from a process that escaped and still holds the pipes.
    const GRACE: Duration = Duration::from_millis(500);

    let mut process = Process::spawn(command, limits.stack)?;
    let started = process.started;
    let (stdout, stderr) = (Capture::default(), Capture::default());
    let (sender, events) = mpsc::channel();
    if let Some(mut pipe) = process.child.stdout.take() {
        let (stdout, sender, limit) = (stdout.clone(), sender.clone(), limits.output);
        thread::Builder::new().spawn(move || {
            if stdout.keep_all(&mut pipe, limit).is_err() {
                let _ = sender.send(Event::Overflowed);
                // A closed pipe would make the program panic, and that would be shown.
                let _ = io::copy(&mut pipe, &mut io::sink());
            }
        })?;
    }
    if let Some(pipe) = process.child.stderr.take() {
        let (stderr, sender) = (stderr.clone(), sender.clone());
        thread::Builder::new().spawn(move || {
            stderr.keep_end(pipe);
            drop(sender);
        })?;
    }
    let wait_for_exit = process.exit_waiter()?;
    thread::Builder::new().spawn(move || {
        wait_for_exit();
        let _ = sender.send(Event::Exited(Instant::now()));
    })?;

    let (stop, ended) = watch(&process, &events, limits);
    if stop.is_some() {
        process.kill_strays();
    }
    let usage = process.finish()?;
    // The channel closes when all three threads are done.
    while events.recv_timeout(GRACE).is_ok() {}

    let (stdout, stderr, time) = (stdout.take(), stderr.take(), ended - started);
    let ending = match stop {
        Some(limit) => limit,
        None if stdout.len() as u64 > limits.output => Ending::OutputLimit,
        None if time > limits.time => Ending::TimeLimit,
        None => Ending::Exited(usage.status),
    };
    let is_too_large = limits.memory.is_some_and(|limit| usage.peak_memory > limit);
    let ending = match ending {
        // Endless recursion fills the memory too, but the crash says more.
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

/// Waits until the program exits or must be stopped, and says when that was.
fn watch(
    process: &Process,
    events: &Receiver<Event>,
    limits: &Limits,
) -> (Option<Ending>, Instant) {
    const MEMORY_CHECKS: Duration = Duration::from_millis(10);
    /// Lets a stack as large as the limit overflow, and say so, before the program is stopped.
    const HEADROOM: u64 = 16 * MB;
    loop {
        let left = limits.time.saturating_sub(process.started.elapsed());
        let stop = match events.recv_timeout(left.min(MEMORY_CHECKS)) {
            Ok(Event::Exited(at)) => return (None, at),
            Ok(Event::Overflowed) => Ending::OutputLimit,
            Err(_) if left.is_zero() => Ending::TimeLimit,
            Err(_) => match limits.memory.and_then(|limit| process.memory()?.checked_sub(limit)) {
                Some(excess) if excess > HEADROOM => Ending::MemoryLimit,
                _ => continue,
            },
        };
        return (Some(stop), Instant::now());
    }
}

fn says(stderr: &[u8], words: &str) -> bool {
    stderr.windows(words.len()).any(|window| window == words.as_bytes())
}
