//! Finds the pieces that a program's functions come from.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::catalogue::Catalogue;
use super::outline::{Kind, Names, PieceId, Pieces};
use super::program::Function;
use super::trial::TrialText;
use crate::bundler::syntax::Name;

/// The pieces that hold `functions`, and the macro calls that seem to make them.
pub fn pieces(catalogue: &Catalogue, text: &TrialText, functions: &BTreeSet<&Function>) -> Pieces {
    let outline = catalogue.outline;
    let mut running = text.pieces_on(&functions.iter().map(|function| function.line).collect());
    let templates: Vec<_> = running.iter().copied().filter(|&id| outline[id].is_template).collect();
    for template in templates {
        let calls: Vec<_> = catalogue.calls_of(template).collect();
        for function in functions.iter().filter(|it| text.lines_of(template).contains(&it.line)) {
            let path: Names = words(&function.path).collect();
            let closeness = |call| Closeness::of(catalogue, call, &path);
            let best = calls.iter().copied().map(closeness).max();
            for &call in calls.iter().filter(|&&call| Some(closeness(call)) == best) {
                running.insert(call);
                running.extend(
                    outline
                        .type_arguments(call)
                        .filter(|&id| !outline[id].words.is_disjoint(&path)),
                );
            }
        }
    }
    running
}

/// The names in a piece of code, such as `<u32 as bits::Bits>::low`.
pub fn words(code: &str) -> impl Iterator<Item = Name> {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(Name::from)
}

/// How much a call looks like the one that made a function. rustc gives only the template's line,
/// but the function's path usually has the call's arguments in it, and its module.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Closeness {
    arguments_in_path: usize,
    other_arguments: Reverse<usize>,
    is_in_module: bool,
}

impl Closeness {
    fn of(catalogue: &Catalogue, call: PieceId, path: &Names) -> Self {
        let outline = catalogue.outline;
        let words = &outline[call].words;
        let arguments_in_path = words.intersection(path).count();
        let other_arguments = if arguments_in_path > 0 { words.len() } else { 0 };
        let around = outline.lineage(call).map(|id| &outline[id]);
        let mut modules = around.filter(|piece| matches!(piece.kind, Kind::Module));
        let is_in_module = modules.all(|module| module.is_named_in(path));
        Self { arguments_in_path, other_arguments: Reverse(other_arguments), is_in_module }
    }
}
