//! Checks crates one by one, each as its own edition, for the lints on the way to the bundle's.
//!
//! What rustc says of a published crate is kept in `target/`: itertools alone takes seconds.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::lints::{self, Report};
use crate::bundler::plan::{Crate, Dependency, Plan};
use crate::bundler::table::{CrateId, Id};
use crate::toolchain;

const REPORT: &str = "report.json";

pub struct Checker<'a> {
    plan: &'a Plan,
    scratch: TempDir,
    cache: PathBuf,
    /// The folder with each checked crate's metadata, for those that depend on it.
    folders: BTreeMap<CrateId, PathBuf>,
    /// What `rustc -vV` says, once it has been asked.
    compiler: Option<Vec<u8>>,
}

impl<'a> Checker<'a> {
    pub fn new(plan: &'a Plan) -> Result<Self> {
        Ok(Self {
            plan,
            scratch: tempfile::tempdir().context("cannot make a temporary folder")?,
            cache: plan.target_dir.join("xtask/editions"),
            folders: BTreeMap::new(),
            compiler: None,
        })
    }

    /// The crate's dependencies must have been checked before.
    pub fn check(&mut self, id: CrateId) -> Result<Report> {
        let mut rustc = self.command(id)?;
        let kept = self.cache_folder(id, &rustc);
        let stored = kept.as_ref().and_then(|kept| fs::read(kept.join(REPORT)).ok());
        if let Some((kept, report)) =
            kept.clone().zip(stored.and_then(|json| serde_json::from_slice(&json).ok()))
        {
            self.folders.insert(id, kept);
            return Ok(report);
        }
        let folder = self.scratch.path().join(id.index().to_string());
        rustc.args(self.folders.values().map(|other| format!("-Ldependency={}", other.display())));
        let report = lints::run(&mut rustc, &folder)?;
        let kept = kept.filter(|kept| report.succeeded && keep(&folder, &report, kept).is_ok());
        self.folders.insert(id, kept.unwrap_or(folder));
        Ok(report)
    }

    fn command(&self, id: CrateId) -> Result<Command> {
        let (plan, krate) = (self.plan, &self.plan.crates[id]);
        let kind = if id == plan.binary { "bin" } else { "lib" };
        let features = krate.config.features.iter().map(|name| format!("feature={name:?}"));
        // The JavaScript host is not there to link against.
        let options = krate.config.options.iter().filter(|option| *option != "JS_JUDGE").cloned();
        let steps = lints::steps(krate.target.edition, plan.edition);

        let mut rustc = lints::checker(krate.target.edition);
        rustc.arg(&krate.target.src_path).envs(&krate.environment);
        rustc.args(["--crate-name", &krate.name(), "--crate-type", kind]);
        rustc.arg(format!("-Cmetadata={kind}-{:x}", hash(&krate.package.id)));
        rustc.args(features.chain(options).map(|option| format!("--cfg={option}")));
        rustc.args(steps.map(|step| format!("--force-warn=rust-{step}-compatibility")));
        for (name, dependency) in &krate.dependencies {
            lints::add_library(&mut rustc, name, &self.library(dependency)?);
        }
        Ok(rustc)
    }

    fn library(&self, dependency: &Dependency) -> Result<PathBuf> {
        let package = match dependency {
            Dependency::Provided(provided) => &provided.package,
            Dependency::Bundled(id) => match (self.folders.get(id), &self.plan.crates[*id]) {
                (Some(folder), krate) => {
                    return Ok(folder.join(format!("lib{}.rmeta", krate.name())));
                }
                (None, proc_macro) => &proc_macro.package.id,
            },
        };
        self.plan.cargo_check.compiled_library(package)
    }

    /// Where the result is kept, if nothing but the command, the compiler and the crate's own
    /// files can change it.
    fn cache_folder(&mut self, id: CrateId, rustc: &Command) -> Option<PathBuf> {
        let krate: &Crate = &self.plan.crates[id];
        let is_kept = |dependency: &Dependency| matches!(dependency, Dependency::Bundled(used) if self.folders.get(used).is_some_and(|folder| folder.starts_with(&self.cache)));
        if !krate.is_foreign || !krate.dependencies.values().all(is_kept) {
            return None;
        }
        if self.compiler.is_none() {
            self.compiler = Some(toolchain::rustc().arg("-vV").output().ok()?.stdout);
        }
        let key = hash(&(format!("{rustc:?}"), &self.compiler, newest_change(krate.folder())));
        Some(self.cache.join(format!("{}-{key:x}", krate.name())))
    }
}

/// Copies a check's results to `kept`. The report goes last, as the sign that all is there.
fn keep(folder: &Path, report: &Report, kept: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        crate::files::replace(&kept.join(entry.file_name()), &fs::read(entry.path())?)?;
    }
    crate::files::replace(&kept.join(REPORT), &serde_json::to_vec(report)?)
}

/// People do edit downloaded sources, and a patch's offsets fit only the text it was made for.
fn newest_change(folder: &Path) -> Option<std::time::SystemTime> {
    let changes = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| {
        let metadata = entry.metadata().ok()?;
        if metadata.is_dir() { newest_change(&entry.path()) } else { metadata.modified().ok() }
    });
    changes.max()
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
