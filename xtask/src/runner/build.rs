//! Builds a problem's programs with Cargo.

use std::path::PathBuf;
use std::process::Output;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Package, Target};
use serde::Deserialize;

use super::{Limits, stack_link_args};
use crate::{toolchain, ui};

/// The part of Cargo's JSON messages that says where a program is.
#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
    target: ArtifactTarget,
}

#[derive(Deserialize)]
struct ArtifactTarget {
    name: String,
}

/// Builds a binary or an example of `package` optimised, shows what the compiler has to say, and
/// returns the program's path.
pub fn build(package: &Package, target: &Target, limits: &Limits) -> Result<PathBuf> {
    program(target, &compile(package, target, limits, &[])?)
}

/// Like [`build`], but linked statically where that works: loading shared libraries is most of
/// what a tiny run costs.
pub fn build_for_many_runs(package: &Package, target: &Target, limits: &Limits) -> Result<PathBuf> {
    const STATIC: [&str; 2] = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        let output = compile(package, target, limits, &STATIC)?;
        if output.status.success() {
            return program(target, &output);
        }
    }
    build(package, target, limits)
}

fn compile(package: &Package, target: &Target, limits: &Limits, flags: &[&str]) -> Result<Output> {
    let mut cargo = toolchain::cargo();
    toolchain::hide_package_variables(&mut cargo);
    cargo
        .args(["rustc", "--release", "--quiet", "--message-format=json-render-diagnostics"])
        .args(["--color", ui::colour_choice()])
        .args(["--manifest-path", package.manifest_path.as_str(), "--package", &package.id.repr])
        .args([if target.is_example() { "--example" } else { "--bin" }, &target.name])
        .args(target.required_features.iter().flat_map(|feature| ["--features", feature]))
        .arg("--")
        .args(flags)
        .args(limits.stack.map(stack_link_args).unwrap_or_default());

    ui::with_spinner(format!("building `{}`", target.name), || cargo.output())
        .context("cannot run cargo")
}

fn program(target: &Target, output: &Output) -> Result<PathBuf> {
    ui::relay(&output.stderr);
    ensure!(output.status.success(), "`{}` does not compile", target.name);

    let messages = output.stdout.split(|&byte| byte == b'\n');
    let mut artifacts = messages.rev().flat_map(serde_json::from_slice::<Artifact>);
    let program = artifacts.find(|artifact| artifact.target.name == target.name);
    Ok(program.with_context(|| format!("`{}` is not a program", target.name))?.executable)
}
