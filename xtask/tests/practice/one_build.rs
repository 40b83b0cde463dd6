//! `test`, `stress` and the check of `bundle` judge one program, the judge's. `run` has the local one.

use rstest::rstest;

use crate::fixture::{add_case, app, assert_report, manifest};
use crate::support::Project;

/// Prints all that it can learn of how it was built and started.
const WITNESS: &str = r#"#![allow(unexpected_cfgs)]
fn main() {
    let variable = |name| std::env::var(name).unwrap_or("-".into());
    let wraps = std::panic::catch_unwind(|| std::hint::black_box(255_u8) + 1).is_ok();
    println!("cfg {} {} {}", cfg!(ONLINE_JUDGE), cfg!(atcoder), cfg!(mine));
    println!("checks {} {wraps} {}", cfg!(debug_assertions), cfg!(panic = "unwind"));
    println!("features {} {}", cfg!(feature = "local"), cfg!(feature = "fast"));
    println!("variables {} {}", variable("ATCODER"), variable("MINE"));
    println!("file {}", std::path::Path::new("input.txt").exists());
}"#;

const ON_THE_JUDGE: &str =
    "cfg true true false\nchecks false true true\nfeatures false true\nvariables 1 -\nfile false\n";

const USERS_SETTINGS: &str = r#"judge = "atcoder"
[features]
default = ["local", "fast"]
local = []
fast = []
[profile.release]
overflow-checks = true
panic = "abort"
[profile.release.package.app]
debug-assertions = true"#;

/// Every command that gives a verdict on `app`. The brute force prints the right `answer`.
fn verdicts(project: &Project, answer: &str) -> [&'static [&'static str]; 3] {
    add_case(project, "1", "", answer);
    project.write("examples/app-generator.rs", "fn main() { println!(\"1\") }");
    project.write("examples/app-brute.rs", format!("fn main() {{ print!({answer:?}) }}"));
    [&["test", "app"], &["bundle", "app"], &["stress", "app", "--cases", "1"]]
}

#[test]
fn the_users_settings_reach_the_local_build_alone() {
    let project = app(WITNESS, USERS_SETTINGS);
    project.write("input.txt", "");
    let run =
        |command| project.xtask(command).env("RUSTFLAGS", "--cfg mine").env("MINE", "1").run();
    for command in verdicts(&project, ON_THE_JUDGE) {
        run(command).success();
    }
    project.write("src/main.rs", WITNESS.replace("255_u8", "0_u8"));
    let local = "cfg false false true\nchecks true true false\nfeatures true true\nvariables - 1\n";
    assert_eq!(run(&["run", "app"]).success().stdout, format!("{local}file true\n"));
}

#[test]
fn nightly_features_are_refused_whatever_the_shell_allows() {
    let project = app("#![feature(never_type)]\nfn main() {}", "");
    add_case(&project, "1", "", "");
    for command in ["test", "bundle"] {
        project.xtask(&[command, "app"]).env("RUSTC_BOOTSTRAP", "1").run().failure().says("E0554");
    }
}

/// Cargo cannot build these as the judge would, so `test` and `stress` compile the bundle.
#[rstest]
#[case::another_system("judge = 'codeforces'", "cfg!(windows)")]
#[case::a_variable_at_compile_time("", r#"option_env!("MINE").is_none()"#)]
#[case::a_librarys_own_default("", "!helper::IS_LOCAL")]
#[case::local_behind_another_default(
    "[features]\ndefault = ['dev']\ndev = ['local']\nlocal = []",
    r#"cfg!(feature = "dev") && !cfg!(feature = "local")"#
)]
fn what_cargo_cannot_be_told_is_the_judges_too(#[case] tables: &str, #[case] condition: &str) {
    let uses_helper = condition.contains("helper");
    let dependencies = if uses_helper { "[dependencies]\nhelper.path = 'helper'" } else { "" };
    let main = format!("fn main() {{ print!(\"{{}}\", {condition}) }}");
    let project = app(&main, &format!("{tables}\n{dependencies}"));
    let features = "[features]\ndefault = ['local']\nlocal = []";
    project.write("helper/Cargo.toml", manifest("helper") + features);
    project.write("helper/src/lib.rs", r#"pub const IS_LOCAL: bool = cfg!(feature = "local");"#);
    add_case(&project, "1", "", "true");
    for command in ["test", "bundle"] {
        project.xtask(&[command, "app"]).env("MINE", "1").run().success().says("1 case passed");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_is_the_judges() {
    let main = r#"fn main() {
        let limits = std::fs::read_to_string("/proc/self/limits").unwrap();
        let stack = limits.lines().find(|line| line.contains("stack")).unwrap();
        print!("{}", stack.split_whitespace().nth(3).unwrap());
    }"#;
    let judge = "judge = 'small'\n[workspace.metadata.judges.small]\nstack-size = 4";
    let project = app(main, judge);
    for command in verdicts(&project, "4194304") {
        project.run(command).success();
    }
}

#[test]
fn the_local_build_explains_a_failure() {
    let main = r#"#![allow(unexpected_cfgs)]
    fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<u8> = input.trim().split(' ').map(|it| it.parse().unwrap_or(0)).collect();
        #[cfg(not(ONLINE_JUDGE))]
        eprintln!("read {numbers:?}");
        let skipped = usize::from(cfg!(ONLINE_JUDGE) && numbers.len() == 3);
        println!("{}", numbers[skipped..].iter().sum::<u8>());
    }"#;
    let project = app(main, "");
    add_case(&project, "judge-only", "1 2 3\n", "6\n");
    add_case(&project, "overflow", "200 100\n", "300\n");
    add_case(&project, "pasted", "1\u{a0}2\n", "3\n");
    add_case(&project, "right", "1 2\n", "3\n");
    assert_report!(project.run(&["test", "app"]));
}
