//! What has to stay for the sake of code that rustc was not shown.
//!
//! Nothing can confirm a removal there, so this goes by names and keeps whatever such code could
//! reach: all that it mentions, and every impl of a type or a trait that it mentions.

use super::catalogue::Catalogue;
use super::outline::{Kind, Names, Outline, PieceId, Pieces};

/// `conditions` are the places of the `cfg`s whose effect rustc has not seen.
pub fn find(catalogue: &Catalogue, conditions: &[usize]) -> Pieces {
    let outline = catalogue.outline;
    let mut pins = Pins {
        outline,
        pieces: Pieces::default(),
        words: Names::default(),
        varying: Names::default(),
    };
    conditions.iter().filter_map(|&offset| outline.at(offset)).for_each(|id| pins.pin_varying(id));
    let mut count = 0;
    while count < pins.pieces.len() {
        count = pins.pieces.len();
        outline.pieces.ids().for_each(|id| pins.consider(id));
    }
    let modules: Vec<_> = (pins.pieces.iter().filter(|&&id| !outline[id].is_import()))
        .map(|&id| outline.module_around(id))
        .collect();
    // A trait's methods are found through its import, which no word mentions.
    let may_bring_trait = |&id: &PieceId| match &outline[id].kind {
        Kind::Import { source: Some(source), is_glob: false } => {
            let declarations = catalogue.declarations(source);
            let is_pinned_trait = |&id: &PieceId| {
                matches!(outline[id].kind, Kind::Trait) && pins.words.contains(source)
            };
            declarations.is_empty() || declarations.iter().any(is_pinned_trait)
        }
        kind => matches!(kind, Kind::Import { .. }),
    };
    let imports = outline.pieces.ids().filter(may_bring_trait);
    let imports: Pieces =
        imports.filter(|&id| modules.contains(&outline.module_around(id))).collect();
    &pins.pieces | &imports
}

struct Pins<'a> {
    outline: &'a Outline,
    pieces: Pieces,
    /// What the pinned pieces mention.
    words: Names,
    /// The macros and constants that differ between judges, and so make their users differ.
    varying: Names,
}

impl Pins<'_> {
    fn consider(&mut self, id: PieceId) {
        let piece = &self.outline[id];
        let is_reached = || match &piece.kind {
            Kind::Module => false,
            // These come with their impl.
            _ if self.outline.owner(id).is_some_and(|it| self.outline[it].header().is_some()) => {
                false
            }
            Kind::Impl(header) => {
                header.of_trait.iter().chain(&header.types).any(|name| self.words.contains(name))
            }
            Kind::Call { .. } => !piece.words.is_disjoint(&self.words),
            _ => piece.is_named_in(&self.words),
        };
        if !piece.is_import() && !piece.words.is_disjoint(&self.varying) {
            self.pin_varying(id);
        } else if is_reached() {
            self.pin(id);
        }
    }

    /// Pins something that differs between judges. In a macro or its call, that is the whole of it.
    fn pin_varying(&mut self, id: PieceId) {
        let outline = self.outline;
        let is_whole = |id: &PieceId| matches!(outline[*id].kind, Kind::Macro | Kind::Call { .. });
        let id = outline.lineage(id).filter(is_whole).last().unwrap_or(id);
        self.pin(id);
        for piece in outline.subtree(id).into_iter().map(|id| &outline[id]) {
            match &piece.kind {
                Kind::Macro | Kind::Value => self.varying.extend(piece.name.clone()),
                // Any name in the module may be the one that this glob brings.
                Kind::Import { source: source @ Some(_), is_glob: true } => {
                    let modules = outline.pieces.ids().filter(|&id| outline[id].name == *source);
                    modules.for_each(|id| self.pin(id));
                }
                _ => {}
            }
        }
    }

    fn pin(&mut self, id: PieceId) {
        let outline = self.outline;
        if self.pieces.contains(&id) {
            return;
        }
        for inner in outline.subtree(id) {
            self.pieces.insert(inner);
            self.words.extend(outline[inner].words.iter().chain(&outline[inner].name).cloned());
        }
        for around in outline.lineage(id).skip(1) {
            self.words.extend(outline[around].words.iter().cloned());
            self.words.extend(outline.trait_name(around).cloned());
        }
    }
}
