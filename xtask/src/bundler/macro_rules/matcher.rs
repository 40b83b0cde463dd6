//! Matches a call's arguments against one rule as rustc does: every way through the rule advances
//! together, token by token, and nothing is ever taken back.

use cargo_metadata::Edition;
use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::FxHashMap;
use syn::parse::discouraged::AnyDelimiter;
use syn::parse::{ParseStream, Parser};

use super::pattern::{Fragment, Step};
use super::{text_of, token_length};

/// Only a repetition that can match nothing, which rustc refuses, has more ways at one token.
const MAX_WAYS: usize = 10_000;

pub type Captures = FxHashMap<String, Capture>;

pub enum Capture {
    One(Vec<TokenTree>),
    Repeated(Vec<Capture>),
}

#[derive(Clone, Copy)]
pub enum Failure {
    /// rustc goes on to the next rule.
    NoMatch,
    /// rustc would stop with an error, or we cannot tell what it would do.
    Doubt,
}

/// One way through the rule.
#[derive(Clone, Copy)]
struct Way {
    step: usize,
    /// The last thing that it has put in the log.
    last_entry: Option<usize>,
}

/// Ways share the entries from before they parted.
struct Entry<'a> {
    previous: Option<usize>,
    step: &'a Step,
    tokens: Vec<TokenTree>,
}

struct Matcher<'a> {
    steps: &'a [Step],
    edition: Edition,
    log: Vec<Entry<'a>>,
}

/// What the metavariables capture from `arguments`, in a macro of `edition`.
pub fn capture(
    steps: &[Step],
    edition: Edition,
    arguments: TokenStream,
) -> Result<Captures, Failure> {
    let mut matcher = Matcher { steps, edition, log: Vec::new() };
    let mut ends = Err(Failure::Doubt);
    // The parser's own verdict is about left-over tokens, which the match has judged already.
    let _ = (|input: ParseStream| {
        ends = matcher.level(vec![Way { step: 0, last_entry: None }], input);
        Ok(())
    })
    .parse2(arguments);
    match ends?[..] {
        [only] => matcher.captures(only).ok_or(Failure::Doubt),
        _ => Err(Failure::Doubt),
    }
}

impl<'a> Matcher<'a> {
    /// Matches all of one pair of brackets, and returns the ways that lead past its end.
    fn level(&mut self, mut ways: Vec<Way>, input: ParseStream) -> Result<Vec<Way>, Failure> {
        while !input.is_empty() {
            ways = self.spread(ways)?;
            ways = self.advance(&ways, input)?;
        }
        ways = self.spread(ways)?;
        ways.retain(|way| matches!(self.steps[way.step], Step::Close));
        if ways.is_empty() {
            Err(Failure::NoMatch)
        } else {
            Ok(ways.into_iter().map(Way::next).collect())
        }
    }

    /// Follows forks and jumps until each way stands at a step that needs a token.
    fn spread(&mut self, mut open: Vec<Way>) -> Result<Vec<Way>, Failure> {
        let mut ready = Vec::new();
        for _ in 0..MAX_WAYS {
            let Some(way) = open.pop() else { return Ok(ready) };
            match self.steps[way.step] {
                Step::Repetition { .. } => open.push(self.record(way, Vec::new())),
                Step::Fork(step) => open.extend([way.next(), Way { step, ..way }]),
                Step::Jump(step) => open.push(Way { step, ..way }),
                _ => ready.push(way),
            }
        }
        Err(Failure::Doubt)
    }

