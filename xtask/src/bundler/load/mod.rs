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

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Error, Result};
use rustc_hash::FxHashMap;

use super::editions::Upgrade;
use super::index::{
    Binding, CrateIndex, Index, Kind, Mention, Mentioned, Namespace, Node, Scope, Visibility,
};
use super::plan::{Dependency, Plan};
use super::resolve::Meaning;
use super::source::{Action, Sources};
use super::syntax::Name;
use super::syntax::attributes::Attributes;
use super::table::{CrateId, FileId, NodeId, ScopeId};
use modules::Directory;
use names::{Stack, Surroundings};

pub struct Loaded {
    pub sources: Sources,
    pub index: Index,
}

pub fn load(plan: &Plan, upgrade: &Upgrade) -> Result<Loaded> {
    let mut loaded = Loaded { sources: Sources::default(), index: Index::default() };
    for krate in plan.crates.ids() {
        load_crate(plan, upgrade, krate, &mut loaded)?;
    }
    Ok(loaded)
}

/// The walk over one crate.
struct Loader<'a> {
    plan: &'a Plan,
    upgrade: &'a Upgrade,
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

fn load_crate(plan: &Plan, upgrade: &Upgrade, krate: CrateId, loaded: &mut Loaded) -> Result<()> {
    let Loaded { sources, index } = loaded;
    let path = plan.crates[krate].target.src_path.as_std_path();
    let (scope, node) = (index.scopes.next_id(), index.nodes.next_id());
    let mut loader = Loader {
        at: Place {
            file: sources.next_id(),
            scope,
            node,
            origin: Origin::Written,
            directory: Rc::new(Directory::beside(path)),
            open_files: Rc::default(),
            macro_depth: 0,
            is_alternative: false,
            is_out_of_order: false,
        },
        bytes_read: sources.values().map(|file| file.text.len()).sum(),
        plan,
        upgrade,
        sources,
        index,
        krate,
        around: Surroundings::default(),
        textual_macros: Stack::default(),
        imports: Vec::new(),
        waiting_calls: Vec::new(),
        tokens_expanded: 0,
        error: None,
    };
    let opened = loader.read_file(path)?;
    loader.start_crate();
    loader.in_file(opened, Loader::crate_root)?;
    loader.index.crates[krate].trailing_macros = loader.textual_macros.names().cloned().collect();
    loader.expand_waiting_calls();
    loader.error.map_or(Ok(()), Err)
}

impl Loader<'_> {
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
            glob_shortcuts: Default::default(),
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
