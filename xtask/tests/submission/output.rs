//! Where a bundle goes, and what it must not replace.

use rstest::rstest;

use crate::support::Project;
use crate::{BUNDLE, append, assert_outcome, workspace};

fn write_to(project: &Project, file: &str) -> crate::support::Outcome {
    project.run(&["bundle", "app", "--no-check", "-o", file])
}

#[test]
fn every_destination_gets_the_same_bytes() {
    let project = workspace("");
    let outcome = project.run(&["bundle", "app", "--no-check"]).success();
    let text = project.read(BUNDLE);
    assert_outcome!(outcome);
    assert_eq!(outcome.says(&format!("({} bytes)", text.len())).stdout, "");
    assert_eq!(write_to(&project, "-").success().stdout, text);
    write_to(&project, "new folder/풀이.rs").success();
    assert_eq!(project.read("new folder/풀이.rs"), text);
}

#[test]
fn flags_reach_the_bundler() {
    let project = workspace("");
    let with = |flag| project.run(&["bundle", "app", "--no-check", "-o", "-", flag]).stdout;
    let plain = with("--lang=rust");
    assert!(plain.contains("Twice") && !plain.contains("triple"), "{plain}");
    assert!(with("--no-shake").contains("triple"));
    let minified = with("--minify");
    assert!(minified.contains("double") && !minified.contains("Twice"), "{minified}");
}

#[test]
fn all_goes_on_after_a_failure() {
    let project = workspace("-- maths/src/main.rs --\nfn main() {}\n-- testdata/app/1.out --\n0\n");
    assert_outcome!(project.run(&["bundle", "--all"]));
    assert!(!project.path(BUNDLE).exists());
    assert!(project.read("target/submissions/maths.rs").contains("fn main"));
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    assert_outcome!(workspace("").run(&["bundle", "apq"]));
}

#[rstest]
#[case(&["bundle"])]
#[case(&["bundle", "app", "--all"])]
#[case(&["bundle", "--all", "-o", "out.rs"])]
#[case(&["bundle", "--all", "--copy"])]
#[case(&["bundle", "app", "--lang", "python"])]
fn wrong_usage_is_exit_code_2(#[case] args: &[&str]) {
    assert_eq!(workspace("").run(args).code, Some(2));
}

const UNREAD: &str = "
-- maths/src/bin/other.rs --
fn main() {}
-- maths/src/empty.rs --
-- maths/tests/table.txt --
1 2
-- shared/helper.rs --
pub fn helper() {}
-- excluded/Cargo.toml --
[workspace]
-- excluded/src/main.rs --
fn main() {}
-- Cargo.lock --
version = 3
-- testdata/other/empty.out --
";

#[rstest]
fn the_users_files_stay(
    #[values(
        "app/src/main.rs",
        "app/../maths/src/lib.rs",
        "maths/src/bin/other.rs",
        "maths/src/empty.rs",
        "maths/tests/table.txt",
        "shared/helper.rs",
        "excluded/src/main.rs",
        "Cargo.toml",
        "Cargo.lock",
        "maths/Cargo.toml",
        "testdata/app/1.in",
        "testdata/other/empty.out"
    )]
    file: &str,
) {
    let project = workspace(UNREAD);
    let before = project.read(file);
    write_to(&project, file).failure().says("will not write over");
    assert_eq!(project.read(file), before);
}

#[test]
fn a_detour_through_a_missing_folder_does_not_hide_them() {
    let project = workspace("");
    write_to(&project, "no/such/../../app/src/main.rs").failure().says("will not write over");
    write_to(&project, "no/").failure().says("is a folder");
    assert!(!project.path("no").exists());
}

#[test]
fn a_refusal_says_what_the_file_is() {
    let project = workspace("");
    let outcomes = ["app/src/main.rs", "testdata/app/1.in", "app"].map(|f| write_to(&project, f));
    assert_outcome!(outcomes.map(|outcome| outcome.to_string()).concat());
}

#[cfg(unix)]
#[rstest]
fn links_do_not_hide_them(
    #[values("app/src/main.rs", "maths/src/bin/other.rs", "app/Cargo.toml", "testdata/app/1.out")]
    file: &str,
) {
    let project = workspace(UNREAD);
    let before = project.read(file);
    std::fs::hard_link(project.path(file), project.path("hard.rs")).unwrap();
    write_to(&project, "hard.rs").failure().says("will not write over");
    project.write("target/submissions/.keep", "");
    std::os::unix::fs::symlink(project.path(file), project.path(BUNDLE)).unwrap();
    project.run(&["bundle", "app", "--no-check"]).failure().says("will not write over");
    assert_eq!(project.read(file), before);
}

#[rstest]
#[case::empty("out.rs", "")]
#[case::scratch("app/out.txt", "anything")]
#[case::note("out.rs", "// an earlier file\n")]
#[case::earlier_bundle("app/submit.rs", "use std::io;\nfn main() {}\n")]
fn scratch_files_are_replaced(#[case] file: &str, #[case] content: &str) {
    let project = workspace("");
    project.write(file, content);
    write_to(&project, file).success();
    assert!(project.read(file).contains("fn double"));
}

#[test]
fn a_bundle_among_the_sources_is_replaced_until_it_is_edited() {
    const FILE: &str = "app/src/bin/submit.rs";
    let project = workspace("");
    write_to(&project, FILE).success();
    append(&project, "app/src/main.rs", "// Second version.");
    write_to(&project, FILE).success();
    assert!(project.read(FILE).contains("Second version"));

    append(&project, FILE, "// My edit.");
    write_to(&project, FILE).failure();
    assert!(project.read(FILE).contains("My edit"));
}

#[cfg(unix)]
#[test]
fn devices_and_links_stay_what_they_are() {
    use std::os::unix::fs::{FileTypeExt, symlink};

    let project = workspace("-- real.rs --\n");
    write_to(&project, "/dev/null").success();
    assert!(std::fs::metadata("/dev/null").unwrap().file_type().is_char_device());
    symlink("real.rs", project.path("link.rs")).unwrap();
    write_to(&project, "link.rs").success();
    assert!(project.path("link.rs").is_symlink() && project.read("real.rs").contains("fn double"));
}
