//! Macro calls inside a body are not expanded, yet an impl that one writes holds for the whole
//! program. So the code around such a call stays, even unused, while the impl may matter.

use proc_macro2::TokenStream;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Shaker;
use crate::bundler::index::{Call, Index, Kind, Meaning, Mention, Mentioned, Path, TypeHead};
use crate::bundler::syntax::words::Words;
use crate::bundler::syntax::{Name, Tokens, any_token};
use crate::bundler::table::{NodeId, ScopeId};

impl Shaker<'_> {
    pub(super) fn add_hidden_impl_rules(&mut self) {
        let index = self.index;
        let writers = impl_writers(index);
        let mut scopes_by_name = None;
        // Calls among items are expanded, or else pinned.
        for (id, node) in index.nodes.iter().filter(|(_, node)| !matches!(node.kind, Kind::Group)) {
            let mut names = FxHashSet::default();
            self.add_impl_words(&node.mentions, &writers, &mut names);
            // An impl needs a type or a trait of its own crate, and has to name it.
            for name in names {
                let declaring = scopes_by_name.get_or_insert_with(|| declaring_scopes(index));
                let head = TypeHead::Named(Path::single(name.clone()));
                for &scope in declaring.get(&name).into_iter().flatten() {
                    for owner in
                        self.resolver.resolve_type(&head, scope).iter().filter_map(Meaning::item)
                    {
                        if index.krate(owner) == index.krate(id) {
                            self.keep_when(vec![owner], id);
                            // If it is a trait, any type may have its methods through this impl.
                            self.traits.add_implementor(owner, Vec::new());
                        }
                    }
                }
            }
        }
    }

    /// Adds the words of each call among `mentions` that may write an impl.
    fn add_impl_words(
        &self,
        mentions: &[Mention],
        writers: &FxHashSet<NodeId>,
        names: &mut FxHashSet<Name>,
    ) {
        for Mention { scope, what } in mentions {
            let Mentioned::Call(call) = what else { continue };
            let called: Vec<_> = self.resolver.resolve_call(call, *scope).items().collect();
            match &call.as_std_macro {
                Some(inner) if called.is_empty() => self.add_impl_words(inner, writers, names),
                _ => names.extend(words_if_writing(self.index, call, called, writers)),
            }
        }
    }
}

/// The words of `call` and of all the macros that it leads to, if any of them writes an impl.
fn words_if_writing(
    index: &Index,
    call: &Call,
    mut macros: Vec<NodeId>,
    writers: &FxHashSet<NodeId>,
) -> FxHashSet<Name> {
    let is_writer =
        |name: &Name| index.macros_named(name).iter().any(|node| writers.contains(node));
    let arguments = Words::of(call.arguments.clone());
    let may_write = macros.iter().any(|node| writers.contains(node))
        || arguments.names.iter().any(is_writer)
        || arguments.names.contains("impl") && has_impl_item(call.arguments.clone());
    if !may_write {
        return FxHashSet::default();
    }
    let mut names = arguments.names;
    macros.extend(names.iter().flat_map(|name| index.macros_named(name)));
    while let Some(node) = macros.pop() {
        for name in index.as_macro(node).iter().flat_map(|found| &found.rules.words().names) {
            if names.insert(name.clone()) {
                macros.extend(index.macros_named(name));
            }
        }
    }
    names
}

/// The macros whose expansion may hold an impl, also through the macros that they name.
fn impl_writers(index: &Index) -> FxHashSet<NodeId> {
    let macros = || index.nodes.ids().filter_map(|id| Some((id, index.as_macro(id)?)));
    let mut writers: FxHashSet<_> = macros()
        .filter(|(_, found)| found.rules.bodies().any(has_impl_item))
        .map(|(id, _)| id)
        .collect();
    loop {
        let is_writer =
            |name: &Name| index.macros_named(name).iter().any(|node| writers.contains(node));
        let callers: Vec<_> = macros()
            .filter(|(id, found)| {
                !writers.contains(id) && found.rules.words().names.iter().any(is_writer)
            })
            .map(|(id, _)| id)
            .collect();
        if callers.is_empty() {
            return writers;
        }
        writers.extend(callers);
    }
}

/// Whether there is an `impl` that is not surely a type, as in `-> impl Iterator`.
fn has_impl_item(tokens: TokenStream) -> bool {
    any_token(tokens, &|tokens: &Tokens, at| {
        let follows_arrow = tokens.follows_punct(at, '>') && tokens.follows_punct(at - 1, '-');
        let is_type = follows_arrow || ":&<".chars().any(|sign| tokens.follows_punct(at, sign));
        tokens.is_word(at, "impl") && !is_type
    })
}

fn declaring_scopes(index: &Index) -> FxHashMap<Name, Vec<ScopeId>> {
    let mut scopes = FxHashMap::<Name, Vec<ScopeId>>::default();
    for (id, scope) in index.scopes.iter() {
        scope.bindings.keys().for_each(|name| scopes.entry(name.clone()).or_default().push(id));
    }
    scopes
}
