//! The user's workspace, and the problems in it.

mod archived;
mod archives;
pub mod cargo_compete;
mod examples;
mod facts;
mod features;
mod foreign;
mod keys;
pub mod limits;
mod manifest;
mod markers;
mod names;
mod places;
mod sources;
mod spelling;
mod suite;
mod tables;
mod testdata;
mod values;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use once_cell::sync::OnceCell;

pub use archived::{ArchiveLayout, ArchivedProblem};
pub use archives::ARCHIVES_VARIABLE;
pub use facts::{
    CompareBy, Facts, HelperChoice, JsIntegers, ScoreGoal, is_plain_file_name, is_standard_stream,
};
pub use features::{Features, LOCAL_FEATURE};
pub use limits::Tolerance;
pub use manifest::{Manifest, Setting};
pub use markers::with_markers;
pub use names::{SeveralBinaries, is_source};
pub use sources::{has_main, sources_of};
pub use spelling::{is_misspelling, nearest, squashed};
pub use suite::{Content, ForeignCase, Suite};
pub use testdata::{ListedCases, Testdata};

use self::cargo_compete::Listing;
use self::foreign::Foreign;

/// A Cargo workspace: its members only, so loading needs no network and no lock file.
pub struct Workspace {
    pub metadata: Metadata,
    /// Set where the workspace only stands in for a file that is in no Cargo project.
    pub loose: Option<LooseFile>,
    members: Vec<Member>,
    /// For each name of a package or a binary, the indices of the members that use it.
    users_of_name: HashMap<String, Vec<usize>>,
    /// Set once the root manifest has passed [`Self::check_root_tables`].
    is_checked: OnceCell<()>,
    /// Read on first use: see [`Self::archives`].
    archives: OnceCell<Vec<PathBuf>>,
    /// For each name of an example, how many packages have one.
    example_counts: HashMap<String, usize>,
}

/// A source file that is a problem by itself. A manifest of our own has it as its only binary.
#[derive(Clone)]
pub struct LooseFile {
    /// Its path as the user gave it, which is also the problem's name.
    pub name: String,
    pub source: PathBuf,
    pub manifest: PathBuf,
    pub target_dir: PathBuf,
    /// The archives that the workspace around it names, if it lies in one.
    pub archives: Vec<PathBuf>,
}

/// A package, with what all its problems share. It may have thousands of them.
struct Member {
    package: Arc<Package>,
    binary_count: usize,
    examples: Arc<[Target]>,
    /// Whether cases lie directly in `testdata/PACKAGE`, which has a subfolder for each binary.
    has_shared_cases: OnceCell<bool>,
    /// Read on first use: see [`Binary::listing`].
    listings: OnceCell<HashMap<String, Listing>>,
    /// Set once its manifest has passed [`Workspace::check_tables_of`].
    is_checked: OnceCell<()>,
}

/// One binary of the workspace, or an example that is named or marked as a problem.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The shortest name that means it and no other problem.
    pub name: String,
    pub package: Arc<Package>,
    pub binary: Target,
    pub facts: Facts,
    pub testdata: Testdata,
    /// Its folder in one of the archives that the workspace names.
    pub archived: Option<ArchivedProblem>,
    /// Those of its package, among which are its helpers.
    examples: Arc<[Target]>,
}

impl Problem {
    /// The features that its binary is built with.
    pub fn features(&self) -> Features {
        self.facts.features.for_target(&self.binary)
    }

    /// Whether the user has asked for the feature `local` by name.
    pub fn asks_for_local(&self) -> bool {
        self.features().asks_for_local(&self.package)
    }
}

impl From<Metadata> for Workspace {
    fn from(metadata: Metadata) -> Self {
        let (mut members, mut users_of_name) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        let mut example_counts = HashMap::new();
        for (index, package) in metadata.packages.iter().enumerate() {
            for name in
                binaries_of(package).map(|it| it.name.as_str()).chain([package.name.as_str()])
            {
                let users = users_of_name.entry(name.to_owned()).or_default();
                users.extend((users.last() != Some(&index)).then_some(index));
            }
            let binary_count = binaries_of(package).count();
            let examples = package.targets.iter().filter(|target| target.is_example());
            for example in examples.clone() {
                *example_counts.entry(example.name.clone()).or_default() += 1;
            }
            members.push(Member {
                examples: examples.cloned().collect(),
                has_shared_cases: OnceCell::new(),
                package: package.clone().into(),
                binary_count,
                listings: OnceCell::new(),
                is_checked: OnceCell::new(),
            });
        }
        Self {
            metadata,
            loose: None,
            members,
            users_of_name,
            is_checked: OnceCell::new(),
            archives: OnceCell::new(),
            example_counts,
        }
    }
}

