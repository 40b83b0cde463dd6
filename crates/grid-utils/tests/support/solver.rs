//! Runs a solver's binary as a user would. Each solver's tests include this file by its path.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

const PROBLEM: &str = env!("CARGO_PKG_NAME");
const BINARY: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));

fn run(input: &[u8], trace: &Path) -> Output {
    let mut command = Command::new(BINARY);
    command.env("GRID_TRACE", trace).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A solver that refuses its input may close the pipe early.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// What the solver prints, or how it failed.
pub fn answer(input: impl AsRef<[u8]>) -> String {
    let Output { status, stdout, stderr } = run(input.as_ref(), Path::new(""));
    if status.success() && stderr.is_empty() {
        text(&stdout)
    } else {
        format!("{status}: {}", text(&stderr))
    }
}

/// Exit code 1, nothing on standard output, and this one message.
#[track_caller]
pub fn assert_refused(input: &str, message: &str) {
    let Output { status, stdout, stderr } = run(input.as_bytes(), Path::new(""));
    assert_eq!(text(&stderr), format!("error: {message}\n"));
    assert_eq!((status.code(), text(&stdout).as_str()), (Some(1), ""));
}

/// The lines that the solver traces. `name` keeps one test's file apart from another's.
pub fn frames(name: &str, input: &str) -> Vec<String> {
    let file = format!("{PROBLEM}-{name}-{}.jsonl", std::process::id());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    fs::write(&path, "").unwrap();
    let traced = run(input.as_bytes(), &path);
    assert_eq!(traced, run(input.as_bytes(), Path::new("")), "tracing changed the result");
    let frames = fs::read_to_string(&path).unwrap();
    fs::remove_file(path).unwrap();
    frames.lines().map(String::from).collect()
}

/// The label of each frame.
pub fn labels(frames: &[String]) -> Vec<&str> {
    frames.iter().map(|frame| frame.split('"').nth(3).unwrap()).collect()
}

/// What is wrong with the answer to one `.in` file, compared as a judge does.
fn fault_in_case(input: &Path) -> Option<String> {
    let output = input.with_extension("out");
    let expected = fs::read(&output).unwrap_or_else(|e| panic!("{}: {e}", output.display()));
    let expected = grid_utils::Scanner::new(&expected[..]).remaining_text().unwrap();
    let found = answer(fs::read(input).unwrap());
    let (expected, found) = (expected.trim(), found.trim_end());
    (found != expected).then(|| format!("{}: expected {expected}, found {found}", input.display()))
}

/// Runs every case in `testdata/`. They are listed when the test runs, because Cargo does not
/// compile it again for a new file.
pub fn check_cases_on_disk() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata").join(PROBLEM);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut inputs: Vec<PathBuf> =
        files.filter(|path| path.extension() == Some("in".as_ref())).collect();
    inputs.sort();
    assert!(!inputs.is_empty(), "{PROBLEM} has no cases");
    let faults: Vec<String> = inputs.iter().filter_map(|input| fault_in_case(input)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Checks `clean` as people save and paste it.
#[track_caller]
pub fn check_untidy_copies(clean: &str, expected: &str) {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let copies = [
        clean.into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        clean.trim_end().into(),
        format!("\n{}", clean.replace('\n', " \n\t\n\n  ")).into(),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', "   ").into(),
        clean.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n\u{3000}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for copy in copies {
        assert_eq!(answer(&copy), format!("{expected}\n"), "{:?}", text(&copy));
    }
}
