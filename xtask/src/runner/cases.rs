//! The cases of a test data folder: `<case>.in` beside `<case>.out`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Input, Limits, Outcome, execute, first_difference, text};
use crate::files;

/// An input file and the file with its answer.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl Case {
    /// Runs `command` on the input and judges what it prints. Both files are read through
    /// [`text::read`]. An error means that there was no run to judge.
    pub fn check(
        &self,
        command: Command,
        limits: &Limits,
        tolerance: Option<f64>,
    ) -> Result<Outcome> {
        let answer_size = self.answer.metadata().map_or(0, |file| file.len());
        let limits = Limits { output: limits.output.max(2 * answer_size), ..*limits };
        let run = execute(command, Input::Bytes(text::read(&self.input)?), &limits)?;
        Ok(Outcome::of(&run, &text::read(&self.answer)?, tolerance))
    }

    /// The case called `name` in `folder`, whether its files exist or not.
    pub fn named(folder: &Path, name: &str) -> Self {
        let file = |extension| folder.join(format!("{name}.{extension}"));
        Self { name: name.into(), input: file("in"), answer: file("out") }
    }

    /// The first of `prefix-1`, `prefix-2`, … of which `folder` has neither file.
    pub fn next_free(folder: &Path, prefix: &str) -> Self {
        let mut cases = (1u64..).map(|number| Self::named(folder, &format!("{prefix}-{number}")));
        cases.find(|case| !case.exists()).expect("a folder holds finitely many files")
    }

    /// The case in `folder` that already has this input and this answer.
    pub fn find_same(folder: &Path, input: &[u8], answer: &[u8]) -> Result<Option<Self>> {
        let holds = |path: &Path, content| {
            text::read(path).is_ok_and(|saved| first_difference(&saved, content, None).is_none())
        };
        let mut cases = find_inputs(folder)?.into_iter().map(Self::of_input);
        Ok(cases.find(|case| holds(&case.answer, answer) && holds(&case.input, input)))
    }

    /// Whether either of its files exists.
    pub fn exists(&self) -> bool {
        self.input.exists() || self.answer.exists()
    }

    /// Writes both files or neither, and never over another file.
    pub fn create(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        files::create(&self.answer, answer)?;
        files::create(&self.input, input).inspect_err(|_| drop(std::fs::remove_file(&self.answer)))
    }

    fn of_input(input: PathBuf) -> Self {
        Self {
            name: file_name(&input.with_extension("")),
            answer: input.with_extension("out"),
            input,
        }
    }
}

/// The cases in `folder`, `2` before `10`. A missing folder has none; half a case is an error.
pub fn find_cases(folder: &Path) -> Result<Vec<Case>> {
    for answer in files_ending_in("out", folder)? {
        let input = answer.with_extension("in");
        ensure!(input.is_file(), "{} has no input: add {}", answer.display(), file_name(&input));
    }
    let cases: Vec<_> = find_inputs(folder)?.into_iter().map(Case::of_input).collect();
    for Case { input, answer, .. } in &cases {
        ensure!(answer.is_file(), "{} has no answer: add {}", input.display(), file_name(answer));
    }
    Ok(cases)
}

/// The input files in `folder` in the order of [`find_cases`], with an answer or without.
pub fn find_inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    files_ending_in("in", folder)
}

fn files_ending_in(extension: &str, folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut files = match listing {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        other => other.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    // Hidden files are an editor's locks, or the `._1.in` that macOS adds to an archive.
    files.retain(|file| {
        file.extension().is_some_and(|found| found == extension)
            && !file_name(file).starts_with('.')
    });
    files.sort_by_cached_key(|file| {
        (pad_numbers(&file_name(&file.with_extension(""))), file.clone())
    });
    Ok(files)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `name` with its numbers at one width, so that they sort by value.
fn pad_numbers(name: &str) -> Vec<u8> {
    const WIDTH: usize = 20;
    let mut padded = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            padded.resize(padded.len() + WIDTH.saturating_sub(run.len()), b'0');
        }
        padded.extend(run);
    }
    padded
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_among(files: &[&str]) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        for file in files {
            std::fs::write(folder.path().join(file), "")?;
        }
        Ok(find_cases(folder.path())?.into_iter().map(|case| case.name).collect())
    }

    #[test]
    fn cases_are_sorted_by_value_and_other_files_ignored() {
        let files =
            ["s10.in", "s10.out", "s2.in", "s2.out", "a.1.in", "a.1.out", "._s2.in", "notes.md"];
        assert_eq!(names_among(&files).unwrap(), ["a.1", "s2", "s10"]);
    }

    #[test]
    fn half_a_case_is_an_error() {
        let error = |file| names_among(&[file]).unwrap_err().to_string();
        assert!(error("1.in").ends_with("1.in has no answer: add 1.out"));
        assert!(error("1.out").ends_with("1.out has no input: add 1.in"));
    }
}
