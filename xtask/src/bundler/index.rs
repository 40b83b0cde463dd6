//! What the sources hold: items, the scopes that name them, and what each item mentions.

use std::ops::Range;
use std::rc::Rc;

use proc_macro2::TokenStream;
use rustc_hash::FxHashMap;

use super::macro_rules::MacroRules;
use super::syntax::Name;
pub use super::syntax::Namespace;
use super::table::{CrateId, FileId, NodeId, ScopeId, Table};

#[derive(Default)]
pub struct Index {
    pub crates: Table<CrateId, CrateIndex>,
    pub nodes: Table<NodeId, Node>,
    pub scopes: Table<ScopeId, Scope>,
    /// Every `macro_rules!`, by name.
    pub macros: FxHashMap<Name, Vec<NodeId>>,
    /// The scope that each file's text starts in.
    pub file_scopes: FxHashMap<FileId, ScopeId>,
    pub guarded_includes: Vec<GuardedInclude>,
}

/// An `include!` among items, under a `cfg` that the judge decides.
pub struct GuardedInclude {
    pub file: FileId,
    /// The call without its attributes.
    pub call: Range<usize>,
    pub condition: String,
}

pub struct CrateIndex {
    pub root: ScopeId,
    pub file: FileId,
    /// Until kept code reaches a crate, it is not read, and its root may hold any name.
    pub is_loaded: bool,
    /// The crates that every module of this one can name.
    pub extern_prelude: FxHashMap<Name, Meaning>,
    /// Its `#[macro_use] extern crate` items.
    pub macro_uses: Vec<MacroUse>,
    /// The macros that are in textual scope where the root file ends.
    pub trailing_macros: Vec<Name>,
    pub recursion_limit: Option<usize>,
}

pub struct MacroUse {
    pub krate: Meaning,
    /// The names in `#[macro_use(…)]`; empty means all.
    pub only: Vec<Name>,
}

/// Something that can be kept or dropped. Keeping it keeps its parent.
pub struct Node {
    pub kind: Kind,
    pub parent: Option<NodeId>,
    /// The scope that it stands in.
    pub scope: ScopeId,
    pub file: FileId,
    /// Its text. Without text of its own, as when a macro made it, it is kept with its parent.
    pub range: Option<Range<usize>>,
    pub mentions: Vec<Mention>,
    /// Its own `cfg`, as far as the judge decides it.
    pub condition: Option<String>,
    /// It, or something around it, has such a `cfg`. Then it may not be there to hide a name.
    pub is_conditional: bool,
    /// It may have an effect that no name shows, as `#[global_allocator]` has.
    pub is_pinned: bool,
}

pub enum Kind {
    Module(ScopeId),
    Function,
    /// A constant, static or variant: a bare name in a pattern can mean it.
    Constant,
    /// A struct, union or enum; only an enum has a scope.
    Type {
        variants: Option<ScopeId>,
    },
    Alias(TypeHead),
    Trait {
        has_unseen_members: bool,
    },
    Impl(Box<Impl>),
    /// A function or constant of an inherent impl, or any member of a trait.
    Member(Member),
    /// A `use` item, whose leaves are `Import` nodes.
    Use(Box<Use>),
    Import(Box<Import>),
    Macro(Box<Macro>),
    ProcMacro(Box<ProcMacro>),
    /// An `extern` block, or a macro call among items.
    Group,
    /// `const _` or `compile_error!`, which is kept with its parent.
    Unnamed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// It starts with `::`.
    pub is_global: bool,
    pub segments: Vec<Name>,
}

impl Path {
    pub fn single(name: Name) -> Self {
        Self { is_global: false, segments: vec![name] }
    }

    /// The name, if that is all there is.
    pub fn as_name(&self) -> Option<&Name> {
        self.segments.first().filter(|_| !self.is_global && self.segments.len() == 1)
    }
}

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Meaning {
    Item(NodeId),
    /// A path into std or into a crate that the judge has.
    External(Rc<[Name]>),
    /// A type that has no path, such as a tuple or a slice.
    Builtin,
    /// Something that we cannot see, such as what an unexpanded macro defines.
    Unseen,
}

