//! `$x:pat` takes more from edition 2021 on, and `$x:expr` from 2024 on, so a call may pick another
//! rule of its macro once that is in the bundle.

use std::collections::BTreeSet;

use anyhow::Result;
use proc_macro2::TokenStream;

use super::{Patch, RewrittenProgram, SourcePoint};
use crate::bundler::index::Mentioned;
use crate::bundler::syntax::{Tokens, name_of};
use crate::bundler::table::NodeId;

/// How many macro calls are followed from each written one.
const MAX_EXPANSIONS: usize = 2_000;

/// Pins the fragments of the older macros that need it, and refuses a call of a newer one that the
/// bundle's edition would read differently.
pub fn keep_rule_choices(program: RewrittenProgram) -> Result<Vec<Patch>> {
    let RewrittenProgram { index, usage, plan, .. } = program;
    let mut to_pin = BTreeSet::new();
    for (id, node) in index.nodes.iter().filter(|&(id, _)| usage.is_live(id)) {
        for mention in &node.mentions {
            let Mentioned::Call(call) = &mention.what else { continue };
            let mut walk = Walk {
                program,
                waiting: Vec::new(),
                changed: BTreeSet::new(),
                doubtful: BTreeSet::new(),
            };
            let found = program.resolver.resolve_call(call, mention.scope);
            walk.waiting.extend(found.items().map(|called| (called, call.arguments.clone())));
            walk.add_calls_in(call.arguments.clone());
            walk.run();
            let can_pin = |&called: &NodeId| {
                program.edition_of(index.krate(called)) < plan.edition
                    && index.nodes[called].range.is_some()
            };
            if let Some(&called) = walk.changed.iter().find(|called| !can_pin(called)) {
                return Err(program.refusal(written_spot(program, called), &format!(
                    "this macro would take another rule for a call near {}; put that argument in brackets",
                    program.sources[node.file].location(written_spot(program, id).offset)
                )));
            }
            to_pin.extend(walk.changed.into_iter().chain(walk.doubtful).filter(can_pin));
        }
    }
    Ok(to_pin.into_iter().flat_map(|called| pin(program, called)).collect())
}

/// Follows one written call through the macros that it leads to.
struct Walk<'a> {
    program: RewrittenProgram<'a>,
    /// Each macro with the arguments that it is called with.
    waiting: Vec<(NodeId, TokenStream)>,
    changed: BTreeSet<NodeId>,
    doubtful: BTreeSet<NodeId>,
}

impl Walk<'_> {
    fn run(&mut self) {
        for _ in 0..MAX_EXPANSIONS {
            let Some((called, arguments)) = self.waiting.pop() else { return };
            let Some(rules) = self.program.index.as_macro(called).map(|found| &found.rules) else {
                continue;
            };
            let Some(expansion) = rules.expand(&arguments) else {
                self.doubtful.insert(called);
                continue;
            };
            if rules.changing_specifiers(self.program.plan.edition).next().is_some() {
                let in_bundle = rules.expand_as(self.program.plan.edition, &arguments);
                if in_bundle.is_none_or(|other| other.to_string() != expansion.to_string()) {
                    self.changed.insert(called);
                }
            }
            self.add_calls_in(expansion);
        }
    }

    fn add_calls_in(&mut self, stream: TokenStream) {
        let tokens = Tokens::new(stream);
        for at in 0..tokens.0.len() {
            if let Some((name, arguments)) = tokens.ident(at).zip(tokens.macro_arguments(at)) {
                let named = self.program.index.macros_named(&name_of(name)).iter();
                let used = named.filter(|&&node| self.program.usage.is_live(node));
                self.waiting.extend(used.map(|&node| (node, arguments.stream())));
            }
            tokens.group(at).into_iter().for_each(|group| self.add_calls_in(group.stream()));
        }
    }
}

/// Respells the macro's fragments with the names that mean the same in every edition.
fn pin(program: RewrittenProgram, called: NodeId) -> Vec<Patch> {
    let file = program.index.nodes[called].file;
    let specifiers = program
        .index
        .as_macro(called)
        .into_iter()
        .flat_map(|found| found.rules.changing_specifiers(program.plan.edition));
    let respell = |range: std::ops::Range<usize>| {
        let is_pattern = &program.sources[file].text[range.clone()] == "pat";
        Patch::new(file, range, if is_pattern { "pat_param" } else { "expr_2021" })
    };
    specifiers.map(|span| respell(span.byte_range())).collect()
}

fn written_spot(program: RewrittenProgram, node: NodeId) -> SourcePoint {
    let mut around = program.index.nodes_around(node).map(|around| &program.index.nodes[around]);
    let written = around
        .find_map(|node| Some(SourcePoint { file: node.file, offset: node.range.as_ref()?.start }));
    written.unwrap_or(SourcePoint { file: program.index.nodes[node].file, offset: 0 })
}
