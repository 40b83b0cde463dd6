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
    std::fs::create_dir(project.path("tmp")).unwrap();
    let xtask = project.xtask(&[command, "app"]).env("TMPDIR", project.path("tmp"));
    let mut xtask = crate::fixture::Running::start(xtask);
    wait_until("the solver runs", || project.path("solver.lock").exists());
    assert!(!is_empty(&project, "tmp"));
    assert!(!interrupt(&mut xtask, signal).success());
    // After SIGKILL, another process has to do it.
    assert!(signal == "KILL" || is_empty(&project, "tmp"));
    wait_until("the temporary folder has gone", || is_empty(&project, "tmp"));
    assert_ends(&project, "solver");
    assert_ends(&project, "child");
}

#[cfg(unix)]
#[test]
fn an_interrupted_import_leaves_whole_cases_with_their_facts() {
    const CASES: usize = 150;
    let project = crate::fixture::app("", "");
    let cases = (0..CASES).map(|it| format!("- {{ name: n{it}, in: '{it}', out: '1' }}\n"));
    project.write(
        "a.yml",
        format!("type: Batch\ntimelimit: 3s\ncases:\n{}", String::from_iter(cases)),
    );
    let mut xtask =
        crate::fixture::Running::start(project.xtask(&["case", "app", "--import", "a.yml"]));
    wait_until("a case is saved", || project.path("testdata/app/n0.in").exists());
    interrupt(&mut xtask, "INT");
    assert_eq!(project.path("testdata/app").read_dir().unwrap().count(), 2 * CASES);
    assert!(project.read("Cargo.toml").contains("time-limit = 3"));
}

/// Sends the signal, and waits until xtask has ended.
#[cfg(unix)]
fn interrupt(xtask: &mut crate::fixture::Running, signal: &str) -> std::process::ExitStatus {
    let kill = format!("kill -{signal} {}", xtask.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    xtask.child.wait().unwrap()
}

#[cfg(unix)]
fn is_empty(project: &Project, folder: &str) -> bool {
    project.path(folder).read_dir().unwrap().next().is_none()
}
