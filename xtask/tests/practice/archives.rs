//! Problem archives and packages: see archives.txtar.

use crate::fixture::manifest;
use crate::support::Project;

fn workspace() -> Project {
    Project::new(include_str!("archives.txtar"))
}

/// A solver whose sum stops at `most`.
fn adder(most: u32) -> String {
    format!(
        r#"fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let sum: u32 = text.split_whitespace().map(|it| it.parse::<u32>().unwrap()).sum();
            println!("{{}}", sum.min({most}));
        }}"#
    )
}

/// Makes the workspace a package whose binaries have these sources.
fn with_binaries(project: &Project, sources: &[(&str, &str)]) {
    project.write("Cargo.toml", manifest("all") + &project.read("Cargo.toml"));
    sources.iter().for_each(|(name, code)| project.write(&format!("src/bin/{name}.rs"), code));
}

#[test]
fn a_problem_gets_its_samples_and_a_full_verdict_from_the_archive() {
    let project = workspace();
    let files =
        || Vec::from_iter(glob::glob(project.path("ac/**/*").to_str().unwrap()).unwrap().flatten());
    let before = files();
    project.run(&["new", "boj-1"]).success().says("saved 1 case");
    let facts = "title = \"A+B\"\njudge = \"boj\"\nurl = \"https://www.acmicpc.net/problem/1\"\n\
                 time-limit = 20\nmemory-limit = 128\n";
    assert!(project.read("crates/boj-1/Cargo.toml").contains(facts));
    let solve = |most| project.write("crates/boj-1/src/main.rs", adder(most));

    solve(70);
    project.run(&["test", "boj-1"]).success().says("1 case passed");
    let full = project.run(&["test", "boj-1", "--full"]).failure().says("WA   singlegen_1");
    let full = full.says("correct_1.kt is passed over").says("correct_2.rs is passed over");
    full.says("4 inputs of generator_1 passed over").says("slowest: ").says("not the judge's own");
    let saved = ["in", "out"].map(|it| project.read(&format!("testdata/boj-1/full-1.{it}")));
    assert_eq!(saved, ["80 5\n", "85\n"]);

    solve(100);
    let stress = project.run(&["stress", "boj-1", "--cases", "200"]).failure().says("correct_3.rs");
    let input = project.read("testdata/boj-1/stress-1.in");
    let numbers = Vec::from_iter(input.split_whitespace().map(|it| it.parse::<u32>().unwrap()));
    assert!(numbers.iter().sum::<u32>() > 100 && numbers.iter().all(|&it| it < 100), "{stress}");

    solve(198);
    project.run(&["test", "boj-1", "--full"]).success().says("21 cases passed");
    project.run(&["stress", "boj-1", "--cases", "100"]).success().says("from `generator_1.rs`");
    assert_eq!(files(), before);

    std::fs::remove_dir_all(project.path("ac")).unwrap();
    project.run(&["test", "boj-1"]).success().says("3 cases passed");
    project.run(&["test", "boj-1", "--full"]).failure().says("does not exist");
}

#[test]
fn what_a_broken_helper_leaves_unjudged_neither_passes_nor_fails() {
    let project = workspace();
    with_binaries(&project, &[("boj-2", &adder(99)), ("boj-3", &adder(99))]);
    let unanswered = project.run(&["test", "boj-2", "--full"]).success().says("1 case passed");
    unanswered.says("correct.kt is passed over").says("-    testcase_2");
    let unchecked = project.run(&["test", "boj-3", "--full"]).failure().says("AC   sample_1");
    let unchecked = unchecked.says("checker.cpp is passed over").says("no verdict on 1 case");
    assert!(!unchecked.stdout.contains("WA") && !project.path("testdata").exists(), "{unchecked}");
}

#[test]
fn a_loose_file_finds_its_problem_in_the_archive_that_a_variable_names() {
    const FILE: &str = "BOJ/04 - Sum.rs";
    let project = workspace();
    std::fs::remove_file(project.path("Cargo.toml")).unwrap();
    project.write(FILE, adder(99));
    project.run(&["test", FILE, "--full"]).failure().says("--full needs an archive");
    // The archive has no sample, and its solution ends a line where this solver prints a space.
    project.write(FILE, adder(99).replace("{}", "sum {}"));
    let test = project.xtask(&["test", FILE]).env("XTASK_ARCHIVES", "ac").run();
    test.success().says("AC   testcase_1").says("/ 21 s");
}

#[test]
fn an_archives_limits_go_before_the_workspaces_defaults_only() {
    let project = workspace();
    with_binaries(&project, &[("p1", &adder(9))]);
    let own = "judge = 'boj'\ntime-limit = 7\n[package.metadata.problem]\nmemory-limit = 99\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + own);
    project.run(&["test", "p1"]).success().says("/ 20 s").says("/ 99 MB");
}

/// The archive's script needs Python, and its checker a shell.
#[cfg(unix)]
#[test]
fn a_library_is_verified_and_what_is_skipped_is_named() {
    let project = workspace();
    let marked = |url: &str| format!("// verification-helper: PROBLEM {url}\n{}", adder(9));
    let [plus, far] =
        ["https://judge.yosupo.jp/problem/plus", "https://yukicoder.me/problems/no/1"].map(marked);
    with_binaries(&project, &[("plus", &plus), ("far", &far)]);
    project.run(&["list"]).success().says("A + B");
    assert!(!project.path("lc/sample/plus/in").exists());
    let report = project.run(&["test", "--all", "--full"]).success().says("AC   random_00");
    report.says("/ 20 s").says("in no archive, these were skipped: far");
    project.run(&["test", "far", "--full"]).failure().says("no archive has `far`");
}

#[test]
fn a_package_is_imported_with_its_limits_and_its_way_of_judging() {
    let project = workspace();
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    with_binaries(&project, &[("kattis", echo), ("polygon", echo), ("sum", "")]);
    for package in ["kattis", "polygon"] {
        project.run(&["case", package, "--import", package]).success().says("saved 2 cases");
        std::fs::remove_dir_all(project.path(package)).unwrap();
    }
    let kattis = project.run(&["test", "kattis"]).failure().says("/ 20 s").says("/ 512 MB");
    kattis.says("AC   sample-1").says("WA   secret-strict-2");
    project.run(&["test", "polygon"]).failure().says("/ 256 MB").says("AC   01").says("WA   02");
    project.run(&["case", "sum", "--import", "ac/testcase/boj/1"]).success().says("saved 1 case");
    project.write("loose.rs", echo);
    project.run(&["case", "loose.rs", "--import", "ac/testcase/boj/1"]).success();
    assert!(project.read("loose.rs").ends_with("TLE 20\n// competitive-verifier: MLE 128\n"));
    project.run(&["list"]).success().says("Halves").says("This & that").says("A+B");
}
