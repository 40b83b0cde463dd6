//! The workspace's own bundles, pinned whole so that any change to what gets submitted is reviewed.

#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rstest::rstest;
use support::{Outcome, Project, Xtask, repository};

/// The problems that come with the project. Those that users add have no size to keep.
const OURS: [&str; 3] = ["ball-simulation", "minesweeper", "tree-tycoon"];

fn bundle(root: &Path, problem: &str, flags: &[&str]) -> String {
    let arguments = [&["bundle", problem, "--no-check", "-o", "-"], flags].concat();
    Xtask::in_folder(root, &arguments).run().success().stdout
}

/// Every binary under `crates/`, so that a new problem needs no entry here.
fn problems() -> BTreeSet<String> {
    let mut cargo = cargo_metadata::MetadataCommand::new();
    let metadata = cargo.current_dir(repository()).no_deps().exec().unwrap();
    let packages = metadata.packages.iter().filter(|package| package.name != "xtask");
    let binaries = packages.flat_map(|package| &package.targets).filter(|target| target.is_bin());
    binaries.map(|binary| binary.name.clone()).collect()
}

#[test]
fn each_bundle_matches_its_snapshot() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("bundles");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // One library change alters several bundles, and all of them should be up for review at once.
    let differs = |problem: &String| {
        let compare = || {
            settings.bind(|| {
                insta::assert_snapshot!(problem.as_str(), bundle(repository(), problem, &[]))
            })
        };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(compare)).is_err()
    };
    let changed: Vec<_> = problems().into_iter().filter(differs).collect();
    assert!(changed.is_empty(), "review the bundles of {changed:?} with `cargo insta review`");
}

#[test]
fn no_snapshot_outlives_its_problem() {
    let problems = problems();
    let stale: Vec<_> = (files_below(&repository().join("xtask/tests/snapshots/bundles"))
        .into_iter())
    .filter(|file| file.extension().is_some_and(|extension| extension == "snap"))
    .filter(|file| !problems.contains(file.file_stem().unwrap().to_str().unwrap()))
    .collect();
    assert!(stale.is_empty(), "these belong to no problem; delete them: {stale:?}");
}

#[rstest]
fn bundles_are_clean(#[values(0, 1, 2)] which: usize) {
    let text = bundle(repository(), OURS[which], &[]);
    let room = Project::from_files([("main.rs".into(), text)]);
    let check = |flags: &[&str]| {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "--emit=metadata", "--error-format=short", "main.rs"]);
        Outcome::of(rustc.args(flags).current_dir(room.root()), b"", room.root()).success().stderr
    };
    assert_eq!(check(&[]), "");
    let report = check(&["--force-warn=dead_code"]);
    let unused = report.lines().filter(|line| line.contains("never used"));
    let names =
        unused.map(|line| line.split("never used").next().unwrap().matches('`').count() / 2);
    assert!(names.sum::<usize>() <= 3, "{report}");
}

#[test]
fn unused_library_items_change_no_byte() {
    const UNUSED: &str = r#"
// A comment of its own.
use std::collections::VecDeque as SpareQueue;

/// A type with a constructor and impls of traits that used types have too.
#[derive(Clone)]
pub struct Spare(SpareQueue<crate::Pos>);

impl Spare {
    pub fn new() -> Self {
        Self(SpareQueue::new())
    }
    pub fn get(&self, _: usize) {}
}

impl std::fmt::Display for Spare {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{SPARE}")
    }
}

impl From<Spare> for crate::Pos {
    fn from(spare: Spare) -> Self {
        spare.0[0]
    }
}

impl<T> crate::Grid<T> {
    pub fn spare_method(&self) {}
}

pub const SPARE: u8 = 1;
pub trait Sparing {
    fn spare(&self) {}
}
impl<T> Sparing for T {}
pub mod spares {
    pub fn run() {}
}
macro_rules! spare {
    ($name:ident) => { pub fn $name() {} };
}
spare!(spare_function);
"#;
    let copied = files_below(&repository().join("crates"))
        .into_iter()
        .chain([repository().join("Cargo.toml")]);
    let copy = Project::from_files(copied.map(|file| {
        let name = file.strip_prefix(repository()).unwrap().to_str().unwrap().replace('\\', "/");
        let text = fs::read_to_string(&file).unwrap();
        let added = if name.starts_with("crates/grid-utils/src") { UNUSED } else { "" };
        (name, text.replace(r#", "xtask"]"#, "]") + added)
    }));
    for problem in OURS {
        assert_eq!(bundle(copy.root(), problem, &[]), bundle(repository(), problem, &[]));
    }
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// insta notices a snapshot that differs, but not one that no test asks for any more.
#[test]
fn no_snapshot_outlives_its_test() {
    let files = files_below(&repository().join("xtask/tests"));
    let has = |file: &PathBuf, ending: &str| file.extension().is_some_and(|found| found == ending);
    let stem = |file: &PathBuf| file.file_stem().unwrap().to_str().unwrap().to_owned();
    let sources: String = files
        .iter()
        .filter(|file| has(file, "rs"))
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    let mut names = problems();
    names.extend(files.iter().filter(|file| has(file, "txtar")).map(stem));
    let is_asked_for = |snapshot: &String| {
        let name = snapshot.rsplit("__").next().unwrap();
        names.contains(name)
            || sources.contains(&format!("fn {name}("))
            || sources.contains(&format!("\"{name}\""))
    };
    let stale: Vec<_> = files
        .iter()
        .filter(|file| has(file, "snap"))
        .map(stem)
        .filter(|name| !is_asked_for(name))
        .collect();
    assert!(stale.is_empty(), "no test asks for these; delete them: {stale:?}");
}
