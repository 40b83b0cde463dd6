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
    let suite = "type: Batch\nmatch: !Checker\n  cmd: cmp \"$INPUT\" \"$ACTUAL_OUTPUT\"\n  shell: Bash\n\
                 cases:\n- in: 1 2\n- in: 1 3\n";
    project.write("suite.yml", suite);
    project.run(&["case", "app", "--import", "suite.yml"]).success();
    project.run(&["test", "app"]).failure().says("AC   sample-1").says("WA   sample-2");
}

#[test]
fn a_prob_file_finds_its_source_and_leaves_the_users_facts() {
    let project = app("", "time-limit = 5");
    let prob = json!({
        "name": "A. Sum", "url": "https://a.example/1", "timeLimit": 2000, "memoryLimit": 256,
        "srcPath": "/moved/main.rs", "tests": [{"id": 1, "input": "1 2", "output": "3\r\n"}],
    });
    project.write("src/.cph/.main.rs_0f3a.prob", prob.to_string());
    project.run(&["case", "--import", "src/.cph"]).success().says("keeps its own `time-limit`");
    assert_eq!(project.read("testdata/app/sample-1.out"), "3\n");
    let facts =
        "time-limit = 5\ntitle = \"A. Sum\"\nurl = \"https://a.example/1\"\nmemory-limit = 256\n";
    assert!(project.read("Cargo.toml").ends_with(facts));
}

#[rstest]
#[case("a.yml", "type: Batch\ncases: [{in: '1'", "line")]
#[case("a.yml", "type: Batch\ncases: [{in: 1}, {out: 2}]", "case 2: missing field `in`")]
#[case("a.yml", "type: Batch\ntimelimit: soon\ncases: [{in: 1}]", "`timelimit`: expected a time")]
#[case("a.yml", "type: Batch\nmatch: Fuzzy\ncases: [{in: 1}]", "unknown variant `Fuzzy`")]
#[case("a.yml", "type: Unsubmittable", "has no cases")]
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
