//! Reads every crate's module tree into the [`Index`], and marks code whose `cfg` is off for
//! removal.

mod bodies;
mod expansion;
mod extent;
mod files;
mod impls;
mod imports;
mod items;
mod macros;
mod modules;
mod names;
mod proc_macros;
mod written_out;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Error, Result};
use rustc_hash::FxHashMap;

use super::index::{
    Binding, CrateIndex, Index, Kind, Meaning, Mention, Mentioned, Namespace, Node, Scope,
    Visibility,
};
use super::plan::{BundlePlan, Dependency};
use super::reader::Reader;
use super::resolve::{ImportTable, Resolver};
use super::source::{Action, SourceFile, Sources};
use super::syntax::Name;
use super::syntax::attributes::Attributes;
use super::table::{CrateId, FileId, NodeId, ScopeId};
use modules::Directory;
use names::{Stack, Surroundings};

#[derive(Default)]
pub struct Loaded {
    pub sources: Sources,
    pub index: Index,
    pub imports: ImportTable,
}

/// Reads the `wanted` crates. Each of the others gets a root that may hold any name.
pub fn load(plan: &BundlePlan, reader: &Reader, wanted: &BTreeSet<CrateId>) -> Result<Loaded> {
    let mut loaded = Loaded::default();
    for krate in plan.crates.ids() {
        let mut loader = Loader::new(plan, reader, krate, &mut loaded);
        if wanted.contains(&krate) { loader.load_crate()? } else { loader.skip_crate()? }
    }
    Ok(loaded)
}

/// The walk over one crate.
struct Loader<'a> {
    plan: &'a BundlePlan,
    reader: &'a Reader<'a>,
    import_table: &'a ImportTable,
    sources: &'a mut Sources,
    index: &'a mut Index,
    krate: CrateId,
    at: Place,
    around: Surroundings,
    textual_macros: Stack<NodeId>,
    imports: Vec<NodeId>,
    waiting_calls: Vec<expansion::WaitingCall>,
    /// Bytes of source read and tokens expanded so far, against the limits.
    bytes_read: usize,
    tokens_expanded: usize,
    /// syn's visitor cannot return an error, so the first one waits here.
    error: Option<Error>,
}

/// Where the walk is.
#[derive(Clone)]
struct Place {
    file: FileId,
    scope: ScopeId,
    node: NodeId,
    origin: Origin,
    directory: Rc<Directory>,
    /// The canonical paths of the files that lead here.
    open_files: Rc<Vec<PathBuf>>,
    macro_depth: usize,
    /// What is found here is one of several things that a macro may expand to.
    is_alternative: bool,
    is_out_of_order: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// Code in `file`, which edits can change.
    Written,
    /// The arguments of a std macro in `file`.
    Arguments,
    /// What a macro expanded to, which is in no file.
    Expansion,
}

impl<'a> Loader<'a> {
    fn new(
        plan: &'a BundlePlan,
        reader: &'a Reader,
        krate: CrateId,
        loaded: &'a mut Loaded,
    ) -> Self {
        let Loaded { sources, index, imports } = loaded;
        let path = plan.crates[krate].target.src_path.as_std_path();
        Self {
            at: Place {
                file: sources.next_id(),
                scope: index.scopes.next_id(),
                node: index.nodes.next_id(),
                origin: Origin::Written,
                directory: Rc::new(Directory::beside(path)),
                open_files: Rc::default(),
                macro_depth: 0,
                is_alternative: false,
                is_out_of_order: false,
            },
            bytes_read: sources.values().map(|file| file.text.len()).sum(),
            plan,
            reader,
            import_table: imports,
            sources,
            index,
            krate,
            around: Surroundings::default(),
            textual_macros: Stack::default(),
            imports: Vec::new(),
            waiting_calls: Vec::new(),
            tokens_expanded: 0,
            error: None,
        }
    }

    fn load_crate(&mut self) -> Result<()> {
        let opened = self.read_file(self.plan.crates[self.krate].target.src_path.as_std_path())?;
        self.start_crate();
        self.in_file(opened, Loader::crate_root)?;
        let krate = &mut self.index.crates[self.krate];
        krate.is_loaded = true;
        krate.trailing_macros = self.textual_macros.names().cloned().collect();
        self.expand_waiting_calls();
        self.error.take().map_or(Ok(()), Err)
    }

    fn skip_crate(&mut self) -> Result<()> {
        let path = self.plan.crates[self.krate].target.src_path.as_std_path();
        let name = self.plan.display(self.krate, path);
        self.sources.push(SourceFile::new(path, name, self.krate, String::new())?);
        self.start_crate();
        self.index.scopes[self.at.scope].has_unseen_items = true;
        Ok(())
    }

