//! `case --import`.

use rstest::rstest;
use serde_json::json;

use crate::fixture::app;
use crate::support::Project;

const CONTEST: &str = r#"
-- Cargo.toml (crlf) --
[package]
name = "abc1" # a comment

[package.metadata.cargo-compete.bin]
abc1-a = { alias = "a" }
abc1-b = { alias = "b" }
-- src/bin/abc1-a.rs --
-- src/bin/abc1-b.rs --
-- testcases/a.yml (bom crlf) --
---
type: Batch
timelimit: 1s 500ms
match:
  Float:
    relative_error: 1e-6
    absolute_error: ~

cases:
  - name: sample1
    in: |+
      a b

    out: 007
  - name: ../up
    in: "2\n"

extend:
  - type: Text
    path: "./a"
    in: /in/*.txt
    out: /out/*.txt
-- testcases/a/in/big.txt --
3
-- testcases/a/out/big.txt --
4
-- testcases/b.yml --
type: Interactive
timelimit: 2s
"#;

#[test]
fn a_folder_of_suites_goes_to_the_binaries_that_they_are_for_once() {
    let project = Project::new(CONTEST);
    let first = project.run(&["case", "--import", "testcases"]).success();
    let saved = ["sample1.in", "sample1.out", "sample-1.in", "big.in", "big.out"]
        .map(|file| project.read(&format!("testdata/abc1/abc1-a/{file}")));
    assert_eq!(saved, ["a b\n\n", "007\n", "2\n", "3\n", "4\n"]);
    assert!(project.path("testdata/abc1/abc1-a/sample-1.any").exists());

    let manifest = project.read("Cargo.toml");
    assert_eq!(manifest.matches('\n').count(), manifest.matches("\r\n").count());
    let second = project.run(&["case", "abc1/a", "--import", "testcases/a.yml"]).success();
    assert_eq!(project.read("Cargo.toml"), manifest);
    insta::assert_snapshot!(format!("{first}\n{second}\n{}", manifest.replace('\r', "")));
}

#[cfg(unix)]
#[test]
fn a_checkers_command_finds_its_variables() {
    let project = app(r#"fn main() { println!("1 2"); }"#, "");
    let suite = "type: Batch\nmatch: !Checker\n  cmd: cmp \"$INPUT\" \"$ACTUAL_OUTPUT\" || exit 42\n  shell: Bash\n\
                 cases:\n- in: 1 2\n- in: 1 3\n";
    project.write("suite.yml", suite);
    project.run(&["case", "app", "--import", "suite.yml"]).success();
    project.run(&["test", "app"]).failure().says("AC   sample-1").says("WA   sample-2");
}

#[test]
fn every_fact_that_decides_a_verdict_arrives() {
    let solver = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        if text == "slow\n" { std::thread::sleep(std::time::Duration::from_millis(400)); }
        print!("{text}");
    }"#;
    let suite = r#"
type: Batch
match: { Float: { absolute_error: 0.01, relative_error: ~ } }
cases:
  - { name: near, in: "1.005  2", out: "1 2" }
  - { name: relative, in: "1001", out: "1000" }
  - { name: lines, in: "1\n2", out: "1 2" }
  - { name: slow, in: slow, out: slow, timelimit: 100ms }
  - { name: exact, in: "1 ", out: "1", match: Exact }
extend:
  - { type: Text, path: more, in: "*.in", out: "*.out", match: SplitWhitespace }
"#;
    let project = app(solver, "");
    project.write("suite.yml", suite);
    project.write("more/deep/tokens.in", "3\n4");
    project.write("more/deep/tokens.out", "3 4");
    project.run(&["case", "app", "--import", "suite.yml"]).success();
    let manifest = project.read("Cargo.toml");
    assert_eq!(project.run(&["case", "app", "--import", "suite.yml"]).success().stderr, "");
    assert_eq!(project.read("Cargo.toml"), manifest);
    let report = project.run(&["test", "app"]).failure();
    let verdicts =
        ["AC   near", "WA   relative", "WA   lines", "TLE  slow", "WA   exact", "AC   tokens"];
    verdicts.into_iter().fold(report, |report, verdict| report.says(verdict));
}

#[test]
fn one_bad_file_does_not_stop_the_rest_of_a_folder() {
    let project = Project::new(CONTEST);
    project.write("testcases/a.yml", "type: [");
    project.run(&["case", "--import", "testcases"]).failure().says("1 of 2 files");
    assert!(project.read("Cargo.toml").contains("interactive = true"));
}

#[test]
fn a_prob_file_finds_its_source_and_leaves_the_users_facts() {
    let project = app("", "time-limit = 5");
    let prob = json!({
        "name": "A. Sum", "url": "https://dmoj.ca/problem/a", "timeLimit": 2000, "memoryLimit": 256,
        "input": {"type": "file", "fileName": "a.in"}, "output": {"type": "file", "fileName": "stdout"},
        "srcPath": "/moved/main.rs", "tests": [{"id": 1, "input": "1 2", "output": "3\r\n"}],
    });
    project.write("src/.cph/.main.rs_0f3a.prob", prob.to_string());
    project.run(&["case", "--import", "src/.cph"]).success().says("keeps its own `time-limit`");
    assert_eq!(project.read("testdata/app/sample-1.out"), "3\n");
    let facts = "time-limit = 5\ntitle = \"A. Sum\"\njudge = \"dmoj\"\n\
         url = \"https://dmoj.ca/problem/a\"\nmemory-limit = 256\ninput-file = \"a.in\"\n";
    assert!(project.read("Cargo.toml").ends_with(facts));
}

#[rstest]
#[case("a.yml", "type: Batch\ncases: [{in: '1'", "line")]
#[case(
    "a.yml",
    "type: Batch\ncases: [{in: 1}, {out: 2}]",
    "cases[1]: missing field `in` at line 2"
)]
#[case("a.yml", "type: Batch\ntimelimit: soon\ncases: [{in: 1}]", "`timelimit`: expected a time")]
#[case("a.yml", "type: Batch\nmatch: Fuzzy\ncases: [{in: 1}]", "unknown variant `Fuzzy`")]
#[case("a.yml", "type: Unsubmittable", "holds no case")]
#[case("a.yml", "", "the file is empty")]
#[case("a.prob", "{}", "missing field `tests`")]
#[case("a.txt", "", "neither cargo-compete's .yml nor cph's .prob")]
fn a_bad_file_changes_nothing(#[case] file: &str, #[case] text: &str, #[case] reason: &str) {
    let project = app("", "");
    let manifest = project.read("Cargo.toml");
    project.write(file, text);
    project.run(&["case", "app", "--import", file]).failure().says(file).says(reason);
    assert_eq!(project.read("Cargo.toml"), manifest);
    assert!(!project.path("testdata").exists());
}
