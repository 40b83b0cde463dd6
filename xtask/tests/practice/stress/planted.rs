//! Solvers that pass their samples and are wrong all the same, with no generator.
//!
//! Each file in `bugs` is model-written. Replacing its text `wrong` with `right` mends its solver.
//! `accepted.py` reads line by line and fails on a bad input, so it also checks what is invented.
//! A section `alone` means that the bug is a panic or an overflow.

use super::solvers::Solvers;
use crate::support::{Outcome, parse_txtar, repository};

#[test]
fn each_bug_is_caught_on_a_smallest_input_and_its_mending_passes() {
    // One workspace serves all, so that grid-utils is built once.
    let solvers = Solvers::new();
    let bugs = repository().join("xtask/tests/practice/stress/bugs").read_dir().unwrap();
    let bugs: Vec<_> = bugs.map(|entry| entry.unwrap().path()).collect();
    assert!(!bugs.is_empty());
    for file in bugs {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let bug = parse_txtar(&std::fs::read_to_string(&file).unwrap());
        let saved = format!("testdata/{name}/stress-1");
        let assert_smallest = |report: Outcome| {
            report.failure().says("only the ranges in `parse`");
            let input = solvers.project.read(&format!("{saved}.in"));
            let words = |text: &str| text.split_whitespace().count();
            assert!(words(&input) <= words(&bug["smallest.in"]) + 2, "{name}:\n{input}");
        };
        let against = format!("{name}.py");
        solvers.project.write(&against, &bug["accepted.py"]);
        solvers.add(name, &bug["main.rs"], &bug["sample.in"], &bug["sample.out"]);
        if bug.contains_key("alone") {
            let place = format!("panics at {name}/src/main.rs:");
            assert_smallest(solvers.stress(name, &[]).says(&place).says("any answer passes"));
            assert!(solvers.project.path(&format!("{saved}.any")).exists());
        } else {
            assert_smallest(solvers.stress(name, &["--against", &against]).says("WA"));
        }

        let mended = bug["main.rs"].replace(bug["wrong"].trim(), bug["right"].trim());
        solvers.project.write(&format!("{name}/src/main.rs"), mended);
        let report = solvers.stress(name, &["--against", &against, "--cases", "50"]).success();
        assert!(!report.stdout.contains("set aside"), "{report}");
    }
}
