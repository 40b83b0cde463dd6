//! From Cargo's view of the workspace to the crates of one bundle.

mod build;
mod features;
mod packages;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use cargo_metadata::{Edition, Package, PackageId, Target};
use rustc_hash::FxHashMap;

pub use build::CargoCheck;
use features::Graph;

use super::syntax::Name;
use super::syntax::cfg::Config;
use super::table::{CrateId, Table};
use super::{Options, ProvidedCrate};
use crate::workspace::{Problem, Workspace, display_from};

pub struct Plan {
    /// Each crate comes after those that it depends on, so the binary is last.
    pub crates: Table<CrateId, Crate>,
    pub binary: CrateId,
    /// The edition that the bundle is compiled as.
    pub edition: Edition,
    pub workspace_root: PathBuf,
    pub target_dir: PathBuf,
    pub cargo_check: CargoCheck,
}

pub struct Crate {
    pub package: Package,
    pub target: Target,
    /// It is not the user's own: it comes from a registry or from git.
    pub is_foreign: bool,
    pub config: Config,
    /// By the name that this crate calls each.
    pub dependencies: BTreeMap<Name, Dependency>,
    /// What `env!` finds while Cargo compiles it.
    pub environment: BTreeMap<String, String>,
    /// The native libraries that its build script links.
    pub native_libraries: Vec<String>,
}

#[derive(Clone)]
pub enum Dependency {
    Bundled(CrateId),
    Provided(ProvidedCrate),
}

impl Plan {
    pub fn new(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Self> {
        let mut planner = Planner {
            graph: Graph::resolve(workspace, problem, &options.provided)?,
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
        let cargo_check = CargoCheck::new(workspace, problem);
        for id in crates.ids() {
            cargo_check.add_build_script_output(&mut crates[id])?;
        }
        // Edition 2015 cannot import a macro by its path, which bundled libraries need.
        let edition = options.edition.unwrap_or(problem.binary.edition).max(Edition::E2018);
        Ok(Self {
            crates,
            binary,
            edition,
            workspace_root: workspace.root().to_owned(),
            target_dir: workspace.target_dir().to_owned(),
            cargo_check,
        })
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
}

struct Planner<'a> {
    graph: Graph,
    options: &'a Options,
    crates: Table<CrateId, Crate>,
    libraries: FxHashMap<PackageId, CrateId>,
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
            let node = self.graph.node(&dependency);
            let Some(library) = library_of(&node.package) else { continue };
            let real_name = library.name.replace('-', "_");
            let name =
                if node.package.name == key { real_name.clone() } else { key.replace('-', "_") };
            dependencies.insert(
                name.into(),
                match node.is_provided {
                    true => {
                        Dependency::Provided(ProvidedCrate { name: real_name, package: dependency })
                    }
                    false => Dependency::Bundled(self.add_library(&dependency)?),
                },
            );
        }
        let node = self.graph.node(id);
        let mut config =
            Config { features: node.features.clone(), options: ["ONLINE_JUDGE".into()].into() };
        config.options.extend(self.options.for_javascript.then(|| "JS_JUDGE".into()));
        Ok(self.crates.push(Crate {
            is_foreign: node.package.source.is_some(),
            environment: environment(&node.package, &target),
            package: node.package.clone(),
            target,
            config,
            dependencies,
            native_libraries: Vec::new(),
        }))
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    (package.targets.iter())
        .find(|t| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro())
}

fn environment(package: &Package, target: &Target) -> BTreeMap<String, String> {
    let text = |value: &Option<String>| value.clone().unwrap_or_default();
    let version = &package.version;
    let mut variables = vec![
        ("CARGO_PKG_NAME", package.name.to_string()),
        ("CARGO_PKG_VERSION", version.to_string()),
        ("CARGO_PKG_VERSION_MAJOR", version.major.to_string()),
        ("CARGO_PKG_VERSION_MINOR", version.minor.to_string()),
        ("CARGO_PKG_VERSION_PATCH", version.patch.to_string()),
        ("CARGO_PKG_VERSION_PRE", version.pre.to_string()),
        ("CARGO_PKG_AUTHORS", package.authors.join(":")),
        ("CARGO_PKG_DESCRIPTION", text(&package.description)),
        ("CARGO_PKG_HOMEPAGE", text(&package.homepage)),
        ("CARGO_PKG_REPOSITORY", text(&package.repository)),
        ("CARGO_PKG_LICENSE", text(&package.license)),
        ("CARGO_CRATE_NAME", target.name.replace('-', "_")),
        ("CARGO_MANIFEST_DIR", packages::folder_of(package).display().to_string()),
    ];
    variables.extend(target.is_bin().then(|| ("CARGO_BIN_NAME", target.name.clone())));
    variables.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// `a/b/../c` as `a/c`, for showing only: a symbolic link can make them two files.
fn without_dots(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        if component != std::path::Component::ParentDir || !clean.pop() {
            clean.push(component);
        }
    }
    clean
}
