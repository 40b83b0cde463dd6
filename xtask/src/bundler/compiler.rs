//! What the bundler needs to know of the judge's build, and how it asks the judge's compiler.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;
use cargo_metadata::Package;
use cargo_metadata::semver::VersionReq;

use crate::rustc::Toolchain;

/// Compiles a bundle's text as the judge would. `externs` are the provided crates that it names.
pub trait Compiler: Send + Sync {
    /// A `rustc` with the judge's `cfg`s, no debug assertions, and `externs` built and in reach.
    /// The caller adds the edition, the file and what to emit.
    fn rustc(&self, externs: &[ProvidedCrate]) -> Result<Command>;

    /// A text that differs whenever [`Self::rustc`] could give another result. It builds nothing.
    fn identity(&self, externs: &[ProvidedCrate]) -> Result<String>;

    /// The installed compiler that is closest to the judge's.
    fn toolchain(&self) -> Result<&Toolchain>;
}

/// A registry's package that stays a dependency, because the judge has it.
#[derive(Clone, Debug)]
pub struct Provision {
    pub name: String,
    /// The releases that the judge's can stand in for; `None` means all of them.
    pub releases: Option<VersionReq>,
}

/// A dependency that is left to the judge.
#[derive(Clone, Debug)]
pub struct ProvidedCrate {
    /// The name for `--extern`.
    pub name: String,
    /// The release that the solver uses, which need not be the judge's.
    pub release: Arc<Package>,
    /// The features that the solver and its libraries turn on.
    pub features: BTreeSet<String>,
}

impl Provision {
    pub fn covers(&self, package: &Package) -> bool {
        package.name == self.name
            && package.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"))
            && self.releases.as_ref().is_none_or(|releases| releases.matches(&package.version))
    }
}
