//! A Rust file for a judge, and its check: the judge's own build, then the cases.

mod binary;
mod build;
mod inlining;
mod linking;
mod provided;
mod systems;

use std::process::Command;

use anyhow::{Result, anyhow};

pub use build::JudgeBuild;
pub use inlining::bundle;
use provided::Pair;
use systems::Compiled;

use super::cases::Exam;
use super::{Proof, Request};
use crate::bundler::{Bundle, Compiler};
use crate::runner::{Limits, stack_link_args};
use crate::toolchain;
use crate::ui::warn;

pub fn check(request: &Request, build: &JudgeBuild, bundle: &Bundle) -> Result<Proof> {
    let facts = &request.problem.facts;
    let exam = Exam::of(request)?;
    let mut limits = Limits::of(facts);
    limits.stack = build.judge.stack_bytes.or(limits.stack);
    build.note_other_version()?;
    let flags = limits.stack.map(stack_link_args).unwrap_or_default();
    let binary = match build.with_missed_crates(|| systems::compile(request, build, bundle, &flags))
    {
        Ok(Compiled::Runnable(binary)) => binary,
        Ok(Compiled::NotRunnable(extent)) => return Ok(Proof::NotRun(extent)),
        Err(error) => return Err(with_other_releases(error, build, bundle)),
    };
    binary.warnings.iter().for_each(warn);

    let version = build.toolchain()?.version;
    let by = version.map(|version| format!(" by Rust {version}")).unwrap_or_default();
    let setting = format!("compiled{by} as edition {}", bundle.edition);
    let (judging, cases) = match exam {
        Exam::Cases { judging, cases } => (judging, cases),
        Exam::Waived(reason) => return Ok(Proof::waived(&setting, reason)),
    };
    Proof::by_running(request, bundle, &cases, setting, |case| {
        let mut command = Command::new(&binary.path);
        toolchain::hide_package_variables(command.current_dir(binary.room.path("")));
        judging.check(case, command, &limits)
    })
}

/// Code that Cargo builds may fail here because the judge has an older release of a crate.
fn with_other_releases(error: anyhow::Error, build: &JudgeBuild, bundle: &Bundle) -> anyhow::Error {
    let differences = Pair::all(&build.judge, &bundle.externs).filter_map(Pair::difference);
    differences.fold(error, |error, difference| anyhow!("{error:#}\nnote: {difference}"))
}
