//! A case: `<case>.in`, and beside it what is known of its answer.

mod content;
mod listed;
mod listing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use self::content::{Expected, Text};
pub use self::listing::{find_cases, warn_of_unused_files};
use super::{Comparison, text};
use crate::workspace::{Testdata, Workspace, nearest};
use crate::{files, interrupt};

/// The extension of the file that stands in for an answer where any output passes.
const ANY: &str = "any";
/// The extension of the file that marks an input as one that `stress` made up.
const INVENTED: &str = "invented";

/// An input file and the file with its answer.
#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path from the test data folder, without its extension.
    pub name: String,
    pub input: PathBuf,
    /// It may not exist: see [`Self::expected`].
    pub answer: PathBuf,
}

impl Case {
    /// The case called `name` in `folder`, whether its files exist or not.
    pub fn named(folder: &Path, name: &str) -> Self {
        let file = |extension| folder.join(format!("{name}.{extension}"));
        Self { name: name.into(), input: file("in"), answer: file("out") }
    }

    /// The first of `prefix-1`, `prefix-2`, … of which no folder has a file.
    pub fn next_free(testdata: &Testdata, prefix: &str) -> Self {
        let free =
            (1u64..).find_map(|number| Self::if_free(testdata, &format!("{prefix}-{number}")));
        free.expect("a folder holds finitely many files")
    }

    /// A new case called `name`, unless one of the folders has a file of such a case.
    pub fn if_free(testdata: &Testdata, name: &str) -> Option<Self> {
        let folders = testdata.folders().unwrap_or_else(|_| vec![&testdata.folder]);
        let is_taken = folders.iter().any(|folder| Self::named(folder, name).exists());
        (!is_taken).then(|| Self::named(&testdata.folder, name))
    }

    /// The case that already has this input and this answer.
    pub fn find_same(testdata: &Testdata, input: &[u8], answer: &[u8]) -> Result<Option<Self>> {
        let mut cases = find_cases(testdata)?.into_iter();
        Ok(cases.find(|case| holds(&case.answer, answer) && holds_input(&case.input, input)))
    }

    /// Whether its answer is `answer`, but for trailing blanks and line ends.
    pub fn has_answer(&self, answer: &[u8]) -> bool {
        holds(&self.answer, answer)
    }

    /// The case that `given` means: a file, or else a case's name or its input's.
    pub fn meant_by(workspace: &Workspace, testdata: &Testdata, given: &Path) -> Result<Self> {
        if given.exists() && !given.is_dir() {
            return Ok(Self::of_file(given));
        }
        let (cases, name) = (find_cases(testdata)?, given.to_string_lossy());
        if let Some(case) = cases.iter().find(|case| case.name == name) {
            return Ok(case.clone());
        }
        let mut files = testdata.folders()?.into_iter().map(|folder| folder.join(given));
        files.find(|file| file.is_file()).map(|file| Self::of_file(&file)).with_context(|| {
            let near = nearest(&name, cases.iter().map(|case| case.name.as_str()));
            let near = near.filter(|near| strsim::jaro_winkler(&name, near) > 0.7);
            let near = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            format!(
                "{name} is no file, and no case in {}{near}",
                workspace.display(&testdata.folder)
            )
        })
    }

    fn of_file(file: &Path) -> Self {
        let folder = file.parent().unwrap_or(file);
        let case = listing::case_of(file.into(), folder.parent().unwrap_or(folder));
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // Any other file has no answer, and the empty path names none.
        Self { name, input: file.into(), answer: case.map(|case| case.answer).unwrap_or_default() }
    }

    /// A case that already has this input, whatever its answer.
    pub fn find_input(testdata: &Testdata, input: &[u8]) -> Result<Option<Self>> {
        Ok(find_cases(testdata)?.into_iter().find(|case| holds_input(&case.input, input)))
    }

    pub fn expected(&self) -> Expected<'_> {
        if self.answer.is_file() {
            Expected::Answer(Text::File(&self.answer))
        } else if self.answer.with_extension(ANY).is_file() {
            Expected::Anything
        } else {
            Expected::Unknown
        }
    }

    /// Whether nothing vouches that the statement allows its input.
    pub fn is_invented(&self) -> bool {
        self.input.with_extension(INVENTED).is_file()
    }

    /// Marks the input as invented, with a `note` for whoever opens the mark.
    pub fn mark_invented(&self, note: &str) -> Result<()> {
        files::replace(&self.input.with_extension(INVENTED), note.as_bytes())
    }

    /// Whether any of its files exists.
    pub fn exists(&self) -> bool {
        self.input.exists()
            || ["out", "ans", ANY, INVENTED]
                .iter()
                .any(|it| self.answer.with_extension(it).exists())
    }

    /// Writes both files or neither, and never over another file.
    pub fn create(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        self.create_beside(input, &self.answer, answer)
    }

    /// Saves a case that only asks the solver to finish within the limits.
    pub fn create_for_any_answer(&self, input: &[u8]) -> Result<()> {
        let note = "Any output passes this case. Add a .out file to have it compared.\n";
        self.create_beside(input, &self.answer.with_extension(ANY), note.as_bytes())
    }

    /// Saves a case for a checker or an interactor to judge.
    pub fn create_without_answer(&self, input: &[u8]) -> Result<()> {
        files::create(&self.input, input)
    }

    fn create_beside(&self, input: &[u8], other: &Path, content: &[u8]) -> Result<()> {
        let _both_or_neither = interrupt::postpone();
        files::create(other, content)?;
        files::create(&self.input, input).inspect_err(|_| drop(std::fs::remove_file(other)))
    }
}

/// Blanks and empty lines count in an input, since they may be data.
fn holds_input(file: &Path, input: &[u8]) -> bool {
    text::read(file).is_ok_and(|saved| text::tidy_file(&saved) == text::tidy_file(input))
}

fn holds(file: &Path, content: &[u8]) -> bool {
    text::read(file).is_ok_and(|it| Comparison::default().first_difference(&it, content).is_none())
}
