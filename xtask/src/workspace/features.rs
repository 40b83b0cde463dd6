//! Which features of a package a build turns on.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use cargo_metadata::{Package, Target};

use super::spelling::nearest;

/// By a common convention, this feature holds code that is not meant for the judge. So a
/// submission has it only if it is asked for by name, and not because it is a default.
pub const LOCAL_FEATURE: &str = "local";

/// A choice of features, as on Cargo's command line.
#[derive(Clone, Debug)]
pub struct Features {
    pub default: bool,
    /// Each is `name` or `dependency/name`.
    pub listed: BTreeSet<String>,
}

impl Default for Features {
    fn default() -> Self {
        Self { default: true, listed: BTreeSet::new() }
    }
}

impl Features {
    /// Adds `entry`, if it is a feature of `package` or names one of its dependencies.
    pub fn add(&mut self, package: &Package, entry: &str) -> Result<()> {
        let has_dependency = |key: &str| {
            package
                .dependencies
                .iter()
                .any(|used| used.rename.as_ref().unwrap_or(&used.name) == key)
        };
        let name = &package.name;
        match entry.split_once('/') {
            Some((key, _)) if has_dependency(key.trim_end_matches('?')) => {}
            Some((owner, feature)) if *name == owner => return self.add(package, feature),
            Some((key, _)) => bail!("`{name}` has no dependency `{key}`, which `{entry}` names"),
            None if package.features.contains_key(entry) => {}
            None if entry == "default" => return Ok(()),
            None => match nearest(entry, package.features.keys().map(String::as_str)) {
                Some(near) => bail!("`{name}` has no feature `{entry}`; did you mean `{near}`?"),
                None => bail!("`{name}` has no feature `{entry}`, nor any other"),
            },
        }
        self.listed.insert(entry.into());
        Ok(())
    }

    /// This choice, and the `required-features` without which Cargo would not build `target`.
    pub fn for_target(&self, target: &Target) -> Self {
        let mut features = self.clone();
        features.listed.extend(target.required_features.iter().cloned());
        features
    }

    /// What is asked for, with `default` as one entry among the others.
    pub fn entries(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().map(String::as_str).chain(self.default.then_some("default"))
    }

    pub fn cargo_arguments(&self) -> Vec<String> {
        let listed = self.listed.iter().map(|entry| format!("--features={entry}"));
        listed.chain((!self.default).then(|| "--no-default-features".into())).collect()
    }

    /// This choice with the default features spelled out, less `local`. Cargo's command line
    /// cannot name a `dep:` entry, so defaults that have one stay as they are.
    pub fn without_default_local(mut self, package: &Package) -> Self {
        let defaults = package.features.get("default").filter(|_| self.default);
        let (local, others): (Vec<_>, Vec<_>) =
            defaults.into_iter().flatten().cloned().partition(|entry| names_local(entry));
        if !local.is_empty() && !others.iter().any(|entry| entry.starts_with("dep:")) {
            self.default = false;
            self.listed.extend(others);
        }
        self
    }

    /// Whether `local` is asked for by name, in `package` or in one of its dependencies.
    pub fn asks_for_local(&self, package: &Package) -> bool {
        let asked = Self { default: false, ..self.clone() }.turned_on(package);
        let implied = asked.iter().flat_map(|name| &package.features[name]);
        self.listed.iter().chain(implied).any(|entry| names_local(entry))
    }

    /// The features of `package` that are on, whether they were chosen or follow from others.
    pub fn turned_on(&self, package: &Package) -> BTreeSet<String> {
        let (mut on, mut waiting) = (BTreeSet::new(), Vec::from_iter(self.entries()));
        while let Some(entry) = waiting.pop() {
            let feature = match entry.split_once('/') {
                // `key/name` turns on an optional dependency, and with it the feature of its name.
                Some((key, _)) if is_optional(package, key) => key,
                _ => entry,
            };
            if let Some(implied) = package.features.get(feature)
                && on.insert(feature.to_owned())
            {
                waiting.extend(implied.iter().map(String::as_str));
            }
        }
        on
    }
}

/// Whether `entry` is `local` or `dependency/local`.
fn names_local(entry: &str) -> bool {
    entry.rsplit('/').next() == Some(LOCAL_FEATURE)
}

fn is_optional(package: &Package, key: &str) -> bool {
    let mut optional = package.dependencies.iter().filter(|dependency| dependency.optional);
    optional.any(|dependency| dependency.rename.as_ref().unwrap_or(&dependency.name) == key)
}
