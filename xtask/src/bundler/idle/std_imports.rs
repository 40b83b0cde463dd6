//! Guesses which imports from std have lost their use.
//!
//! rustc's lint would find them all, but one round later. A trait can be in use without being
//! named, so the guess covers only what is no trait, and the traits whose one method is known.

use rustc_hash::FxHashMap;

use super::outline::{Kind, Names, Outline, Piece, PieceId};

/// The modules of std that have no trait beyond those of the prelude.
const MODULES_OF_TYPES: [&str; 4] = ["cell", "cmp", "collections", "rc"];

/// The words of the kept pieces, by where a private import could serve them.
#[derive(Default)]
pub struct WordsInScope {
    /// For each module, its own words and those of the modules inside it. `None` is the root.
    by_module: FxHashMap<Option<PieceId>, Names>,
    /// A macro's words are resolved wherever it is called.
    in_macros: Names,
}

impl WordsInScope {
    pub fn add(&mut self, outline: &Outline, id: PieceId) {
        let piece = &outline[id];
        // `use std::fmt::Display` does not use `fmt` by name, but `use fmt::Display` does.
        if matches!(piece.kind, Kind::Import { source: None, .. }) {
            return;
        }
        for around in outline.lineage(id).map(Some).chain([None]) {
            let words = match around.map(|id| &outline[id].kind) {
                None | Some(Kind::Module) => self.by_module.entry(around).or_default(),
                Some(Kind::Macro) => &mut self.in_macros,
                Some(_) => continue,
            };
            words.extend(piece.words.iter().cloned());
        }
    }

    /// Whether kept code may use `import`, which brings a name from std into `module` alone.
    pub fn may_use(&self, import: &Piece, module: Option<PieceId>) -> bool {
        let is_said = |word: &str| {
            self.in_macros.contains(word)
                || self.by_module.get(&module).is_some_and(|words| words.contains(word))
        };
        // A glob has no name, and a renamed import does not show what it is.
        let Some(name) = import.name.as_ref().filter(|name| import.words.contains(*name)) else {
            return true;
        };
        let is_from = |module: &str| import.words.contains(module);
        let may_be_called = match &**name {
            _ if name.starts_with(char::is_lowercase) => false,
            _ if MODULES_OF_TYPES.into_iter().any(is_from) => false,
            "RangeBounds" | "Write" => true,
            _ if is_from("fmt") => is_said("fmt"),
            _ if is_from("ops") => is_said(&method_of_operator(name)),
            _ => true,
        };
        may_be_called || is_said(name)
    }
}

/// Such as `bitand_assign` for `BitAndAssign`.
fn method_of_operator(name: &str) -> String {
    name.replace("Assign", "_assign").replace("Mut", "_mut").to_lowercase()
}
