//! Reads from an error of rustc which names it is about.
//!
//! The wording of rustc's messages is no contract. A misreading only leads to a wrong guess.

use cargo_metadata::diagnostic::Diagnostic;

use super::outline::{Names, Outline, PieceId};
use super::program::SOURCE_NAME;
use super::running::words;
use crate::bundler::syntax::Name;
use crate::rustc::{call_chain, code_of, primary_spans};

/// The errors that do not name the trait whose impl is missing.
const UNNAMED_TRAITS: [(&str, &str); 3] =
    [("E0608", "Index"), ("E0614", "Deref"), ("E0600", "Neg")];

/// The notes that list what exists instead of what is missing.
const DISTRACTIONS: [&str; 5] = [
    "other types implement",
    "is implemented for",
    "implements trait",
    "similar name",
    "consider using",
];

/// What one error is about.
#[derive(PartialEq)]
pub struct Complaint {
    /// The names that the error says are missing.
    pub missing: Names,
    /// Every name that it quotes.
    pub quoted: Names,
    /// The names on the line that it points at.
    pub on_line: Names,
    pub place: Option<PieceId>,
    pub may_be_of_macro: bool,
    /// Whether it is a type parameter that lacks something.
    pub is_of_generic_code: bool,
    pub sought: Sought,
}

/// Where rustc has looked for the names that are missing.
#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    InModules,
    InTrait,
    Anywhere,
}

impl Complaint {
    /// An error inside a macro is reported again for each call, which can be hundreds of times.
    pub fn distinct(errors: &[Diagnostic], outline: &Outline) -> Vec<Self> {
        let mut complaints = Vec::new();
        for complaint in errors.iter().map(|error| Self::of(error, outline)) {
            if !complaints.contains(&complaint) {
                complaints.push(complaint);
            }
        }
        complaints
    }

    fn of(error: &Diagnostic, outline: &Outline) -> Self {
        let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
        let notes = error.children.iter().map(|child| child.message.as_str());
        let notes = notes.filter(|note| !DISTRACTIONS.iter().any(|words| note.contains(words)));
        let texts = [error.message.as_str()].into_iter().chain(labels).chain(notes);
        // A bound that generic code lacks may be named only in the fix that rustc suggests.
        let advice = error.children.iter().filter(|child| child.message.contains("restricting"));
        let bounds =
            advice.flat_map(|it| &it.spans).flat_map(|it| it.suggested_replacement.as_deref());
        let has_bounds = bounds.clone().next().is_some();
        let mut quoted: Names = texts.flat_map(quotations).chain(bounds).flat_map(words).collect();
        let unnamed = UNNAMED_TRAITS.iter().filter(|(listed, _)| *listed == code_of(error));
        quoted.extend(unnamed.map(|(_, name)| Name::from(*name)));

        let subjects = match code_of(error) {
            // These two list all the members that an impl lacks, and all the unresolved imports.
            "E0046" | "E0432" => usize::MAX,
            // These are about types that do not fit.
            "E0277" | "E0308" | "E0369" => 0,
            _ => 1,
        };
        let missing = quotations(&error.message).take(subjects).filter_map(|it| words(it).last());
        let place = primary_offsets(error).next().and_then(|offset| outline.at(offset));
        let lines = primary_spans(error).flat_map(|it| it.text.first());
        let on_line = lines.flat_map(|line| words(&line.text)).collect();
        let may_be_of_macro = matches!(code_of(error), "" | "E0432" | "E0433");
        let sought = match code_of(error) {
            "E0405" | "E0412" | "E0423" | "E0425" | "E0432" => Sought::InModules,
            "E0407" | "E0437" | "E0438" | "E0576" => Sought::InTrait,
            _ => Sought::Anywhere,
        };
        let is_of_generic_code = has_bounds || quoted.contains("Self");
        Self {
            missing: missing.collect(),
            quoted,
            on_line,
            place,
            may_be_of_macro,
            is_of_generic_code,
            sought,
        }
    }

    pub fn quotes_any(&self, words: Option<&Names>) -> bool {
        self.count_quoted(words) > 0
    }

    pub fn count_quoted(&self, words: Option<&Names>) -> usize {
        let quoted = words.into_iter().flat_map(|words| words.intersection(&self.quoted));
        // Type parameters are called alike everywhere.
        quoted.filter(|word| word.len() > 1).count()
    }
}

/// Where in the bundle `error` is. For an error inside a macro of std, that is the macro's call.
pub fn primary_offsets(error: &Diagnostic) -> impl Iterator<Item = usize> {
    let in_bundle = |span| call_chain(span).find(|call| call.file_name == SOURCE_NAME);
    primary_spans(error).filter_map(in_bundle).map(|span| span.byte_start as usize)
}

/// The parts of `message` between backticks.
fn quotations(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}
