//! `#[macro_export]` would put a library's macro at the bundle's root, where two crates can
//! collide. So the attribute goes, and `pub(crate) use` carries the macro to the library's module.

use super::Rewriter;
use crate::bundler::index::{Kind, Macro, Meaning, Namespace};
use crate::bundler::source::Action;
use crate::bundler::syntax::cfg::all_of;
use crate::bundler::syntax::{spelled, std_names};
use crate::bundler::table::NodeId;

impl Rewriter<'_> {
    pub(super) fn export_macros(&mut self) {
        for id in self.index.nodes.ids() {
            if let Some(definition) = self.exported(id).filter(|_| self.usage.is_live(id)) {
                self.export(id, definition);
            }
        }
    }

    /// A path that imports the exported macro at `node` and nothing else.
    pub(super) fn path_of_macro(&self, node: NodeId) -> Option<String> {
        let name = &self.exported(node)?.name;
        let carrier = self.carrier_of(node).map(|module| module + "::").unwrap_or_default();
        Some(format!("{}::{carrier}{}", self.path_of(self.index.krate(node)), spelled(name)))
    }

    /// `use warn;` is ambiguous with the attribute, so such a macro is defined under another name.
    pub(super) fn is_renamed_macro(&self, node: NodeId) -> bool {
        self.exported(node)
            .is_some_and(|definition| std_names::is_builtin_attribute(&definition.name))
    }

    fn export(&mut self, id: NodeId, definition: &Macro) {
        let (index, name) = (self.index, spelled(&definition.name));
        let carrier = self.carrier_of(id);
        let mut own_import = format!("pub(crate) use {name};");
        if self.is_renamed_macro(id) {
            let renamed = self.fresh.like(&format!("{name}_"));
            self.edit(
                index.nodes[id].file,
                definition.name_range.clone(),
                Action::Replace(renamed.clone()),
            );
            own_import = format!("pub(crate) use {renamed} as {name};");
        }
        let carried = carrier.clone().unwrap_or(name.clone());
        let mut item = carrier.as_ref().map_or(own_import.clone(), |carrier| {
            format!("pub(crate) mod {carrier} {{ {own_import} }}")
        });
        let mut conditions = Vec::new();
        for around in index.nodes_around(id).filter(|&around| index.as_crate(around).is_none()) {
            let node = &index.nodes[around];
            conditions.extend(node.condition.clone());
            match (&node.kind, &node.range) {
                (Kind::Group, Some(_)) => continue,
                (Kind::Module(module), Some(_)) => {
                    item = format!(
                        "pub(crate) use self::{}::{carried};",
                        spelled(&index.scopes[*module].name)
                    );
                }
                (Kind::Macro(_), Some(_)) => {}
                _ => return self.refuse_export(id, &name),
            }
            let mut items = vec![item.clone()];
            if node.scope == index.crates[index.krate(id)].root {
                items.extend(
                    carrier
                        .iter()
                        .map(|carrier| format!("pub(crate) use self::{carrier}::{name};")),
                );
            }
            let guard = all_of(conditions.iter().cloned())
                .map(|all| format!("#[cfg({all})] "))
                .unwrap_or_default();
            let range = node.range.clone().unwrap_or_default();
            let indentation = self.sources[node.file].indentation(range.start);
            let text = items.iter().map(|item| format!("\n{indentation}{guard}{item}")).collect();
            self.edit(node.file, range.end..range.end, Action::Replace(text));
        }
    }

    fn refuse_export(&mut self, id: NodeId, name: &str) {
        let written = self
            .index
            .nodes_around(id)
            .map(|around| &self.index.nodes[around])
            .find(|node| node.range.is_some());
        if let Some((file, range)) = written.and_then(|node| Some((node.file, node.range.clone()?)))
        {
            let message = format!(
                "the exported macro `{name}` is defined inside a function or another macro; move it out to a module"
            );
            self.edit(file, range.start..range.start, Action::Refuse(message));
        }
    }

    /// The module that the macro at `node` travels in, if it needs one.
    fn carrier_of(&self, node: NodeId) -> Option<String> {
        let name = &self.index.as_macro(node)?.name;
        self.needs_carrier(node).then(|| self.fresh.like(&format!("{name}_macro")))
    }

    /// `use name` imports a function, type or crate of that name too, and shows the macro to every
    /// glob of the modules on the way. Where that could matter, it travels in a module of its own.
    fn needs_carrier(&self, node: NodeId) -> bool {
        let Some(Macro { name, .. }) = self.index.as_macro(node) else { return false };
        let krate = &self.index.crates[self.index.krate(node)];
        let all = self.index.macros_named(name);
        let is_variant = |&other: &NodeId| {
            self.index.krate(other) == self.index.krate(node) && self.exported(other).is_some()
        };
        let has_namesake = std_names::is_macro(name)
            || all.iter().any(|other| self.usage.is_live(*other) && !is_variant(other));
        let mut modules = all
            .iter()
            .filter(|other| is_variant(other))
            .flat_map(|&variant| self.index.modules_around(self.index.nodes[variant].scope));
        krate.extern_prelude.contains_key(name)
            || modules.any(|module| {
                let means = |namespace| {
                    self.resolver.resolve_visible(module, name, namespace, module).meanings
                };
                let is_taken = |namespace| {
                    means(namespace)
                        .iter()
                        .any(|meaning| *meaning != Meaning::Unseen || std_names::is_module(name))
                };
                self.index.scopes[module].has_unseen_items
                    || is_taken(Namespace::Type)
                    || is_taken(Namespace::Value)
                    || module != krate.root
                        && (has_namesake || self.index.scopes[module].bindings.contains_key(name))
            })
    }
}

impl<'a> Rewriter<'a> {
    fn exported(&self, node: NodeId) -> Option<&'a Macro> {
        self.index.as_macro(node).filter(|definition| {
            definition.is_exported && self.index.krate(node) != self.plan.binary
        })
    }
}
