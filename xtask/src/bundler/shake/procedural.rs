//! What shaking does about procedural macros, whose output it cannot see until a later round.

use super::{Shaker, Usage};
use crate::bundler::index::{
    Kind, Meaning, Mention, Mentioned, Namespace, Node, Path, ProcMacroKind,
};
use crate::bundler::plan::BundlePlan;
use crate::bundler::resolve::Resolver;
use crate::bundler::syntax::is_listed;
use crate::bundler::table::{NodeId, ScopeId};

/// The names that need no import.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq Err \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Into IntoIterator Iterator None Ok \
    Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom \
    TryInto Unpin Vec align_of align_of_val bool char drop f32 f64 i8 i16 i32 i64 i128 isize \
    size_of size_of_val str u8 u16 u32 u64 u128 usize";

impl Shaker<'_> {
    /// Whether `id` is a library's type that is pinned for nothing but its procedural derives.
    /// Those are not worth building unless the type is used.
    pub(super) fn only_derives(&self, id: NodeId) -> bool {
        let node = &self.index.nodes[id];
        if !matches!(node.kind, Kind::Type { .. }) || self.index.krate(id) == self.plan.binary {
            return false;
        }
        let applied = node.mentions.iter().flat_map(|Mention { scope, what }| match what {
            Mentioned::Path(path, Namespace::Macro) => {
                self.resolver.resolve(path, Namespace::Macro, *scope).items().collect()
            }
            _ => Vec::new(),
        });
        let are_derives: Vec<_> = (applied.map(|applied| &self.index.nodes[applied].kind))
            .map(|kind| matches!(kind, Kind::ProcMacro(m) if matches!(m.form, ProcMacroKind::Derive { .. })))
            .collect();
        !are_derives.is_empty() && !are_derives.contains(&false)
    }

    /// Keeps those types after all if kept code has a name that nothing defines, such as the
    /// `PointBuilder` that a derive on `Point` makes.
    pub(super) fn keep_derives_for_missing_names(&mut self) {
        let nodes = &self.index.nodes;
        let is_waiting = |&id: &NodeId| {
            nodes[id].is_pinned
                && !self.usage.live[id]
                && self.usage.linked_crates.contains(&self.index.krate(id))
        };
        let waiting: Vec<_> = nodes.ids().filter(is_waiting).collect();
        let mut kept = nodes.iter().filter(|(id, _)| self.usage.live[*id]);
        if !waiting.is_empty() && kept.any(|(_, node)| self.has_missing_name(node)) {
            waiting.into_iter().for_each(|id| self.keep(id));
        }
    }

    fn has_missing_name(&self, node: &Node) -> bool {
        matches!(&node.kind, Kind::Import(import) if self.is_missing(&import.path, node.scope))
            || self.mentions_missing_name(&node.mentions)
    }

    fn mentions_missing_name(&self, mentions: &[Mention]) -> bool {
        mentions.iter().any(|Mention { scope, what }| match what {
            Mentioned::Path(path, Namespace::Type | Namespace::Value) => {
                self.is_missing(path, *scope)
            }
            Mentioned::Call(call) => {
                call.as_std_macro.as_ref().is_some_and(|inner| self.mentions_missing_name(inner))
            }
            _ => false,
        })
    }

    fn is_missing(&self, path: &Path, scope: ScopeId) -> bool {
        let is_found = |namespace| {
            let found = self.resolver.resolve(path, namespace, scope);
            let owners = found.members.iter().map(|member| &member.owner);
            found.meanings.iter().chain(owners).any(|meaning| *meaning != Meaning::Unseen)
        };
        path.segments.first().is_some_and(|head| !is_listed(PRELUDE, head))
            && !Namespace::ALL.into_iter().any(is_found)
    }
}

impl Usage {
    /// Drops the crates of procedural macros and their imports, once no call of their macros is left. Until then a
    /// name keeps them although it applies no macro, as a trait does that is named like its derive.
    pub fn drop_procedural_macros(&mut self, plan: &BundlePlan, resolver: Resolver) {
        let index = resolver.index;
        let is_procedural = |node: NodeId| plan.crates[index.krate(node)].target.is_proc_macro();
        let means_procedural = |meaning: &Meaning| meaning.item().is_some_and(is_procedural);
        if !index.nodes.ids().any(|id| self.live[id] && is_procedural(id)) {
            return;
        }
        self.prelude_uses.retain(|used| !means_procedural(&used.meaning));
        for (id, node) in index.nodes.iter() {
            let meanings = Namespace::ALL.map(|namespace| resolver.import_meanings(id, namespace));
            // A glob from std is taken to have any name, beside the one that was found.
            let mut known =
                meanings.iter().flatten().filter(|meaning| **meaning != Meaning::Unseen);
            let imports_only_those =
                known.clone().any(means_procedural) && known.all(means_procedural);
            // A `use` item comes before its leaves, and stays only if one of them does.
            if is_procedural(id) || imports_only_those || matches!(node.kind, Kind::Use(_)) {
                self.live[id] = false;
            } else if let Some(parent) = node.parent.filter(|_| self.live[id]) {
                self.live[parent] = true;
            }
        }
    }
}
