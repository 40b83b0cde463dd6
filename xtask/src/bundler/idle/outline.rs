//! A bundle as a tree of pieces, each of which can be cut out of its text.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::bundler::syntax::Name;
use crate::bundler::table::{Id, Table};

pub type Names = FxHashSet<Name>;
pub type Pieces = FxHashSet<PieceId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(usize);

impl Id for PieceId {
    fn from_index(index: usize) -> Self {
        Self(index)
    }
    fn index(self) -> usize {
        self.0
    }
}

pub struct Piece {
    pub kind: Kind,
    /// From its first attribute to its last token.
    pub range: Range<usize>,
    pub parent: Option<PieceId>,
    pub children: Vec<PieceId>,
    /// The name that it declares. In a macro's rule, `$name` is none.
    pub name: Option<Name>,
    pub name_offset: Option<usize>,
    /// The names that it mentions, without those of its children.
    pub words: Names,
    /// Whether it stands in a macro's rule, and so for one item at each call.
    pub is_template: bool,
}

pub enum Kind {
    Module,
    Function {
        has_body: bool,
    },
    /// A struct, enum, union, type alias or associated type.
    Type,
    /// A constant or a static.
    Value,
    Trait,
    /// `: A + B` after a trait's name.
    Supertraits,
    /// One entry of that, with the last segment of its path.
    Supertrait(Option<Name>),
    /// An `impl` block, or one entry of a [`Kind::Derives`].
    Impl(Header),
    /// A `#[derive(…)]` attribute, as a child of its type.
    Derives,
    /// A `macro_rules!` definition.
    Macro,
    /// One rule of a macro. If it is not a list of items, it is opaque and has no children.
    Rule {
        is_opaque: bool,
    },
    /// `$(…)*` around templates.
    Repetition,
    /// A macro call among items, with the names in its arguments that it seems to declare.
    Call {
        callee: Name,
        declares: Vec<Name>,
    },
    /// One line of a call's arguments. The call's words include those of its rows.
    Row,
    /// One of the number types that a call's arguments end with, as in `impl_read!(u8, u16)`.
    TypeArgument,
    /// A `use` declaration, whose one child is its tree.
    Use {
        is_private: bool,
    },
    /// `path::{…}` in a `use`.
    ImportList,
    /// One name or glob in a `use`. `source` is its last segment, unless it comes from std.
    Import {
        source: Option<Name>,
        is_glob: bool,
    },
    /// Something that can matter although nothing names it, such as an `extern` block.
    Fixture,
}

/// What an impl is of.
pub struct Header {
    pub of_trait: Option<Name>,
    /// The names in its type and in its trait's arguments, without its own parameters.
    pub types: Names,
    /// The last segment of its type's path, unless that is a parameter or there is no path.
    pub self_type: Option<Name>,
    pub is_inherent: bool,
}

/// Parents come before their children.
#[derive(Default)]
pub struct Outline {
    pub pieces: Table<PieceId, Piece>,
}

impl std::ops::Index<PieceId> for Outline {
    type Output = Piece;
    fn index(&self, id: PieceId) -> &Piece {
        &self.pieces[id]
    }
}

impl Outline {
    /// `id`, its parent, and so on.
    pub fn lineage(&self, id: PieceId) -> impl Iterator<Item = PieceId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// `id` and everything inside it.
    pub fn subtree(&self, id: PieceId) -> Vec<PieceId> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            found.extend(&self[id].children);
            next += 1;
        }
        found
    }

    /// The innermost piece around `offset`.
    pub fn at(&self, offset: usize) -> Option<PieceId> {
        self.pieces.ids().rev().find(|&id| self[id].range.contains(&offset))
    }

    /// It is `None` at the top of the file.
    pub fn module_around(&self, id: PieceId) -> Option<PieceId> {
        self.lineage(id).skip(1).find(|&id| matches!(self[id].kind, Kind::Module))
    }

    /// The impl or trait that `id` is a member of.
    pub fn owner(&self, id: PieceId) -> Option<PieceId> {
        let around =
            self.lineage(id).skip(1).find(|&id| !matches!(self[id].kind, Kind::Repetition));
        around.filter(|&id| matches!(self[id].kind, Kind::Impl(_) | Kind::Trait))
    }

    /// The entries of the list of supertraits of the trait `id`.
    pub fn supertraits(&self, id: PieceId) -> &[PieceId] {
        let list = self[id].children.first().map(|&first| &self[first]);
        list.filter(|list| matches!(list.kind, Kind::Supertraits))
            .map_or(&[], |list| &list.children)
    }

    pub fn rows(&self, call: PieceId) -> impl Iterator<Item = PieceId> {
        self[call].children.iter().copied().filter(|&id| matches!(self[id].kind, Kind::Row))
    }

    pub fn type_arguments(&self, call: PieceId) -> impl Iterator<Item = PieceId> {
        self[call]
            .children
            .iter()
            .copied()
            .filter(|&id| matches!(self[id].kind, Kind::TypeArgument))
    }

    /// The type argument `id` with one separator, so that those which are `kept` remain a list.
    pub fn with_separator(&self, id: PieceId, kept: &Pieces) -> Range<usize> {
        let siblings = self[id].parent.map_or(&[][..], |call| &self[call].children);
        let (earlier, later) = siblings.split_at(siblings.partition_point(|&other| other < id));
        let own = &self[id].range;
        match (earlier.last(), later.get(1)) {
            (_, Some(&next)) if later.iter().any(|id| kept.contains(id)) => {
                own.start..self[next].range.start
            }
            (Some(&previous), _) => self[previous].range.end..own.end,
            (None, _) => own.clone(),
        }
    }

    /// The trait that `id` is, or is an impl of.
    pub fn trait_name(&self, id: PieceId) -> Option<&Name> {
        match &self[id].kind {
            Kind::Trait => self[id].name.as_ref(),
            Kind::Impl(header) => header.of_trait.as_ref(),
            _ => None,
        }
    }
}

impl Piece {
    pub fn header(&self) -> Option<&Header> {
        match &self.kind {
            Kind::Impl(header) => Some(header),
            _ => None,
        }
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function { .. })
    }

    pub fn is_import(&self) -> bool {
        matches!(self.kind, Kind::Use { .. } | Kind::ImportList | Kind::Import { .. })
    }

    /// The names by which other code can refer to it, or to what it makes.
    pub fn declared_names(&self) -> &[Name] {
        match &self.kind {
            Kind::Call { declares, .. } => declares,
            _ => self.name.as_slice(),
        }
    }

    pub fn is_named_in(&self, names: &Names) -> bool {
        self.declared_names().iter().any(|name| names.contains(name))
    }
}
