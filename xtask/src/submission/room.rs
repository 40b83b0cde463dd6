//! A temporary folder in which a bundle is compiled with nothing else in reach, as on a judge.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Output};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::diagnostics::{Diagnostics, FILE_NAME};
use crate::bundler::Bundle;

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

    /// Compiles `bundle` to the file `output` of this room, and gives the warnings.
    pub fn compile(
        &self,
        mut rustc: Command,
        bundle: &Bundle,
        output: &str,
    ) -> Result<Vec<String>> {
        rustc.args(["--edition", bundle.edition.as_str(), "--error-format=json"]);
        rustc.arg(self.write(FILE_NAME, &bundle.text)?);
        let finished = self.run_rustc(rustc, output)?;
        let said = Diagnostics::read(&String::from_utf8_lossy(&finished.stderr), bundle);
        if finished.status.success() {
            return Ok(said.warnings);
        }
        if said.errors.is_empty() {
            bail!("rustc failed without a message ({})", finished.status);
        }
        let (edition, errors) = (bundle.edition, said.errors.join("\n\n"));
        bail!("the bundle does not compile as edition {edition}\n\n{errors}");
    }

    /// Runs from the current directory, where `rust-toolchain.toml` and a relative `RUSTC` mean
    /// what the user expects, and keeps this folder's name out of the result.
    pub fn run_rustc(&self, mut rustc: Command, output: &str) -> Result<Output> {
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([self.0.path().as_os_str(), "=".as_ref()]);
        rustc.arg(remap).arg("-o").arg(self.path(output));
        rustc.output().with_context(|| format!("cannot run `{}`", rustc.get_program().display()))
    }
}
