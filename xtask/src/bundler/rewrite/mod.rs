//! The edits that make separate crates into modules of one, and cut out what is unused.

mod attributes;
mod builtins;
mod doc_examples;
mod exports;
mod imports;
mod names;
mod panics;
mod preludes;
mod self_description;
mod tokens;

use std::collections::BTreeMap;

use super::index::{GuardedInclude, Index, Kind};
use super::plan::BundlePlan;
use super::reader::Reader;
use super::resolve::Resolver;
use super::shake::Usage;
use super::source::{Action, Edit, Sources};
use super::syntax::Name;
use super::table::{CrateId, FileId, ScopeId};
use names::FreshNames;

/// What the renderer needs besides each file's edits.
pub struct Layout {
    /// The module that each library that is used becomes.
    pub modules: BTreeMap<CrateId, String>,
    /// Attributes for the top of the file.
    pub crate_attributes: Vec<String>,
    /// Functions for the end of the file, which the edits call.
    pub helpers: Vec<String>,
}

struct Rewriter<'a> {
    plan: &'a BundlePlan,
    index: &'a Index,
    resolver: Resolver<'a>,
    reader: &'a Reader<'a>,
    usage: &'a Usage,
    sources: &'a Sources,
    fresh: FreshNames<'a>,
    modules: BTreeMap<CrateId, String>,
    /// By module, the crate names that cannot be imported there, and the path for each instead.
    spelled_out: BTreeMap<ScopeId, BTreeMap<Name, String>>,
    edits: Vec<(FileId, Edit)>,
}

pub fn rewrite(
    plan: &BundlePlan,
    resolver: Resolver,
    usage: &Usage,
    reader: &Reader,
    sources: &mut Sources,
) -> Layout {
    let fresh = FreshNames::new(sources);
    let modules = names::module_names(&fresh, plan, resolver, usage);
    let mut rewriter = Rewriter {
        plan,
        index: resolver.index,
        resolver,
        reader,
        usage,
        sources,
        fresh,
        modules,
        spelled_out: BTreeMap::new(),
        edits: Vec::new(),
    };
    rewriter.remove_unused();
    rewriter.guard_includes();
    rewriter.replace_preludes();
    rewriter.rewrite_imports();
    rewriter.export_macros();
    rewriter.rewrite_tokens();
    if plan.keep_docs {
        rewriter.remove_doc_examples();
    }
    rewriter.place_libraries();
    let crate_attributes = rewriter.crate_attributes();
    let helpers = Vec::from_iter(rewriter.type_name_helper());
    let Rewriter { modules, edits, .. } = rewriter;
    edits.into_iter().for_each(|(file, edit)| sources[file].edits.push(edit));
    Layout { modules, crate_attributes, helpers }
}

impl Rewriter<'_> {
    fn remove_unused(&mut self) {
        for (id, node) in self.index.nodes.iter() {
            let is_outermost = !self.usage.is_live(id)
                && node.parent.is_some_and(|parent| self.usage.is_live(parent));
            let is_leaf_of_use = node
                .parent
                .is_some_and(|parent| matches!(self.index.nodes[parent].kind, Kind::Use(_)));
            if let Some(range) = node.range.clone().filter(|_| is_outermost && !is_leaf_of_use) {
                self.edit(node.file, range, Action::Remove);
            }
        }
        for statement in &self.usage.idle_statements {
            self.edit(statement.file, statement.range.clone(), Action::Remove);
            if let Some(end) = statement.needs_semicolon_at {
                self.edit(statement.file, end - 1..end, Action::Inline("};".into()));
            }
        }
    }

    /// One `cfg` cannot cover the items of an included file, but it can cover a macro that gives them.
    fn guard_includes(&mut self) {
        for GuardedInclude { file, call, condition } in &self.index.guarded_includes {
            let name = self.fresh.like("included_items");
            let before = format!("macro_rules! {name} {{ () => {{ ");
            let after = format!(" }} }} #[cfg({condition})] {name}!();");
            self.edit(*file, call.start..call.start, Action::Inline(before));
            self.edit(*file, call.end..call.end, Action::Inline(after));
        }
    }

    /// The solver comes first, unless one of its macros would then hide a name from a library.
    fn place_libraries(&mut self) {
        let binary = &self.index.crates[self.plan.binary];
        let would_leak = binary.trailing_macros.iter().any(|name| {
            let is_kept =
                |&node: &_| self.index.krate(node) == self.plan.binary && self.usage.is_live(node);
            self.usage.library_macro_names.contains(name)
                && self.index.macros_named(name).iter().any(is_kept)
        });
        let first = self.index.scopes[binary.root].first_item.filter(|_| would_leak);
        let file = &self.sources[binary.file];
        let offset = first.map_or(file.text.len(), |first| {
            super::comments::start_with_comments(file, first.offset)
        });
        self.edit(binary.file, offset..offset, Action::Libraries);
    }

    /// The path of the module that `krate` has become.
    fn path_of(&self, krate: CrateId) -> String {
        self.modules.get(&krate).map_or("crate".into(), |name| format!("crate::{name}"))
    }

    /// The files that some kept code is in, or that lead to one.
    fn live_files(&self) -> Vec<FileId> {
        let is_live = |file: &FileId| {
            let scope = self.index.file_scopes.get(file).map(|&scope| &self.index.scopes[scope]);
            scope.is_some_and(|scope| self.usage.is_live(scope.node))
        };
        self.sources.ids().filter(is_live).collect()
    }

    fn edit(&mut self, file: FileId, range: std::ops::Range<usize>, action: Action) {
        self.edits.push((file, Edit { range, action }));
    }
}
