//! The left side of a rule, as the steps that the matcher walks.

use proc_macro2::{Delimiter, Span, TokenStream};

use super::fragment::FragmentKind;
use super::{Operator, Repetition, text_of, token_length};
use crate::bundler::syntax::Tokens;

pub enum Step {
    Token(String),
    Open(Delimiter),
    /// The end of a pair of brackets, or of the whole rule.
    Close,
    Fragment(Fragment),
    /// A repetition of these metavariables starts, inside `depth` others.
    Repetition {
        names: Vec<String>,
        depth: usize,
    },
    /// Go on both with the next step and with this one.
    Fork(usize),
    Jump(usize),
}

/// A `$name:kind` inside `depth` repetitions.
pub struct Fragment {
    pub name: String,
    pub kind: FragmentKind,
    /// Where its kind is written.
    pub specifier: Span,
    pub depth: usize,
}

/// The steps of `matcher`, or `None` if we cannot read it.
pub fn compile(matcher: TokenStream) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    add_level(matcher, 0, &mut steps)?;
    steps.push(Step::Close);
    Some(steps)
}

fn add_level(matcher: TokenStream, depth: usize, steps: &mut Vec<Step>) -> Option<()> {
    let tokens = Tokens::new(matcher);
    let mut at = 0;
    while at < tokens.0.len() {
        let is_dollar = tokens.is_punct(at, '$');
        if let Some(length) = tokens.doc_comment_length(at) {
            // rustc skips a doc comment here.
            at += length;
        } else if let Some(group) = tokens.group(at + 1).filter(|_| is_dollar) {
            at += 2;
            add_repetition(group.stream(), Repetition::read(&tokens, &mut at)?, depth, steps)?;
        } else if let Some(name) = tokens.ident(at + 1).filter(|_| is_dollar) {
            let specifier = tokens.ident(at + 3).filter(|_| tokens.is_punct(at + 2, ':'))?;
            steps.push(Step::Fragment(Fragment {
                name: name.to_string(),
                kind: FragmentKind::named(&specifier.to_string())?,
                specifier: specifier.span(),
                depth,
            }));
            at += 4;
        } else if let Some(group) = tokens.group(at) {
            // An invisible group is a fragment that another macro has put into this rule.
            let delimiter = Some(group.delimiter()).filter(|&found| found != Delimiter::None)?;
            steps.push(Step::Open(delimiter));
            add_level(group.stream(), depth, steps)?;
            steps.push(Step::Close);
            at += 1;
        } else {
            let token = tokens.0.get(at..at + token_length(&tokens.0[at..]))?;
            steps.push(Step::Token(text_of(token)));
            at += token.len();
        }
    }
    Some(())
}

fn add_repetition(
    body: TokenStream,
    repetition: Repetition,
    depth: usize,
    steps: &mut Vec<Step>,
) -> Option<()> {
    // Its names, and the ways out of it, are known only once its body has been added.
    let start = steps.len();
    steps.push(Step::Close);
    let mut exits = Vec::new();
    if repetition.operator != Operator::OneOrMore {
        exits.push(steps.len());
        steps.push(Step::Close);
    }
    let first = steps.len();
    add_level(body, depth + 1, steps)?;
    if repetition.operator != Operator::ZeroOrOne {
        exits.push(steps.len());
        steps.push(Step::Close);
        if !repetition.separator.is_empty() {
            steps.push(Step::Token(text_of(&repetition.separator)));
        }
        steps.push(Step::Jump(first));
    }
    let names = steps[first..].iter().filter_map(|step| match step {
        Step::Fragment(fragment) => Some(fragment.name.clone()),
        _ => None,
    });
    steps[start] = Step::Repetition { names: names.collect(), depth };
    let end = steps.len();
    exits.into_iter().for_each(|exit| steps[exit] = Step::Fork(end));
    Some(())
}
