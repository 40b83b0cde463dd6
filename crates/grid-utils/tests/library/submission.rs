//! Whole programs on the library as a judge builds it, with `ONLINE_JUDGE` set.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use rstest::rstest;

/// Several solvers in one, so that it is compiled once. Its argument chooses.
const SOLVERS: &str = r##"
use grid_utils::{answer, entry, Rect};

fn main() -> std::process::ExitCode {
    grid_utils::trace!(not even compiled);
    match std::env::args().nth(1).unwrap().as_str() {
        "grid" => grid_utils::run(
            |s| s.number_grid(Rect::new(2, 2), |s| s.int("x", 0..=9)),
            |grid| grid.to_text(" "),
        ),
        "echo" => grid_utils::run(|s| s.remaining_text(), String::clone),
        "half" => grid_utils::try_run(|s| s.read(), |n: &u8| (n % 2 == 0).then(|| n / 2).ok_or("odd")),
        "count" => entry::run_cases(|s| s.read(), |n: u8| answer::lines(1..=n)),
        _ => entry::run_cases(|s| s.read(), |(a, b): (u8, u8)| a + b),
    }
}
"##;

/// Compiles `source` against the library in `folder`, with these `cfg` flags for both.
pub fn build(folder: &Path, source: &str, cfgs: &[&str]) -> PathBuf {
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join("solver.rs"), source).unwrap();
    let rustc = |source: &Path, flags: &[&str]| {
        let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        command.arg(source).args(["--edition=2021", "-Dwarnings"]).args(cfgs);
        let status =
            command.args(flags).arg("-L").arg(folder).arg("--out-dir").arg(folder).status();
        assert!(status.unwrap().success());
    };
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs");
    rustc(&library, &["--crate-type=rlib", "--crate-name=grid_utils"]);
    rustc(&folder.join("solver.rs"), &["--extern=grid_utils"]);
    folder.join(format!("solver{}", std::env::consts::EXE_SUFFIX))
}

/// What the solver prints, or the error with which it fails.
fn run(solver: &str, input: &str) -> Result<String, String> {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("grid-utils-submission");
    run_program(
        PROGRAM.get_or_init(|| build(&folder, SOLVERS, &["--cfg=ONLINE_JUDGE"])),
        solver,
        input,
    )
}

pub fn run_program(program: &Path, solver: &str, input: &str) -> Result<String, String> {
    let mut command = Command::new(program);
    command.arg(solver).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    if output.status.success() {
        return Ok(String::from_utf8(output.stdout).unwrap());
    }
    assert_eq!((output.status.code(), output.stdout), (Some(1), Vec::new()));
    Err(String::from_utf8(output.stderr).unwrap())
}

#[rstest]
#[case::layout_is_not_checked("grid", "1\n2 3 4 left over", "1 2\n3 4\n")]
#[case::byte_order_mark("grid", "\u{feff}1 2\r\n3 4\r\n", "1 2\n3 4\n")]
#[case::no_line_break("echo", "a", "a\n")]
#[case::one_line_break("echo", "a\n", "a\n")]
#[case::an_empty_last_line("echo", "a\n\n", "a\n\n")]
#[case::nothing("echo", "", "\n")]
#[case::unicode_spaces_are_data("echo", "a\u{3000}b", "a\u{3000}b\n")]
#[case::fallible("half", "8", "4\n")]
#[case::cases_of_many_lines("count", "3\n2\n0\n1\n", "1\n2\n\n1\n")]
#[case::cases_of_one_line("sums", "2\n1 2\n3 4\n", "3\n7\n")]
#[case::unicode_spaces_separate_values("sums", "1\u{a0}\n1\u{3000}2", "3\n")]
#[case::old_line_ends("grid", "1 2\r3 4\r", "1 2\n3 4\n")]
fn an_answer_is_printed(#[case] solver: &str, #[case] input: &str, #[case] printed: &str) {
    assert_eq!(run(solver, input), Ok(printed.into()));
}

#[rstest]
#[case::missing("grid", "1 2\n3", "line 2, column 2: expected x from 0 to 9, found the end")]
#[case::out_of_range("grid", "1 2\n3 10", "line 2, column 3: expected x from 0 to 9, found `10`")]
#[case::refused("half", "7", "odd")]
#[case::a_later_case("sums", "2\n1 2\n3 x", "line 3, column 3: expected an integer")]
#[case::no_count("sums", "-1", "line 1, column 1: expected the number of cases")]
fn bad_input_is_refused(#[case] solver: &str, #[case] input: &str, #[case] message: &str) {
    let error = run(solver, input).unwrap_err();
    assert!(error.starts_with(&format!("error: {message}")), "{error}");
}

#[test]
fn a_line_may_be_longer_than_the_buffer() {
    let text = "한".repeat(50_000) + "\n";
    assert_eq!(run("echo", &text), Ok(text));
}
