//! `cargo test` runs this problem's saved cases, and judges them as `xtask test` does.

use std::process::Command;

#[test]
fn the_saved_cases_pass() {
    let mut xtask = Command::new(XTASK_PROGRAM);
    xtask.args([XTASK_ARGUMENTS"test", "PROBLEM_NAME"]);
    let output = xtask.output().expect("xtask should be installed");
    let report = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&report));
}
