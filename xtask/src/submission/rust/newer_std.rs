//! Finds uses of the standard library that are newer than the judge's Rust.
//!
//! Where the judge's own release is not installed, a newer compiler accepts what the judge's would
//! refuse. Clippy knows in which release each item of std became stable, so it is asked.

use std::env;
use std::process::Command;

use anyhow::{Result, bail};

use super::JudgeCompiler;
use super::binary::{Binary, Goal};
use crate::bundler::Bundle;
use crate::rustc::{RustVersion, code_of};
use crate::submission::{SubmissionRequest, diagnostics};

const LINT: &str = "clippy::incompatible_msrv";

/// Fails if `bundle` uses an item that the judge's std does not have yet.
pub fn refuse(
    request: &SubmissionRequest,
    compiler: &JudgeCompiler,
    bundle: &Bundle,
) -> Result<()> {
    let (judge, ours) = (compiler.judge(), compiler.build.toolchain()?.version);
    let Some(theirs) = judge.rust_version.filter(|&theirs| Some(theirs) < ours) else {
        return Ok(());
    };
    // Clippy may not be installed, and code that does not compile is reported by the build itself.
    let Ok(linted) = Binary::compile(request, compiler, bundle, Goal::NewerStd { than: theirs })
    else {
        return Ok(());
    };
    let uses = linted.compilation.warnings().filter(|warning| code_of(warning) == LINT);
    let uses = diagnostics::one_line_each(uses, bundle);
    if !uses.is_empty() {
        bail!(
            "{} has Rust {theirs}, whose std lacks what these lines use; if it has a newer one by \
             now, set its `rust-version` in [workspace.metadata.judges]\n  {}",
            judge.name,
            uses.join("\n  ")
        );
    }
    Ok(())
}

/// Makes `clippy` warn of the items that are newer than `release`, whatever the code allows.
pub fn ask(clippy: &mut Command, release: RustVersion) {
    clippy.args(["--emit=metadata", "-Awarnings", "-Aclippy::all", "--force-warn", LINT]);
    // A clippy.toml of the user's could name another release.
    clippy.env("CLIPPY_CONF_DIR", env::temp_dir());
    clippy.env("CARGO_PKG_RUST_VERSION", release.to_string());
}
