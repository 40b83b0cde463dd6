//! How Cargo is called, so that the user's configuration reaches the local build and no other.

use std::ffi::OsStr;
use std::path::{self, Path};
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use super::{Build, Mode};
use crate::judges::JudgeBuild;
use crate::rustc::{CHECKED_FLAGS, Toolchain};
use crate::{toolchain, ui};

/// A `cargo` that runs `subcommand` with the settings of `build`.
pub fn cargo(build: Build, subcommand: &str) -> Result<Command> {
    let Build { workspace, problem, judge, mode, .. } = build;
    let mut cargo = toolchain::cargo();
    toolchain::hide_package_variables(&mut cargo);
    cargo.args([subcommand, "--quiet", "--color", ui::colour_choice()]);
    cargo.args(["--manifest-path", problem.package.manifest_path.as_str()]);

    // The program runs on this machine, and we must know where it and its list of sources are,
    // whatever Cargo's configuration says of targets and folders.
    let folder = workspace.state_dir().join("cargo");
    // In each folder, Cargo caches what rustc says about itself for only one wrapper.
    let folder = folder.join(if judge.is_some() { "judge" } else { "local" });
    let default = Toolchain::default();
    cargo.args(["--target", judge.map_or(Ok(&default), JudgeBuild::toolchain)?.host()?]);
    cargo.arg("--target-dir").arg(&folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    cargo.arg(format!("--config=build.dep-info-basedir={}", json!(workspace.root())));

    match judge {
        Some(judge) => use_judges_settings(&mut cargo, judge, mode),
        None if mode == Mode::Checked => use_checked_profile(&mut cargo),
        None => drop(cargo.arg("--release")),
    }
    Ok(cargo)
}

fn use_judges_settings(cargo: &mut Command, judge: &JudgeBuild, mode: Mode) {
    // These flags replace the user's `RUSTFLAGS`. Cargo passes them after those of the profile,
    // so they also win over any table under `[profile.release]`.
    let mut flags = judge.flags_for_sources();
    match mode {
        Mode::Release => {}
        Mode::Checked => flags.extend(CHECKED_FLAGS.map(String::from)),
        Mode::Unoptimised => flags.push("-Copt-level=0".into()),
    }
    // rustc keeps one incremental cache for each crate, and discards it when the flags change. This
    // makes the crate another one in each mode, so that `--watch` can go back and forth.
    flags.push(format!("-Cmetadata={mode:?}"));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));

    // Cargo acts on these settings itself, so no flag for rustc undoes them.
    let settings = ["lto=false", "panic='unwind'", "codegen-units=16"];
    cargo.arg("--release").args(settings.map(|it| format!("--config=profile.release.{it}")));
    // After an edit, rustc then optimises only the modules that have changed.
    cargo.env("CARGO_INCREMENTAL", "1");
    let rustc = Toolchain::default().rustc().get_program().to_owned();
    let wrapper = no_wrapper(&rustc);
    cargo.env("RUSTC", rustc);
    cargo.envs([("RUSTC_WRAPPER", wrapper), ("RUSTC_WORKSPACE_WRAPPER", wrapper)]);
    judge.set_compiler_environment(cargo);
}

/// What to name in place of the user's own wrapper around `rustc`.
///
/// An empty name means none. But Cargo then caches nothing that rustc says about itself, and starts
/// it four more times in every build. So `env` stands in, which only runs its arguments.
fn no_wrapper(rustc: &OsStr) -> &'static str {
    const ENV: &str = "/usr/bin/env";
    let is_read_as_assignment =
        path::absolute(rustc).is_ok_and(|it| it.to_string_lossy().contains('='));
    if cfg!(unix) && Path::new(ENV).is_file() && !is_read_as_assignment { ENV } else { "" }
}

/// A profile, unlike flags, leaves the user's own `RUSTFLAGS` in force.
fn use_checked_profile(cargo: &mut Command) {
    const NAME: &str = "xtask-checked";
    let settings = [
        "inherits='release'",
        "overflow-checks=true",
        "debug-assertions=true",
        "debug='line-tables-only'",
        "strip=false",
        "lto=false",
        "incremental=true",
    ];
    cargo.arg(format!("--profile={NAME}"));
    cargo.args(settings.map(|setting| format!("--config=profile.{NAME}.{setting}")));
}
