//! The program that runs is the right package's, built from the sources as they are now.

use std::fs::{self, File};
use std::time::SystemTime;

use rstest::rstest;

use crate::fixture::{Running, manifest, wait_until};
use crate::support::Project;

/// Prints `ANSWER`. On the input `wait`, it first waits for the test to make the file `go`.
const WAITING_SOLVER: &str = r#"fn main() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    if std::io::read_to_string(std::io::stdin()).unwrap() == "wait\n" {
        std::fs::write("waiting", "").unwrap();
        while std::fs::metadata("go").is_err() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }
    println!("ANSWER");
}"#;

#[test]
fn another_packages_binary_of_the_same_name_does_not_take_its_place() {
    let project = Project::new("-- Cargo.toml --\n[workspace]\nmembers = ['r1', 'r2']\n");
    for round in ["r1", "r2"] {
        project.write(&format!("{round}/Cargo.toml"), manifest(round));
        project.write(&format!("{round}/src/bin/a.rs"), WAITING_SOLVER.replace("ANSWER", round));
        project.write(&format!("{round}/src/bin/b.rs"), "fn main() {}");
        project.write(&format!("testdata/{round}/a/2.in"), "");
        project.write(&format!("testdata/{round}/a/2.out"), round);
    }
    project.write("testdata/r1/a/1.in", "wait\n");
    project.write("testdata/r1/a/1.out", "r1");

    let mut first = Running::start(project.xtask(&["test", "r1/a"]));
    wait_until("the first case runs", || project.path("waiting").exists());
    let second = project.run(&["test", "r2/a"]);
    project.write("go", "");
    second.success();
    assert!(first.child.wait().unwrap().success());
}

/// Prints `1111`, of which each digit comes from another kind of source.
const FOUR_SOURCES: &str = r#"
-- Cargo.toml --
[package]
name = "app"
edition = "2021"

[dependencies]
helper.path = "helper lib"
-- src/main.rs --
fn main() { println!("1{}{}{}", include!("digit.txt"), helper::DIGIT, BUILT) }
const BUILT: u8 = include!(concat!(env!("OUT_DIR"), "/digit"));
-- src/digit.txt --
1
-- build.rs --
fn main() {
    println!("cargo:rerun-if-changed=built.txt");
    std::fs::copy("built.txt", std::env::var("OUT_DIR").unwrap() + "/digit").unwrap();
}
-- built.txt --
1
-- testdata/app/case.in --
-- testdata/app/case.out --
1111
"#;

fn four_sources() -> Project {
    let project = Project::new(FOUR_SOURCES);
    project.write("helper lib/Cargo.toml", manifest("helper"));
    project.write("helper lib/src/lib.rs", "mod digit;\npub use digit::DIGIT;");
    project.write("helper lib/src/digit.rs", "pub const DIGIT: u8 = 1;");
    project
}

/// Changes the digit in `file` as `mv older.rs file` would: the file keeps an old time.
fn move_older_over(project: &Project, file: &str) {
    project.write("older", project.read(file).replace('1', "2"));
    let older = File::options().write(true).open(project.path("older")).unwrap();
    older.set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    fs::rename(project.path("older"), project.path(file)).unwrap();
}

/// Each of these moves what Cargo builds, or its list of what it read.
const CARGO_CONFIG: &str = "[build]
target = 'wasm32-unknown-unknown'
build-dir = 'elsewhere'
dep-info-basedir = 'src'
";

#[rstest]
fn a_source_that_is_replaced_by_an_older_file_is_built_again(
    #[values("test", "run")] command: &str,
) {
    let project = four_sources();
    project.write(".cargo/config.toml", CARGO_CONFIG);
    project.run(&[command, "app"]).success();
    let changes = [
        ("src/main.rs", "2111"),
        ("src/digit.txt", "2211"),
        ("helper lib/src/digit.rs", "2221"),
        ("built.txt", "2222"),
    ];
    for (file, output) in changes {
        move_older_over(&project, file);
        let outcome = project.run(&[command, "app"]);
        assert!(outcome.stdout.contains(output), "{outcome}");
    }
}

#[test]
fn a_build_by_cargo_alone_is_not_trusted() {
    let project = four_sources();
    project.cargo(&["build", "--release"]).success();
    move_older_over(&project, "helper lib/src/digit.rs");
    project.run(&["test", "app"]).failure().says("found:    1121");
}

#[test]
fn unchanged_sources_are_not_built_again() {
    let project = four_sources();
    let built_at = || {
        project.run(&["test", "app"]).success();
        let name =
            format!("target/xtask/cargo/judge/*/release/app{}", std::env::consts::EXE_SUFFIX);
        let mut programs = glob::glob(project.path(&name).to_str().unwrap()).unwrap();
        programs.next().unwrap().unwrap().metadata().unwrap().modified().unwrap()
    };
    assert_eq!(built_at(), built_at());
}

/// Tests `main` with a compiler at the path `rustc`, and returns whether Cargo has asked that about
/// itself. The user's wrapper fails whatever it is given, so the judge's build must do without it.
#[cfg(unix)]
fn cargo_asks(project: &Project, rustc: &str, main: &str) -> bool {
    let log = project.path("questions").display().to_string();
    let script = format!(r#"case "$*" in *--print=*) echo >> '{log}' ;; esac; exec rustc "$@""#);
    if !project.path(rustc).exists() {
        crate::support::write_script(project, rustc, &script);
    }
    crate::fixture::add_case(project, "1", "", "");
    project.write("src/main.rs", main);
    project.write("questions", "");
    let xtask = project.xtask(&["test", "app"]).env("RUSTC", project.path(rustc));
    xtask.env("RUSTC_WRAPPER", "false").run().success();
    !project.read("questions").is_empty()
}

#[cfg(unix)]
#[test]
fn cargo_asks_rustc_about_itself_only_once() {
    let project = crate::fixture::app("", "");
    assert!(cargo_asks(&project, "rustc.sh", "fn main() {}"));
    assert!(!cargo_asks(&project, "rustc.sh", "fn main() { println!() }"));
}

#[cfg(unix)]
#[test]
fn the_compilers_path_may_look_like_an_assignment() {
    assert!(cargo_asks(&crate::fixture::app("", ""), "a=b/rustc.sh", "fn main() {}"));
}
