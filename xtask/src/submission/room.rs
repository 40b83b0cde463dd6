//! A temporary folder in which a bundle is compiled with nothing else in reach, as on a judge.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::diagnostics::{CompileError, FILE_NAME};
use crate::bundler::Bundle;
use crate::rustc::{Compilation, Running, STABLE_ONLY};

pub struct Room(TempDir);

impl Room {
    pub fn new() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("xtask-check-").tempdir();
        Ok(Self(folder.context("cannot make a temporary folder")?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path(name);
        std::fs::write(&path, content)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Compiles `bundle` to the file `output` of this room. Code that does not
    /// compile gives a [`CompileError`].
    pub fn compile(&self, rustc: Command, bundle: &Bundle, output: &str) -> Result<Compilation> {
        let compilation = self.start(rustc, bundle, output)?.finish()?;
        ensure!(compilation.has_succeeded(), CompileError::new(compilation, bundle));
        Ok(compilation)
    }

    /// Starts the same compilation.
    pub fn start(&self, mut rustc: Command, bundle: &Bundle, output: &str) -> Result<Running> {
        rustc.args(["--edition", bundle.edition.as_str()]);
        rustc.arg(self.write(FILE_NAME, &bundle.text)?);
        hide_users_variables(&mut rustc, &bundle.text);
        self.start_rustc(rustc, output)
    }

    /// Runs from the current directory, where `rust-toolchain.toml` and a relative `RUSTC` mean
    /// what the user expects, and keeps this folder's name out of the result.
    pub fn start_rustc(&self, mut rustc: Command, output: &str) -> Result<Running> {
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([self.0.path().as_os_str(), "=".as_ref()]);
        rustc.envs([STABLE_ONLY]).arg(remap).arg("-o").arg(self.path(output));
        Running::start(&mut rustc, Stdio::null())
    }
}

/// Keeps an `option_env!` in `source` from finding a variable that only the user's shell has. The
/// PATH stays, as a judge has one too and rustc finds its linker there.
fn hide_users_variables(rustc: &mut Command, source: &str) {
    for (name, _) in env::vars_os().filter(|(name, _)| name != "PATH") {
        let is_set_for_judge = rustc.get_envs().any(|(set, _)| set == name);
        if !is_set_for_judge && source.contains("env!") && source.contains(&format!("{name:?}")) {
            rustc.env_remove(name);
        }
    }
}
