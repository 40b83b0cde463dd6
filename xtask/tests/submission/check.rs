//! The check of a Rust file, and what it says.

use crate::support::Outcome;
use crate::{BUNDLE, append, assert_outcome, workspace};

/// Bundles a workspace that must fail, and makes sure that an earlier file survives.
fn failure(changes: &str, flags: &[&str]) -> Outcome {
    let project = workspace(changes);
    append(&project, "app/Cargo.toml", "[package.metadata.problem]\ntime-limit = 1");
    project.write(BUNDLE, "earlier");
    let outcome = project.run(&[&["bundle", "app"], flags].concat()).failure();
    assert_eq!(project.read(BUNDLE), "earlier");
    outcome
}

#[test]
fn cases_pass_however_they_were_saved() {
    let project = workspace(
        "-- testdata/app/2.in (bom crlf) --\n-4\n-- testdata/app/2.out (bom noeol) --\n-8\n",
    );
    assert_outcome!(project.run(&["bundle", "app"]));
}

#[test]
fn a_case_is_run_once_and_as_it_is_saved() {
    let main = r#"-- app/src/main.rs --
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split(' ').count());
}
"#;
    let project = workspace(main);
    project.write("testdata/app/1.in", "a\u{a0}b\u{3000}c");
    project.write("testdata/app/1.out", "1");
    project.run(&["bundle", "app"]).success();
    project.write("testdata/app/1.out", "3");
    project.run(&["bundle", "app"]).failure().says("1.in failed");
}

#[test]
fn without_cases_it_only_compiles() {
    let project = workspace("");
    std::fs::remove_dir_all(project.path("testdata")).unwrap();
    assert_outcome!(project.run(&["bundle", "app"]));
}

#[test]
fn a_wrong_answer() {
    assert_outcome!(failure("-- testdata/app/2.in --\n5\n-- testdata/app/2.out --\n11\n", &[]));
}

#[test]
fn an_endless_loop() {
    let main =
        "-- app/src/main.rs --\nfn main() {\n    loop {\n        std::thread::park();\n    }\n}\n";
    assert_outcome!(failure(main, &[]));
}

#[test]
fn a_panic_is_shown_at_its_source() {
    let library =
        "-- maths/src/lib.rs --\npub fn double(n: i64) -> i64 {\n    panic!(\"no {n}\")\n}\n";
    for flags in [&[][..], &["--minify"]] {
        failure(library, flags).says("(RE)").says("panicked at maths/src/lib.rs:2:").says("no 21");
    }
}

const TYPE_ERROR: &str = "-- maths/src/lib.rs (bom crlf) --
// 두 배
pub fn double(n: i64) -> i64 {
    let 둘: i64 = \"둘\";
    둘 * n
}
";

#[test]
fn a_compile_error_is_shown_at_its_source() {
    assert_outcome!(failure(TYPE_ERROR, &[]));
    failure(TYPE_ERROR, &["--minify"]).says("--> maths/src/lib.rs:3\n");
}

#[test]
fn an_error_in_a_macro_names_the_call_too() {
    let changes = r#"-- maths/src/lib.rs --
#[macro_export]
macro_rules! length {
    ($value:expr) => {
        $value.len()
    };
}
-- app/src/main.rs --
fn main() {
    let _ = maths::length!(1_u8);
    assert_eq!(Opaque, Opaque);
}

struct Opaque;
"#;
    failure(changes, &[])
        .says("--> maths/src/lib.rs:4\n")
        .says("in the macro called at app/src/main.rs:2\n")
        .says("--> app/src/main.rs:3\n");
}

#[test]
fn no_check_needs_no_compiler() {
    let project = workspace(TYPE_ERROR);
    project.run(&["bundle", "app", "--no-check"]).success().says("not checked");
    assert!(project.read(BUNDLE).contains("let 둘"));
}

#[test]
fn a_warning_does_not_fail() {
    let main = "-- app/src/main.rs --\nfn main() {\n    let spare = 1;\n    println!(\"42\");\n}\n";
    let project = workspace(main);
    // The second time, the warning comes from the binary that was kept.
    for _ in 0..2 {
        let outcome = project.run(&["bundle", "app"]).success();
        outcome.says("warning: app/src/main.rs:2: unused variable: `spare`");
    }
}

#[test]
fn the_tolerance_applies() {
    let project = workspace("-- testdata/app/1.out --\n42.00001\n");
    project.run(&["bundle", "app"]).failure().says("(WA)");
    append(&project, "app/Cargo.toml", "[package.metadata.problem]\ntolerance = 1e-4");
    project.run(&["bundle", "app"]).success();
}

#[cfg(unix)]
#[test]
fn only_an_unchanged_file_skips_the_compiler_and_never_the_cases() {
    use std::os::unix::fs::PermissionsExt;

    let project = workspace("");
    project.write(
        "rustc",
        "#!/bin/sh\ncase \"$*\" in -O*) echo >>builds ;; esac\nexec rustc \"$@\"\n",
    );
    std::fs::set_permissions(project.path("rustc"), PermissionsExt::from_mode(0o755)).unwrap();
    let bundle = || project.xtask(&["bundle", "app"]).env("RUSTC", project.path("rustc")).run();
    let builds = || project.read("builds").len();

    bundle().success();
    bundle().success();
    assert_eq!(builds(), 1);
    project.write("testdata/app/2.in", "5\n");
    project.write("testdata/app/2.out", "15\n");
    bundle().failure().says("(WA)");
    project.write(
        "maths/src/lib.rs",
        "pub fn double(n: i64) -> i64 { if n == 5 { 15 } else { 2 * n } }\n",
    );
    bundle().success();
    assert_eq!(builds(), 2);
}

#[test]
fn a_kept_binary_is_not_used_once_a_variable_of_the_judges_has_changed() {
    let main = "fn main() { println!(\"{}\", option_env!(\"ANSWER\").unwrap_or(\"42\")) }";
    let project = workspace(&format!("-- app/src/main.rs --\n{main}\n"));
    append(&project, "Cargo.toml", "[workspace.metadata.judges.mine]");
    let bundle = || project.run(&["bundle", "app", "--judge", "mine"]);
    bundle().success();
    append(&project, "Cargo.toml", "env.ANSWER = \"7\"");
    bundle().failure().says("(WA)");
}
