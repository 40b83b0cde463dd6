//! Cargo's feature resolution for one package.
//!
//! `cargo metadata` unifies features across the workspace, so a sibling's would leak in.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind, Package, PackageId};
use rustc_hash::FxHashMap;

use super::packages::{Packages, folder_of, key_of};
use crate::bundler::Options;
use crate::bundler::syntax::cfg::Config;
use crate::workspace::{Features, LOCAL_FEATURE, Problem, Workspace};

/// The packages that one binary needs, with the features that it turns on.
pub struct Graph(FxHashMap<PackageId, GraphNode>);

pub struct GraphNode {
    pub package: Package,
    pub features: BTreeSet<String>,
    /// The dependencies that are on, by their key in the manifest.
    pub dependencies: BTreeMap<String, PackageId>,
    pub is_provided: bool,
    /// The dependencies that the bundle could hold, optional ones included.
    declared: Vec<Dependency>,
    /// The features that `key?/feature` asks for. They wait here until `key` is turned on.
    wishes: BTreeMap<String, Vec<String>>,
}

impl GraphNode {
    /// A configuration that decides nothing but its features.
    pub fn config(&self) -> Config {
        Config { features: self.features.clone(), ..Config::default() }
    }
}

impl Graph {
    pub fn resolve(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Self> {
        let mut resolver = Resolver {
            members: &workspace.metadata.packages,
            packages: Packages::new(problem, options.platform.clone()),
            options,
            example_of: problem.binary.is_example().then_some(&problem.package.id),
            nodes: FxHashMap::default(),
        };
        resolver.add(Package::clone(&problem.package))?;
        let solver = &problem.package.id;
        for entry in problem.features().entries() {
            resolver.turn_on(solver, entry, Reason::Asked)?;
            // Cargo has checked the manifests' own entries, but not one from the command line.
            if let Some((key, feature)) = entry.split_once('/')
                && let Some(used) = resolver.nodes[solver].dependencies.get(key)
            {
                Features::default().add(&resolver.nodes[used].package, feature)?;
            }
        }
        Ok(Self(resolver.nodes))
    }

    pub fn node(&self, id: &PackageId) -> &GraphNode {
        &self.0[id]
    }
}

/// Why a feature is turned on.
#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Asked,
    /// It follows from `default`. That never turns on `local` in one of the user's own packages.
    Default,
}

struct Resolver<'a> {
    members: &'a [Package],
    packages: Packages,
    options: &'a Options,
    /// The solver's package if the solver is an example, which may use its dev-dependencies.
    example_of: Option<&'a PackageId>,
    nodes: FxHashMap<PackageId, GraphNode>,
}

impl Resolver<'_> {
    fn add(&mut self, package: Package) -> Result<()> {
        if self.nodes.contains_key(&package.id) {
            return Ok(());
        }
        let is_provided = self.options.provided.iter().any(|theirs| theirs.covers(&package));
        // A provided crate and a procedural macro are never inlined, so neither are their
        // dependencies.
        let is_closed = is_provided || package.targets.iter().any(|target| target.is_proc_macro());
        let mut declared = Vec::new();
        for dependency in package.dependencies.iter().filter(|_| !is_closed) {
            let is_usable = dependency.kind == DependencyKind::Normal
                || dependency.kind == DependencyKind::Development
                    && self.example_of == Some(&package.id);
            if is_usable && self.packages.applies(dependency)? {
                declared.push(dependency.clone());
            }
        }
        let required: Vec<_> =
            declared.iter().filter(|d| !d.optional).map(|d| key_of(d).to_owned()).collect();
        let id = package.id.clone();
        let node = GraphNode {
            package,
            is_provided,
            declared,
            features: BTreeSet::new(),
            dependencies: BTreeMap::new(),
            wishes: BTreeMap::new(),
        };
        self.nodes.insert(id.clone(), node);
        required.iter().try_for_each(|key| self.depend(&id, key))
    }

    fn depend(&mut self, id: &PackageId, key: &str) -> Result<()> {
        if self.nodes[id].dependencies.contains_key(key) {
            return Ok(());
        }
        // A key is declared twice when a `[target.….dependencies]` table adds features to it.
        let declared = self.nodes[id].declared.iter().filter(|d| key_of(d) == key);
        for dependency in declared.cloned().collect::<Vec<_>>() {
            let package = self.find(&self.nodes[id].package, &dependency)?.clone();
            let target = package.id.clone();
            self.node(id).dependencies.insert(key.to_owned(), target.clone());
            self.add(package)?;
            let wishes = self.node(id).wishes.remove(key).unwrap_or_default();
            let default = dependency.uses_default_features.then(|| "default".to_owned());
            for feature in dependency.features.iter().chain(&wishes).chain(&default) {
                self.turn_on(&target, feature, Reason::Asked)?;
            }
        }
        Ok(())
    }

    /// Turns on an entry of a feature list: `name`, `dep:key`, `key/name` or `key?/name`.
    fn turn_on(&mut self, id: &PackageId, entry: &str, reason: Reason) -> Result<()> {
        let reason = if entry == "default" { Reason::Default } else { reason };
        let stays_off = |feature| feature == LOCAL_FEATURE && reason == Reason::Default;
        if let Some(key) = entry.strip_prefix("dep:") {
            return self.depend(id, key);
        }
        let Some((owner, feature)) = entry.split_once('/') else {
            let node = self.node(id);
            return match node.package.features.get(entry).cloned() {
                _ if stays_off(entry) && node.package.source.is_none() => Ok(()),
                Some(implied) if node.features.insert(entry.to_owned()) => {
                    implied.iter().try_for_each(|entry| self.turn_on(id, entry, reason))
                }
                _ => Ok(()),
            };
        };
        let key = owner.trim_end_matches('?');
        if key == owner {
            self.depend(id, key)?;
            if self.nodes[id].package.dependencies.iter().any(|d| d.optional && key_of(d) == key) {
                self.turn_on(id, key, reason)?;
            }
        }
        match self.nodes[id].dependencies.get(key).cloned() {
            Some(target) => self.turn_on(&target, feature, reason)?,
            None if stays_off(feature) => {}
            None => {
                self.node(id).wishes.entry(key.to_owned()).or_default().push(feature.to_owned())
            }
        }
        Ok(())
    }

    /// A member of the workspace is known without asking Cargo again.
    fn find(&self, owner: &Package, dependency: &Dependency) -> Result<&Package> {
        let path = dependency.path.as_ref().map(|path| path.as_std_path());
        match self.members.iter().find(|member| Some(folder_of(member)) == path) {
            Some(member) => Ok(member),
            None => self.packages.find(owner, dependency),
        }
    }

    fn node(&mut self, id: &PackageId) -> &mut GraphNode {
        self.nodes.get_mut(id).expect("a package is added before it is configured")
    }
}
