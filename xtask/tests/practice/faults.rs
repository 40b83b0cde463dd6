//! What helps to find a fault: `run`, single cases, and the hints beside a verdict.

use crate::fixture::{actor, add_case, app};
use crate::support::Project;

#[test]
fn an_overflow_is_shown_at_its_line_and_changes_no_verdict() {
    let solver = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<i32> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
        let square = numbers[0] * numbers[0];
        let sum: i32 = numbers.iter().sum();
        println!(\"{square} {sum}\");
    }";
    let project = app(solver, "");
    add_case(&project, "square", "100000", "10000000000 100000");
    add_case(&project, "sum", "1 2147483647", "1 2147483648");
    add_case(&project, "wraps", "65536", "0 65536");
    add_case(&project, "wrong", "2", "5 2");
    let report = project.run(&["test", "app"]).failure().says("failed 3 of 4");
    let report = report.says("panics at src/main.rs:4:22: attempt to multiply with overflow");
    let report = report.says("panics at src/main.rs:5:");
    assert_eq!(report.stdout.matches("panics at").count(), 2);
}

#[test]
fn a_crash_shows_the_last_output_whatever_the_shell_says_of_backtraces() {
    let project =
        app(r#"fn main() { println!("step 42"); panic!("no answer"); }"#, "memory-limit = 16");
    add_case(&project, "1", "", "1");
    let report = project.xtask(&["test", "app"]).env("RUST_BACKTRACE", "full").run();
    report.failure().says("RE").says("stdout: step 42").says("no answer");
    let report = project.xtask(&["run", "app"]).env("RUST_BACKTRACE", "1").run();
    report.failure().says("(RE)").says("stack backtrace:");
}

#[test]
fn test_runs_the_cases_that_are_named() {
    let project = actor("", &[("panic", ""), ("ignore input", "ok"), ("echo", "")]);
    project.write("testdata/app/half.in", "");
    project
        .run(&["test", "app", "echo", "testdata/app/ignore-input.in"])
        .success()
        .says("2 cases passed");
    project.run(&["test", "echo"]).success().says("1 case passed");
    project.run(&["test", "app", "eco"]).failure().says("did you mean `echo`?");
    project.run(&["test", "app", "half"]).failure().says("has no answer");
}

#[test]
fn run_shows_both_streams_whole_and_needs_no_answer() {
    let solver = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let lines: usize = text.trim().parse().unwrap();
        print!("{}", "out\n".repeat(lines));
        eprint!("{}", "err\n".repeat(lines));
    }"#;
    let project = app(solver, "");
    project.write("testdata/app/many.in", "100000");
    let many =
        project.run(&["run", "app", "many"]).success().says(" ms / 10 s").says("MB / 1024 MB");
    assert_eq!(many.stdout, "out\n".repeat(100_000));
    assert!(many.stderr.starts_with(&"err\n".repeat(100_000)));

    project.write("two.txt", "2");
    assert_eq!(project.run(&["run", "app", "two.txt"]).success().stdout, "out\nout\n");
    assert_eq!(project.xtask(&["run"]).stdin("1").run().success().stdout, "out\n");
    project.xtask(&["run"]).stdin("x").run().failure().says("ParseIntError").says("(RE)");
}

#[test]
fn a_folder_or_a_source_stands_for_its_problem() {
    let project = Project::new(
        "-- Cargo.toml --\n[workspace]\nmembers = ['one', 'round']\n\
         -- one/Cargo.toml --\n[package]\nname = 'one'\n\
         -- one/src/main.rs --\nuse one::*;\n-- one/src/lib.rs --\n\
         -- round/Cargo.toml --\n[package]\nname = 'round'\n\
         -- round/src/bin/a.rs --\n-- round/src/bin/b/main.rs --\n",
    );
    let test_in = |folder: &str, args: &[&str]| {
        let mut xtask = project.xtask(&[&["test"], args].concat());
        xtask.command.current_dir(project.path(folder));
        xtask.run()
    };
    test_in("one/src", &[]).says("`one` has no cases");
    test_in("round/src/bin/b", &[]).says("`b` has no cases");
    test_in("round/src/bin", &["a.rs"]).says("`a` has no cases");
    test_in("round", &["../one/src/lib.rs"]).says("`one` has no cases");
    assert_eq!(test_in("round", &[]).says("name one of: a, b").code, Some(2));
    assert_eq!(test_in(".", &[]).says("<PROBLEM>").code, Some(2));
}

#[test]
fn a_source_file_never_stands_for_another_program() {
    let project = app("mod part;\nfn main() {}", "");
    project.write("src/part.rs", "");
    project.run(&["test", "src/part.rs"]).says("`app` has no cases");
    // The binary does not use the library, so it has nothing to do with that module.
    project.write("src/lib.rs", "mod solution;");
    for file in ["src/solution.rs", "src/stray.rs"] {
        project.write(file, "pub fn f() {}");
        for command in ["run", "test", "trace", "bundle"] {
            project.run(&[command, file]).failure().says("is no module of a problem");
        }
    }
    for file in ["old/b.rs", "examples/c.rs"] {
        project.write(file, format!("fn main() {{ print!({file:?}) }}"));
        assert!(
            project.run(&["bundle", file, "--no-check", "-o", "-"]).success().stdout.contains(file)
        );
    }
}
