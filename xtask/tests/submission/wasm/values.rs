//! How arguments reach a solver, and how what it prints becomes a result.

use super::{SCRIPT, assert_in_node, bundle, problem};
use crate::assert_outcome;

/// Prints its only argument as it came, and fails if it has been called before.
const ECHO: &str = r#"-- src/main.rs --
use std::io::{Write, stdin, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

static CALLED: AtomicBool = AtomicBool::new(false);

fn main() {
    assert!(!CALLED.swap(true, Ordering::SeqCst));
    let line = std::io::read_to_string(stdin()).unwrap();
    stdout().write_all(&line.as_bytes()[1..line.len() - 2]).unwrap();
}
"#;

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn integers_are_exact() {
    let cases = "-- testdata/app/1.in (bom crlf) --
[[[18446744073709551615, -9007199254740993],
  [3, 4]]]
-- testdata/app/1.out --
18446744073709551615 -9007199254740993
3 4
";
    let project = problem("signature = 'echo(new: [[i128]]) -> [[i128]]'", &[ECHO, cases].concat());
    assert_outcome!(bundle(&project, &[]));
    assert_in_node(
        &project.read(SCRIPT),
        "assert.deepEqual(echo([[2n ** 63n - 1n, -1, 2 ** 62], [], ['7']]),
            [[2n ** 63n - 1n, -1n, 2n ** 62n], [], [7n]]);
        assert.deepEqual(echo([]), []);
        assert.throws(() => echo([[1.5]]), /argument `new.`: expected an integer, found 1.5/);
        assert.throws(() => echo([1]), /expected an array, found 1/);",
    );

    project.write("testdata/app/1.out", "18446744073709551615 -9007199254740992\n3 4\n");
    bundle(&project, &[]).failure().says("(WA)");
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn strings_come_back_unchanged() {
    let project = problem("signature = 'solution(words: [String]) -> [String]'", ECHO);
    bundle(&project, &["--no-check", "--minify"]).success();
    assert_in_node(
        &project.read(SCRIPT),
        r#"const words = ['', ' a, b ', '"]', "it's", '\\', '\\n', '한글 🦀', '\n\r\t\0\b\f\x7f\u2028'];
        assert.deepEqual(solution(words), words);
        const long = ['\\"é'.repeat(300000)];
        assert.deepEqual(solution(long), long);"#,
    );
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn a_signature_with_a_parse_works() {
    let main = r#"
use grid_utils::{ParseError, Scanner};

fn parse(scanner: &mut Scanner) -> Result<(Vec<String>, usize), ParseError> {
    scanner.require("[")?;
    let words = scanner.list(1000, |scanner| scanner.string("a word"))?;
    scanner.require(",")?;
    let times = scanner.int("times", 0..=100)?;
    scanner.require("]")?;
    Ok((words, times))
}

fn main() -> std::process::ExitCode {
    grid_utils::run(parse, |(words, times)| {
        let repeated: Vec<_> = words.iter().map(|word| word.repeat(*times)).collect();
        format!("{repeated:?}")
    })
}
"#;
    let case = "-- testdata/app/1.in --\n[[\"a\", \"b\"], 2]\n-- testdata/app/1.out --\naa\nbb\n";
    let signature = "signature = 'solution(words: [String], times: i32) -> [String]'";
    let project = problem(signature, &format!("-- src/main.rs --\n{main}{case}"));
    bundle(&project, &[]).success().says("1 case passed");
    assert_in_node(
        &project.read(SCRIPT),
        r#"const words = ['', ' a ', '"],', '\\', '한 🦀', '\n\r\t\0\x7f\xa0\u200b\ufeff\u2028e\u0301'];
        assert.deepEqual(solution(words, 2), words.map((word) => word + word));"#,
    );
}

#[test]
#[ignore = "needs Node"]
fn results_are_read_in_every_usual_spelling() {
    assert_in_node(
        include_str!("../../../src/submission/js/assets/call.js"),
        r#"for (const [kind, depth, printed, value] of [
            ['int', 0, '-7\n', -7],
            ['int', 0, ' 7 \r\n\n', 7],
            ['int', 0, '9007199254740993\n', 9007199254740993n],
            ['long', 0, '7\n', 7n],
            ['float', 0, '1e-3\n', 0.001],
            ['bool', 1, '[true, false]\n', [true, false]],
            ['int', 1, '[1, 2]\n', [1, 2]],
            ['int', 1, '[\n    1,\n    2,\n]\n', [1, 2]],
            ['int', 1, '1 2\n3\n', [1, 2, 3]],
            ['int', 1, '1, 2\n', [1, 2]],
            ['int', 1, '5\n', [5]],
            ['int', 1, '\n', []],
            ['int', 2, '1 2\n3\n', [[1, 2], [3]]],
            ['int', 2, '[(1, 2), (3, 4)]\n', [[1, 2], [3, 4]]],
            ['int', 3, '[[[1]], [[], [2]]]\n', [[[1]], [[], [2]]]],
            ['string', 0, ' two words \n', ' two words '],
            ['string', 0, 'two\nlines\n', 'two\nlines'],
            ['string', 0, '[1]\n', '[1]'],
            ['string', 0, "'a'\n", "'a'"],
            ['string', 0, '\n', ''],
            ['string', 0, '"a" and "b"\n', '"a" and "b"'],
            ['string', 0, '"\\"a\\"\\u{200b}\\0\\ud83e\\udd80"\n', '"a"\u200b\0🦀'],
            ['string', 1, 'a b\n(c)\n', ['a b', '(c)']],
            ['string', 1, '(c)\n', ['(c)']],
            ['string', 1, '[x]\n', ['[x]']],
            ['string', 1, "['a', '\\'', ',']\n", ['a', "'", ',']],
            ['string', 2, 'a b\nc\n', [['a', 'b'], ['c']]],
        ]) assert.deepEqual(rust$decode(printed, [kind, depth]), value, printed);

        for (const [kind, depth, printed] of [
            ['int', 0, ''], ['int', 0, '1 2'], ['int', 0, '1.5'], ['int', 0, '[1]'], ['bool', 0, 'yes'],
            ['int', 1, '[1, 2'], ['int', 1, '[[1]]'], ['int', 2, '[1]'], ['float', 0, 'NaN'],
            ['string', 2, '["a"]'],
        ]) assert.throws(() => rust$decode(printed, [kind, depth]), /the solver printed/, printed);"#,
    );
}
