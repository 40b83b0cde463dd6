//! What the crate of a procedural macro is compiled with. It runs here, and not on the judge.

use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::DependencyKind;

use crate::bundler::plan::BundlePlan;
use crate::bundler::table::CrateId;
use crate::compile::Inputs;

/// A compiler that is ready but for the crate's source and what to make of it.
pub struct MacroBuild {
    pub rustc: Command,
    /// Tells that compiler from any other.
    pub compiler: String,
    /// What the dependencies were built from.
    pub inputs: Inputs,
}

impl BundlePlan {
    /// Builds the dependencies of the procedural macro crate `id`, and runs its build script.
    pub fn prepare_macro_build(&self, id: CrateId) -> Result<MacroBuild> {
        let (scripts, krate) = (&self.scripts, &self.crates[id]);
        let order = scripts.dependencies(krate, DependencyKind::Normal)?;
        let libraries = scripts.store.build(&scripts.host, &order)?;
        let mut rustc = scripts.host.rustc();
        rustc.args(["--edition", krate.target.edition.as_str()]).args(libraries.arguments);
        rustc.args(krate.config.features.iter().map(|name| format!("--cfg=feature={name:?}")));
        rustc.envs(&krate.environment);
        if let Some(script) = krate.package.targets.iter().find(|target| target.is_custom_build()) {
            let output = (scripts.output(script, krate, &[], &scripts.host))
                .with_context(|| format!("the build script of `{}`", krate.package.name))?;
            rustc.args(output.cfgs.iter().map(|option| format!("--cfg={option}")));
            rustc.envs(output.variables);
        }
        let compiler = scripts.host.description()?.to_owned();
        Ok(MacroBuild { rustc, compiler, inputs: libraries.inputs })
    }
}
