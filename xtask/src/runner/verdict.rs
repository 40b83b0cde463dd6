//! The verdict on a run, and how it is shown.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use super::compare::{Difference, first_difference};
use super::{Ending, Limits, MB, Run, platform, text};
use crate::ui::style;

/// Displays as the judges' abbreviation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer(Difference),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError(ExitStatus),
}

/// A judged run, without its output. Displays as the reason for the verdict, over several lines.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    pub time: Duration,
    pub peak_memory: Option<u64>,
    pub limits: Limits,
    /// The last lines of standard error, safe to print.
    pub stderr: Vec<String>,
}

impl Outcome {
    /// Judges `run` against the `expected` output.
    pub fn of(run: &Run, expected: &[u8], tolerance: Option<f64>) -> Self {
        // An endless loop that prints short lines runs out of time long before it reaches the
        // output limit. Its real fault is the printing, so it is reported as that.
        const FAR_MORE: usize = 64 << 10;
        if run.ending == Ending::TimeLimit && run.stdout.len() > 2 * expected.len() + FAR_MORE {
            return Self::new(run, Verdict::OutputLimit);
        }
        Self::of_failed(run).unwrap_or_else(|| {
            let difference = first_difference(expected, &run.stdout, tolerance);
            Self::new(run, difference.map_or(Verdict::Accepted, Verdict::WrongAnswer))
        })
    }

    /// The outcome of a run that crashed or exceeded a limit, whatever it printed.
    pub fn of_failed(run: &Run) -> Option<Self> {
        let verdict = match run.ending {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(status) => Verdict::RuntimeError(status),
            Ending::TimeLimit => Verdict::TimeLimit,
            Ending::MemoryLimit => Verdict::MemoryLimit,
            Ending::OutputLimit => Verdict::OutputLimit,
        };
        Some(Self::new(run, verdict))
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    fn new(run: &Run, verdict: Verdict) -> Self {
        let Run { time, peak_memory, limits, .. } = *run;
        Self { verdict, time, peak_memory, limits, stderr: last_words(&run.stderr) }
    }
}

/// The lines of standard error to show: its end, or the start of a long panic message. A backtrace
/// is left out, since it would push that message out of view.
fn last_words(stderr: &[u8]) -> Vec<String> {
    const SHOWN: usize = 8;
    let lines = text::lines(stderr)
        .take_while(|line| *line != b"stack backtrace:")
        .filter(|line| !line.starts_with(b"note: run with `RUST_BACKTRACE"))
        .collect::<Vec<_>>();
    let panic = lines.iter().rposition(|line| line.starts_with(b"thread '"));
    match panic {
        Some(start) if lines.len() - start > SHOWN => {
            text::first_lines(&lines[start..].join(&b'\n'), SHOWN)
        }
        _ => text::last_lines(&lines.join(&b'\n'), SHOWN),
    }
}

impl Verdict {
    /// The abbreviation in its colour.
    pub fn coloured(&self) -> impl fmt::Display {
        let bold = style(self).bold();
        match self {
            Self::Accepted => bold.green(),
            Self::WrongAnswer(_) | Self::RuntimeError(_) => bold.red(),
            Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit => bold.yellow(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer(_) => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError(_) => "RE",
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Limits { time, memory, .. } = self.limits;
        match &self.verdict {
            Verdict::Accepted => return write!(f, "accepted"),
            Verdict::WrongAnswer(difference) => write!(f, "{difference}"),
            Verdict::TimeLimit => write!(f, "exceeded the time limit of {} s", time.as_secs_f64()),
            Verdict::MemoryLimit => match memory {
                Some(limit) => write!(f, "exceeded the memory limit of {} MB", limit / MB),
                None => write!(f, "ran out of memory"),
            },
            Verdict::OutputLimit => write!(f, "printed far too much"),
            Verdict::RuntimeError(status) => match (platform::crash_name(*status), status.code()) {
                (Some(name), _) => write!(f, "ended by {name}"),
                (None, Some(code)) => write!(f, "ended with exit code {code}"),
                (None, None) => write!(f, "ended with {status}"),
            },
        }?;
        self.stderr.iter().try_for_each(|line| write!(f, "\nstderr: {line}"))
    }
}
