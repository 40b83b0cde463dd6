//! The user's workspace, and the problems in it.

mod examples;
mod facts;
mod features;
mod keys;
pub mod limits;
mod manifest;
mod places;
mod sources;
mod spelling;
mod tables;
mod testdata;

use std::collections::HashMap;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};

pub use facts::{
    CompareBy, Facts, HelperChoice, JsIntegers, ScoreGoal, is_plain_file_name, is_standard_stream,
};
pub use features::{Features, LOCAL_FEATURE};
pub use limits::Tolerance;
pub use manifest::{Manifest, Setting};
pub use sources::sources_of;
pub use spelling::{is_misspelling, nearest, squashed};
pub use testdata::Testdata;

/// A Cargo workspace: its members only, so loading needs no network and no lock file.
pub struct Workspace {
    pub metadata: Metadata,
    members: Vec<Member>,
    /// For each name of a package or a binary, the indices of the members that use it.
    users_of_name: HashMap<String, Vec<usize>>,
    /// Set once the root manifest has passed [`Self::check_root_tables`].
    is_checked: OnceLock<()>,
}

/// A package, with what all its problems share. It may have thousands of them.
struct Member {
    package: Arc<Package>,
    binary_count: usize,
    /// Set once its manifest has passed [`Workspace::check_tables_of`].
    is_checked: OnceLock<()>,
}

