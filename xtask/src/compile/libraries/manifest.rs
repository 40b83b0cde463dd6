//! The manifest of a package that exists only to depend on some libraries.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cargo_metadata::Package;
use serde_json::json;

use crate::rustc::RustVersion;

/// One entry of a `[dependencies]` table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Library {
    pub package: String,
    /// The name that code calls it by, where that is not the library's own.
    pub rename: Option<String>,
    pub source: Source,
    pub default_features: bool,
    pub features: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// The releases on crates.io that a requirement such as `=1.2.3` allows.
    CratesIo(String),
    Folder(PathBuf),
}

impl Library {
    /// Exactly `package`, which Cargo has already found, with no feature but `features`.
    pub fn resolved(package: &Package, features: BTreeSet<String>) -> Self {
        let source = match &package.source {
            Some(source) if source.is_crates_io() => {
                Source::CratesIo(format!("={}", package.version))
            }
            _ => Source::Folder(package.manifest_path.with_file_name("").into()),
        };
        let package = package.name.to_string();
        Self { package, rename: None, source, default_features: false, features }
    }

    /// The keys that say which package is meant. JSON's strings and lists are valid TOML.
    fn location(&self) -> String {
        let source = match &self.source {
            Source::CratesIo(requirement) => format!("version = {}", json!(requirement)),
            Source::Folder(folder) => format!("path = {}", json!(folder.to_string_lossy())),
        };
        match &self.rename {
            Some(_) => format!("package = {}, {source}", json!(self.package)),
            None => source,
        }
    }

    fn key(&self) -> serde_json::Value {
        json!(self.rename.as_ref().unwrap_or(&self.package))
    }
}

/// With a `rust_version`, Cargo prefers releases that this compiler can build.
pub fn text(
    libraries: &[Library],
    patches: &[Library],
    rust_version: Option<RustVersion>,
) -> String {
    let mut text = String::from("[package]\nname = \"xtask-libraries\"\nversion = \"0.0.0\"\n");
    text += "edition = \"2021\"\n";
    text.extend(rust_version.map(|version| format!("rust-version = \"{version}\"\n")));
    text += "\n[lib]\npath = \"lib.rs\"\n\n[workspace]\n\n[dependencies]\n";
    for library in libraries {
        text += &format!(
            "{} = {{ {}, default-features = {}, features = {} }}\n",
            library.key(),
            library.location(),
            library.default_features,
            json!(library.features)
        );
    }
    text += "\n[patch.crates-io]\n";
    for patch in patches {
        text += &format!("{} = {{ {} }}\n", patch.key(), patch.location());
    }
    text
}
