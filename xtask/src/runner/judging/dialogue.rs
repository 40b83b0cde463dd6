//! Carries what a solver and an interactor say to each other, and keeps a record of it.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::runner::{Ending, Limits, Run};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Solver,
    Interactor,
}

#[derive(Clone)]
pub struct Dialogue(Arc<Mutex<Record>>);

struct Record {
    /// Each line starts with its speaker. Of a very long dialogue, only the end is kept.
    text: Vec<u8>,
    /// The speaker whose last line has no line end yet.
    open_line: Option<Speaker>,
    solver_bytes: u64,
    last_heard: Instant,
    interactor_time: Duration,
}

impl Dialogue {
    pub fn new() -> Self {
        let record = Record {
            text: Vec::new(),
            open_line: None,
            solver_bytes: 0,
            last_heard: Instant::now(),
            interactor_time: Duration::ZERO,
        };
        Self(Arc::new(Mutex::new(record)))
    }

    /// Passes on what `speaker` says until it ends. If the listener has gone, the rest is only
    /// recorded, so that the speaker does not die of a broken pipe.
    pub fn relay(
        &self,
        speaker: Speaker,
        mut from: impl Read + Send + 'static,
        mut to: impl Write + Send + 'static,
    ) -> io::Result<JoinHandle<()>> {
        let dialogue = self.clone();
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 16 << 10];
            while let Ok(length @ 1..) = from.read(&mut chunk) {
                dialogue.record().add(speaker, &chunk[..length]);
                let _ = to.write_all(&chunk[..length]).and_then(|()| to.flush());
            }
        })
    }

    pub fn solver_bytes(&self) -> u64 {
        self.record().solver_bytes
    }

    /// How long neither side has said anything.
    pub fn silence(&self) -> Duration {
        self.record().last_heard.elapsed()
    }

    /// The time that the interactor took to reply, which is not charged to the solver.
    pub fn interactor_time(&self) -> Duration {
        self.record().interactor_time
    }

    /// The solver's `run` under its own `limits`, less the time that the interactor took.
    pub fn solvers_part_of(&self, run: Run, limits: &Limits) -> Run {
        let time = run.time.saturating_sub(self.interactor_time());
        let ending = match run.ending {
            Ending::Exited(_) if time > limits.time => Ending::TimeLimit,
            other => other,
        };
        Run { time, ending, limits: *limits, ..run }
    }

    pub fn take_text(&self) -> Vec<u8> {
        std::mem::take(&mut self.record().text)
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().expect("no holder panics")
    }
}

impl Record {
    fn add(&mut self, speaker: Speaker, said: &[u8]) {
        const KEPT: usize = 8 << 20;
        let silence = self.last_heard.elapsed();
        self.last_heard += silence;
        match speaker {
            Speaker::Solver => self.solver_bytes += said.len() as u64,
            Speaker::Interactor => self.interactor_time += silence,
        }
        for line in said.split_inclusive(|&byte| byte == b'\n') {
            if self.open_line != Some(speaker) {
                self.text.extend(self.open_line.map(|_| b'\n'));
                self.text.extend(match speaker {
                    Speaker::Solver => b"solver: ",
                    Speaker::Interactor => b"judge:  ",
                });
            }
            self.text.extend(line);
            self.open_line = (!line.ends_with(b"\n")).then_some(speaker);
        }
        if self.text.len() > 2 * KEPT {
            self.text.drain(..self.text.len() - KEPT);
        }
    }
}
