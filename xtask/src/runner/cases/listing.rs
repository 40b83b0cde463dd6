//! Finds the cases among the files of a problem's folders.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{ANY, Case, listed};
use crate::files::real_path;
use crate::ui;
use crate::workspace::{Testdata, Workspace, display_from};

/// Files that end so are neither inputs nor answers, whatever else their names say.
const NO_DATA: [&str; 5] = [".md", ".rs", ".py", ".cpp", ".invented"];

/// Every input with its answer's place, `2` before `10`. A missing folder has none.
pub fn find_cases(testdata: &Testdata) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for folder in testdata.folders()? {
        let files = files_below(folder, testdata)?;
        cases.extend(files.into_iter().filter_map(|file| case_of(file, folder)));
    }
    if let Some(source) = &testdata.beside {
        cases.extend(cases_beside(source));
    }
    // One folder may lie within another.
    let mut inputs = HashSet::new();
    cases.retain(|case| inputs.insert(case.input.clone()));
    cases.extend(listed::cases(&testdata.listed, &cases)?);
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

/// The cases beside a loose `source` that are named after it, as `1000.in` and `1000-2.in` are
/// after `1000.rs`. A source that has a folder to itself has all the cases there.
fn cases_beside(source: &Path) -> Vec<Case> {
    let folder = source.parent().unwrap_or(source);
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let (sources, others): (Vec<_>, Vec<_>) = entries.partition(|file| has_extension(file, "rs"));
    let names = HashSet::<_>::from_iter(sources.iter().filter_map(|it| it.file_stem()?.to_str()));
    let is_own = |file: &PathBuf| {
        let name = file_name(file);
        // With `a.rs` and `a-fast.rs`, the longer name has `a-fast.in`.
        let mut starts =
            name.rmatch_indices(|c: char| !c.is_alphanumeric()).map(|(end, _)| &name[..end]);
        let owner = starts.find(|start| names.contains(start));
        !name.starts_with('.')
            && (sources.len() == 1 || owner == source.file_stem().and_then(OsStr::to_str))
    };
    others.into_iter().filter(is_own).filter_map(|file| case_of(file, folder)).collect()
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
    answers.extend(named_answers(&file, folder).filter(|answer| answer.is_file()));
    let answer = answers.iter().find(|answer| answer.is_file()).or(answers.first())?.clone();
    // The end of `cow.in.2` tells it from `cow.in.1`.
    let is_numbered =
        file.extension().is_some_and(|it| it.to_string_lossy().parse::<u64>().is_ok());
    let name =
        display_from(folder, &if is_numbered { file.clone() } else { file.with_extension("") });
    Some(Case { name, input: file, answer })
}

/// Where other tools keep the answer to `file`: `01.a` for Polygon's `01`, `out_1.txt` for
/// `in_1.txt`, and `output/output1.txt` for `input/input1.txt`.
fn named_answers(file: &Path, folder: &Path) -> impl Iterator<Item = PathBuf> {
    const SWAPS: [[&str; 2]; 5] = [
        ["in", "out"],
        ["in", "ans"],
        ["input", "output"],
        ["input", "answer"],
        ["input", "expected"],
    ];
    let (below, polygon) = (display_from(folder, file), file.with_extension("a"));
    let is_data = NO_DATA.iter().all(|extension| !below.ends_with(extension));
    let swapped = SWAPS.into_iter().filter(move |_| is_data).filter_map(move |[from, to]| {
        let words =
            below.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
        let swap = |word: &[u8]| match word {
            _ if !word.eq_ignore_ascii_case(from.as_bytes()) => word.to_vec(),
            [b'I', b'N', ..] => to.to_uppercase().into(),
            [b'I', ..] => (to[..1].to_uppercase() + &to[1..]).into(),
            _ => to.into(),
        };
        let swapped = String::from_utf8(words.flat_map(swap).collect()).ok()?;
        (swapped != below).then(|| folder.join(swapped))
    });
    swapped.chain(file.extension().is_none().then_some(polygon))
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
