//! Rust's name resolution: what a path means, and which imports it passes through.
//!
//! A name can have several meanings, since the judge decides some `cfg`s.

mod globs;
mod imports;

pub use globs::{GlobStep, Viewer};
pub use imports::ImportTable;

use super::index::{Call, Index, Kind, Meaning, Namespace, Path, TypeHead};
use super::syntax::{Name, marked_crate, std_names};
use super::table::{NodeId, ScopeId};

/// Answers questions about the names in an index, which it never changes.
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub index: &'a Index,
    imports: &'a ImportTable,
}

#[derive(Default)]
pub struct Resolution {
    pub meanings: Vec<Meaning>,
    /// The modules, types and imports on the way.
    pub route: Vec<NodeId>,
    /// Private items that keep a glob's name from getting through, so must not be dropped.
    pub hiders: Vec<NodeId>,
    /// Segments that follow a type or trait, such as the `new` of `Grid::new`.
    pub members: Vec<MemberUse>,
    /// The first segment was found outside its module, in one of the crate's preludes.
    pub from_prelude: Option<Meaning>,
    /// Scopes on the way in which a macro may have defined the name.
    pub blind_spots: Vec<ScopeId>,
    /// What was found hides every other meaning, whatever the judge decides.
    is_certain: bool,
}

pub struct MemberUse {
    pub owner: Meaning,
    pub name: Name,
}

impl Resolution {
    pub fn of(meaning: Meaning) -> Self {
        Self { meanings: vec![meaning], ..Self::default() }
    }

    /// Only what keeps the name from meaning anything else.
    pub fn into_hiders(self) -> Self {
        Self { hiders: self.hiders, ..Self::default() }
    }

    pub fn items(&self) -> impl Iterator<Item = NodeId> {
        self.meanings.iter().filter_map(Meaning::item)
    }

    fn add(&mut self, meaning: Meaning) {
        if !self.meanings.contains(&meaning) {
            self.meanings.push(meaning);
        }
    }
}

