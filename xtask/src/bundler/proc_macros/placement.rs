//! Fits a macro's output into the code around its call.

use anyhow::{Result, bail};
use proc_macro2::TokenStream;

use super::position::{Element, Position};
use super::sites::Site;
use super::text::{Change, Text};
use super::write_out::is_atom;
use super::{Caller, Part, Round, Source, output};
use crate::bundler::source::SourceFile;

/// What replaces `site`, given the outputs of its parts.
pub fn change(
    round: &Round,
    file: &SourceFile,
    text: &Text,
    site: &Site,
    outputs: &mut impl Iterator<Item = Result<TokenStream>>,
) -> Result<Change> {
    let Site { range, position, job, variables } = site;
    let mut whole = job.kept.clone().unwrap_or_default();
    for (part, tokens) in job.parts.iter().zip(outputs) {
        let (Source::Macro { node, .. } | Source::Rules { node, .. }) = part.source;
        let caller = Caller {
            position: *position,
            input: &part.input,
            line: part.line,
            edition: round.plan.crates[file.krate].target.edition,
            macro_edition: round.plan.crates[round.index().krate(node)].target.edition,
            variables,
        };
        let code = (tokens.and_then(|tokens| output::as_code(tokens, &caller)))
            .and_then(|code| with_attributes(code, part))
            .map_err(|error| part.failure(file, &error))?;
        whole.code += if whole.code.is_empty() || code.code.is_empty() { "" } else { "\n\n" };
        whole.push(&code);
    }
    let (before, after) = (&text.code[..range.start], &text.code[range.end..]);
    if needs_parentheses(&whole, *position, before, after) {
        let mut wrapped = Text::made("(", text.line_at(range.start));
        wrapped.push(&whole);
        wrapped.code += ")";
        whole = wrapped;
    }
    // A comment at the end of the output must not swallow the code after the call.
    if !after.starts_with('\n') && whole.code.lines().last().is_some_and(|last| last.contains("//"))
    {
        whole.code += "\n";
    }
    Ok(Change { range: range.clone(), text: whole.reindented("", text.indentation(range.start)) })
}

/// `output` with the attributes that applied to the call of `part`.
fn with_attributes(output: Text, part: &Part) -> Result<Text> {
    if part.condition.is_none() && part.earlier_derives.is_empty() {
        return Ok(output);
    }
    let guard = part.condition.as_ref().map(|condition| format!("#[cfg({condition})]\n"));
    let derived_for = shape(part.input.tokens());
    let (mut changes, mut has_derived) = (Vec::new(), part.earlier_derives.is_empty());
    for Element { range, tokens } in Element::all_in(&output.tokens()) {
        let mut attributes = guard.clone().unwrap_or_default();
        if !has_derived && derived_for.is_some() && shape(tokens) == derived_for {
            attributes += &part.earlier_derives;
            has_derived = true;
        }
        let text = Text::made(&attributes, part.line);
        changes.push(Change { range: range.start..range.start, text });
    }
    if !has_derived {
        bail!(
            "it changes the type that a `derive` above it has already seen; put the `derive` below it"
        );
    }
    Ok(output.changed(changes))
}

/// What a derived impl depends on: the names of a type, and of its variants and fields.
fn shape(item: TokenStream) -> Option<String> {
    let of_fields = |fields: &syn::Fields| {
        let names = fields.iter().map(|field| field.ident.as_ref().map(ToString::to_string));
        format!("{:?}", names.collect::<Vec<_>>())
    };
    Some(match syn::parse2(item).ok()? {
        syn::Item::Struct(item) => format!("{} {}", item.ident, of_fields(&item.fields)),
        syn::Item::Union(item) => {
            format!("{} {}", item.ident, of_fields(&syn::Fields::Named(item.fields)))
        }
        syn::Item::Enum(item) => (item.variants.iter()).fold(item.ident.to_string(), |all, v| {
            format!("{all} {} {}", v.ident, of_fields(&v.fields))
        }),
        _ => return None,
    })
}

/// Whether `output` needs parentheses to stay whole between the code `before` and `after` it.
fn needs_parentheses(output: &Text, position: Position, before: &str, after: &str) -> bool {
    let before = before.trim_end();
    let stands_alone =
        (before.ends_with(['(', '[', ',']) || before.ends_with(" =") || before.ends_with("=>"))
            && after.trim_start().starts_with([')', ']', '}', ',', ';']);
    let tokens = output.tokens();
    match position {
        _ if stands_alone => false,
        Position::Expression => syn::parse2(tokens).is_ok_and(|value| !is_atom(&value)),
        Position::Type => matches!(
            syn::parse2(tokens),
            Ok(syn::Type::TraitObject(_) | syn::Type::ImplTrait(_) | syn::Type::FnPtr(_))
        ),
        Position::Pattern => matches!(
            syn::parse::Parser::parse2(syn::Pat::parse_multi, tokens),
            Ok(syn::Pat::Or(_) | syn::Pat::Range(_))
        ),
        _ => false,
    }
}
