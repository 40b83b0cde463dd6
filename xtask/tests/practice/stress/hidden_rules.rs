//! Wrong solvers for problems whose statement has a rule that the solver does not state.
//!
//! The files in `hidden` are model-written, and laid out like those in `bugs`. `accepted.py` answers
//! illegal input too. `valid.py` judges the counterexample, and `stress` is not given it.

use std::process::Command;

use super::solvers::Solvers;
use crate::support::{Outcome, parse_txtar, repository};

#[test]
fn each_bug_is_caught_on_a_small_legal_input_and_its_mending_passes() {
    let solvers = Solvers::new();
    let project = &solvers.project;
    for name in ["leaves", "one-start", "own-reader", "roads"] {
        let file = repository().join(format!("xtask/tests/practice/stress/hidden/{name}.txtar"));
        let bug = parse_txtar(&std::fs::read_to_string(file).unwrap());
        let main =
            "fn main() -> std::process::ExitCode { grid_utils::run_solution!(roads::solution) }";
        solvers.add(name, main, &bug["sample-1.in"], &bug["sample-1.out"]);
        for (file, content) in &bug {
            let folder = if file.starts_with("sample") {
                format!("testdata/{name}")
            } else {
                format!("{name}/src")
            };
            project.write(&format!("{folder}/{file}"), content);
        }
        let against = format!("{name}/src/accepted.py");
        solvers.stress(name, &["--against", &against]).failure().says("marked as invented");
        let input = project.read(&format!("testdata/{name}/stress-1.in"));
        let mut validator = Command::new("python3");
        validator.arg(project.path(&format!("{name}/src/valid.py")));
        Outcome::of(&mut validator, input.as_bytes(), project.root()).success();
        let words = |text: &str| text.split([' ', '\n', ',']).filter(|it| !it.is_empty()).count();
        assert!(words(&input) <= words(&bug["smallest.in"]) + 4, "{name}:\n{input}");

        let source = if bug.contains_key("lib.rs") { "lib.rs" } else { "main.rs" };
        project.write(
            &format!("{name}/src/{source}"),
            bug[source].replace(bug["wrong"].trim(), bug["right"].trim()),
        );
        solvers.stress(name, &["--against", &against, "--cases", "100"]).success();
    }
}
