//! Guesses the least that has to stay: what runs, and what that seems to need.
//!
//! A guess that keeps too little costs one more run of rustc, and one that keeps too much may never
//! be corrected. So the rules here keep only what is all but certain to be needed.

use rustc_hash::FxHashSet;

use super::catalogue::Catalogue;
use super::outline::{Header, Kind, Names, Outline, Piece, PieceId, Pieces};
use super::std_imports::WordsInScope;
use crate::bundler::syntax::{Name, is_listed};

/// For traits of std, the others that a type cannot implement them without.
const SUPERTRAITS: [(&str, &str); 10] = [
    ("Copy", "Clone"),
    ("Eq", "PartialEq"),
    ("PartialOrd", "PartialEq"),
    ("Ord", "Eq PartialOrd"),
    ("Error", "Debug Display"),
    ("DerefMut", "Deref"),
    ("IndexMut", "Index"),
    ("DoubleEndedIterator", "Iterator"),
    ("ExactSizeIterator", "Iterator"),
    ("FusedIterator", "Iterator"),
];

/// The traits that change what the language does with a type, even if no method of theirs runs.
const LANGUAGE_TRAITS: &str = "Copy Drop Send Sync Unpin";

/// The supertraits that generic code leans on so often that it is not worth trying without them.
pub const BASIC_TRAITS: &str = "Clone Copy Eq Ord PartialEq PartialOrd";

/// Methods that traits of std require, and that are often idle beside others that run.
const REQUIRED_METHODS: &str = "cmp finish flush next next_back write";

/// What rustc has shown so far.
#[derive(Default)]
pub struct Findings {
    /// The pieces that run, that are pinned, or whose removal rustc did not confirm.
    pub needed: Pieces,
    /// The pieces that rustc calls unused, whatever their names suggest.
    pub unused: Pieces,
    /// The pieces that run.
    pub running: Pieces,
    /// Whether an impl that stays keeps its idle overrides of provided methods.
    pub keeps_overrides: bool,
}

/// The pieces to keep.
pub fn propose(catalogue: &Catalogue, findings: &Findings) -> Pieces {
    let mut proposal = Proposal {
        catalogue,
        outline: catalogue.outline,
        findings,
        kept: Pieces::default(),
        mentioned: Names::default(),
        in_scope: WordsInScope::default(),
        called_idly: Names::default(),
        implied: FxHashSet::default(),
    };
    findings.needed.iter().for_each(|&id| proposal.keep(id));
    loop {
        let progress = (proposal.kept.len(), proposal.mentioned.len(), proposal.called_idly.len());
        catalogue.outline.pieces.ids().for_each(|id| proposal.consider(id));
        if progress == (proposal.kept.len(), proposal.mentioned.len(), proposal.called_idly.len()) {
            return proposal.kept;
        }
    }
}

struct Proposal<'a> {
    catalogue: &'a Catalogue<'a>,
    outline: &'a Outline,
    findings: &'a Findings,
    kept: Pieces,
    /// The words of the kept pieces.
    mentioned: Names,
    in_scope: WordsInScope,
    /// The words of the kept constants and idle functions, whose calls rustc's output lacks. Every
    /// function of such a name stays until a lint calls it unused, so these keep their meaning.
    called_idly: Names,
    /// The impls that kept impls cannot do without.
    implied: FxHashSet<ImplName>,
}

#[derive(PartialEq, Eq, Hash)]
struct ImplName {
    of_trait: Name,
    self_type: Option<Name>,
}

