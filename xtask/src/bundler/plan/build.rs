//! Compiled dependencies, which only a build can give.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_metadata::{Message, PackageId};

use crate::toolchain;
use crate::workspace::{Problem, Workspace};

/// One `cargo check` of the binary, run when first needed. Most bundles never need it.
pub struct CargoCheck {
    arguments: Vec<OsString>,
    outcome: OnceCell<Outcome>,
}

struct Outcome {
    messages: Vec<Message>,
    stderr: String,
}

impl CargoCheck {
    pub(super) fn new(workspace: &Workspace, problem: &Problem) -> Self {
        let features = problem.binary.required_features.join(",");
        let arguments = [
            ["--manifest-path".into(), workspace.manifest_path().into()],
            ["--package".into(), problem.package.id.repr.clone().into()],
            ["--bin".into(), problem.binary.name.clone().into()],
            ["--features".into(), features.into()],
        ];
        Self { arguments: arguments.concat(), outcome: OnceCell::new() }
    }

    /// The file that `--extern` takes for the library of `package`.
    pub fn compiled_library(&self, package: &PackageId) -> Result<PathBuf> {
        let outcome = self.run()?;
        let file = outcome.messages.iter().find_map(|message| match message {
            Message::CompilerArtifact(built)
                if built.package_id == *package && !built.target.is_custom_build() =>
            {
                built.filenames.first()
            }
            _ => None,
        });
        Ok(file.with_context(|| format!("`cargo check` failed:\n{}", outcome.stderr))?.into())
    }

    fn run(&self) -> Result<&Outcome> {
        if let Some(outcome) = self.outcome.get() {
            return Ok(outcome);
        }
        // It need not succeed: an error in the solver is reported later, and better.
        let output = toolchain::cargo()
            .args(["check", "--quiet", "--keep-going", "--message-format=json-render-diagnostics"])
            .args(&self.arguments)
            .output()
            .context("cannot run `cargo check`")?;
        Ok(self.outcome.get_or_init(|| Outcome {
            messages: Message::parse_stream(&output.stdout[..]).flatten().collect(),
            stderr: String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        }))
    }
}
