//! Nothing that a solver starts outlives its run.

use std::fs::File;

use crate::fixture::{actor, wait_until};
use crate::support::Project;

/// The actor and its child each lock a file for as long as they live.
#[track_caller]
fn assert_ends(project: &Project, who: &str) {
    let file = File::open(project.path(&format!("{who}.lock"))).unwrap();
    wait_until(&format!("the {who} has ended"), || file.try_lock().is_ok());
}

#[rstest::rstest]
#[case::in_its_group("hang with a child")]
#[cfg_attr(target_os = "linux", case::in_another_group("hang with a stray child"))]
fn a_time_out_ends_the_solver_and_its_child(#[case] role: &str) {
    let project = actor("time-limit = 2", &[(role, "")]);
    project.run(&["test", "app"]).failure().says("TLE");
    assert_ends(&project, "solver");
    assert_ends(&project, "child");
}

#[test]
fn a_child_that_holds_the_output_open_neither_delays_the_verdict_nor_lives_on() {
    let project = actor("", &[("leave a child", "ok")]);
    project.run(&["test", "app"]).success();
    assert_ends(&project, "child");
}

#[cfg(unix)]
#[rstest::rstest]
fn the_end_of_xtask_ends_the_solver_and_its_child(
    #[values("test", "stress")] command: &str,
    #[values("INT", "TERM", "KILL")] signal: &str,
) {
    let project = actor("time-limit = 600", &[("hang with a child", "")]);
    // Only the first size hangs, so that one solver alone takes the locks.
    let generator = r#"fn main() {
        let is_first = std::env::args().nth(2).unwrap() == "1";
        println!("{}", if is_first { "hang with a child" } else { "sleep" });
    }"#;
    project.write("examples/generator.rs", generator);
    project.write("examples/brute.rs", "fn main() {}");
    let mut xtask = crate::fixture::Running::start(project.xtask(&[command, "app"]));
    wait_until("the solver runs", || project.path("solver.lock").exists());
    let kill = format!("kill -{signal} {}", xtask.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(!xtask.child.wait().unwrap().success());
    assert_ends(&project, "solver");
    assert_ends(&project, "child");
}
