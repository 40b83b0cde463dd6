//! Evaluates a `cfg` to one of three values: true, false, or left for the judge's compiler.

use std::collections::BTreeSet;
use std::fmt;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use super::{Tokens, string_value};

/// What is decided about one crate's configuration.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub features: BTreeSet<String>,
    /// Options that are on, as `name` or `name="value"`.
    pub options: BTreeSet<String>,
    /// Options that are off, unless they are among those that are on.
    pub unset_options: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Truth {
    Known(bool),
    /// The part of the predicate that is the judge's to decide.
    Open(String),
}

/// Options that no submission is built with, unless [`Config::options`] says so.
const OFF: [&str; 5] = ["test", "doc", "doctest", "docsrs", "clippy"];

/// What stands in the brackets of `cfg(…)`.
pub enum Predicate {
    Option(CfgOption),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
    Not(Box<Predicate>),
    /// Anything else, such as a hole that a macro fills.
    Other(TokenStream),
}

/// A lone `name` or `name = "value"`.
pub struct CfgOption {
    pub name: Ident,
    pub value: Option<String>,
}

impl Predicate {
    pub fn parse(tokens: &[TokenTree]) -> Self {
        let other = || Self::Other(tokens.iter().cloned().collect());
        match tokens {
            // A macro has passed the predicate on.
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
                Self::parse(Tokens::new(group.stream()).split_commas().next().unwrap_or_default())
            }
            [TokenTree::Ident(name)] if name == "true" => Self::All(Vec::new()),
            [TokenTree::Ident(name)] if name == "false" => Self::Any(Vec::new()),
            [TokenTree::Ident(name)] => Self::Option(CfgOption { name: name.clone(), value: None }),
            [TokenTree::Ident(name), TokenTree::Punct(sign), value] if sign.as_char() == '=' => {
                let option = |value| CfgOption { name: name.clone(), value: Some(value) };
                string_value(value).map(option).map_or_else(other, Self::Option)
            }
            [TokenTree::Ident(operator), TokenTree::Group(list)] => {
                let operands = Tokens::new(list.stream()).split_commas().map(Self::parse).collect();
                match operator.to_string().as_str() {
                    "all" => Self::All(operands),
                    "any" => Self::Any(operands),
                    "not" => Self::Not(Box::new(Self::All(operands))),
                    _ => other(),
                }
            }
            _ => other(),
        }
    }

    /// Works the predicate out as far as `decide` knows its options.
    pub fn evaluate(&self, decide: &impl Fn(&CfgOption) -> Option<bool>) -> Truth {
        let each =
            |operands: &[Self]| Vec::from_iter(operands.iter().map(|it| it.evaluate(decide)));
        match self {
            Self::Option(option) => decide(option).map_or_else(|| option.as_open(), Truth::Known),
            Self::All(operands) => combine("all", false, each(operands)),
            Self::Any(operands) => combine("any", true, each(operands)),
            Self::Not(operand) => match operand.evaluate(decide) {
                Truth::Known(value) => Truth::Known(!value),
                Truth::Open(text) => Truth::Open(format!("not({text})")),
            },
            Self::Other(tokens) => Truth::Open(tokens.to_string()),
        }
    }

    /// The options that it asks about, in the order in which they are written.
    pub fn options(&self) -> Vec<&CfgOption> {
        match self {
            Self::Option(option) => vec![option],
            Self::All(list) | Self::Any(list) => list.iter().flat_map(Self::options).collect(),
            Self::Not(operand) => operand.options(),
            Self::Other(_) => Vec::new(),
        }
    }

    /// Whether it is made of options alone.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Option(_) => true,
            Self::All(list) | Self::Any(list) => list.iter().all(Self::is_plain),
            Self::Not(operand) => operand.is_plain(),
            Self::Other(_) => false,
        }
    }
}

impl CfgOption {
    fn as_open(&self) -> Truth {
        let value = self.value.as_ref().map(|value| format!(" = {value:?}"));
        Truth::Open(format!("{}{}", self.name, value.unwrap_or_default()))
    }
}

/// The option as `--cfg` takes it: `name` or `name="value"`.
impl fmt::Display for CfgOption {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.name)?;
        self.value.iter().try_for_each(|value| write!(f, "={value:?}"))
    }
}

impl Config {
    pub fn evaluate(&self, predicate: &[TokenTree]) -> Truth {
        Predicate::parse(predicate).evaluate(&|option| self.decide(option))
    }

    /// Evaluates what stands in the brackets of `cfg(…)`.
    pub fn evaluate_stream(&self, predicate: TokenStream) -> Truth {
        self.evaluate(Tokens::new(predicate).split_commas().next().unwrap_or_default())
    }

    /// The value of a lone `name` or `name = "value"`, where it is ours to decide.
    pub fn decide_option(&self, option: &[TokenTree]) -> Option<bool> {
        let is_lone = matches!(option, [TokenTree::Ident(_)] | [TokenTree::Ident(_), _, _]);
        match self.evaluate(option) {
            Truth::Known(value) if is_lone => Some(value),
            _ => None,
        }
    }

    fn decide(&self, option: &CfgOption) -> Option<bool> {
        match &option.value {
            _ if self.options.contains(&option.to_string()) => Some(true),
            _ if self.unset_options.contains(&option.to_string()) => Some(false),
            Some(feature) if option.name == "feature" => Some(self.features.contains(feature)),
            Some(_) => None,
            None => OFF.iter().any(|name| option.name == name).then_some(false),
        }
    }
}

/// Evaluates `all` or `any`. One operand whose value is `decisive` settles the result.
fn combine(operator: &str, decisive: bool, values: impl IntoIterator<Item = Truth>) -> Truth {
    let mut open = Vec::new();
    for value in values {
        match value {
            Truth::Known(value) if value == decisive => return Truth::Known(decisive),
            Truth::Known(_) => {}
            Truth::Open(text) => open.push(text),
        }
    }
    match open.len() {
        0 => Truth::Known(!decisive),
        1 => Truth::Open(open.remove(0)),
        _ => Truth::Open(format!("{operator}({})", open.join(", "))),
    }
}

/// The predicate that holds when all of `conditions` do, if there are any.
pub fn all_of(conditions: impl IntoIterator<Item = String>) -> Option<String> {
    match combine("all", false, conditions.into_iter().map(Truth::Open)) {
        Truth::Open(text) => Some(text),
        Truth::Known(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(r#"feature = "on""#, Truth::Known(true))]
    #[case(r#"feature = "off","#, Truth::Known(false))]
    #[case("all(test, unix)", Truth::Known(false))]
    #[case("any(not(test), unix)", Truth::Known(true))]
    #[case("all(unset, unix)", Truth::Known(false))]
    #[case("any()", Truth::Known(false))]
    #[case(r#"level = "2""#, Truth::Known(true))]
    #[case(r#"not(all(feature = "on", unix))"#, Truth::Open("not(unix)".into()))]
    #[case(r#"any(test, a, b = "c")"#, Truth::Open(r#"any(a, b = "c")"#.into()))]
    fn decides_only_what_is_ours(#[case] predicate: &str, #[case] expected: Truth) {
        let config = Config {
            features: ["on".into()].into(),
            options: [r#"level="2""#.into()].into(),
            unset_options: ["unset".into(), r#"level="2""#.into()].into(),
        };
        assert_eq!(config.evaluate_stream(predicate.parse().unwrap()), expected);
    }
}
