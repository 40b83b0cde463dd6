//! A trait's method is called without the trait's name, but only where the trait is in scope. So a
//! call keeps the traits in scope that have such a method, and the imports that bring them there.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Shaker;
use super::members::Request;
use crate::bundler::index::{Kind, Meaning, Namespace, Visibility};
use crate::bundler::resolve::{GlobStep, Resolver, Viewer};
use crate::bundler::syntax::{Name, std_names};
use crate::bundler::table::{NodeId, ScopeId};

#[derive(Default)]
pub struct Traits {
    /// For each trait that no call has reached yet, what each of its impls needs besides it.
    implementors: FxHashMap<NodeId, Vec<Vec<NodeId>>>,
    asked: FxHashSet<Request>,
    bound: FxHashMap<ScopeId, Vec<Bound>>,
    in_scope: FxHashMap<ScopeId, Rc<InScope>>,
}

/// A name of one scope that may be a trait.
struct Bound {
    meaning: Meaning,
    import: Option<NodeId>,
    visibility: Visibility,
}

/// The traits in one scope, each with the imports that bring it.
#[derive(Default)]
struct InScope {
    ours: FxHashMap<NodeId, Vec<NodeId>>,
    /// Those whose members we cannot list.
    others: Vec<Unlisted>,
}

struct Unlisted {
    meaning: Meaning,
    route: Vec<NodeId>,
}

impl Traits {
    pub fn add_implementor(&mut self, implemented: NodeId, needs: Vec<NodeId>) {
        self.implementors.entry(implemented).or_default().push(needs);
    }

    fn in_scope(&mut self, resolver: Resolver, start: ScopeId) -> Rc<InScope> {
        let index = resolver.index;
        if let Some(known) = self.in_scope.get(&start) {
            return known.clone();
        }
        let mut found = InScope::default();
        let viewer = Viewer::Module(index.scopes[start].module);
        resolver.walk_globs(
            start,
            viewer,
            None,
            None,
            &mut |GlobStep { target, viewer, route, .. }| {
                if target.is_none_or(|scope| index.scopes[scope].has_unseen_items) {
                    found.others.push(Unlisted { meaning: Meaning::Unseen, route: route.to_vec() });
                }
                let Some(scope) = target else { return false };
                let bound =
                    self.bound.entry(scope).or_insert_with(|| possible_traits(resolver, scope));
                for Bound { meaning, import, .. } in
                    bound.iter().filter(|b| resolver.can_see(viewer, b.visibility))
                {
                    let route = route.iter().copied().chain(*import);
                    match meaning.item().map(|node| (node, &index.nodes[node].kind)) {
                        Some((node, Kind::Trait { has_unseen_members: false })) => {
                            found.ours.entry(node).or_default().extend(route)
                        }
                        _ => found
                            .others
                            .push(Unlisted { meaning: meaning.clone(), route: route.collect() }),
                    }
                }
                true
            },
        );
        self.in_scope.entry(start).or_insert(Rc::new(found)).clone()
    }
}

fn possible_traits(resolver: Resolver, scope: ScopeId) -> Vec<Bound> {
    let index = resolver.index;
    let mut found = Vec::new();
    for (name, bindings) in &index.scopes[scope].bindings {
        for binding in bindings {
            let import = binding.namespace.is_none().then_some(binding.node);
            let meanings = import.map_or(vec![Meaning::Item(binding.node)], |node| {
                resolver.import_meanings(node, Namespace::Type)
            });
            let may_be_trait = |meaning: &Meaning| match meaning {
                Meaning::Item(node) => matches!(index.nodes[*node].kind, Kind::Trait { .. }),
                Meaning::External(_) => true,
                Meaning::Builtin => false,
                Meaning::Unseen => !name.starts_with(char::is_lowercase),
            };
            let traits = meanings.into_iter().filter(may_be_trait);
            found.extend(traits.map(|meaning| Bound {
                meaning,
                import,
                visibility: binding.visibility,
            }));
        }
    }
    found
}

impl Shaker<'_> {
    pub(super) fn follow_trait_member(
        &mut self,
        name: &Name,
        arity: Option<usize>,
        scope: ScopeId,
    ) {
        let request = Request { name: name.clone(), arity, scope };
        if self.traits.asked.contains(&request) {
            return;
        }
        let named = self.members.of_traits.get(name).into_iter().flatten().copied();
        let members: Vec<_> =
            named.filter(|&member| self.members.fits(self.resolver, member, &request)).collect();
        self.traits.asked.insert(request);
        // Through a bound or `dyn`, a trait's members need no import.
        members.iter().for_each(|&member| self.keep_member(member));
        let traits: Vec<_> =
            members.iter().filter_map(|&member| self.index.nodes[member].parent).collect();
        for scope in self.index.scopes_around(scope) {
            self.use_traits_of(scope, &traits, name);
        }
    }

    fn use_traits_of(&mut self, scope: ScopeId, traits: &[NodeId], member: &str) {
        let in_scope = self.traits.in_scope(self.resolver, scope);
        for &node in traits {
            in_scope.ours.get(&node).into_iter().for_each(|route| self.use_trait(node, route));
        }
        for Unlisted { meaning, route } in &in_scope.others {
            match meaning {
                Meaning::Item(node) => self.use_trait(*node, route),
                Meaning::External(path) if !std_names::may_provide(path, member) => {}
                _ => route.iter().for_each(|&import| self.keep(import)),
            }
        }
    }

    /// The call can only be this trait's if a kept type implements it.
    fn use_trait(&mut self, node: NodeId, route: &[NodeId]) {
        for needs in self.traits.implementors.remove(&node).unwrap_or_default() {
            self.keep_when(needs, node);
        }
        route.iter().for_each(|&import| self.keep_when(vec![node], import));
    }
}
