//! Ways of judging other than line by line: tokens, checkers and named files.

use crate::fixture::{actor, add_case, app};

/// Prints a divisor of its input: the largest below it, or else 1.
const DIVISOR: &str = r#"fn main() {
    let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!("{}", (1..n).rfind(|d| n % d == 0).unwrap_or(1));
}"#;

#[test]
fn a_judges_way_of_comparing_is_a_default() {
    let project = actor("", &[]);
    add_case(&project, "1", "echo\nYES  1\n2\n", "Yes\n1 2\n");
    let manifest = project.read("Cargo.toml");
    let passes_with = |facts: &str| {
        project.write("Cargo.toml", format!("{manifest}{facts}"));
        project.run(&["test", "app"]).code == Some(0)
    };
    assert!(!passes_with("compare = 'tokens'"));
    assert!(passes_with("compare = 'tokens'\nignore-case = true"));
    assert!(passes_with("judge = 'kattis'"));
    assert!(!passes_with("judge = 'kattis'\nignore-case = false"));
    assert!(!passes_with(""));
    project.run(&["bundle", "app", "--judge", "kattis"]).success();
    project.run(&["bundle", "app"]).failure();
    project.run(&["bundle", "app", "--no-run"]).success().says("--no-run skips the cases");
}

#[test]
fn an_example_checks_any_right_answer_and_needs_no_answer_file() {
    let project = app(DIVISOR, "");
    let checker = r#"fn main() {
        let number = |at| {
            let file = std::env::args().nth(at).unwrap();
            std::fs::read_to_string(file).unwrap().trim().parse::<u32>().unwrap()
        };
        if number(1) % number(2) != 0 || number(2) == 1 {
            eprintln!("wrong answer {} is no proper divisor", number(2));
            std::process::exit(1);
        }
    }"#;
    project.write("examples/app-checker.rs", checker);
    add_case(&project, "other", crate::fixture::utf16("12\n"), "2\n");
    project.xtask(&["case", "app"]).stdin("15\n").run().success();
    assert!(!project.path("testdata/app/sample-1.out").exists());
    project.run(&["bundle", "app"]).success().says("2 cases passed");

    project.write("testdata/app/prime.in", "7\n");
    let report = project.run(&["test", "app"]).failure().says("failed 1 of 3");
    report.says("checker: wrong answer 1 is no proper divisor");
}

#[cfg(unix)]
#[test]
fn a_checkers_ending_is_a_verdict_or_its_own_failure() {
    let project = app(DIVISOR, "time-limit = 1\nchecker = ['sh', 'check.sh']");
    add_case(&project, "1", "12\n", "2\n");
    project.run(&["test", "app"]).failure().says("the checker check.sh does not exist");
    let endings = [
        (r#"[ "$(cat "$1" "$2" "$3" - | xargs)" = "12 6 2 6" ]"#, "AC"),
        ("exit 42", "AC"),
        ("exit 43", "WA"),
        ("exit 2", "WA"),
        ("echo 'partially correct (0)' >&2", "WA"),
        ("echo 'FAIL the answer is worse' >&2; exit 3", "is broken: ended with exit code 3"),
        ("echo 'Traceback (most recent call last):' >&2; exit 1", "is broken"),
        ("kill -SEGV $$", "is broken: ended by SIGSEGV"),
        ("no-such-command", "is broken"),
        ("sleep 300", "is broken: exceeded the time limit"),
    ];
    for (script, expected) in endings {
        project.write("check.sh", script);
        let report = project.run(&["test", "app"]).says(expected);
        assert_eq!(report.code, Some(i32::from(expected != "AC")), "{script}");
        assert_eq!(report.stdout.contains("WA"), expected == "WA", "{script}");
    }
}

#[cfg(unix)]
#[test]
fn placeholders_call_a_kattis_validator() {
    let project = app(DIVISOR, "checker = ['./validate', '{input}', '{answer}', '{feedback}']");
    add_case(&project, "1", "12\n", "2\n");
    let validate = |script| {
        crate::support::write_script(&project, "validate", script);
        project.run(&["test", "app"]).failure()
    };
    validate(r#"echo "$(cat), not $(cat "$2")" > "$3"judgemessage.txt; exit 43"#)
        .says("checker: 6, not 2");
    validate("exit 0").says("is broken: ended with exit code 0, not 42 or 43");
}

#[test]
fn named_files_live_in_a_folder_of_the_runs_own() {
    let solver = r#"fn main() {
        let input = std::fs::read_to_string("cow.in").unwrap();
        println!("debugging");
        if input != "skip\n" {
            std::fs::write("cow.out", input.to_uppercase()).unwrap();
        }
    }"#;
    let project = app(solver, "input-file = 'cow.in'\noutput-file = 'cow.out'");
    add_case(&project, "1", "moo\r\n", "MOO\n");
    project.run(&["bundle", "app"]).success().says("1 case passed");
    assert_eq!(project.run(&["run", "app", "1"]).success().says("debugging").stdout, "MOO\n");
    add_case(&project, "2", "skip\n", "MOO\n");
    project.run(&["test", "app"]).failure().says("wrote no file cow.out").says("failed 1 of 2");
    assert!(!project.path("cow.in").exists() && !project.path("cow.out").exists());
}

#[test]
fn notes_under_newer_keys_still_open() {
    let notes = "checker = 'by eye'\ninteractive = 'no'\nbin = 'a'\nchecked = true\ninput = 3\n\
                 testdata = 'from the site'\n[workspace.metadata]\nproblem = 1";
    let project = app(DIVISOR, notes);
    add_case(&project, "1", "12\n", "6\n");
    project.run(&["test", "app"]).success().says("1 case passed").says("is no command (ignored)");
}

#[test]
fn a_judges_rules_hold_for_a_problem_at_its_address() {
    let solver = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        print!("{}", "yes ".repeat(text.trim().parse().unwrap()));
    }"#;
    let project = app(solver, "url = 'https://open.kattis.com/problems/a'");
    add_case(&project, "tokens", "2", "YES\nYES\n");
    project.write("testdata/app/flood.in", "2200000");
    project.write("testdata/app/flood.any", "");
    project.run(&["test", "app"]).failure().says("AC   tokens").says("OLE  flood");
}

#[cfg(unix)]
#[test]
fn a_validator_gets_each_pass_that_it_asks_for() {
    let solver = r#"fn main() {
        let number: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        println!("{}", if number == 12 { 0 } else { number + 1 });
    }"#;
    let project = app(solver, "checker = ['sh', 'check.sh', '{input}', '{feedback}']");
    // It counts up for three passes, and keeps that count among its feedback files.
    let validator = r#"read said; [ "$said" = $(($(cat "$1") + 1)) ] || exit 43
        echo >> "$2/passes"
        [ $(wc -l < "$2/passes") -lt 3 ] && echo "$said" > "$2/nextpass.in"; exit 42"#;
    project.write("check.sh", validator);
    add_case(&project, "right", "1\n", "");
    add_case(&project, "late", "10\n", "");
    project.run(&["test", "app"]).failure().says("AC   right").says("WA   late").says("pass 3");

    project.write("check.sh", r#"echo 1 > "$2/nextpass.in"; exit 42"#);
    project.run(&["test", "app", "right"]).failure().says("after 100 passes");
}
