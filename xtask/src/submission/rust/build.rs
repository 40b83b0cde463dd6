//! The judge's build, as closely as this machine can repeat it.

use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use cargo_metadata::cargo_platform::{Cfg, Ident};

use super::linking::JudgeCrates;
use super::provided::Pair;
use crate::bundler::{Compiler, Options, ProvidedCrate, Provision};
use crate::compile::Libraries;
use crate::judges::{Fact, Judge, Language};
use crate::once::get_or_try_init;
use crate::rustc::{Platform, Toolchain};
use crate::submission::js;
use crate::ui;
use crate::workspace::Workspace;

/// One judge's compiler, platform and crates. Each is looked for or built when it is first needed.
pub struct JudgeBuild {
    pub judge: Judge,
    language: Language,
    workspace_root: PathBuf,
    pub crates: JudgeCrates,
    toolchain: OnceLock<Toolchain>,
    script_builder: OnceLock<js::Builder>,
}

impl JudgeBuild {
    /// Without a `judge`, it is the default `rustc` for x86-64 Linux with no crates.
    pub fn new(workspace: &Workspace, judge: Option<&Judge>, language: Language) -> Arc<Self> {
        Arc::new(Self {
            judge: judge.cloned().unwrap_or_default(),
            language,
            workspace_root: workspace.root().to_owned(),
            crates: JudgeCrates::new(workspace),
            toolchain: OnceLock::new(),
            script_builder: OnceLock::new(),
        })
    }

    /// The options for a shaken bundle in the solver's own edition.
    pub fn options(self: &Arc<Self>) -> Options {
        let mut platform = self.platform();
        // These two are the bundler's own way to mark code for a judge, whatever the judge sets.
        let marks = ["ONLINE_JUDGE"].into_iter();
        let marks = marks.chain((self.language == Language::Js).then_some("JS_JUDGE"));
        platform.cfgs.extend(marks.map(|name| Cfg::Name(Ident { name: name.into(), raw: false })));
        let provided = self.judge.crates.iter().map(|theirs| theirs.name.clone());
        Options {
            edition: None,
            keep_unused: false,
            keep_docs: false,
            platform,
            provided: provided.map(|name| Provision { name, releases: None }).collect(),
            compiler: self.clone(),
        }
    }

    /// What the judge compiles for.
    pub fn platform(&self) -> Platform {
        match self.language {
            Language::Rust => {
                Platform { target: self.judge.target().into(), cfgs: self.judge.cfgs.clone() }
            }
            Language::Js => Platform::plain(js::TARGET),
        }
    }

    /// Builds `externs` for `target`, or for this machine, as the judge has them.
    pub fn libraries(&self, externs: &[ProvidedCrate], target: Option<&str>) -> Result<Libraries> {
        if self.judge.crates.is_empty() {
            return Ok(Libraries::default());
        }
        let toolchain = self.toolchain()?;
        let target = target.map_or_else(|| toolchain.host(), Ok)?.into();
        self.crates.build(&self.judge, toolchain, &Platform { target, ..self.platform() }, externs)
    }

    /// Repeats `compile` for as long as it fails for want of a crate that the judge has.
    pub fn with_missed_crates<T>(&self, compile: impl Fn() -> Result<T>) -> Result<T> {
        loop {
            match compile() {
                Err(error) if self.crates.add_missed(&self.judge, &error) => {}
                outcome => return outcome,
            }
        }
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

    /// The judge's own release where it is installed, and otherwise the default compiler.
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

impl Compiler for JudgeBuild {
    fn rustc(&self, externs: &[ProvidedCrate]) -> Result<Command> {
        let mut rustc = match self.language {
            Language::Rust => self.toolchain()?.rustc(),
            Language::Js => get_or_try_init(&self.script_builder, js::Builder::new)?.linking_host(),
        };
        rustc.arg("-Cdebug-assertions=off").args(self.platform().cfg_arguments());
        rustc.args(self.libraries(externs, None)?.arguments);
        Ok(rustc)
    }

    fn identity(&self, externs: &[ProvidedCrate]) -> Result<String> {
        let libraries = Vec::from_iter(Pair::all(&self.judge, externs).map(Pair::judges_library));
        let (compiler, platform) = (self.toolchain()?.description()?, self.platform());
        Ok(format!("{compiler} {platform:?} {libraries:?} {:?}", self.judge.crates))
    }

    fn toolchain(&self) -> Result<&Toolchain> {
        get_or_try_init(&self.toolchain, || self.find_toolchain())
    }
}
