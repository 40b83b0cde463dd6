//! Builds the crates that a judge provides, so that the check can link them.

use std::collections::BTreeSet;
use std::ffi::OsString;

use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;
use cargo_metadata::{Artifact, Message, PackageId};

use super::compiler::Compiler;
use crate::bundler::Bundle;
use crate::submission::{Judge, Request};

/// The arguments with which `rustc` finds the crates that `bundle` leaves to the judge.
pub fn link_arguments(
    request: &Request,
    compiler: &Compiler,
    bundle: &Bundle,
) -> Result<Vec<OsString>> {
    if bundle.externs.is_empty() {
        return Ok(Vec::new());
    }
    let Request { workspace, problem, .. } = request;
    // Building the solver itself gives each crate the features that the solver asks for. Whether
    // the solver builds does not matter here: the check reports that.
    let output = (compiler.cargo())
        .args(["build", "--release", "--message-format=json-render-diagnostics"])
        .args(["--bin", &problem.binary.name, "--manifest-path"])
        .arg(&problem.package.manifest_path)
        .arg("--target-dir")
        .arg(workspace.target_dir().join("xtask").join("provided"))
        // Either setting would make libraries that a bare `rustc` cannot link.
        .envs([("CARGO_PROFILE_RELEASE_LTO", "off"), ("CARGO_PROFILE_RELEASE_PANIC", "unwind")])
        .output()
        .context("cannot run cargo")?;
    let artifacts: Vec<Artifact> = Message::parse_stream(&output.stdout[..])
        .filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
            _ => None,
        })
        .filter(|artifact| library_file(artifact).is_some())
        .collect();

    let mut arguments = Vec::new();
    for provided in &bundle.externs {
        // A crate that a macro uses too is built twice, and unoptimised for the macro.
        let file = (artifacts.iter().filter(|artifact| artifact.package_id == provided.package))
            .max_by_key(|artifact| artifact.profile.opt_level != "0")
            .and_then(library_file)
            .with_context(|| {
                let complaint = String::from_utf8_lossy(&output.stderr);
                format!("cannot build `{}` for the check:\n{}", provided.name, complaint.trim_end())
            })?;
        arguments.extend(["--extern".into(), format!("{}={file}", provided.name).into()]);
    }
    let folders: BTreeSet<_> = artifacts.iter().filter_map(|a| library_file(a)?.parent()).collect();
    arguments.extend(folders.iter().map(|folder| format!("-Ldependency={folder}").into()));
    Ok(arguments)
}

/// The check links the solver's release of a crate, so it proves little if the judge has another.
pub fn other_releases(judge: &Judge, bundle: &Bundle) -> Vec<String> {
    let releases = bundle.externs.iter().filter_map(|provided| release(&provided.package));
    let warning = |(name, ours): (&str, &str)| {
        let theirs = judge.crates.iter().find(|release| release.name == name)?.version.as_ref()?;
        (series(theirs) != series(ours)).then(|| {
            format!(
                "{} has {name} {theirs}, but the solver uses {ours}; depend on {theirs} to be \
                 sure that it compiles there",
                judge.name
            )
        })
    };
    releases.filter_map(warning).collect()
}

fn library_file(artifact: &Artifact) -> Option<&Utf8Path> {
    let extension =
        if artifact.target.is_proc_macro() { std::env::consts::DLL_EXTENSION } else { "rlib" };
    artifact.filenames.iter().map(|file| file.as_path()).find(|f| f.extension() == Some(extension))
}

/// The name and version in `registry+URL#name@version`.
fn release(package: &PackageId) -> Option<(&str, &str)> {
    package.repr.rsplit_once('#')?.1.split_once('@')
}

/// What compatible versions have in common: `1` of `1.4.2`, `0.5` of `0.5.1`.
fn series(version: &str) -> Vec<&str> {
    version.split('.').take(if version.starts_with("0.") { 2 } else { 1 }).collect()
}
