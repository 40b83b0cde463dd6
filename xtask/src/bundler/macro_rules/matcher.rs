//! Matches a call's arguments against one rule.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use rustc_hash::FxHashMap;
use syn::buffer::Cursor;
use syn::parse::discouraged::{AnyDelimiter, Speculative};
use syn::parse::{ParseStream, Parser};

use super::{Repetition, token_length};
use crate::bundler::syntax::Tokens;

pub type Captures = FxHashMap<String, Capture>;

pub enum Capture {
    One(Vec<TokenTree>),
    Repeated(Vec<Capture>),
}

enum Pattern {
    Token(String),
    Group(Delimiter, Vec<Pattern>),
    Fragment { name: String, kind: String },
    Repeated(Vec<Pattern>, Repetition),
}

/// What the metavariables of `matcher` capture, if `arguments` fit it.
pub fn capture(matcher: TokenStream, arguments: TokenStream) -> Option<Captures> {
    let patterns = read_patterns(matcher)?;
    let mut captures = None;
    // The parser's own verdict is about left-over tokens, which the match has judged already.
    let _ = (|input: ParseStream| {
        captures = match_sequence(&patterns, input, End::OfInput);
        Ok(())
    })
    .parse2(arguments);
    captures
}

fn read_patterns(matcher: TokenStream) -> Option<Vec<Pattern>> {
    let tokens = Tokens::new(matcher);
    let (mut patterns, mut at) = (Vec::new(), 0);
    while at < tokens.0.len() {
        let is_dollar = tokens.is_punct(at, '$');
        patterns.push(if let Some(group) = tokens.group(at + 1).filter(|_| is_dollar) {
            at += 2;
            Pattern::Repeated(read_patterns(group.stream())?, Repetition::read(&tokens, &mut at)?)
        } else if let Some(name) = tokens.ident(at + 1).filter(|_| is_dollar) {
            at += 4;
            Pattern::Fragment { name: name.to_string(), kind: tokens.ident(at - 1)?.to_string() }
        } else if let Some(group) = tokens.group(at) {
            at += 1;
            Pattern::Group(group.delimiter(), read_patterns(group.stream())?)
        } else {
            let token = tokens.0.get(at..at + token_length(&tokens.0[at..]))?;
            at += token.len();
            Pattern::Token(text_of(token))
        });
    }
    Some(patterns)
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    OfInput,
    Anywhere,
}

fn match_sequence(patterns: &[Pattern], input: ParseStream, end: End) -> Option<Captures> {
    let mut captures = Captures::default();
    for (at, pattern) in patterns.iter().enumerate() {
        match pattern {
            Pattern::Token(text) => expect(input, text)?,
            Pattern::Group(delimiter, inner) => {
                let (_, _, content) =
                    input.parse_any_delimiter().ok().filter(|found| found.0 == *delimiter)?;
                let matched = match_sequence(inner, &content, End::OfInput);
                // syn would hold left-over tokens against whatever is parsed next.
                content.parse::<TokenStream>().ok()?;
                captures.extend(matched?);
            }
            Pattern::Fragment { name, kind } => {
                captures.insert(name.clone(), Capture::One(take_fragment(kind, input)?));
            }
            Pattern::Repeated(inner, repetition) => {
                captures.extend(match_repeated(
                    inner,
                    repetition,
                    &patterns[at + 1..],
                    input,
                    end,
                )?);
                return Some(captures);
            }
        }
    }
    (end == End::Anywhere || input.is_empty()).then_some(captures)
}

/// Takes as many rounds of `inner` as still let `rest` match.
fn match_repeated(
    inner: &[Pattern],
    repetition: &Repetition,
    rest: &[Pattern],
    input: ParseStream,
    end: End,
) -> Option<Captures> {
    let separator = text_of(&repetition.separator);
    let mut positions = vec![input.fork()];
    let mut rounds = Vec::new();
    while repetition.operator != '?' || rounds.is_empty() {
        let position = positions[rounds.len()].fork();
        if !rounds.is_empty() && !separator.is_empty() && expect(&position, &separator).is_none() {
            break;
        }
        match match_sequence(inner, &position, End::Anywhere) {
            Some(round) if position.cursor() != positions[rounds.len()].cursor() => {
                rounds.push(round)
            }
            _ => break,
        }
        positions.push(position);
    }
    let fewest = usize::from(repetition.operator == '+');
    let (count, mut captures) = (fewest..=rounds.len())
        .rev()
        .find_map(|count| Some((count, match_sequence(rest, &positions[count], end)?)))?;
    input.advance_to(&positions[count]);
    for name in names_in(inner) {
        let each = rounds[..count].iter_mut().filter_map(|round| round.remove(name));
        captures.insert(name.clone(), Capture::Repeated(each.collect()));
    }
    Some(captures)
}

fn names_in(patterns: &[Pattern]) -> Vec<&String> {
    let names = patterns.iter().flat_map(|pattern| match pattern {
        Pattern::Token(_) => Vec::new(),
        Pattern::Fragment { name, .. } => vec![name],
        Pattern::Group(_, inner) | Pattern::Repeated(inner, _) => names_in(inner),
    });
    names.collect()
}

fn take_fragment(kind: &str, input: ParseStream) -> Option<Vec<TokenTree>> {
    let start = input.cursor();
    match kind {
        "tt" => return take_token(input),
        "ident" => {
            return take_token(input)
                .filter(|token| matches!(&token[..], [TokenTree::Ident(name)] if name != "_"));
        }
        "lifetime" => return take_token(input).filter(|token| text_of(token).starts_with('\'')),
        "literal" => input.parse::<syn::Lit>().map(drop),
        "expr" | "expr_2021" | "stmt" => input.parse::<syn::Expr>().map(drop),
        "ty" => input.parse::<syn::Type>().map(drop),
        "path" => input.parse::<syn::Path>().map(drop),
        "item" => input.parse::<syn::Item>().map(drop),
        "block" => input.parse::<syn::Block>().map(drop),
        "meta" => input.parse::<syn::Meta>().map(drop),
        "vis" => input.parse::<syn::Visibility>().map(drop),
        "pat" => syn::Pat::parse_multi_with_leading_vert(input).map(drop),
        "pat_param" => syn::Pat::parse_single(input).map(drop),
        _ => return None,
    }
    .ok()?;
    let tokens = between(start, input.cursor())?;
    // An invisible group keeps the fragment in one piece when it is passed on.
    Some(match &tokens[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => tokens,
        _ => vec![Group::new(Delimiter::None, tokens.into_iter().collect()).into()],
    })
}

fn between(mut from: Cursor, to: Cursor) -> Option<Vec<TokenTree>> {
    let mut tokens = Vec::new();
    while from != to {
        let (token, next) = from.token_tree()?;
        tokens.push(token);
        from = next;
    }
    Some(tokens)
}

fn take_token(input: ParseStream) -> Option<Vec<TokenTree>> {
    let ahead = std::iter::successors(input.cursor().token_tree(), |(_, next)| next.token_tree());
    let length = token_length(&ahead.take(3).map(|(token, _)| token).collect::<Vec<_>>());
    (0..length).map(|_| input.parse().ok()).collect()
}

fn expect(input: ParseStream, text: &str) -> Option<()> {
    let token = take_token(input)?;
    (!matches!(token[0], TokenTree::Group(_)) && text_of(&token) == text).then_some(())
}

fn text_of(token: &[TokenTree]) -> String {
    token.iter().map(ToString::to_string).collect()
}
