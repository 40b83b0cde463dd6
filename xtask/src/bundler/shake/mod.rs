//! Finds the code that is used: start at `main`, and keep what kept code mentions.
//!
//! Paths are resolved exactly. Where that takes types (method calls) or expansion (macro
//! arguments), everything that the name could mean is kept: too much is the safe side.

mod hidden_impls;
mod impls;
mod macros;
mod members;
mod patterns;
mod procedural;
mod roots;
mod traits;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{Index, Kind, Meaning, Mention, Mentioned, Namespace, Path, Statement};
use super::plan::BundlePlan;
use super::resolve::{Resolution, Resolver};
use super::syntax::{Name, std_names};
use super::table::{CrateId, FileId, NodeId, ScopeId, Table};

/// What is kept, and what the kept code needs in order to compile in one file.
#[derive(Default)]
pub struct Usage {
    live: Table<NodeId, bool>,
    /// Names that came from a crate's preludes, which its modules no longer have.
    pub prelude_uses: BTreeSet<PreludeUse>,
    /// The files that call each macro.
    pub callers: BTreeMap<NodeId, BTreeSet<FileId>>,
    /// The modules that call each macro by its bare name.
    pub bare_callers: BTreeMap<NodeId, BTreeSet<ScopeId>>,
    /// The bare macro names that libraries may use.
    pub library_macro_names: FxHashSet<Name>,
    /// Calls of macros that expand to nothing.
    pub idle_statements: Vec<Statement>,
    /// The crates that rustc would link, because some code names them, used or not.
    pub linked_crates: FxHashSet<CrateId>,
    /// Those of them that are named as if for their effect alone: `extern crate x`, `use x as _`.
    pub side_effect_crates: FxHashSet<CrateId>,
    /// The crates outside the bundle that kept code names.
    pub external_crates: BTreeSet<Name>,
    /// Those of them that a kept crate takes macros from with `#[macro_use]`.
    pub external_macro_crates: BTreeSet<Name>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PreludeUse {
    pub module: ScopeId,
    pub name: Name,
    pub meaning: Meaning,
}

impl Usage {
    pub fn is_live(&self, node: NodeId) -> bool {
        self.live[node]
    }
}

pub fn find_used(plan: &BundlePlan, resolver: Resolver, keep_unused: bool) -> Usage {
    let index = resolver.index;
    let mut shaker = Shaker {
        plan,
        index,
        resolver,
        usage: Usage { live: index.nodes.ids().map(|_| false).collect(), ..Usage::default() },
        queue: Vec::new(),
        current: index.root_node(plan.binary),
        rules: FxHashMap::default(),
        members: members::Members::new(plan, resolver),
        traits: traits::Traits::default(),
        constant_names: patterns::constant_names(resolver),
        sites: FxHashMap::default(),
    };
    shaker.keep_roots(keep_unused);
    shaker.add_impl_rules();
    shaker.add_hidden_impl_rules();
    shaker.process_queue();
    shaker.keep_derives_for_missing_names();
    shaker.process_queue();
    shaker.usage
}

struct Shaker<'a> {
    plan: &'a BundlePlan,
    index: &'a Index,
    resolver: Resolver<'a>,
    usage: Usage,
    queue: Vec<NodeId>,
    /// The node whose mentions are being followed.
    current: NodeId,
    /// Each rule is filed under one of its conditions that is not kept yet.
    rules: FxHashMap<NodeId, Vec<Rule>>,
    members: members::Members,
    traits: traits::Traits,
    /// The names that may mean a constant in some scope.
    constant_names: FxHashSet<Name>,
    sites: FxHashMap<ScopeId, macros::Site>,
}

/// Keep `node` once all of `conditions` are kept.
struct Rule {
    conditions: Vec<NodeId>,
    node: NodeId,
}

