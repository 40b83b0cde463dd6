//! A trait's method is called without the trait's name, but only where the trait is in scope. So a
//! call keeps the traits in scope that have such a method, and the imports that bring them there.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Shaker;
use super::members::MemberQuery;
use crate::bundler::index::{Kind, Meaning, Namespace, Visibility};
use crate::bundler::resolve::{GlobStep, Resolver, Viewer};
use crate::bundler::syntax::{Name, std_names};
use crate::bundler::table::{NodeId, ScopeId};

#[derive(Default)]
pub struct Traits {
    /// For each trait that no call has reached yet, what each of its impls needs besides it.
    implementors: FxHashMap<NodeId, Vec<Vec<NodeId>>>,
    asked: FxHashSet<MemberQuery>,
    bound: FxHashMap<ScopeId, Vec<Bound>>,
    in_scope: FxHashMap<ScopeId, Rc<InScope>>,
}

/// A name of one scope that may be a trait.
struct Bound {
    name: Name,
    meaning: Meaning,
    import: Option<NodeId>,
    visibility: Visibility,
}

/// The traits in one scope. Each comes with the imports that bring it, and with the namesakes on
/// the way, which hide it for as long as they are there.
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
                    let passed = route
                        .iter()
                        .flat_map(|&glob| index.scopes[index.nodes[glob].scope].bindings.keys());
                    let hiders = passed
                        .filter(|name| std_names::is_trait(name))
                        .flat_map(|name| namesakes(resolver, name, route));
                    let route = route.iter().copied().chain(hiders).collect();
                    found.others.push(Unlisted { meaning: Meaning::Unseen, route });
                }
                let Some(scope) = target else { return false };
                let bound =
                    self.bound.entry(scope).or_insert_with(|| possible_traits(resolver, scope));
                for Bound { name, meaning, import, .. } in
                    bound.iter().filter(|bound| resolver.can_see(viewer, bound.visibility))
                {
                    let route = route
                        .iter()
                        .copied()
                        .chain(*import)
                        .chain(namesakes(resolver, name, route));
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

/// What the modules that hold the globs of `route` have as `name`, and the imports that bring it.
fn namesakes(resolver: Resolver, name: &Name, route: &[NodeId]) -> Vec<NodeId> {
    let mut found = Vec::new();
    // `use Trait as _` hides nothing, and cannot be hidden.
    for &glob in route.iter().filter(|_| &**name != "_") {
        let scope = resolver.index.nodes[glob].scope;
        let meant = resolver.resolve_visible(scope, name, Namespace::Type, scope);
        found.extend(meant.items().chain(meant.route.iter().copied()));
    }
    found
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
                name: name.clone(),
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
        let query = MemberQuery { name: name.clone(), arity, scope };
        if self.traits.asked.contains(&query) {
            return;
        }
        let named = self.members.of_traits.get(name).into_iter().flatten().copied();
        let members: Vec<_> =
            named.filter(|&member| self.members.fits(self.resolver, member, &query)).collect();
        self.traits.asked.insert(query);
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
