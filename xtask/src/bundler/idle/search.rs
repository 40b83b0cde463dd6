//! Proposes removals until rustc confirms that the smaller text is the same program.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

use super::blame::{self, Blame};
use super::catalogue::Catalogue;
use super::configurations::{Configuration, Configurations};
use super::lookahead::{Course, Lookahead, Trial};
use super::oracle::{Outcome, RECURSION_LINT};
use super::outline::{Kind, Names, Outline, Pieces};
use super::program::CompiledProgram;
use super::proposal::{Findings, propose};
use super::trial::TrialText;
use super::{Likeness, pinned, running};
use crate::rustc::{call_chain, code_of, primary_spans};

/// The last confirmed proposal stands after this many, however much might still go.
const MOST_PROPOSALS: usize = 24;

/// How many configurations see a proposal at first. The others see it only if these confirm it.
const FIRST_BATCH: usize = 2;

/// The whole bundle in one configuration.
struct Reference {
    flags: Vec<String>,
    program: CompiledProgram,
    unused: Pieces,
    /// The functions that call themselves in the user's own sources.
    recursions: BTreeSet<Vec<usize>>,
}

enum Verdict {
    /// With the pieces that are now unused in every configuration.
    Same(Pieces),
    Rejected(Vec<Diagnostic>),
    /// With the lines of the functions that changed.
    Changed(BTreeSet<usize>),
    /// With the functions that now call themselves, and the macro calls that make them.
    Recursive(Pieces),
}

pub struct Search<'a> {
    rustc: Lookahead<'a>,
    outline: &'a Outline,
    text: &'a TrialText<'a>,
    references: Vec<Reference>,
    findings: Findings,
    /// The pieces that run or are pinned, which stay whatever a lint says.
    fixed: Pieces,
}

impl<'a> Search<'a> {
    /// Asks rustc what runs. `None` if the bundle does not compile, which is the check's to report.
    pub fn start(
        outline: &'a Outline,
        text: &'a TrialText,
        configurations: &Configurations,
        mut rustc: Lookahead<'a>,
        likeness: Likeness,
    ) -> Result<Option<Self>> {
        // With assertions on, the program has all the functions that it has with them off.
        let has_assertions =
            likeness != Likeness::SameBuild && text.whole().contains("debug_assert");
        let assertions =
            format!("-Cdebug-assertions={}", if has_assertions { "on" } else { "off" });
        let trial = |configuration: &Configuration| Trial {
            kept: outline.pieces.ids().collect(),
            flags: configuration.flags().chain([assertions.clone()]).collect(),
        };
        let trials: Vec<_> = configurations.to_try().iter().map(trial).collect();
        let outcomes = rustc.answer(trials.clone())?;

        let (mut references, mut compiled) = (Vec::new(), Vec::new());
        for ((configuration, trial), outcome) in
            configurations.to_try().iter().zip(trials).zip(outcomes)
        {
            match outcome {
                Outcome::Compiled { program, lints } => {
                    let unused = blame::unused(outline, &lints);
                    let recursions = recursions(&lints);
                    references.push(Reference { flags: trial.flags, program, unused, recursions });
                    compiled.push(configuration);
                }
                Outcome::Rejected(_) if references.is_empty() => return Ok(None),
                // It may need another platform's std.
                Outcome::Rejected(_) => {}
            }
        }

        let catalogue = Catalogue::new(outline);
        let functions = references.iter().flat_map(|it| it.program.running_functions()).collect();
        let running = running::pieces(&catalogue, text, &functions);
        let fixed = &running | &pinned::find(&catalogue, &configurations.unseen(&compiled));
        let findings = Findings {
            unused: common(references.iter().map(|reference| reference.unused.clone())),
            keeps_overrides: likeness == Likeness::OtherRelease,
            needed: fixed.clone(),
            running,
        };
        Ok(Some(Self { rustc, outline, text, references, findings, fixed }))
    }

    /// Goes on to the smallest text that rustc confirms.
    pub fn finish(mut self) -> Result<Course> {
        let catalogue = Catalogue::new(self.outline);
        let mut confirmed: Pieces = self.outline.pieces.ids().collect();
        for _ in 0..MOST_PROPOSALS {
            let kept = propose(&catalogue, &self.findings);
            if kept == confirmed {
                break;
            }
            let blame = Blame { catalogue: &catalogue, kept: &kept };
            let has_learnt = match self.judge(&kept)? {
                Verdict::Same(unused) => {
                    self.forget(unused);
                    confirmed = kept;
                    continue;
                }
                Verdict::Rejected(errors) => self.mend(&blame, errors),
                Verdict::Changed(lines) => {
                    self.restore(blame.related_to(&self.text.pieces_on(&lines)))
                }
                Verdict::Recursive(pieces) => self.restore(blame.namesakes_of(&pieces)),
            };
            if !has_learnt && !self.restore(blame.unnamed()) {
                break;
            }
        }
        Ok(Course { trials: self.rustc.finish(), kept: confirmed })
    }

