//! `--against`, and the checker that can take its place.

use super::{adder, problem};
use crate::fixture::app;
use crate::support::Project;

const SEVENS_ARE_WRONG: &str = "if digits.contains(&7) { sum += 1 }";

#[track_caller]
fn assert_finds_the_seven(project: &Project, against: &str) {
    project
        .run(&["stress", "app", "--seed", "3", "--max-size", "1", "--against", against])
        .failure();
    assert_eq!(project.read("testdata/app/stress-1.in"), "7\n");
    assert_eq!(project.read("testdata/app/stress-1.out"), "7\n");
    std::fs::remove_dir_all(project.path("testdata")).unwrap();
}

#[test]
fn a_source_file_or_a_command_gives_the_answers() {
    let project = problem(SEVENS_ARE_WRONG);
    // The brute force would hide the fault, so the flag must come first.
    project.write("examples/app-brute.rs", adder(SEVENS_ARE_WRONG));
    project.write("my answer.py", "print(input())");
    project.write("a.js", "process.stdout.write(require('fs').readFileSync(0))");
    project.write("a.rs", adder(""));
    for against in ["my answer.py", "a.js", "a.rs", "node a.js"] {
        assert_finds_the_seven(&project, against);
    }
}

#[test]
#[ignore = "needs g++ and a JDK"]
fn cpp_and_java_are_built_with_their_toolchain() {
    let project = problem(SEVENS_ARE_WRONG);
    project.write("a.cpp", "#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }");
    let java =
        "public class Main {\n  public static void main(String[] arguments) throws Exception {
        System.in.transferTo(System.out);\n  }\n}";
    project.write("boj-1.java", java);
    assert_finds_the_seven(&project, "a.cpp");
    assert_finds_the_seven(&project, "boj-1.java");
}

#[test]
fn a_program_that_crashes_or_cannot_start_is_no_pass() {
    let project = problem("");
    let stress = |against| project.xtask(&["stress", "app", "--cases", "9", "--against", against]);
    project.write("some.rs", adder("assert!(digits.len() > 3);"));
    stress("some.rs").run().success().says("6 cases passed").says("3 set aside");
    stress("exit 3").run().failure().says("nothing was compared").says("exit code 3");
    stress("gone.py").run().failure().says("there is no file gone.py");
    project.write("bad.rs", "fn main( {}");
    stress("bad.rs").run().failure().says("failed on bad.rs");
    if cfg!(unix) {
        stress("no-such-tool a.rb").run().failure().says("cannot run `no-such-tool a.rb`");
    }
    project.write("a.cpp", "");
    let no_tools = stress("a.cpp").env("PATH", project.path("empty")).env("CARGO", env!("CARGO"));
    no_tools.run().failure().says("a.cpp needs `g++` or `clang++`, which is not on the PATH");
    assert!(!project.path("testdata").exists());
}

#[test]
fn a_checker_or_an_interactor_needs_no_other_program() {
    // As either, it takes the input's file first, and wants the digit in it said back.
    const JUDGE: &str = r#"fn main() {
        let arguments: Vec<_> = std::env::args().collect();
        let digit = std::fs::read_to_string(&arguments[1]).unwrap();
        let said = if arguments[0].contains("interactor") {
            print!("{digit}");
            std::io::stdin().lines().next().unwrap().unwrap()
        } else {
            std::fs::read_to_string(&arguments[2]).unwrap()
        };
        std::process::exit((said.trim() != digit.trim()).into());
    }"#;
    for role in ["checker", "interactor"] {
        let project = problem(SEVENS_ARE_WRONG);
        project.write(&format!("examples/app-{role}.rs"), JUDGE);
        match role {
            "checker" => std::fs::remove_file(project.path("examples/app-brute.rs")).unwrap(),
            _ => project.write("examples/app-brute.rs", "not even built"),
        }
        let report = project.run(&["stress", "app", "--seed", "3", "--max-size", "1"]).failure();
        report.says(&format!("with its {role}"));
        assert_eq!(project.read("testdata/app/stress-1.in"), "7\n");
        assert!(!project.path("testdata/app/stress-1.out").exists());
        project.run(&["test", "app"]).failure().says("WA   stress-1");
    }
}

#[test]
fn a_generator_and_a_validator_may_be_in_any_language() {
    let project = app(&adder(SEVENS_ARE_WRONG), "generator = 'gen.py'\nvalidator = 'valid.py'");
    project.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 5 + 5)");
    project.write("gen.js", "console.log(process.argv[2] % 2 + 6)");
    project.write("valid.py", "assert input() != '7', 'no sevens'");
    project.write("a.py", "print(input())");
    let stress = |flags: &[&str]| {
        project.run(&[&["stress", "app", "--seed", "1", "--against", "a.py"], flags].concat())
    };
    stress(&["--cases", "30"]).success().says("4 distinct inputs").says("1 discarded");
    stress(&["--cases", "200"]).failure().says("only 4 distinct inputs passed");

    project.write("valid.py", "");
    stress(&["--generator", "node gen.js", "--max-size", "1"]).failure().says("from `node gen.js ");
    assert_eq!(project.read("testdata/app/stress-1.in"), "7\n");
    assert!(!project.path("testdata/app/stress-1.invented").exists());

    project.write("gen.py", "import sys\nprint(*[1] * min(int(sys.argv[2]), 500))");
    project.run(&["stress", "app", "--largest"]).success().says("1,000 bytes");
}

#[test]
fn an_input_on_which_the_checker_gives_up_is_set_aside() {
    let project = app(&adder(""), "generator = 'gen.py'\nchecker = ['python3', 'check.py']");
    project.write("gen.py", "import sys\nprint(sys.argv[2])");
    project.write("check.py", "import sys\nif open(sys.argv[1]).read() == '2\\n': sys.exit(3)");
    let report = project.run(&["stress", "app", "--cases", "4", "--max-size", "4"]).success();
    report.says("the checker failed on 1 input; on this one:\n  2").says("1 set aside");
}
