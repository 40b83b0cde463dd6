//! Trait impls are used without being named. One is dropped only when its trait or its type is, or
//! a type in its header that inference could not have come up with.

use rustc_hash::FxHashMap;

use super::Shaker;
use crate::bundler::index::{HeaderArgument, Impl, Kind, Meaning, TypeHead};
use crate::bundler::resolve::Resolver;
use crate::bundler::table::{NodeId, ScopeId};

/// An impl of a trait, with its header resolved.
struct Header<'a> {
    node: NodeId,
    written: &'a Impl,
    traits: Vec<Meaning>,
    self_types: Vec<Meaning>,
}

/// Impls that are the same but for the type in one place.
#[derive(PartialEq, Eq, Hash)]
struct Family<'a> {
    traits: &'a [Meaning],
    self_types: &'a [Meaning],
    shape: &'a str,
}

impl Shaker<'_> {
    pub(super) fn add_impl_rules(&mut self) {
        let Shaker { index, resolver, .. } = *self;
        let mut headers = Vec::new();
        for (id, node) in index.nodes.iter() {
            let Kind::Impl(written) = &node.kind else { continue };
            match &written.trait_path {
                Some(path) => headers.push(Header {
                    node: id,
                    written,
                    traits: resolver.resolve_type(&TypeHead::Named(path.clone()), node.scope),
                    self_types: resolver.resolve_type(&written.self_type, node.scope),
                }),
                None if written.has_unseen_members => self.keep_with_owner(id, id),
                // An inherent impl is kept by its members.
                None => {}
            }
        }
        let mut family_sizes = FxHashMap::<Family, usize>::default();
        for header in headers.iter().filter(|header| !index.nodes[header.node].is_conditional) {
            for argument in &header.written.arguments {
                *family_sizes.entry(header.family(argument)).or_default() += 1;
            }
        }
        for header in &headers {
            let scope = index.nodes[header.node].scope;
            // With one impl `Convert<Unit> for u8`, rustc infers `Unit` where no code names it.
            // With two it cannot choose, so code that uses either has to name the type.
            let must_be_named = (header.written.arguments.iter()).filter(|&argument| {
                argument.is_trait_argument && header.has_siblings_in_std()
                    || family_sizes.get(&header.family(argument)).is_some_and(|&size| size > 1)
            });
            let needed: Vec<_> =
                must_be_named.filter_map(|argument| only_type(resolver, argument, scope)).collect();
            self.add_rules(header, &needed);
        }
    }

    fn add_rules(&mut self, header: &Header, needed: &[NodeId]) {
        let krate = self.index.root_node(self.index.krate(header.node));
        for self_type in &header.self_types {
            let types: Vec<_> = needed.iter().copied().chain(self_type.item()).collect();
            for implemented in header.traits.iter().map(Meaning::item) {
                self.keep_when(
                    types.iter().copied().chain(implemented).chain([krate]).collect(),
                    header.node,
                );
                implemented
                    .into_iter()
                    .for_each(|node| self.traits.add_implementor(node, types.clone()));
            }
        }
    }
}

impl Header<'_> {
    fn family<'a>(&'a self, argument: &'a HeaderArgument) -> Family<'a> {
        Family { traits: &self.traits, self_types: &self.self_types, shape: &argument.shape }
    }

    /// std has `From<T> for T`, and its own traits for its own types.
    fn has_siblings_in_std(&self) -> bool {
        let [Meaning::External(implemented)] = &self.traits[..] else { return false };
        implemented.last().is_some_and(|name| matches!(&**name, "From" | "TryFrom"))
            || matches!(self.self_types[..], [Meaning::External(_) | Meaning::Builtin])
    }
}

fn only_type(resolver: Resolver, argument: &HeaderArgument, scope: ScopeId) -> Option<NodeId> {
    match &resolver.resolve_type(&TypeHead::Named(argument.path.clone()), scope)[..] {
        [only] => only.item(),
        _ => None,
    }
}
