//! Runs one build script as the judge's release build would.
//!
//! Cargo runs a script only as part of building its crate, with every dependency and with the
//! judge's target installed. So the script is compiled and started here, and Cargo builds only its
//! build-dependencies.

mod macro_crate;
mod output;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Package, PackageId, Target};
use rustc_hash::FxHashMap;

pub use macro_crate::MacroBuild;
use output::Output;

use super::packages::{Packages, key_of};
use super::{Crate, environment};
use crate::compile::{Inputs, Library, Memo, Order, Profile, Store};
use crate::rustc::{self, DepInfo, Platform, Toolchain};
use crate::workspace::{Problem, Workspace};
use crate::{files, toolchain, ui};

/// The build scripts of one bundle.
pub struct Scripts {
    problem: Problem,
    platform: Platform,
    folder: PathBuf,
    store: Store,
    /// The user's own compiler. It builds the scripts, which the judge's older one never sees.
    host: Toolchain,
    outputs: FxHashMap<PackageId, Output>,
}

impl Scripts {
    pub fn new(workspace: &Workspace, problem: &Problem, platform: &Platform) -> Self {
        Self {
            problem: problem.clone(),
            platform: platform.clone(),
            folder: workspace.state_dir().join("scripts"),
            store: Store::of(workspace),
            host: Toolchain::default(),
            outputs: FxHashMap::default(),
        }
    }

    /// Adds to `krate` what its `script` says. `linked` are its dependencies with a `links` key,
    /// whose scripts have run. `judges` is the compiler that the script finds as `RUSTC`.
    pub fn apply(
        &mut self,
        script: &Target,
        krate: &mut Crate,
        linked: &[LinkedPackage],
        judges: &Toolchain,
    ) -> Result<()> {
        let id = krate.package.id.clone();
        // A package's library and its binary share one run.
        if !self.outputs.contains_key(&id) {
            let output = self
                .output(script, krate, linked, judges)
                .with_context(|| format!("the build script of `{}`", krate.package.name))?;
            self.outputs.insert(id.clone(), output);
        }
        let output = &self.outputs[&id];
        krate.config.options.extend(output.cfgs.iter().cloned());
        // The user's own script may declare an option that a judge sets, only to quieten rustc.
        if krate.is_foreign {
            krate.config.unset_options.extend(output.declared_cfgs.iter().cloned());
        }
        krate.environment.extend(output.variables.clone());
        krate.native_libraries = output.native_libraries.clone();
        Ok(())
    }

    fn output(
        &self,
        script: &Target,
        krate: &Crate,
        linked: &[LinkedPackage],
        judges: &Toolchain,
    ) -> Result<Output> {
        let mut variables = variables::for_release(krate, judges, &self.platform)?;
        for LinkedPackage { id, links } in linked {
            for (key, value) in self.outputs.get(id).into_iter().flat_map(|said| &said.metadata) {
                variables.insert(variables::named(&["DEP", links, key]), value.clone());
            }
        }
        let name = &krate.package.name;
        let Package { dependencies, features, .. } = &krate.package;
        let compiler = judges.description()?;
        let recipe = format!("{script:?} {dependencies:?} {features:?} {variables:?} {compiler}");
        let memo = Memo::open(
            self.folder.join(format!("{name}-{}", files::fingerprint(&recipe))),
            recipe,
        )?;
        if let Some(output) = memo.recall() {
            return Ok(output);
        }
        let mut run = Run { script, krate, memo: &memo, inputs: Inputs::default() };
        let order = self.dependencies(krate, DependencyKind::Build)?;
        let libraries = self.store.build(&self.host, &order)?;
        run.inputs.extend(libraries.inputs);
        let output = ui::announce_if_slow(format!("running the build script of `{name}`"), || {
            let program = run.compile(self.host.rustc(), &libraries.arguments)?;
            run.execute(program, &variables)
        })?;
        memo.keep(run.inputs, &output);
        Ok(output)
    }

