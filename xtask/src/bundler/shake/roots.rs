//! What is kept without being mentioned.

use rustc_hash::FxHashSet;

use super::Shaker;
use crate::bundler::index::{Kind, Mention, Mentioned, Namespace, Node, Path};
use crate::bundler::plan::Dependency;
use crate::bundler::syntax::Name;
use crate::bundler::syntax::words::Words;
use crate::bundler::table::{CrateId, NodeId};

impl Shaker<'_> {
    pub(super) fn keep_roots(&mut self, keep_unused: bool) {
        let (index, binary) = (self.index, self.plan.binary);
        self.keep(index.root_node(binary));
        self.follow_path(&Path::single("main".into()), Namespace::Value, index.crates[binary].root);
        let has_pinned_library =
            index.nodes.iter().any(|(id, node)| node.is_pinned && index.krate(id) != binary);
        let linked =
            if has_pinned_library { self.linked_crates() } else { FxHashSet::from_iter([binary]) };
        for (id, node) in index.nodes.iter() {
            if node.is_pinned && linked.contains(&index.krate(id))
                || keep_unused && self.can_be_bundled(id)
            {
                self.keep(id);
            } else if let Some(parent) =
                node.parent.filter(|_| node.range.is_none() || matches!(node.kind, Kind::Unnamed))
            {
                self.keep_when(vec![parent], id);
            }
        }
    }

    /// Even with everything else kept, an unused import of a procedural macro has to go.
    fn can_be_bundled(&self, id: NodeId) -> bool {
        let is_of_proc_macro =
            |node| self.plan.crates[self.index.krate(node)].target.is_proc_macro();
        match self.index.nodes[id].kind {
            Kind::Use(_) => false,
            Kind::Import(_) => !(Namespace::ALL.iter())
                .flat_map(|&namespace| self.index.import_meanings(id, namespace))
                .any(|meaning| meaning.item().is_some_and(is_of_proc_macro)),
            _ => !is_of_proc_macro(id),
        }
    }

    /// rustc links a dependency only if some code names it, and even unused code counts.
    fn linked_crates(&self) -> FxHashSet<CrateId> {
        let mut linked = FxHashSet::from_iter([self.plan.binary]);
        for (id, krate) in self.plan.crates.iter().rev() {
            if !linked.contains(&id) {
                continue;
            }
            let mut heads = FxHashSet::default();
            let nodes = self.index.nodes.iter().filter(|&(node, _)| self.index.krate(node) == id);
            nodes.for_each(|(_, node)| add_heads(node, &mut heads));
            linked.extend(krate.dependencies.iter().filter_map(
                |(name, dependency)| match dependency {
                    Dependency::Bundled(used) if heads.contains(name) => Some(*used),
                    _ => None,
                },
            ));
        }
        linked
    }
}

/// Adds every name that may start a path in `node`.
fn add_heads(node: &Node, heads: &mut FxHashSet<Name>) {
    match &node.kind {
        Kind::Import(import) => heads.extend(import.path.segments.first().cloned()),
        Kind::Macro(definition) => heads.extend(definition.rules.words().names.iter().cloned()),
        _ => {}
    }
    for Mention { what, .. } in &node.mentions {
        match what {
            Mentioned::Path(path, _) if path.segments.len() > 1 => {
                heads.extend(path.segments.first().cloned())
            }
            Mentioned::Call(call) => {
                heads.extend(call.path.segments.first().cloned());
                heads.extend(Words::of(call.arguments.clone()).names);
            }
            _ => {}
        }
    }
}
