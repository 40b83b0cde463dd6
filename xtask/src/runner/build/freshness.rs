//! Notices when Cargo reuses a build although its sources have changed.
//!
//! Cargo compares modification times, so it misses `mv older.rs src/main.rs`, `cp -p` and a file
//! restored from an archive. So the content that each artifact was built from is recorded.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Artifact;

use crate::files::{self, fingerprint};
use crate::rustc::DepInfo;
use crate::workspace::Workspace;

/// One small file under `target/` for each artifact of a package on this disk.
pub struct BuildRecords<'a> {
    workspace: &'a Workspace,
    /// A hash of the flags. Cargo puts programs with different flags at the same path.
    variant: &'a str,
}

impl<'a> BuildRecords<'a> {
    pub fn new(workspace: &'a Workspace, variant: &'a str) -> Self {
        Self { workspace, variant }
    }

    /// Records what Cargo has just compiled, and returns what it reused but must build again.
    /// An artifact with no record is among those, since nothing shows what it was built from.
    pub fn review<'b>(&self, artifacts: &'b [Artifact]) -> Vec<&'b Artifact> {
        self.record(artifacts.iter().filter(|artifact| !artifact.fresh));
        let reused = || artifacts.iter().filter(|artifact| artifact.fresh && is_own(artifact));
        let mut outdated: Vec<_> = reused().filter(|built| !self.is_current(built)).collect();
        // The files that a build script watches are listed only among the program's sources.
        if outdated.iter().any(|artifact| artifact.executable.is_some()) {
            outdated.extend(reused().filter(|artifact| artifact.target.is_custom_build()));
        }
        outdated
    }

    /// Notes that `artifacts` were built from their sources as they are now.
    fn record<'b>(&self, artifacts: impl IntoIterator<Item = &'b Artifact>) {
        for artifact in artifacts.into_iter().filter(|artifact| is_own(artifact)) {
            // A record that cannot be written only costs a rebuild.
            let _ = files::replace(&self.entry(artifact), self.state(artifact).as_bytes());
        }
    }

    fn is_current(&self, artifact: &Artifact) -> bool {
        fs::read_to_string(self.entry(artifact)).is_ok_and(|state| state == self.state(artifact))
    }

    fn entry(&self, artifact: &Artifact) -> PathBuf {
        let variant = artifact.executable.as_ref().map(|_| self.variant);
        let name = fingerprint((&artifact.package_id.repr, &artifact.filenames, variant));
        self.workspace.state_dir().join("built-from").join(name)
    }

    /// The artifact's own time is part of its state, because a build that was interrupted may have
    /// replaced it with one from other sources.
    fn state(&self, artifact: &Artifact) -> String {
        let built = main_file(artifact);
        let built_at = built.and_then(|file| file.metadata().ok()?.modified().ok());
        let mut sources = vec![artifact.target.src_path.clone().into()];
        if let Some(file) = built {
            sources.extend(read_dep_info(self.workspace, &dep_info_path(artifact, file)));
        }
        let contents: Vec<_> = sources.iter().map(|file| fs::read(file).ok()).collect();
        fingerprint((built_at, contents))
    }
}

/// A package from a registry or from Git never changes.
pub fn is_own(artifact: &Artifact) -> bool {
    artifact.package_id.repr.starts_with("path+")
}

fn main_file(artifact: &Artifact) -> Option<&Path> {
    artifact.executable.as_ref().or(artifact.filenames.first()).map(|file| file.as_std_path())
}

/// The list of sources lies beside what was built: `a.d` for `a`, and `b-1f.d` for `libb-1f.rlib`.
fn dep_info_path(artifact: &Artifact, built: &Path) -> PathBuf {
    let beside = built.with_extension("d");
    let name = beside.file_name().unwrap_or_default().to_string_lossy();
    match name.strip_prefix("lib") {
        Some(name) if artifact.executable.is_none() && !beside.exists() => {
            beside.with_file_name(name)
        }
        _ => beside.clone(),
    }
}

/// The sources in a dep-info file. A missing file lists none.
pub fn read_dep_info(workspace: &Workspace, file: &Path) -> Vec<PathBuf> {
    DepInfo::read(file, workspace.root()).unwrap_or_default().files
}
