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
