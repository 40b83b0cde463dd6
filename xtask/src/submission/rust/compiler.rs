//! The judge's compiler as the bundler asks for it, with the crates that the judge provides.

use std::process::Command;
use std::sync::Arc;

use anyhow::Result;
use once_cell::sync::OnceCell;

use super::early::EarlyBuild;
use super::linking::JudgeCrates;
use super::provided::Pair;
use crate::bundler::{Compiler, Options, ProvidedCrate, Provision};
use crate::compile::Libraries;
use crate::judges::{Judge, JudgeBuild, Language};
use crate::rustc::{Platform, Toolchain};
use crate::submission::js;
use crate::submission::leetcode::LeetCodeJudge;
use crate::workspace::Workspace;

/// Compiles a bundle for one judge. The judge's crates are built when they are first needed.
pub struct JudgeCompiler {
    pub build: JudgeBuild,
    pub crates: JudgeCrates,
    /// What LeetCode supplies, where the problem has that form.
    pub leetcode: Option<LeetCodeJudge>,
    pub(super) early_build: EarlyBuild,
    language: Language,
    script_builder: OnceCell<js::Builder>,
}

impl JudgeCompiler {
    /// A script is compiled here and not by the `judge`, so that has no effect on one.
    pub fn new(workspace: &Workspace, judge: Option<&Judge>, language: Language) -> Arc<Self> {
        Self::with_leetcode(workspace, judge, language, None)
    }

    pub fn with_leetcode(
        workspace: &Workspace,
        judge: Option<&Judge>,
        language: Language,
        leetcode: Option<LeetCodeJudge>,
    ) -> Arc<Self> {
        Arc::new(Self {
            build: JudgeBuild::new(workspace, judge.filter(|_| language == Language::Rust)),
            crates: JudgeCrates::new(workspace),
            leetcode,
            early_build: EarlyBuild::default(),
            language,
            script_builder: OnceCell::new(),
        })
    }

    pub fn judge(&self) -> &Judge {
        &self.build.judge
    }

    /// The options for a shaken bundle in the solver's own edition.
    pub fn options(self: &Arc<Self>) -> Options {
        let provided = self.judge().crates.iter().map(|theirs| theirs.name.clone());
        Options {
            edition: None,
            root_text: self.leetcode.as_ref().map(LeetCodeJudge::main_file),
            keep_unused: false,
            keep_docs: false,
            platform: JudgeBuild::for_sources(self.platform()),
            provided: provided.map(|name| Provision { name, releases: None }).collect(),
            compiler: self.clone(),
            own_compiler: self.clone(),
        }
    }

    /// What the file is compiled for.
    pub fn platform(&self) -> Platform {
        match self.language {
            Language::Rust => self.build.platform(),
            Language::Js => Platform::plain(js::TARGET),
        }
    }

    /// Builds `externs` for `target`, or for this machine, as the judge has them.
    pub fn libraries(&self, externs: &[ProvidedCrate], target: Option<&str>) -> Result<Libraries> {
        if self.judge().crates.is_empty() && self.leetcode.is_none() {
            return Ok(Libraries::default());
        }
        let toolchain = self.toolchain()?;
        let target = target.map_or_else(|| toolchain.host(), Ok)?.into();
        let platform = Platform { target, ..self.platform() };
        let mut libraries = self.crates.build(self.judge(), toolchain, &platform, externs)?;
        if let Some(leetcode) = &self.leetcode {
            leetcode.add_to(&mut libraries, toolchain, platform)?;
        }
        Ok(libraries)
    }

    /// Repeats `compile` for as long as it fails for want of a crate that the judge has.
    pub fn with_missed_crates<T>(&self, compile: impl Fn() -> Result<T>) -> Result<T> {
        loop {
            match compile() {
                Err(error) if self.crates.add_missed(self.judge(), &error) => {}
                outcome => return outcome,
            }
        }
    }
}

impl Compiler for JudgeCompiler {
    fn rustc(&self, externs: &[ProvidedCrate]) -> Result<Command> {
        let mut rustc = match self.language {
            Language::Rust => self.toolchain()?.rustc(),
            Language::Js => self.script_builder.get_or_try_init(js::Builder::new)?.linking_host(),
        };
        self.build.set_compiler_environment(&mut rustc);
        rustc.arg("-Cdebug-assertions=off").args(self.platform().cfg_arguments());
        rustc.args(self.libraries(externs, None)?.arguments);
        Ok(rustc)
    }

    fn identity(&self, externs: &[ProvidedCrate]) -> Result<String> {
        let Judge { crates, env, .. } = self.judge();
        let libraries = Vec::from_iter(Pair::all(self.judge(), externs).map(Pair::judges_library));
        let (compiler, platform) = (self.toolchain()?.description()?, self.platform());
        Ok(format!("{compiler} {platform:?} {libraries:?} {crates:?} {env:?}"))
    }

    fn toolchain(&self) -> Result<&Toolchain> {
        self.build.toolchain()
    }
}
