//! An interactor that starts the solver itself, from `{solver}`.

use std::fs::File;

use crate::fixture::{actor, add_case, wait_until};
use crate::support::Project;

/// Sends the solver its role, which is the case's input, and wants `ok` back. It then ends without
/// waiting for the solver. For one role it is slow itself, and it always takes much memory.
const TOOL: &str = r#"import subprocess, sys, time
role = sys.stdin.readline()
ballast = b"x" * (80 << 20)
solver = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
if role == "ignore input\n":
    time.sleep(1.5)
print(role, end="", file=solver.stdin, flush=True)
reply = solver.stdout.readline().strip()
assert reply == "ok", f"the reply is {reply!r}"
print("Score = 12", file=sys.stderr)
"#;

fn with_tool(facts: &str, roles: &[&str]) -> Project {
    let project =
        actor(&format!("{facts}\ninteractor = ['python3', 'tool.py', '{{solver}}']"), &[]);
    project.write("tool.py", TOOL);
    for role in roles {
        add_case(&project, &role.replace(' ', "-"), format!("{role}\n"), "");
    }
    project
}

#[test]
fn the_limits_are_the_solvers_and_not_the_tools() {
    let roles = ["ignore input", "take 100 MB", "panic", "recurse", "answer and spin"];
    let project = with_tool("time-limit = 1\nmemory-limit = 64\nscore = 'max'", &roles);
    let outcome = project.run(&["test", "app", "--jobs", "2"]).failure();
    let verdicts =
        ["AC   ignore-input", "MLE  take", "RE   panic", "WA   recurse", "TLE  answer-and"];
    let outcome = verdicts.into_iter().fold(outcome, |outcome, verdict| outcome.says(verdict));
    outcome.says("score 12").says("no such cell").says("the reply is '40000'");
}

#[test]
fn a_solver_that_crashes_after_a_scoring_tool_hung_up_is_wrong() {
    let project = with_tool("score = 'max'", &["anything"]);
    let tool = "import subprocess, sys
subprocess.run(sys.argv[1:], input='')
print('illegal move', 'Score = 0', sep='\\n', file=sys.stderr)";
    project.write("tool.py", tool);
    project.run(&["test", "app"]).failure().says("WA   anything").says("illegal move");
}

#[test]
fn nothing_is_left_running() {
    let project = with_tool("time-limit = 1", &["leave a child"]);
    project.run(&["test", "app"]).success();
    let lock = File::open(project.path("child.lock")).unwrap();
    wait_until("the solver's child has ended", || lock.try_lock().is_ok());
}

#[test]
fn a_tool_that_never_starts_the_solver_gives_no_verdict() {
    let project = with_tool("", &["ignore input"]);
    project.write("tool.py", "print('usage')");
    project.run(&["test", "app"]).failure().says("is broken").says("never started the solver");
}
