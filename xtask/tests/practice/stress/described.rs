//! Solvers with a reader of their own, and what becomes of the cases that are invented for them.

use crate::fixture::{add_case, app, manifest};
use crate::support::Project;

/// Prints `answer`, which sees the `values` after the count.
fn solver(answer: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let values: Vec<i32> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
            println!(\"{{}}\", {answer});
        }}"
    )
}

fn state(project: &Project, input: &str) {
    let facts = format!("[workspace]\n[package.metadata.problem]\ninput = '''\n{input}'''\n");
    project.write("Cargo.toml", manifest("app") + &facts);
}

#[test]
fn a_short_run_gets_past_the_smallest_sizes() {
    let project = app(&solver(r#"{ assert!(values.len() < 10, "ten or more"); 0 }"#), "");
    state(&project, "n\na[n]\n1 <= n, a <= 1000\n");
    project.run(&["stress", "app", "--seed", "1", "--cases", "20"]).failure().says("ten or more");
}

#[test]
fn a_rule_that_may_be_chance_is_named_and_its_case_blocks_nothing() {
    let project = app(&solver("values.len()"), "");
    add_case(&project, "1", "4\n7 20 3 11\n", "4\n");
    project.write("a.py", "input()\nprint(len(set(input().split())))");
    let stress =
        || project.run(&["stress", "app", "--against", "a.py", "--seed", "1", "--cases", "60"]);
    stress()
        .failure()
        .says("only inputs that break `a is distinct` failed")
        .says("  a is distinct\n");
    assert_eq!(project.read("testdata/app/stress-1.in"), "2\n1 1\n");

    project.run(&["test", "app"]).failure().says("delete testdata/app/stress-1.*");
    project.run(&["bundle", "app"]).success().says("stress-1.in fails, but `stress` invented it");

    state(&project, "n\na[n]\n1 <= n, a <= 50\na is distinct\n");
    let report = project.run(&["test", "app"]).success();
    report.says("set aside: it breaks the rule `a is distinct`").says("1 case passed");
    stress().success().says("60 inputs passed");

    state(&project, "n\na[n]\n1 <= n, a <= 10\n");
    stress().failure().says("Cargo.toml: `input`: it does not fit the case `1`: line 2: `a` is 20");
}

#[test]
fn values_pass_the_samples_and_a_saved_overflow_fails_until_it_is_mended() {
    let project =
        app(&solver("(1..=values[0]).fold(1, |product, it| product * it % 1_000_000_007)"), "");
    add_case(&project, "1", "2 4\n", "24\n");
    project
        .run(&["stress", "app", "--seed", "1"])
        .failure()
        .says("no case has a value like b = 13");
    project.run(&["test", "app"]).failure().says("RE   stress-1").says("multiply with overflow");
    project.write(
        "src/main.rs",
        solver("(1..=i64::from(values[0])).fold(1, |product, it| product * it % 1_000_000_007)"),
    );
    project.run(&["test", "app"]).success();
}

#[test]
fn an_ambiguous_layout_is_no_pass() {
    let project = app(&solver("values.len()"), "");
    add_case(&project, "1", "4 4\n1 0 0 1\n0 0 1 1\n1 1 1 1\n0 0 0 0\n", "17\n");
    let stress = || project.run(&["stress", "app", "--seed", "1", "--cases", "20"]);
    stress().failure().says("the layout ambiguous; add another sample");
    add_case(&project, "2", "1 5\n1 0 0 1 1\n", "6\n");
    stress().success().says("n lines: a[m]");
}
