//! This repository's own problems as scripts.

use std::fs;

use super::{assert_in_node, node, with_wasm};
use crate::support::{Project, Xtask, repository};

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn each_is_a_small_script_that_answers() {
    let out = Project::new("");
    let xtask = Xtask::in_folder(repository(), &["bundle", "--all", "--lang", "js"]);
    let outcome = with_wasm(xtask).env("CARGO_TARGET_DIR", out.root()).run().success();
    assert!(!outcome.stderr.contains("warning"), "{outcome}");

    let mut functions = Vec::new();
    for entry in fs::read_dir(out.path("submissions")).unwrap() {
        let path = entry.unwrap().path();
        let script = fs::read_to_string(&path).unwrap();
        assert!(script.len() <= 64_000, "{} has {} bytes", path.display(), script.len());
        assert!(script.starts_with("// ") && script.contains("WebAssembly"));
        if script.contains("\nfunction solution(n, m, x, y, queries) {") {
            functions.push(script);
        }
    }

    let minesweeper = out.path("submissions/minesweeper.js");
    assert_eq!(node(&minesweeper, b"3\r\n111\r\n1#1\r\n111").success().stdout, "1\n");
    assert_eq!(node(&minesweeper, b"3\n111\n1?1\n111\n").failure().says("line 3").stdout, "");

    assert_eq!(functions.len(), 1);
    assert_in_node(
        &functions[0],
        "const small = () => solution(2, 2, 0, 0, [[2, 1], [0, 1], [1, 1], [0, 1], [2, 1]]);
        assert.equal(small(), 4n);
        const side = 999999999;
        assert.equal(solution(side, side, 0, 0, [[0, 1e9], [2, 1e9]]), 999999998000000001n);
        assert.throws(() => solution(2, 2, 5, 0, []), /line 1, column/);
        const many = Array.from({ length: 200000 }, (_, i) => [i % 4, 1e9]);
        assert.equal(solution(1e9, 1e9, 1e9 - 1, 1e9 - 1, many), 10n ** 18n);
        assert.equal(small(), 4n);",
    );
}
