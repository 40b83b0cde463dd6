//! Has Cargo build a few libraries on their own, so that a bare `rustc` can link them.
//!
//! Each order gets a tiny package under `target/xtask/libraries`. All of them share one target
//! folder, so a library is compiled once however many problems use it.

mod manifest;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::Utf8Path;
use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};
use serde::{Deserialize, Serialize};

pub use manifest::{Library, Source};

use super::{Inputs, Memo};
use crate::rustc::{Platform, RELEASE_FLAGS, Toolchain};
use crate::workspace::Workspace;
use crate::{files, ui};

/// Where one workspace's libraries are built.
#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
    /// The workspace's lock file, which decides the releases that an order leaves open.
    lock_file: PathBuf,
}

/// What to build, and how.
#[derive(Debug)]
pub struct Order {
    pub libraries: Vec<Library>,
    /// The release and features that a library gets if the others turn out to depend on it.
    pub pins: Vec<Library>,
    /// The entries of `[patch.crates-io]`.
    pub patches: Vec<Library>,
    pub platform: Platform,
    pub profile: Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Optimised, as a judge builds them.
    Release,
    /// Quick to compile, for code that runs only during the build.
    Dev,
}

/// Libraries that are ready to be linked.
#[derive(Default, Serialize, Deserialize)]
pub struct Libraries {
    /// The arguments with which `rustc` finds them.
    pub arguments: Vec<String>,
    /// The compiled files, the lock file, and the sources that are not from a registry.
    pub inputs: Inputs,
}

impl Store {
    pub fn of(workspace: &Workspace) -> Self {
        Self {
            folder: workspace.state_dir().join("libraries"),
            lock_file: workspace.root().join("Cargo.lock"),
        }
    }

    /// Cargo is not even started if the same order was built before.
    pub fn build(&self, toolchain: &Toolchain, order: &Order) -> Result<Libraries> {
        if order.libraries.is_empty() {
            return Ok(Libraries::default());
        }
        let recipe = format!("{order:?} {}", toolchain.description()?);
        let memo = Memo::open(self.folder.join(files::fingerprint(&recipe)), recipe)?;
        if let Some(built) = memo.recall() {
            return Ok(built);
        }
        let names: Vec<_> = order.libraries.iter().map(|l| format!("`{}`", l.package)).collect();
        let job = Job { store: self, toolchain, order, memo: &memo };
        let built = ui::announce_if_slow(format!("building {}", names.join(", ")), || job.run())?;
        memo.keep(built.inputs.clone(), &built);
        Ok(built)
    }
}

struct Job<'a> {
    store: &'a Store,
    toolchain: &'a Toolchain,
    order: &'a Order,
    memo: &'a Memo,
}

