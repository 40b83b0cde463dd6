//! What a judge's build is: its compiler, flags and `cfg`s, and how it starts the program.
//!
//! `test`, `stress` and the check of `bundle` all take these from here, so they judge one program.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::cargo_platform::{Cfg, Ident};
use once_cell::sync::OnceCell;

use super::{Fact, Judge, Language, judge_of};
use crate::rustc::{Platform, RELEASE_FLAGS, STABLE_ONLY, Toolchain};
use crate::ui;
use crate::workspace::{Problem, Workspace};

/// The only variables of the user's shell that a solver gets. Any system needs them to run a program.
const SYSTEM_VARIABLES: [&str; 5] = ["PATH", "SystemRoot", "TMPDIR", "TEMP", "TMP"];

pub struct JudgeBuild {
    pub judge: Judge,
    workspace_root: PathBuf,
    toolchain: OnceCell<Toolchain>,
}

impl JudgeBuild {
    /// Without a `judge` that takes Rust, it is the default `rustc` for x86-64 Linux, with no crates.
    pub fn new(workspace: &Workspace, judge: Option<&Judge>) -> Self {
        Self {
            judge: judge.filter(|judge| judge.takes(Language::Rust)).cloned().unwrap_or_default(),
            workspace_root: workspace.root().to_owned(),
            toolchain: OnceCell::new(),
        }
    }

    /// The build of the judge that the problem's manifest names.
    pub fn of(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        Ok(Self::new(workspace, judge_of(workspace, problem)?.as_ref()))
    }

    /// What the judge compiles a submission for.
    pub fn platform(&self) -> Platform {
        Platform { target: self.judge.target().into(), cfgs: self.judge.cfgs.clone() }
    }

    /// `platform` as the sources see it. `ONLINE_JUDGE` holds there even if the judge does not set
    /// it, because the bundler decides it before the judge gets the file.
    pub fn for_sources(mut platform: Platform) -> Platform {
        platform.cfgs.push(Cfg::Name(Ident { name: "ONLINE_JUDGE".into(), raw: false }));
        platform
    }

    /// The arguments that make rustc compile the user's sources as the judge would.
    pub fn flags_for_sources(&self) -> Vec<String> {
        let cfgs = Self::for_sources(self.platform()).cfg_arguments();
        RELEASE_FLAGS.map(String::from).into_iter().chain(cfgs).collect()
    }

    /// Gives `rustc` or `cargo` the judge's variables, and takes nightly's features away.
    pub fn set_compiler_environment(&self, compiler: &mut Command) {
        compiler.envs(&self.judge.env).envs([STABLE_ONLY]);
    }

    /// A command that starts `program` in `folder`, with the judge's variables in place of the user's.
    pub fn command(&self, program: &Path, folder: &Path) -> Command {
        let mut command = Command::new(program);
        for (name, _) in env::vars_os() {
            if !SYSTEM_VARIABLES.iter().any(|kept| name.eq_ignore_ascii_case(kept)) {
                command.env_remove(name);
            }
        }
        command.current_dir(folder).envs(&self.judge.env);
        command
    }

    /// The judge's own release of Rust where that is installed, and otherwise the default compiler.
    pub fn toolchain(&self) -> Result<&Toolchain> {
        self.toolchain.get_or_try_init(|| self.find_toolchain())
    }

    /// Says so if the compiler that was found is not the judge's release.
    pub fn note_other_version(&self) -> Result<()> {
        let Judge { name, rust_version, rustc, .. } = &self.judge;
        if let (Some(wanted), Some(found)) = (*rust_version, self.toolchain()?.version)
            && wanted != found
        {
            let doubt = self.judge.doubt(Fact::RustVersion);
            ui::note(match rustc {
                Some(_) => format!("{name} has Rust {wanted}{doubt}, but its `rustc` is {found}"),
                None => format!(
                    "{name} has Rust {wanted}{doubt}, which is not installed, so the check uses \
                     {found}; `rustup toolchain install {wanted}` adds it"
                ),
            });
        }
        Ok(())
    }

    fn find_toolchain(&self) -> Result<Toolchain> {
        if let Some(path) = &self.judge.rustc {
            return Toolchain::probe(Some(self.workspace_root.join(path))).with_context(|| {
                let (name, path) = (&self.judge.name, path.display());
                format!("Cargo.toml: [workspace.metadata.judges.{name}]: `{path}` is no rustc")
            });
        }
        let Some(wanted) = self.judge.rust_version else { return Ok(Toolchain::default()) };
        let default = Toolchain::probe(None).unwrap_or_default();
        if default.version == Some(wanted) {
            return Ok(default);
        }
        Ok(Toolchain::installed(wanted).unwrap_or(default))
    }
}
