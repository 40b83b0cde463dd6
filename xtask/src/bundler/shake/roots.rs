//! What is kept without being mentioned.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Shaker;
use crate::bundler::index::{ImportForm, Kind, Mention, Mentioned, Namespace, Node, Path};
use crate::bundler::plan::Dependency;
use crate::bundler::syntax::Name;
use crate::bundler::syntax::words::Words;
use crate::bundler::table::{CrateId, NodeId};

impl Shaker<'_> {
    pub(super) fn keep_roots(&mut self, keep_unused: bool) {
        let (index, binary) = (self.index, self.plan.binary);
        self.keep(index.root_node(binary));
        self.follow_path(&Path::single("main".into()), Namespace::Value, index.crates[binary].root);
        self.find_linked_crates();
        for (id, node) in index.nodes.iter() {
            if node.is_pinned
                && self.usage.linked_crates.contains(&index.krate(id))
                && !self.only_derives(id)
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
            Kind::Import(_) => !self.resolver.imported_items(id).any(is_of_proc_macro),
            _ => !is_of_proc_macro(id),
        }
    }

    /// rustc links a dependency only if some code names it, and even unused code counts.
    fn find_linked_crates(&mut self) {
        let mut naming = FxHashMap::<CrateId, Naming>::default();
        for (id, node) in self.index.nodes.iter() {
            let krate = self.index.krate(id);
            if !self.plan.crates[krate].dependencies.is_empty() {
                naming.entry(krate).or_default().add(node);
            }
        }
        self.usage.linked_crates.insert(self.plan.binary);
        for (id, krate) in self.plan.crates.iter().rev() {
            let Some(names) = naming.get(&id).filter(|_| self.usage.linked_crates.contains(&id))
            else {
                continue;
            };
            for (name, dependency) in &krate.dependencies {
                let &Dependency::Bundled(used) = dependency else { continue };
                self.usage.linked_crates.extend(names.heads.contains(name).then_some(used));
                self.usage.side_effect_crates.extend(names.alone.contains(name).then_some(used));
            }
        }
    }
}

/// The names in one crate's code that may mean a dependency.
#[derive(Default)]
struct Naming {
    /// Every name that may start a path.
    heads: FxHashSet<Name>,
    /// The names that are all of an import's path.
    alone: FxHashSet<Name>,
}

impl Naming {
    fn add(&mut self, node: &Node) {
        match &node.kind {
            Kind::Import(import) => {
                self.heads.extend(import.path.segments.first().cloned());
                if let [name] = &import.path.segments[..]
                    && import.form != ImportForm::Glob
                {
                    self.alone.insert(name.clone());
                }
            }
            Kind::Macro(definition) => {
                self.heads.extend(definition.rules.words().names.iter().cloned())
            }
            _ => {}
        }
        node.mentions.iter().for_each(|mention| self.add_mention(mention));
    }

    fn add_mention(&mut self, mention: &Mention) {
        match &mention.what {
            Mentioned::Path(path, _) if path.segments.len() > 1 => {
                self.heads.insert(path.segments[0].clone());
            }
            Mentioned::Call(call) => {
                self.heads.extend(call.path.segments.first().cloned());
                match &call.as_std_macro {
                    Some(mentions) => mentions.iter().for_each(|inner| self.add_mention(inner)),
                    None => self.heads.extend(Words::of(call.arguments.clone()).names),
                }
            }
            _ => {}
        }
    }
}
