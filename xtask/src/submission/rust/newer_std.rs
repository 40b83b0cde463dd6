//! Finds uses of the standard library that are newer than the judge's Rust.
//!
//! Where the judge's own release is not installed, a newer compiler accepts what the judge's would
//! refuse. Clippy knows in which release each item of std became stable, so it is asked.

use anyhow::{Result, bail};

use super::JudgeCompiler;
use super::binary::{Binary, Goal, NEWER_STD_LINT};
use crate::bundler::Bundle;
use crate::rustc::code_of;
use crate::submission::{SubmissionRequest, diagnostics};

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
    let uses = linted.compilation.warnings().filter(|warning| code_of(warning) == NEWER_STD_LINT);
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
