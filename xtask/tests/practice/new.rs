//! `new <name>`, in workspaces of every shape.

use std::process::Command;

use rstest::rstest;

use crate::fixture::{app, manifest};
use crate::support::{Outcome, Project, repository};

/// A workspace whose root manifest is `root`, with a problem in each of the `folders`.
fn workspace(root: &str, folders: &[&str]) -> Project {
    let project = Project::from_files([("Cargo.toml".into(), root.into())]);
    for folder in folders {
        project
            .write(&format!("{folder}/Cargo.toml"), manifest(folder.rsplit('/').next().unwrap()));
        project.write(&format!("{folder}/src/main.rs"), "fn main() {}\n");
    }
    project
}

#[track_caller]
fn assert_clean_and_unwritten(project: &Project, name: &str) {
    for arguments in ["fmt --check -p NAME", "clippy -q --all-targets -p NAME -- -D warnings"] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.replace("NAME", name).split(' ')).current_dir(project.root());
        Outcome::of(cargo.env_remove("CARGO_TARGET_DIR"), b"", project.root()).success();
    }
    project.xtask(&["case", name]).stdin("1 2 3\n---\n0\n").run().success();
    project.run(&["test", name]).failure().says("the solver is not written yet");
    project.run(&["stress", name]).failure().says("the brute force is not written yet");
}

#[test]
fn without_grid_utils_the_crate_uses_std_alone() {
    let project = app("fn main() {}\n", "");
    let name = "a-name-so-long-that-rustfmt-has-to-wrap-the-lines-that-hold-it";
    project.run(&["new", name]).success();
    assert!(project.read(&format!("crates/{name}/Cargo.toml")).ends_with("[dependencies]\n"));
    assert!(project.path(&format!("testdata/{name}")).is_dir());
    assert_clean_and_unwritten(&project, name);
}

#[test]
fn in_a_workspace_like_ours_the_crate_is_like_ours() {
    let ours = |file: &str| std::fs::read_to_string(repository().join(file)).unwrap();
    let library = format!("{:?}", repository().join("crates/grid-utils"));
    let root = ours("Cargo.toml").replace(", \"xtask\"", "");
    let project = workspace(&root.replace("\"crates/grid-utils\"", &library), &["crates/old"]);
    project.write("rustfmt.toml", ours("rustfmt.toml"));
    project.write("Cargo.lock", ours("Cargo.lock"));
    let url = "https://www.acmicpc.net/problem/1000";
    let report = project.run(&["new", "boj-1000", "--title", "A+B", "--url", url]).success();
    insta::assert_snapshot!(format!("{report}\n{}", project.read("crates/boj-1000/Cargo.toml")));
    assert!(project.read("crates/boj-1000/src/main.rs").contains("grid_utils::run(boj_1000::"));
    assert_clean_and_unwritten(&project, "boj-1000");
}

#[test]
fn a_member_named_grid_utils_is_used_by_its_path() {
    let project = workspace("[workspace]\nmembers = ['a/b/old', 'grid-utils']", &["a/b/old"]);
    project.write("grid-utils/Cargo.toml", manifest("grid-utils"));
    project.write("grid-utils/src/lib.rs", "");
    project.run(&["new", "fresh"]).success();
    let manifest = project.read("a/b/fresh/Cargo.toml");
    assert!(manifest.contains(r#"grid-utils = { path = "../../../grid-utils" }"#), "{manifest}");
}

#[rstest]
#[case::list("members = [\n    'old', # the first\n]", &["old"], "fresh")]
#[case::glob("members = ['solved/*', 'xtask']", &["solved/old", "xtask"], "solved/fresh")]
#[case::narrow_glob("members = ['solved/o*']", &["solved/old"], "solved/fresh")]
#[case::busiest("members = ['a/*', 'b/*']", &["a/x", "a/y", "b/z"], "a/fresh")]
#[case::empty("", &[], "crates/fresh")]
fn the_crate_joins_its_kind(#[case] members: &str, #[case] folders: &[&str], #[case] place: &str) {
    let project = workspace(&format!("# mine\n[workspace]\nresolver = '2'\n{members}\n"), folders);
    project.run(&["new", "fresh"]).success().says(&format!("created {place} "));
    project.run(&["list"]).says("fresh");
    let root = project.read("Cargo.toml");
    assert!(root.starts_with("# mine\n") && root.contains("# the first") == members.contains('#'));
}

#[rstest]
fn a_root_manifest_keeps_its_mark_and_line_ends(#[values("", "[workspace]\n")] table: &str) {
    let project = app("", "");
    let root = format!("\u{feff}{}{table}", manifest("app")).replace('\n', "\r\n");
    project.write("Cargo.toml", &root);
    project.run(&["new", "fresh"]).success();
    let edited = project.read("Cargo.toml");
    assert!(edited.starts_with(&root) && edited.ends_with("[\"crates/fresh\"]\r\n"), "{edited:?}");
}

#[test]
fn nothing_is_overwritten_and_nothing_left_half_made() {
    let root = "[workspace]\nresolver = '2'\nmembers = ['old-one']\nexclude = ['banned']\n";
    let project = workspace(root, &["old-one"]);
    project.write("old-one/examples/old-brute.rs", "");
    project.write("notes/mine.txt", "mine");
    project.write("testdata/blocked", "a file");
    let errors = ["old-one", "old_one", "old", "notes", "banned"]
        .map(|name| project.run(&["new", name]).failure().stderr);
    insta::assert_snapshot!(errors.concat());
    project.run(&["new", "old", "--judge", "atcodr"]).failure().says("did you mean `atcoder`?");
    project.run(&["new", "blocked"]).failure().says("cannot create `blocked`");

    assert_eq!(project.read("Cargo.toml"), root);
    assert_eq!(project.read("notes/mine.txt"), "mine");
    assert!(["old", "banned", "blocked"].iter().all(|name| !project.path(name).exists()));
}
