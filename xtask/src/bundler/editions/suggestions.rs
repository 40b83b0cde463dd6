//! The fixes that rustc suggests, as `cargo fix --edition` would apply them.

use std::collections::BTreeSet;

use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};

use super::build::{Build, CompileError};
use super::{Patch, RewrittenProgram, SourcePoint};
use crate::rustc::code_of;

/// Lints whose fixes are not needed. The first two flag what is only a warning, and the bundle
/// allows it. The others flag far more than changes, so we look for the changes ourselves.
const IGNORED: [&str; 5] = [
    "static_mut_refs",
    "unsafe_op_in_unsafe_fn",
    "edition_2024_expr_fragment_specifier",
    "if_let_rescope",
    "tail_expr_drop_order",
];

/// Lints whose fixes get the same result from another function.
const REPLACING_CALLS: [&str; 2] = ["array_into_iter", "boxed_slice_into_iter"];

/// Lints whose fixes write a call in another way, which moves it within its line.
const MOVING_CALLS: [&str; 2] = ["rust_2021_prelude_collisions", "rust_2024_prelude_collisions"];

/// A trait stands for a type without `dyn`.
const BARE_TRAIT: &str = "E0782";
/// An `impl Trait` keeps a lifetime that only edition 2024 lets it keep unasked.
const UNDECLARED_CAPTURE: &str = "E0700";

pub struct Fixes<'a> {
    program: RewrittenProgram<'a>,
    patches: Vec<Patch>,
    replaced_calls: BTreeSet<SourcePoint>,
    /// The starts of the lines in which a fix has moved a call.
    lines_with_moved_calls: BTreeSet<SourcePoint>,
}

impl<'a> Fixes<'a> {
    pub fn new(program: RewrittenProgram<'a>, patches: Vec<Patch>) -> Self {
        Self {
            program,
            patches,
            replaced_calls: BTreeSet::new(),
            lines_with_moved_calls: BTreeSet::new(),
        }
    }

    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    pub fn take_from_lints(&mut self, original: &Build) {
        for diagnostic in original.diagnostics() {
            let lint = code_of(diagnostic);
            let is_needed = !lint.is_empty() && !IGNORED.contains(&lint);
            let Some(fix) = fix_of(original, diagnostic).filter(|_| is_needed) else { continue };
            for patch in &fix {
                let spot = SourcePoint { file: patch.file, offset: patch.edit.range.start };
                if REPLACING_CALLS.contains(&lint) {
                    self.replaced_calls.insert(spot);
                } else if MOVING_CALLS.contains(&lint) {
                    self.lines_with_moved_calls.insert(self.line_of(spot));
                }
            }
            self.accept(fix);
        }
    }

    /// Takes the fixes that come with errors, and says whether any is new. Lints do not look into
    /// another crate's macros, and there are none for going back an edition.
    pub fn take_from_errors(&mut self, error: &CompileError) -> bool {
        let before = self.patches.len();
        for diagnostic in error.build.errors() {
            let fix =
                fix_of(&error.build, diagnostic).or_else(|| own_fix_of(&error.build, diagnostic));
            fix.into_iter().for_each(|fix| self.accept(fix));
        }
        self.patches.len() > before
    }

    /// Whether a fix calls another function at `spot` than the sources do.
    pub fn replaces_call(&self, spot: SourcePoint) -> bool {
        self.replaced_calls.contains(&spot)
    }

    /// A place for the call at `spot` that is the same with and without the fixes.
    pub fn steady_place(&self, spot: SourcePoint) -> SourcePoint {
        Some(self.line_of(spot))
            .filter(|line| self.lines_with_moved_calls.contains(line))
            .unwrap_or(spot)
    }

    fn line_of(&self, spot: SourcePoint) -> SourcePoint {
        SourcePoint { offset: self.program.sources[spot.file].line_start(spot.offset), ..spot }
    }

    /// Takes all parts of one fix, or none if it collides with another or is there already. A
    /// macro's body is flagged once for each call.
    fn accept(&mut self, fix: Vec<Patch>) {
        let collide = |new: &Patch, old: &Patch| {
            let (a, b) = (&new.edit.range, &old.edit.range);
            new.file == old.file && a.start < b.end && b.start < a.end
        };
        let is_known = fix.iter().all(|new| self.patches.contains(new));
        if !is_known && !fix.iter().any(|new| self.patches.iter().any(|old| collide(new, old))) {
            self.patches.extend(fix);
        }
    }
}

/// Fixes for a few errors on which rustc is sometimes silent.
fn own_fix_of(build: &Build, error: &Diagnostic) -> Option<Vec<Patch>> {
    error.spans.iter().find_map(|span| {
        let unit = build.unit_named(&span.file_name)?;
        let (start, end) = (span.byte_start as usize, span.byte_end as usize);
        let (offset, text) = match (code_of(error), unit.text.get(start..end)?) {
            ("", code) if code.starts_with("extern ") && code.ends_with('}') => (start, "unsafe "),
            (BARE_TRAIT, _) if span.is_primary => (start, "dyn "),
            (UNDECLARED_CAPTURE, code) if code.starts_with("impl ") => (end, " + '_"),
            _ => return None,
        };
        let SourcePoint { file, offset } = unit.copied_from(offset..offset)?;
        Some(vec![Patch::insertion(file, offset, text)])
    })
}

/// The first fix that rustc is sure of.
fn fix_of(build: &Build, diagnostic: &Diagnostic) -> Option<Vec<Patch>> {
    let is_sure = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
    };
    let mut helps = diagnostic
        .children
        .iter()
        .filter(|help| !help.spans.is_empty() && help.spans.iter().all(is_sure));
    let parts: Option<Vec<_>> =
        helps.next()?.spans.iter().map(|span| patches_of(build, span)).collect();
    Some(parts?.concat())
}

/// The smallest edits that make a suggested change, so that the bundle's other edits stay intact.
fn patches_of(build: &Build, span: &DiagnosticSpan) -> Option<Vec<Patch>> {
    let unit = build.unit_named(&span.file_name)?;
    let (start, end) = (span.byte_start as usize, span.byte_end as usize);
    let (old, new) = (unit.text.get(start..end)?, span.suggested_replacement.as_deref()?);
    let patch = |range: std::ops::Range<usize>, text: &str| {
        let SourcePoint { file, offset } = unit.copied_from(range.clone())?;
        Some(Patch::new(file, offset..offset + range.len(), text))
    };
    match new.split_once(old).filter(|_| !old.is_empty()) {
        Some((before, after)) => [(start, before), (end, after)]
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(offset, text)| patch(offset..offset, text))
            .collect(),
        None => Some(vec![patch(start..end, new)?]),
    }
}
