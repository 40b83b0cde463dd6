//! Picks the removals that probably caused rustc's objections to a proposal.
//!
//! After a wrong guess the next proposal fails too, and more is kept. Nothing is ever accepted on
//! the strength of this file.

use cargo_metadata::diagnostic::Diagnostic;

use super::catalogue::Catalogue;
use super::complaint::{Complaint, Sought, primary_offsets};
use super::outline::{Header, Kind, Names, Outline, PieceId, Pieces};
use super::proposal::BASIC_TRAITS;
use crate::bundler::syntax::{Name, is_listed};
use crate::rustc::code_of;

/// How well a removed piece explains an error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It is an impl for a type that the error mentions.
    SameType,
    /// It is an impl of a trait that the error mentions.
    SameTrait,
    Possible,
    Likely,
    Close,
    Exact,
}

pub struct Blame<'a> {
    pub catalogue: &'a Catalogue<'a>,
    pub kept: &'a Pieces,
}

impl Blame<'_> {
    /// What could go to end `error`, so that nothing has to come back: an import that leads to
    /// something which is gone, or a supertrait that asks for an impl which is gone.
    pub fn dispensable(&self, error: &Diagnostic) -> Option<PieceId> {
        let outline = self.catalogue.outline;
        let place = primary_offsets(error).find_map(|offset| outline.at(offset))?;
        match code_of(error) {
            "E0432" | "E0433" => outline[place].is_import().then_some(place),
            "E0277" if outline[place].header().is_some() => {
                let notes = error.children.iter().flat_map(primary_offsets);
                notes.filter_map(|offset| outline.at(offset)).find(|&id| {
                    let Kind::Supertrait(Some(name)) = &outline[id].kind else { return false };
                    !is_listed(BASIC_TRAITS, name) && self.catalogue.types(name).next().is_none()
                })
            }
            _ => None,
        }
    }

    /// The removed pieces that best explain `errors`.
    pub fn for_errors(&self, errors: &[Diagnostic]) -> Pieces {
        let outline = self.catalogue.outline;
        let mut explanations = Vec::new();
        for mut complaint in Complaint::distinct(errors, outline) {
            let mut candidates = self.candidates(&complaint);
            if candidates.iter().all(|(fit, _)| *fit < Fit::Possible) {
                self.add_bounds(&mut complaint.quoted);
                candidates = self.candidates(&complaint);
            }
            let best = candidates.iter().map(|(fit, _)| *fit).max();
            explanations.extend(candidates.into_iter().filter(|(fit, _)| Some(*fit) == best));
        }
        // An error without a good explanation often follows from one that has one.
        if explanations.iter().any(|(fit, _)| *fit >= Fit::Possible) {
            explanations.retain(|(fit, _)| *fit >= Fit::Possible);
        }
        explanations.into_iter().map(|(_, id)| id).collect()
    }

    /// The removed pieces that have a name in common with `affected` or what is around those.
    pub fn related_to(&self, affected: &Pieces) -> Pieces {
        let outline = self.catalogue.outline;
        let around = affected.iter().flat_map(|&id| outline.lineage(id)).map(|id| &outline[id]);
        let mut words: Names =
            around.flat_map(|it| it.words.iter().chain(&it.name)).cloned().collect();
        // The bounds on a trait's impls decide which of them is chosen.
        let is_of_named_trait =
            |&&id: &&PieceId| outline.trait_name(id).is_some_and(|it| words.contains(it));
        let impls: Vec<_> = self.kept.iter().filter(is_of_named_trait).collect();
        words.extend(impls.into_iter().flat_map(|&id| outline[id].words.iter().cloned()));
        self.removed(|id| {
            outline[id].is_named_in(&words)
                || outline.trait_name(id).is_some_and(|name| words.contains(name))
        })
    }

    /// The removed functions that are named like `pieces`, or like a word in them.
    pub fn namesakes_of(&self, pieces: &Pieces) -> Pieces {
        let outline = self.catalogue.outline;
        let words = pieces.iter().flat_map(|&id| outline[id].words.iter().chain(&outline[id].name));
        let words: Names = words.cloned().collect();
        let namesakes = self.removed(|id| match &outline[id].kind {
            Kind::Function { .. } => outline[id].is_named_in(&words),
            Kind::Call { .. } | Kind::Row => !outline[id].words.is_disjoint(&words),
            _ => false,
        });
        let templates = namesakes.iter().flat_map(|&call| self.catalogue.functions_named_by(call));
        templates.chain(namesakes.iter().copied()).collect()
    }

    /// The removed supertraits, and the removed arguments of the calls at which `errors` are reported.
    pub fn list_entries(&self, errors: &[Diagnostic]) -> Pieces {
        let outline = self.catalogue.outline;
        let places = places(outline, errors);
        let around: Pieces = places.iter().flat_map(|&id| outline.lineage(id)).collect();
        self.removed(|id| match (&outline[id].kind, outline[id].parent) {
            (Kind::Supertrait(_), Some(list)) => self.kept.contains(&list),
            (Kind::Row | Kind::TypeArgument, Some(call)) => around.contains(&call),
            _ => false,
        })
    }

    /// The removed pieces that can matter without being named: trait impls and imports.
    pub fn unnamed(&self) -> Pieces {
        let outline = self.catalogue.outline;
        self.removed(|id| match &outline[id].kind {
            Kind::Impl(header) => !header.is_inherent,
            Kind::Row | Kind::TypeArgument | Kind::Supertrait(_) => {
                outline[id].parent.is_some_and(|list| self.kept.contains(&list))
            }
            Kind::Import { source: None, .. } => true,
            Kind::Import { source: Some(source), is_glob } => {
                let mut kept =
                    self.catalogue.declarations(source).iter().filter(|id| self.kept.contains(id));
                kept.any(|&id| *is_glob || matches!(outline[id].kind, Kind::Trait))
            }
            _ => false,
        })
    }

    /// The removed pieces that pass `test` and whose types are kept, and the calls that make them.
    fn removed(&self, test: impl Fn(PieceId) -> bool) -> Pieces {
        let is_suspect = |id| test(id) && self.could_return(id);
        let makes_suspect = |call| self.catalogue.expansion(call).iter().any(|&id| is_suspect(id));
        let outline = self.catalogue.outline;
        (outline.pieces.ids().filter(|id| !self.kept.contains(id)))
            .filter(|&id| match outline[id].kind {
                Kind::TypeArgument => {
                    is_suspect(id) || outline[id].parent.is_some_and(makes_suspect)
                }
                _ => is_suspect(id) || makes_suspect(id),
            })
            .collect()
    }

    /// Adds to `names` the traits that those among them build on. rustc may name only the outermost
    /// of a chain of bounds.
    fn add_bounds(&self, names: &mut Names) {
        let outline = self.catalogue.outline;
        let mut pending: Vec<_> = names.iter().cloned().collect();
        while let Some(name) = pending.pop() {
            let sources = self.kept.iter().filter(|&&id| match outline[id].kind {
                Kind::Call { .. } => outline[id].declared_names().contains(&name),
                Kind::Impl(ref header) => {
                    header.self_type.is_none() && header.of_trait.as_ref() == Some(&name)
                }
                _ => outline.lineage(id).nth(2).is_some_and(|it| {
                    outline.trait_name(it) == Some(&name) && outline.supertraits(it).contains(&id)
                }),
            });
            let bounds = sources.flat_map(|&id| &outline[id].words);
            let traits = bounds.filter(|word| self.catalogue.may_be_trait(word));
            pending.extend(traits.filter(|&word| names.insert(word.clone())).cloned());
        }
    }

    fn candidates(&self, complaint: &Complaint) -> Vec<(Fit, PieceId)> {
        let outline = self.catalogue.outline;
        let mut found = Vec::new();
        for (id, piece) in outline.pieces.iter() {
            if !self.kept.contains(&id) {
                // A template says more together with its call, if it has one among items.
                let has_calls = piece.is_template && self.catalogue.calls_of(id).next().is_some();
                let cap = if has_calls { Fit::SameTrait } else { Fit::Exact };
                found.extend(self.fit(id, None, complaint).map(|fit| (fit.min(cap), id)));
            }
            let templates = if piece.is_template { &[] } else { self.catalogue.expansion(id) };
            for &template in templates {
                let Some(fit) = self.fit(template, Some(id), complaint) else { continue };
                // If a kept call lacks the template, that is explanation enough.
                let is_kept = |id| self.kept.contains(&id);
                if !is_kept(template)
                    && !is_kept(id)
                    && self.catalogue.calls_of(template).any(is_kept)
                {
                    continue;
                }
                let pieces = [id, template].into_iter().chain(self.catalogue.relays(id, template));
                found.extend(pieces.filter(|id| !self.kept.contains(id)).map(|id| (fit, id)));
                for argument in outline.type_arguments(id).filter(|id| !self.kept.contains(id)) {
                    let is_quoted = !outline[argument].words.is_disjoint(&complaint.quoted);
                    found.push((if is_quoted { fit } else { fit.min(Fit::SameTrait) }, argument));
                }
            }
        }
        found
    }

    /// `call` is the macro call for which the template `id` stands.
    fn fit(&self, id: PieceId, call: Option<PieceId>, complaint: &Complaint) -> Option<Fit> {
        let outline = self.catalogue.outline;
        let piece = &outline[id];
        let arguments = call.map(|call| &outline[call].words);
        let is_missing = match (&piece.kind, &piece.name) {
            (Kind::Impl(header), _) => {
                return fit_of_impl(complaint, header, arguments).filter(|_| self.could_return(id));
            }
            (Kind::Supertrait(Some(name)), _) => {
                let is_of_kept_trait = piece.parent.is_some_and(|list| self.kept.contains(&list));
                let fit = if complaint.is_of_generic_code { Fit::Exact } else { Fit::SameType };
                return (is_of_kept_trait && complaint.quoted.contains(name)).then_some(fit);
            }
            (Kind::Import { is_glob: true, .. }, _) => false,
            // rustc names the trait that is not in scope.
            (Kind::Import { source, .. }, Some(name)) => {
                let is_quoted = complaint.quoted.contains(source.as_ref().unwrap_or(name));
                let here = outline.module_around(id);
                let is_near = complaint.place.is_some_and(|at| outline.module_around(at) == here);
                let is_there = source.as_ref().is_none_or(|name| self.is_there(name));
                return match complaint.missing.contains(name) {
                    true if is_there => Some(if is_near { Fit::Close } else { Fit::Possible }),
                    true => Some(Fit::Possible),
                    false => (is_quoted && is_near && is_there).then_some(Fit::Likely),
                };
            }
            (Kind::Macro, _) if !complaint.may_be_of_macro => false,
            (_, Some(name)) if complaint.missing.contains(name) => true,
            // Without it a call may find a namesake, and the error is then about something else.
            (Kind::Function { .. }, Some(name)) if complaint.on_line.contains(name) => {
                let owner = outline.owner(id).filter(|owner| self.kept.contains(owner))?;
                return matches!(outline[owner].kind, Kind::Trait).then_some(Fit::Possible);
            }
            (Kind::Function { .. } | Kind::Type | Kind::Value | Kind::Trait, None) => {
                arguments.is_some_and(|words| !words.is_disjoint(&complaint.missing))
            }
            (Kind::Call { .. }, None) => {
                let is_in_place = complaint.place.is_some() && outline.owner(id) == complaint.place;
                (is_in_place || self.catalogue.may_declare_names(id))
                    && !piece.words.is_disjoint(&complaint.missing)
            }
            _ => false,
        };
        if !is_missing {
            return None;
        }
        let Some(owner) = outline.owner(id).or_else(|| outline.owner(call?)) else {
            return Some(Fit::Possible);
        };
        let is_quoted =
            |name: Option<&Name>| name.is_some_and(|name| complaint.quoted.contains(name));
        match outline[owner].header() {
            _ if complaint.sought == Sought::InModules => None,
            _ if complaint.place == Some(owner) => Some(Fit::Exact),
            _ if !self.could_return(owner) => None,
            // A word in a macro's arguments is too little to bring back a whole trait.
            Some(Header { of_trait: Some(name), .. })
                if piece.name.is_none() && !self.is_there(name) =>
            {
                Some(Fit::SameType)
            }
            Some(header) if is_quoted(header.self_type.as_ref()) => Some(Fit::Close),
            Some(_) if complaint.quotes_any(arguments) => Some(Fit::Close),
            Some(_) => Some(Fit::Possible),
            None if complaint.sought == Sought::InTrait && is_quoted(outline.trait_name(owner)) => {
                Some(Fit::Exact)
            }
            None if self.kept.contains(&owner) => Some(Fit::Likely),
            None => Some(Fit::Possible),
        }
    }

    /// Whether the types that `id` or its impl are for are kept. Otherwise nothing can use it.
    fn could_return(&self, id: PieceId) -> bool {
        let outline = self.catalogue.outline;
        let mut types = (outline.lineage(id).filter_map(|id| outline[id].header()))
            .flat_map(|header| &header.types);
        types.all(|name| self.catalogue.types(name).next().is_none() || self.is_there(name))
    }

    /// Whether `name` is kept, or is not the bundle's own.
    fn is_there(&self, name: &str) -> bool {
        let declarations = self.catalogue.declarations(name);
        declarations.is_empty() || declarations.iter().any(|id| self.kept.contains(id))
    }
}

