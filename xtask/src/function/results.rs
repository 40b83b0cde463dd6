//! Compares results by value, so that `[2, 1]` is `[2,1]`.
//!
//! A script must read a result without xtask, so `rust$decode` in `call.js` follows the same rules.

use super::{Origin, Signature, Type, Value};

/// The ways in which a right result may differ from the answer.
pub struct Leeway<'a> {
    /// In how many levels of lists, from the outermost, the items may have any order.
    pub unordered_levels: usize,
    /// Whether two numbers that are written differently count as equal.
    pub is_near: &'a dyn Fn(&str, &str) -> bool,
}

impl Signature {
    /// The result that an answer file states.
    pub fn answer_in(&self, answer: &[u8]) -> Option<Value> {
        let text = str::from_utf8(answer).ok()?;
        // A brute force in LeetCode's form prints its result after a line end, as the solver does.
        let is_printed = self.leetcode.is_some() && text.lines().count() > 1;
        let printed = if is_printed { self.result_in(answer) } else { None };
        printed.or_else(|| read(text, &self.result))
    }

    /// The result that the solver has printed.
    pub fn result_in(&self, output: &[u8]) -> Option<Value> {
        let output = str::from_utf8(output).ok()?;
        match self.origin {
            Origin::Function => self.result.fit(&Value::parse(output.lines().last()?)?).ok(),
            Origin::Manifest => read(output, &self.result),
        }
    }

    /// Says where the result that was `found` departs from the `expected` one.
    pub fn difference(&self, expected: &Value, found: &Value, leeway: &Leeway) -> Option<String> {
        let (mut expected, mut found) = (expected.clone(), found.clone());
        // An answer that names a node gives only its value.
        if let (Type::Subtree, Value::Word(_), [root, ..]) =
            (&self.result, &expected, found.items())
        {
            found = root.clone();
        }
        for result in [&mut expected, &mut found] {
            match result {
                // The calls have one order, but each result is a value of its own.
                Value::List(results) if self.class().is_some() => {
                    results.iter_mut().for_each(|it| it.sort(leeway.unordered_levels))
                }
                _ => result.sort(leeway.unordered_levels.min(self.result.list_levels())),
            }
        }
        expected.difference(&found, leeway)
    }
}

impl Type {
    /// How many levels of lists a value has. The array of a tree is no list, as it has one order.
    fn list_levels(&self) -> usize {
        self.depth() + usize::from(*self.scalar() == Self::LinkedList)
    }
}

impl Value {
    /// Says where `found` departs from this value. Both must be sorted as far as `leeway` asks.
    pub fn difference(&self, found: &Self, leeway: &Leeway) -> Option<String> {
        let place = self.place_of_difference(found, leeway.is_near)?;
        let at = match (self, leeway.unordered_levels) {
            (Self::List(_), 0) => format!(" at result{place}"),
            (Self::List(_), _) => format!(", with both sorted, at result{place}"),
            _ => String::new(),
        };
        Some(format!("wrong answer{at}\nexpected: {}\nfound:    {}", self.brief(), found.brief()))
    }

    fn place_of_difference(
        &self,
        found: &Self,
        is_near: &dyn Fn(&str, &str) -> bool,
    ) -> Option<String> {
        match (self, found) {
            _ if self == found => None,
            (Self::Word(expected), Self::Word(found)) if is_near(expected, found) => None,
            (Self::List(expected), Self::List(found)) if expected.len() != found.len() => {
                Some(format!(": expected a length of {}, found {}", expected.len(), found.len()))
            }
            (Self::List(expected), Self::List(found)) => {
                expected.iter().zip(found).enumerate().find_map(|(index, (expected, found))| {
                    Some(format!("[{index}]{}", expected.place_of_difference(found, is_near)?))
                })
            }
            _ => Some(format!(": expected {}, found {}", self.brief(), found.brief())),
        }
    }
}