    /// The dependencies of this `kind` that `krate` turns on, with the features that it asks for.
    fn dependencies(&self, krate: &Crate, kind: DependencyKind) -> Result<Order> {
        let platform = Platform::plain(self.host.host()?);
        let packages = Packages::new(&self.problem, platform.clone());
        let entries: Vec<&String> = (krate.config.features.iter())
            .flat_map(|feature| krate.package.features.get(feature).into_iter().flatten())
            .collect();
        let mut libraries: BTreeMap<&str, Library> = BTreeMap::new();
        for declared in &krate.package.dependencies {
            let key = key_of(declared);
            let after = |prefix: String| {
                entries
                    .iter()
                    .filter_map(move |entry| entry.strip_prefix(&prefix).map(String::from))
            };
            let is_on = !declared.optional
                || entries.contains(&&format!("dep:{key}"))
                || after(format!("{key}/")).next().is_some();
            if declared.kind != kind || !is_on || !packages.applies(declared)? {
                continue;
            }
            let package = packages.find(&krate.package, declared)?;
            let library =
                libraries.entry(key).or_insert_with(|| Library::resolved(package, BTreeSet::new()));
            library.rename = declared.rename.clone();
            library.default_features |= declared.uses_default_features;
            library.features.extend(declared.features.iter().cloned());
            library.features.extend(after(format!("{key}/")).chain(after(format!("{key}?/"))));
        }
        let patches = if libraries.is_empty() { Vec::new() } else { packages.patches()? };
        Ok(Order {
            libraries: libraries.into_values().collect(),
            pins: Vec::new(),
            patches: patches.iter().map(|patch| Library::resolved(patch, [].into())).collect(),
            platform,
            profile: Profile::Dev,
        })
    }
}

/// A package whose manifest has the key `links`.
pub struct LinkedPackage {
    pub id: PackageId,
    pub links: String,
}

/// One run of a script, which gathers what that run depends on.
struct Run<'a> {
    script: &'a Target,
    krate: &'a Crate,
    memo: &'a Memo,
    inputs: Inputs,
}

impl Run<'_> {
    fn compile(&mut self, mut rustc: Command, libraries: &[String]) -> Result<PathBuf> {
        const NAME: &str = "build_script_build";
        rustc.arg(&self.script.src_path).args(["--edition", self.script.edition.as_str()]);
        rustc.args(["--crate-name", NAME, "--cap-lints=allow", "--emit=link,dep-info"]);
        rustc.args(self.krate.config.features.iter().map(|name| format!("--cfg=feature={name:?}")));
        rustc.args(libraries).arg("--out-dir").arg(self.memo.path(""));
        rustc.envs(environment::of_crate(&self.krate.package, self.script, false));
        rustc::compile(&mut rustc)?.ensure_success("it does not compile")?;
        let read = DepInfo::read(&self.memo.path(&format!("{NAME}.d")), &env::current_dir()?)?;
        self.inputs.add_dep_info(&read, &self.memo.path(""));
        Ok(self.memo.path(&toolchain::executable(NAME)))
    }

    fn execute(
        &mut self,
        program: PathBuf,
        variables: &BTreeMap<String, String>,
    ) -> Result<Output> {
        let (folder, out_dir) = (self.krate.folder(), self.memo.path("out"));
        fs::create_dir_all(&out_dir).context("cannot make its OUT_DIR")?;
        let mut command = Command::new(program);
        toolchain::hide_package_variables(&mut command);
        command.current_dir(folder).stdin(Stdio::null()).envs(variables).env("OUT_DIR", &out_dir);
        let finished = command.output().context("cannot start it")?;
        let complaint = String::from_utf8_lossy(&finished.stderr);
        ensure!(
            finished.status.success(),
            "it failed ({}):\n{}",
            finished.status,
            complaint.trim()
        );
        let mut output = Output::parse(&String::from_utf8_lossy(&finished.stdout));
        ensure!(output.errors.is_empty(), "it failed: {}", output.errors.join("\n"));

        // As for Cargo, a script that names nothing to watch depends on its whole package.
        if output.watched_paths.is_empty() && output.watched_variables.is_empty() {
            self.inputs.add_path(folder);
        }
        output.watched_paths.iter().for_each(|path| self.inputs.add_path(folder.join(path)));
        output.watched_variables.iter().for_each(|name| self.inputs.add_variable(name));
        self.inputs.add_path(&out_dir);
        output.variables.insert("OUT_DIR".into(), out_dir.display().to_string());
        Ok(output)
    }
}