/// `arguments` are those of the macro call that writes the impl.
fn fit_of_impl(complaint: &Complaint, header: &Header, arguments: Option<&Names>) -> Option<Fit> {
    let is_quoted = |name: &Name| complaint.quoted.contains(name);
    let has_argument = complaint.quotes_any(arguments);
    let has_trait = header.of_trait.as_ref().map_or(has_argument, is_quoted);
    let has_type = header.self_type.as_ref().map_or(has_argument, is_quoted);
    match (has_trait, has_type) {
        _ if header.is_inherent => None,
        // One argument cannot be both the trait and the type.
        (true, true)
            if header.of_trait.is_none()
                && header.self_type.is_none()
                && complaint.count_quoted(arguments) == 1 =>
        {
            Some(Fit::SameType)
        }
        (true, true) if header.of_trait.is_none() => Some(Fit::Likely),
        (true, true) if header.types.iter().all(is_quoted) => Some(Fit::Exact),
        (true, true) => Some(Fit::Close),
        (true, false) if header.self_type.is_none() && arguments.is_none() => Some(Fit::Likely),
        // A lost `Deref` shows as a missing method or field, or as the wrong type.
        (false, true) if header.of_trait.as_deref() == Some("Deref") => Some(Fit::Possible),
        (false, false) => None,
        (false, true) => Some(Fit::SameType),
        (true, false) => Some(Fit::SameTrait),
    }
}

/// The pieces that `lints` call unused.
pub fn unused(outline: &Outline, lints: &[Diagnostic]) -> Pieces {
    let mut found = Pieces::default();
    for lint in lints {
        for span in lint.spans.iter().filter(|span| span.is_primary && span.expansion.is_none()) {
            let offset = span.byte_start as usize;
            // A lint may also be about a field, or about an item inside a function.
            found.extend(outline.at(offset).filter(|&id| {
                match (code_of(lint), &outline[id].kind) {
                    ("unused_imports", _) => outline[id].is_import(),
                    ("unused_macro_rules", Kind::Rule { .. }) => outline[id].range.start == offset,
                    _ => outline[id].name_offset == Some(offset),
                }
            }));
        }
    }
    found
}

/// The pieces at which `errors` are reported.
pub fn places(outline: &Outline, errors: &[Diagnostic]) -> Pieces {
    errors.iter().flat_map(primary_offsets).filter_map(|offset| outline.at(offset)).collect()
}
