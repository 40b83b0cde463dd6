//! Packages with several binaries, the folders of their cases, and a workspace's own template.

use crate::fixture::{add_case, app, manifest};
use crate::support::Project;

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

fn workspace(tables: &str) -> Project {
    let root = format!("[workspace]\nresolver = '2'\nmembers = ['contests/*']\n{tables}");
    let project = Project::from_files([("Cargo.toml".into(), root)]);
    add_contest(&project, "abc300", "");
    project
}

fn add_contest(project: &Project, name: &str, tables: &str) {
    project.write(&format!("contests/{name}/Cargo.toml"), manifest(name) + tables);
    for binary in ["a", "b"] {
        project.write(&format!("contests/{name}/src/bin/{binary}.rs"), ECHO);
    }
}

fn write_case(project: &Project, stem: &str, answer: &str) {
    project.write(&format!("{stem}.in"), "1\n");
    project.write(&format!("{stem}.out"), answer);
}

#[test]
fn a_binarys_facts_go_before_its_packages_and_the_workspaces() {
    let project = workspace("[workspace.metadata.problem]\ntime-limit = 7\nmemory-limit = 70");
    let tables = "[package.metadata.problem]\ntime-limit = 8\n[package.metadata.problem.bin]\n\
                  a.time-limit = 9\nz.title = ''";
    add_contest(&project, "abc300", tables);
    project.run(&["run", "a"]).success().says("/ 9 s").says("/ 70 MB").says("has no binary `z`");
    project.run(&["run", "b"]).success().says("/ 8 s").says("/ 70 MB");
}

#[test]
fn a_second_contest_never_takes_away_the_first_ones_cases() {
    let project = workspace("");
    write_case(&project, "testdata/a/sample-1", "wrong\n");
    project
        .xtask(&["case", "a"])
        .stdin("2\n---\n2\n")
        .run()
        .success()
        .says("testdata/abc300/a/sample-2");
    project.run(&["test", "a"]).failure().says("failed 1 of 2");

    add_contest(&project, "abc301", "");
    for command in ["test", "bundle", "case"] {
        project.run(&[command, "abc300/a"]).failure().says("testdata/abc300/a for `abc300/a`");
    }
    for file in ["sample-1.in", "sample-1.out"] {
        let [from, to] = ["a", "abc300/a"].map(|it| project.path(&format!("testdata/{it}/{file}")));
        std::fs::rename(from, to).unwrap();
    }
    project.run(&["test", "abc300/a"]).failure().says("failed 1 of 2");
    std::fs::remove_dir_all(project.path("contests/abc301")).unwrap();
    project.run(&["test", "a"]).failure().says("failed 1 of 2");
}

#[test]
fn a_second_binary_never_takes_away_the_first_ones_cases() {
    let project = workspace("");
    std::fs::remove_file(project.path("contests/abc300/src/bin/b.rs")).unwrap();
    write_case(&project, "testdata/abc300/1", "1\n");
    project.run(&["test", "abc300"]).success();
    project.run(&["new", "abc300/b"]).success().says("move them");
    project.run(&["bundle", "a"]).failure().says("testdata/abc300/a for `abc300/a`");
}

#[test]
fn two_solutions_share_a_named_folder() {
    let project = workspace("");
    add_contest(&project, "abc300", "[package.metadata.problem]\ntestdata = 'test'");
    project
        .xtask(&["case", "a"])
        .stdin("2\n---\n2\n")
        .run()
        .success()
        .says("contests/abc300/test/sample-1");
    project.run(&["test", "b"]).success().says("1 case passed");
}

#[test]
fn other_layouts_are_read_and_what_is_left_over_is_named() {
    let project = app(ECHO, "");
    add_case(&project, "1", "1", "1");
    let cases = ["secret/2.in", "secret/2.ans", "in/3.txt", "out/3.txt", "4.in", "4.any"];
    for file in cases.iter().chain(&["input5.txt", "old/6.in", "7.ans", "notes.md"]) {
        project.write(&format!("testdata/app/{file}"), "1");
    }
    let report = project.run(&["test", "app"]).success().says("secret/2").says("4 cases passed");
    report.says(": testdata/app/7.ans, testdata/app/input5.txt, testdata/app/old/6.in\n");
    project.write("testdata/app/8.out", "");
    project.run(&["test", "app"]).failure().says("8.out has no input: add 8.in");
}

#[test]
fn new_adds_a_binary_or_starts_its_package() {
    let project = workspace("");
    project.run(&["new", "abc300/d", "--title", "\"D\""]).success().says("testdata/abc300/d");
    let own_table = "\n[package.metadata.problem.bin.d]\ntitle = '\"D\"'\n";
    assert_eq!(project.read("contests/abc300/Cargo.toml"), manifest("abc300") + own_table);
    project.run(&["run", "d"]).failure().says("the solver is not written yet");
    project.run(&["new", "abc300/a"]).failure().says("already has a binary `a`");
    assert_eq!(project.read("contests/abc300/src/bin/a.rs"), ECHO);

    project
        .run(&["new", "abc301/a", "--title", "First"])
        .success()
        .says("contests/abc301/src/bin/a.rs");
    project.run(&["list"]).success().says("First");
}

#[test]
fn a_new_binary_is_declared_as_its_neighbours_are() {
    let project = workspace("");
    let declared = |it| format!("\n[[bin]]\nname = \"abc300-{it}\"\npath = \"src/bin/{it}.rs\"\n");
    add_contest(&project, "abc300", &["a", "b"].map(declared).concat());
    project.run(&["new", "abc300/c"]).success().says("testdata/abc300/abc300-c");
    let expected = manifest("abc300") + &["a", "b", "c"].map(declared).concat();
    assert_eq!(project.read("contests/abc300/Cargo.toml"), expected);
}

#[rstest::rstest]
#[case::dependencies_only("")]
#[case::whole_package("[package]\nname = 'template'\nedition = '2021'\n[workspace]\n")]
fn a_workspaces_template_brings_its_library(#[case] head: &str) {
    let project = workspace("[workspace.metadata.problem]\ntemplate = 'template'");
    project.write("mine/Cargo.toml", manifest("mine"));
    project.write("mine/src/lib.rs", "pub const WORD: &str = \"hello\";");
    project.write("template/Cargo.toml", format!("{head}[dependencies.mine]\npath = '../mine'\n"));
    project
        .write("template/src/main.rs", r#"fn main() { println!("{} PACKAGE_NAME", mine::WORD); }"#);
    project.write("template/notes/CRATE_NAME.md", "");

    project.run(&["new", "boj-1", "--title", "One"]).success().says("contests/boj-1/src/main.rs");
    assert!(project.path("contests/boj-1/notes/boj_1.md").exists());
    assert_eq!(project.run(&["run", "boj-1"]).success().stdout, "hello boj-1\n");
    project.run(&["new", "abc300/c"]).success();
    assert_eq!(project.run(&["run", "c"]).success().stdout, "hello abc300\n");
    project.run(&["list"]).success().says("One");
}

#[test]
fn a_submission_keeps_its_path_as_binaries_and_contests_come() {
    let project = workspace("");
    std::fs::remove_file(project.path("contests/abc300/src/bin/b.rs")).unwrap();
    let bundle = || project.run(&["bundle", "abc300/a", "--no-check"]).success();
    bundle().says("wrote target/submissions/abc300/a.rs");
    add_contest(&project, "abc300", "");
    add_contest(&project, "abc301", "");
    bundle().says("wrote target/submissions/abc300/a.rs");
}
