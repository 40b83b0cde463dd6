//! The library as a judge builds it, with `ONLINE_JUDGE` set.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const SOLVER: &str = r#"
fn main() -> std::process::ExitCode {
    grid_utils::trace!(not even compiled);
    let bounds = grid_utils::Rect::new(2, 2);
    grid_utils::run(|s| s.number_grid(bounds, |s| s.int("x", 0..=9)), |grid| grid.to_text(" "))
}
"#;

#[test]
fn a_submission_skips_the_checks_on_layout_and_no_others() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("grid-utils-submission");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("solver.rs"), SOLVER).unwrap();
    let rustc = |source: &Path, flags: &[&str]| {
        let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        command.arg(source).args(["--edition=2021", "--cfg=ONLINE_JUDGE", "-Dwarnings"]);
        let status =
            command.args(flags).arg("-L").arg(&folder).arg("--out-dir").arg(&folder).status();
        assert!(status.unwrap().success());
    };
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs");
    rustc(&library, &["--crate-type=rlib", "--crate-name=grid_utils"]);
    rustc(&folder.join("solver.rs"), &["--extern=grid_utils"]);

    let run = |input: &str| {
        let mut command =
            Command::new(folder.join(format!("solver{}", std::env::consts::EXE_SUFFIX)));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(run("1\n2 3 4 left over"), (Some(0), "1 2\n3 4\n".into()));
    assert_eq!(run("1 2\n3"), (Some(1), String::new()));
    assert_eq!(run("1 2\n3 10"), (Some(1), String::new()));
}
