//! Finds the cases among the files of a problem's folders.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{ANY, Case};
use crate::files::real_path;
use crate::ui;
use crate::workspace::{Testdata, Workspace, display_from};

/// Every input with its answer's place, `2` before `10`. A missing folder has none.
pub fn find_cases(testdata: &Testdata) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for folder in testdata.folders()? {
        let files = files_below(folder, testdata)?;
        cases.extend(files.into_iter().filter_map(|file| case_of(file, folder)));
    }
    cases.sort_by_cached_key(|case| (pad_numbers(&case.name), case.input.clone()));
    Ok(cases)
}

/// Names the files that look like part of a case and belong to none of `cases`.
/// An `.out` without its input is an error, except in a subfolder, which may hold anything.
pub fn warn_of_unused_files(
    workspace: &Workspace,
    testdata: &Testdata,
    cases: &[Case],
) -> Result<()> {
    const MOST_NAMED: usize = 5;
    let used: HashSet<_> = (cases.iter())
        .flat_map(|case| [case.input.clone(), case.answer.clone(), case.answer.with_extension(ANY)])
        .collect();
    let mut unused = Vec::new();
    for folder in testdata.folders()? {
        for file in files_below(folder, testdata)?.iter().filter(|file| !used.contains(*file)) {
            anyhow::ensure!(
                !has_extension(file, "out") || file.parent() != Some(folder),
                "{} has no input: add {}",
                file.display(),
                file_name(&file.with_extension("in"))
            );
            if looks_like_a_case(&display_from(folder, file)) {
                unused.push(ui::printable(workspace.display(file).as_bytes(), 200));
            }
        }
    }
    if !unused.is_empty() {
        unused.sort();
        let more = unused.len().saturating_sub(MOST_NAMED);
        unused.truncate(MOST_NAMED);
        unused.extend((more > 0).then(|| format!("and {more} more")));
        let files = unused.join(", ");
        ui::warn(format!("not used, since a case is NAME.in with NAME.out or NAME.ans: {files}"));
    }
    Ok(())
}

/// The case whose input is `file`, if it is one.
pub(super) fn case_of(file: PathBuf, folder: &Path) -> Option<Case> {
    let mut answers = Vec::new();
    if has_extension(&file, "in") {
        answers.extend(["out", "ans"].map(|extension| file.with_extension(extension)));
    }
    // Judges' archives often keep `in/01.txt` apart from `out/01.txt`.
    let parent = file.parent()?;
    if parent.ends_with("in") {
        let twin = parent.with_file_name("out").join(file.file_name()?);
        let twins = [twin.with_extension("out"), twin.with_extension("ans"), twin];
        answers.extend(twins.iter().filter(|twin| parent != folder && twin.is_file()).cloned());
        // A scored contest's `in/0000.txt` has no answer at all.
        let is_numbered = file.file_stem()?.to_str()?.ends_with(|it: char| it.is_ascii_digit());
        answers.extend((is_numbered && has_extension(&file, "txt")).then(|| twins[0].clone()));
    }
    let answer = answers.iter().find(|answer| answer.is_file()).or(answers.first())?.clone();
    Some(Case { name: display_from(folder, &file.with_extension("")), input: file, answer })
}

fn files_below(top: &Path, testdata: &Testdata) -> Result<Vec<PathBuf>> {
    let (mut files, mut waiting) = (Vec::new(), vec![top.to_owned()]);
    // Symbolic links may lead in a circle.
    let mut visited = HashSet::from([real_path(top)]);
    while let Some(folder) = waiting.pop() {
        let listing = folder
            .read_dir()
            .and_then(|entries| entries.map(|it| Ok(it?.path())).collect::<Result<Vec<_>, _>>());
        let entries = match listing {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other.with_context(|| format!("cannot read {}", folder.display()))?,
        };
        // Hidden files are an editor's locks, or the `._1.in` that macOS adds to an archive.
        for entry in entries.into_iter().filter(|entry| !file_name(entry).starts_with('.')) {
            if !entry.is_dir() {
                files.push(entry);
            } else if !testdata.is_for_one_binary(&entry)
                && !entry.join("CACHEDIR.TAG").exists()
                && visited.insert(real_path(&entry))
            {
                waiting.push(entry);
            }
        }
    }
    Ok(files)
}

/// Whether a word of `path` is one that people give to inputs and answers: `input1.txt`, `2.IN`.
fn looks_like_a_case(path: &str) -> bool {
    const WORDS: [&str; 9] =
        ["in", "input", "out", "output", "ans", "answer", "expected", "sample", "interaction"];
    const NO_DATA: [&str; 5] = [".md", ".rs", ".py", ".cpp", ".invented"];
    let path = path.to_lowercase();
    let mut words = path.split(|character: char| !character.is_alphabetic());
    // Polygon keeps the answer to `01` in `01.a`.
    (words.any(|word| WORDS.contains(&word)) || path.ends_with(".a"))
        && !NO_DATA.iter().any(|extension| path.ends_with(extension))
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|found| found == extension)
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

    #[test]
    fn cases_are_sorted_by_value_and_other_files_ignored() {
        let folder = tempfile::tempdir().unwrap();
        for file in ["s10.in", "s10.out", "s2.in", "s2.out", "a.1.in", "._s2.in", "notes.md"] {
            std::fs::write(folder.path().join(file), "").unwrap();
        }
        let cases = find_cases(&Testdata::only(folder.path().into())).unwrap();
        assert_eq!(Vec::from_iter(cases.iter().map(|case| &case.name)), ["a.1", "s2", "s10"]);
    }
}
