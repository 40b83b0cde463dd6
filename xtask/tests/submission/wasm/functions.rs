//! A `solution` function and nothing else, as a script.

use super::{SCRIPT, assert_in_node, bundle, solution, with_wasm};
use crate::support::{Project, repository};

/// The blocks of the manual that are marked as `language`.
fn blocks_of_the_manual(language: &str) -> Vec<String> {
    let manual =
        std::fs::read_to_string(repository().join("docs/reference/javascript.md")).unwrap();
    let opening = format!("```{language}\n");
    manual.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn the_manuals_two_problems_go_the_whole_path() {
    let library = serde_json::json!(repository().join("crates/grid-utils"));
    let project = Project::new(&format!(
        "-- Cargo.toml --\n[workspace]\nresolver = '2'\n\
         [workspace.dependencies]\ngrid-utils = {{ path = {library} }}\n"
    ));
    let (tables, solvers) = (blocks_of_the_manual("tsv"), blocks_of_the_manual("rust"));
    for (index, number) in [92334, 154540].into_iter().enumerate() {
        let name = &format!("pg-{number}");
        let url = format!("https://school.programmers.co.kr/learn/courses/30/lessons/{number}");
        project.run(&["new", name, "--url", &url]).success();
        project.xtask(&["case", name]).stdin(tables[index].clone()).run().success();
        project.write(&format!("crates/{name}/src/lib.rs"), &solvers[index]);
        project.run(&["test", name]).success().says("2 cases passed");
        let bundle = with_wasm(project.xtask(&["bundle", name, "--lang", "js"])).run().success();
        assert!(!bundle.stderr.contains("warning"), "{bundle}");
        bundle.says("2 cases passed");
    }
    assert_in_node(
        &project.read("target/submissions/pg-92334.js"),
        "assert.deepEqual(solution(['가', 'b'], ['가 b', '가 b'], 1), [1, 0]);
        assert.throws(() => solution(['a'], [], 'x'), /argument `k`: expected an integer/);",
    );
    assert_in_node(
        &project.read("target/submissions/pg-154540.js"),
        "assert.deepEqual(solution(Array(100).fill('9'.repeat(100))), [90000]);",
    );
}

/// Each call keeps a kilobyte on the stack in the module's memory if `wide`, and next to none if not.
const RECURSIVE: &str = "use std::hint::black_box;
pub fn solution(depth: u32, wide: bool) -> u32 {
    if wide { descend::<1000>(depth) } else { descend::<0>(depth) }
}
fn descend<const BYTES: usize>(depth: u32) -> u32 {
    assert!(black_box(depth) != 1_000_000, \"too deep\");
    let mut locals = [1_u8; BYTES];
    let below = if depth == 0 { 0 } else { 1 + black_box(descend::<BYTES>(depth - 1)) };
    black_box(&mut locals);
    below
}";

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn recursion_goes_deep_and_only_then_takes_a_worker() {
    let project = solution("", RECURSIVE);
    bundle(&project, &["--no-check", "--minify"]).success();
    assert_in_node(
        &project.read(SCRIPT),
        "const threads = require('worker_threads');
        const { Worker } = threads;
        threads.Worker = function () { throw new Error('forbidden'); };
        assert.equal(solution(1000, false), 1000);
        assert.throws(() => solution(250000, false), /call stack[^]*no worker[^]*forbidden/);
        threads.Worker = Worker;
        assert.equal(solution(250000, false), 250000);
        assert.equal(solution(250000, true), 250000);
        assert.throws(() => solution(1100000, false), /too deep/);
        assert.throws(() => solution(600000, true), /its stack overflowed/);",
    );
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn a_problem_may_choose_plain_numbers() {
    let code = "type Row = [i64; 2];\npub fn solution(n: i64) -> Vec<Row> { vec![[n, -n]] }";
    let project = solution("", code);
    bundle(&project, &["--no-check"]).success();
    assert_in_node(&project.read(SCRIPT), "assert.deepEqual(solution(3), [[3n, -3n]]);");

    let project = solution("js-integers = 'number'", code);
    bundle(&project, &["--no-check"]).success();
    assert_in_node(
        &project.read(SCRIPT),
        "assert.equal(JSON.stringify(solution(2 ** 53)), '[[9007199254740992,-9007199254740992]]');
        assert.throws(() => solution(2n ** 53n + 1n), /9007199254740993 is past 2.53/);",
    );
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn test_runs_the_script_where_usize_is_narrower() {
    let code = "pub fn solution(sides: Vec<usize>) -> u64 {
        println!(\"sides: {sides:?}\");
        (sides[0] * sides[1]) as u64
    }";
    let project = solution("", code);
    let cases = [
        ("array", "[[2, 3]]", "6"),
        ("row", "[2, 3]", "6"),
        ("wide", "[[65536, 65536]]", "4294967296"),
    ];
    for (name, input, answer) in cases {
        project.write(&format!("testdata/app/{name}.in"), input);
        project.write(&format!("testdata/app/{name}.out"), answer);
    }
    project.run(&["test", "app"]).success();
    project.write("testdata/app/short.in", "[[2]]");
    project.write("testdata/app/short.out", "0");
    let script = with_wasm(project.xtask(&["test", "app", "--lang", "js"])).run().failure();
    script
        .says("failed 2 of 4")
        .says("RE   wide")
        .says("have only 32 bits in a script")
        .says("panicked at src/lib.rs:3");
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn stress_finds_what_only_the_script_gets_wrong() {
    let code = "pub fn solution(n: usize) -> u64 { n.wrapping_mul(1 << 30) as u64 }";
    let project = solution("", code);
    project.write("testdata/app/1.in", "[9]\n");
    project.write("testdata/app/1.out", "9663676416\n");
    project.write("right.js", "function solution(n) { return n * 2 ** 30; }\n");
    let stress = ["stress", "app", "--against", "right.js", "--seed", "1", "--cases", "20"];
    with_wasm(project.xtask(&stress)).run().success();
    with_wasm(project.xtask(&[&stress[..], &["--lang", "js"]].concat())).run().failure();
    // `usize` has 32 bits in a script, so 4 is the smallest number that overflows.
    let found = project.read("testdata/app/stress-1.in");
    assert_eq!(found.trim_matches(['[', ']', '\n']), "4");
}