/// One name being looked for.
#[derive(Clone, Copy)]
struct Query<'a> {
    name: &'a Name,
    namespace: Namespace,
    /// The module that the path is written in.
    from: ScopeId,
    /// The import being resolved, which cannot see itself.
    import: Option<NodeId>,
    /// A private item that a path names outright is found, for rustc to say that it is private.
    finds_private: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index, imports: &'a ImportTable) -> Self {
        Self { index, imports }
    }

    pub fn resolve(&self, path: &Path, namespace: Namespace, scope: ScopeId) -> Resolution {
        self.resolve_for(path, namespace, scope, None)
    }

    fn resolve_for(
        &self,
        path: &Path,
        namespace: Namespace,
        scope: ScopeId,
        import: Option<NodeId>,
    ) -> Resolution {
        let mut found = Resolution::default();
        let from = self.index.scopes[scope].module;
        for (at, name) in path.segments.iter().enumerate() {
            let is_last = at + 1 == path.segments.len();
            let namespace = if is_last { namespace } else { Namespace::Type };
            let query = Query { name, namespace, from, import, finds_private: import.is_none() };
            if at == 0 {
                self.find_head(query, path.is_global, scope, &mut found);
            }
            for owner in if at == 0 { Vec::new() } else { std::mem::take(&mut found.meanings) } {
                found.route.extend(owner.item());
                self.find_within(owner, query, &mut found);
            }
            if at == 0 && !is_last && found.meanings.is_empty() {
                // `Vec::new` or `u8::zero`: a trait of ours may give the member.
                found.add(Meaning::Unseen);
            }
        }
        found
    }

    /// What `module::name` means, of the things that code in `from` may use.
    pub fn resolve_visible(
        &self,
        module: ScopeId,
        name: &Name,
        namespace: Namespace,
        from: ScopeId,
    ) -> Resolution {
        let mut found = Resolution::default();
        let from = self.index.scopes[from].module;
        self.find_in_scope(
            module,
            Query { name, namespace, from, import: None, finds_private: false },
            &mut found,
        );
        found
    }

    /// The macros that a call may mean.
    pub fn resolve_call(&self, call: &Call, scope: ScopeId) -> Resolution {
        let is_certain = call.textual.iter().any(|&node| !self.index.nodes[node].is_conditional);
        let mut found = match is_certain {
            true => Resolution::default(),
            false => self.resolve(&call.path, Namespace::Macro, scope),
        };
        let late =
            call.path.as_name().into_iter().flat_map(|name| self.index.macros_named(name)).filter(
                |&&node| {
                    self.index.krate(node) == self.index.scopes[scope].krate
                        && self.index.as_macro(node).is_some_and(|m| m.is_late || call.is_late)
                },
            );
        call.textual.iter().chain(late).for_each(|&node| found.add(Meaning::Item(node)));
        found
    }

    /// The types or traits that `head` may be, through any aliases.
    pub fn resolve_type(&self, head: &TypeHead, scope: ScopeId) -> Vec<Meaning> {
        self.resolve_type_within(head, scope, &mut Vec::new())
    }

    /// `aliases` are those being followed: a cycle among them is rustc's to report.
    fn resolve_type_within(
        &self,
        head: &TypeHead,
        scope: ScopeId,
        aliases: &mut Vec<NodeId>,
    ) -> Vec<Meaning> {
        let paths = match head {
            TypeHead::Named(path) => std::slice::from_ref(path),
            TypeHead::Object(paths) => paths,
            TypeHead::Builtin => return vec![Meaning::Builtin],
            TypeHead::Unknown => return vec![Meaning::Unseen],
        };
        let mut types = Vec::new();
        for path in paths {
            let found = self.resolve(path, Namespace::Type, scope);
            if found.meanings.is_empty() {
                // std's prelude, unless it is a member of a type.
                let is_prelude = path.as_name().is_some();
                types.push(if is_prelude {
                    Meaning::External(path.segments[..].into())
                } else {
                    Meaning::Unseen
                });
            }
            for meaning in found.meanings {
                match meaning.item().map(|node| (node, &self.index.nodes[node])) {
                    Some((id, _)) if aliases.contains(&id) => types.push(Meaning::Unseen),
                    Some((id, node)) => match &node.kind {
                        Kind::Alias(target) => {
                            aliases.push(id);
                            types.extend(self.resolve_type_within(target, node.scope, aliases));
                            aliases.pop();
                        }
                        Kind::Type { .. } | Kind::Trait { .. } => types.push(meaning),
                        // A module named `u8` does not hide the type.
                        _ => types.push(Meaning::Unseen),
                    },
                    None => types.push(meaning),
                }
            }
        }
        types
    }

    /// The first segment: blocks from the inside out, the module, then the preludes.
    fn find_head(&self, query: Query, is_global: bool, scope: ScopeId, found: &mut Resolution) {
        let krate = self.index.scopes[scope].krate;
        let keyword_module = match &**query.name {
            "crate" => Some(self.index.crates[krate].root),
            "self" => Some(query.from),
            "super" => self.index.scopes[query.from].parent,
            name => (marked_crate(name).filter(|&marked| marked <= krate))
                .map(|marked| self.index.crates[marked].root),
        };
        if let Some(module) = keyword_module {
            if query.namespace == Namespace::Type {
                found.add(Meaning::Item(self.index.scopes[module].node));
            }
            return;
        }
        for scope in self.index.scopes_around(scope).filter(|_| !is_global) {
            self.find_in_scope(scope, query, found);
            if found.is_certain {
                return;
            }
        }
        if found.items().next().is_none() {
            self.find_in_preludes(query, found);
        }
    }

    fn find_in_preludes(&self, query: Query, found: &mut Resolution) {
        let krate = &self.index.crates[self.index.scopes[query.from].krate];
        match query.namespace {
            Namespace::Type => {
                let Some(meaning) = krate.extern_prelude.get(query.name) else { return };
                if found.meanings == [Meaning::Unseen] && found.blind_spots.is_empty() {
                    // A glob from std that might have had the name is not where it comes from.
                    *found = std::mem::take(found).into_hiders();
                }
                found.from_prelude = Some(meaning.clone());
                found.add(meaning.clone());
            }
            Namespace::Value => {}
            // A later `#[macro_use]` hides an earlier one.
            Namespace::Macro => {
                for used in krate.macro_uses.iter().rev() {
                    let Some(root) = used.krate.item() else { continue };
                    if used.only.is_empty() || used.only.contains(query.name) {
                        let exported = self.resolve_visible(
                            self.index.nodes[root].scope,
                            query.name,
                            query.namespace,
                            query.from,
                        );
                        found.from_prelude = exported.items().next().map(Meaning::Item);
                        if found.from_prelude.is_some() {
                            found.route.extend(exported.route);
                        }
                        exported.meanings.into_iter().for_each(|meaning| found.add(meaning));
                    }
                    if found.from_prelude.is_some() {
                        break;
                    }
                }
            }
        }
    }

    /// A later segment, inside what the segments before it mean.
    fn find_within(&self, owner: Meaning, query: Query, found: &mut Resolution) {
        match (&owner, owner.item().map(|node| &self.index.nodes[node].kind)) {
            (_, Some(&Kind::Module(module))) => {
                if &**query.name == "super" {
                    let parent = self.index.scopes[module].parent;
                    found
                        .meanings
                        .extend(parent.map(|parent| Meaning::Item(self.index.scopes[parent].node)));
                    return;
                }
                let before = found.meanings.len();
                self.find_in_scope(module, query, found);
                // `u8::zero` falls back to the type where a module `u8` has no `zero`.
                if found.meanings.len() > before
                    || !std_names::is_module(&self.index.scopes[module].name)
                {
                    return;
                }
            }
            (_, Some(&Kind::Type { variants: Some(variants) })) => {
                self.find_in_scope(variants, query, found)
            }
            (Meaning::External(path), _) => {
                found.add(Meaning::External(path.iter().chain([query.name]).cloned().collect()));
            }
            (Meaning::Unseen, _) => found.add(Meaning::Unseen),
            _ => {}
        }
        found.members.push(MemberUse { owner, name: query.name.clone() });
    }

    /// The names that `scope` declares or imports, its globs included.
    fn find_in_scope(&self, start: ScopeId, query: Query, found: &mut Resolution) {
        let mut outside = Vec::new();
        let mut has_found_item = false;
        self.walk_globs(
            start,
            Viewer::Module(query.from),
            query.import,
            Some(query.name),
            &mut |step| {
                let GlobStep { target, viewer, route, is_conditional } = step;
                let Some(scope) = target else {
                    outside.extend_from_slice(route);
                    return false;
                };
                let mut hides_globs = false;
                for binding in
                    self.index.scopes[scope].bindings.get(query.name).into_iter().flatten()
                {
                    if Some(binding.node) == query.import {
                        continue;
                    }
                    let bound = self.bound_meanings(binding, query.namespace);
                    hides_globs |= bound.is_certain;
                    let is_named = route.is_empty() && query.finds_private;
                    if bound.meanings.is_empty() {
                        continue;
                    }
                    if !is_named && !self.can_see(viewer, binding.visibility) {
                        if self.globs_may_give(scope, viewer, query.name) {
                            found.hiders.push(binding.node);
                        }
                        continue;
                    }
                    found.is_certain |= bound.is_certain && !is_conditional;
                    has_found_item |= bound.is_certain && !is_conditional;
                    found.route.extend_from_slice(route);
                    found.route.extend(binding.namespace.is_none().then_some(binding.node));
                    bound.meanings.into_iter().for_each(|meaning| found.add(meaning));
                }
                if !hides_globs && self.index.scopes[scope].has_unseen_items {
                    outside.extend_from_slice(route);
                    found.blind_spots.push(scope);
                }
                !hides_globs
            },
        );
        if !has_found_item && (!outside.is_empty() || !found.blind_spots.is_empty()) {
            found.route.extend(outside);
            found.add(Meaning::Unseen);
        }
    }
}
