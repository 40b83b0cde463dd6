//! Repositories that were made for other tools, or for none, used as they are.

use crate::fixture::manifest;
use crate::support::{Outcome, Project};

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

fn run_in(project: &Project, folder: &str, args: &[&str]) -> Outcome {
    let mut xtask = project.xtask(args);
    xtask.command.current_dir(project.path(folder));
    xtask.run()
}

/// The rows of `list`, with single spaces between their words.
fn rows(outcome: &Outcome) -> Vec<String> {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    outcome.stdout.lines().skip(1).map(tidy).collect()
}

/// Two contests as cargo-compete makes them, with no manifest above them.
fn contests(suite_path: impl Fn(&str, &str) -> String) -> Project {
    let project = Project::new("-- compete.toml --\n");
    for contest in ["abc1", "abc2"] {
        let mut text = manifest(contest);
        for alias in ["a", "b"] {
            text += &format!(
                "[package.metadata.cargo-compete.bin.{contest}-{alias}]\nalias = '{alias}'\n\
                 problem = 'https://atcoder.jp/contests/{contest}/tasks/{contest}_{alias}'\n\
                 [[bin]]\nname = '{contest}-{alias}'\npath = 'src/bin/{alias}.rs'\n"
            );
            project.write(&format!("{contest}/src/bin/{alias}.rs"), ECHO);
            let suite = "type: Batch\ntimelimit: 7s\nmatch: SplitWhitespace\ncases:\n\
                         - { name: sample1, in: 1 2, out: \"1\\n2\" }\n- { in: free }\n";
            project.write(&suite_path(contest, alias), suite);
        }
        project.write(&format!("{contest}/Cargo.toml"), text);
    }
    project
}

#[test]
fn cargo_competes_cases_and_facts_are_read_where_they_are() {
    let project = contests(|contest, alias| format!("{contest}/testcases/{alias}.yml"));
    let before = project.read("abc1/Cargo.toml");
    run_in(&project, "abc1", &["test", "a"]).success().says("2 cases passed").says("/ 7 s");
    project.run(&["test", "abc1-a", "sample1"]).success().says("1 case passed");
    project.run(&["bundle", "abc1/src/bin/a.rs", "--no-check"]).success().says("atcoder");
    project.run(&["test", "a"]).failure().says("2 packages have a problem `a`");
    let over_suite = ["bundle", "abc1/a", "--no-check", "--force", "-o", "abc1/testcases/b.yml"];
    project.run(&over_suite).failure().says("it is test data");
    assert_eq!(project.read("abc1/Cargo.toml"), before);
    assert!(!project.path("abc1/testdata").exists());

    project.write("abc1/testcases/a.yml", "type: Batch\ncases: [{ in: 1, out: 2 }]");
    project.run(&["test", "abc1/a"]).failure().says("WA");
}

#[test]
fn a_bad_suite_holds_up_only_its_own_problem() {
    let project = contests(|contest, alias| format!("suites/{contest}-{alias}.yml"));
    project.write(
        "compete.toml",
        "test-suite = './suites/{{ contest }}-{{ bin_alias | kebabcase }}.yml'",
    );
    project.write("suites/abc1-b.yml", "type: [");
    let list = project.run(&["list"]).success().says("abc1-b.yml");
    let expected =
        ["abc1-a atcoder 2 -", "abc1-b atcoder ? -", "abc2-a atcoder 2 -", "abc2-b atcoder 2 -"];
    assert_eq!(rows(&list), expected);
    let all = project.run(&["bundle", "--all", "--no-run"]);
    all.says("abc2-b: wrote");
    project.run(&["test", "abc1/b"]).failure().says("abc1-b.yml");
}

#[test]
fn an_imported_case_is_not_run_twice() {
    let project = contests(|contest, alias| format!("{contest}/testcases/{alias}.yml"));
    run_in(&project, "abc1", &["case", "--import", "testcases"]).success().says("saved 2 cases");
    assert_eq!(rows(&run_in(&project, "abc1", &["list"]))[0], "abc1-a atcoder 2 -");
}

#[test]
fn markers_make_problems_of_a_librarys_examples() {
    let project = Project::new(
        r#"
-- src/lib.rs --
pub fn half(number: f64) -> f64 { number / 2.0 }
-- helper/src/lib.rs --
pub fn read() -> f64 { std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap() }
-- examples/half_checker.rs --
// verification-helper: PROBLEM https://judge.yosupo.jp/problem/half
// competitive-verifier: LOCALCASE ./cases
// competitive-verifier: ERROR 1e-3
// competitive-verifier: TLE 9
fn main() { println!("{}", library::half(helper::read())) }
-- examples/cases/deep/1.in --
1
-- examples/cases/deep/1.out --
0.5001
-- examples/alone.rs --
// competitive-verifier: STANDALONE
fn main() { assert_eq!(library::half(2.0), 1.0) }
-- examples/skipped.rs --
// verify-helper: PROBLEM https://yukicoder.me/problems/no/1
// verify-helper: IGNORE
fn main() {}
-- examples/demo.rs --
fn main() {}
"#,
    );
    project.write("Cargo.toml", manifest("library") + "[dev-dependencies]\nhelper.path = 'helper'");
    project.write("helper/Cargo.toml", manifest("helper"));
    let expected = ["alone - 1 -", "half_checker library-checker 1 -", "skipped yukicoder 0 -"];
    assert_eq!(rows(&project.run(&["list"]).success()), expected);
    project.run(&["test", "--all"]).success().says("/ 9 s").says("2 problems passed");
    project.run(&["bundle", "examples/half_checker.rs"]).success().says("1 case passed");

    project.write(
        "examples/alone.rs",
        "// competitive-verifier: STANDALONE\n// competitive-verifier: TLE soon",
    );
    project
        .run(&["test", "alone"])
        .failure()
        .says("examples/alone.rs: line 2: TLE: expected seconds");
}

#[test]
fn a_loose_file_is_a_problem_with_the_cases_beside_it() {
    const FILE: &str = "old/1000 - A + B.rs";
    let project =
        Project::from_files([(FILE.into(), ECHO.into()), ("old/10000.rs".into(), String::new())]);
    for stem in ["1000 - A + B", "1000 - A + B-2", "1000 - A + B/3", "10000", "other"] {
        project.write(&format!("old/{stem}.in"), "1\n");
        project.write(&format!("old/{stem}.out"), "1\n");
    }
    project.xtask(&["case", FILE]).stdin("2\n---\n2\n").run().success();
    project.run(&["test", FILE]).success().says("4 cases passed");
    assert_eq!(project.xtask(&["run", FILE]).stdin("5").run().success().stdout.trim(), "5");
    project.run(&["bundle", FILE, "--judge", "boj"]).success().says("4 cases passed");
    assert!(project.read("old/target/submissions/1000 - A + B.rs").contains("fn main"));
    project.run(&["bundle", FILE, "--force", "-o", FILE]).failure().says("a source file");
}

#[test]
fn cases_are_paired_as_other_tools_name_them() {
    let project = crate::fixture::app("", "");
    let pairs = [
        ["01", "01.a"],
        ["in_1.txt", "out_1.txt"],
        ["input2.txt", "output2.txt"],
        ["3.IN", "3.OUT"],
        ["cow.in.4", "cow.out.4"],
        ["input/input05.txt", "output/output05.txt"],
    ];
    for file in pairs.as_flattened().iter().chain(&["main.txt", "maout.txt", "02"]) {
        project.write(&format!("testdata/app/{file}"), "");
    }
    assert_eq!(rows(&project.run(&["list"]).success()), [format!("app - {} -", pairs.len())]);
}
