//! Turns one binary and its dependencies into one Rust file.

use std::path::PathBuf;

use anyhow::Result;
pub use cargo_metadata::Edition;

use crate::workspace::{Problem, Workspace};

/// What kind of file to make.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The edition that the file is compiled as; the binary's own by default.
    pub edition: Option<Edition>,
    /// Keep unused code too.
    pub keep_unused: bool,
    /// Registry packages that the judge has, which stay dependencies.
    pub provided: Vec<String>,
    /// Whether `cfg(JS_JUDGE)` holds.
    pub for_javascript: bool,
}

/// One Rust file, and where it came from.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    /// The provided crates that the text still names.
    pub externs: Vec<ProvidedCrate>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
    /// What the user should know, though it does not stop the bundle.
    pub warnings: Vec<String>,
}

/// A crate that the judge has.
#[derive(Clone, Debug)]
pub struct ProvidedCrate {
    /// The name for `--extern`.
    pub name: String,
    pub package: cargo_metadata::PackageId,
}

/// A line of the user's sources, shown as `file:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub line: usize,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Bundle {
    /// The source line that the byte at `offset` of the text came from.
    pub fn locate(&self, _offset: usize) -> Option<Location> {
        None
    }

    /// The same program without comments and needless white space. Licence notices stay.
    pub fn minified(&self) -> Result<Bundle> {
        anyhow::bail!("the bundler is not written yet")
    }
}

/// Bundles `problem`. The same sources give the same bytes.
pub fn bundle(_: &Workspace, _: &Problem, _: &Options) -> Result<Bundle> {
    anyhow::bail!("the bundler is not written yet")
}
