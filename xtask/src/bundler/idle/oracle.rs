//! Runs rustc on a text, and reads the program or the errors.

use std::collections::BTreeSet;
use std::fs::{self, File};

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use tempfile::TempDir;

use super::program::CompiledProgram;
use crate::bundler::{Bundle, Options};
use crate::rustc::{Platform, Running};

/// The lints that point at what a removal has left without a use.
const LEFTOVER_LINTS: [&str; 4] =
    ["dead_code", "unused_imports", "unused_macros", "unused_macro_rules"];

/// Without the impl that it calls, a method may resolve to itself and still compile.
pub const RECURSION_LINT: &str = "unconditional_recursion";

/// The file in a run's folder that rustc writes the program to.
const IR_FILE: &str = "main.ll";

/// The compiler that says what is idle.
pub struct Oracle<'a> {
    pub bundle: &'a Bundle,
    pub options: &'a Options,
}

/// One run of rustc that has begun.
pub struct Run {
    rustc: Running,
    folder: TempDir,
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

    /// Starts rustc on `text`, with more `flags`.
    pub fn start(&self, text: &str, flags: &[String]) -> Result<Run> {
        let folder = tempfile::Builder::new().prefix("xtask-idle-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let source = folder.path().join("main.rs");
        fs::write(&source, text).with_context(|| format!("cannot write {}", source.display()))?;

        let mut rustc = self.options.compiler.rustc(&self.bundle.externs)?;
        // A program holds the name of its source, so that name must not be a temporary one.
        rustc.arg("-").arg("-o").arg(folder.path().join(IR_FILE));
        rustc.args(["--crate-name=main", "--edition", self.bundle.edition.as_str()]);
        rustc.args(["--emit=llvm-ir", "-Cno-prepopulate-passes", "-Ccodegen-units=1"]);
        rustc.args(["-Cdebuginfo=line-tables-only", "-Coverflow-checks=off"]);
        rustc.args(["--json=diagnostic-short", "--cap-lints=allow"]);
        rustc.args(LEFTOVER_LINTS.map(|lint| format!("--force-warn={lint}")));
        rustc.arg(format!("--force-warn={RECURSION_LINT}"));
        let rustc = Running::start(rustc.args(flags), File::open(&source)?.into())?;
        Ok(Run { rustc, folder })
    }
}

impl Run {
    /// Waits for rustc, and reads its result.
    pub fn finish(self) -> Result<Outcome> {
        let compilation = self.rustc.finish()?;
        if !compilation.has_succeeded() {
            let errors = Vec::from_iter(compilation.errors().cloned());
            ensure!(!errors.is_empty(), compilation.rendered_errors());
            return Ok(Outcome::Rejected(errors));
        }
        let lints = compilation.diagnostics;
        let ir = fs::read(self.folder.path().join(IR_FILE)).context("rustc wrote no LLVM IR")?;
        Ok(Outcome::Compiled {
            program: CompiledProgram::read(&String::from_utf8_lossy(&ir)),
            lints,
        })
    }
}
