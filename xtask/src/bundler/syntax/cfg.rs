//! Evaluates a `cfg` to one of three values: true, false, or left for the judge's compiler.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Tokens, string_value};

/// What is decided about one crate's configuration.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub features: BTreeSet<String>,
    /// Options that are on, as `name` or `name="value"`.
    pub options: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Truth {
    Known(bool),
    /// The part of the predicate that is the judge's to decide.
    Open(String),
}

/// Options that no submission is built with, unless [`Config::options`] says so.
const OFF: [&str; 7] = ["test", "doc", "doctest", "docsrs", "clippy", "JS_JUDGE", "false"];

impl Config {
    pub fn evaluate(&self, predicate: &[TokenTree]) -> Truth {
        if let Some(value) = self.decide_option(predicate) {
            return Truth::Known(value);
        }
        match predicate {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
                self.evaluate_stream(group.stream())
            }
            [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
                let operands = Tokens::new(operands.stream());
                let values = operands.split_commas().map(|operand| self.evaluate(operand));
                match operator.to_string().as_str() {
                    "all" => combine("all", false, values),
                    "any" => combine("any", true, values),
                    "not" => match combine("all", false, values) {
                        Truth::Known(value) => Truth::Known(!value),
                        Truth::Open(text) => Truth::Open(format!("not({text})")),
                    },
                    _ => open(predicate),
                }
            }
            _ => open(predicate),
        }
    }

    /// Evaluates what stands in the brackets of `cfg(…)`.
    pub fn evaluate_stream(&self, predicate: TokenStream) -> Truth {
        self.evaluate(Tokens::new(predicate).split_commas().next().unwrap_or_default())
    }

    /// The value of a lone `name` or `name = "value"`, where it is ours to decide.
    pub fn decide_option(&self, option: &[TokenTree]) -> Option<bool> {
        match option {
            [TokenTree::Ident(name)] => {
                let name = name.to_string();
                let is_on = name == "true" || self.options.contains(&name);
                (is_on || OFF.contains(&name.as_str())).then_some(is_on)
            }
            [TokenTree::Ident(name), TokenTree::Punct(equals), value]
                if equals.as_char() == '=' =>
            {
                let value = string_value(value)?;
                if self.options.contains(&format!("{name}={value:?}")) {
                    return Some(true);
                }
                (name == "feature").then(|| self.features.contains(&value))
            }
            _ => None,
        }
    }
}

/// Evaluates `all` or `any`. One operand whose value is `decisive` settles the result.
fn combine(operator: &str, decisive: bool, values: impl Iterator<Item = Truth>) -> Truth {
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

fn open(predicate: &[TokenTree]) -> Truth {
    Truth::Open(predicate.iter().cloned().collect::<TokenStream>().to_string())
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
    #[case("any()", Truth::Known(false))]
    #[case(r#"level = "2""#, Truth::Known(true))]
    #[case(r#"not(all(feature = "on", unix))"#, Truth::Open("not(unix)".into()))]
    #[case(r#"any(test, a, b = "c")"#, Truth::Open(r#"any(a, b = "c")"#.into()))]
    fn decides_only_what_is_ours(#[case] predicate: &str, #[case] expected: Truth) {
        let config =
            Config { features: ["on".into()].into(), options: [r#"level="2""#.into()].into() };
        assert_eq!(config.evaluate_stream(predicate.parse().unwrap()), expected);
    }
}
