//! Brings crates of an older edition up to the bundle's, with the fixes that rustc suggests.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic};
use rustc_hash::FxHashMap;

use super::checker::Checker;
use super::lints::{self, Report};
use crate::bundler::plan::{Crate, Dependency, Plan};
use crate::bundler::source::{Action, Edit, normalize};
use crate::bundler::table::CrateId;

#[derive(Default)]
pub struct Upgrade {
    /// By canonical path. Offsets are into the bytes on disk, as rustc gives them.
    files: FxHashMap<PathBuf, Changes>,
    /// Why a crate could not be checked. That matters only if the bundle uses it.
    pub failures: FxHashMap<CrateId, String>,
}

#[derive(Default)]
struct Changes {
    patches: Vec<Patch>,
    objections: Vec<Objection>,
}

#[derive(Clone, PartialEq)]
struct Patch {
    range: Range<usize>,
    text: String,
}

struct Objection {
    offset: usize,
    message: String,
}

/// A file's text, ready to parse.
pub struct Upgraded {
    pub text: String,
    pub refusals: Vec<Edit>,
}

impl Upgrade {
    /// Starts no process when no crate is older than the bundle.
    pub fn find(plan: &Plan) -> Result<Self> {
        let is_older =
            |krate: &Crate| krate.target.edition < plan.edition && !krate.target.is_proc_macro();
        let mut needed = BTreeSet::new();
        for (id, krate) in plan.crates.iter().rev() {
            if is_older(krate) || needed.contains(&id) && !krate.target.is_proc_macro() {
                needed.insert(id);
                needed.extend(krate.dependencies.values().filter_map(
                    |dependency| match dependency {
                        Dependency::Bundled(id) => Some(*id),
                        Dependency::Provided(_) => None,
                    },
                ));
            }
        }
        let mut upgrade = Self::default();
        if !needed.is_empty() {
            let mut checker = Checker::new(plan)?;
            for id in needed.into_iter().filter(|&id| !plan.crates[id].target.is_proc_macro()) {
                upgrade.note(plan, id, &checker.check(id)?);
            }
        }
        Ok(upgrade)
    }

    /// The normalized text of the file at the canonical `path`, which holds `raw`.
    pub fn apply(&self, path: &Path, raw: &str) -> Upgraded {
        let Some(changes) = self.files.get(path) else {
            return Upgraded { text: normalize(raw), refusals: Vec::new() };
        };
        let refusals = changes.objections.iter().map(|objection| {
            let before = changes.patched(raw.get(..objection.offset).unwrap_or(raw));
            let offset = normalize(&before).len();
            Edit { range: offset..offset, action: Action::Refuse(objection.message.clone()) }
        });
        Upgraded { text: normalize(&changes.patched(raw)), refusals: refusals.collect() }
    }

    fn note(&mut self, plan: &Plan, id: CrateId, report: &Report) {
        let krate = &plan.crates[id];
        if !report.succeeded {
            self.failures.insert(id, failure(plan, id, &report.diagnostics));
        }
        for diagnostic in &report.diagnostics {
            if lints::lint_name(diagnostic).is_some_and(|lint| !lints::HARMLESS.contains(&lint)) {
                let message = lints::objection(
                    diagnostic,
                    &krate.package.name,
                    krate.target.edition,
                    plan.edition,
                );
                self.record(diagnostic, message);
            }
        }
    }

    fn record(&mut self, diagnostic: &Diagnostic, message: String) {
        if let Some((path, patches)) = fix_of(diagnostic)
            && self.files.entry(path).or_default().accept(patches)
        {
            return;
        }
        // Inside a macro, the call is what is kept or dropped.
        if let Some(span) = lints::places(diagnostic).last() {
            let changes = self.files.entry(canonical(&span.file_name)).or_default();
            changes.objections.push(Objection { offset: span.byte_start as usize, message });
        }
    }
}

impl Changes {
    /// Takes all parts of one fix, or none if they collide with another.
    fn accept(&mut self, fix: Vec<Patch>) -> bool {
        // A macro's body is flagged once for each call.
        if fix.iter().all(|patch| self.patches.contains(patch)) {
            return true;
        }
        let collide =
            |a: &Patch, b: &Patch| a.range.start < b.range.end && b.range.start < a.range.end;
        let is_clear = (fix.iter().enumerate()).all(|(at, patch)| {
            !self.patches.iter().chain(&fix[..at]).any(|other| collide(patch, other))
        });
        if is_clear {
            self.patches.extend(fix);
            self.patches.sort_by_key(|patch| (patch.range.start, patch.range.end));
        }
        is_clear
    }

    fn patched(&self, raw: &str) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for patch in &self.patches {
            let (Some(kept), Some(old)) =
                (raw.get(copied..patch.range.start), raw.get(patch.range.clone()))
            else {
                break;
            };
            text += kept;
            // Lines keep their numbers, for messages.
            if patch.text.matches('\n').count() == old.matches('\n').count()
                || patch.text.contains(['"', '/'])
            {
                text += &patch.text;
            } else {
                text += &patch.text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
                text.extend(old.matches('\n'));
            }
            copied = patch.range.end;
        }
        text + &raw[copied..]
    }
}

/// The first fix that rustc is sure of, with the file that it changes.
fn fix_of(diagnostic: &Diagnostic) -> Option<(PathBuf, Vec<Patch>)> {
    diagnostic.children.iter().find_map(|help| {
        let file = &help.spans.first()?.file_name;
        let patches = help.spans.iter().map(|span| {
            let is_sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
            let text = span
                .suggested_replacement
                .clone()
                .filter(|_| is_sure && span.file_name == *file)?;
            Some(Patch { range: span.byte_start as usize..span.byte_end as usize, text })
        });
        Some((canonical(file), patches.collect::<Option<_>>()?))
    })
}

fn failure(plan: &Plan, id: CrateId, diagnostics: &[Diagnostic]) -> String {
    let package = &plan.crates[id].package.name;
    let Some(error) = diagnostics.iter().find(|diagnostic| lints::is_error(diagnostic)) else {
        return format!("rustc stopped on `{package}` without a message; make `cargo check` pass");
    };
    let place = lints::places(error)
        .last()
        .map(|span| format!("{}:{}: ", plan.display(id, span.file_name.as_ref()), span.line_start));
    format!("{}`{package}` does not compile: {}", place.unwrap_or_default(), error.message)
}

fn canonical(file: &str) -> PathBuf {
    std::fs::canonicalize(file).unwrap_or_else(|_| file.into())
}
