//! Rewrites rustc's messages and panics about a bundle to name the user's own files and lines.

use std::fmt::{self, Write};

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};

use crate::bundler::{Bundle, Location};
use crate::rustc::{Compilation, call_chain, code_of, primary_spans};
use crate::ui::width_of;

/// What the bundle is called while it is compiled.
pub const FILE_NAME: &str = "main.rs";

/// How many diagnostics of a kind are shown; later ones mostly follow from the first.
const MOST_SHOWN: usize = 5;

/// The characters shown on each side of a span, since a minified line is very long.
const CONTEXT: usize = 60;

/// A bundle does not compile. Callers that can do something about it look at the `compilation`.
#[derive(Debug)]
pub struct CompileError {
    pub compilation: Compilation,
    message: String,
}

impl CompileError {
    pub fn new(compilation: Compilation, bundle: &Bundle) -> Self {
        let errors = compilation.errors().map(|error| describe_error(error, bundle));
        let errors = match first_few(errors, "errors").join("\n\n") {
            none if none.is_empty() => compilation.rendered_errors(),
            errors => errors,
        };
        let edition = bundle.edition;
        let message = format!("the bundle does not compile as edition {edition}\n\n{errors}");
        Self { compilation, message }
    }

    /// What rustc said, if `error` is of this type.
    pub fn behind(error: &anyhow::Error) -> Option<&Compilation> {
        error.downcast_ref::<Self>().map(|failure| &failure.compilation)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for CompileError {}

/// The warnings about `bundle`, one line for each.
pub fn warnings(compilation: &Compilation, bundle: &Bundle) -> Vec<String> {
    one_line_each(compilation.warnings(), bundle)
}

/// Each of the `warnings` with its place in the user's files.
pub fn one_line_each<'a>(
    warnings: impl Iterator<Item = &'a Diagnostic>,
    bundle: &Bundle,
) -> Vec<String> {
    first_few(warnings.map(|warning| describe_warning(warning, bundle)), "warnings")
}

fn first_few(messages: impl Iterator<Item = String>, kind: &str) -> Vec<String> {
    let mut messages = Vec::from_iter(messages);
    if messages.len() > MOST_SHOWN + 1 {
        let more = messages.split_off(MOST_SHOWN).len();
        messages.push(format!("and {more} more {kind}"));
    }
    messages
}

fn describe_warning(diagnostic: &Diagnostic, bundle: &Bundle) -> String {
    match primary_spans(diagnostic).flat_map(call_chain).find_map(|span| locate(span, bundle)) {
        Some(place) => format!("{place}: {}", diagnostic.message),
        None => diagnostic.message.clone(),
    }
}

fn describe_error(diagnostic: &Diagnostic, bundle: &Bundle) -> String {
    let mut text = match code_of(diagnostic) {
        "" => format!("error: {}", diagnostic.message),
        code => format!("error[{code}]: {}", diagnostic.message),
    };
    let mut spans: Vec<_> = diagnostic.spans.iter().collect();
    spans.sort_by_key(|span| !span.is_primary);
    for span in spans {
        describe_span(&mut text, span, bundle);
    }
    for child in &diagnostic.children {
        let level = if child.level == DiagnosticLevel::Help { "help" } else { "note" };
        let _ = write!(text, "\n   = {level}: {}", child.message.trim_end());
        let Some(span) = child.spans.first() else { continue };
        let _ = match (span.suggested_replacement.as_deref().map(str::trim), locate(span, bundle)) {
            (Some(replacement), _) if !replacement.is_empty() => write!(text, ": `{replacement}`"),
            (None, Some(place)) => write!(text, " ({place})"),
            _ => Ok(()),
        };
    }
    text
}

/// Shows the innermost place that is in the bundle, then each macro call that led there.
fn describe_span(text: &mut String, span: &DiagnosticSpan, bundle: &Bundle) {
    let mut chain = call_chain(span).filter(|span| span.file_name == FILE_NAME);
    let Some(inner) = chain.next() else { return };
    let place = |span: &DiagnosticSpan| match locate(span, bundle) {
        Some(place) => place.to_string(),
        None => format!("line {} of the bundle", span.line_start),
    };
    let _ = write!(text, "\n  --> {}", place(inner));
    if let Some(line) = inner.text.first() {
        let characters: Vec<char> = line.text.replace('\t', " ").chars().collect();
        let part =
            |from: usize, to: usize| -> String { characters.iter().take(to).skip(from).collect() };
        let start = line.highlight_start.saturating_sub(1);
        let end = line.highlight_end.saturating_sub(1).clamp(start, start + 2 * CONTEXT);
        let before = part(start.saturating_sub(CONTEXT), start);
        let (before, marked) = (before.trim_start(), part(start, end));
        let indent = " ".repeat(width_of(before));
        let carets = "^".repeat(width_of(&marked).max(1));
        let marks = format!("{indent}{carets} {}", span.label.as_deref().unwrap_or_default());
        let after = part(end, end + CONTEXT);
        let _ = write!(text, "\n   | {before}{marked}{after}\n   | {}", marks.trim_end());
    }
    let mut calls: Vec<_> = chain.map(place).collect();
    calls.dedup();
    // A recursive macro has a long chain, of which the outermost calls are the user's.
    for call in &calls[calls.len().saturating_sub(MOST_SHOWN)..] {
        let _ = write!(text, "\n   = in the macro called at {call}");
    }
}

fn locate(span: &DiagnosticSpan, bundle: &Bundle) -> Option<Location> {
    (span.file_name == FILE_NAME).then(|| bundle.locate(span.byte_start as usize))?
}

/// Replaces each `main.rs:LINE:COLUMN` of a panic message with the user's `file:line`.
pub fn relocate_panics(message: &str, bundle: &Bundle) -> String {
    let marker = format!(" {FILE_NAME}:");
    let mut pieces = message.split(&marker);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let _ = match locate_position(piece, bundle) {
            Some((place, rest)) => write!(text, " {place}{rest}"),
            None => write!(text, "{marker}{piece}"),
        };
    }
    text
}

/// Reads the `LINE:COLUMN` that `text` starts with, and gives the rest too.
fn locate_position<'a>(text: &'a str, bundle: &Bundle) -> Option<(Location, &'a str)> {
    let (line, rest) = text.split_once(':')?;
    let (column, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let start: usize = bundle.text.split_inclusive('\n').take(index(line)?).map(str::len).sum();
    let (within, _) = bundle.text[start..].char_indices().nth(index(column)?)?;
    Some((bundle.locate(start + within)?, rest))
}
