//! `cargo xtask trace`: the frames that a solver records, in the terminal or as a page.

mod drawing;
mod frame;
mod page;
mod selection;
mod signs;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use self::drawing::Pen;
use self::frame::Frame;
use self::selection::Selection;
use super::choice::{self, Chosen};
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::destination::{Destination, Output};
use crate::runner::{
    self, Build, Case, Expected, Judged, Judging, Limits, Outcome, Start, Text, Trial, text,
};
use crate::ui::{self, counted, say, say_indented, style, warn};
use crate::workspace::{Facts, Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its source file [default: the one in whose folder you are]
    problem: Option<String>,

    /// A file, the name of a case, or `-` for standard input [default: the first case]
    input: Option<PathBuf>,

    /// Write one self-contained page instead, or `-` to print it; it replaces only such a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    features: FeatureOptions,
}

/// One traced run.
struct Trace {
    /// What the input is called.
    source: String,
    frames: Vec<Frame>,
    /// The start of what the solver printed.
    output: Vec<String>,
    /// Why the solver did not finish.
    crash: Option<Outcome>,
    /// How its output departs from the answer, where the input has one.
    difference: Option<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let Chosen { problem, inputs } =
        choice::problem_and_inputs(workspace, args.problem.as_deref(), args.input.as_deref())?;
    ensure!(inputs.len() <= 1, "`trace` takes one input");
    let problem = args.features.applied_to(problem)?;
    let output = Output::Page { signature: page::SIGNATURE };
    let page =
        args.html.as_ref().map(|file| Destination::new(workspace, file, output)).transpose()?;
    let trace = record(workspace, &problem, inputs.first().copied(), args)?;
    if !trace.frames.is_empty() {
        match &page {
            Some(page) => write_page(page, &problem, &trace)?,
            None => match args.selection.among(&trace.frames) {
                Ok(chosen) => show(&trace, &chosen),
                // The crash may be why the frames are missing, so it is the error to end with.
                Err(no_fit) if trace.crash.is_some() => warn(no_fit),
                Err(no_fit) => return Err(no_fit),
            },
        }
    }
    if let Some(crash) = &trace.crash {
        let frames = counted(trace.frames.len(), "frame");
        bail!("after {frames}, `{}` {crash}", problem.name);
    }
    ensure!(
        !trace.frames.is_empty(),
        "`{}` recorded no frame on {}; a line such as `grid_utils::trace!(\"start\", grid);` does",
        problem.name,
        trace.source
    );
    Ok(())
}

fn record(
    workspace: &Workspace,
    problem: &Problem,
    input: Option<&Path>,
    args: &Args,
) -> Result<Trace> {
    let case = chosen_case(workspace, problem, input)?;
    let input = match &case {
        Some(case) => text::read(&case.input)?,
        None => text::read_stdin()?,
    };
    // Drawing takes time and memory, so the judge's limits do not hold here.
    let facts = Facts { time_limit: None, memory_limit_mb: None, ..problem.facts.clone() };
    let facts = args.options.applied_to(&facts);
    let (limits, judging) = (&Limits::of(&facts), Judging::of(workspace, problem, &facts)?);
    let mut command = Command::new(Build::solver(workspace, problem).program(limits)?);
    let frames_file = tempfile::NamedTempFile::new().context("cannot create a temporary file")?;
    command.env("GRID_TRACE", frames_file.path());
    let (input, expected) =
        (Text::Bytes(&input), case.as_ref().map_or(Expected::Anything, Case::expected));
    let Judged { run, outcome } =
        judging.judge(Trial { command, input, expected, limits, start: Start::Measured })?;

    Ok(Trace {
        source: case.map_or("standard input".into(), |case| workspace.display(&case.input)),
        frames: frame::read_all(frames_file.as_file())?,
        output: text::first_lines(&run.stdout, 10),
        difference: outcome.objection().map(String::from),
        // The output is shown on its own.
        crash: (!outcome.is_accepted() && outcome.objection().is_none())
            .then(|| Outcome { stdout: Vec::new(), ..outcome }),
    })
}

/// `None` stands for standard input.
fn chosen_case(
    workspace: &Workspace,
    problem: &Problem,
    given: Option<&Path>,
) -> Result<Option<Case>> {
    match given {
        Some(given) if given == Path::new("-") => Ok(None),
        Some(given) => Case::meant_by(workspace, &problem.testdata, given).map(Some),
        None => {
            let folder = workspace.display(&problem.testdata.folder);
            let none =
                || format!("`{}` has no cases in {folder}; name an input file", problem.name);
            runner::find_cases(&problem.testdata)?.into_iter().next().map(Some).with_context(none)
        }
    }
}

/// Prints the frames with the `chosen` indices, and then the solver's output.
fn show(trace: &Trace, chosen: &[usize]) {
    const PIPED_WIDTH: usize = 120;
    const TOO_MANY_TO_READ: usize = 100;
    let width = ui::terminal_width().unwrap_or(PIPED_WIDTH);
    let pen = Pen::new(&trace.frames, width);
    for &index in chosen {
        let frame = &trace.frames[index];
        let before = index.checked_sub(1).map(|index| &trace.frames[index]);
        let number = style(format!("{}/{}", index + 1, trace.frames.len())).dim();
        say(format_args!("{number} {}", pen.draw(frame, before)));
    }
    if !trace.output.is_empty() {
        say(style(format!("output for {}", trace.source)).bold());
        say_indented(2, trace.output.join("\n"));
    }
    if let Some(difference) = &trace.difference {
        say(style(difference).red());
    }
    if chosen.len() == trace.frames.len() && chosen.len() > TOO_MANY_TO_READ {
        ui::note("to see fewer frames, choose some with `--frames 10-20` or `--label TEXT`");
    }
}

fn write_page(destination: &Destination, problem: &Problem, trace: &Trace) -> Result<()> {
    destination.write(&page::html(problem, trace)?)?;
    ui::status(format_args!("wrote {destination}: {}", counted(trace.frames.len(), "frame")));
    if let Some(last) = trace.frames.last().filter(|frame| frame.cut) {
        warn(ui::printable(last.note.as_bytes(), 240));
    }
    Ok(())
}