    fn judge(&mut self, kept: &Pieces) -> Result<Verdict> {
        let trial = |it: &Reference| Trial { kept: kept.clone(), flags: it.flags.clone() };
        let (first, others) = self.references.split_at(FIRST_BATCH.min(self.references.len()));
        let mut unused = Vec::new();
        for batch in [first, others] {
            let outcomes = self.rustc.answer(batch.iter().map(trial).collect())?;
            for (reference, outcome) in batch.iter().zip(outcomes) {
                match outcome {
                    Outcome::Rejected(errors) => return Ok(Verdict::Rejected(errors)),
                    Outcome::Compiled { program, lints } => {
                        if let Some(lines) = reference.program.differences(&program) {
                            return Ok(Verdict::Changed(lines));
                        }
                        let new = &recursions(&lints) - &reference.recursions;
                        if !new.is_empty() {
                            let pieces = new.iter().flatten().filter_map(|&at| self.outline.at(at));
                            return Ok(Verdict::Recursive(pieces.collect()));
                        }
                        unused.push(blame::unused(self.outline, &lints));
                    }
                }
            }
        }
        Ok(Verdict::Same(common(unused.into_iter())))
    }

    /// Notes that rustc calls `pieces` unused. If one was put back by a wrong guess, it goes again,
    /// and so do its impls. That happens once for each, so the search cannot go round in circles.
    fn forget(&mut self, pieces: Pieces) {
        let (outline, Findings { needed, unused, .. }) = (self.outline, &mut self.findings);
        let news: Pieces = pieces.into_iter().filter(|&id| unused.insert(id)).collect();
        let types = news.iter().map(|&id| &outline[id]);
        let types = types.filter(|piece| matches!(piece.kind, Kind::Type | Kind::Trait));
        let names: Names = types.filter_map(|piece| piece.name.clone()).collect();
        let is_gone = |id| {
            let header = outline[id].header();
            let mut named = header.into_iter().flat_map(|it| it.of_trait.iter().chain(&it.types));
            news.contains(&id) || named.any(|name| names.contains(name))
        };
        needed.retain(|id| self.fixed.contains(id) || !outline.lineage(*id).any(is_gone));
    }

    /// Learns what it can from `errors`, and returns whether that is anything.
    fn mend(&mut self, blame: &Blame, mut errors: Vec<Diagnostic>) -> bool {
        let Findings { needed, unused, .. } = &mut self.findings;
        let mut dropped = Pieces::default();
        errors.retain(|error| {
            let dispensable = blame.dispensable(error).filter(|id| !needed.contains(id));
            dropped.extend(dispensable);
            dispensable.is_none()
        });
        let has_dropped = !dropped.is_subset(unused);
        unused.extend(&dropped);
        // A supertrait that is not met is reported again for each trait that builds on it.
        if has_dropped && dropped.iter().any(|&id| !self.outline[id].is_import()) {
            return true;
        }
        self.restore(blame.for_errors(&errors))
            || has_dropped
            || self.restore(blame.list_entries(&errors))
            || self.restore(blame.related_to(&blame::places(self.outline, &errors)))
    }

    /// Keeps `pieces` from now on, and returns whether any was not already needed.
    fn restore(&mut self, pieces: Pieces) -> bool {
        let is_news = !pieces.is_subset(&self.findings.needed);
        self.findings.needed.extend(pieces);
        is_news
    }
}

/// For each function that `lints` call recursive, its offset and those of the macro calls that make it.
fn recursions(lints: &[Diagnostic]) -> BTreeSet<Vec<usize>> {
    let recursive = lints.iter().filter(|lint| code_of(lint) == RECURSION_LINT);
    let offsets = |span| call_chain(span).map(|span| span.byte_start as usize).collect();
    recursive.flat_map(primary_spans).map(offsets).collect()
}

fn common(sets: impl Iterator<Item = Pieces>) -> Pieces {
    sets.reduce(|left, right| &left & &right).unwrap_or_default()
}