impl Shaker<'_> {
    fn keep(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.usage.live[node], true) {
            self.queue.push(node);
        }
    }

    fn keep_when(&mut self, conditions: Vec<NodeId>, node: NodeId) {
        match conditions.iter().find(|&&condition| !self.usage.live[condition]) {
            Some(&missing) => {
                self.rules.entry(missing).or_default().push(Rule { conditions, node })
            }
            None => self.keep(node),
        }
    }

    fn process_queue(&mut self) {
        while let Some(node) = self.queue.pop() {
            self.process(node);
        }
    }

    fn process(&mut self, id: NodeId) {
        let node = &self.index.nodes[id];
        self.current = id;
        node.parent.into_iter().for_each(|parent| self.keep(parent));
        for rule in self.rules.remove(&id).unwrap_or_default() {
            self.keep_when(rule.conditions, rule.node);
        }
        if let Kind::Import(_) = node.kind {
            self.follow_import(id);
        }
        for used in self
            .index
            .as_crate(id)
            .into_iter()
            .flat_map(|krate| &self.index.crates[krate].macro_uses)
        {
            if let Meaning::External(path) = &used.krate
                && !std_names::is_crate(&path[0])
            {
                self.usage.external_crates.insert(path[0].clone());
                self.usage.external_macro_crates.insert(path[0].clone());
            }
        }
        self.follow_mentions(&node.mentions);
    }

    fn follow_mentions(&mut self, mentions: &[Mention]) {
        // Calls go first, since a macro can import names for the code around it.
        for Mention { scope, what } in mentions {
            if let Mentioned::Call(call) = what {
                self.follow_call(call, *scope);
            }
        }
        for &Mention { scope, ref what } in mentions {
            match what {
                Mentioned::Path(path, namespace) => self.follow_path(path, *namespace, scope),
                Mentioned::Pattern(name) => self.follow_pattern(name, scope),
                Mentioned::Method(name, arity) => self.follow_method(name, *arity, scope),
                Mentioned::AnyMember(name) => self.follow_any_member(name, scope),
                Mentioned::TraitMember(name) => self.follow_trait_member(name, None, scope),
                Mentioned::Override(name) => self.follow_override(name),
                Mentioned::Call(_) => {}
            }
        }
    }

    fn follow_path(&mut self, path: &Path, namespace: Namespace, scope: ScopeId) {
        let found = self.resolver.resolve(path, namespace, scope);
        self.note_prelude_use(path, &found, scope);
        self.follow(&found, &path.segments, scope);
    }

    fn follow_import(&mut self, id: NodeId) {
        let (node, Some(import)) = (&self.index.nodes[id], self.index.as_import(id)) else {
            return;
        };
        let is_broken = self.resolver.is_broken(id);
        for namespace in Namespace::ALL {
            let found = match is_broken {
                // Keep what it tried to name, so that rustc says why it cannot.
                true => self.resolver.resolve(&import.path, namespace, node.scope),
                false => self.resolver.resolve_import(id, import, namespace),
            };
            // A written import gets its path edited instead.
            if node.range.is_none() {
                self.note_prelude_use(&import.path, &found, node.scope);
            }
            self.follow(&found, &import.path.segments, node.scope);
        }
    }

    /// Keeps what a path of these `segments`, written in `scope`, was `found` to need.
    fn follow(&mut self, found: &Resolution, segments: &[Name], scope: ScopeId) {
        found
            .route
            .iter()
            .chain(&found.hiders)
            .copied()
            .chain(found.items())
            .for_each(|node| self.keep(node));
        for meaning in &found.meanings {
            if let Meaning::External(path) = meaning {
                self.usage.external_crates.insert(path[0].clone());
            }
        }
        found.members.iter().for_each(|member| self.follow_member(member, scope));
        self.offer_to_macros(segments, &found.blind_spots, scope);
    }

    fn note_prelude_use(&mut self, path: &Path, found: &Resolution, scope: ScopeId) {
        if let Some(meaning) = found.from_prelude.clone().filter(|_| !path.is_global) {
            let (module, name) = (self.index.scopes[scope].module, path.segments[0].clone());
            self.usage.prelude_uses.insert(PreludeUse { module, name, meaning });
        }
    }
}
