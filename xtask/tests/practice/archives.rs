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
    project.run(&["list"]).success().says("Halves").says("This & that").says("A+B");
}