/// Reads JSON or Rust's `{:?}`; failing that, plain text with one row or one string a line.
fn read(text: &str, ty: &Type) -> Option<Value> {
    let text = text.strip_suffix('\n').unwrap_or(text);
    let (ty, is_text) =
        (without_limits(ty), matches!(ty.scalar(), Type::String | Type::Char | Type::Any));
    // Among numbers, a tuple is a row.
    let written = match is_text {
        true => Value::parse(text).filter(|_| ty.depth() > 0 || text.starts_with('"')),
        false => Value::parse(&text.replace('(', "[").replace(')', "]")),
    };
    if let Some(value) = written.and_then(|value| ty.fit(&value).ok()) {
        return Some(value);
    }

    let scalar = |word: &str| match (ty.scalar(), word) {
        (Type::String, _) => Value::Text(word.into()),
        (Type::Bool, "0" | "1") => Value::word(word == "1"),
        _ => Value::word(word.trim()),
    };
    let words = |line: &str| {
        let words = line.split(|c: char| c.is_whitespace() || c == ',' && !is_text);
        Value::List(words.filter(|word| !word.is_empty()).map(scalar).collect())
    };
    let plain = match ty.depth() {
        0 => scalar(text),
        1 if is_text => Value::List(text.lines().map(scalar).collect()),
        1 => words(text),
        _ => Value::List(text.lines().map(words).collect()),
    };
    ty.fit(&plain).ok()
}

/// An answer that the function's type cannot hold is still an answer, and shows what is wrong.
fn without_limits(ty: &Type) -> Type {
    match ty {
        &Type::Int { name, .. } => Type::Int { name, min: i128::MIN, max: u128::MAX },
        Type::Char => Type::String,
        Type::List { item, .. } => Type::list(without_limits(item), None),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::function::manifest;

    fn answer(ty: &str, text: &str) -> Option<Value> {
        manifest::signature(&format!("f() -> {ty}")).unwrap().answer_in(text.as_bytes())
    }

    #[rstest]
    #[case("i32", " +07 \n", "7")]
    #[case("i32", "9007199254740993", "9007199254740993")]
    #[case("f64", "2.50e1", "25")]
    #[case("[bool]", "1 0", "[true,false]")]
    #[case("[i32]", "[\n    2,\n    1,\n]\n", "[2,1]")]
    #[case("[i32]", "1, 2\n3\n", "[1,2,3]")]
    #[case("[i32]", "\n", "[]")]
    #[case("[[i32]]", "[(1, 2), (3, 4)]", "[[1,2],[3,4]]")]
    #[case("[[i32]]", "1 2\n3\n", "[[1,2],[3]]")]
    #[case("String", " two words \n", r#"" two words ""#)]
    #[case("String", r#""a" and "b""#, r#""\"a\" and \"b\"""#)]
    #[case("String", r#""\u{d55c}\0\ud83e\udd80""#, r#""한\u0000🦀""#)]
    #[case("[String]", "a b\n[c]\n", r#"["a b","[c]"]"#)]
    #[case("[char]", r"['a', '\'', ',']", r#"["a","'",","]"#)]
    fn each_spelling_has_one_value(#[case] ty: &str, #[case] text: &str, #[case] json: &str) {
        assert_eq!(answer(ty, text).unwrap().to_string(), json);
    }

    #[rstest]
    #[case("i32", "1 2")]
    #[case("i32", "1.5")]
    #[case("f64", "NaN")]
    #[case("[i32]", "[1, 2")]
    #[case("[[i32]]", "[1]")]
    fn other_text_has_none(#[case] ty: &str, #[case] text: &str) {
        assert_eq!(answer(ty, text), None);
    }

    #[rstest]
    #[case("[[1],[2,4]]", "wrong answer at result[1][1]: expected 3, found 4")]
    #[case("[[1],[2]]", "wrong answer at result[1]: expected a length of 2, found 1")]
    fn a_difference_names_its_place(#[case] found: &str, #[case] first_line: &str) {
        let [expected, found] = ["1\n2 3", found].map(|text| answer("[[u8]]", text).unwrap());
        let difference = expected
            .difference(&found, &Leeway { unordered_levels: 0, is_near: &|_, _| false })
            .unwrap();
        assert_eq!(difference.lines().next(), Some(first_line));
    }
}
