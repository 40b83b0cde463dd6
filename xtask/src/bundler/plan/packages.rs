//! Finds the package that a dependency means on one platform.

use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::cargo_platform::Cfg;
use cargo_metadata::{Dependency, Metadata, MetadataCommand, Package};
use once_cell::sync::OnceCell;

use crate::rustc::{Platform, Toolchain};
use crate::ui;
use crate::workspace::{Problem, read_metadata};

/// What Cargo and rustc know about a problem's dependencies. Each is asked only when its answer is
/// needed, which it is not for a bundle of workspace members alone.
pub struct Packages {
    platform: Platform,
    command: MetadataCommand,
    resolved: OnceCell<Metadata>,
    cfgs: OnceCell<Vec<Cfg>>,
}

impl Packages {
    pub fn new(problem: &Problem, platform: Platform) -> Self {
        let mut command = MetadataCommand::new();
        command.manifest_path(&problem.package.manifest_path);
        let platform_filter = format!("--filter-platform={}", platform.target);
        command
            .other_options([problem.features().cargo_arguments(), vec![platform_filter]].concat());
        let (variable, flags) = platform.rustflags();
        command.env(variable, flags);
        Self { platform, command, resolved: OnceCell::new(), cfgs: OnceCell::new() }
    }

    /// Whether `dependency` counts here, given the `[target.….dependencies]` table that it is in.
    pub fn applies(&self, dependency: &Dependency) -> Result<bool> {
        let Some(condition) = &dependency.target else { return Ok(true) };
        let cfgs = self.cfgs.get_or_try_init(|| Toolchain::default().cfgs(&self.platform))?;
        Ok(condition.matches(&self.platform.target, cfgs))
    }

    pub fn find(&self, owner: &Package, dependency: &Dependency) -> Result<&Package> {
        let metadata = self.resolved()?;
        let mut nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let used = nodes.find(|node| node.id == owner.id).into_iter().flat_map(|node| &node.deps);
        let alias = dependency.rename.as_ref().map(|name| name.replace('-', "_"));
        // One package may be there in two versions, under two names.
        used.map(|used| (&metadata[&used.pkg], Some(&used.name) == alias.as_ref()))
            .filter(|(package, _)| package.name == dependency.name)
            .max_by_key(|(package, has_alias)| {
                (*has_alias, dependency.req.matches(&package.version))
            })
            .map(|(package, _)| package)
            .with_context(|| {
                format!("Cargo did not resolve `{}`, which `{}` needs", dependency.name, owner.name)
            })
    }

    /// The packages that `[patch.crates-io]` puts in the place of published ones.
    pub fn patches(&self) -> Result<Vec<&Package>> {
        let packages = &self.resolved()?.packages;
        let mut patches: Vec<&Package> = Vec::new();
        for owner in packages {
            let published = (owner.dependencies.iter())
                .filter(|wanted| wanted.source.as_ref().is_some_and(|from| from.is_crates_io()));
            for found in published.filter_map(|wanted| self.find(owner, wanted).ok()) {
                let is_published = found.source.as_ref().is_some_and(|from| from.is_crates_io());
                if !is_published && patches.iter().all(|other| other.name != found.name) {
                    patches.push(found);
                }
            }
        }
        Ok(patches)
    }

    fn resolved(&self) -> Result<&Metadata> {
        self.resolved.get_or_try_init(|| {
            ui::announce_if_slow("fetching the dependencies", || read_metadata(&self.command))
        })
    }
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path()
}

/// The name under which `dependency` stands in its manifest.
pub fn key_of(dependency: &Dependency) -> &str {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}
