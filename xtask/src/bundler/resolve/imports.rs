//! What each `use` means. Imports depend on one another, also in circles, so they are worked out
//! again and again until none changes.

use std::cell::{Cell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::globs::GlobShortcuts;
use super::{Resolution, Resolver};
use crate::bundler::index::{Binding, Import, ImportForm, Meaning, Namespace};
use crate::bundler::syntax::std_names;
use crate::bundler::table::{NodeId, ScopeId};

/// Real crates settle in two or three rounds; only ambiguous imports, an error, never do.
const MAX_ROUNDS: usize = 16;

/// What the resolver has worked out about imports. It outlives each [`Resolver`], because the
/// index still grows while macros are expanded.
#[derive(Default)]
pub struct ImportTable {
    /// What each import means in each [`Namespace`], as far as is known yet.
    meanings: RefCell<FxHashMap<NodeId, [Vec<Meaning>; 3]>>,
    /// The imports that have been worked out in this round.
    fresh: RefCell<FxHashSet<NodeId>>,
    /// Whether an import has changed its meaning in this round.
    has_changed: Cell<bool>,
    /// They are worked out when needed, and forgotten when a glob changes its meaning.
    pub(super) glob_shortcuts: RefCell<FxHashMap<ScopeId, GlobShortcuts>>,
}

/// What one binding gives in one namespace.
pub(super) struct Bound {
    pub meanings: Vec<Meaning>,
    /// It surely is in the namespace, and so hides other names.
    pub is_certain: bool,
}

impl Resolver<'_> {
    pub fn settle_imports(&self, imports: &[NodeId]) {
        // Macros may have added names since the last time.
        imports.iter().for_each(|&node| self.forget_shortcuts(node));
        for _ in 0..MAX_ROUNDS {
            self.imports.has_changed.set(false);
            for node in imports {
                self.imports.fresh.borrow_mut().remove(node);
            }
            imports.iter().for_each(|&node| self.refresh(node));
            if !self.imports.has_changed.get() {
                break;
            }
        }
    }

    pub fn import_meanings(&self, node: NodeId, namespace: Namespace) -> Vec<Meaning> {
        self.refresh(node);
        let known = self.imports.meanings.borrow();
        known.get(&node).map_or(Vec::new(), |meanings| meanings[namespace as usize].clone())
    }

    /// The items that the import at `node` brings, in any namespace.
    pub fn imported_items(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let meanings = Namespace::ALL.map(|namespace| self.import_meanings(node, namespace));
        meanings.into_iter().flatten().filter_map(|meaning| meaning.item())
    }

    /// Whether the import at `node` names nothing at all.
    pub fn is_broken(&self, node: NodeId) -> bool {
        self.refresh(node);
        self.imports.meanings.borrow().get(&node).is_none_or(|all| all.iter().all(Vec::is_empty))
    }

    pub fn resolve_import(
        &self,
        node: NodeId,
        import: &Import,
        namespace: Namespace,
    ) -> Resolution {
        if namespace != Namespace::Type && import.form != ImportForm::Name {
            return Resolution::default();
        }
        let mut found = Resolution::default();
        if namespace == Namespace::Macro && !import.textual.is_empty() {
            found.meanings.extend(import.textual.iter().copied().map(Meaning::Item));
        } else {
            found =
                self.resolve_for(&import.path, namespace, self.index.nodes[node].scope, Some(node));
        }
        if found.meanings.is_empty() && matches!(import.form, ImportForm::ExternCrate(_)) {
            // `extern crate alloc`, or another crate that comes with the compiler.
            found.add(Meaning::External(import.path.segments[..].into()));
        }
        found
    }

    fn refresh(&self, node: NodeId) {
        let Some(import) = self.index.as_import(node) else { return };
        // It counts as fresh from here on, so that a circle of imports ends.
        if !self.imports.fresh.borrow_mut().insert(node) {
            return;
        }
        let meanings = Namespace::ALL.map(|namespace| {
            let mut meanings = self.resolve_import(node, import, namespace).meanings;
            meanings.sort();
            meanings
        });
        let mut known = self.imports.meanings.borrow_mut();
        let known = known.entry(node).or_default();
        if *known != meanings {
            *known = meanings;
            self.imports.has_changed.set(true);
            if import.form == ImportForm::Glob {
                self.forget_shortcuts(node);
            }
        }
    }

    fn forget_shortcuts(&self, import: NodeId) {
        self.imports.glob_shortcuts.borrow_mut().remove(&self.index.nodes[import].scope);
    }

    pub(super) fn bound_meanings(&self, binding: &Binding, namespace: Namespace) -> Bound {
        let is_always_there = !self.index.nodes[binding.node].is_conditional;
        let Some(import) = self.index.as_import(binding.node) else {
            let is_here = binding.namespace == Some(namespace);
            let meanings = if is_here { vec![Meaning::Item(binding.node)] } else { Vec::new() };
            return Bound { meanings, is_certain: is_here && is_always_there };
        };
        let mut meanings = self.import_meanings(binding.node, namespace);
        if self.is_broken(binding.node) {
            // A broken import is kept where its name is used, for rustc to report.
            meanings.push(Meaning::Unseen);
        }
        let is_here = |meaning: &Meaning| match meaning {
            Meaning::Item(node) => Some(true).filter(|_| !self.index.nodes[*node].is_conditional),
            Meaning::External(_) if import.form != ImportForm::Name => Some(true),
            Meaning::External(path) => std_names::is_in_namespace(path, namespace),
            Meaning::Builtin | Meaning::Unseen => None,
        };
        meanings.retain(|meaning| is_here(meaning) != Some(false));
        let is_certain =
            is_always_there && meanings.iter().any(|meaning| is_here(meaning) == Some(true));
        Bound { meanings, is_certain }
    }
}