impl Workspace {
    /// Finds the workspace of `manifest_path`, or of the current directory.
    pub fn load(manifest_path: Option<&Path>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(path) = manifest_path {
            command.manifest_path(path);
        }
        Ok(read_metadata(command.no_deps())?.into())
    }

    /// Like [`Self::load`], but it is no error if the current directory is in no workspace.
    pub fn load_if_any(manifest_path: Option<&Path>) -> Result<Option<Self>> {
        let here = std::env::current_dir().unwrap_or_default();
        let is_inside = here.ancestors().any(|folder| folder.join("Cargo.toml").exists());
        (manifest_path.is_some() || is_inside).then(|| Self::load(manifest_path)).transpose()
    }

    /// The workspace as it is on disk now.
    pub fn reload(&self) -> Result<Self> {
        self.loose
            .clone()
            .map_or_else(|| Self::load(Some(&self.manifest_path())), Self::of_loose_file)
    }

    /// Its root is the folder of the file, whose manifest has been written.
    pub fn of_loose_file(file: LooseFile) -> Result<Self> {
        let mut workspace = Self::load(Some(&file.manifest))?;
        workspace.metadata.workspace_root = file.source.with_file_name("").try_into()?;
        workspace.metadata.target_directory = file.target_dir.clone().try_into()?;
        Ok(Self { loose: Some(file), ..workspace })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.root().join("Cargo.toml")
    }

    pub fn target_dir(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// Where xtask keeps its own files between runs.
    pub fn state_dir(&self) -> PathBuf {
        self.target_dir().join("xtask")
    }

    /// Where programs in other languages are built.
    pub fn programs_dir(&self) -> PathBuf {
        self.state_dir().join("programs")
    }

    /// Where submissions go unless the user names a file.
    pub fn submissions_dir(&self) -> PathBuf {
        self.target_dir().join("submissions")
    }

    /// The file in [`Self::submissions_dir`] for `problem`. Unlike the problem's name, it stays
    /// the same as other binaries come and go.
    pub fn submission_path(&self, problem: &Problem, extension: &str) -> PathBuf {
        let (package, binary) = (problem.package.name.as_str(), problem.binary.name.as_str());
        let stem = match &self.loose {
            Some(file) => file.source.file_stem().unwrap_or_default().display().to_string(),
            None if binary == package || binary.starts_with(&format!("{package}-")) => {
                binary.into()
            }
            None => format!("{package}/{binary}"),
        };
        self.submissions_dir().join(format!("{stem}.{extension}"))
    }

    /// Every binary except xtask's own and every marked example, or the error in its facts.
    pub fn each_problem(&self) -> impl Iterator<Item = Result<Problem>> {
        self.solvers().map(|found| self.describe(found))
    }

    /// The problems whose facts have no error.
    pub fn readable_problems(&self) -> impl Iterator<Item = Problem> {
        self.each_problem().flatten()
    }

    /// All problems, by name.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let mut problems = self.each_problem().collect::<Result<Vec<_>>>()?;
        problems.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(problems)
    }

    /// `problem` with only the facts of its manifests and the cases of its own folders.
    pub fn without_other_tools(&self, problem: &Problem) -> Result<Problem> {
        let member = self
            .members_using(&problem.package.name)
            .find(|it| it.package.id == problem.package.id);
        let member = member.expect("the problem is this workspace's");
        let binary = Binary { member, package: &member.package, target: &problem.binary };
        self.describe_with(binary, &Foreign::default())
    }

