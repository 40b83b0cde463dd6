//! Problems whose outputs get a score, as in AtCoder's heuristic contests.

use crate::fixture::{app, assert_report};
use crate::support::Project;

/// Prints its input times the number in `factor.txt`, and claims a score of its own.
const SOLVER: &str = r#"fn main() {
    let read = |text: String| text.trim().parse::<i64>().unwrap();
    let factor = read(std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/factor.txt")).unwrap());
    println!("{}", factor * read(std::io::read_to_string(std::io::stdin()).unwrap()));
    eprintln!("Score = 7");
}"#;

/// Like AtCoder's `vis`, it ends with exit code 0 whatever it finds.
const SCORER: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    match output.trim().parse::<u64>() {
        Ok(score) => println!("Score = {score}"),
        Err(_) => println!("negative output\nScore = 0"),
    }
}"#;

fn contest(goal: &str) -> Project {
    let project = app(SOLVER, &format!("score = '{goal}'"));
    project.write("examples/app-checker.rs", SCORER);
    project.write("testdata/app/in/0000.txt", "1000\n");
    project.write("testdata/app/in/0001.txt", "3000\n");
    project
}

#[test]
fn each_score_stands_against_the_best_so_far() {
    let project = contest("max");
    project.write("testdata/app/sample.in", "10\n");
    project.write("testdata/app/sample.out", "one of many right outputs\n");
    let mut reports = String::new();
    for factor in ["2", "1", "4", "-1"] {
        project.write("factor.txt", factor);
        reports += &project.run(&["test", "app"]).to_string();
    }
    assert_report!(reports);

    // The bests outlive `cargo clean`, and a new input starts afresh.
    std::fs::remove_dir_all(project.path("target")).unwrap();
    project.write("factor.txt", "1");
    project.write("testdata/app/in/0000.txt", "5\n");
    let outcome = project.run(&["test", "app", "--jobs", "3"]).success().says("less exact");
    let lines = Vec::from_iter(outcome.stdout.lines().filter(|line| line.contains("AC")));
    assert!(lines[0].contains("in/0000") && lines[0].ends_with("score 5"), "{outcome}");
    assert!(lines[1].ends_with("score 3,000  25.00% of the best, 12,000"), "{outcome}");
}

#[test]
fn less_may_be_better_and_a_solver_may_score_itself() {
    let project = contest("min");
    for (factor, standing) in [("4", "mean score 8,000"), ("1", "400.00% of 4,000, a new best")] {
        project.write("factor.txt", factor);
        project.run(&["test", "app"]).success().says(standing);
    }
    std::fs::remove_dir_all(project.path("examples")).unwrap();
    project.run(&["test", "app"]).success().says("mean score 7,");

    project.write("testdata/app/best-scores.json", "[{");
    project.run(&["test", "app"]).failure().says("best-scores.json holds no list of best scores");
    assert_eq!(project.read("testdata/app/best-scores.json"), "[{");
}

#[test]
fn an_output_without_a_score_is_wrong_even_if_it_equals_the_sample() {
    let project = app("fn main() { println!(\"1\") }", "score = 'max'");
    project.write("testdata/app/1.in", "");
    project.write("testdata/app/1.out", "1\n");
    for command in ["test", "bundle"] {
        project.run(&[command, "app"]).failure().says("no `Score = N` was printed");
    }
}
