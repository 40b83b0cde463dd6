//! What each `use` means. Imports depend on one another, also in circles, so they are worked out
//! again and again until none changes.

use super::{Meaning, Resolution};
use crate::bundler::index::{Binding, Import, ImportForm, Index, Namespace};
use crate::bundler::syntax::std_names;
use crate::bundler::table::NodeId;

/// Real crates settle in two or three rounds; only ambiguous imports, an error, never do.
const MAX_ROUNDS: usize = 16;

pub(super) struct Bound {
    pub meanings: Vec<Meaning>,
    /// It surely is in the namespace, and so hides other names.
    pub is_certain: bool,
}

impl Index {
    pub fn settle_imports(&self, imports: &[NodeId]) {
        // Macros may have added names since the last time.
        imports.iter().for_each(|&node| self.forget_shortcuts(node));
        for _ in 0..MAX_ROUNDS {
            self.imports_changed.set(false);
            imports
                .iter()
                .filter_map(|&node| self.as_import(node))
                .for_each(|i| i.is_stale.set(true));
            imports.iter().for_each(|&node| self.refresh(node));
            if !self.imports_changed.get() {
                break;
            }
        }
    }

    pub fn import_meanings(&self, node: NodeId, namespace: Namespace) -> Vec<Meaning> {
        self.refresh(node);
        self.as_import(node)
            .map_or(Vec::new(), |import| import.meanings.borrow()[namespace as usize].clone())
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
            found = self.resolve_for(&import.path, namespace, self.nodes[node].scope, Some(node));
        }
        if found.meanings.is_empty() && matches!(import.form, ImportForm::ExternCrate(_)) {
            // `extern crate alloc`, or another crate that comes with the compiler.
            found.add(Meaning::External(import.path.segments[..].into()));
        }
        found
    }

    fn refresh(&self, node: NodeId) {
        let Some(import) = self.as_import(node).filter(|import| import.is_stale.replace(false))
        else {
            return;
        };
        let meanings = Namespace::ALL.map(|namespace| {
            let mut meanings = self.resolve_import(node, import, namespace).meanings;
            meanings.sort();
            meanings
        });
        if *import.meanings.borrow() != meanings {
            import.meanings.replace(meanings);
            self.imports_changed.set(true);
            if import.form == ImportForm::Glob {
                self.forget_shortcuts(node);
            }
        }
    }

    fn forget_shortcuts(&self, import: NodeId) {
        self.scopes[self.nodes[import].scope].glob_shortcuts.take();
    }

    pub(super) fn bound_meanings(&self, binding: &Binding, namespace: Namespace) -> Bound {
        let is_always_there = !self.nodes[binding.node].is_conditional;
        let Some(import) = self.as_import(binding.node) else {
            let is_here = binding.namespace == Some(namespace);
            let meanings = if is_here { vec![Meaning::Item(binding.node)] } else { Vec::new() };
            return Bound { meanings, is_certain: is_here && is_always_there };
        };
        let mut meanings = self.import_meanings(binding.node, namespace);
        if import.meanings.borrow().iter().all(Vec::is_empty) {
            // A broken import is kept where its name is used, for rustc to report.
            meanings.push(Meaning::Unseen);
        }
        let is_here = |meaning: &Meaning| match meaning {
            Meaning::Item(node) => Some(true).filter(|_| !self.nodes[*node].is_conditional),
            Meaning::External(_) if import.form != ImportForm::Name => Some(true),
            Meaning::External(path) => std_names::is_in_namespace(path, namespace),
            Meaning::Unseen => None,
        };
        meanings.retain(|meaning| is_here(meaning) != Some(false));
        let is_certain =
            is_always_there && meanings.iter().any(|meaning| is_here(meaning) == Some(true));
        Bound { meanings, is_certain }
    }
}