impl Proposal<'_> {
    fn consider(&mut self, id: PieceId) {
        let piece = &self.outline[id];
        if let (Kind::Import { source: Some(source), .. }, Some(name)) = (&piece.kind, &piece.name)
        {
            for words in [&mut self.mentioned, &mut self.called_idly] {
                if words.contains(name) {
                    words.insert(source.clone());
                }
            }
        }
        if matches!(piece.kind, Kind::Macro) && piece.is_named_in(&self.called_idly) {
            let rules = piece.children.iter().map(|&rule| &self.outline[rule]);
            self.called_idly.extend(rules.flat_map(|rule| rule.words.iter().cloned()));
        }
        if matches!(piece.kind, Kind::Call { .. }) && self.kept.contains(&id) {
            self.complete_call(id);
        }
        // An unused trait that is back for the sake of one member needs its supertraits again.
        let is_dropped = |id| self.findings.unused.contains(&id) && !self.kept.contains(&id);
        let is_unused = || self.outline.lineage(id).any(is_dropped);
        if !self.kept.contains(&id) && self.seems_needed(id) && !is_unused() {
            self.keep(id);
        }
    }

    /// A call that names the methods which it writes, as in `forward!(floor, ceil)`, needs the
    /// templates that write them and the members of traits that they implement.
    fn complete_call(&mut self, call: PieceId) {
        let (catalogue, outline) = (self.catalogue, self.outline);
        let is_of_kept_trait =
            |id: &PieceId| outline.owner(*id).is_some_and(|it| self.kept.contains(&it));
        let members: Vec<_> = self.members_named_by(call).filter(is_of_kept_trait).collect();
        if members.is_empty() {
            return;
        }
        let is_member = outline.owner(call).is_some();
        let mut writers = catalogue.functions_named_by(call);
        if is_member {
            writers.chain(members).for_each(|id| self.keep(id));
        } else if writers.any(|id| self.kept.contains(&id)) {
            members.into_iter().for_each(|id| self.keep(id));
        }
    }

    /// The members that `call` names of the trait that it stands in, implements or names as well.
    fn members_named_by(&self, call: PieceId) -> impl Iterator<Item = PieceId> {
        let outline = self.outline;
        let trait_around = |id| outline.owner(id).and_then(|owner| outline.trait_name(owner));
        let is_of_its_trait = move |&member: &PieceId| match trait_around(call) {
            Some(name) => trait_around(member) == Some(name),
            None => trait_around(member).is_some_and(|name| outline[call].words.contains(name)),
        };
        // Each row speaks for itself.
        let whole = outline.rows(call).next().is_none().then_some(call);
        let parts = outline.rows(call).filter(|row| self.kept.contains(row)).chain(whole);
        let words = parts.flat_map(|id| &outline[id].words);
        words.flat_map(|word| self.catalogue.trait_members(word)).copied().filter(is_of_its_trait)
    }

    fn seems_needed(&self, id: PieceId) -> bool {
        let piece = &self.outline[id];
        let around = |test: fn(&Kind) -> bool| {
            self.outline.lineage(id).skip(1).find(|&id| test(&self.outline[id].kind))
        };
        let rule = around(|kind| matches!(kind, Kind::Rule { .. }));
        if rule.is_some_and(|rule| !self.kept.contains(&rule)) {
            return false;
        }
        if let Some(owner) = self.outline.owner(id) {
            return self.member_seems_needed(id, owner);
        }
        let is_parent_kept = piece.parent.is_some_and(|parent| self.kept.contains(&parent));
        match &piece.kind {
            Kind::Module | Kind::Derives | Kind::Repetition => false,
            Kind::Use { .. } | Kind::ImportList => false,
            Kind::Fixture => true,
            Kind::Rule { .. } | Kind::Supertraits | Kind::Supertrait(_) => is_parent_kept,
            Kind::Row | Kind::TypeArgument => {
                is_parent_kept
                    && piece.parent.is_some_and(|call| self.argument_seems_needed(id, call))
            }
            Kind::Function { .. } => piece.is_named_in(&self.called_idly),
            Kind::Type | Kind::Value | Kind::Trait | Kind::Macro => {
                piece.name.is_none() || piece.is_named_in(&self.mentioned)
            }
            Kind::Impl(header) => self.impl_seems_needed(id, header),
            Kind::Call { .. } => self.call_seems_needed(id),
            Kind::Import { source, .. } => {
                let declaration = around(|kind| matches!(kind, Kind::Use { is_private: true }));
                let module = declaration.and_then(|id| self.outline[id].parent);
                let sources = source.as_ref().map_or_else(Vec::new, |it| self.sources(piece, it));
                let is_privately_from_std = declaration.is_some() && source.is_none();
                module.is_none_or(|module| self.kept.contains(&module))
                    && (!is_privately_from_std || self.in_scope.may_use(piece, module))
                    && (sources.is_empty() || self.keeps_any(&sources))
            }
        }
    }

    /// What `import` of the name `source` may refer to.
    fn sources(&self, import: &Piece, source: &Name) -> Vec<PieceId> {
        let macros: Vec<_> = self.catalogue.macros(source).collect();
        // `use name;` is how a macro gets a path.
        let is_of_macro = import.words.len() == 1 && !macros.is_empty();
        if is_of_macro { macros } else { self.catalogue.declarations(source).to_vec() }
    }

    fn member_seems_needed(&self, id: PieceId, owner: PieceId) -> bool {
        let (piece, header) = (&self.outline[id], self.outline[owner].header());
        let is_owner_kept = self.kept.contains(&owner);
        if let Some(header) = header.filter(|header| !header.is_inherent) {
            return is_owner_kept && self.completes_impl(id, owner, header);
        }
        let can_be_reached = header.map_or(is_owner_kept, |header| self.keeps_types(&header.types));
        can_be_reached
            && match piece.kind {
                Kind::Function { .. } => piece.is_named_in(&self.called_idly),
                Kind::Call { .. } => self.call_seems_needed(id),
                Kind::Repetition => false,
                _ => piece.name.is_none() || piece.is_named_in(&self.mentioned),
            }
    }

    /// Whether the trait impl `owner` seems to be incomplete without its member `id`.
    fn completes_impl(&self, id: PieceId, owner: PieceId, header: &Header) -> bool {
        let piece = &self.outline[id];
        let declared = self.catalogue.implemented(id);
        if !declared.is_empty() {
            let has_default =
                |id| matches!(self.outline[id].kind, Kind::Function { has_body: true });
            let may_be_called =
                self.findings.keeps_overrides || piece.is_named_in(&self.called_idly);
            return (declared.iter())
                .any(|&id| self.kept.contains(&id) && (may_be_called || !has_default(id)));
        }
        // Only rustc knows what another crate's trait requires. An impl tends to start with that.
        let siblings = &self.outline[owner].children;
        let first = siblings.iter().find(|&&id| self.outline[id].is_function());
        let is_foreign =
            header.of_trait.as_ref().is_none_or(|it| self.catalogue.types(it).next().is_none());
        match piece.kind {
            _ if self.findings.keeps_overrides && is_foreign => true,
            Kind::Function { .. } => {
                piece.name.as_ref().is_some_and(|name| is_listed(REQUIRED_METHODS, name))
                    || first == Some(&id)
                        && !siblings.iter().any(|id| self.findings.running.contains(id))
            }
            Kind::Call { .. } => self.call_seems_needed(id),
            _ => true,
        }
    }

    fn impl_seems_needed(&self, id: PieceId, header: &Header) -> bool {
        let piece = &self.outline[id];
        if header.is_inherent || !self.keeps_types(&header.types) {
            return false;
        }
        // Such an impl can only be there to meet a bound, so its trait is the sign that it is used.
        let is_marker = !piece.children.iter().any(|&id| self.outline[id].is_function());
        let Some(of_trait) = &header.of_trait else { return is_marker };
        let name = ImplName { of_trait: of_trait.clone(), self_type: header.self_type.clone() };
        let is_implied = self.implied.contains(&name);
        let traits = self.catalogue.declarations(of_trait);
        let marks_variant = || {
            let mut around = self.outline.lineage(id).map(|id| &self.outline[id]);
            around.any(|it| matches!(it.kind, Kind::Type) && it.words.contains("default"))
        };
        is_listed(LANGUAGE_TRAITS, of_trait)
            || is_implied && (traits.is_empty() || self.keeps_any(traits))
            || self.keeps_any(traits) && is_marker
            || &**of_trait == "Default" && marks_variant()
    }

    fn call_seems_needed(&self, id: PieceId) -> bool {
        let (piece, expansion) = (&self.outline[id], self.catalogue.expansion(id));
        let mut templates = expansion.iter().filter(|&&id| self.outline[id].is_template);
        if !self.catalogue.may_declare_names(id) {
            return piece.is_template && templates.any(|id| self.kept.contains(id));
        }
        let is_named = |id: &PieceId| {
            let template = &self.outline[*id];
            matches!(template.kind, Kind::Type | Kind::Value | Kind::Trait)
                && self.outline.owner(*id).is_none()
                && template.is_named_in(&self.mentioned)
        };
        piece.is_template
            || piece.is_named_in(&self.mentioned)
            || piece.declared_names().is_empty()
            || templates.any(is_named)
    }

    fn argument_seems_needed(&self, id: PieceId, call: PieceId) -> bool {
        let outline = self.outline;
        if self.catalogue.may_declare_names(call) {
            return true;
        }
        if matches!(outline[id].kind, Kind::Row) {
            return self.keeps_types(&outline[id].words);
        }
        let repeats = |&id: &PieceId| matches!(outline[id].kind, Kind::Repetition);
        !self.catalogue.expansion(call).iter().any(repeats)
            || !outline.type_arguments(call).any(|id| self.findings.needed.contains(&id))
    }

    /// Whether none of the bundle's types among `names` is gone.
    fn keeps_types(&self, names: &Names) -> bool {
        names.iter().all(|name| {
            let mut types = self.catalogue.types(name).peekable();
            types.peek().is_none() || types.any(|id| self.kept.contains(&id))
        })
    }

    fn keeps_any(&self, pieces: &[PieceId]) -> bool {
        pieces.iter().any(|id| self.kept.contains(id))
    }

    fn keep(&mut self, id: PieceId) {
        if !self.kept.insert(id) {
            return;
        }
        let piece = &self.outline[id];
        self.in_scope.add(self.outline, id);
        let has_rows = self.outline.rows(id).next().is_some();
        match &piece.kind {
            // Each of its rows speaks for itself.
            Kind::Call { callee, .. } if has_rows => {
                self.mentioned.insert(callee.clone());
            }
            _ if piece.is_import() => {}
            _ => self.mentioned.extend(piece.words.iter().cloned()),
        }
        let is_idle = piece.is_function() && !self.findings.running.contains(&id);
        if is_idle || matches!(piece.kind, Kind::Value | Kind::Fixture) {
            self.called_idly.extend(piece.words.iter().cloned());
        }
        if let Some(header) = piece.header() {
            self.imply_impls(id, header);
        }
        let is_of_impl =
            self.outline.owner(id).is_some_and(|it| self.outline[it].header().is_some());
        let declared = if is_of_impl { self.catalogue.implemented(id) } else { Vec::new() };
        declared.into_iter().chain(piece.parent).for_each(|id| self.keep(id));
    }

    /// An impl needs those of its supertraits, and a derived one those of its type's fields.
    fn imply_impls(&mut self, id: PieceId, header: &Header) {
        let outline = self.outline;
        let Header { of_trait: Some(of_trait), self_type, .. } = header else { return };
        let listed = SUPERTRAITS.iter().filter(|(name, _)| *name == &**of_trait);
        let of_std = listed.flat_map(|(_, supertraits)| supertraits.split(' ')).map(Name::from);
        let bounds = self.catalogue.types(of_trait).flat_map(|id| outline.supertraits(id));
        let own = (bounds.flat_map(|&id| outline[id].words.iter().cloned()))
            .filter(|name| is_listed(BASIC_TRAITS, name));
        for supertrait in of_std.chain(own) {
            self.implied.insert(ImplName { of_trait: supertrait, self_type: self_type.clone() });
        }
        let derived_for = outline.lineage(id).find(|&id| matches!(outline[id].kind, Kind::Type));
        for field_type in derived_for.iter().flat_map(|&id| &outline[id].words) {
            self.implied.insert(ImplName {
                of_trait: of_trait.clone(),
                self_type: Some(field_type.clone()),
            });
        }
    }
}
