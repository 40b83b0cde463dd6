//! Solvers that know only std, or proconio, as scripts. The native program says what is right.

use std::process::Command;

use super::{SCRIPT, bundle, node};
use crate::support::{Outcome, Project};

pub fn solver(edition: &str, dependencies: &str, main: &str) -> Project {
    Project::new(&format!(
        "-- Cargo.toml --\n[workspace]\n[package]\nname = 'app'\nversion = '0.1.0'\n\
         edition = '{edition}'\n[dependencies]\n{dependencies}\n-- src/main.rs --\n{main}"
    ))
}

/// Both streams and the exit code must be the same, on each input.
fn assert_same_as_native(project: &Project, inputs: &[&str]) {
    project.cargo(&["build", "--quiet"]).success();
    bundle(project, &[]).success();
    for input in inputs {
        let mut native = Command::new(project.path("target/debug/app"));
        let native = Outcome::of(&mut native, input.as_bytes(), project.root());
        let script = node(&project.path(SCRIPT), input.as_bytes());
        assert!(!native.stdout.is_empty(), "{native}");
        assert_eq!(
            (script.code, script.stdout, script.stderr),
            (native.code, native.stdout, native.stderr)
        );
    }
}

const EVERY_STREAM: &str = r#"
use std::io::{self, BufWriter, IsTerminal, StdinLock, prelude::*, stdin};
use std::time::{Duration, Instant};

fn number(input: &mut StdinLock) -> i32 {
    input.lines().next().unwrap().unwrap().trim().parse().unwrap()
}

fn depth(n: usize) -> usize {
    if n == 0 { 0 } else { 1 + std::hint::black_box(depth(n - 1)) }
}

fn main() -> io::Result<()> {
    let start = Instant::now();
    let (mut name, mut rest) = (String::new(), String::new());
    stdin().read_line(&mut name)?;
    let code = number(&mut stdin().lock());
    let third = stdin().lines().next().unwrap()?;
    stdin().read_to_string(&mut rest)?;
    print!("{name}{} ", stdin().is_terminal());
    std::println!("{third:>5}");
    eprintln!("{} bytes", rest.len());
    let mut out = BufWriter::new(io::stdout().lock());
    for word in rest.split_whitespace() {
        writeln!(out, "{word}")?;
    }
    out.flush()?;
    println!();
    let deep = std::thread::Builder::new().stack_size(256 << 20).spawn(move || depth(rest.len()))?;
    print!("{} {}", deep.join().unwrap(), start.elapsed() < Duration::from_secs(600));
    if code >= 0 {
        std::process::exit(code);
    }
    println!(" and the end");
    Ok(())
}
"#;

#[rstest::rstest]
#[ignore = "needs Node and the WebAssembly target"]
fn std_works_unchanged(#[values("2018", "2024")] edition: &str) {
    let long = format!("한글\r\n0\nx\n{}", "word ".repeat(50_000));
    let inputs = ["a\n-1\nb\nc d", "a\n0\nb\n", "a\n3\nb\nc", &long];
    assert_same_as_native(&solver(edition, "", EVERY_STREAM), &inputs);
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn a_script_opens_with_the_solver_and_holds_nothing_of_this_machine() {
    let main = "// Ends */ a\u{2028}throw 1;\u{2029}throw 2;\rthrow 3;\n\
        fn main() {\n    println!(\"{:?} {}\", option_env!(\"PATH\"), kit::first(&[2, 1]));\n}\n";
    let project = solver("2021", "kit = { path = 'kit' }", "");
    project.write("src/main.rs", main);
    project.write("kit/Cargo.toml", "[package]\nname = 'kit'\nedition = '2021'\n");
    let library =
        "pub fn first(all: &[u8]) -> u8 { let mut all = all.to_vec(); all.sort(); all[0] }";
    project.write("kit/src/lib.rs", library);
    bundle(&project, &["--no-check"]).success();

    let script = project.read(SCRIPT);
    let (header, _) = script.split_once("\n\n").unwrap();
    assert!(
        header.contains("// fn main() {\n//     println!") && !header.contains("sort"),
        "{header}"
    );
    assert_eq!(node(&project.path(SCRIPT), b"").success().stdout, "None 1\n");
}

#[test]
#[ignore = "needs Node, the WebAssembly target and the registry"]
fn proconio_from_the_registry_works_unchanged() {
    let main = r#"
use proconio::{fastout, input, marker::{Chars, Usize1}};

#[fastout]
fn main() {
    input! { n: usize, rows: [Chars; n], pick: Usize1 }
    input! { last: i64 }
    println!("{:?} {}", rows[pick], last);
}
"#;
    let project = solver("2021", "proconio = { version = '0.5', features = ['derive'] }", main);
    assert_same_as_native(&project, &["2\nab\ncd\n2\n-9000000000\n"]);
}
