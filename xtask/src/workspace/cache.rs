//! Cargo's last description of the workspace, which is most of a small bundle's time to ask for.
//!
//! It is used only while everything that Cargo made it from is the same. Where that is hard to
//! tell, Cargo is asked.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use cargo_metadata::Metadata;
use serde::{Deserialize, Serialize};

const FILE: &str = "target/xtask/workspace.json";

#[derive(Serialize, Deserialize)]
struct Stored<M> {
    inputs: Vec<Input>,
    metadata: M,
}

/// Something on disk that Cargo looks at.
#[derive(PartialEq, Serialize, Deserialize)]
enum Input {
    Text {
        path: PathBuf,
        content: Option<String>,
    },
    /// The entries of a folder, and which of them hold a manifest or a `main.rs`.
    Listing {
        path: PathBuf,
        entries: Vec<String>,
    },
    Exists {
        path: PathBuf,
    },
}

pub fn read(manifest_path: Option<&Path>) -> Option<Metadata> {
    let manifest = match manifest_path {
        Some(path) => std::path::absolute(path).ok()?,
        None => (env::current_dir().ok()?.ancestors())
            .map(|folder| folder.join("Cargo.toml"))
            .find(|manifest| manifest.exists())?,
    };
    let (root, json) =
        manifest.ancestors().find_map(|root| Some((root, fs::read(root.join(FILE)).ok()?)))?;
    let Stored::<Metadata> { inputs, metadata } = serde_json::from_slice(&json).ok()?;
    let is_current = metadata.workspace_root == root
        && manifests(&metadata).any(|known| known == manifest)
        && inputs == inputs_of(&metadata)?;
    is_current.then_some(metadata)
}

/// `asked_at` is when Cargo was started. A cache that cannot be written only costs time.
pub fn write(metadata: &Metadata, asked_at: SystemTime) -> Option<()> {
    let root = metadata.workspace_root.as_std_path();
    // A command that only looks, or that is refused, leaves no new folder behind.
    let has_target =
        metadata.target_directory == root.join("target") && root.join("target").is_dir();
    if !has_target {
        return None;
    }
    let inputs = inputs_of(metadata)?;
    let changed_meanwhile = inputs.iter().any(|input| {
        let (Input::Text { path, .. } | Input::Listing { path, .. } | Input::Exists { path }) =
            input;
        path.metadata().and_then(|found| found.modified()).is_ok_and(|changed| changed > asked_at)
    });
    if changed_meanwhile {
        return None;
    }
    let json = serde_json::to_vec(&Stored { inputs, metadata }).ok()?;
    crate::files::replace(&root.join(FILE), &json).ok()
}

fn inputs_of(metadata: &Metadata) -> Option<Vec<Input>> {
    if ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"].iter().any(|name| env::var_os(name).is_some())
    {
        return None;
    }
    let root = metadata.workspace_root.as_std_path();
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    let here = env::current_dir().ok()?;
    let settings = here.ancestors().map(|folder| folder.join(".cargo")).chain(home);
    let texts = (settings
        .flat_map(|folder| ["config", "config.toml"].map(|name| folder.join(name))))
    .chain(root.ancestors().skip(1).map(|outer| outer.join("Cargo.toml")))
    .filter(|path| path.exists())
    .chain(manifests(metadata));
    let mut inputs: Vec<_> =
        texts.map(|path| Input::Text { content: fs::read_to_string(&path).ok(), path }).collect();
    inputs.extend(glob_folders(root)?.into_iter().map(listing));
    for package in &metadata.packages {
        let folder = package.manifest_path.parent()?.as_std_path();
        let roots = ["src/main.rs", "src/lib.rs", "build.rs"].map(|name| folder.join(name));
        inputs.extend(
            roots.into_iter().filter(|path| path.exists()).map(|path| Input::Exists { path }),
        );
        inputs.extend(
            ["src/bin", "examples", "tests", "benches"].map(|name| listing(folder.join(name))),
        );
    }
    Some(inputs)
}

fn manifests(metadata: &Metadata) -> impl Iterator<Item = PathBuf> {
    let members = metadata.packages.iter().map(|package| package.manifest_path.clone());
    members.chain([metadata.workspace_root.join("Cargo.toml")]).map(PathBuf::from)
}

/// The folders in which a pattern such as `"crates/*"` finds members. `None` for a deeper pattern.
fn glob_folders(root: &Path) -> Option<Vec<PathBuf>> {
    let manifest = fs::read_to_string(root.join("Cargo.toml")).ok()?;
    // Any word that looks like a pattern will do: one too many costs a look at a folder.
    let is_pattern =
        |word: &&str| word.contains(['*', '?']) || word.contains('[') && word.contains('/');
    let patterns = manifest.split(['"', '\'', '\n']).filter(is_pattern);
    let folders = patterns.map(|pattern| {
        let folder =
            pattern.trim_end_matches('/').rsplit_once('/').map_or("", |(folder, _)| folder);
        (!pattern.contains("**") && !folder.contains(['*', '?', '['])).then(|| root.join(folder))
    });
    folders.collect()
}

fn listing(path: PathBuf) -> Input {
    let mut entries = Vec::new();
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        let holds = ["Cargo.toml", "main.rs"].map(|name| entry.path().join(name).exists());
        entries.push(format!("{} {holds:?}", entry.file_name().display()));
    }
    entries.sort();
    Input::Listing { path, entries }
}
