//! One run of rustc, and its diagnostics.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use serde::{Deserialize, Serialize};

/// What one run of rustc said.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compilation {
    /// It is `None` if a signal ended rustc.
    exit_code: Option<i32>,
    /// The errors and warnings in order, without the totals that rustc ends with.
    pub diagnostics: Vec<Diagnostic>,
    /// The lines that are no diagnostics. They come from rustup, or from a crash of rustc.
    other_lines: Vec<String>,
}

/// A run of rustc that has begun. It is ended if this value is dropped first.
pub struct Running {
    process: Child,
    /// All that rustc has printed, once it has ended.
    printed: Receiver<io::Result<Vec<u8>>>,
}

/// Runs `rustc` to its end, with nothing on its standard input. Code that does not compile is no
/// error here: see the result.
pub fn compile(rustc: &mut Command) -> Result<Compilation> {
    Running::start(rustc, Stdio::null())?.finish()
}

impl Running {
    pub fn start(rustc: &mut Command, input: Stdio) -> Result<Self> {
        rustc.arg("--error-format=json").stdin(input).stdout(Stdio::null()).stderr(Stdio::piped());
        let process = rustc.spawn();
        let mut process =
            process.with_context(|| format!("cannot run `{}`", rustc.get_program().display()))?;
        let mut pipe = process.stderr.take().expect("it was piped");
        // rustc would stall at a full pipe if nobody read it.
        let (sender, printed) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = Vec::new();
            sender.send(pipe.read_to_end(&mut bytes).map(|_| bytes))
        });
        Ok(Self { process, printed })
    }

    pub fn finish(mut self) -> Result<Compilation> {
        let printed = self.printed.recv()?.context("cannot read what rustc prints")?;
        let status = self.process.wait().context("cannot wait for rustc")?;
        let (mut diagnostics, mut other_lines) = (Vec::new(), Vec::new());
        for line in String::from_utf8_lossy(&printed).lines() {
            match serde_json::from_str(line) {
                Ok(diagnostic) if is_summary(&diagnostic) => {}
                Ok(diagnostic) => diagnostics.push(diagnostic),
                Err(_) if line.trim().is_empty() => {}
                Err(_) => other_lines.push(line.to_owned()),
            }
        }
        Ok(Compilation { exit_code: status.code(), diagnostics, other_lines })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Neither call does anything to a process that has been waited for.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Compilation {
    pub fn has_succeeded(&self) -> bool {
        self.exit_code == Some(0)
    }

    /// Whether the same code would end the same way again. It might not if rustc was killed, or
    /// failed for a reason that it places in no source, such as a full disk.
    pub fn is_about_the_code(&self) -> bool {
        let is_placed = |error: &Diagnostic| !error.spans.is_empty();
        self.has_succeeded() || self.exit_code.is_some() && self.errors().any(is_placed)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|it| it.level != DiagnosticLevel::Warning)
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|it| it.level == DiagnosticLevel::Warning)
    }

    /// The crates that the code needs and rustc could not find.
    pub fn missing_crates(&self) -> impl Iterator<Item = &str> {
        let missing = self.errors().filter(|error| code_of(error) == "E0463");
        missing.filter_map(|error| error.message.split('`').nth(1))
    }

    /// What the linker printed, if the code compiled and could not be linked.
    pub fn linker_output(&self) -> Option<String> {
        let error = self.errors().find(|error| error.message.starts_with("linking with"))?;
        Some(error.children.iter().map(|note| note.message.as_str()).collect())
    }

    /// Why it failed, as rustc itself would print it.
    pub fn rendered_errors(&self) -> String {
        let errors = self.errors().filter_map(|error| error.rendered.as_deref());
        let lines = Vec::from_iter(errors.chain(self.other_lines.iter().map(String::as_str)));
        match self.exit_code {
            _ if !lines.is_empty() => lines.join("\n").trim_end().to_owned(),
            Some(code) => format!("rustc ended with exit code {code} and no message"),
            None => "rustc was killed".to_owned(),
        }
    }

    /// Fails with the `complaint` and rustc's errors, unless the code compiled.
    pub fn ensure_success(&self, complaint: &str) -> Result<()> {
        ensure!(self.has_succeeded(), "{complaint}:\n{}", self.rendered_errors());
        Ok(())
    }
}

/// Whether it is one of the closing lines, such as "aborting due to 2 previous errors".
fn is_summary(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::FailureNote
        || diagnostic.message.starts_with("aborting due to")
        || diagnostic.message.ends_with(" emitted")
}

/// An error's code, such as `E0308`, or a lint's name. It is empty for a syntax error.
pub fn code_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

/// The places that `diagnostic` is about, without those that only explain it.
pub fn primary_spans(diagnostic: &Diagnostic) -> impl Iterator<Item = &DiagnosticSpan> {
    diagnostic.spans.iter().filter(|span| span.is_primary)
}

/// `span`, the macro call that made it, the call that made that one, and so on.
pub fn call_chain(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span))
}