    fn solvers(&self) -> impl Iterator<Item = Binary<'_>> {
        let marked = self
            .examples()
            .filter(|it| it.listing().is_some() || markers::is_marked(it.target.src_path.as_ref()));
        self.binaries().chain(marked).filter(|it| it.package.name != "xtask")
    }

    fn examples(&self) -> impl Iterator<Item = Binary<'_>> {
        self.members.iter().flat_map(|member| {
            member.examples.iter().map(move |target| Binary {
                member,
                package: &member.package,
                target,
            })
        })
    }

    fn binaries(&self) -> impl Iterator<Item = Binary<'_>> {
        self.members.iter().flat_map(Member::binaries)
    }

    /// The members that are called `name`, or have a binary that is.
    fn members_using(&self, name: &str) -> impl Iterator<Item = &Member> {
        self.users_of_name.get(name).into_iter().flatten().map(|&index| &self.members[index])
    }

    fn describe(&self, binary: Binary) -> Result<Problem> {
        let foreign = self.foreign(binary);
        let problem = self.describe_with(binary, &foreign)?;
        // The address that finds a problem in an archive is one of its facts.
        match self.archived_for(&problem) {
            Some(archived) => self.describe_archived(binary, foreign, archived),
            None => Ok(problem),
        }
    }

    fn describe_with(&self, binary: Binary, foreign: &Foreign) -> Result<Problem> {
        self.is_checked.get_or_try_init(|| self.check_root_tables())?;
        binary.member.is_checked.get_or_try_init(|| self.check_tables_of(binary.package))?;
        let facts = self.facts_of(binary, &foreign.suite.facts)?;
        Ok(Problem {
            name: self.name_of(binary),
            package: Arc::clone(&binary.member.package),
            binary: binary.target.clone(),
            testdata: self.testdata(binary, &facts)?.with(foreign, self.state_dir().join("cases")),
            facts,
            archived: None,
            examples: Arc::clone(&binary.member.examples),
        })
    }

    /// `path` as messages show it: from the workspace's root where it lies inside, with `/`.
    pub fn display(&self, path: &Path) -> String {
        display_from(self.root(), path)
    }
}

impl Member {
    fn binaries(&self) -> impl Iterator<Item = Binary<'_>> {
        let package = &*self.package;
        binaries_of(package).map(move |target| Binary { member: self, package, target })
    }
}

fn binaries_of(package: &Package) -> impl Iterator<Item = &Target> {
    package.targets.iter().filter(|target| target.is_bin())
}

#[derive(Clone, Copy)]
struct Binary<'a> {
    member: &'a Member,
    package: &'a Package,
    target: &'a Target,
}

impl<'a> Binary<'a> {
    /// What cargo-compete's table in the manifest says of it.
    fn listing(&self) -> Option<&'a Listing> {
        let listings = self.member.listings.get_or_init(|| cargo_compete::listings(self.package));
        listings.get(&self.target.name)
    }

    fn is(&self, other: Binary) -> bool {
        self.package.id == other.package.id && self.target.name == other.target.name
    }

    /// Whether its package has other binaries.
    fn has_siblings(&self) -> bool {
        self.member.binary_count > 1
    }

    fn is_default(&self) -> bool {
        self.package.default_run.as_ref() == Some(&self.target.name)
    }

    fn full_name(&self) -> String {
        format!("{}/{}", self.package.name, self.target.name)
    }
}

/// Runs `cargo metadata`, and passes Cargo's own complaint on.
pub fn read_metadata(command: &MetadataCommand) -> Result<Metadata> {
    command.exec().map_err(|error| match error {
        cargo_metadata::Error::CargoMetadata { stderr } => {
            anyhow!("cannot read the workspace: {}", stderr.trim().trim_start_matches("error: "))
        }
        other => anyhow!(other).context("cannot run `cargo metadata`"),
    })
}

/// `path` relative to `root` where it lies inside, spelled the same on every system.
pub fn display_from(root: &Path, path: &Path) -> String {
    let shown = path.strip_prefix(root).unwrap_or(path).display().to_string();
    shown.replace(std::path::MAIN_SEPARATOR, "/")
}

/// The path that leads from the folder `from` to `to`, written with `/`.
pub fn relative_path(from: &Path, to: &Path) -> String {
    match from.ancestors().enumerate().find(|(_, ancestor)| to.starts_with(ancestor)) {
        Some((ups, shared)) if shared.components().any(|c| matches!(c, Component::Normal(_))) => {
            "../".repeat(ups) + &display_from(shared, to)
        }
        _ => to.display().to_string(),
    }
}
