//! `stress`, on a problem that asks for the sum of some digits.

mod against;
mod described;
mod hidden_rules;
mod invented;
mod planted;
mod solvers;
mod warm_python;

use rstest::rstest;

use crate::fixture::{app, assert_report};
use crate::support::Project;

/// Prints SIZE digits.
const GENERATOR: &str = r#"fn main() {
    let args: Vec<u64> = std::env::args().skip(1).map(|arg| arg.parse().unwrap()).collect();
    let digit = |index: u64| (args[0] / (7 * index + 1) % 10).to_string();
    println!("{}", (0..args[1]).map(digit).collect::<Vec<_>>().join(" "));
}"#;

/// A program that prints the sum after running `fault`, which sees `digits` and `sum`.
fn adder(fault: &str) -> String {
    r#"#![allow(unused)]
fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let digits: Vec<u32> = line.split(' ').map(|digit| digit.parse().unwrap()).collect();
    let mut sum: u32 = digits.iter().sum();
    FAULT
    println!("{sum}");
}"#
    .replace("FAULT", fault)
}

fn problem(solver_fault: &str) -> Project {
    let project = app(&adder(solver_fault), "");
    project.write("examples/app-generator.rs", GENERATOR);
    project.write("examples/app-brute.rs", adder(""));
    project
}

#[test]
fn a_right_solver_passes_and_nothing_is_saved() {
    let project = problem("");
    assert_report!(project.run(&["stress", "app", "--cases", "60", "--seed", "1"]));
    assert!(!project.path("testdata").exists());
}

#[test]
fn a_mismatch_is_shrunk_and_saved_once_beside_the_users_cases() {
    let project = problem("if digits.contains(&7) { sum += 1 }");
    project.write("testdata/app/stress-1.in", "1 2\n");
    project.write("testdata/app/stress-1.out", "3\n");
    let first = project.run(&["stress", "app", "--seed", "3"]);
    assert_report!(first);
    assert_eq!(project.read("testdata/app/stress-1.in"), "1 2\n");
    assert_eq!(project.read("testdata/app/stress-2.in"), "7\n");
    assert_eq!(project.read("testdata/app/stress-2.out"), "7\n");

    let again = project.run(&["stress", "app", "--seed", "3"]).failure();
    assert_eq!(again.stdout, first.stdout);
    again.says("it is already in testdata/app/stress-2.in");
    project.run(&["test", "app"]).failure().says("AC   stress-1").says("WA   stress-2");
}

#[rstest]
#[case::crash(r#"panic!("a nine")"#, "a nine")]
#[case::hang("std::thread::sleep(std::time::Duration::from_secs(300))", "TLE")]
fn a_crash_or_a_time_out_is_shrunk_too(#[case] fault: &str, #[case] report: &str) {
    let project = problem(&format!("if digits.contains(&9) {{ {fault} }}"));
    project.run(&["stress", "app", "--seed", "2", "--time-limit", "1"]).failure().says(report);
    assert_eq!(project.read("testdata/app/stress-1.in"), "9\n");
}

#[test]
fn a_broken_helper_is_reported_as_that() {
    let project = problem("");
    let report = |file: &str, source: &str| {
        project.write(&format!("examples/app-{file}.rs"), source);
        project.run(&["stress", "app", "--seed", "1"]).failure()
    };
    assert_report!("broken_brute", report("brute", &adder("assert!(digits.len() < 3);")));
    assert_report!("broken_generator", report("generator", r#"fn main() { panic!("oh") }"#));
    assert_report!("silent_generator", report("generator", "fn main() {}"));
    report("generator", "fn main() {").says("`app-generator` does not compile");
    assert!(!project.path("testdata").exists());
}

#[test]
fn the_helpers_are_found_by_the_end_of_their_names() {
    let project = app(&adder(""), "");
    let stress = || project.run(&["stress", "app", "--cases", "1"]);
    assert_report!("no_generator", stress());
    project.write("examples/generator.rs", GENERATOR);
    project.write("examples/my_brute.rs", adder(""));
    stress().success();
    project.write("examples/old-brute.rs", "fn main() {}");
    assert_report!("two_brutes", stress());
    project.write("examples/app_brute.rs", adder(""));
    stress().success();
}

#[test]
fn another_binarys_helper_is_never_used() {
    let project = app(&adder(""), "");
    project.write("src/bin/a.rs", adder(""));
    project.write("src/bin/b.rs", adder("sum *= 2;"));
    project.write("examples/generator.rs", GENERATOR);
    project.write("examples/a-brute.rs", adder(""));
    let stress = |name| project.run(&["stress", name, "--cases", "5"]);
    stress("b").success().says("alone with overflow checks");
    assert!(!project.path("testdata").exists());
    stress("a").success().says("`a` has no `a-generator`, so `generator` is used");
}
