//! The workspace's own bundles, pinned whole so that any change to what gets submitted is reviewed.

#[path = "../support/mod.rs"]
mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use rstest::rstest;
use support::{Outcome, Project, Xtask, files_below, repository};

/// The problems that come with the project. Those that users add need not be as clean.
const OURS: [&str; 3] = ["ball-simulation", "minesweeper", "tree-tycoon"];

fn bundle(root: &Path, problem: &str, flags: &[&str]) -> String {
    let arguments = [&["bundle", problem, "-o", "-"], flags].concat();
    Xtask::in_folder(root, &arguments).run().success().stdout
}

/// Every binary of the workspace at `root` that does not say `snapshot = false`. So a new problem
/// needs no entry here. A name that several packages use is given as `package/binary`.
fn problems(root: &Path) -> BTreeSet<String> {
    let mut cargo = cargo_metadata::MetadataCommand::new();
    let metadata = cargo.current_dir(root).no_deps().exec().unwrap();
    let mut owners = BTreeMap::<&str, Vec<_>>::new();
    for package in metadata.packages.iter().filter(|package| package.name != "xtask") {
        for binary in package.targets.iter().filter(|target| target.is_bin()) {
            owners.entry(&binary.name).or_default().push(package);
        }
    }
    let mut names = BTreeSet::new();
    for (binary, packages) in owners {
        for package in &packages {
            let facts = &package.metadata["problem"];
            let tables = [&facts["bin"][binary], facts, &metadata.workspace_metadata["problem"]];
            if tables.iter().find_map(|table| table["snapshot"].as_bool()).unwrap_or(true) {
                let full_name = format!("{}/{binary}", package.name);
                names.insert(if packages.len() == 1 { binary.into() } else { full_name });
            }
        }
    }
    names
}

fn snapshot_name(problem: &str) -> String {
    problem.replace('/', "-")
}

fn snapshot_names() -> BTreeSet<String> {
    problems(repository()).iter().map(|problem| snapshot_name(problem)).collect()
}

/// The bundle to pin. There is none for a problem that is still being written: one that has never
/// had a snapshot in the folder `snapshots`, and does not bundle yet.
fn bundle_to_pin(root: &Path, snapshots: &Path, problem: &str) -> Option<String> {
    let outcome = Xtask::in_folder(root, &["bundle", problem, "-o", "-"]).run();
    let is_pinned = snapshots.join(snapshot_name(problem) + ".snap").exists();
    (is_pinned || outcome.code == Some(0)).then(|| outcome.success().stdout)
}

#[test]
fn each_bundle_matches_its_snapshot() {
    let snapshots = repository().join("xtask/tests/snapshots/bundles");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&snapshots);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let mut changed = Vec::new();
    for problem in problems(repository()) {
        let Some(text) = bundle_to_pin(repository(), &snapshots, &problem) else {
            // The test harness would hide what `eprintln!` prints.
            writeln!(io::stderr(), "`{problem}` does not bundle yet, and is passed over").unwrap();
            continue;
        };
        // One library change alters several bundles, and all should be up for review at once.
        let compare = || settings.bind(|| insta::assert_snapshot!(snapshot_name(&problem), text));
        if std::panic::catch_unwind(std::panic::AssertUnwindSafe(compare)).is_err() {
            changed.push(problem);
        }
    }
    assert!(changed.is_empty(), "review the bundles of {changed:?} with `cargo insta review`");
}

#[test]
fn our_problems_are_pinned_whatever_the_workspaces_default() {
    assert!(problems(repository()).is_superset(&OURS.map(String::from).into()));
}

#[test]
fn a_problem_may_be_left_out_or_unfinished_but_a_pinned_one_must_bundle() {
    let project = Project::new(
        "-- Cargo.toml --
package = { name = 'round', edition = '2021', metadata.problem.bin.a.snapshot = true }
workspace.metadata.problem.snapshot = false
-- src/bin/a.rs --
fn main() { unfinished }
-- src/bin/b.rs --
fn main() {}
",
    );
    assert_eq!(problems(project.root()), ["a".to_owned()].into());
    let pin = || bundle_to_pin(project.root(), project.root(), "a");
    assert_eq!(pin(), None);
    project.write("a.snap", "");
    assert!(std::panic::catch_unwind(pin).is_err());
}

#[test]
fn two_contests_may_each_have_a_problem_a() {
    let contest = |name| {
        let manifest = format!("package = {{ name = '{name}', edition = '2021' }}");
        format!("-- {name}/Cargo.toml --\n{manifest}\n-- {name}/src/bin/a.rs --\n")
    };
    let root = "-- Cargo.toml --\nworkspace = { members = ['x', 'y'], resolver = '2' }\n";
    let project = Project::new(&[root, &contest("x"), &contest("y")].concat());
    assert_eq!(problems(project.root()), ["x/a", "y/a"].map(String::from).into());
}

