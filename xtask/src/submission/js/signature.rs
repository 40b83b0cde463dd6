//! The `signature` of a problem whose judge calls a function: `solution(n: i64, rows: [[i32]]) -> i64`.

use anyhow::{Context, Result, bail, ensure};

#[derive(Debug, PartialEq)]
pub struct Signature {
    pub function: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
}

#[derive(Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
}

/// Values of one kind inside `depth` levels of arrays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub kind: Kind,
    pub depth: usize,
}

/// The types that JavaScript treats differently.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// An integer that is returned as a number.
    Int,
    /// An integer that is returned as a `BigInt`.
    Long,
    Float,
    Bool,
    String,
}

/// Words that JavaScript does not allow as a name.
const RESERVED: &str = "arguments await break case catch class const continue debugger default \
    delete do else enum eval export extends false finally for function if implements import in \
    instanceof interface let new null package private protected public return static super switch \
    this throw true try typeof var void while with yield";

impl Signature {
    /// Also reads a Rust function's head as it stands, with `pub fn` and references.
    pub fn parse(text: &str) -> Result<Self> {
        const FORM: &str = "expected the form `solution(n: i64, rows: [[i32]]) -> i64`";
        let (head, rest) = text.split_once('(').context(FORM)?;
        let (list, tail) = rest.rsplit_once(')').context(FORM)?;
        let result = tail.trim().strip_prefix("->").context(FORM)?;
        let function = without_words(head, &["pub", "fn"]);
        ensure!(is_name(function) && !is_reserved(function), "`{function}` cannot name a function");

        let mut parameters: Vec<Parameter> = Vec::new();
        let list = list.trim();
        for parameter in list.split_terminator(',') {
            let parameter = Parameter::parse(parameter.trim())?;
            let name = &parameter.name;
            ensure!(
                parameters.iter().all(|p| p.name != *name),
                "two parameters are named `{name}`"
            );
            parameters.push(parameter);
        }
        Ok(Self { function: function.into(), parameters, result: Type::parse(result)? })
    }
}

impl Parameter {
    fn parse(text: &str) -> Result<Self> {
        let (name, ty) = (text.split_once(':'))
            .with_context(|| format!("expected `name: type`, found `{text}`"))?;
        let name = without_words(name, &["mut"]).trim_start_matches("r#");
        ensure!(is_name(name), "`{name}` cannot name a parameter");
        // A reserved word gets a `$`. Arguments are passed by position, so no caller notices.
        let suffix = if is_reserved(name) { "$" } else { "" };
        Ok(Self { name: format!("{name}{suffix}"), ty: Type::parse(ty)? })
    }
}

impl Type {
    fn parse(text: &str) -> Result<Self> {
        const ARRAYS: [(&str, &str); 4] = [("[", "]"), ("Vec<", ">"), ("vector<", ">"), ("", "[]")];
        let (mut rest, mut depth) = (text, 0);
        loop {
            rest = without_words(rest.trim().trim_start_matches('&'), &["mut"]);
            let element = |&(open, close)| rest.strip_prefix(open)?.strip_suffix(close);
            let Some(inner): Option<&str> = ARRAYS.iter().find_map(element) else { break };
            // The length in `[i32; 2]` says nothing to JavaScript.
            rest = match inner.rsplit_once(';') {
                Some((element, length)) if length.trim().parse::<usize>().is_ok() => element,
                _ => inner,
            };
            depth += 1;
        }
        let kind = match rest {
            "i8" | "i16" | "i32" | "isize" | "u8" | "u16" | "u32" | "usize" | "int" => Kind::Int,
            "i64" | "i128" | "u64" | "u128" | "long" | "long long" => Kind::Long,
            "f32" | "f64" | "double" => Kind::Float,
            "bool" | "boolean" => Kind::Bool,
            "String" | "string" | "str" | "char" => Kind::String,
            _ => bail!(
                "unknown type `{}`; use an integer such as i32 or i64, f64, bool, String, or [T] \
                 for an array",
                text.trim()
            ),
        };
        Ok(Self { kind, depth })
    }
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

fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|word| word == name)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("i32", Kind::Int, 0)]
    #[case("[[i64]]", Kind::Long, 2)]
    #[case("&[Vec<u64>]", Kind::Long, 2)]
    #[case("&mut [[i32; 2]]", Kind::Int, 2)]
    #[case("Vec<&str>", Kind::String, 1)]
    #[case("int[][][]", Kind::Int, 3)]
    #[case("vector<long long>", Kind::Long, 1)]
    fn reads_a_type(#[case] text: &str, #[case] kind: Kind, #[case] depth: usize) {
        assert_eq!(Type::parse(text).unwrap(), Type { kind, depth });
    }

    #[test]
    fn reads_the_head_of_a_rust_function() {
        let signature = Signature::parse("pub fn solve(mut new: i32, 말: &str,) -> bool").unwrap();
        let names: Vec<_> = signature.parameters.iter().map(|p| p.name.as_str()).collect();
        assert_eq!((signature.function.as_str(), &names[..]), ("solve", &["new$", "말"][..]));
        assert_eq!(Signature::parse("f( ) -> i32").unwrap().parameters, []);
    }

    #[rstest]
    #[case("solution", "expected the form")]
    #[case("solution(n: i32)", "expected the form")]
    #[case("solution(n) -> i32", "expected `name: type`, found `n`")]
    #[case("solution(n: i32, n: i32) -> i32", "two parameters are named `n`")]
    #[case("solution(n: [i32) -> i32", "unknown type `[i32`")]
    #[case("solution(a=1;b: i32) -> i32", "cannot name a parameter")]
    #[case("x;solution(n: i32) -> i32", "cannot name a function")]
    #[case("delete(n: i32) -> i32", "cannot name a function")]
    fn refuses(#[case] text: &str, #[case] message: &str) {
        let error = Signature::parse(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
