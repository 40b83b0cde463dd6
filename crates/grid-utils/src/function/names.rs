//! The names of a function's parameters. A program cannot ask for them, so they are read from the
//! source: they label errors, and they keep `m = 5, n = 2` from being taken for `n` and `m`.

/// The names of the parameters of the function at `path`, with `_` for a pattern. There are none
/// if `source` does not define the function.
pub fn parameter_names(source: &str, path: &str) -> Vec<String> {
    let function = path.rsplit(':').next().unwrap_or(path).trim();
    let code = without_comments(source);
    let heads = code.match_indices("fn ").filter_map(|(at, _)| {
        let rest = code[at + "fn ".len()..].trim_start().strip_prefix(function)?;
        let nesting =
            code[..at].matches('{').count() as i64 - code[..at].matches('}').count() as i64;
        rest.trim_start().starts_with(['(', '<']).then_some((nesting, rest))
    });
    // A module of tests, or of earlier attempts, may have a function of the same name.
    let outermost = heads.min_by_key(|&(nesting, _)| nesting);
    outermost.and_then(|(_, rest)| rest.split_once('(')).map_or(Vec::new(), |(_, list)| names(list))
}

/// The names in a list of parameters, which ends at the `)` that has no partner.
fn names(list: &str) -> Vec<String> {
    let (mut names, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, character) in list.char_indices() {
        match character {
            '(' | '[' | '<' => depth += 1,
            ')' | ']' | '>' if depth > 0 => depth -= 1,
            ',' | ')' if depth == 0 => {
                names.extend(list[start..at].split_once(':').map(|(pattern, _)| name_in(pattern)));
                start = at + 1;
                if character == ')' {
                    break;
                }
            }
            _ => {}
        }
    }
    names
}

fn name_in(pattern: &str) -> String {
    let name = pattern.split_whitespace().last().unwrap_or("_").trim_start_matches("r#");
    if name.ends_with([']', ')']) { "_" } else { name }.into()
}

/// `source` without its comments, and without the text of its strings.
fn without_comments(mut source: &str) -> String {
    let mut code = String::new();
    while let Some(first) = source.chars().next() {
        let through = |end: &str| source.find(end).map_or(source.len(), |at| at + end.len());
        let (length, kept) = match source.as_bytes() {
            [b'/', b'/', ..] => (through("\n"), ' '),
            [b'/', b'*', ..] => (through("*/"), ' '),
            [b'\'', b'"' | b'{' | b'}', b'\'', ..] | [b'\'', b'\\', b'"', ..] => (3, ' '),
            [b'"', ..] => (string_length(source), ' '),
            _ => (first.len_utf8(), first),
        };
        code.push(kept);
        source = &source[length..];
    }
    code
}

/// The length of the string literal that starts `source`.
fn string_length(source: &str) -> usize {
    let mut is_escaped = false;
    for (at, byte) in source.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return at + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    source.len()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("pub fn solution(n: i64, mut rows: Vec<[i32; 2]>,) -> i64 {}", "n rows")]
    #[case("fn solution<'a>(\n r#type: &'a str, // a, b: c\n 말: u8) {}", "type 말")]
    #[case("fn solution([a, b]: [u8; 2], _: u8, c: std::vec::Vec<u8>) {}", "_ _ c")]
    #[case("// fn solution(a: u8)\n/* fn solution(b: u8) */ fn solution(c: u8) {}", "c")]
    #[case("mod old { fn solution(a: u8) { '}'; } } fn solution(b: u8) {}", "b")]
    #[case(r#"fn f() { '"'; "\"/* fn solution(a: u8)"; } fn solution(b: u8) {}"#, "b")]
    #[case("fn solution_2(a: u8) {} fn solution() {}", "")]
    #[case("fn solve(a: u8) {}", "")]
    fn names_are_found(#[case] source: &str, #[case] names: &str) {
        assert_eq!(super::parameter_names(source, "app :: solution").join(" "), names);
    }
}