/// One binary of the workspace.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The package's name, or the binary's where the package has several.
    pub name: String,
    pub package: Arc<Package>,
    pub binary: Target,
    pub facts: Facts,
    pub testdata: Testdata,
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
        for (index, package) in metadata.packages.iter().enumerate() {
            for name in
                binaries_of(package).map(|it| it.name.as_str()).chain([package.name.as_str()])
            {
                let users = users_of_name.entry(name.to_owned()).or_default();
                users.extend((users.last() != Some(&index)).then_some(index));
            }
            let binary_count = binaries_of(package).count();
            members.push(Member {
                package: package.clone().into(),
                binary_count,
                is_checked: OnceLock::new(),
            });
        }
        Self { metadata, members, users_of_name, is_checked: OnceLock::new() }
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
        Self::load(Some(&self.manifest_path()))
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

    /// Where a submission goes unless the user names a file.
    pub fn submissions_dir(&self) -> PathBuf {
        self.target_dir().join("submissions")
    }

    /// The problems whose facts have no error.
    pub fn readable_problems(&self) -> impl Iterator<Item = Problem> {
        self.binaries().filter_map(|found| self.describe(found).ok())
    }

    /// Every binary except xtask's own, by name.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let mut problems = (self.binaries().filter(|found| found.package.name != "xtask"))
            .map(|found| self.describe(found))
            .collect::<Result<Vec<_>>>()?;
        problems.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(problems)
    }

    /// The problem that `name` means: a package, a binary, `package/binary`, or the path of
    /// a source file or a folder.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        // The first of these meanings that fits any binary decides.
        let meanings: [&dyn Fn(&Binary) -> bool; 6] = [
            &|found| found.package.name == name && found.target.name == name,
            &|found| found.package.name == name && found.is_default(),
            &|found| found.package.name == name,
            &|found| found.target.name == name,
            &|found| found.full_name() == name,
            // cargo-compete calls the binary in `a.rs` `abc300-a`.
            &|found| {
                found.target.name == name.replacen('/', "-", 1)
                    && name.starts_with(&format!("{}/", found.package.name))
            },
        ];
        if let Some(problem) = self.first_that_fits(&meanings, Some(name))? {
            return Ok(problem);
        }
        let path = Path::new(name);
        let is_source = path.is_file() && path.extension().is_some_and(|it| it == "rs");
        let is_folder = path.is_dir() && (name == "." || name.contains(std::path::is_separator));
        let found = if is_source || is_folder { self.problem_at(path)? } else { None };
        found.ok_or_else(|| match is_source {
            true => anyhow!("{name} is not the source of any binary, nor a module of one"),
            false => self.no_such_problem(name),
        })
    }

    /// The problem that fits the first of the `meanings` that fits any. `name` is what was asked for.
    fn first_that_fits(
        &self,
        meanings: &[&dyn Fn(&Binary) -> bool],
        name: Option<&str>,
    ) -> Result<Option<Problem>> {
        for meaning in meanings {
            match self.binaries().filter(meaning).collect::<Vec<_>>()[..] {
                [] => {}
                [found] => return self.describe(found).map(Some),
                ref several => {
                    let name = name.unwrap_or(&several[0].package.name).to_owned();
                    let choices = several.iter().map(|found| self.name_of(*found)).collect();
                    return Err(SeveralBinaries { name, choices }.into());
                }
            }
        }
        Ok(None)
    }

    fn binaries(&self) -> impl Iterator<Item = Binary<'_>> {
        self.members.iter().flat_map(Member::binaries)
    }

    /// The members that are called `name`, or have a binary that is.
    fn members_using(&self, name: &str) -> impl Iterator<Item = &Member> {
        self.users_of_name.get(name).into_iter().flatten().map(|&index| &self.members[index])
    }

    /// The shortest name that means `binary` and no other.
    fn name_of(&self, binary: Binary) -> String {
        let Binary { package, target, .. } = binary;
        if !binary.has_siblings() {
            return package.name.to_string();
        }
        let mut users = self.members_using(&target.name);
        let is_taken = users.any(|other| other.package.id != package.id && other.binary_count > 0);
        if is_taken { binary.full_name() } else { target.name.clone() }
    }

    fn describe(&self, binary: Binary) -> Result<Problem> {
        once(&self.is_checked, || self.check_root_tables())?;
        once(&binary.member.is_checked, || self.check_tables_of(binary.package))?;
        let facts = self.facts_of(binary)?;
        Ok(Problem {
            name: self.name_of(binary),
            package: Arc::clone(&binary.member.package),
            binary: binary.target.clone(),
            testdata: self.testdata(binary, &facts)?,
            facts,
        })
    }

    fn no_such_problem(&self, name: &str) -> anyhow::Error {
        if self.metadata.packages.iter().any(|package| package.name == name) {
            return anyhow!("`{name}` is a library; name a package that has a binary");
        }
        let names: Vec<_> = (self.binaries().filter(|found| found.package.name != "xtask"))
            .map(|found| self.name_of(found))
            .collect();
        match nearest(name, names.iter().map(String::as_str)) {
            Some(near) => anyhow!("no problem is named `{name}`; did you mean `{near}`?"),
            None => anyhow!("no problem is named `{name}`: the workspace has no binary"),
        }
    }

    /// `path` as messages show it: from the workspace's root where it lies inside, with `/`.
    pub fn display(&self, path: &Path) -> String {
        display_from(self.root(), path)
    }
}

/// A name or a place that fits more than one problem.
#[derive(Debug)]
pub struct SeveralBinaries {
    name: String,
    choices: Vec<String>,
}

impl fmt::Display for SeveralBinaries {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` has several binaries; name one of: {}", self.name, self.choices.join(", "))
    }
}

impl std::error::Error for SeveralBinaries {}

impl Member {
    fn binaries(&self) -> impl Iterator<Item = Binary<'_>> {
        let package = &*self.package;
        binaries_of(package).map(move |target| Binary { member: self, package, target })
    }
}

fn binaries_of(package: &Package) -> impl Iterator<Item = &Target> {
    package.targets.iter().filter(|target| target.is_bin())
}

/// Runs `check`, unless it `has_passed` before.
fn once(has_passed: &OnceLock<()>, check: impl FnOnce() -> Result<()>) -> Result<()> {
    if has_passed.get().is_none() {
        check()?;
        has_passed.get_or_init(|| ());
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Binary<'a> {
    member: &'a Member,
    package: &'a Package,
    target: &'a Target,
}

impl Binary<'_> {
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
