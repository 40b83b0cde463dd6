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
    assert!(!plain.contains("Twice") && !plain.contains("triple"), "{plain}");
    assert!(with("--keep-docs").contains("Twice"));
    assert!(with("--no-shake").contains("triple"));
    let minified = with("--minify");
    assert!(minified.contains("fn main(){"), "{minified}");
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

fn force(project: &Project, file: &str) -> crate::support::Outcome {
    project.run(&["bundle", "app", "--no-check", "--force", "-o", file])
}

const UNREAD: &str = "
-- maths/src/bin/other.rs --
fn main() {}
-- maths/src/empty.rs --
-- maths/tests/table.txt --
1 2
-- excluded/Cargo.toml --
[workspace]
-- excluded/src/main.rs --
fn main() {}
-- Cargo.lock --
version = 3
-- testdata/other/empty.out --
";

#[rstest]
fn sources_and_test_data_stay_even_with_force(
    #[values(
        "app/src/main.rs",
        "app/../maths/src/lib.rs",
        "maths/src/bin/other.rs",
        "maths/src/empty.rs",
        "maths/tests/table.txt",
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
    force(&project, file).failure().says("will not write over");
    assert_eq!(project.read(file), before);
}

#[test]
fn so_do_cases_in_a_named_folder() {
    let project = workspace("-- app/data/1.in --\n-- app/data/1.ans --\n");
    append(&project, "app/Cargo.toml", "[package.metadata.problem]\ntestdata = 'data'");
    force(&project, "app/data/1.ans").failure().says("it is test data");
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
    force(&project, "hard.rs").success();
    project.write("target/submissions/.keep", "");
    std::os::unix::fs::symlink(project.path(file), project.path(BUNDLE)).unwrap();
    project.run(&["bundle", "app", "--no-check"]).failure().says("will not write over");
    assert_eq!(project.read(file), before);
}

#[test]
fn a_file_is_replaced_where_nothing_can_be_lost() {
    let project = workspace("-- empty.rs --\n");
    project.write(BUNDLE, "// From a run whose receipt has gone.");
    for file in ["empty.rs", BUNDLE] {
        write_to(&project, file).success();
    }
    std::fs::remove_dir_all(project.path("target")).unwrap();
    write_to(&project, "empty.rs").success();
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

#[rstest]
fn any_other_file_needs_force(#[values("notes.md", "old/mine.rs", ".gitignore")] file: &str) {
    let project = workspace("");
    project.write(file, "fn main() {}");
    write_to(&project, file).failure().says("no record of writing it; add --force");
    assert_eq!(project.read(file), "fn main() {}");
    force(&project, file).success();
    append(&project, "app/src/main.rs", "// Second version.");
    write_to(&project, file).success();
    assert!(project.read(file).contains("Second version"));
}

#[test]
fn so_does_an_edited_submission() {
    let project = workspace("");
    project.run(&["bundle", "app", "--no-check"]).success();
    append(&project, BUNDLE, "// My edit.");
    project.run(&["bundle", "app", "--no-check"]).failure().says("has changed since");
    assert!(project.read(BUNDLE).contains("My edit"));
    project.run(&["bundle", "--all", "--no-check", "--force"]).success();
}

#[test]
fn what_another_problem_includes_stays() {
    let project = workspace(
        r#"
-- maths/src/bin/other.rs --
#[cfg_attr(unix, path = "../../../shared/solution.rs")]
mod solution;
const TABLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/table.txt"));
-- maths/table.txt --
1 2
-- shared/solution.rs --
mod inner { mod part; }
pub fn main() { include!("body.in") }
-- shared/inner/part.rs --
// Nothing yet.
-- shared/body.in --
()
"#,
    );
    for file in ["shared/solution.rs", "shared/inner/part.rs", "shared/body.in", "maths/table.txt"]
    {
        let before = project.read(file);
        force(&project, file).failure().says("it is a source file");
        assert_eq!(project.read(file), before);
    }
}

#[test]
fn nothing_is_written_among_gits_files() {
    let project = workspace("-- .git/HEAD --\nmine\n");
    for file in [".git/HEAD", ".git/index.lock"] {
        force(&project, file).failure().says("version control");
    }
    assert_eq!(project.read(".git/HEAD"), "mine\n");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let project = workspace("-- out.rs --\n// Private.\n");
    std::fs::set_permissions(project.path("out.rs"), PermissionsExt::from_mode(0o700)).unwrap();
    force(&project, "out.rs").success();
    assert_eq!(project.path("out.rs").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_yet_does_not_hide_a_source() {
    let project = workspace("");
    std::os::unix::fs::symlink("gone/../maths/src/lib.rs", project.path("link.rs")).unwrap();
    write_to(&project, "link.rs").failure().says("it is a source file");
}
