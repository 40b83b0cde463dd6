//! The binary of a problem's last check, so that the same file is not compiled twice. Its cases
//! still run every time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::compiler::Compiler;
use crate::bundler::Bundle;
use crate::files;
use crate::submission::Request;

pub struct Cache<'a> {
    /// Holds the recipe, the compiler's version and the binary, in one file so that they agree.
    file: PathBuf,
    recipe: Vec<u8>,
    compiler: &'a Compiler,
}

impl<'a> Cache<'a> {
    /// `None` where the binary also depends on other crates, which may change.
    pub fn new(
        request: &Request,
        bundle: &Bundle,
        compiler: &'a Compiler,
        rustc: &Command,
    ) -> Option<Self> {
        let folder = request.workspace.target_dir().join("xtask/checked");
        let arguments: Vec<_> = rustc.get_args().collect();
        let search_path = std::env::var_os("PATH");
        let (program, edition, text) = (rustc.get_program(), bundle.edition, &bundle.text);
        bundle.externs.is_empty().then(|| Self {
            file: folder.join(request.problem.name.replace('/', "--")),
            recipe: format!(
                "{program:?} {search_path:?} {arguments:?} {edition} {}\n{text}",
                text.len()
            )
            .into(),
            compiler,
        })
    }

    /// Puts the binary at `binary`, if the same compiler has built the same file before.
    pub fn restore(&self, binary: &Path) -> Option<()> {
        let stored = fs::read(&self.file).ok()?;
        let content = stored.strip_prefix(&self.recipe[..])?.strip_prefix(&self.version()?[..])?;
        fs::write(binary, content).ok()?;
        #[cfg(unix)]
        fs::set_permissions(binary, std::os::unix::fs::PermissionsExt::from_mode(0o755)).ok()?;
        Some(())
    }

    /// A cache that cannot be written only costs time, so nothing is reported.
    pub fn store(&self, version: &[u8], binary: &Path) -> Option<()> {
        let content = [&self.recipe, version, &fs::read(binary).ok()?].concat();
        files::replace(&self.file, &content).ok()
    }

    /// What `rustc -vV` says, ended by a zero byte.
    pub fn version(&self) -> Option<Vec<u8>> {
        let output = self.compiler.rustc().arg("-vV").output().ok()?;
        output.status.success().then(|| [&output.stdout[..], &[0]].concat())
    }
}
