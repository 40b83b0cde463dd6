//! Macro calls among items. We expand them to see what they define, so that they can be dropped
//! like any item. The call itself stays in the bundle, unless it makes something that must be
//! edited, such as `mod name;`: then its expansion is written out.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;

use super::macros::std_macro_name;
use super::written_out::may_mix_up_variables;
use super::{Loader, Origin, Place};
use crate::bundler::index::{Call, GuardedInclude, Kind, Mentioned};
use crate::bundler::source::Wrapping;
use crate::bundler::syntax::attributes::Attributes;
use crate::bundler::syntax::{Tokens, limits};
use crate::bundler::table::NodeId;

/// Past either limit a call is simply kept, with all that it may name.
const MAX_DEPTH: usize = 128;
const MAX_TOKENS: usize = 2_000_000;

/// A call whose macro is found by its path, which takes the crate's imports.
pub struct WaitingCall {
    /// Its `node` is the call's own.
    place: Place,
    call: Call,
}

impl Loader<'_> {
    pub(super) fn call_among_items(
        &mut self,
        written: &syn::Macro,
        range: Range<usize>,
        attributes: &Attributes,
    ) -> Result<()> {
        let call = self.new_call(written);
        let name = std_macro_name(&call);
        let kind = if name == Some("compile_error") { Kind::Unnamed } else { Kind::Group };
        let node = self.add_node(kind, Some(range.clone()), attributes);
        match name {
            Some("compile_error") => {}
            Some("include") if self.at.origin == Origin::Written => {
                return self.in_node(node, |loader| loader.include_items(written, range));
            }
            _ if call.textual.is_empty() => {
                self.waiting_calls
                    .push(WaitingCall { place: Place { node, ..self.at.clone() }, call });
            }
            _ => return self.in_node(node, |loader| loader.expand(&call.textual.clone(), call)),
        }
        Ok(())
    }

    fn include_items(&mut self, call: &syn::Macro, mut range: Range<usize>) -> Result<()> {
        let node = &mut self.index.nodes[self.at.node];
        if let Some(condition) = node.condition.clone() {
            node.is_pinned = true;
            range.start = call.path.span().byte_range().start;
            self.index.guarded_includes.push(GuardedInclude {
                file: self.at.file,
                call: range.clone(),
                condition,
            });
        }
        self.include(call, range, Wrapping::Items)
    }

    /// Expands the waiting calls, whose expansions may bring new imports and new calls.
    pub(super) fn expand_waiting_calls(&mut self) {
        let mut has_progressed = true;
        while has_progressed {
            self.resolver().settle_imports(&self.imports);
            has_progressed = false;
            let waiting = std::mem::take(&mut self.waiting_calls);
            let resolved: Vec<_> =
                waiting.into_iter().map(|waiting| (self.macros_for(&waiting), waiting)).collect();
            for (macros, waiting) in resolved {
                if macros.is_empty() && std_macro_name(&waiting.call) != Some("thread_local") {
                    self.waiting_calls.push(waiting);
                    continue;
                }
                has_progressed = true;
                self.textual_macros.truncate(0);
                let place = Place { is_out_of_order: true, ..waiting.place };
                let result = self.in_place(place, |loader| loader.expand(&macros, waiting.call));
                result.unwrap_or_else(|error| self.fail(error));
            }
        }
        if !self.waiting_calls.is_empty() {
            for WaitingCall { place, call } in std::mem::take(&mut self.waiting_calls) {
                self.in_place(place, |loader| loader.keep_unexpanded(call));
            }
            self.resolver().settle_imports(&self.imports);
        }
    }

    fn macros_for(&self, waiting: &WaitingCall) -> Vec<NodeId> {
        let found = self.resolver().resolve_call(&waiting.call, waiting.place.scope);
        found.items().filter(|&node| self.index.as_macro(node).is_some()).collect()
    }

    /// Walks what `call` gives with each of `macros`; with none, it is std's `thread_local!`.
    fn expand(&mut self, macros: &[NodeId], call: Call) -> Result<()> {
        let rules: Vec<_> = macros
            .iter()
            .filter_map(|&node| Some(self.index.as_macro(node)?.rules.clone()))
            .collect();
        // A macro that never ends must use the budget up soon, however little each step gives.
        self.tokens_expanded += if self.at.macro_depth < MAX_DEPTH { 20 } else { MAX_TOKENS / 20 };
        let expansions = match &rules[..] {
            _ if self.at.macro_depth >= MAX_DEPTH || self.tokens_expanded > MAX_TOKENS => None,
            [] => Some(vec![with_final_semicolon(&call.arguments)]),
            rules => rules.iter().map(|rules| rules.expand(&call.arguments)).collect(),
        };
        let Some(files) = expansions.as_ref().and_then(|all| {
            all.iter().map(|tokens| self.parse_items(tokens)).collect::<Option<Vec<_>>>()
        }) else {
            self.keep_unexpanded(call);
            return Ok(());
        };
        let place = Place { macro_depth: self.at.macro_depth + 1, ..self.at.clone() };
        if let ([rules], Some([expansion])) = (&rules[..], expansions.as_deref())
            && let Some(range) = self.index.nodes[self.at.node].range.clone()
            && self.needs_editing(expansion)
            && !may_mix_up_variables(rules, &call.arguments, &files[0])
        {
            let text = self.text_of_items(&files[0]);
            return self.in_place(place, |loader| loader.write_out(range, text));
        }
        self.mention(Mentioned::Call(Box::new(call)));
        let place = Place {
            origin: Origin::Expansion,
            is_alternative: place.is_alternative || files.len() > 1,
            ..place
        };
        self.in_place(place, |loader| {
            files.iter().flat_map(|file| &file.items).for_each(|item| loader.item(item))
        });
        Ok(())
    }

    fn keep_unexpanded(&mut self, call: Call) {
        self.pin_unseen_items(self.at.node);
        self.mention(Mentioned::Call(Box::new(call)));
    }

    fn parse_items(&mut self, tokens: &TokenStream) -> Option<syn::File> {
        self.tokens_expanded += count(tokens.clone());
        limits::survey(tokens.clone()).ok()?;
        syn::parse2(tokens.clone()).ok()
    }
}

fn with_final_semicolon(statics: &TokenStream) -> TokenStream {
    let mut tokens = Tokens::new(statics.clone());
    if !tokens.follows_punct(tokens.0.len(), ';') {
        tokens.0.push(proc_macro2::Punct::new(';', proc_macro2::Spacing::Alone).into());
    }
    tokens.0.into_iter().collect()
}

fn count(tokens: TokenStream) -> usize {
    let size =
        |token| if let TokenTree::Group(group) = token { 1 + count(group.stream()) } else { 1 };
    tokens.into_iter().map(size).sum()
}