impl Meaning {
    pub fn item(&self) -> Option<NodeId> {
        match self {
            Self::Item(node) => Some(*node),
            _ => None,
        }
    }
}

pub struct Mention {
    pub scope: ScopeId,
    pub what: Mentioned,
}

pub enum Mentioned {
    Path(Path, Namespace),
    /// A bare name in a pattern: a constant if there is one, or else a new variable.
    Pattern(Name),
    /// `x.name(…)`, with the number of arguments.
    Method(Name, usize),
    /// `<T>::name`, for a type that we cannot tell.
    AnyMember(Name),
    /// `T::name`, where only a trait can give it.
    TraitMember(Name),
    /// A member that a trait impl defines, which the trait must still have.
    Override(Name),
    Call(Box<Call>),
}

pub struct Call {
    pub path: Path,
    /// The macros of that name that are in textual scope.
    pub textual: Vec<NodeId>,
    /// It is in code that was expanded out of order, so `textual` may lack some.
    pub is_late: bool,
    pub arguments: TokenStream,
    /// What the arguments mention if this is the std macro of that name.
    pub as_std_macro: Option<Vec<Mention>>,
    pub statement: Option<Statement>,
    /// Where its path starts, unless it is part of another macro's arguments or expansion.
    pub written_at: Option<FileOffset>,
}

#[derive(Clone, Copy)]
pub struct FileOffset {
    pub file: FileId,
    pub offset: usize,
}

/// A macro call that is a whole statement.
#[derive(Clone)]
pub struct Statement {
    pub file: FileId,
    pub range: Range<usize>,
    /// The end of the statement before, if without this one it would become the block's value
    /// and hold its temporaries for longer.
    pub needs_semicolon_at: Option<usize>,
}

/// The outermost name of a type, behind any references.
#[derive(Clone, Debug)]
pub enum TypeHead {
    Named(Path),
    /// `dyn A + B`.
    Object(Vec<Path>),
    /// A tuple, slice, array or pointer.
    Builtin,
    /// A generic parameter, a projection or a macro: it may be any type.
    Unknown,
}

pub struct Impl {
    pub trait_path: Option<Path>,
    pub self_type: TypeHead,
    /// The other types that its header names.
    pub arguments: Vec<HeaderArgument>,
    /// A macro call stands among its members.
    pub has_unseen_members: bool,
}

pub struct HeaderArgument {
    pub path: Path,
    /// The header with a hole in this type's place.
    pub shape: String,
    /// It is a whole argument of the trait, as in `From<This>`.
    pub is_trait_argument: bool,
}

pub struct Member {
    pub name: Name,
    /// The number of arguments after `self`, for a method.
    pub method_arity: Option<usize>,
    pub visibility: Visibility,
}

pub struct Use {
    pub tree: UseTree,
    /// Where the tree is written, between `use` and `;`.
    pub tree_range: Range<usize>,
}

/// `a::b::{…}` or `a::b::c as d`, in the user's spelling.
pub struct UseTree {
    pub segments: Vec<String>,
    pub end: UseEnd,
    pub range: Range<usize>,
}

pub enum UseEnd {
    Leaf { import: NodeId, rename: Option<String> },
    Group(Vec<UseTree>),
}