    /// Takes one token or one fragment from `input`.
    fn advance(&mut self, ways: &[Way], input: ParseStream) -> Result<Vec<Way>, Failure> {
        let ahead =
            std::iter::successors(input.cursor().token_tree(), |(_, next)| next.token_tree());
        let mut token: Vec<_> = ahead.take(3).map(|(token, _)| token).collect();
        token.truncate(token_length(&token));
        let (mut literal, mut parsing) = (Vec::new(), Vec::new());
        for &way in ways {
            match (&self.steps[way.step], &token[0]) {
                (Step::Fragment(fragment), _) => {
                    let kind = fragment.kind.in_edition(self.edition);
                    let may_begin = kind.may_begin_with(&token).ok_or(Failure::Doubt)?;
                    parsing.extend(may_begin.then_some((way, fragment)));
                }
                (Step::Open(delimiter), TokenTree::Group(group))
                    if group.delimiter() == *delimiter =>
                {
                    literal.push(way.next());
                }
                (_, TokenTree::Group(_)) => {}
                (Step::Token(text), _) if *text == text_of(&token) => literal.push(way.next()),
                _ => {}
            }
        }
        match (&literal[..], &parsing[..]) {
            ([], []) => Err(Failure::NoMatch),
            ([], &[(way, fragment)]) => {
                let tokens = self.take_fragment(fragment, token, input).ok_or(Failure::Doubt)?;
                Ok(vec![self.record(way, tokens)])
            }
            (_, []) if matches!(token[0], TokenTree::Group(_)) => {
                let (_, _, content) = input.parse_any_delimiter().map_err(|_| Failure::Doubt)?;
                self.level(literal, &content)
            }
            (_, []) => skip(&token, input).map(|()| literal).ok_or(Failure::Doubt),
            _ => Err(Failure::Doubt),
        }
    }

    fn take_fragment(
        &self,
        fragment: &Fragment,
        first: Vec<TokenTree>,
        input: ParseStream,
    ) -> Option<Vec<TokenTree>> {
        let kind = fragment.kind.in_edition(self.edition);
        if kind.is_token() {
            skip(&first, input).map(|()| first)
        } else {
            Some(vec![kind.parse(fragment.specifier, input)?])
        }
    }

    /// Logs the step that `way` stands at, and moves past it.
    fn record(&mut self, way: Way, tokens: Vec<TokenTree>) -> Way {
        self.log.push(Entry { previous: way.last_entry, step: &self.steps[way.step], tokens });
        Way { step: way.step + 1, last_entry: Some(self.log.len() - 1) }
    }

    fn captures(&self, way: Way) -> Option<Captures> {
        let entries: Vec<_> =
            std::iter::successors(way.last_entry, |&at| self.log[at].previous).collect();
        let mut captures = Captures::default();
        for Entry { step, tokens, .. } in entries.into_iter().rev().map(|at| &self.log[at]) {
            match step {
                Step::Fragment(Fragment { name, depth, .. }) => {
                    store(&mut captures, name, *depth, Capture::One(tokens.clone()))?;
                }
                Step::Repetition { names, depth } => {
                    for name in names {
                        store(&mut captures, name, *depth, Capture::Repeated(Vec::new()))?;
                    }
                }
                _ => {}
            }
        }
        Some(captures)
    }
}

impl Way {
    fn next(self) -> Self {
        Self { step: self.step + 1, ..self }
    }
}

/// Adds `capture` to the current round of the `depth` repetitions around `name`.
fn store(captures: &mut Captures, name: &str, depth: usize, capture: Capture) -> Option<()> {
    if depth == 0 {
        captures.insert(name.to_owned(), capture);
        return Some(());
    }
    let mut rounds = captures.get_mut(name)?.rounds()?;
    for _ in 1..depth {
        rounds = rounds.last_mut()?.rounds()?;
    }
    rounds.push(capture);
    Some(())
}

impl Capture {
    fn rounds(&mut self) -> Option<&mut Vec<Self>> {
        match self {
            Self::Repeated(rounds) => Some(rounds),
            Self::One(_) => None,
        }
    }
}

fn skip(token: &[TokenTree], input: ParseStream) -> Option<()> {
    token.iter().try_for_each(|_| input.parse::<TokenTree>().ok().map(drop))
}
