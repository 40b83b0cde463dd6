//! The verdict on a run, and how it is shown.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use super::{Ending, Limits, Run, Score, platform, text};
use crate::judges::MB;
use crate::ui::style;

/// How many lines of a stream a report shows.
const SHOWN: usize = 8;

/// Displays as the judges' abbreviation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// With what the comparison, the checker or the interactor has against the output.
    WrongAnswer(String),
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
    /// The last score that the solver or one of its judges printed.
    pub score: Option<Score>,
    /// Lines that help to find the fault, such as a hint or the end of a dialogue.
    pub remarks: Vec<String>,
    /// The last lines of a crashed run's standard output, safe to print.
    pub stdout: Vec<String>,
    /// The last lines of standard error, safe to print.
    pub stderr: Vec<String>,
}

impl Outcome {
    /// The outcome of a run whose output is wrong if there is an `objection` to it.
    pub(super) fn of_finished(run: &Run, objection: Option<String>) -> Self {
        Self::new(run, objection.map_or(Verdict::Accepted, Verdict::WrongAnswer))
    }

    /// Like [`Self::of_failed`], with the size of the answer to go by.
    pub(super) fn of_unfinished(run: &Run, answer_size: Option<u64>) -> Option<Self> {
        // An endless loop that prints short lines runs out of time long before it reaches the
        // output limit. Its real fault is the printing, so it is reported as that.
        const FAR_MORE: u64 = 64 << 10;
        let is_flood =
            answer_size.is_some_and(|size| run.stdout.len() as u64 > 2 * size + FAR_MORE);
        if run.ending == Ending::TimeLimit && is_flood {
            return Some(Self::new(run, Verdict::OutputLimit));
        }
        Self::of_failed(run)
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

    /// Time and peak memory, each beside its limit.
    pub fn usage(&self) -> String {
        let megabytes =
            self.peak_memory.map_or("?".into(), |bytes| format!("{:.1}", bytes as f64 / MB as f64));
        let limit = |text: String| style(format!("/ {text}")).dim();
        let memory =
            self.limits.memory.map(|bytes| format!(" {}", limit(format!("{} MB", bytes / MB))));
        format!(
            "{:>5} ms {}  {megabytes:>6} MB{}",
            self.time.as_millis(),
            limit(format!("{} s", self.limits.time.as_secs_f64())),
            memory.unwrap_or_default(),
        )
    }

    pub fn has_panicked(&self) -> bool {
        self.stderr
            .iter()
            .any(|line| line.starts_with("thread '") && line.contains(" panicked at "))
    }

    /// What is wrong with the output, if the verdict is WA.
    pub fn objection(&self) -> Option<&str> {
        match &self.verdict {
            Verdict::WrongAnswer(objection) => Some(objection),
            _ => None,
        }
    }

    fn new(run: &Run, verdict: Verdict) -> Self {
        let Run { time, peak_memory, limits, .. } = *run;
        let stdout = match verdict {
            Verdict::RuntimeError(_) => text::last_lines(&run.stdout, SHOWN),
            _ => Vec::new(),
        };
        let stderr = last_words(&run.stderr);
        Self {
            verdict,
            time,
            peak_memory,
            limits,
            score: None,
            remarks: Vec::new(),
            stdout,
            stderr,
        }
    }
}

/// The lines of standard error to show: its end, or the start of a long panic message. A backtrace
/// is left out, since it would push that message out of view.
fn last_words(stderr: &[u8]) -> Vec<String> {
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
            Verdict::WrongAnswer(objection) => write!(f, "{objection}"),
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
        self.remarks.iter().try_for_each(|line| write!(f, "\n{line}"))?;
        self.stdout.iter().try_for_each(|line| write!(f, "\nstdout: {line}"))?;
        self.stderr.iter().try_for_each(|line| write!(f, "\nstderr: {line}"))
    }
}
