//! `use` and `extern crate` items: without their unused parts, and with paths that start in the
//! bundle.

use super::Rewriter;
use crate::bundler::comments::comments_in;
use crate::bundler::index::{
    ExternCrate, Import, ImportForm, Kind, Meaning, Namespace, Node, Use, UseEnd, UseTree,
    Visibility,
};
use crate::bundler::shake::PreludeUse;
use crate::bundler::source::Action;
use crate::bundler::syntax::{marked_crate, spelled};
use crate::bundler::table::NodeId;

impl Rewriter<'_> {
    pub(super) fn rewrite_imports(&mut self) {
        for (id, node) in self
            .index
            .nodes
            .iter()
            .filter(|(id, node)| self.usage.is_live(*id) && node.range.is_some())
        {
            match &node.kind {
                Kind::Use(written) => self.rewrite_use(node, written),
                Kind::Import(import) => {
                    if let ImportForm::ExternCrate(Some(written)) = &import.form {
                        self.rewrite_extern_crate(id, import, written);
                    }
                }
                _ => {}
            }
        }
    }

    /// Whether a `pub use` names a crate or a library's macro, which are no longer public.
    pub(super) fn has_too_public_reexport(&self) -> bool {
        let is_private_now = |node| {
            let is_macro =
                self.index.as_macro(node).is_some() && self.index.krate(node) != self.plan.binary;
            is_macro || self.index.as_crate(node).is_some()
        };
        self.index
            .nodes
            .ids()
            .filter(|&id| self.usage.is_live(id))
            .filter_map(|id| Some((id, self.index.as_import(id)?)))
            .any(|(id, import)| {
                import.visibility == Visibility::Public
                    && import.form != ImportForm::Glob
                    && self.resolver.imported_items(id).any(is_private_now)
            })
    }

    fn rewrite_extern_crate(&mut self, id: NodeId, import: &Import, written: &ExternCrate) {
        let node = &self.index.nodes[id];
        let Some(meaning) = self.resolver.import_meanings(id, Namespace::Type).pop() else {
            return;
        };
        let name = spelled(&import.path.segments[0]);
        let (replacement, new_name) = match &meaning {
            Meaning::Item(root) => {
                let krate = self.index.krate(*root);
                (
                    format!("use {}", self.path_of(krate)),
                    self.modules.get(&krate).cloned().unwrap_or_default(),
                )
            }
            Meaning::External(path) => (format!("extern crate {}", path[0]), path[0].to_string()),
            Meaning::Builtin | Meaning::Unseen => return,
        };
        let root = &self.index.scopes[node.scope];
        let takes_module_name = root
            .bindings
            .get(new_name.as_str())
            .is_some_and(|all| all.iter().any(|b| b.node == id));
        if meaning.item().is_some()
            && takes_module_name
            && node.scope == self.index.crates[self.plan.binary].root
        {
            return self.edit(node.file, node.range.clone().unwrap_or_default(), Action::Erase);
        }
        let rename = if written.is_renamed || new_name == name {
            String::new()
        } else {
            format!(" as {name}")
        };
        self.edit(node.file, written.head.clone(), Action::Replace(replacement + &rename));
    }

    fn rewrite_use(&mut self, node: &Node, written: &Use) {
        let mut leaves = Vec::new();
        collect_leaves(&written.tree, &mut leaves);
        if leaves.iter().all(|&leaf| self.usage.is_live(leaf) && self.prelude_head(leaf).is_none())
        {
            return;
        }
        let Some(printed) = self.print(&written.tree, true) else { return };
        let file = &self.sources[node.file];
        let indentation = file.indentation(written.tree_range.start);
        let comments = comments_in(&file.text[written.tree_range.clone()]);
        let above = comments.iter().map(|comment| format!("{comment}\n{indentation}")).collect();
        let start = node.range.as_ref().map_or(0, |range| range.start);
        self.edit(node.file, start..start, Action::Replace(above));
        self.edit(node.file, written.tree_range.clone(), Action::Replace(format!(" {printed}")));
    }

    /// The live part of `tree`. `is_head` says that no segment comes before it.
    fn print(&self, tree: &UseTree, is_head: bool) -> Option<String> {
        let mut leaves = Vec::new();
        collect_leaves(tree, &mut leaves);
        leaves.retain(|&leaf| self.usage.is_live(leaf));
        // In `name::{*, self}` the glob finds `name` through its sibling, and only that one in a prelude.
        let from_prelude =
            leaves.iter().find(|&&leaf| is_head && self.prelude_head(leaf).is_some());
        let leaf = *from_prelude.or(leaves.first())?;
        let mut segments: Vec<_> = tree.segments.iter().map(|segment| spelled(segment)).collect();
        if let Some(head) = segments.first_mut().filter(|_| is_head) {
            *head = self.head(head, leaf);
        }
        let end = match &tree.end {
            UseEnd::Leaf { rename, .. } => {
                let rename = rename.as_deref().map(spelled).or_else(|| self.name_to_keep(leaf));
                let rename = rename.map(|name| format!(" as {name}")).unwrap_or_default();
                let printed = segments.join("::") + &rename;
                let is_split = is_head
                    && self.prelude_head(leaf).is_some()
                    && self.also_imports_own_item(leaf);
                return Some(if is_split {
                    format!("{{{}{rename}, {printed}}}", tree.segments[0])
                } else {
                    printed
                });
            }
            UseEnd::Group(members) => {
                let members: Vec<_> = members
                    .iter()
                    .filter_map(|member| self.print(member, is_head && segments.is_empty()))
                    .collect();
                match &members[..] {
                    [only] if only != "self" && !only.starts_with("self ") => only.clone(),
                    _ => format!("{{{}}}", members.join(", ")),
                }
            }
        };
        segments.push(end);
        Some(segments.join("::"))
    }

    fn head(&self, written: &str, leaf: NodeId) -> String {
        let is_global = self.index.as_import(leaf).is_some_and(|import| import.path.is_global);
        match marked_crate(written).or((written == "crate").then(|| self.index.krate(leaf))) {
            Some(krate) => self.path_of(krate),
            None => (self.prelude_head(leaf))
                .unwrap_or_else(|| format!("{}{written}", if is_global { "::" } else { "" })),
        }
    }

    /// What replaces the first segment of the import at `leaf`, if a prelude gave it.
    fn prelude_head(&self, leaf: NodeId) -> Option<String> {
        let import = self.index.as_import(leaf)?;
        let meaning = Namespace::ALL.iter().find_map(|&namespace| {
            self.resolver.resolve_import(leaf, import, namespace).from_prelude
        })?;
        let name = &import.path.segments[0];
        let module = self.index.scopes[self.index.nodes[leaf].scope].module;
        let is_imported = || {
            let used = PreludeUse { module, name: name.clone(), meaning: meaning.clone() };
            self.also_imports_own_item(leaf)
                && self.usage.prelude_uses.contains(&used)
                && self.spelled_out.get(&module).is_none_or(|paths| !paths.contains_key(name))
        };
        let is_in_scope =
            !import.path.is_global && (self.is_own_module(module, name, &meaning) || is_imported());
        self.path_to(name, &meaning).filter(|_| !is_in_scope)
    }

    /// Whether `use name` means a macro or function in scope as well as the crate of that name.
    fn also_imports_own_item(&self, leaf: NodeId) -> bool {
        let Some(import) =
            self.index.as_import(leaf).filter(|import| import.path.as_name().is_some())
        else {
            return false;
        };
        Namespace::ALL
            .iter()
            .map(|&namespace| self.resolver.resolve_import(leaf, import, namespace))
            .any(|found| found.from_prelude.is_none() && found.items().next().is_some())
    }

    /// `use name;` must still bind `name` when the path now ends otherwise.
    fn name_to_keep(&self, leaf: NodeId) -> Option<String> {
        let import = self.index.as_import(leaf).filter(|import| import.form != ImportForm::Glob)?;
        let [name] = &import.path.segments[..] else { return None };
        Some(spelled(name)).filter(|name| {
            self.prelude_head(leaf).is_some_and(|head| !head.ends_with(&format!("::{name}")))
        })
    }
}

fn collect_leaves(tree: &UseTree, leaves: &mut Vec<NodeId>) {
    match &tree.end {
        UseEnd::Leaf { import, .. } => leaves.push(*import),
        UseEnd::Group(members) => members.iter().for_each(|member| collect_leaves(member, leaves)),
    }
}
