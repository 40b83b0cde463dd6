//! The benchmark compares answers and prints tables. Its figures are not tested.

use crate::support::Project;
use crate::workspace;

fn with_plain_solution(answer: u32) -> Project {
    workspace(&format!(
        r#"-- xtask/bench/floor.rs --
fn main() {{}}
-- xtask/bench/app/input.rs --
fn main() {{ println!("{{}}", std::env::args().nth(1).unwrap()); }}
-- xtask/bench/app/plain.rs --
fn main() {{ println!("{answer}"); }}
-- xtask/bench/app/plan.json --
{{
  "judge": {{ "label": "small", "sizes": [4] }}, "most-times-floor": 1.3,
  "large": {{ "label": "big", "sizes": [4] }}, "least-times-faster": 1e9,
  "onefold": {{ "label": "one", "sizes": [4] }}, "tenfold": {{ "label": "ten", "sizes": [4] }}
}}
"#
    ))
}

#[test]
fn prints_ratios_beside_their_targets() {
    let outcome = with_plain_solution(8).run(&["bench", "solvers", "scaling", "--seconds", "0"]);
    outcome.success().says("| app     | small |").says("×: **missed**)").says("(at most 12×: ");
}

#[test]
fn answers_must_agree() {
    let outcome = with_plain_solution(9).run(&["bench", "solvers", "--seconds", "0"]);
    outcome.failure().says("app at small answers 8, but the plain solution 9");
}

#[test]
fn counts_the_functions_that_never_run() {
    let project = workspace("");
    let idle = "struct Unit;\nimpl Unit {\n    fn len(&self) {}\n}\n";
    project.write(
        "app/src/main.rs",
        format!("fn main() {{\n    let _ = (Unit, \"\".len());\n}}\n{idle}"),
    );
    let outcome = project.run(&["bench", "sizes", "--problem", "app"]).success();
    outcome.says("| 0 of 1, 0% (at most 20%: met) |").says("| 1 of 2, 50% ");
}
