//! The `signature` key of a manifest: `solution(n: i64, rows: [[i32]]) -> i64`.

use anyhow::{Context, Result, ensure};

use super::{Origin, Parameter, Signature, Type};

/// Also reads a Rust function's head as it stands, with `pub fn` and references.
pub fn signature(text: &str) -> Result<Signature> {
    const FORM: &str = "expected the form `solution(n: i64, rows: [[i32]]) -> i64`";
    let (head, rest) = text.split_once('(').context(FORM)?;
    let (list, tail) = rest.rsplit_once(')').context(FORM)?;
    let result = tail.trim().strip_prefix("->").context(FORM)?;
    let function = without_words(head, &["pub", "fn"]);
    ensure!(is_name(function), "`{function}` cannot name a function");

    let mut parameters: Vec<Parameter> = Vec::new();
    for text in list.trim().split_terminator(',') {
        let parameter = parameter(text.trim())?;
        let name = &parameter.name;
        ensure!(parameters.iter().all(|p| p.name != *name), "two parameters are named `{name}`");
        parameters.push(parameter);
    }
    let result = known_type(result)?;
    Ok(Signature {
        function: function.into(),
        parameters,
        result,
        origin: Origin::Manifest,
        leetcode: None,
    })
}

fn parameter(text: &str) -> Result<Parameter> {
    let (name, ty) =
        text.split_once(':').with_context(|| format!("expected `name: type`, found `{text}`"))?;
    let name = without_words(name, &["mut"]).trim_start_matches("r#");
    ensure!(is_name(name), "`{name}` cannot name a parameter");
    Ok(Parameter { name: name.into(), ty: known_type(ty)? })
}

fn known_type(text: &str) -> Result<Type> {
    type_of(text).with_context(|| {
        format!(
            "unknown type `{}`; use an integer such as i32 or i64, f64, bool, String, or [T] for \
             an array",
            text.trim()
        )
    })
}

/// A type as Rust, C++ or Java spells it, since the judge shows signatures in the last two.
fn type_of(text: &str) -> Option<Type> {
    const ARRAYS: [(&str, &str); 4] = [("[", "]"), ("Vec<", ">"), ("vector<", ">"), ("", "[]")];
    let text = without_words(text.trim().trim_start_matches('&'), &["mut"]);
    let inside = |&(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    if let Some::<&str>(inner) = ARRAYS.iter().find_map(inside) {
        let sized =
            inner.rsplit_once(';').and_then(|(item, n)| Some((item, n.trim().parse().ok()?)));
        let item = sized.map_or(inner, |(item, _)| item);
        return Some(Type::list(type_of(item)?, sized.map(|(_, length)| length)));
    }
    Type::named(match text {
        "int" => "i32",
        "long" | "long long" => "i64",
        "double" => "f64",
        "boolean" => "bool",
        "string" => "String",
        rust => rust,
    })
}

/// `text` without those of `words` that it starts with.
fn without_words<'a>(text: &'a str, words: &[&str]) -> &'a str {
    words.iter().fold(text.trim(), |text, word| match text.split_once(char::is_whitespace) {
        Some((first, rest)) if first == *word => rest.trim_start(),
        _ => text,
    })
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_')
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("i32", "i32")]
    #[case("[[i64]]", "Vec<Vec<i64>>")]
    #[case("&[Vec<u64>]", "Vec<Vec<u64>>")]
    #[case("&mut [[i32; 2]]", "Vec<[i32; 2]>")]
    #[case("Vec<&str>", "Vec<String>")]
    #[case("int[][][]", "Vec<Vec<Vec<i32>>>")]
    #[case("vector<long long>", "Vec<i64>")]
    fn reads_a_type(#[case] text: &str, #[case] rust: &str) {
        assert_eq!(known_type(text).unwrap().to_string(), rust);
    }

    #[test]
    fn reads_the_head_of_a_rust_function() {
        let read = signature("pub fn solve(mut new: i32, 말: &str,) -> bool").unwrap();
        assert_eq!(read.to_string(), "pub fn solve(new: i32, 말: String) -> bool");
        assert_eq!(signature("f( ) -> i32").unwrap().parameters, []);
    }

    #[rstest]
    #[case("solution", "expected the form")]
    #[case("solution(n: i32)", "expected the form")]
    #[case("solution(n) -> i32", "expected `name: type`, found `n`")]
    #[case("solution(n: i32, n: i32) -> i32", "two parameters are named `n`")]
    #[case("solution(n: [i32) -> i32", "unknown type `[i32`")]
    #[case("solution(a=1;b: i32) -> i32", "cannot name a parameter")]
    #[case("x;solution(n: i32) -> i32", "cannot name a function")]
    fn refuses(#[case] text: &str, #[case] message: &str) {
        let error = signature(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
