//! What users stored with the first release still opens whole: see format-1.txtar.

use crate::fixture::{lines, utf16};
use crate::support::{Project, parse_txtar, repository};

const PROBLEMS: [&str; 6] = ["boj-1000", "half", "r1/a", "r1/b", "r2/a", "r2/c"];

fn stored_workspace() -> Project {
    let library = format!("path = {:?}", repository().join("crates/grid-utils"));
    let archive = include_str!("format-1.txtar").replace("path = GRID_UTILS", &library);
    let project = Project::with_earlier_builds(parse_txtar(&archive));
    // An archive of text cannot hold these encodings.
    project.write("testdata/half/utf-16.in", utf16("5\n"));
    project.write("testdata/half/utf-16.out", utf16("2.5\n"));
    project.write("testdata/half/cr.in", "6\r");
    project.write("testdata/half/cr.out", "3\r");
    project
}

#[test]
fn list_shows_every_problem_with_all_of_its_cases() {
    let expected = [
        "b - 1 -",
        "boj-1000 boj 4 A+B 더하기",
        "c - 1 -",
        "half class 5 Half",
        "r1/a - 1 -",
        "r2/a - 1 -",
    ];
    assert_eq!(lines(&stored_workspace().run(&["list"]).success())[1..], expected);
}

#[test]
fn test_runs_every_case_under_the_stored_limits() {
    let project = stored_workspace();
    let outcome = project.run(&["test", "--all"]).success().says("/ 20.5 s").says("/ 128 MB");
    let lines = lines(&outcome);
    let passed: Vec<_> =
        lines.iter().filter_map(|line| line.strip_prefix("AC ")?.split(' ').next()).collect();
    let expected =
        "1 sample-1 sample-2 sample-10 stress-1 1 cr near.1 no-line-end utf-16 windows 1 1";
    assert_eq!(passed.join(" "), expected);
    // The case passed above by the stored tolerance alone.
    project.run(&["test", "half", "--tolerance", "0"]).failure().says("WA   near.1");
}

#[test]
fn stress_finds_the_helpers() {
    let project = stored_workspace();
    for problem in ["boj-1000", "half"] {
        project.run(&["stress", problem, "--cases", "10"]).success().says("10 cases passed");
    }
}

#[test]
fn bundle_proves_every_problem_for_its_judge() {
    let project = stored_workspace();
    let outcome = project.run(&["bundle", "--all"]).success();
    assert_eq!(outcome.stderr.matches(" passed").count(), PROBLEMS.len(), "{outcome}");
    outcome
        .says("characters, within school's limit of 900,000 (unconfirmed)")
        .says("5 cases passed");
    for problem in PROBLEMS {
        assert!(project.read(&format!("target/submissions/{problem}.rs")).contains("fn main"));
    }
}

#[test]
fn judges_keep_their_stored_facts() {
    let project = stored_workspace();
    let school = project.run(&["judges", "class"]).success();
    let row = "school Rust, JavaScript 1.75 2018, 2021 900,000 characters (unconfirmed) 2";
    assert!(lines(&school)[1].starts_with(row), "{school}");
    school.says("Room 7").says("itertools 0.12").says("proconio");
    project.run(&["judges", "club"]).success().says("2024").says("800,000 bytes");
    project.run(&["judges", "codeforces"]).success().says("65,535");
}

#[cfg(unix)]
#[test]
fn a_judges_own_rustc_is_used() {
    let project = stored_workspace();
    crate::support::write_script(
        &project,
        "tools/rustc",
        r#"echo "$@" >>"$0.log"; exec rustc "$@""#,
    );
    project.run(&["bundle", "b", "--judge", "club"]).success().says("edition 2024");
    assert!(project.read("tools/rustc.log").contains("main.rs"));
}

#[test]
#[ignore = "needs the WebAssembly target and Node"]
fn wasm_scripts_follow_the_signature_and_calls_function() {
    let project = stored_workspace();
    let bundle = || {
        let xtask = project.xtask(&["bundle", "boj-1000", "--judge", "school", "--lang", "js"]);
        xtask.env("RUSTC", std::env::var_os("WASM_RUSTC").unwrap_or("rustc".into())).run().success()
    };
    bundle().says("4 cases through `solution`");
    let manifest = "crates/boj-1000/Cargo.toml";
    project.write(manifest, project.read(manifest).replace("signature", "# signature"));
    bundle().says("school calls a function");
}
