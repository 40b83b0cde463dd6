//! `new <name>`, in workspaces of every shape.

use std::env;
use std::path::Path;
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
    project.cargo(&["fmt", "--check", "-p", name]).success();
    project.cargo(&["clippy", "-q", "--all-targets", "-p", name, "--", "-Dwarnings"]).success();
    project.xtask(&["case", name]).stdin("1 2 3\n---\n0\n").run().success();
    project.run(&["test", name]).failure().says("the solver is not written yet");
}

#[test]
fn without_grid_utils_the_crate_uses_std_alone() {
    let project = app("fn main() {}\n", "");
    let name = "a-name-so-long-that-rustfmt-has-to-wrap-the-lines-that-hold-it";
    project.run(&["new", name]).success();
    assert!(project.read(&format!("crates/{name}/Cargo.toml")).ends_with("[dependencies]\n"));
    assert!(project.path(&format!("testdata/{name}")).is_dir());
    assert_clean_and_unwritten(&project, name);
    project.run(&["stress", name]).failure().says("the solver is not written yet");
}

#[rstest]
#[case::own_crate("two", "crates/two/src/main.rs", "two")]
#[case::in_a_contest("app/two", "src/bin/two.rs", "app")]
fn cargo_test_runs_a_new_problems_saved_cases(
    #[case] name: &str,
    #[case] source: &str,
    #[case] package: &str,
) {
    let project = app("fn main() {}\n", "");
    project.run(&["new", name]).success();
    project.write(source, "fn main() { println!(\"2\") }");
    project.write(&format!("testdata/{name}/1.in"), "");
    let installed = Path::new(env!("CARGO_BIN_EXE_xtask")).with_file_name("");
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths([installed].into_iter().chain(env::split_paths(&path))).unwrap();
    let cargo_test = |answer: &str| {
        project.write(&format!("testdata/{name}/1.out"), answer);
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["test", "-p", package, "--test", "*cases"]).env("PATH", &path);
        cargo.env_remove("CARGO_TARGET_DIR").current_dir(project.root());
        Outcome::of(&mut cargo, b"", project.root())
    };
    cargo_test("2").success().says("1 passed");
    assert_eq!(cargo_test("3").says("found:    2").code, Some(101));
}

fn workspace_like_ours() -> Project {
    let ours = |file: &str| std::fs::read_to_string(repository().join(file)).unwrap();
    let library = format!("{:?}", repository().join("crates/grid-utils"));
    let root = ours("Cargo.toml").replace(", \"xtask\"", "");
    Project::with_earlier_builds([
        ("Cargo.toml".into(), root.replace("\"crates/grid-utils\"", &library)),
        ("Cargo.lock".into(), ours("Cargo.lock")),
        ("rustfmt.toml".into(), ours("rustfmt.toml")),
        ("crates/old/Cargo.toml".into(), manifest("old")),
        ("crates/old/src/main.rs".into(), "fn main() {}\n".into()),
    ])
}

#[test]
fn a_solver_needs_no_docs_and_may_use_what_its_judge_has() {
    // `is_none_or` is newer than the library's Rust, and a chain of `let` needs edition 2024.
    const SOLVER: &str = "
pub fn parse(scanner: &mut grid_utils::Scanner) -> Result<String, grid_utils::ParseError> {
    scanner.read()
}
pub fn solve(word: &impl AsRef<str>) -> bool {
    if let Some(at) = word.as_ref().find('a') && at > 0 {
        return word.as_ref().find('b').is_none_or(|other| other > at);
    }
    false
}";
    let project = workspace_like_ours();
    project.run(&["new", "abc", "--judge", "atcoder"]).success();
    project.cargo(&["fmt", "--check", "-p", "abc"]).success();
    project.write("crates/abc/src/lib.rs", SOLVER);
    project.cargo(&["clippy", "-q", "--all-targets", "-p", "abc", "--", "-Dwarnings"]).success();
}

