//! `--largest`: time and memory on a few inputs with every size at its limit.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Inventor;
use super::request::{Pattern, Request, Status};
use super::search::refusal;
use crate::files;
use crate::judges::MB;
use crate::runner::{Expected, Judged, Limits, Outcome, Panic, Start, Text, Trial};
use crate::stress::Session;
use crate::stress::referee::Referee;
use crate::ui::{self, grouped, say, say_indented, style};

/// Judges' files are seldom larger, and a statement that allows more nearly always limits a sum.
const MOST_BYTES: usize = 16 << 20;

/// The longest comes first, so that the sizes which suit it suit the rest.
const PATTERNS: [(&str, Pattern); 4] = [
    ("highest", Pattern::Highest),
    ("lowest", Pattern::Lowest),
    ("random", Pattern::Random),
    ("sorted", Pattern::Sorted),
];

/// `inventor` must be a build with overflow checks, and the referee's solver one without.
pub fn run(session: &Session, inventor: &Inventor, referee: &Referee) -> Result<()> {
    let (name, seed) = (&session.problem.name, session.seed);
    say(format_args!("{}: every size at its limit, with --seed {seed}", style(name).bold()));
    let folder = session.workspace.state_dir().join("largest").join(name);
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let (mut ceiling, mut ran, mut failed) = (MOST_BYTES, 0, 0);
    for (label, pattern) in PATTERNS {
        let file = folder.join(format!("{label}.in"));
        let made = ui::with_spinner(format!("inventing the {label} input"), || {
            write_input(inventor, pattern, seed, &mut ceiling, &file)
        });
        let finding = match made? {
            Some(refusal) => Err(refusal),
            None => measure(session, inventor, referee, &file)?,
        };
        match finding {
            Err(refusal) => say(format_args!("  {:4} {label:8} refused: {refusal}", "-")),
            Ok(measured) => {
                measured.show(label, &file);
                ran += 1;
                failed += usize::from(!measured.outcome.is_accepted() || measured.panic.is_some());
            }
        }
    }
    if ceiling < MOST_BYTES {
        let (most, ceiling) = (MOST_BYTES >> 20, grouped(ceiling));
        ui::note(format_args!("the input would pass {most} MB, so no size is above {ceiling}"));
    }
    if inventor.guesses_scale {
        ui::note("a read with no range only goes as far as the saved cases; state it with `int`");
    }
    let folder = session.workspace.display(&folder);
    ensure!(ran > 0, "`{name}` refuses all of these inputs, so nothing was measured");
    ensure!(failed == 0, "`{name}` fails on {failed} of {ran} inputs, which are in {folder}");
    say(format_args!("{}; the inputs are in {folder}", style("all within the limits").green()));
    Ok(())
}

/// Lowers `ceiling` until the input is short enough. Returns the reason if `parse` refuses it.
fn write_input(
    inventor: &Inventor,
    pattern: Pattern,
    seed: u64,
    ceiling: &mut usize,
    file: &Path,
) -> Result<Option<String>> {
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);
    let limits = Limits { time: PATIENCE, memory: Some(4096 * MB), ..inventor.limits };
    let patient = Inventor { limits, ..inventor.clone() };
    loop {
        let request = Request::fresh(pattern, seed, *ceiling).most_bytes(MOST_BYTES);
        let invention = patient.invent(&request)?;
        match invention.status {
            Status::Parsed | Status::Panicked => {
                return files::replace(file, &invention.input).map(|()| None);
            }
            Status::Refused | Status::Misread => {
                // An earlier run's file would pass for this one's.
                let _ = std::fs::remove_file(file);
                return Ok(Some(refusal(&invention.run).unwrap_or_else(|| "by `parse`".into())));
            }
            Status::TooLong => match invention.largest_size {
                // Far too large a size is quickly cut, and one that nearly fits only a little.
                size @ 20_000.. => *ceiling = size / 4,
                size @ 2.. => *ceiling = size * 2 / 3,
                _ => return Ok(Some("the input does not end".into())),
            },
        }
    }
}

struct Measured {
    outcome: Outcome,
    /// What the build with overflow checks makes of the same input.
    panic: Option<Panic>,
}

/// The inner error is the solver's refusal.
fn measure(
    session: &Session,
    inventor: &Inventor,
    referee: &Referee,
    file: &Path,
) -> Result<Result<Measured, String>> {
    let (input, limits) = (Text::File(file), &referee.limits);
    let (command, expected) = (referee.solver.command(), Expected::Anything);
    let trial = Trial { command, input, expected, limits, start: Start::Measured };
    let Judged { run, outcome } = session.judging.judge(trial)?;
    if let Some(refusal) = refusal(&run) {
        return Ok(Err(refusal));
    }
    let locate =
        || Panic::locate(session.workspace, session.judging, &inventor.program, input, limits);
    let panic = if outcome.is_accepted() { locate()? } else { None };
    Ok(Ok(Measured { outcome, panic }))
}

impl Measured {
    fn show(&self, label: &str, file: &Path) {
        let bytes = grouped(file.metadata().map_or(0, |file| file.len() as usize));
        // No answer is checked, so a run that ends well is not called accepted.
        let verdict = match (self.outcome.is_accepted(), &self.panic) {
            (true, None) => style("ok").bold().green().to_string(),
            (true, Some(_)) => style("RE").bold().red().to_string(),
            (false, _) => self.outcome.verdict.coloured().to_string(),
        };
        let (verdict, usage) = (ui::pad_right(&verdict, 4), self.outcome.usage());
        say(format_args!("  {verdict} {label:8} {bytes:>10} bytes  {usage}"));
        match &self.panic {
            Some(panic) => say_indented(7, format_args!("with overflow checks, it {panic}")),
            None if self.outcome.is_accepted() => {}
            None => say_indented(7, &self.outcome),
        }
    }
}