impl Job<'_> {
    fn run(&self) -> Result<Libraries> {
        files::replace(&self.memo.path("lib.rs"), b"")?;
        if let Ok(lock) = fs::read_to_string(&self.store.lock_file) {
            // Cargo before 1.78 refuses format 4, which differs only in how it spells git URLs.
            let lock = lock.replacen("\nversion = 4", "\nversion = 3", 1);
            files::replace(&self.memo.path("Cargo.lock"), lock.as_bytes())?;
        }
        let metadata = self.resolve()?;
        let artifacts = self.compile()?;

        let mut built = Libraries::default();
        built.inputs.add_path(&self.store.lock_file);
        let root = metadata.resolve.as_ref().and_then(|graph| Some(&graph[graph.root.as_ref()?]));
        for used in root.into_iter().flat_map(|root| &root.deps) {
            let name = &metadata[&used.pkg].name;
            if self.order.libraries.iter().all(|library| *name != library.package) {
                continue;
            }
            // A library that a macro uses too is built a second time, for the macro alone.
            let file = (artifacts.iter().filter(|artifact| artifact.package_id == used.pkg))
                .filter_map(library_file)
                .max_by_key(|file| file.starts_with(self.target_dir().join(self.target())))
                .with_context(|| format!("Cargo built no library for `{name}`"))?;
            built.arguments.push(format!("--extern={}={file}", used.name));
        }
        let mut folders = BTreeSet::new();
        let is_dependency = |built: &&Artifact| root.is_none_or(|root| root.id != built.package_id);
        for artifact in artifacts.iter().filter(is_dependency) {
            let Some(file) = library_file(artifact) else { continue };
            folders.extend(file.parent());
            built.inputs.add_path(file);
            if metadata[&artifact.package_id].source.is_none() {
                built.inputs.add_path(artifact.manifest_path.with_file_name(""));
            }
        }
        built.arguments.extend(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        Ok(built)
    }

    /// Writes the manifest, and adds to it each pin that turns up among the dependencies.
    fn resolve(&self) -> Result<Metadata> {
        let mut libraries = self.order.libraries.clone();
        loop {
            let text = manifest::text(&libraries, &self.order.patches, self.toolchain.version);
            files::replace(&self.memo.path("Cargo.toml"), text.as_bytes())?;
            let mut cargo = self.cargo("metadata");
            cargo.args(["--format-version=1", "--filter-platform", self.target()]);
            let metadata = MetadataCommand::parse(String::from_utf8_lossy(&stdout_of(cargo)?))?;
            let is_listed = |pin: &Library| libraries.iter().any(|l| l.package == pin.package);
            let pins = self.order.pins.iter().filter(|pin| !is_listed(pin));
            let found: Vec<_> = pins.filter(|pin| applies(pin, &metadata)).cloned().collect();
            if found.is_empty() {
                return Ok(metadata);
            }
            libraries.extend(found);
        }
    }

    fn compile(&self) -> Result<Vec<Artifact>> {
        let mut cargo = self.cargo("build");
        cargo.args(["--message-format=json-render-diagnostics", "--target", self.target()]);
        if self.order.profile == Profile::Release {
            // These flags win over whatever the user's configuration says of the profile.
            let (variable, cfgs) = self.order.platform.rustflags();
            let flags = RELEASE_FLAGS.into_iter().chain(cfgs.split_terminator('\x1f'));
            cargo.arg("--release").env(variable, Vec::from_iter(flags).join("\x1f"));
        }
        cargo.arg("--target-dir").arg(self.target_dir());
        // Either setting in the user's configuration would make libraries that rustc cannot link.
        cargo.envs([
            ("CARGO_PROFILE_RELEASE_LTO", "off"),
            ("CARGO_PROFILE_RELEASE_PANIC", "unwind"),
        ]);
        let messages = stdout_of(cargo)?;
        let artifacts = Message::parse_stream(&messages[..]).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
            _ => None,
        });
        Ok(artifacts.collect())
    }

    fn cargo(&self, command: &str) -> Command {
        let mut cargo = self.toolchain.cargo();
        cargo.args([command, "--quiet", "--manifest-path"]).arg(self.memo.path("Cargo.toml"));
        cargo.envs([self.order.platform.rustflags()]);
        cargo.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        cargo
    }

    fn target(&self) -> &str {
        &self.order.platform.target
    }

    fn target_dir(&self) -> PathBuf {
        self.store.folder.join("target")
    }
}

/// Whether a package in use asks for the crate of `pin`, and accepts the pinned release.
fn applies(pin: &Library, metadata: &Metadata) -> bool {
    let Source::CratesIo(requirement) = &pin.source else { return false };
    let Ok(release) = requirement.trim_start_matches('=').parse() else { return false };
    let requirements: Vec<&VersionReq> = (metadata.packages.iter())
        .flat_map(|package| &package.dependencies)
        .filter(|dependency| dependency.name == pin.package)
        .map(|dependency| &dependency.req)
        .collect();
    let mut in_use = metadata.packages.iter().filter(|package| package.name == pin.package);
    in_use.any(|package| {
        requirements.iter().any(|asked| asked.matches(&package.version) && asked.matches(&release))
    })
}

fn stdout_of(mut cargo: Command) -> Result<Vec<u8>> {
    let output = cargo.output().context("cannot run cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));
    Ok(output.stdout)
}

fn library_file(artifact: &Artifact) -> Option<&Utf8Path> {
    let extension =
        if artifact.target.is_proc_macro() { std::env::consts::DLL_EXTENSION } else { "rlib" };
    artifact.filenames.iter().map(|file| file.as_path()).find(|f| f.extension() == Some(extension))
}
