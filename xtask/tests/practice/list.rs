//! `list`.

use crate::fixture::{add_case, app};

#[test]
fn each_problem_has_one_line() {
    let project = app("", "judge = 'boj'\ntitle = \"지뢰\\n찾기\"");
    add_case(&project, "1", "", "");
    add_case(&project, "2", "", "");
    project.write("testdata/app/no-answer.in", "");
    project.write("src/bin/second-try.rs", "");
    insta::assert_snapshot!(project.run(&["list"]).success().stdout);
}

/// Each step is something that Cargo's description of the workspace depends on.
#[test]
fn a_change_to_the_workspace_shows_at_once() {
    const MAIN: &str = "fn main() {}\n";
    let package = |name: &str| format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n");
    let project = crate::support::Project::new(
        "-- Cargo.toml --\n[workspace]\nresolver = \"2\"\nmembers = [\"p[0-9]\", \"later/*\"]\n",
    );
    project.write("p1/Cargo.toml", package("first"));
    project.write("p1/src/main.rs", MAIN);
    project.write("later/notes.txt", "");
    project.write("target/notes.txt", "");
    let list = || project.run(&["list"]).success();
    list().says("first");
    project.write("p2/Cargo.toml", package("under-a-pattern"));
    project.write("p2/src/main.rs", MAIN);
    list().says("under-a-pattern");

    project.write("later/second/Cargo.toml", package("second"));
    project.write("later/second/src/lib.rs", "");
    assert!(!list().stdout.contains("second"));
    project.write("later/second/src/main.rs", MAIN);
    list().says("second");
    project.write("p1/src/bin/third/notes.txt", "");
    list();
    project.write("p1/src/bin/third/main.rs", MAIN);
    list().says("third");
    project.write("later/second/Cargo.toml", package("fourth"));
    list().says("fourth");
    project.write(".cargo/config.toml", "[build]\ntarget-dir = \"elsewhere\"\n");
    project.run(&["bundle", "fourth", "--no-check"]).success().says("elsewhere");
}

#[test]
fn a_text_filters_and_markdown_keeps_titles_as_text() {
    let facts = "title = '<b>A|B</b> [x](y)'\nurl = 'https://dmoj.ca/problem/a (1)'\n\
                 bin.other = { title = 'Other', url = 'javascript:alert(1)' }";
    let project = app("", facts);
    project.write("src/bin/other.rs", "");
    let list = |args: &[&str]| project.run(&[&["list"], args].concat());
    let filtered = list(&["DMOJ"]).success().stdout;
    assert!(filtered.contains("app") && !filtered.contains("other"), "{filtered}");
    list(&["nowhere"]).failure();
    insta::assert_snapshot!(list(&["--markdown"]).success().stdout, @r"
    | problem | judge | solver |
    | --- | --- | --- |
    | [&lt;b&gt;A\|B&lt;/b&gt; \[x\](y)](https://dmoj.ca/problem/a%20%281%29) | dmoj | [app](src/main.rs) |
    | Other |  | [other](src/bin/other.rs) |
    ");
}
