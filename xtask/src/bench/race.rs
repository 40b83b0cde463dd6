//! Measures processes in turns, so that a change in the machine's load touches them all alike.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::runner::{Input, Limits, Outcome, execute};

const LEAST_ROUNDS: usize = 3;
const LONGEST_RUN: Duration = Duration::from_secs(600);

/// What a process took: of many runs, the median time and the highest peak.
#[derive(Clone)]
pub struct Measured {
    pub time: Duration,
    pub peak_memory: u64,
    pub stdout: String,
}

/// One run of something, with whatever has to be prepared for it.
pub type Entrant<'a> = &'a dyn Fn() -> Result<Measured>;

impl Measured {
    /// Runs `command` once. A failure is an error, since a run that stops early would look fast.
    pub fn once(command: Command, input: Option<&Path>) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let input = input.map_or(Input::Bytes(Vec::new()), Input::File);
        let run = execute(command, input, &Limits::time_only(LONGEST_RUN))?;
        if let Some(outcome) = Outcome::of_failed(&run) {
            bail!("{name} {outcome}");
        }
        let stdout = String::from_utf8_lossy(&run.stdout).trim().into();
        let peak_memory = run.peak_memory.context("the system did not report peak memory")?;
        Ok(Self { time: run.time, peak_memory, stdout })
    }

    /// How many times as long as `other` this took.
    pub fn times(&self, other: &Self) -> f64 {
        self.time.div_duration_f64(other.time)
    }

    fn median(mut runs: Vec<Self>) -> Self {
        let peak_memory = runs.iter().map(|run| run.peak_memory).max().unwrap_or(0);
        runs.sort_by_key(|run| run.time);
        Self { peak_memory, ..runs.swap_remove(runs.len() / 2) }
    }
}

/// One round to warm the caches, a few that count, and more until `patience` runs out.
pub fn race(entrants: &[Entrant], patience: Duration) -> Result<Vec<Measured>> {
    entrants.iter().try_for_each(|entrant| entrant().map(drop))?;
    let mut runs = vec![Vec::new(); entrants.len()];
    let mut play = |round: usize| {
        // A process starts more slowly after a large one, so the order changes.
        let mut order: Vec<_> = (0..entrants.len()).collect();
        fastrand::Rng::with_seed(round as u64).shuffle(&mut order);
        order.into_iter().try_for_each(|index| entrants[index]().map(|run| runs[index].push(run)))
    };
    (0..LEAST_ROUNDS).try_for_each(&mut play)?;
    let started = Instant::now();
    (LEAST_ROUNDS..).take_while(|_| started.elapsed() < patience).try_for_each(play)?;
    Ok(runs.into_iter().map(Measured::median).collect())
}