#[test]
fn in_a_workspace_like_ours_the_crate_is_like_ours() {
    let project = workspace_like_ours();
    let url = "https://www.acmicpc.net/problem/1000";
    let report = project.run(&["new", "boj-1000", "--title", "A+B", "--url", url]).success();
    insta::assert_snapshot!(format!("{report}\n{}", project.read("crates/boj-1000/Cargo.toml")));
    assert!(project.read("crates/boj-1000/src/main.rs").contains("grid_utils::run(boj_1000::"));
    assert_clean_and_unwritten(&project, "boj-1000");
    project.run(&["stress", "boj-1000"]).failure().says("the solver is not written yet");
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

#[rstest]
#[case::default_members("default-members = ['tools/*']")]
#[case::comment("# members = ['tools/*']")]
fn only_the_list_of_members_says_where_problems_go(#[case] decoy: &str) {
    let root = format!("[workspace]\nresolver = '2'\n{decoy}\nmembers = ['solved/*', 'tools/*']\n");
    let project = workspace(&root, &["tools/xtask"]);
    project.write("solved/library/Cargo.toml", manifest("library"));
    project.write("solved/library/src/lib.rs", "");
    project.run(&["new", "fresh"]).success().says("created solved/fresh ");
    assert_eq!(project.read("Cargo.toml"), root);
}

#[test]
fn a_shared_library_is_found_however_it_is_spelled() {
    let root = "[workspace]\nresolver = '2'\ndependencies.'grid-utils'.path = 'library'\n";
    let project = workspace(root, &[]);
    project.write("library/Cargo.toml", manifest("grid-utils"));
    project.write("library/src/lib.rs", "");
    project.run(&["new", "fresh"]).success();
    assert!(project.read("crates/fresh/Cargo.toml").contains("grid-utils.workspace = true"));
}

#[test]
fn several_at_once_all_become_members() {
    // A long manifest takes a while to edit, which makes the edits overlap.
    let notes: String = (0..3000).map(|key| format!("metadata.note-{key} = ''\n")).collect();
    let project = workspace(&format!("[workspace]\nmembers = ['old']\n{notes}"), &["old"]);
    let names = ["one", "two", "three", "four", "five", "six"];
    std::thread::scope(|scope| {
        for name in names {
            let project = &project;
            scope.spawn(move || project.run(&["new", name]).success());
        }
    });
    names.into_iter().fold(project.run(&["list"]).success(), Outcome::says);
}

#[test]
fn packages_below_a_lone_package_still_build() {
    let root = manifest("app") + "[dependencies]\nown-root.path = 'own-root'\n";
    let project = workspace(&root, &["old/contest", "crates/stray", "own-root"]);
    project.write("src/main.rs", "fn main() {}\n");
    project.write("own-root/Cargo.toml", manifest("own-root") + "[workspace]\n");
    project.run(&["new", "fresh"]).success();
    for folder in ["old/contest", "crates/stray", "own-root", "crates/fresh"] {
        let manifest = format!("{folder}/Cargo.toml");
        project.cargo(&["locate-project", "--workspace", "--manifest-path", &manifest]).success();
    }
}

/// Under a limit on the size of files, a write fails as on a full disk, or else kills the process.
#[cfg(unix)]
#[rstest]
fn a_run_that_is_cut_short_does_not_block_the_next(
    #[values("trap '' XFSZ", "trap - XFSZ")] on_limit: &str,
    #[values("crate", "root manifest")] too_large: &str,
) {
    let padding = |file| if file == too_large { "x".repeat(20_000) } else { "x".into() };
    let root = format!("# {}\n[workspace]\nmembers = ['old']\n", padding("root manifest"));
    let project = workspace(&root, &["old"]);
    let arguments = ["new", "fresh", "--title", &padding("crate")];

    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", &format!("{on_limit}; ulimit -c 0; ulimit -f 16; exec \"$0\" \"$@\"")]);
    limited.arg(env!("CARGO_BIN_EXE_xtask")).args(arguments).current_dir(project.root());
    let outcome = Outcome::of(limited.env_remove("CARGO_TARGET_DIR"), b"", project.root());
    assert_ne!(outcome.code, Some(0));
    assert_eq!(project.read("Cargo.toml"), root);
    if outcome.code.is_some() {
        outcome.failure().says("cannot create `fresh`");
        assert!(!project.path("fresh").exists() && !project.path("testdata").exists());
    }

    project.run(&arguments).success();
    project.run(&["list"]).success().says("fresh");
}
