//! A Rust file for a judge, and its check: the judge's own build, then the cases.

mod binary;
mod build;
mod inlining;
mod provided;

use std::process::Command;

use anyhow::Result;

use binary::Binary;
pub use build::JudgeBuild;
pub use inlining::bundle;

use super::{Proof, Request};
use crate::bundler::{Bundle, Compiler};
use crate::runner::{Limits, find_cases, stack_link_args};
use crate::toolchain;
use crate::ui::warn;

pub fn check(request: &Request, build: &JudgeBuild, bundle: &Bundle) -> Result<Proof> {
    let facts = &request.problem.facts;
    let cases = find_cases(&request.problem.testdata)?;
    let mut limits = Limits::of(facts);
    limits.stack = build.judge.stack_bytes.or(limits.stack);
    build.note_other_version()?;
    let flags = limits.stack.map(stack_link_args).unwrap_or_default();
    let binary = Binary::compile(request, build, bundle, &flags)?;
    binary.warnings.iter().for_each(warn);

    let version = build.toolchain()?.version;
    let by = version.map(|version| format!(" by Rust {version}")).unwrap_or_default();
    let setting = format!("compiled{by} as edition {}", bundle.edition);
    Proof::by_running(request, bundle, &cases, setting, |case| {
        let mut command = Command::new(&binary.path);
        toolchain::hide_package_variables(command.current_dir(binary.room.path("")));
        case.check(command, &limits, facts.tolerance)
    })
}
