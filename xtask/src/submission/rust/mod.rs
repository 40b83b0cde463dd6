//! A Rust file for a judge, and its check: the judge's own build, then the cases.

mod binary;
mod compiler;
mod differences;
mod early;
mod inlining;
mod linking;
mod newer_std;
mod provided;
mod systems;

use anyhow::{Result, anyhow};

pub use compiler::JudgeCompiler;
pub use differences::cargo_may_differ;
pub use inlining::settle_releases;
use provided::Pair;
pub use systems::Compiled;

use super::cases::Exam;
use super::{Proof, SubmissionRequest, diagnostics};
use crate::bundler::Bundle;
use crate::runner::Limits;
use crate::ui::warn;

pub fn check(
    request: &SubmissionRequest,
    compiler: &JudgeCompiler,
    bundle: &Bundle,
) -> Result<Proof> {
    let build = &compiler.build;
    let exam = Exam::of(request)?;
    let limits = Limits::of(&request.problem.facts).on_judge(build);
    build.note_other_version()?;
    let compiled = compile(request, compiler, bundle, &limits, &[])?;
    newer_std::refuse(request, compiler, bundle)?;
    let binary = match compiled {
        Compiled::Runnable(binary) => binary,
        Compiled::NotRunnable(extent) => return Ok(Proof::NotRun(extent)),
    };
    diagnostics::warnings(&binary.compilation, bundle).into_iter().for_each(warn);

    let version = build.toolchain()?.version;
    let by = version.map(|version| format!(" by Rust {version}")).unwrap_or_default();
    let setting = format!("compiled{by} as edition {}", bundle.edition);
    let (judging, cases) = match exam {
        Exam::Cases { judging, cases } => (judging, cases),
        Exam::Waived(reason) => return Ok(Proof::waived(&setting, reason)),
    };
    Proof::by_running(request, bundle, &cases, setting, |case| {
        judging.check(case, build.command(&binary.path, &binary.room.path("")), &limits)
    })
}

/// Begins the build that [`check`] would make of `bundle`, in case that becomes the file.
pub fn start_check(
    request: &SubmissionRequest,
    compiler: &JudgeCompiler,
    bundle: &Bundle,
) -> Result<()> {
    let limits = Limits::of(&request.problem.facts).on_judge(&compiler.build);
    systems::start_early(compiler, bundle, &limits.link_args())
}

/// Ends what [`start_check`] has begun.
pub fn cancel_check(compiler: &JudgeCompiler) {
    drop(compiler.early_build.take());
}

/// Compiles `bundle` as the judge would, but for `extra_flags`, to be run under `limits`.
pub fn compile(
    request: &SubmissionRequest,
    compiler: &JudgeCompiler,
    bundle: &Bundle,
    limits: &Limits,
    extra_flags: &[&str],
) -> Result<Compiled> {
    let mut flags = limits.link_args();
    flags.extend(extra_flags.iter().map(ToString::to_string));
    let compiled =
        compiler.with_missed_crates(|| systems::compile(request, compiler, bundle, &flags));
    // Code that Cargo builds may fail here because the judge has an older release of a crate.
    compiled.map_err(|error| {
        let differences = Pair::all(compiler.judge(), &bundle.externs).filter_map(Pair::difference);
        differences.fold(error, |error, difference| anyhow!("{error:#}\nnote: {difference}"))
    })
}