    fn resolver(&self) -> Resolver<'_> {
        Resolver::new(self.index, self.import_table)
    }

    fn start_crate(&mut self) {
        let Place { file, scope, node, .. } = self.at;
        let krate = &self.plan.crates[self.krate];
        let builtin =
            ["std", "core"].map(|name| (Name::from(name), Meaning::External([name.into()].into())));
        let mut extern_prelude = FxHashMap::from_iter(builtin);
        extern_prelude.extend(krate.dependencies.iter().map(|(name, dependency)| {
            let meaning = match dependency {
                Dependency::Bundled(id) => Meaning::Item(self.index.root_node(*id)),
                Dependency::Provided(provided) => {
                    Meaning::External([provided.name.as_str().into()].into())
                }
            };
            (name.clone(), meaning)
        }));
        self.index.crates.push(CrateIndex {
            root: scope,
            file,
            is_loaded: false,
            extern_prelude,
            macro_uses: Vec::new(),
            trailing_macros: Vec::new(),
            recursion_limit: None,
        });
        self.add_scope(None, scope, node, krate.name().into());
        self.index.nodes.push(Node {
            kind: Kind::Module(scope),
            parent: None,
            scope,
            file,
            range: None,
            mentions: Vec::new(),
            condition: None,
            is_conditional: false,
            is_pinned: false,
        });
    }

    fn add_scope(
        &mut self,
        parent: Option<ScopeId>,
        module: ScopeId,
        node: NodeId,
        name: Name,
    ) -> ScopeId {
        self.index.scopes.push(Scope {
            krate: self.krate,
            parent,
            module,
            node,
            name,
            bindings: FxHashMap::default(),
            globs: Vec::new(),
            has_unseen_items: false,
            first_item: None,
        })
    }

    /// A scope that is no module: a block's, or an enum's.
    fn add_inner_scope(&mut self) -> ScopeId {
        self.add_scope(Some(self.at.scope), self.module(), self.at.node, "".into())
    }

    fn module(&self) -> ScopeId {
        self.index.scopes[self.at.scope].module
    }

    fn add_node(
        &mut self,
        kind: Kind,
        range: Option<Range<usize>>,
        attributes: &Attributes,
    ) -> NodeId {
        let is_conditional = attributes.condition.is_some()
            || self.at.is_alternative
            || self.index.nodes[self.at.node].is_conditional;
        let node = self.index.nodes.push(Node {
            kind,
            parent: Some(self.at.node),
            scope: self.at.scope,
            file: self.at.file,
            range: range.filter(|_| self.at.origin == Origin::Written),
            mentions: Vec::new(),
            condition: attributes.condition.clone(),
            is_conditional,
            is_pinned: false,
        });
        self.in_node(node, |loader| loader.attribute_mentions(attributes));
        node
    }

    fn bind(
        &mut self,
        name: Name,
        node: NodeId,
        namespace: Option<Namespace>,
        visibility: Visibility,
    ) {
        let bindings = &mut self.index.scopes[self.at.scope].bindings;
        bindings.entry(name).or_default().push(Binding { node, namespace, visibility });
    }

    fn mention(&mut self, what: Mentioned) {
        self.index.nodes[self.at.node].mentions.push(Mention { scope: self.at.scope, what });
    }

    fn attributes(&self, written: &[syn::Attribute]) -> Attributes {
        Attributes::read(written, &self.plan.crates[self.krate].config)
    }

    /// Edits the current file, if this code is written there.
    fn edit(&mut self, range: Range<usize>, action: Action) {
        if self.at.origin == Origin::Written {
            self.sources[self.at.file].edit(range, action);
        }
    }

    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// An error at `offset`, or at the call that this code was expanded from.
    fn error_at(&self, offset: usize, message: &str) -> Error {
        let call = self
            .index
            .nodes_around(self.at.node)
            .find_map(|node| self.index.nodes[node].range.clone());
        let offset =
            call.filter(|_| self.at.origin == Origin::Expansion).map_or(offset, |call| call.start);
        self.sources[self.at.file].error(offset, message)
    }

    fn in_place<T>(&mut self, place: Place, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.at, place);
        let result = walk(self);
        self.at = outer;
        result
    }

    fn in_node<T>(&mut self, node: NodeId, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.at.node, node);
        let result = walk(self);
        self.at.node = outer;
        result
    }
}