pub struct Import {
    pub path: Path,
    pub form: ImportForm,
    pub visibility: Visibility,
    /// The macros in textual scope that `use name;` means.
    pub textual: Vec<NodeId>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum ImportForm {
    Name,
    /// `a::{self}`, which imports a module or type only.
    TypeOnly,
    Glob,
    ExternCrate(Option<ExternCrate>),
}

/// Where an `extern crate` item is written.
#[derive(Clone, PartialEq, Eq)]
pub struct ExternCrate {
    /// From `extern` to the crate's name.
    pub head: Range<usize>,
    pub is_renamed: bool,
}

pub struct Macro {
    pub name: Name,
    pub name_range: Range<usize>,
    pub rules: Rc<MacroRules>,
    pub is_exported: bool,
    pub has_local_inner_macros: bool,
    /// A macro that was expanded out of order made it, so no call saw it in textual scope.
    pub is_late: bool,
}

/// A macro that a procedural macro crate exports.
pub struct ProcMacro {
    pub name: Name,
    pub form: ProcMacroKind,
    /// The function at the crate's root that does the work, as it is spelled there.
    pub function: String,
    /// The `cfg` that this function is under, where only a compiler can decide it.
    pub condition: Option<String>,
}

#[derive(PartialEq)]
pub enum ProcMacroKind {
    /// `helpers` are the attributes that it reads, which mean nothing without it.
    Derive {
        helpers: Vec<Name>,
    },
    Attribute,
    FunctionLike,
}

/// A module, a block that has items, or an enum's variants.
pub struct Scope {
    pub krate: CrateId,
    /// For a module the module around it, and for a block the scope around it.
    pub parent: Option<ScopeId>,
    /// The nearest module, which may be itself.
    pub module: ScopeId,
    pub node: NodeId,
    pub name: Name,
    pub bindings: FxHashMap<Name, Vec<Binding>>,
    pub globs: Vec<NodeId>,
    /// A macro that we could not expand may define more names here.
    pub has_unseen_items: bool,
    /// Where its first item starts, if it is written in a file.
    pub first_item: Option<FirstItem>,
}

#[derive(Clone, Copy)]
pub struct FirstItem {
    pub file: FileId,
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub node: NodeId,
    /// `None` for an import, which is in the namespaces of what it imports.
    pub namespace: Option<Namespace>,
    pub visibility: Visibility,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Within(ScopeId),
}

impl Index {
    pub fn krate(&self, node: NodeId) -> CrateId {
        self.scopes[self.nodes[node].scope].krate
    }

    pub fn root_node(&self, krate: CrateId) -> NodeId {
        self.scopes[self.crates[krate].root].node
    }

    /// `scope`, then each block around it, and last its module: where a bare name is looked for.
    pub fn scopes_around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let module = self.scopes[scope].module;
        std::iter::successors(Some(scope), move |&inner| {
            self.scopes[inner].parent.filter(|_| inner != module)
        })
    }

    /// The module of `scope`, then each module around it.
    pub fn modules_around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.scopes[scope].module), |&module| self.scopes[module].parent)
    }

    /// `node`, then each node around it.
    pub fn nodes_around(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn as_import(&self, node: NodeId) -> Option<&Import> {
        match &self.nodes[node].kind {
            Kind::Import(import) => Some(import),
            _ => None,
        }
    }

    pub fn as_macro(&self, node: NodeId) -> Option<&Macro> {
        match &self.nodes[node].kind {
            Kind::Macro(definition) => Some(definition),
            _ => None,
        }
    }

    /// The crate that `node` is the root of.
    pub fn as_crate(&self, node: NodeId) -> Option<CrateId> {
        self.nodes[node].parent.is_none().then(|| self.krate(node))
    }

    /// The names inside a module or an enum.
    pub fn scope_of(&self, meaning: &Meaning) -> Option<ScopeId> {
        match self.nodes[meaning.item()?].kind {
            Kind::Module(scope) => Some(scope),
            Kind::Type { variants } => variants,
            _ => None,
        }
    }

    /// What `::name` means in a macro of `author`: a crate that it or its callers depend on.
    pub fn global_crate(&self, name: &str, author: CrateId) -> Option<Meaning> {
        let mut preludes = self.crates.iter().filter(|(id, _)| *id >= author);
        preludes.find_map(|(_, krate)| krate.extern_prelude.get(name)).cloned()
    }

    pub fn macros_named(&self, name: &str) -> &[NodeId] {
        self.macros.get(name).map_or(&[], Vec::as_slice)
    }
}
