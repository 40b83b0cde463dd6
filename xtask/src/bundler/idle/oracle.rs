//! Runs rustc on a text, and reads the program or the errors.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;

use super::program::CompiledProgram;
use crate::bundler::{Bundle, Options};
use crate::rustc::{self, Platform};

/// The lints that point at what a removal has left without a use.
const LEFTOVER_LINTS: [&str; 4] =
    ["dead_code", "unused_imports", "unused_macros", "unused_macro_rules"];

/// Without the impl that it calls, a method may resolve to itself and still compile.
pub const RECURSION_LINT: &str = "unconditional_recursion";

/// The compiler that says what is idle.
pub struct Oracle<'a> {
    pub bundle: &'a Bundle,
    pub options: &'a Options,
}

/// One run of rustc.
pub struct Job<'a> {
    pub text: &'a str,
    pub flags: Vec<String>,
}

pub enum Outcome {
    Compiled { program: CompiledProgram, lints: Vec<Diagnostic> },
    Rejected(Vec<Diagnostic>),
}

impl Oracle<'_> {
    /// The options that hold for a judge on `target`, each as `name` or `name="value"`.
    pub fn options_on(&self, target: &str) -> Result<BTreeSet<String>> {
        let platform = Platform { target: target.into(), ..self.options.platform.clone() };
        let cfgs = self.options.compiler.toolchain()?.cfgs(&platform)?;
        let options = Platform { cfgs, ..platform };
        Ok(options.options().filter(|option| option != "debug_assertions").collect())
    }

    /// Runs the `jobs` side by side.
    pub fn run_all(&self, jobs: &[Job]) -> Result<Vec<Outcome>> {
        let commands = jobs.iter().map(|_| self.options.compiler.rustc(&self.bundle.externs));
        let commands = commands.collect::<Result<Vec<_>>>()?;
        std::thread::scope(|scope| {
            let start = |(rustc, job)| scope.spawn(move || self.run(rustc, job));
            let threads: Vec<_> = commands.into_iter().zip(jobs).map(start).collect();
            let outcomes = threads.into_iter().map(|thread| thread.join());
            outcomes
                .map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }

    fn run(&self, mut rustc: Command, job: &Job) -> Result<Outcome> {
        let folder = tempfile::Builder::new().prefix("xtask-idle-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let (source, ir) = (folder.path().join("main.rs"), folder.path().join("main.ll"));
        fs::write(&source, job.text)
            .with_context(|| format!("cannot write {}", source.display()))?;

        // A program holds the name of its source, so that name must not be a temporary one.
        rustc.arg("-").stdin(File::open(&source)?).arg("-o").arg(&ir);
        rustc.args(["--crate-name=main", "--edition", self.bundle.edition.as_str()]);
        rustc.args(["--emit=llvm-ir", "-Cno-prepopulate-passes", "-Ccodegen-units=1"]);
        rustc.args(["-Cdebuginfo=line-tables-only", "-Coverflow-checks=off"]);
        rustc.args(["--json=diagnostic-short", "--cap-lints=allow"]);
        rustc.args(LEFTOVER_LINTS.map(|lint| format!("--force-warn={lint}")));
        rustc.arg(format!("--force-warn={RECURSION_LINT}"));
        let compilation = rustc::compile(rustc.args(&job.flags))?;
        if !compilation.has_succeeded() {
            let errors = Vec::from_iter(compilation.errors().cloned());
            ensure!(!errors.is_empty(), compilation.rendered_errors());
            return Ok(Outcome::Rejected(errors));
        }
        let lints = compilation.diagnostics;
        let ir = fs::read(&ir).context("rustc wrote no LLVM IR")?;
        Ok(Outcome::Compiled {
            program: CompiledProgram::read(&String::from_utf8_lossy(&ir)),
            lints,
        })
    }
}
