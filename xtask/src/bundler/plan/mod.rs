//! From Cargo's view of the workspace to the crates of one bundle.

mod environment;
mod features;
mod packages;
mod script;
mod stand_in;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use cargo_metadata::{Edition, Package, PackageId, Target};
use rustc_hash::FxHashMap;

use features::Graph;
pub use script::MacroBuild;
use script::{LinkedPackage, Scripts};
use stand_in::KEPT_DEPENDENCY;

use super::syntax::Name;
use super::syntax::cfg::Config;
use super::table::{CrateId, Table};
use super::{Compiler, Options, ProvidedCrate};
use crate::workspace::{Problem, Workspace, display_from};

pub struct BundlePlan {
    /// Each crate comes after those that it depends on, so the binary is last.
    pub crates: Table<CrateId, Crate>,
    pub binary: CrateId,
    /// The edition that the bundle is compiled as.
    pub edition: Edition,
    /// Whether libraries keep their doc comments.
    pub keep_docs: bool,
    pub workspace_root: PathBuf,
    pub target_dir: PathBuf,
    /// Compiles a bundle's text as the judge would.
    pub compiler: Arc<dyn Compiler>,
    pub own_compiler: Arc<dyn Compiler>,
    scripts: Scripts,
}

pub struct Crate {
    pub package: Package,
    pub target: Target,
    /// It is not the user's own: it comes from a registry or from git.
    pub is_foreign: bool,
    pub config: Config,
    /// Its dependencies, by the names that it calls them.
    pub dependencies: BTreeMap<Name, Dependency>,
    /// What `env!` finds while Cargo compiles it.
    pub environment: BTreeMap<String, String>,
    /// The native libraries that its build script links.
    pub native_libraries: Vec<String>,
    /// The source that takes the place of its files.
    pub stand_in: Option<&'static str>,
    /// Its build script, until [`BundlePlan::run_build_script`] has run it.
    pending_script: Option<Target>,
}

#[derive(Clone)]
pub enum Dependency {
    Bundled(CrateId),
    Provided(ProvidedCrate),
}

impl BundlePlan {
    /// Compiles and runs nothing, so a crate that the bundle never reaches costs next to nothing.
    pub fn new(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Self> {
        // Edition 2015 cannot import a macro by its path, which bundled libraries need.
        let edition = options.edition.unwrap_or(problem.binary.edition).max(Edition::E2018);
        let mut planner = Planner {
            edition,
            stand_ins: FxHashMap::default(),
            graph: Graph::resolve(workspace, problem, options)?,
            solver: &problem.package.id,
            options,
            crates: Table::default(),
            libraries: FxHashMap::default(),
            unfinished: Vec::new(),
        };
        let package = &problem.package;
        let own_library =
            library_of(package).map(|_| planner.add_library(&package.id)).transpose()?;
        let binary = planner.add(&package.id, problem.binary.clone())?;
        let mut crates = planner.crates;
        if let Some(library) = own_library {
            let name = crates[library].name().into();
            crates[binary].dependencies.insert(name, Dependency::Bundled(library));
        }
        Ok(Self {
            crates,
            binary,
            edition,
            keep_docs: options.keep_docs,
            workspace_root: workspace.root().to_owned(),
            target_dir: workspace.target_dir().to_owned(),
            compiler: options.compiler.clone(),
            own_compiler: options.own_compiler.clone(),
            scripts: Scripts::new(workspace, problem, &options.platform),
        })
    }

    /// Completes the `cfg`s, the environment and the native libraries of one crate with what its
    /// build script says. It does nothing for a crate without a script, or when called again.
    pub fn run_build_script(&mut self, id: CrateId) -> Result<()> {
        let Some(script) = self.crates[id].pending_script.clone() else { return Ok(()) };
        let mut linked = Vec::new();
        for dependency in self.crates[id].dependencies.clone().into_values() {
            if let Dependency::Bundled(used) = dependency
                && let Some(links) = self.crates[used].package.links.clone()
            {
                self.run_build_script(used)?;
                linked.push(LinkedPackage { id: self.crates[used].package.id.clone(), links });
            }
        }
        self.scripts.apply(&script, &mut self.crates[id], &linked, self.compiler.toolchain()?)?;
        self.crates[id].pending_script = None;
        Ok(())
    }

    /// Whether `krate` is the solver's own code: the binary, or the library of a package that has no
    /// other binary. A library that several binaries or an example use is not any one solver's.
    pub fn is_solvers(&self, krate: CrateId) -> bool {
        let Crate { package, target, .. } = &self.crates[self.binary];
        let is_only_binary = package.targets.iter().filter(|it| it.is_bin()).eq([target]);
        krate == self.binary || is_only_binary && self.crates[krate].package.id == package.id
    }

    /// `path`, a file of `krate`, as messages show it.
    pub fn display(&self, krate: CrateId, path: &Path) -> String {
        let krate = &self.crates[krate];
        let path = without_dots(path);
        match krate.folder().parent().filter(|_| krate.is_foreign) {
            Some(registry) => display_from(registry, &path),
            None => display_from(&self.workspace_root, &path),
        }
    }
}

impl Crate {
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn folder(&self) -> &Path {
        packages::folder_of(&self.package)
    }

