//! The check on Linux for a judge that runs Windows.

use rstest::rstest;

use crate::support::{Outcome, Project};
use crate::{BUNDLE, append, workspace};

fn bundle(project: &Project, main: &str) -> Outcome {
    project.write("app/src/main.rs", main);
    project.run(&["bundle", "app", "--judge", "codeforces"])
}

const ON_UNIX: &str = "#[cfg(unix)]\nfn main() { use std::os::unix::io::AsRawFd;
    println!(\"{}\", 42 + std::io::stdin().as_raw_fd()) }\n";
const ON_WINDOWS: &str = "#[cfg(windows)]\nfn main() { use std::os::windows::io::AsRawHandle;
    println!(\"{:?}\", std::io::stdin().as_raw_handle()) }\n";

#[test]
fn the_dependencies_and_the_branches_are_windows() {
    let project = workspace("");
    for (system, answer) in [("windows", 42), ("unix", 41)] {
        let package = format!("[package]\nname = \"on_{system}\"\nedition = \"2021\"");
        project.write(&format!("{system}/Cargo.toml"), package);
        project.write(&format!("{system}/src/lib.rs"), format!("pub const N: i32 = {answer};"));
        let dependency = format!("on_{system} = {{ path = \"../{system}\" }}");
        let table = format!("[target.'cfg({system})'.dependencies]\n{dependency}");
        append(&project, "app/Cargo.toml", &table);
    }
    let main = "#[cfg(unix)]\nuse on_unix::N;\n#[cfg(target_os = \"windows\")]\nuse on_windows::N;
        fn main() { println!(\"{N}\") }";
    bundle(&project, main).success().says("1 case passed");
    let text = project.read(BUNDLE);
    assert!(text.contains("cfg(target_os = \"windows\")") && !text.contains("41"), "{text}");
    project.run(&["bundle", "app"]).failure().says("41");
}

#[rstest]
#[case::wrong_answer("fn main() { println!(\"{}\", if cfg!(windows) { 7 } else { 42 }) }", "(WA)")]
#[case::type_error("fn main() { #[cfg(windows)] let _: u8 = \"\"; }", "mismatched types")]
#[case::unix_module(&ON_UNIX.replace("#[cfg(unix)]", ""), "app/src/main.rs:2")]
#[case::unix_function(
    "extern \"C\" { fn getchar_unlocked() -> i32; }
     fn main() { println!(\"{}\", unsafe { getchar_unlocked() } - 8) }",
    "does not have `getchar_unlocked` (app/src/main.rs:1)"
)]
#[case::misspelt_name(&format!("{ON_WINDOWS} pub static N: i32 = nowhere(); #[used] static M: &i32 = &N;"), "`nowhere`")]
#[case::nothing_can_be_checked(ON_WINDOWS, "builds for x86_64-pc-windows-msvc alone")]
fn what_fails_on_windows_fails_here(#[case] main: &str, #[case] message: &str) {
    bundle(&workspace(""), main).failure().says(message);
}

#[rstest]
#[case::both(&format!("{ON_UNIX}{ON_WINDOWS}"), "1 case passed")]
#[case::system_library(
    "#[cfg(windows)]\n#[link(name = \"kernel32\")]\nextern \"system\" { fn GetTickCount() -> u32; }
     fn main() { #[cfg(windows)] unsafe { GetTickCount(); } println!(\"42\") }",
    "1 case passed"
)]
fn what_only_windows_can_run_is_written_with_a_warning(#[case] main: &str, #[case] proof: &str) {
    let project = workspace("");
    bundle(&project, main).success().says("warning: the code for codeforces uses").says(proof);
    assert!(project.read(BUNDLE).contains("cfg(windows)"));
}
