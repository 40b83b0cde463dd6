//! What one problem's folder in testcase.ac or Library Checker holds. Nothing here runs a program.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml_edit::Item;

use super::facts::Facts;
use super::limits::is_feasible_mb;
use super::manifest::Manifest;
use super::suite::{Content, ForeignCase};
use crate::files::real_path;

/// One problem's folder in an archive.
#[derive(Clone, Debug)]
pub struct ArchivedProblem {
    pub folder: PathBuf,
    pub layout: ArchiveLayout,
    /// Its title, address and limits.
    pub facts: Facts,
    /// Whether several outputs can be right.
    is_special: bool,
    has_no_input: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArchiveLayout {
    /// `testcase/JUDGE/NUMBER/`, with `metadata.yaml`, cases and programs side by side.
    TestcaseAc,
    /// `GENRE/ID/`, with `info.toml`. The archive's own script fills `in/` and `out/`.
    LibraryChecker,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TestcaseAcMetadata {
    title: Option<String>,
    external_link: Option<String>,
    time_limit_ms: Option<u64>,
    memory_limit_mb: Option<u64>,
    is_special_judge: bool,
    output_only: bool,
}

impl ArchivedProblem {
    /// The problem in `folder`, if that has one of the two layouts.
    pub fn at(folder: &Path) -> Result<Option<Self>> {
        let mut found = Self {
            folder: real_path(folder),
            layout: ArchiveLayout::TestcaseAc,
            facts: Facts::default(),
            is_special: false,
            has_no_input: false,
        };
        let (info, metadata) = (folder.join("info.toml"), folder.join("metadata.yaml"));
        if info.is_file() {
            found.read_library_checker(&info)?;
        } else if metadata.is_file() {
            found
                .read_testcase_ac(&metadata)
                .with_context(|| format!("cannot read {}", metadata.display()))?;
        } else if found
            .files(|name| name.starts_with("correct") || name.starts_with("sample_"))
            .is_empty()
        {
            return Ok(None);
        }
        Ok(Some(found))
    }

    fn read_library_checker(&mut self, info: &Path) -> Result<()> {
        let info = Manifest::read(info)?.document;
        let number = |it: &Item| it.as_float().or(it.as_integer().map(|whole| whole as f64));
        let seconds = info.get("timelimit").and_then(number);
        self.layout = ArchiveLayout::LibraryChecker;
        self.facts.title = info.get("title").and_then(|it| it.as_str()).map(String::from);
        self.facts.url = Some(format!("https://judge.yosupo.jp/problem/{}", self.id()));
        self.facts.time_limit = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
        // The judge has one memory limit for all of its problems.
        self.facts.memory_limit_mb = Some(1024);
        Ok(())
    }

    fn read_testcase_ac(&mut self, metadata: &Path) -> Result<()> {
        let metadata: Option<TestcaseAcMetadata> = yaml_serde::from_slice(&fs::read(metadata)?)?;
        let metadata = metadata.unwrap_or_default();
        self.facts.title = metadata.title;
        self.facts.url = metadata.external_link.filter(|link| !link.is_empty());
        self.facts.time_limit =
            metadata.time_limit_ms.filter(|&it| it > 0).map(Duration::from_millis);
        self.facts.memory_limit_mb = metadata.memory_limit_mb.filter(is_feasible_mb);
        (self.is_special, self.has_no_input) = (metadata.is_special_judge, metadata.output_only);
        Ok(())
    }

    /// Its folder's name.
    pub fn id(&self) -> String {
        self.folder.file_name().unwrap_or_default().display().to_string()
    }

    /// The inputs that are there as files, each with its answer if that is there too.
    pub fn fixed_cases(&self) -> Vec<ForeignCase> {
        if self.has_no_input {
            return vec![ForeignCase {
                name: Some("no-input".into()),
                ..ForeignCase::of_texts(String::new(), None)
            }];
        }
        let (inputs, answers) = match self.layout {
            ArchiveLayout::TestcaseAc => (self.folder.clone(), self.folder.clone()),
            ArchiveLayout::LibraryChecker => (self.folder.join("in"), self.folder.join("out")),
        };
        let is_input = |name: &str| {
            let is_program = ["correct", "generator", "rejected", "singlegen"]
                .iter()
                .any(|it| name.starts_with(it));
            !is_program
                && (name.contains(".in") || name.starts_with("testcase") && !name.contains(".out"))
        };
        let case = |input: PathBuf| {
            let name = input.file_name().unwrap_or_default().display().to_string();
            let answer =
                name.contains(".in").then(|| answers.join(name.replacen(".in", ".out", 1)));
            ForeignCase {
                name: Some(name.trim_end_matches(".txt").trim_end_matches(".in").into()),
                input: Content::File(input),
                answer: answer.filter(|answer| answer.is_file()).map(Content::File),
                facts: Facts::default(),
            }
        };
        files_in(&inputs, is_input).into_iter().map(case).collect()
    }

    /// Those fixed cases that the statement shows, as far as they have answers.
    pub fn samples(&self) -> Vec<ForeignCase> {
        let is_sample = |name: &String| name.starts_with("sample") || name.starts_with("example");
        let mut cases = self.fixed_cases();
        cases.retain(|case| case.answer.is_some() && case.name.as_ref().is_some_and(is_sample));
        cases
    }

    /// The checker's source, where comparing with the answer is not enough.
    pub fn checker(&self) -> Option<PathBuf> {
        // Most of Library Checker's are testlib's `wcmp`, which does what that judge's profile says.
        let source = self.folder.join("checker.cpp");
        let is_plain = String::from_utf8_lossy(&fs::read(&source).ok()?)
            .contains("compare sequences of tokens");
        (!is_plain || self.layout == ArchiveLayout::TestcaseAc).then_some(source)
    }

    /// Whether several outputs are right, and the archive has nothing that tells which.
    pub fn lacks_checker(&self) -> bool {
        self.is_special && self.checker().is_none()
    }

    /// The solutions that are known to be right, the default one first.
    pub fn solutions(&self) -> Vec<PathBuf> {
        match self.layout {
            ArchiveLayout::TestcaseAc => self.files(|name| name.starts_with("correct")),
            ArchiveLayout::LibraryChecker => {
                files_in(&self.folder.join("sol"), |name| name == "correct.cpp")
            }
        }
    }

    /// The programs that print an input for the seed in their first argument. Those of Library
    /// Checker are left to its script.
    pub fn generators(&self) -> Vec<PathBuf> {
        self.files(|name| name.starts_with("generator"))
    }

    /// The programs that print one fixed input, usually a large one.
    pub fn single_generators(&self) -> Vec<PathBuf> {
        self.files(|name| name.starts_with("singlegen") && !name.ends_with(".out"))
    }

    pub fn validator(&self) -> Option<PathBuf> {
        self.files(|name| name.starts_with("validator.") || name == "verifier.cpp").pop()
    }

    fn files(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        files_in(&self.folder, is_wanted)
    }
}

/// The files in `folder` with a wanted name, in the order of their names.
fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| {
        entry.file_name().to_str().is_some_and(|it| !it.starts_with('.') && is_wanted(it))
    });
    let mut files = Vec::from_iter(wanted.map(|entry| entry.path()).filter(|path| path.is_file()));
    files.sort();
    files
}
