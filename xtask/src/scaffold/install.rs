//! Puts the files of a new crate into the workspace: all of them, or none.
//!
//! The crate is written elsewhere and moved into place by one rename, so a full disk never leaves
//! half of it. Should xtask be killed just before it lists the crate in the root manifest,
//! the same command finishes the job.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
use crate::interrupt::{self, Postponed};
use crate::runner::Case;
use crate::samples::Sample;
use crate::workspace::{Testdata, Workspace};

/// A file of the new crate.
pub struct SourceFile {
    /// From the crate's folder.
    pub path: String,
    pub text: String,
}

/// Changes to the workspace, which are undone when this is dropped before [`Self::keep`].
pub struct Installation<'a> {
    workspace: &'a Workspace,
    changes: Vec<Change>,
    _until_kept_or_undone: Postponed,
}

enum Change {
    MadeFolder(PathBuf),
    SavedCase(Case),
    PlacedCrate(PathBuf),
    PlacedFile(PathBuf),
    EditedManifest { path: PathBuf, earlier: String },
}

impl<'a> Installation<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, changes: Vec::new(), _until_kept_or_undone: interrupt::postpone() }
    }

    /// Saves those of the `samples` that `folder` does not have yet.
    pub fn save_samples(&mut self, samples: &[Sample], folder: &Path) -> Result<()> {
        self.make_folder(folder)?;
        let testdata = &Testdata::only(folder.into());
        for sample in samples {
            if sample.find_in(testdata)?.is_none() {
                let case = Case::next_free(testdata, "sample");
                sample.save_as(&case)?;
                self.changes.push(Change::SavedCase(case));
            }
        }
        Ok(())
    }

    pub fn place_crate(&mut self, sources: &[SourceFile], folder: &Path) -> Result<()> {
        self.make_folder(folder.parent().unwrap_or(folder))?;
        let place_from = |staging| write_and_move(sources, staging, folder);
        let placed = match place_from(self.workspace.state_dir().join("new")) {
            // A rename cannot leave its disk, and `target/` may be on another.
            Err(error) if error.kind() == ErrorKind::CrossesDevices => {
                place_from(self.workspace.root().join("testdata").join(".xtask-new"))
            }
            placed => placed,
        };
        placed.with_context(|| format!("cannot write {}", self.workspace.display(folder)))?;
        self.changes.push(Change::PlacedCrate(folder.into()));
        Ok(())
    }

    pub fn place_file(&mut self, path: &Path, text: &str) -> Result<()> {
        self.make_folder(path.parent().unwrap_or(path))?;
        files::create(path, text.as_bytes())?;
        self.changes.push(Change::PlacedFile(path.into()));
        Ok(())
    }

    pub fn edit_manifest(&mut self, path: &Path, earlier: &str, edited: &str) -> Result<()> {
        if edited != earlier {
            files::replace(path, edited.as_bytes())?;
            self.changes
                .push(Change::EditedManifest { path: path.into(), earlier: earlier.into() });
        }
        Ok(())
    }

    pub fn keep(mut self) {
        self.changes.clear();
    }

    fn make_folder(&mut self, folder: &Path) -> Result<()> {
        let missing: Vec<_> = folder.ancestors().take_while(|path| !path.exists()).collect();
        self.changes.extend(missing.iter().rev().map(|&path| Change::MadeFolder(path.into())));
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", self.workspace.display(folder)))
    }
}

impl Drop for Installation<'_> {
    fn drop(&mut self) {
        // The error that led here is the one to report, so errors of the clean-up are dropped.
        for change in self.changes.drain(..).rev() {
            match change {
                Change::MadeFolder(folder) => drop(fs::remove_dir(folder)),
                Change::SavedCase(case) => drop([case.input, case.answer].map(fs::remove_file)),
                Change::PlacedCrate(folder) => drop(fs::remove_dir_all(folder)),
                Change::PlacedFile(file) => drop(fs::remove_file(file)),
                Change::EditedManifest { path, earlier } => {
                    // While the manifest lists the crate, removing it would break the workspace.
                    if files::replace(&path, earlier.as_bytes()).is_err() {
                        return;
                    }
                }
            }
        }
    }
}

/// Whether `folder` already holds these `sources`, from a run that was cut short.
pub fn is_placed(sources: &[SourceFile], folder: &Path) -> bool {
    let is_there = |file: &SourceFile| {
        fs::read_to_string(folder.join(&file.path)).is_ok_and(|t| t == file.text)
    };
    sources.iter().all(is_there)
}

fn write_and_move(sources: &[SourceFile], staging: PathBuf, folder: &Path) -> io::Result<()> {
    let write = |file: &SourceFile| {
        let path = staging.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(&staging))?;
        fs::write(path, &file.text)
    };
    // An interrupted run may have left its files here.
    let _ = fs::remove_dir_all(&staging);
    let moved = sources.iter().try_for_each(write).and_then(|()| fs::rename(&staging, folder));
    moved.inspect_err(|_| drop(fs::remove_dir_all(&staging)))
}
