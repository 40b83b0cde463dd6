//! `cargo xtask trace`: the frames that a solver records, in the terminal or as a page.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::choice::{self, Chosen};
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::destination::Destination;
use crate::trace::{self, Frame, FrameRange, Pen, Selection, Trace};
use crate::ui::{self, counted, say, say_indented, style, warn};
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its source file [default: the one in whose folder you are]
    problem: Option<String>,

    /// A file, the name of a case, or `-` for standard input [default: the first case]
    input: Option<PathBuf>,

    /// Write one self-contained page instead, or `-` to print it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Replace a file that xtask did not write, or that was edited since
    #[arg(long, requires = "html")]
    force: bool,

    /// Show only these frames, counted from 1: `7`, `10-20`, `90-`, `last`, or several with commas
    #[arg(long, value_name = "RANGE", value_delimiter = ',', conflicts_with = "html")]
    frames: Vec<FrameRange>,

    /// Show only frames whose label holds this text; given more than once, any of them
    #[arg(long, value_name = "TEXT", conflicts_with = "html")]
    label: Vec<String>,

    /// Number the rows and columns from 1, as most statements do
    #[arg(long)]
    one_based: bool,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    features: FeatureOptions,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let Chosen { problem, inputs } =
        choice::problem_and_inputs(workspace, args.problem.as_deref(), args.input.as_deref())?;
    ensure!(inputs.len() <= 1, "`trace` takes one input");
    let problem = args.features.applied_to(problem)?;
    let destination =
        |path| Destination { workspace, path, option: "--html", force: args.force, sources: &[] };
    let page = args.html.as_deref().map(destination);
    page.iter().try_for_each(|page| page.check(None))?;
    let facts = args.options.applied_to(&trace::without_limits(&problem.facts));
    let mut trace = Trace::record(workspace, &problem, &facts, inputs.first().copied())?;
    if args.one_based {
        trace.frames.iter_mut().for_each(Frame::count_from_one);
    }
    let selection = Selection { frames: &args.frames, labels: &args.label };
    if !trace.frames.is_empty() {
        match &page {
            Some(page) => write_page(page, &problem, &trace)?,
            None => match selection.among(&trace.frames) {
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
    destination.write(&trace::html(problem, trace)?)?;
    ui::status(format_args!("wrote {destination}: {}", counted(trace.frames.len(), "frame")));
    if let Some(last) = trace.frames.last().filter(|frame| frame.cut) {
        warn(ui::printable(last.note.as_bytes(), 240));
    }
    Ok(())
}
