//! The files of a new problem, fitted to what its workspace has.
//!
//! Only the crate's name enters Rust code. A title or a URL goes into the manifest, quoted.

use std::path::{Component, Path};

use super::{CrateName, Draft};
use crate::workspace::{Facts, Workspace, display_from};

macro_rules! template {
    ($file:literal) => {
        include_str!(concat!("../../../templates/problem/", $file))
    };
}

/// A file of the new crate.
pub struct SourceFile {
    /// From the crate's folder.
    pub path: String,
    pub text: String,
}

/// The manifest lines of the libraries that the new crate uses.
pub struct Template {
    grid_utils: Option<String>,
    fastrand: Option<String>,
}

impl Template {
    /// For a crate in `folder`, given the text of the workspace's `root_manifest`.
    pub fn new(workspace: &Workspace, root_manifest: &str, folder: &Path) -> Self {
        let grid_utils = inherited(root_manifest, "grid-utils").or_else(|| {
            Some(format!("grid-utils = {{ {} }}", grid_utils_source(workspace, folder)?))
        });
        let fastrand = grid_utils.as_ref().and_then(|_| inherited(root_manifest, "fastrand"));
        Self { grid_utils, fastrand }
    }

    pub fn sources(&self, name: &CrateName) -> Vec<SourceFile> {
        let (lib, main) = match self.grid_utils {
            Some(_) => (template!("grid-utils/lib.rs"), template!("grid-utils/main.rs")),
            None => (template!("std/lib.rs"), template!("std/main.rs")),
        };
        let generator = match self.fastrand {
            Some(_) => template!("generator-fastrand.rs"),
            None => template!("generator-std.rs"),
        };
        let file = |path: &str, text: &str| SourceFile {
            path: path.into(),
            text: text
                .replace("CRATE_NAME", &name.identifier())
                .replace("PACKAGE_NAME", name.as_str()),
        };
        vec![
            file("src/lib.rs", lib),
            file("src/main.rs", main),
            file(&format!("examples/{name}-generator.rs"), generator),
            file(&format!("examples/{name}-brute.rs"), template!("brute.rs")),
        ]
    }

    /// Completes the manifest from `cargo new`, which inherits what the workspace shares.
    pub fn manifest(&self, from_cargo: &str, draft: &Draft) -> String {
        let mut tables = format!("[package.metadata.problem]\n{}\n", facts_table(&draft.facts));
        tables += "[dependencies]\n";
        tables.extend(self.grid_utils.iter().map(|line| format!("{line}\n")));
        tables.extend(self.fastrand.iter().map(|line| format!("\n[dev-dependencies]\n{line}\n")));
        // Judges with an older compiler take 2021, and the rest take it too.
        let manifest = from_cargo.replace("edition = \"2024\"", "edition = \"2021\"");
        match manifest.split_once("[dependencies]\n") {
            Some((before, after)) => format!("{before}{tables}{after}"),
            None => format!("{manifest}\n{tables}"),
        }
    }
}

/// A fact that is not known appears as a comment to fill in.
fn facts_table(facts: &Facts) -> String {
    let text = |fact: &Option<String>| fact.as_deref().map(quoted);
    let line = |key: &str, value: Option<String>, example: &str| match value {
        Some(value) => format!("{key} = {value}\n"),
        None => format!("# {key} = {example}\n"),
    };
    let seconds = facts.time_limit.map(|time| (time.as_millis() as f64 / 1000.0).to_string());
    [
        line("title", text(&facts.title), "\"\""),
        line("judge", text(&facts.judge), "\"\" # see `cargo xtask judges`"),
        line("url", text(&facts.url), "\"\""),
        line("time-limit", seconds, "2 # seconds"),
        line("memory-limit", facts.memory_limit_mb.map(|size| size.to_string()), "256 # MB"),
    ]
    .concat()
}

/// A TOML string. JSON's escapes are all TOML's too, and TOML wants one more.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}

/// The line that takes `name` from `[workspace.dependencies]`. `cargo metadata` does not show that
/// table, so this reads its usual spellings; with any other, the crate names the library's source.
fn inherited(root_manifest: &str, name: &str) -> Option<String> {
    let mut table = "";
    let is_listed = root_manifest.lines().map(str::trim).any(|line| {
        if let Some(header) = line.strip_prefix('[') {
            table = header.split(']').next().unwrap_or_default();
        }
        let key = line.split(['=', '.', ' ']).next();
        table == format!("workspace.dependencies.{name}")
            || (table == "workspace.dependencies" && key == Some(name))
    });
    is_listed.then(|| format!("{name}.workspace = true"))
}

/// Where grid-utils comes from, if it is a member or some member uses it.
fn grid_utils_source(workspace: &Workspace, folder: &Path) -> Option<String> {
    let by_path = |library: &Path| format!("path = {}", quoted(&relative(folder, library)));
    let packages = &workspace.metadata.packages;
    if let Some(member) = packages.iter().find(|package| package.name == "grid-utils") {
        return Some(by_path(member.manifest_path.parent()?.as_std_path()));
    }
    let mut dependencies = packages.iter().flat_map(|package| &package.dependencies);
    let dependency = dependencies.find(|dependency| dependency.name == "grid-utils")?;
    if let Some(path) = &dependency.path {
        return Some(by_path(path.as_std_path()));
    }
    // The registry's crate of this name would be somebody else's.
    let git = dependency.source.as_ref()?.repr.strip_prefix("git+")?;
    Some(match git.split_once('?').and_then(|(url, pin)| Some((url, pin.split_once('=')?))) {
        Some((url, (key, value))) => format!("git = {}, {key} = {}", quoted(url), quoted(value)),
        None => format!("git = {}", quoted(git)),
    })
}

/// The way from the folder `from` to `to`, with `/`.
fn relative(from: &Path, to: &Path) -> String {
    match from.ancestors().enumerate().find(|(_, ancestor)| to.starts_with(ancestor)) {
        Some((ups, shared)) if shared.components().any(|c| matches!(c, Component::Normal(_))) => {
            "../".repeat(ups) + &display_from(shared, to)
        }
        _ => to.display().to_string(),
    }
}
