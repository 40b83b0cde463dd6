//! What the last search for a problem tried, in terms that still apply after an edit.
//!
//! A history only says what is worth starting early. No answer is ever taken from it.

use std::fs;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::lookahead::{Course, Trial};
use super::outline::{Outline, PieceId, Pieces};
use crate::bundler::table::Table;
use crate::files;

#[derive(Serialize, Deserialize)]
pub struct History {
    trials: Vec<PastTrial>,
    /// The labels of the pieces that went in the end.
    removed: FxHashSet<String>,
}

#[derive(Serialize, Deserialize)]
struct PastTrial {
    /// The labels of the pieces that it did without.
    removed: FxHashSet<String>,
    flags: Vec<String>,
}

/// For each piece a name that, unlike its id and its offset, survives an edit somewhere else.
pub struct Labels(Table<PieceId, String>);

impl History {
    pub fn of(course: &Course, labels: &Labels) -> Self {
        let past = |trial: &Trial| PastTrial {
            removed: labels.of_all_but(&trial.kept),
            flags: trial.flags.clone(),
        };
        Self {
            trials: course.trials.iter().map(past).collect(),
            removed: labels.of_all_but(&course.kept),
        }
    }

    /// The same course in the text that has these `labels`. A piece that is new there is kept.
    pub fn repeated(self, labels: &Labels) -> Course {
        let trial =
            |past: PastTrial| Trial { kept: labels.pieces_but(&past.removed), flags: past.flags };
        Course {
            trials: self.trials.into_iter().map(trial).collect(),
            kept: labels.pieces_but(&self.removed),
        }
    }

    pub fn read(file: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(file).ok()?).ok()
    }

    /// A history that cannot be written only costs time, so nothing is reported.
    pub fn write(&self, file: &Path) {
        if let Ok(json) = serde_json::to_vec(self) {
            let _ = files::replace(file, &json);
        }
    }
}

impl Labels {
    /// A label is made of the parent's label, the piece's name or else its first words, and the
    /// number of earlier siblings that have the same.
    pub fn of(outline: &Outline, text: &str) -> Self {
        let mut labels = Table::<PieceId, String>::default();
        let mut namesakes = FxHashMap::<_, usize>::default();
        for piece in outline.pieces.values() {
            let first_words = || text[piece.range.clone()].split('{').next();
            let name = piece.name.as_deref().or_else(first_words);
            let count = namesakes.entry((piece.parent, name)).or_default();
            let parent = piece.parent.map(|parent| &labels[parent]);
            labels.push(files::fingerprint((parent, name, *count)));
            *count += 1;
        }
        Self(labels)
    }

    fn of_all_but(&self, kept: &Pieces) -> FxHashSet<String> {
        let others = self.0.iter().filter(|(id, _)| !kept.contains(id));
        others.map(|(_, label)| label.clone()).collect()
    }

    fn pieces_but(&self, removed: &FxHashSet<String>) -> Pieces {
        self.0.ids().filter(|&id| !removed.contains(&self.0[id])).collect()
    }
}
