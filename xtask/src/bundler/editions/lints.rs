//! Runs rustc for its migration lints.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use crate::toolchain;

/// The lints for code that compiles in both editions and behaves differently.
pub const BEHAVIOUR_2021: &[&str] = &[
    "rust_2021_incompatible_closure_captures",
    "array_into_iter",
    "non_fmt_panics",
    "rust_2021_prelude_collisions",
];
pub const BEHAVIOUR_2024: &[&str] =
    &["if_let_rescope", "tail_expr_drop_order", "boxed_slice_into_iter"];

/// Flagged for 2024, where they are still only lints, which the bundle allows.
pub const HARMLESS: &[&str] = &["static_mut_refs", "unsafe_op_in_unsafe_fn"];

/// The editions that code passes on its way from `from` up to `to`.
pub fn steps(from: Edition, to: Edition) -> impl Iterator<Item = Edition> {
    [Edition::E2018, Edition::E2021, Edition::E2024]
        .into_iter()
        .filter(move |&step| from < step && step <= to)
}

/// A rustc that only checks, configured like a judge's, and says nothing but errors and the
/// `--force-warn` lints that the caller adds.
pub fn checker(edition: Edition) -> Command {
    let mut rustc = toolchain::rustc();
    rustc.args(["--edition", edition.as_str(), "--emit=metadata", "--error-format=json"]);
    rustc.args(["--cap-lints=allow", "-Cdebug-assertions=off"]);
    rustc
}

/// Offers `library` to `rustc` as `name`. Its own dependencies lie beside it.
pub fn add_library(rustc: &mut Command, name: &str, library: &Path) {
    rustc.arg(format!("--extern={name}={}", library.display()));
    rustc.args(library.parent().map(|folder| format!("-Ldependency={}", folder.display())));
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Report {
    pub succeeded: bool,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn run(rustc: &mut Command, out_dir: &Path) -> Result<Report> {
    rustc.arg("--out-dir").arg(out_dir);
    let output = rustc.output().context("cannot run `rustc`, which compares editions")?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let diagnostics = stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    Ok(Report { succeeded: output.status.success(), diagnostics })
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error
}

pub fn lint_name(diagnostic: &Diagnostic) -> Option<&str> {
    diagnostic.code.as_ref().filter(|_| !is_error(diagnostic)).map(|code| code.code.as_str())
}

/// Where `diagnostic` points, and then each macro call that this came out of.
pub fn places(diagnostic: &Diagnostic) -> impl Iterator<Item = &DiagnosticSpan> {
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    std::iter::successors(primary, |span| span.expansion.as_ref().map(|expansion| &expansion.span))
}

/// Why flagged code is refused, and how to write it so that both editions agree.
pub fn objection(diagnostic: &Diagnostic, package: &str, own: Edition, bundle: Edition) -> String {
    if is_error(diagnostic) {
        return format!(
            "`{package}` is edition {own}, and does not compile as the bundle's edition {bundle}: {}",
            diagnostic.message
        );
    }
    let remedy = match lint_name(diagnostic) {
        Some("tail_expr_drop_order") => "bind the block's last expression with `let`",
        Some("if_let_rescope") => "write the `if let` as a `match`",
        Some("rust_2021_incompatible_closure_captures") => "let the closure use whole variables",
        _ => "rewrite this so that both editions read it alike",
    };
    format!(
        "`{package}` is edition {own} and the bundle is edition {bundle}, which differ here: {}; {remedy}, or use one edition",
        diagnostic.message
    )
}
