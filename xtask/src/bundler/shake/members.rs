//! Methods and associated items of types. `Type::name` is exact; `value.name(…)` keeps the method
//! of every kept type that could be the one called.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Shaker;
use crate::bundler::index::{Kind, Meaning, Member, Namespace, Node};
use crate::bundler::plan::{BundlePlan, Dependency};
use crate::bundler::resolve::{MemberUse, Resolver, Viewer};
use crate::bundler::syntax::Name;
use crate::bundler::table::{CrateId, NodeId, ScopeId, Table};

#[derive(Default)]
pub struct Members {
    /// Members of inherent impls that no call has asked for yet.
    unasked: FxHashMap<Name, Vec<NodeId>>,
    /// By their type or trait; `None` where we cannot tell an impl's type.
    by_owner: FxHashMap<(Option<NodeId>, Name), Vec<NodeId>>,
    pub of_traits: FxHashMap<Name, Vec<NodeId>>,
    /// The types that each inherent impl may be for.
    owners: FxHashMap<NodeId, Vec<Option<NodeId>>>,
    asked: FxHashSet<MemberQuery>,
    /// The crates whose types each crate can know: itself and all below it.
    reach: Table<CrateId, FxHashSet<CrateId>>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct MemberQuery {
    pub name: Name,
    /// The number of arguments, for a method call.
    pub arity: Option<usize>,
    pub scope: ScopeId,
}

impl Members {
    pub fn new(plan: &BundlePlan, resolver: Resolver) -> Self {
        let index = resolver.index;
        let mut members = Self::default();
        for (id, krate) in plan.crates.iter() {
            let mut reach = FxHashSet::from_iter([id]);
            for dependency in krate.dependencies.values() {
                if let &Dependency::Bundled(below) = dependency {
                    reach.extend(&members.reach[below]);
                }
            }
            members.reach.push(reach);
        }
        for (id, node) in index.nodes.iter() {
            match (&node.kind, node.parent) {
                (Kind::Impl(block), _) if block.trait_path.is_none() => {
                    let types = resolver.resolve_type(&block.self_type, node.scope);
                    members.owners.insert(id, types.iter().map(Meaning::item).collect());
                }
                (Kind::Member(member), Some(parent)) => members.add(id, &member.name, parent),
                _ => {}
            }
        }
        members
    }

    fn add(&mut self, member: NodeId, name: &Name, parent: NodeId) {
        let (by_name, owners) = match self.owners.get(&parent) {
            Some(types) => (&mut self.unasked, types.clone()),
            None => (&mut self.of_traits, vec![Some(parent)]),
        };
        by_name.entry(name.clone()).or_default().push(member);
        owners
            .into_iter()
            .for_each(|owner| self.by_owner.entry((owner, name.clone())).or_default().push(member));
    }

    /// Whether `query` could mean the member at `node`.
    pub fn fits(&self, resolver: Resolver, node: NodeId, query: &MemberQuery) -> bool {
        let index = resolver.index;
        let Kind::Member(Member { method_arity, visibility, .. }) = &index.nodes[node].kind else {
            return false;
        };
        let scope = &index.scopes[query.scope];
        query.arity.is_none_or(|arity| *method_arity == Some(arity))
            && self.reach[scope.krate].contains(&index.krate(node))
            && resolver.can_see(Viewer::Module(scope.module), *visibility)
    }
}

impl Shaker<'_> {
    pub(super) fn follow_method(&mut self, name: &Name, arity: usize, scope: ScopeId) {
        self.ask_by_name(name, Some(arity), scope);
        self.offer_to_macros(std::slice::from_ref(name), &[], scope);
    }

    pub(super) fn follow_any_member(&mut self, name: &Name, scope: ScopeId) {
        self.ask_by_name(name, None, scope);
    }

    fn ask_by_name(&mut self, name: &Name, arity: Option<usize>, scope: ScopeId) {
        self.follow_trait_member(name, arity, scope);
        let query =
            MemberQuery { name: name.clone(), arity, scope: self.index.scopes[scope].module };
        if !self.members.unasked.contains_key(name) || self.members.asked.contains(&query) {
            return;
        }
        let candidates = self.members.unasked.remove(name).unwrap_or_default();
        let (asked, rest): (Vec<_>, _) = candidates
            .into_iter()
            .partition(|&node| self.members.fits(self.resolver, node, &query));
        self.members.unasked.insert(name.clone(), rest);
        self.members.asked.insert(query);
        asked.into_iter().for_each(|member| self.keep_member(member));
    }

    pub(super) fn follow_member(&mut self, used: &MemberUse, scope: ScopeId) {
        let owners = match used.owner.item().map(|node| &self.index.nodes[node]) {
            Some(Node { kind: Kind::Alias(target), scope, .. }) => {
                self.resolver.resolve_type(target, *scope)
            }
            _ => vec![used.owner.clone()],
        };
        if used.owner.item().is_some() && owners.contains(&Meaning::Unseen) {
            // An alias of a type that we cannot tell, such as `<A as B>::C`.
            return self.follow_any_member(&used.name, scope);
        }
        for owner in owners.iter().map(Meaning::item).chain([None]) {
            self.keep_members_of(owner, &used.name);
        }
        self.follow_trait_member(&used.name, None, scope);
    }

    /// The current impl defines `name`, so its trait must keep that member even if nothing calls it.
    pub(super) fn follow_override(&mut self, name: &Name) {
        let node = &self.index.nodes[self.current];
        let Kind::Impl(block) = &node.kind else { return };
        let Some(path) =
            block.trait_path.as_ref().filter(|_| self.members.of_traits.contains_key(name))
        else {
            return;
        };
        for implemented in self.resolver.resolve(path, Namespace::Type, node.scope).meanings {
            match implemented {
                Meaning::Item(owner) => self.keep_members_of(Some(owner), name),
                Meaning::Unseen => self.follow_trait_member(name, None, node.scope),
                Meaning::External(_) | Meaning::Builtin => {}
            }
        }
    }

    fn keep_members_of(&mut self, owner: Option<NodeId>, name: &Name) {
        for member in self.members.by_owner.remove(&(owner, name.clone())).unwrap_or_default() {
            self.keep_member(member);
        }
    }

    /// Keeps `member` if and when its type or trait is kept.
    pub(super) fn keep_member(&mut self, member: NodeId) {
        self.index.nodes[member]
            .parent
            .into_iter()
            .for_each(|parent| self.keep_with_owner(parent, member));
    }

    /// Keeps `node` with the trait at `parent`, or with the type that the impl there is for.
    pub(super) fn keep_with_owner(&mut self, parent: NodeId, node: NodeId) {
        let root = self.index.root_node(self.index.krate(parent));
        for owner in self.members.owners.get(&parent).cloned().unwrap_or(vec![Some(parent)]) {
            self.keep_when(vec![owner.unwrap_or(root)], node);
        }
    }
}
