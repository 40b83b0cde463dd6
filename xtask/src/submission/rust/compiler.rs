//! Finds the compiler that is closest to a judge's.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::submission::judges::{Fact, Judge, RustVersion};
use crate::toolchain::{self, executable};
use crate::ui::note;
use crate::workspace::Workspace;

/// A `rustc`: by default the one that `RUSTC` or the PATH names.
#[derive(Default)]
pub struct Compiler {
    path: Option<PathBuf>,
    /// Known only where a judge asks for one, since asking costs a process.
    pub version: Option<RustVersion>,
}

impl Compiler {
    /// The judge's own version where it is installed; otherwise the default, with a note.
    pub fn for_judge(workspace: &Workspace, judge: &Judge) -> Result<Self> {
        let name = &judge.name;
        let chosen = match (&judge.rustc, judge.rust_version) {
            (None, None) => return Ok(Self::default()),
            (Some(path), _) => {
                Self::probe(Some(workspace.root().join(path))).with_context(|| {
                    let path = path.display();
                    format!("Cargo.toml: [workspace.metadata.judges.{name}]: `{path}` is no rustc")
                })?
            }
            (None, Some(wanted)) => {
                let default = Self::probe(None).unwrap_or_default();
                if default.version == Some(wanted) {
                    default
                } else {
                    Self::installed(wanted).unwrap_or(default)
                }
            }
        };
        if let (Some(wanted), Some(found)) = (judge.rust_version, chosen.version)
            && wanted != found
        {
            let doubt = judge.doubt(Fact::RustVersion);
            note(match judge.rustc {
                Some(_) => format!("{name} has Rust {wanted}{doubt}, but its `rustc` is {found}"),
                None => format!(
                    "{name} has Rust {wanted}{doubt}, which is not installed, so the check uses \
                     {found}; `rustup toolchain install {wanted}` adds it"
                ),
            });
        }
        Ok(chosen)
    }

    pub fn rustc(&self) -> Command {
        self.path.as_ref().map_or_else(toolchain::rustc, toolchain::rustc_at)
    }

    /// A `cargo` that builds with this compiler: its own if it has one, since a newer `cargo`
    /// passes flags that an older `rustc` refuses.
    pub fn cargo(&self) -> Command {
        let Some(path) = &self.path else { return toolchain::cargo() };
        let own = path.with_file_name(executable("cargo"));
        let mut cargo = if own.is_file() { Command::new(own) } else { toolchain::cargo() };
        cargo.env("RUSTC", path);
        cargo
    }

    fn probe(path: Option<PathBuf>) -> Option<Self> {
        let compiler = Self { path, version: None };
        let output = compiler.rustc().arg("--version").output().ok()?;
        let words = String::from_utf8(output.stdout).ok()?;
        let version = RustVersion::parse(words.strip_prefix("rustc ")?.split(' ').next()?.trim())?;
        Some(Self { version: Some(version), ..compiler })
    }

    /// Looks through rustup's toolchains, then the PATH. It never asks rustup, which might
    /// start a download.
    fn installed(wanted: RustVersion) -> Option<Self> {
        let home = env::var_os("RUSTUP_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".rustup")));
        let entries = home.and_then(|home| fs::read_dir(home.join("toolchains")).ok());
        let mut toolchains: Vec<_> = (entries.into_iter().flatten().flatten())
            .filter(|entry| might_be(&entry.file_name().to_string_lossy(), wanted))
            .map(|entry| entry.path().join("bin"))
            .collect();
        toolchains.sort();
        let path = env::var_os("PATH").unwrap_or_default();
        let is_proxy = |folder: &Path| folder.join(executable("rustup")).exists();
        (toolchains.into_iter().chain(env::split_paths(&path).filter(|bin| !is_proxy(bin))))
            .map(|bin| bin.join(executable("rustc")))
            .filter(|rustc| rustc.is_file())
            .filter_map(|rustc| Self::probe(Some(rustc)))
            .find(|compiler| compiler.version == Some(wanted))
    }
}

/// Whether a toolchain's name leaves it possible that it is the stable release `wanted`.
fn might_be(name: &str, wanted: RustVersion) -> bool {
    !name.starts_with("nightly")
        && !name.starts_with("beta")
        && RustVersion::parse(name).is_none_or(|version| version == wanted)
}
