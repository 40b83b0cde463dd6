//! Repeats a job whenever a file that some problems depend on is saved.
//!
//! It compares the files' times and sizes again and again. Unlike change notifications, that also
//! works on network drives, in containers, and for Windows folders under WSL.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use cargo_metadata::{DependencyKind, Package};

use crate::runner::{Build, find_cases};
use crate::ui::{self, complain, say, style};
use crate::workspace::{HelperChoice, Problem, Testdata, Workspace};

/// The shortest pause between two looks at the files.
const PAUSE: Duration = Duration::from_millis(25);

/// With many files the pause is this many times as long as a look, so that waiting stays cheap.
const PAUSE_PER_LOOK: u32 = 30;

/// Runs `job`, waits for a change, and runs it again, until the user interrupts. Before each round
/// the workspace is read again, and `choose` says which of its problems to watch.
pub fn forever(
    workspace: &Workspace,
    problems: &[Problem],
    choose: impl Fn(&Workspace) -> Result<Vec<Problem>>,
    job: impl Fn(&Workspace) -> Result<()>,
) -> ! {
    let mut watched = Watched::of(workspace, problems);
    let mut seen = watched.stamps();
    loop {
        // A manifest may have changed. While it is broken, the same files stay watched.
        let round = workspace.reload().and_then(|workspace| {
            let problems = &choose(&workspace)?;
            // Stamped before the run, so that a file saved during it counts as a change.
            watched = Watched::of(&workspace, problems);
            seen = watched.stamps();
            let started = SystemTime::now();
            let result = job(&workspace);
            for file in problems.iter().flat_map(|problem| compiled_files(&workspace, problem)) {
                // The build may have shown a file that was not watched yet. If that file was
                // saved during the run, it gets no stamp, and so counts as a change.
                if let Some(stamp) = Stamp::of(&file).filter(|stamp| stamp.modified < started) {
                    seen.entry(file.clone()).or_insert(stamp);
                }
                watched.files.insert(file);
            }
            result
        });
        if let Err(error) = round {
            complain(&error);
        }
        say(style("watching for changes; Ctrl-C ends it").dim());
        let now = watched.wait_for_change(&seen);
        ui::start_afresh();
        say(style(format!("changed: {}", changes(workspace, &seen, &now))).dim());
        seen = now;
    }
}

/// Names the files that were added, removed or saved, or the first few of them.
fn changes(workspace: &Workspace, before: &Stamps, after: &Stamps) -> String {
    const SHOWN: usize = 5;
    let files: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let mut changed = files.into_iter().filter(|&file| before.get(file) != after.get(file));
    let name = |file: &PathBuf| ui::printable(workspace.display(file).as_bytes(), 100);
    let names = changed.by_ref().take(SHOWN).map(name).collect::<Vec<_>>().join(", ");
    match changed.count() {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

/// What a test's result depends on.
struct Watched {
    packages: BTreeSet<PathBuf>,
    testdata: Vec<Testdata>,
    files: BTreeSet<PathBuf>,
}

#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    size: u64,
}

type Stamps = BTreeMap<PathBuf, Stamp>;

impl Stamp {
    fn of(file: &Path) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, size: metadata.len() })
    }
}

impl Watched {
    fn of(workspace: &Workspace, problems: &[Problem]) -> Self {
        let mut watched = Self {
            packages: BTreeSet::new(),
            testdata: problems.iter().map(|problem| problem.testdata.clone()).collect(),
            files: BTreeSet::from([workspace.manifest_path()]),
        };
        for problem in problems {
            watched.add_package(workspace, &problem.package, problem.binary.is_example());
            watched.files.insert(problem.binary.src_path.clone().into());
            watched.files.extend(problem.testdata.listed.file.clone());
            watched.files.extend(compiled_files(workspace, problem));
            watched.files.extend(helper_files(problem));
        }
        watched
    }

    /// Adds `package` and the packages on this disk that it needs, also for an example.
    fn add_package(&mut self, workspace: &Workspace, package: &Package, is_example: bool) {
        let folder = package.manifest_path.parent().unwrap_or(&package.manifest_path);
        if !self.packages.insert(folder.into()) {
            return;
        }
        let needed = package
            .dependencies
            .iter()
            .filter(|d| d.kind != DependencyKind::Development || is_example);
        for folder in needed.filter_map(|dependency| dependency.path.as_ref()) {
            let manifest = folder.join("Cargo.toml").into_std_path_buf();
            self.files.insert(manifest.clone());
            if let Some(member) = member(workspace, &manifest) {
                self.add_package(workspace, member, false);
            } else if let Ok(other) = Workspace::load(Some(&manifest))
                && let Some(outsider) = member(&other, &manifest)
            {
                self.add_package(&other, outsider, false);
            }
        }
    }

    fn stamps(&self) -> Stamps {
        let mut files: Vec<_> = self.files.iter().cloned().collect();
        self.packages.iter().for_each(|folder| find_sources(folder, &mut files));
        let cases =
            self.testdata.iter().flat_map(|testdata| find_cases(testdata).unwrap_or_default());
        files.extend(cases.flat_map(|case| [case.input, case.answer]));
        files.into_iter().filter_map(|file| Stamp::of(&file).map(|stamp| (file, stamp))).collect()
    }

    /// Returns once the files differ from `seen` and have come to rest: a save may take steps.
    fn wait_for_change(&self, seen: &Stamps) -> Stamps {
        let mut last = None;
        loop {
            let started = Instant::now();
            let now = self.stamps();
            if now == *seen {
                sleep(PAUSE.max(PAUSE_PER_LOOK * started.elapsed()));
            } else if last.as_ref() == Some(&now) {
                return now;
            } else {
                sleep(PAUSE);
            }
            last = Some(now);
        }
    }
}

fn member<'a>(workspace: &'a Workspace, manifest: &Path) -> Option<&'a Package> {
    workspace.metadata.packages.iter().find(|package| package.manifest_path == manifest)
}

/// The Rust files and the manifest of one package, without nested packages and build output.
fn find_sources(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in visible_entries(folder) {
        if has_extension(&entry, &["rs"]) || entry.ends_with("Cargo.toml") {
            found.push(entry);
        } else if entry.is_dir()
            && !entry.is_symlink()
            && !["Cargo.toml", "CACHEDIR.TAG", ".rustc_info.json"]
                .iter()
                .any(|mark| entry.join(mark).exists())
        {
            find_sources(&entry, found);
        }
    }
}

fn visible_entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')).map(|e| e.path())
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted))
}

/// The files that the commands of its checker and its interactor name.
fn helper_files(problem: &Problem) -> impl Iterator<Item = PathBuf> {
    let words = [&problem.facts.checker, &problem.facts.interactor].map(HelperChoice::words);
    let words = words.into_iter().flatten();
    let files =
        words.map(|word| problem.package.manifest_path.with_file_name(word).into_std_path_buf());
    files.filter(|file| file.is_file())
}

/// What the last build read, less the files that it generated itself.
fn compiled_files(workspace: &Workspace, problem: &Problem) -> Vec<PathBuf> {
    let mut files = Build::solver(workspace, problem).sources();
    files.retain(|file| !file.starts_with(workspace.target_dir()));
    files
}
