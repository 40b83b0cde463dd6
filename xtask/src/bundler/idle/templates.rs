//! Macros that take a `cfg`'s predicate as an argument. Only their calls tell which conditions the
//! bundle really has.

use std::ops::Range;

use cargo_metadata::Edition;
use proc_macro2::{Group, Ident, TokenStream};

use crate::bundler::macro_rules::MacroRules;
use crate::bundler::syntax::{Tokens, any_token};
use crate::bundler::table::{CrateId, Id};

/// A macro of which we know every call.
pub struct Template {
    /// Where its rules are written.
    pub rules: Range<usize>,
    pub expansions: Vec<TokenStream>,
}

/// A place where a name stands.
struct Occurrence {
    name: Ident,
    usage: NameUse,
}

enum NameUse {
    Definition(Group),
    Call(TokenStream),
    /// It may be renamed or handed to another macro here.
    Other,
}

/// The macros in `text` that have one of `holes` in their rules, where all calls can be expanded.
pub fn with_holes(text: TokenStream, holes: &[usize], edition: Edition) -> Vec<Template> {
    let mut all = Vec::new();
    if !holes.is_empty() {
        add_occurrences(text, &mut all);
    }
    let template_of = |definition: &Occurrence| {
        let NameUse::Definition(written) = &definition.usage else { return None };
        let range = Some(written.span().byte_range())
            .filter(|range| holes.iter().any(|hole| range.contains(hole)))?;
        let rules = MacroRules::new(written.stream(), CrateId::from_index(0), edition);
        let others = all
            .iter()
            .filter(|other| other.name == definition.name && !std::ptr::eq(*other, definition));
        let expansions = others.map(|other| match &other.usage {
            NameUse::Call(arguments)
                if !any_token(arguments.clone(), &|tokens, at| tokens.is_punct(at, '$')) =>
            {
                rules.expand(arguments)
            }
            _ => None,
        });
        Some(Template { rules: range, expansions: expansions.collect::<Option<_>>()? })
    };
    all.iter().filter_map(template_of).collect()
}

fn add_occurrences(stream: TokenStream, all: &mut Vec<Occurrence>) {
    let tokens = Tokens::new(stream);
    for at in 0..tokens.0.len() {
        tokens.group(at).into_iter().for_each(|group| add_occurrences(group.stream(), all));
        let Some(name) = tokens.ident(at).cloned() else { continue };
        let rules =
            tokens.group(at + 1).filter(|_| at >= 2 && tokens.is_word(at - 2, "macro_rules"));
        let usage = match (rules, tokens.macro_arguments(at)) {
            (Some(rules), _) => NameUse::Definition(rules.clone()),
            (None, Some(arguments)) => NameUse::Call(arguments.stream()),
            (None, None) => NameUse::Other,
        };
        all.push(Occurrence { name, usage });
    }
}
