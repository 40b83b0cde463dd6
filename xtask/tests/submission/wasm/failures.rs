//! What `--lang js` says when it cannot deliver.

use super::{bundle, problem};
use crate::assert_outcome;

const SHARE: &str = r#"-- src/main.rs --
fn main() -> std::process::ExitCode {
    grid_utils::run(|scanner| scanner.int("n", 0..=9), |&n: &u32| share(n))
}

fn share(n: u32) -> u32 {
    12_u32.checked_div(n).expect("nobody to share with")
}
-- testdata/app/1.out --
4
"#;

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn an_input_error_and_a_panic_show_their_messages() {
    let project = problem("", SHARE);
    project.write("testdata/app/1.in", "three\n");
    bundle(&project, &[]).failure().says("line 1, column 1").says("three");
    project.write("testdata/app/1.in", "0\n");
    assert_outcome!(bundle(&project, &[]));
    assert!(!project.path("target/submissions/app.js").exists());
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn a_case_must_go_through_the_function() {
    let project = problem("signature = 'solution(n: i32) -> i32'", SHARE);
    project.write("testdata/app/1.in", "3\n");
    let without_call = bundle(&project, &[]);
    project.write("testdata/app/1.in", "[3, 4]\n");
    assert_outcome!(format!("{without_call}{}", bundle(&project, &[])));
}

#[test]
fn a_bad_signature() {
    assert_outcome!(bundle(&problem("signature = 'solution(n: number) -> i32'", SHARE), &[]));
}

#[test]
fn what_no_script_can_do() {
    let refusal = |facts| bundle(&problem(facts, SHARE), &["--no-check"]).failure();
    refusal("interactive = true").says("reads all of its input before it answers");
    refusal("input-file = 'a.in'").says("uses the file a.in");
    refusal("signature = 'delete(n: i32) -> i32'").says("`delete` cannot name a function");
}

#[cfg(unix)]
#[test]
fn a_missing_target() {
    let project = problem("", SHARE);
    let body =
        r#"case "$*" in *wasm32*) exec rustc --sysroot . "$@" ;; *) exec rustc "$@" ;; esac"#;
    crate::write_script(&project, "bin/no-wasm", body);
    let xtask = project.xtask(&["bundle", "app", "--lang", "js"]);
    assert_outcome!(xtask.env("RUSTC", project.path("bin/no-wasm")).run());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs the WebAssembly target"]
fn a_missing_node() {
    let project = problem("", &format!("{SHARE}-- testdata/app/1.in --\n3\n"));
    let rustc = std::path::Path::new(env!("CARGO")).with_file_name("rustc");
    let xtask = project.xtask(&["bundle", "app", "--lang", "js"]).env("RUSTC", rustc);
    assert_outcome!(super::with_wasm(xtask).env("PATH", project.root()).run());
}
