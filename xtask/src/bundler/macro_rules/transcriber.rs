//! Fills a rule's body with what its matcher captured.

use proc_macro2::{Group, Ident, Punct, Spacing, TokenStream, TokenTree};
use rustc_hash::FxHashMap;

use super::Repetition;
use super::matcher::{Capture, Captures};
use crate::bundler::syntax::Tokens;

/// The captures as seen from inside some repetitions.
type View<'a> = FxHashMap<&'a str, &'a Capture>;

pub fn transcribe(
    body: TokenStream,
    captures: &Captures,
    dollar_crate: &str,
) -> Option<TokenStream> {
    let view = captures.iter().map(|(name, capture)| (name.as_str(), capture)).collect();
    let mut out = Vec::new();
    write(body, &view, dollar_crate, &mut out)?;
    Some(out.into_iter().collect())
}

fn write(
    body: TokenStream,
    view: &View,
    dollar_crate: &str,
    out: &mut Vec<TokenTree>,
) -> Option<()> {
    let tokens = Tokens::new(body);
    let mut at = 0;
    while let Some(token) = tokens.0.get(at) {
        let is_dollar = tokens.is_punct(at, '$');
        at += 1;
        match (token, tokens.0.get(at).filter(|_| is_dollar)) {
            (_, Some(TokenTree::Ident(name))) if name == "crate" => {
                out.push(Ident::new(dollar_crate, name.span()).into());
                at += 1;
            }
            // Any other `$name` belongs to a macro that this one defines.
            (_, Some(TokenTree::Ident(name))) if view.contains_key(name.to_string().as_str()) => {
                let Capture::One(captured) = view[name.to_string().as_str()] else { return None };
                push_apart(captured, out);
                at += 1;
            }
            (_, Some(TokenTree::Group(group))) => {
                at += 1;
                let repetition = Repetition::read(&tokens, &mut at)?;
                for (count, round) in rounds(group.stream(), view)?.iter().enumerate() {
                    if count > 0 {
                        push_apart(&repetition.separator, out);
                    }
                    write(group.stream(), round, dollar_crate, out)?;
                }
            }
            (TokenTree::Group(group), _) => {
                let mut inner = Vec::new();
                write(group.stream(), view, dollar_crate, &mut inner)?;
                let mut filled = Group::new(group.delimiter(), inner.into_iter().collect());
                // An invisible group's span tells which kind of fragment it is.
                filled.set_span(group.span());
                out.push(filled.into());
            }
            _ if tokens.is_punct(at, '$') => push_apart(std::slice::from_ref(token), out),
            _ => out.push(token.clone()),
        }
    }
    Some(())
}

/// Adds `tokens` so that their last sign does not join the next into another operator.
fn push_apart(tokens: &[TokenTree], out: &mut Vec<TokenTree>) {
    out.extend_from_slice(tokens);
    if let Some(TokenTree::Punct(last)) = out.last_mut() {
        *last = Punct::new(last.as_char(), Spacing::Alone);
    }
}

/// One view for each round of the repetition around `body`.
fn rounds<'a>(body: TokenStream, view: &View<'a>) -> Option<Vec<View<'a>>> {
    let mut names = Vec::new();
    metavariables(body, &mut names);
    let repeated: Vec<_> = (names.iter())
        .filter_map(|name| match view.get_key_value(name.as_str())? {
            (&name, &Capture::Repeated(each)) => Some((name, each)),
            _ => None,
        })
        .collect();
    let rounds = (0..repeated.first()?.1.len()).map(|round| {
        let mut inner = view.clone();
        for (name, each) in &repeated {
            inner.insert(name, each.get(round)?);
        }
        Some(inner)
    });
    rounds.collect()
}

fn metavariables(body: TokenStream, names: &mut Vec<String>) {
    let tokens = Tokens::new(body);
    for (at, token) in tokens.0.iter().enumerate() {
        match token {
            TokenTree::Ident(name) if tokens.follows_punct(at, '$') => names.push(name.to_string()),
            TokenTree::Group(group) => metavariables(group.stream(), names),
            _ => {}
        }
    }
}
