//! `macro_rules!`: enough of an expander to see which items a call defines.

mod matcher;
mod transcriber;

use std::cell::OnceCell;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::syntax::attributes::Attributes;
use super::syntax::cfg::Config;
use super::syntax::words::Words;
use super::syntax::{Tokens, crate_marker};
use super::table::CrateId;

pub struct MacroRules {
    rules: Vec<Rule>,
    krate: CrateId,
    words: OnceCell<Words>,
}

struct Rule {
    matcher: TokenStream,
    body: TokenStream,
}

impl MacroRules {
    /// Reads the rules of a macro of `krate`.
    pub fn new(definition: TokenStream, krate: CrateId) -> Self {
        let groups: Vec<_> = (definition.into_iter())
            .filter_map(|token| match token {
                TokenTree::Group(group) => Some(group.stream()),
                _ => None,
            })
            .collect();
        let rules = groups
            .chunks_exact(2)
            .map(|pair| Rule { matcher: pair[0].clone(), body: pair[1].clone() });
        Self { rules: rules.collect(), krate, words: OnceCell::new() }
    }

    /// One step of expansion, or `None` if no rule fits. `$crate` becomes a [`crate_marker`].
    pub fn expand(&self, arguments: &TokenStream) -> Option<TokenStream> {
        self.rules.iter().find_map(|rule| {
            let captures = matcher::capture(rule.matcher.clone(), arguments.clone())?;
            Some(transcriber::transcribe(rule.body.clone(), &captures, &crate_marker(self.krate)))
        })?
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
    operator: char,
}

impl Repetition {
    /// Reads the repetition at `at`, and moves `at` past it.
    fn read(tokens: &Tokens, at: &mut usize) -> Option<Self> {
        let rest = tokens.0.get(*at..)?;
        let operator_at =
            |at| ['*', '+', '?'].into_iter().find(|&symbol| tokens.is_punct(at, symbol));
        let first_length = token_length(rest);
        // In `$(…)+*` the `+` separates.
        let is_separator =
            first_length > 1 || operator_at(*at).is_none() || operator_at(*at + 1).is_some();
        let separator = rest.get(..if is_separator { first_length } else { 0 })?.to_vec();
        let operator = operator_at(*at + separator.len())?;
        *at += separator.len() + 1;
        Some(Self { separator, operator })
    }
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
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::bundler::table::Id;

    fn rules(text: &str) -> MacroRules {
        MacroRules::new(text.parse().unwrap(), CrateId::from_index(0))
    }

    #[rstest]
    #[case("($($a:ident),* $(,)?) => { $($a)+* }", "x, y,", "x+y")]
    #[case(
        "($n:ident: $($t:ty)*) => { $(impl $n for $t {})* }",
        "A: u8 Vec<u8>",
        "implAforu8{}implAforVec<u8>{}"
    )]
    #[case(
        "($($k:tt => [$($v:expr);*])*) => { $($(($k, $v))*)* }",
        "a => [1 + 1; 2] b => []",
        "(a,1+1)(a,2)"
    )]
    #[case("($a:tt $b:tt) => { two }; ($a:tt) => { one }", "..=", "one")]
    #[case("($a:tt) => { one }", "'a", "one")]
    #[case("($v:vis struct $n:ident) => { $v enum $n }", "struct S", "enumS")]
    #[case("($(@ a)* @ a b) => { first }; ($($t:tt)*) => { second }", "@ a @ a b", "first")]
    #[case("($i:ident) => { name }; ($l:literal) => { value }", "-3", "value")]
    #[case(
        "($m:ident) => { macro_rules! $m { ($x:expr) => { $x } } }",
        "id",
        "macro_rules!id{($x:expr)=>{$x}}"
    )]
    fn expands(#[case] definition: &str, #[case] arguments: &str, #[case] expected: &str) {
        let expansion = rules(definition).expand(&arguments.parse().unwrap()).unwrap();
        assert_eq!(expansion.to_string().replace(' ', ""), expected);
    }

    #[rstest]
    #[case("($($t:tt)*) => {}", true)]
    #[case("() => {{}}; ($e:expr) => { () }", true)]
    #[case("($e:expr) => { #[cfg(test)] { show($e) } }", true)]
    #[case("($e:expr) => { #[cfg(test)] show($e); }", true)]
    #[case("($e:expr) => { #[cfg(unix)] show($e); }", false)]
    #[case("($e:expr) => { #[cfg(test)] show($e); $e }", false)]
    #[case("($($t:tt)*) => { #[cfg(test)] $($t)* }", false)]
    #[case("() => {}; ($e:expr) => { $e }", false)]
    fn tells_a_macro_that_does_nothing(#[case] definition: &str, #[case] expected: bool) {
        assert_eq!(rules(definition).expands_to_nothing(&Config::default()), expected);
    }
}
