//! What only a build can tell: the output of build scripts, and compiled dependencies.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use cargo_metadata::{Message, PackageId};

use super::Crate;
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

    pub(super) fn add_build_script_output(&self, krate: &mut Crate) -> Result<()> {
        if krate.target.is_proc_macro()
            || !krate.package.targets.iter().any(|t| t.is_custom_build())
        {
            return Ok(());
        }
        let outcome = self.run()?;
        let script = outcome.messages.iter().find_map(|message| match message {
            Message::BuildScriptExecuted(script) if script.package_id == krate.package.id => {
                Some(script)
            }
            _ => None,
        });
        let Some(script) = script else {
            bail!(
                "the build script of `{}` did not run; make `cargo check` pass:\n{}",
                krate.package.name,
                outcome.stderr
            );
        };
        krate.config.options.extend(script.cfgs.iter().map(
            |option| match option.split_once('=') {
                Some((name, value)) => format!("{}={}", name.trim(), value.trim()),
                None => option.clone(),
            },
        ));
        krate.environment.extend(script.env.iter().cloned());
        krate.environment.insert("OUT_DIR".into(), script.out_dir.to_string());
        krate.native_libraries = script.linked_libs.iter().map(ToString::to_string).collect();
        Ok(())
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
