//! A slip in a manifest is an error, in whichever table it stands. The unit tests of
//! `workspace::keys` try each key; these try each place.

use rstest::rstest;

use crate::fixture::{add_case, app};

#[rstest]
#[case("[workspace.metadata.problem]\ntime_limit = 1", "[workspace.metadata.problem]: unknown key")]
#[case("[package.metadata.problem.bin.app]\ntolerance = 1e6", "bin.app]: `tolerance`: expected")]
#[case(
    "[package.metadata.problem.bin.App]\ntime-limit = 1",
    "did you mean [package.metadata.problem.bin.app]?"
)]
#[case(
    "[package.metadata.problem.bin.other]\ntime-limit = 1",
    "did you mean [package.metadata.problem.bin.app]?"
)]
#[case(
    "[package.metadata.problem.app]\ntime-limit = 1",
    "did you mean [package.metadata.problem.bin.app]?"
)]
#[case("[package.metadata.problem.bins.app]\ntime-limit = 1", "problem.bins] is not read")]
#[case("[package.metadata.problem.bin]\ntime-limit = 1", "`time-limit` is not read in")]
#[case("[[package.metadata.problem.bin]]\ntime-limit = 1", "problem.bin] is not read")]
#[case("[workspace.metadata.problem.bin.app]\ntime-limit = 1", "go in its own manifest")]
#[case("[workspace.metadata.problem.app]\ntime-limit = 1", "go in its own manifest")]
#[case(
    "[workspace.metadata.problems]\ntime-limit = 1",
    "did you mean [workspace.metadata.problem]?"
)]
#[case(
    "[workspace.metadata.problem]\nfeatures = ['fats']\n[features]\nfast = []",
    "did you mean `fast`?"
)]
#[case("[workspace.metadata.judges.mine]\ncompare = 'token'", "judges.mine]: `compare`: expected")]
#[case("[package.metadata.problem.example.app]\ntime-limit = 1", "problem.example] is not read")]
#[case("[workspace.metadata.problem]\narchive = ['..']", "did you mean `archives`?")]
#[case("[[workspace.metadata.problem]]\ntime-limit = 1", "]] is not read")]
#[case(
    "[package.metadata.app]\ntime-limit = 1",
    "did you mean [package.metadata.problem.bin.app]?"
)]
#[case("archives = ['..']", "it belongs in [workspace.metadata.problem]")]
#[case("judge = 'katis'", "`judge`: no judge is named `katis`; did you mean `kattis`?")]
#[case("testdata = 'test'", "there is no test; did you mean tests?")]
#[case("case.Large.time-limit = 1", "has no case `Large`; did you mean `large`?")]
fn it_gives_no_verdict(#[case] tables: &str, #[case] message: &str) {
    let project = app("fn main() {}", tables);
    add_case(&project, "large", "", "");
    project.write("tests/1.in", "");
    project.run(&["test", "app"]).failure().says(message);
}

#[test]
fn a_contests_table_needs_the_whole_name_of_its_binary() {
    let project = app(
        "",
        "[package.metadata.problem.bin.a]\ntime-limit = 1\n[[bin]]\nname = 'app-a'\npath = 'src/bin/a.rs'",
    );
    project.write("src/bin/a.rs", "");
    project.run(&["list"]).failure().says("did you mean [package.metadata.problem.bin.app-a]?");
}

#[test]
fn a_table_is_not_taken_for_a_deleted_binarys_if_another_lacks_one() {
    let project = app("", "bin.aa.time-limit = 1");
    project.write("src/bin/a.rs", "");
    project.run(&["list"]).failure().says("did you mean [package.metadata.problem.bin.a]?");
    project.write("Cargo.toml", project.read("Cargo.toml") + "bin.a.time-limit = 1");
    project.run(&["list"]).success().says("has no binary `aa`");
}

#[test]
fn list_shows_the_problems_beside_one_with_a_slip() {
    let project = app("", "bin.slipped.time_limit = 1");
    project.write("src/bin/slipped.rs", "");
    let list = project.run(&["list"]).failure().says("did you mean `time-limit`?");
    assert!(list.stdout.contains("app") && !list.stdout.contains("slipped"), "{list}");
}

#[test]
fn naming_a_folder_hides_no_cases() {
    let project = app("", "testdata = 'more'");
    add_case(&project, "1", "", "");
    project.write("more/2.in", "");
    project.write("more/2.out", "");
    let list = project.run(&["list"]).success().stdout;
    assert_eq!(list.lines().nth(1).unwrap().split_whitespace().nth(2), Some("2"), "{list}");
}
