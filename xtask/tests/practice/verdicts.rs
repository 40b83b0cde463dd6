//! `test`: each verdict, and the programs that trouble other runners.

use crate::fixture::{actor, add_case, app, assert_report, manifest, utf16};
use crate::support::{Outcome, Project};

/// The peak memory that the report gives for `case`.
fn megabytes(outcome: &Outcome, case: &str) -> f64 {
    let line = outcome.stdout.lines().find(|line| line.contains(case)).unwrap();
    line.split_whitespace().rev().nth(4).unwrap().parse().unwrap()
}

#[test]
fn every_failure_shows_its_reason() {
    let roles = ["exit", "leak", "panic", "print forever"].map(|role| (role, "ok"));
    let project = actor("memory-limit = 64\ntime-limit = 100", &roles);
    add_case(&project, "right", "echo\n1 2 \n\n\n", "1 2");
    add_case(&project, "short", "echo\n1 2\n", "1 2\n3 4\n");
    add_case(&project, "wrong", "echo\n1 2\n3 5\n", "1 2\n3 4\n");
    assert_report!(project.run(&["test", "app"]));
}

#[test]
fn a_sleeping_program_times_out_at_the_flags_limit() {
    let project = actor("time-limit = 600", &[("sleep", "")]);
    assert_report!(project.run(&["test", "app", "--time-limit", "0.2"]));
}

#[test]
fn a_time_out_after_far_too_much_output_is_blamed_on_the_output() {
    let project = actor("time-limit = 2", &[("print much and hang", "y")]);
    project.run(&["test", "app"]).failure().says("OLE");
}

#[test]
fn an_endless_flood_on_stderr_times_out_and_spares_the_terminal() {
    let project = actor("time-limit = 0.3", &[("complain forever", "")]);
    let outcome = project.run(&["test", "app"]).failure().says("TLE");
    assert!(outcome.stdout.len() + outcome.stderr.len() < 5000);
}

#[test]
fn a_right_answer_passes_after_100_mb_on_stderr() {
    let project = actor("time-limit = 100", &[("complain much", "ok")]);
    assert!(project.run(&["test", "app"]).success().stdout.len() < 500);
}

#[test]
fn a_large_input_may_be_ignored_and_is_not_counted_as_the_programs_memory() {
    let project = actor("memory-limit = 16", &[]);
    for (name, size) in [("a-large", 30 << 20), ("b-medium", 20 << 20), ("c-small", 1)] {
        add_case(&project, name, format!("ignore input\n{}", "7".repeat(size)), "ok");
    }
    project.run(&["test", "app"]).success().says("3 cases passed");
}

#[test]
fn a_program_may_write_much_before_it_has_read_everything() {
    let (project, text) = (actor("", &[]), "1234567\n".repeat(100_000));
    add_case(&project, "large", format!("echo\n{text}"), text);
    project.run(&["test", "app"]).success();
}

#[test]
fn recursion_may_use_the_memory_limit() {
    let project = actor("memory-limit = 128", &[("recurse", "40000")]);
    assert!(megabytes(&project.run(&["test", "app"]).success(), "recurse") > 35.0);
    add_case(&project, "endless", "recurse forever\n", "");
    project.run(&["test", "app"]).failure().says("RE   endless").says("overflowed its stack");
}

#[test]
fn memory_counts_when_it_is_used() {
    let project = actor("memory-limit = 128", &[("take 100 MB", "1"), ("reserve 1 GB", "0")]);
    let outcome = project.run(&["test", "app"]).success();
    assert!((100.0..115.0).contains(&megabytes(&outcome, "take")), "{outcome}");
    let outcome = project.run(&["test", "app", "--memory-limit", "99"]).failure();
    outcome.says("MLE  take").says("AC   reserve");
}

#[test]
fn output_that_is_not_utf8_is_shown_escaped() {
    let outcome = actor("", &[("bytes", "ok")]).run(&["test", "app"]);
    outcome.failure().says(r"found:    \xff\xfe\u{1b}[2J");
}

#[test]
fn a_crash_is_named() {
    let name = if cfg!(windows) { "STATUS_STACK_BUFFER_OVERRUN" } else { "SIGABRT" };
    actor("", &[("abort", "")]).run(&["test", "app"]).failure().says("RE").says(name);
}

#[test]
fn a_backtrace_does_not_hide_the_panic() {
    let project = actor("", &[("panic", "")]);
    project.xtask(&["test", "app"]).env("RUST_BACKTRACE", "full").run().says("no such cell");
}

#[test]
fn test_data_may_be_saved_in_any_way() {
    let project = actor("", &[]);
    add_case(&project, "crlf", "echo\r\n가 1\r\n2\r\n", "가 1\r\n2\r\n");
    add_case(&project, "cr", "echo\r가 1\r2\r", "가 1\r2\r");
    add_case(&project, "bom", "\u{feff}echo\n가 1\n2", "\u{feff}가 1\n2");
    add_case(&project, "utf16", utf16("echo\n가 1\n2\n"), utf16("가 1\n2\n"));
    project.run(&["test", "app"]).success().says("4 cases passed");
}

#[test]
fn the_tolerance_comes_from_the_metadata_or_the_flag() {
    let project = actor("tolerance = 1e-3", &[]);
    add_case(&project, "near", "echo\n0.3334\n", "0.333333\n");
    project.run(&["test", "app"]).success();
    project.run(&["test", "app", "--tolerance", "1e-6"]).failure().says("WA");
}

#[test]
fn the_build_is_optimised_and_goes_where_cargo_is_told() {
    let project = app(r#"fn main() { print!("{}", cfg!(debug_assertions)) }"#, "");
    add_case(&project, "1", "", "false");
    let (elsewhere, manifest) = (Project::new(""), project.path("Cargo.toml"));
    let xtask = elsewhere.xtask(&["test", "app", "--manifest-path", manifest.to_str().unwrap()]);
    xtask.env("CARGO_TARGET_DIR", "built here").run().success();
    assert!(elsewhere.path("built here/xtask").exists() && !project.path("target").exists());
}

#[test]
fn a_compile_error_is_shown() {
    let project = app("fn main() { missing() }", "");
    add_case(&project, "1", "", "");
    project.run(&["test", "app"]).failure().says("main.rs:1:13").says("`app` does not compile");
}

#[test]
fn all_goes_on_after_a_problem_without_cases() {
    let project =
        Project::new("-- Cargo.toml --\n[workspace]\nresolver = '2'\nmembers = ['solved/*']\n");
    for name in ["aaa", "app"] {
        project.write(&format!("solved/{name}/Cargo.toml"), manifest(name));
        project.write(&format!("solved/{name}/src/main.rs"), "fn main() {}");
    }
    add_case(&project, "1", "", "");
    assert_report!(project.run(&["test", "--all"]));
}
