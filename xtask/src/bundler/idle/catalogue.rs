//! Look-ups by name in an outline. Names are not resolved, so each answer is a guess that rustc
//! later confirms or corrects.

use rustc_hash::FxHashMap;

use super::outline::{Kind, Outline, PieceId, Pieces};
use crate::bundler::syntax::Name;

pub struct Catalogue<'a> {
    pub outline: &'a Outline,
    /// The pieces that declare each name, without members and imports.
    declarations: FxHashMap<&'a str, Vec<PieceId>>,
    /// The members of each name in traits.
    trait_members: FxHashMap<&'a str, Vec<PieceId>>,
    /// For each call of one of the bundle's macros, all that it may expand to.
    expansions: FxHashMap<PieceId, Vec<PieceId>>,
    /// For each piece of a macro, the calls that may expand to it.
    callers: FxHashMap<PieceId, Vec<PieceId>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        let mut catalogue = Self {
            outline,
            declarations: FxHashMap::default(),
            trait_members: FxHashMap::default(),
            expansions: FxHashMap::default(),
            callers: FxHashMap::default(),
        };
        for (id, piece) in outline.pieces.iter().filter(|(_, piece)| !piece.is_import()) {
            let table = match outline.owner(id).map(|owner| &outline[owner].kind) {
                None => &mut catalogue.declarations,
                Some(Kind::Trait) => &mut catalogue.trait_members,
                Some(_) => continue,
            };
            piece.name.iter().for_each(|name| table.entry(name).or_default().push(id));
        }
        let calls =
            outline.pieces.ids().filter(|&id| matches!(outline[id].kind, Kind::Call { .. }));
        for call in calls {
            let expansion = catalogue.follow_calls(call);
            expansion.iter().for_each(|&id| catalogue.callers.entry(id).or_default().push(call));
            catalogue.expansions.insert(call, expansion);
            if catalogue.may_declare_names(call) {
                for name in outline[call].declared_names() {
                    catalogue.declarations.entry(name).or_default().push(call);
                }
            }
        }
        catalogue
    }

    pub fn declarations(&self, name: &str) -> &[PieceId] {
        self.declarations.get(name).map_or(&[], Vec::as_slice)
    }

    /// The types and traits of the bundle that are called `name`.
    pub fn types(&self, name: &str) -> impl Iterator<Item = PieceId> {
        let is_type = |id: &PieceId| matches!(self.outline[*id].kind, Kind::Type | Kind::Trait);
        self.declarations(name).iter().copied().filter(is_type)
    }

    /// Whether the bundle declares or implements a trait of this name, or a macro declares the name.
    pub fn may_be_trait(&self, name: &Name) -> bool {
        let outline = self.outline;
        outline.pieces.ids().any(|id| outline.trait_name(id) == Some(name))
            || self
                .declarations(name)
                .iter()
                .any(|&id| matches!(outline[id].kind, Kind::Call { .. }))
    }

    /// What `member` of a trait impl implements, if the trait is one of the bundle's.
    pub fn implemented(&self, member: PieceId) -> Vec<PieceId> {
        let outline = self.outline;
        let trait_of = |id| outline.owner(id).and_then(|owner| outline.trait_name(owner));
        let namesakes = outline[member].name.iter().flat_map(|it| self.trait_members(it)).copied();
        // A macro may make the trait, whose name is then unknown.
        let could_be_its_trait = |id| trait_of(id).is_none() || trait_of(id) == trait_of(member);
        namesakes.filter(|&id| id != member && could_be_its_trait(id)).collect()
    }

    /// The templates such as `fn $name` that `call` may fill in with a name of its own.
    pub fn functions_named_by(&self, call: PieceId) -> impl Iterator<Item = PieceId> {
        let has_hole =
            |id: &PieceId| self.outline[*id].is_function() && self.outline[*id].name.is_none();
        self.expansion(call).iter().copied().filter(has_hole)
    }

    /// The members of the bundle's traits that are called `name`.
    pub fn trait_members(&self, name: &str) -> &[PieceId] {
        self.trait_members.get(name).map_or(&[], Vec::as_slice)
    }

    /// The macros, rules and templates that `call` may go through. Empty for a macro of std.
    pub fn expansion(&self, call: PieceId) -> &[PieceId] {
        self.expansions.get(&call).map_or(&[], Vec::as_slice)
    }

    /// The calls outside of macros that may expand to `template`.
    pub fn calls_of(&self, template: PieceId) -> impl Iterator<Item = PieceId> {
        self.callers(template).filter(|&call| !self.outline[call].is_template)
    }

    /// The calls inside of macros through which `call` may reach `template`.
    pub fn relays(&self, call: PieceId, template: PieceId) -> impl Iterator<Item = PieceId> {
        self.callers(template).filter(move |relay| self.expansion(call).contains(relay))
    }

    fn callers(&self, template: PieceId) -> impl Iterator<Item = PieceId> {
        self.callers.get(&template).into_iter().flatten().copied()
    }

    /// Whether `call` may make something else than functions and impls.
    pub fn may_declare_names(&self, call: PieceId) -> bool {
        let declares = |&id: &PieceId| match &self.outline[id].kind {
            Kind::Call { callee, .. } => self.macros(callee).next().is_none(),
            Kind::Rule { is_opaque } => *is_opaque,
            Kind::Type | Kind::Value => self.outline.owner(id).is_none(),
            Kind::Module | Kind::Trait | Kind::Fixture => true,
            _ => false,
        };
        declares(&call) || self.expansion(call).iter().any(declares)
    }

    pub fn macros(&self, name: &Name) -> impl Iterator<Item = PieceId> {
        let is_macro = |id: &PieceId| matches!(self.outline[*id].kind, Kind::Macro);
        self.declarations(name).iter().copied().filter(is_macro)
    }

    fn follow_calls(&self, call: PieceId) -> Vec<PieceId> {
        let (mut found, mut seen) = (vec![call], Pieces::default());
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            if let Kind::Call { callee, .. } = &self.outline[id].kind {
                let unseen = self.macros(callee).filter(|&id| seen.insert(id));
                found.extend(unseen.flat_map(|id| self.outline.subtree(id)));
            }
            next += 1;
        }
        found.split_off(1)
    }
}
