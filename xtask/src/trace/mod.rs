//! Runs a solver with tracing on, and draws the frames that it records as text or as a page.

mod drawing;
mod frame;
mod page;
mod selection;
mod signs;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

pub use self::drawing::Pen;
pub use self::frame::Frame;
pub use self::page::html;
pub use self::selection::{FrameRange, Selection};
use crate::runner::{
    self, Build, Case, Expected, Judged, Judging, Limits, Outcome, Start, Text, Trial, text,
};
use crate::workspace::{Facts, Problem, Workspace};

/// One traced run.
pub struct Trace {
    /// What the input is called.
    pub source: String,
    pub frames: Vec<Frame>,
    /// The start of what the solver printed.
    pub output: Vec<String>,
    /// Why the solver did not finish.
    pub crash: Option<Outcome>,
    /// How its output departs from the answer, where the input has one.
    pub difference: Option<String>,
}

impl Trace {
    /// Runs the local build of `problem` on `input`: a file, the name of a case, or `-` for standard
    /// input. Without one, it runs the first case.
    pub fn record(
        workspace: &Workspace,
        problem: &Problem,
        facts: &Facts,
        input: Option<&Path>,
    ) -> Result<Self> {
        let case = chosen_case(workspace, problem, input)?;
        let input = match &case {
            Some(case) => text::read(&case.input)?,
            None => text::read_stdin()?,
        };
        let (limits, judging) = (&Limits::of(facts), Judging::of(workspace, problem, facts)?);
        let mut command = Command::new(Build::solver(workspace, problem).program(limits)?);
        let frames_file =
            tempfile::NamedTempFile::new().context("cannot create a temporary file")?;
        command.env("GRID_TRACE", frames_file.path());
        let (input, expected) =
            (Text::Bytes(&input), case.as_ref().map_or(Expected::Anything, Case::expected));
        let Judged { run, outcome } =
            judging.judge(Trial { command, input, expected, limits, start: Start::Measured })?;

        Ok(Self {
            source: case.map_or("standard input".into(), |case| workspace.display(&case.input)),
            frames: frame::read_all(frames_file.as_file())?,
            output: text::first_lines(&run.stdout, 10),
            difference: outcome.objection().map(String::from),
            // The output is shown on its own.
            crash: (!outcome.is_accepted() && outcome.objection().is_none())
                .then(|| Outcome { stdout: Vec::new(), ..outcome }),
        })
    }
}

/// Recording takes time and memory, so the judge's limits do not apply to a traced run.
pub fn without_limits(facts: &Facts) -> Facts {
    Facts { time_limit: None, memory_limit_mb: None, ..facts.clone() }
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
