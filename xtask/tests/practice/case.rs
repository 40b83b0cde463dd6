//! `case`.

use rstest::rstest;

use crate::fixture::{add_case, app, utf16};

#[rstest]
#[case::clean(&[], "1 2\n3\n---\n-6\n")]
#[case::untidy(&[], "\u{feff}1\u{a0}2\r\n3\r\n\r\n--- \r\n-6")]
#[case::utf16(&[], utf16("1 2\n3\n---\n-6\n"))]
#[case::answer_option(&["--answer", "-6"], "1 2\n3")]
#[case::answer_file(&["--answer-file", "answer.txt"], "1 2\n3\n")]
#[case::input_file(&["--input-file", "input.txt"], "-6\n")]
#[case::both_files(&["--input-file", "input.txt", "--answer-file", "answer.txt"], "")]
fn every_way_of_giving_a_sample_saves_the_same(
    #[case] options: &[&str],
    #[case] piped: impl Into<Vec<u8>>,
) {
    let project = app("", "");
    project.write("input.txt", utf16("1 2\n3\n"));
    project.write("answer.txt", "-6\r\n");
    project.xtask(&[&["case", "app"], options].concat()).stdin(piped).run().success();
    assert_eq!(project.read("testdata/app/sample-1.in"), "1 2\n3\n");
    assert_eq!(project.read("testdata/app/sample-1.out"), "-6\n");
}

#[test]
fn nothing_is_overwritten_or_saved_twice() {
    let project = app("", "");
    add_case(&project, "sample-1", "1\n", "1\n");
    project.write("testdata/app/sample-2.out", "half a case");
    let case = |args: &[&str]| project.xtask(args).stdin("2\n---\n4\n").run();
    let reports = [
        case(&["case", "app"]),
        case(&["case", "app"]),
        case(&["case", "app", "--name", "sample-1"]),
    ];
    insta::assert_snapshot!(reports.map(|report| report.to_string()).join("\n"));
    assert_eq!(project.read("testdata/app/sample-1.in"), "1\n");
    assert_eq!(project.read("testdata/app/sample-2.out"), "half a case");
}

#[test]
fn an_unclear_sample_is_refused() {
    let project = app("", "");
    let case = |args: &[&str], piped| project.xtask(args).stdin(piped).run().failure().stderr;
    let errors = [
        case(&["case", "app"], "1 2\n"),
        case(&["case", "app"], "1 2\n---\n"),
        case(&["case", "app"], "2 3\n---\n-#-\n---\n1\n"),
        case(&["case", "app", "--answer", "1"], ""),
        case(&["case", "ap"], "1\n---\n1\n"),
    ];
    insta::assert_snapshot!(errors.concat());
    assert!(!project.path("testdata").exists());
}

#[test]
fn a_files_empty_last_lines_are_kept_and_tell_cases_apart() {
    let project = app("", "");
    add_case(&project, "short", "2\nab\n", "ab\n");
    project.write("input.txt", "2\r\nab\r\n\r\n");
    project.run(&["case", "app", "--input-file", "input.txt", "--answer", "ab"]).success();
    assert_eq!(project.read("testdata/app/sample-1.in"), "2\nab\n\n");
}
