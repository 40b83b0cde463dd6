//! Interactive problems.

use crate::fixture::{app, assert_report};
use crate::support::Project;

/// `app` as programs/guesser.rs, with a case for each input and no answers.
fn guessing_game(facts: &str, inputs: &[&str]) -> Project {
    let project = app(include_str!("programs/guesser.rs"), facts);
    project.write("examples/app-interactor.rs", include_str!("programs/interactor.rs"));
    for input in inputs {
        project.write(&format!("testdata/app/{}.in", input.split(' ').next().unwrap()), input);
    }
    project
}

#[test]
fn a_failure_is_laid_at_the_side_that_failed_first() {
    let project =
        guessing_game("", &["right 37", "wrong 37", "rude 37", "crash 37", "late-crash 1"]);
    assert_report!(project.run(&["test", "app"]).failure());
}

#[test]
fn only_a_solver_that_waits_is_told_to_flush() {
    let project = guessing_game("time-limit = 2", &["silent 37", "spin 37"]);
    project
        .run(&["test", "app", "silent"])
        .failure()
        .says("TLE")
        .says("flush")
        .says("judge:  silent");
    let spinning = project.run(&["test", "app", "spin"]).failure().says("TLE");
    assert!(!cfg!(target_os = "linux") || !spinning.stdout.contains("flush"), "{spinning}");
}

#[test]
fn the_interactors_time_is_not_the_solvers() {
    let project = guessing_game("time-limit = 2", &["right 37"]);
    let pause = "std::thread::sleep(std::time::Duration::from_millis(350)); match";
    let slow = project.read("examples/app-interactor.rs").replace("match", pause);
    project.write("examples/app-interactor.rs", slow);
    project.run(&["test", "app"]).success();
}

#[test]
fn every_command_talks_through_the_interactor() {
    let project = guessing_game("", &["right 37"]);
    project.run(&["bundle", "app"]).success().says("1 case passed");
    let dialogue = project.run(&["run", "app", "right"]).success().stdout;
    assert!(
        dialogue.starts_with("judge:  right\nsolver: ? 50\n")
            && dialogue.ends_with("solver: ! 37\n")
    );

    project.write("testdata/app/wrong.in", "wrong 37");
    project.run(&["bundle", "app"]).failure().says("(WA)").says("solver: ! 38");
    project.write("testdata/app/bad.in", "right many");
    project
        .run(&["test", "app", "bad"])
        .failure()
        .says("the interactor `app-interactor` is broken");
}

#[cfg(unix)]
#[test]
fn a_checker_reads_what_the_interactor_wrote() {
    let project = guessing_game(r#"checker = ["sh", "check.sh"]"#, &["right 37"]);
    project.write("check.sh", r#"echo "$(cat "$2") are too many"; exit 1"#);
    project.run(&["test", "app"]).failure().says("checker: 7 questions are too many");
}

#[test]
fn an_interactor_that_never_speaks_is_not_left_running() {
    let project = guessing_game("time-limit = 2", &["right 37"]);
    let sleeper = r#"fn main() {
        let file = std::fs::File::create("interactor.lock").unwrap();
        file.lock().unwrap();
        std::thread::sleep(std::time::Duration::from_secs(300));
    }"#;
    project.write("examples/app-interactor.rs", sleeper);
    project.run(&["test", "app"]).failure().says("TLE");
    std::fs::File::open(project.path("interactor.lock")).unwrap().try_lock().unwrap();
}

#[test]
fn without_an_interactor_bundle_only_compiles_and_run_hands_over_its_streams() {
    let project = app(include_str!("programs/guesser.rs"), "interactive = true");
    crate::fixture::add_case(&project, "dialogue", "7\n", "? 5\n");
    project.run(&["bundle", "app"]).success().says("only compiled").says("has no interactor");
    project.run(&["test", "app"]).failure().says("has no interactor");
    let replies = format!("right\n{}", ">\n".repeat(7));
    project.xtask(&["run", "app"]).stdin(replies).run().success().says("! 100");
}

#[cfg(unix)]
#[test]
fn a_solver_that_quits_is_at_fault_unless_the_interactor_fails_by_itself() {
    let project = app(r#"fn main() { println!("? 3"); }"#, "interactor = ['sh', 'judge.sh']");
    project.write("testdata/app/1.in", "");
    project.write("judge.sh", "read question; read answer || { echo 'no line' >&2; exit 101; }");
    let report = project.run(&["test", "app"]).failure().says("WA   1");
    report.says("the solver ended while the interactor was waiting").says("no line");
    project.write("judge.sh", "read question; exit 101");
    project.run(&["test", "app"]).failure().says("is broken");
}