    /// The value of `env!(name)`, unless it is unset or a path that only this machine has.
    pub fn portable_variable(&self, name: &str) -> Option<&String> {
        self.environment.get(name).filter(|_| !environment::is_local_path(name))
    }
}

struct Planner<'a> {
    graph: Graph,
    solver: &'a PackageId,
    options: &'a Options,
    crates: Table<CrateId, Crate>,
    libraries: FxHashMap<PackageId, CrateId>,
    stand_ins: FxHashMap<PackageId, CrateId>,
    edition: Edition,
    /// The libraries whose dependencies are being added, outermost first.
    unfinished: Vec<PackageId>,
}

impl Planner<'_> {
    fn add_library(&mut self, id: &PackageId) -> Result<CrateId> {
        let package = &self.graph.node(id).package;
        if let Some(&added) = self.libraries.get(id) {
            return Ok(added);
        }
        if let Some(start) = self.unfinished.iter().position(|other| other == id) {
            let cycle = self.unfinished[start..].iter().chain([id]);
            let names: Vec<_> =
                cycle.map(|id| format!("`{}`", self.graph.node(id).package.name)).collect();
            bail!("{}; break this cycle", names.join(" depends on "));
        }
        let target = library_of(package)
            .ok_or_else(|| anyhow!("`{}` has no library", package.name))?
            .clone();
        self.unfinished.push(id.clone());
        let krate = self.add(id, target)?;
        self.unfinished.pop();
        self.libraries.insert(id.clone(), krate);
        Ok(krate)
    }

    fn add(&mut self, id: &PackageId, target: Target) -> Result<CrateId> {
        let mut dependencies = BTreeMap::new();
        for (key, dependency) in self.graph.node(id).dependencies.clone() {
            dependencies.extend(self.add_dependency(id, &key, &dependency)?);
        }
        let node = self.graph.node(id);
        let mut config =
            Config { options: self.options.platform.options().collect(), ..node.config() };
        stand_in::choose_portable_code(&node.package, &mut config);
        let script = node.package.targets.iter().find(|target| target.is_custom_build());
        Ok(self.crates.push(Crate {
            is_foreign: node.package.source.is_some(),
            environment: environment::of_crate(&node.package, &target, id == self.solver),
            // Cargo itself builds a procedural macro, script and all.
            pending_script: script.filter(|_| !target.is_proc_macro()).cloned(),
            package: node.package.clone(),
            target,
            config,
            dependencies,
            native_libraries: Vec::new(),
            stand_in: None,
        }))
    }

    /// Adds `source` under the name of the package `id`. It is our own text, and suits every edition.
    fn add_stand_in(
        &mut self,
        id: &PackageId,
        mut target: Target,
        source: &'static str,
    ) -> Result<CrateId> {
        if let Some(&added) = self.stand_ins.get(id) {
            return Ok(added);
        }
        let mut dependencies = BTreeMap::new();
        if let Some(kept) = self.graph.node(id).dependencies.get(KEPT_DEPENDENCY).cloned() {
            dependencies.extend(self.add_dependency(id, KEPT_DEPENDENCY, &kept)?);
        }
        target.edition = self.edition;
        let node = self.graph.node(id);
        let added = self.crates.push(Crate {
            package: node.package.clone(),
            target,
            is_foreign: false,
            config: node.config(),
            dependencies,
            environment: BTreeMap::new(),
            native_libraries: Vec::new(),
            stand_in: Some(source),
            pending_script: None,
        });
        self.stand_ins.insert(id.clone(), added);
        Ok(added)
    }

    /// Adds the package `id`, which the manifest of `user` calls `key`. Returns it with the name
    /// that code calls it, unless it has no library.
    fn add_dependency(
        &mut self,
        user: &PackageId,
        key: &str,
        id: &PackageId,
    ) -> Result<Option<(Name, Dependency)>> {
        let node = self.graph.node(id);
        let Some(library) = library_of(&node.package) else { return Ok(None) };
        let real_name = library.name.replace('-', "_");
        let name = if node.package.name == key { real_name.clone() } else { key.replace('-', "_") };
        let dependency = if node.is_provided {
            Dependency::Provided(ProvidedCrate {
                name: real_name,
                release: Arc::new(node.package.clone()),
                features: node.features.clone(),
            })
        } else if let Some(source) =
            stand_in::source_for(&node.package, &self.graph.node(user).package)
        {
            Dependency::Bundled(self.add_stand_in(id, library.clone(), source)?)
        } else {
            Dependency::Bundled(self.add_library(id)?)
        };
        Ok(Some((name.into(), dependency)))
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    (package.targets.iter())
        .find(|t| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro())
}

/// Turns `a/b/../c` into `a/c`. This is only for messages, since a symbolic link can make the two
/// different files.
fn without_dots(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        if component != std::path::Component::ParentDir || !clean.pop() {
            clean.push(component);
        }
    }
    clean
}
