//! Finds the package that a dependency means.
//!
//! Members need only what the workspace has loaded already. Anything else needs Cargo to resolve
//! and download, which is slower, so that waits until it is needed.

use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::{CargoOpt, Dependency, Metadata, MetadataCommand, Package};
use proc_macro2::TokenStream;

use crate::bundler::syntax::Tokens;
use crate::bundler::syntax::cfg::{Config, Truth};
use crate::workspace::{Problem, Workspace, read_metadata};

/// What most judges run. It decides only which `[target.….dependencies]` count.
const JUDGE_TARGET: &str = "x86_64-unknown-linux-gnu";
const JUDGE_OPTIONS: [&str; 8] = [
    "unix",
    r#"target_family="unix""#,
    r#"target_os="linux""#,
    r#"target_arch="x86_64""#,
    r#"target_env="gnu""#,
    r#"target_endian="little""#,
    r#"target_pointer_width="64""#,
    r#"target_has_atomic="ptr""#,
];

pub struct Packages<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    resolved: Option<Metadata>,
}

impl<'a> Packages<'a> {
    pub fn new(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        Self { workspace, problem, resolved: None }
    }

    pub fn find(&mut self, owner: &Package, dependency: &Dependency) -> Result<&Package> {
        let path = dependency.path.as_ref().map(|path| path.as_std_path());
        let members = &self.workspace.metadata.packages;
        if let Some(member) = members.iter().find(|member| Some(folder_of(member)) == path) {
            return Ok(member);
        }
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

    fn resolved(&mut self) -> Result<&Metadata> {
        if let Some(metadata) = self.resolved.take() {
            return Ok(self.resolved.insert(metadata));
        }
        let mut command = MetadataCommand::new();
        command.manifest_path(&self.problem.package.manifest_path);
        command.other_options(["--filter-platform".to_owned(), JUDGE_TARGET.to_owned()]);
        if !self.problem.binary.required_features.is_empty() {
            command.features(CargoOpt::AllFeatures);
        }
        Ok(self.resolved.insert(read_metadata(&command)?))
    }
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path()
}

pub fn is_for_judge(dependency: &Dependency) -> bool {
    let Some(platform) = dependency.target.as_ref().map(ToString::to_string) else { return true };
    let Some(predicate) = platform.strip_prefix("cfg") else { return platform == JUDGE_TARGET };
    let predicate = Tokens::new(predicate.parse::<TokenStream>().unwrap_or_default());
    predicate.group(0).is_some_and(|group| holds_on_judge(&Tokens::new(group.stream()).0))
}

fn holds_on_judge(predicate: &[proc_macro2::TokenTree]) -> bool {
    let tokens = Tokens(predicate.to_vec());
    let Some(operands) = tokens.group(1).map(|group| Tokens::new(group.stream())) else {
        let config =
            Config { options: JUDGE_OPTIONS.map(String::from).into(), ..Config::default() };
        return config.evaluate(predicate) == Truth::Known(true);
    };
    let mut values = operands.split_commas().map(holds_on_judge);
    if tokens.is_word(0, "any") {
        values.any(|value| value)
    } else {
        values.all(|value| value) != tokens.is_word(0, "not")
    }
}
