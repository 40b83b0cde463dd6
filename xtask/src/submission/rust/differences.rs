//! Tells whether a program that Cargo has built with the judge's flags is the judge's program.
//!
//! A few things cannot be asked of Cargo. A wrong guess that they matter only costs time.

use std::fs;

use anyhow::Result;
use cargo_metadata::Artifact;
use cargo_metadata::semver::Version;

use super::systems;
use crate::judges::JudgeBuild;
use crate::runner::Built;
use crate::workspace::{LOCAL_FEATURE, Problem};

pub fn cargo_may_differ(built: &Built, problem: &Problem, build: &JudgeBuild) -> Result<bool> {
    let is_local_on = |artifact: &Artifact| artifact.features.iter().any(|it| it == LOCAL_FEATURE);
    let has_unasked_local = built.own_artifacts().any(is_local_on) && !problem.asks_for_local();
    if has_unasked_local || has_other_release(built, problem, build) {
        return Ok(true);
    }
    let sources = built.sources.iter().filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let texts = Vec::from_iter(sources.flat_map(fs::read_to_string));
    Ok(texts.iter().any(|text| reads_variable(text)) || systems::differ_for(&texts, build)?)
}

/// Whether the solver or its own libraries use a crate that the judge has in another release.
fn has_other_release(built: &Built, problem: &Problem, build: &JudgeBuild) -> bool {
    let is_used = |name: &str| problem.package.dependencies.iter().any(|used| used.name == name);
    built.artifacts.iter().filter_map(registry_release).any(|(name, version)| {
        let mut provided = build.judge.crates.iter().filter(|theirs| theirs.name == name);
        let theirs = provided.find_map(|theirs| theirs.version.as_ref());
        is_used(name) && theirs.is_some_and(|theirs| !theirs.requirement().matches(&version))
    })
}

/// The name and the version in a package id such as `registry+URL#rand@0.9.2`.
fn registry_release(artifact: &Artifact) -> Option<(&str, Version)> {
    let (_, release) = artifact.package_id.repr.strip_prefix("registry+")?.rsplit_once('#')?;
    let (name, version) = release.split_once('@')?;
    Some((name, version.parse().ok()?))
}

/// Whether `source` has an `env!` or an `option_env!` that the user's shell might answer.
fn reads_variable(source: &str) -> bool {
    source.split("env!").skip(1).any(|call| {
        let name = call.trim_start_matches(['(', ' ', '\r', '\n', '"']);
        let set_by_cargo =
            ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_CRATE_", "CARGO_BIN_", "OUT_DIR"];
        !set_by_cargo.iter().any(|start| name.starts_with(start))
    })
}