#[test]
fn no_snapshot_outlives_its_problem() {
    let problems = snapshot_names();
    let stale: Vec<_> = (files_below(&repository().join("xtask/tests/snapshots/bundles"))
        .into_iter())
    .filter(|file| file.extension().is_some_and(|extension| extension == "snap"))
    .filter(|file| !problems.contains(file.file_stem().unwrap().to_str().unwrap()))
    .collect();
    assert!(stale.is_empty(), "these belong to no pinned problem; delete them: {stale:?}");
}

#[rstest]
fn bundles_have_no_warning_and_no_idle_function(#[values(0, 1, 2)] which: usize) {
    let text = bundle(repository(), OURS[which], &[]);
    let room = Project::from_files([("main.rs".into(), text.clone())]);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "--emit=llvm-ir", "-Cdebuginfo=line-tables-only", "main.rs"]);
    rustc.args(["-Cno-prepopulate-passes", "-Cdebug-assertions=off"]).current_dir(room.root());
    assert_eq!(Outcome::of(&mut rustc, b"", room.root()).success().stderr, "");

    let compiled = lines_of_compiled_functions(&room.read("main.ll"));
    let written: Vec<_> =
        (1..).zip(text.lines()).filter(|(_, line)| starts_function(line)).collect();
    assert!(written.iter().any(|(_, line)| line.starts_with("fn main(")));
    let has_no_code = written.iter().filter(|(number, _)| !compiled.contains(number));
    let idle: Vec<_> = has_no_code.filter(|(_, line)| !serves_a_constant(&text, line)).collect();
    assert!(idle.is_empty(), "these never run: {idle:#?}");
}

/// Whether the function that starts in `line` runs while `text` is compiled. It then leaves no code,
/// but rustc refuses the text unless the function is `const`.
fn serves_a_constant(text: &str, line: &str) -> bool {
    let without_const = text.replace(line, &line.replace("const fn", "fn"));
    let room = Project::from_files([("main.rs".into(), without_const)]);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "--emit=metadata", "main.rs"]).current_dir(room.root());
    Outcome::of(&mut rustc, b"", room.root()).stderr.contains("E0015")
}

/// A trait's method without a body is no function.
fn starts_function(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_qualifier = |word: &&str| word.starts_with("pub") || ["const", "unsafe"].contains(word);
    words.find(|word| !is_qualifier(word)) == Some("fn") && !line.ends_with(';')
}

/// The debug information in `ir` has a `DISubprogram` for each function that was instantiated.
fn lines_of_compiled_functions(ir: &str) -> BTreeSet<usize> {
    let files = ir.lines().filter_map(|line| line.split_once(r#" = !DIFile(filename: "main.rs""#));
    let places: Vec<_> = files.map(|(node, _)| format!(" file: {node}, line: ")).collect();
    let line_of = |function: &str| {
        let (_, rest) = places.iter().find_map(|place| function.split_once(place))?;
        rest.split(',').next()?.parse().ok()
    };
    ir.lines().filter(|line| line.contains("!DISubprogram(")).filter_map(line_of).collect()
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
    // Shaking by name keeps these, since their types and their names are in use.
    const IDLE: &str = r#"
impl std::ops::Rem<Pos> for Pos {
    type Output = Self;
    fn rem(self, other: Self) -> Self {
        Self::new(self.row % other.row, self.col % other.col)
    }
}

impl std::fmt::LowerHex for Pos {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:x}", self.row)
    }
}

impl Pos {
    /// It shares its name with a method of iterators.
    pub fn map(self, change: fn(i64) -> i64) -> Self {
        Self::new(change(self.row), change(self.col))
    }
}
"#;
    let copied = files_below(&repository().join("crates"))
        .into_iter()
        .chain([repository().join("Cargo.toml")]);
    let copy = Project::from_files(copied.map(|file| {
        let name = file.strip_prefix(repository()).unwrap().to_str().unwrap().replace('\\', "/");
        let text = fs::read_to_string(&file).unwrap();
        let added = if name.starts_with("crates/grid-utils/src") { UNUSED } else { "" };
        let idle = if name == "crates/grid-utils/src/pos.rs" { IDLE } else { "" };
        (name, text.replace(r#", "xtask"]"#, "]") + added + idle)
    }));
    for problem in OURS {
        assert_eq!(bundle(copy.root(), problem, &[]), bundle(repository(), problem, &[]));
    }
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
    let mut names = snapshot_names();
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
