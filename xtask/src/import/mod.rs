//! `case --import`: the cases and facts that another tool keeps for a problem.

mod cph;
mod helpers;
mod kattis;
mod packages;
mod polygon;
mod saving;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use self::saving::Imported;
use crate::archive;
use crate::files::real_path;
use crate::judges::Judges;
use crate::runner::text;
use crate::ui::warn;
use crate::workspace::{ArchivedProblem, ForeignCase, Problem, Suite, Workspace, cargo_compete};

#[derive(Clone, Copy)]
enum Format {
    CargoCompete,
    Cph,
    /// The folder of one problem, in any layout.
    Package,
}

impl Format {
    fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "yml" | "yaml" => Some(Self::CargoCompete),
            "prob" => Some(Self::Cph),
            _ => None,
        }
    }

    fn read(self, workspace: &Workspace, path: &Path, problem: &Problem) -> Result<Suite> {
        let text = || anyhow::Ok(String::from_utf8(text::read(path)?)?);
        match self {
            Self::CargoCompete => cargo_compete::read(&text()?, path),
            Self::Cph => cph::read(&text()?, problem, &Judges::of(workspace)?),
            Self::Package => packages::read(workspace, path, problem),
        }
    }

    /// The name or the source path of the problem that the tool keeps `file` for.
    fn owner(self, workspace: &Workspace, file: &Path) -> Option<String> {
        match self {
            Self::CargoCompete => suite_owner(workspace, file),
            Self::Cph => cph::owner(file),
            Self::Package => None,
        }
    }
}

/// A file of another tool, or the folder of one problem.
pub struct ImportSource {
    format: Format,
    file: PathBuf,
    /// The problem that was named, or else the one that the tool keeps the file for.
    pub problem: Option<Problem>,
}

/// The file `path`, or those files of the folder `path` that are kept for a problem. Where a
/// problem is `named`, the others' files are left out. Any other folder is one problem's package.
pub fn sources(
    workspace: &Workspace,
    path: &Path,
    named: Option<&Problem>,
) -> Result<Vec<ImportSource>> {
    let source = |file: &Path| {
        let format = Format::of(file)?;
        let problem = format.owner(workspace, file).and_then(|name| workspace.problem(&name).ok());
        Some(ImportSource { format, file: file.into(), problem })
    };
    ensure!(path.exists(), "{} does not exist", path.display());
    if !path.is_dir() {
        let source = source(path).with_context(|| {
            format!("{} is neither cargo-compete's .yml nor cph's .prob", path.display())
        })?;
        return Ok(vec![ImportSource { problem: named.cloned().or(source.problem), ..source }]);
    }

    let entries = path.read_dir().with_context(|| format!("cannot read {}", path.display()))?;
    let mut sources = Vec::from_iter(entries.flatten().filter_map(|entry| source(&entry.path())));
    if packages::is_package(path) || sources.is_empty() {
        return Ok(vec![ImportSource {
            format: Format::Package,
            file: path.into(),
            problem: named.cloned(),
        }]);
    }
    sources.sort_by(|a, b| a.file.cmp(&b.file));
    sources.retain(|source| match (&source.problem, named) {
        (Some(owner), named) => named.is_none_or(|named| named.name == owner.name),
        (None, Some(_)) => false,
        (None, None) => {
            warn(format!("{} fits no problem", source.file.display()));
            false
        }
    });
    ensure!(
        !sources.is_empty(),
        "no .yml or .prob in {} fits; name a problem and a file",
        path.display()
    );
    Ok(sources)
}

impl ImportSource {
    /// Saves the file's cases and facts. It changes nothing if the file cannot be read.
    pub fn import_into(&self, workspace: &Workspace, problem: &Problem) -> Result<Imported> {
        let suite = self.format.read(workspace, &self.file, problem);
        let suite = suite.with_context(|| format!("cannot import {}", self.file.display()))?;
        let is_empty = suite.cases.is_empty() && suite.facts.settings().is_empty();
        ensure!(!is_empty, "{} holds no case", self.file.display());
        suite.save(workspace, problem)
    }
}

/// The name of the problem whose alias is the stem of `file`, in the package that holds the file.
fn suite_owner(workspace: &Workspace, file: &Path) -> Option<String> {
    let (alias, file) = (file.file_stem()?.to_str()?, real_path(file));
    let package = (workspace.metadata.packages.iter())
        .filter(|it| file.starts_with(real_path(it.manifest_path.with_file_name("").as_ref())))
        .max_by_key(|package| package.manifest_path.components().count())?;
    Some(format!("{}/{alias}", package.name))
}

/// Gives a new `problem` the samples and the checker of its folder in an archive.
pub fn samples_of(
    workspace: &Workspace,
    archived: &ArchivedProblem,
    problem: &Problem,
) -> Result<Imported> {
    // The problem is worth having without them, as when Python or a compiler is missing.
    let samples = archive::samples(workspace, archived).unwrap_or_else(|error| {
        warn(format_args!("{error:#}"));
        Vec::new()
    });
    let unnamed = samples.into_iter().map(|case| ForeignCase { name: None, ..case });
    packages::of_archived(workspace, archived, unnamed.collect(), problem)?.save(workspace, problem)
}
