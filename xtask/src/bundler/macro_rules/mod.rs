//! `macro_rules!`: enough of an expander to see which items a call defines.

mod fragment;
mod matcher;
mod pattern;
mod transcriber;

use std::cell::OnceCell;

use cargo_metadata::Edition;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use super::syntax::attributes::Attributes;
use super::syntax::cfg::Config;
use super::syntax::words::Words;
use super::syntax::{Tokens, crate_marker};
use super::table::CrateId;
pub use fragment::visibly_grouped;
use matcher::Failure;
use pattern::{Fragment, Step};

pub struct MacroRules {
    rules: Vec<Rule>,
    krate: CrateId,
    edition: Edition,
    words: OnceCell<Words>,
}

struct Rule {
    matcher: TokenStream,
    /// `None` inside where we cannot read the matcher.
    steps: OnceCell<Option<Vec<Step>>>,
    body: TokenStream,
}

impl MacroRules {
    /// Reads the rules of a macro of `krate`.
    pub fn new(definition: TokenStream, krate: CrateId, edition: Edition) -> Self {
        let groups: Vec<_> = (definition.into_iter())
            .filter_map(|token| match token {
                TokenTree::Group(group) => Some(group.stream()),
                _ => None,
            })
            .collect();
        let rules = groups.chunks_exact(2).map(|pair| Rule {
            matcher: pair[0].clone(),
            steps: OnceCell::new(),
            body: pair[1].clone(),
        });
        Self { rules: rules.collect(), krate, edition, words: OnceCell::new() }
    }

    /// One step of expansion, or `None` unless we are sure which rule rustc takes. `$crate` becomes
    /// a [`crate_marker`].
    pub fn expand(&self, arguments: &TokenStream) -> Option<TokenStream> {
        self.expand_as(self.edition, arguments)
    }

    /// The same, had the macro been written in `edition`.
    pub fn expand_as(&self, edition: Edition, arguments: &TokenStream) -> Option<TokenStream> {
        for rule in &self.rules {
            match matcher::capture(rule.steps()?, edition, arguments.clone()) {
                Ok(captures) => {
                    return transcriber::transcribe(
                        rule.body.clone(),
                        &captures,
                        &crate_marker(self.krate),
                    );
                }
                Err(Failure::NoMatch) => {}
                Err(Failure::Doubt) => return None,
            }
        }
        None
    }

    /// Where the kinds of fragment are written that would match something else in `edition`.
    pub fn changing_specifiers(&self, edition: Edition) -> impl Iterator<Item = Span> {
        self.rules.iter().filter_map(Rule::steps).flatten().filter_map(move |step| match step {
            Step::Fragment(Fragment { kind, specifier, .. }) => {
                (kind.in_edition(edition) != kind.in_edition(self.edition)).then_some(*specifier)
            }
            _ => None,
        })
    }

    pub fn bodies(&self) -> impl Iterator<Item = TokenStream> {
        self.rules.iter().map(|rule| rule.body.clone())
    }

    /// The names in the bodies of all rules.
    pub fn words(&self) -> &Words {
        self.words.get_or_init(|| {
            let mut words = Words::default();
            self.bodies().for_each(|body| words.add(body));
            words
        })
    }

    /// Whether every call does nothing in a crate with this `config`.
    pub fn expands_to_nothing(&self, config: &Config) -> bool {
        self.bodies().all(|body| is_nothing(&Tokens::new(body).0, config))
    }
}

impl Rule {
    fn steps(&self) -> Option<&[Step]> {
        self.steps.get_or_init(|| pattern::compile(self.matcher.clone())).as_deref()
    }
}

/// Whether `tokens` are only `{}`, `()`, `;` and statements whose `cfg` is off.
fn is_nothing(tokens: &[TokenTree], config: &Config) -> bool {
    match tokens {
        [] => true,
        [TokenTree::Punct(punct), rest @ ..] if punct.as_char() == ';' => is_nothing(rest, config),
        [TokenTree::Group(group), rest @ ..] if group.delimiter() != Delimiter::Bracket => {
            is_nothing(&Tokens::new(group.stream()).0, config) && is_nothing(rest, config)
        }
        [TokenTree::Punct(punct), TokenTree::Group(_), rest @ ..] if punct.as_char() == '#' => {
            let written = tokens[..2].iter().cloned().collect();
            let parsed = syn::parse::Parser::parse2(syn::Attribute::parse_outer, written);
            parsed.is_ok_and(|parsed| Attributes::read(&parsed, config).is_off)
                && after_statement(rest).is_some_and(|rest| is_nothing(rest, config))
        }
        _ => false,
    }
}

/// What follows the first statement, where its end is plain without parsing it.
fn after_statement(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let is_block = |token: &TokenTree| matches!(token, TokenTree::Group(g) if g.delimiter() == Delimiter::Brace);
    let is_semicolon =
        |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ';');
    // A metavariable at the start may hold more than one statement.
    if matches!(tokens.first()?, TokenTree::Punct(punct) if punct.as_char() == '$')
        && !matches!(tokens.get(1)?, TokenTree::Ident(word) if word == "crate")
    {
        return None;
    }
    let end = tokens.iter().position(|token| is_block(token) || is_semicolon(token));
    Some(end.map_or(&[], |end| &tokens[end + 1..]))
}

/// The `, *` after `$(…)`: an optional separator and how often it repeats.
struct Repetition {
    separator: Vec<TokenTree>,
    operator: Operator,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    ZeroOrMore,
    OneOrMore,
    ZeroOrOne,
}

impl Repetition {
    /// Reads the repetition at `at`, and moves `at` past it. An operator is never a separator, so
    /// in `$(…)+ +` the second sign is a plain token.
    fn read(tokens: &Tokens, at: &mut usize) -> Option<Self> {
        let rest = tokens.0.get(*at..)?;
        let first = rest.get(..token_length(rest))?;
        let separator = if Operator::starting(rest).is_some() { &[] } else { first };
        let operator = Operator::starting(&rest[separator.len()..])?;
        *at += separator.len() + 1;
        Some(Self { separator: separator.to_vec(), operator })
    }
}

impl Operator {
    fn starting(tokens: &[TokenTree]) -> Option<Self> {
        match text_of(tokens.get(..token_length(tokens))?).as_str() {
            "*" => Some(Self::ZeroOrMore),
            "+" => Some(Self::OneOrMore),
            "?" => Some(Self::ZeroOrOne),
            _ => None,
        }
    }
}

fn text_of(token: &[TokenTree]) -> String {
    token.iter().map(ToString::to_string).collect()
}

/// How many of proc-macro2's tokens make the first of rustc's, for which `..=` and `'a` are one.
fn token_length(tokens: &[TokenTree]) -> usize {
    const OPERATORS: &str =
        ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> <<= >>= .. ... ..= <-";
    let mut text = String::new();
    let mut length = 1;
    for (count, token) in tokens.iter().take(3).enumerate() {
        let TokenTree::Punct(punct) = token else { break };
        text.push(punct.as_char());
        if text == "'" {
            return 2;
        }
        if count > 0 && super::syntax::is_listed(OPERATORS, &text) {
            length = count + 1;
        }
        if punct.spacing() == proc_macro2::Spacing::Alone {
            break;
        }
    }
    length
}

#[cfg(test)]
mod tests;
