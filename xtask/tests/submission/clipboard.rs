//! `--copy`, with scripts in place of the system's tools.

use std::path::Path;

use crate::support::{Outcome, Project};
use crate::{BUNDLE, assert_outcome, workspace, write_script};

/// Only the project's `bin` has clipboard tools.
fn copy(project: &Project) -> Outcome {
    let xtask = project.xtask(&["bundle", "app", "--no-check", "--copy"]);
    let rustc = Path::new(env!("CARGO")).with_file_name("rustc");
    xtask.env("PATH", project.path("bin")).env("RUSTC", rustc).run()
}

#[test]
fn the_first_tool_that_works_gets_the_file() {
    let project = workspace("");
    write_script(&project, "bin/wl-copy", "echo 'no Wayland' >&2; exit 1");
    write_script(&project, "bin/xclip", "/bin/cat >clipboard");
    copy(&project).success().says("copied to the clipboard");
    assert_eq!(project.read("clipboard"), project.read(BUNDLE));
}

#[test]
fn without_a_tool_or_a_display_it_says_why() {
    let project = workspace("");
    let without_tool = copy(&project);
    write_script(&project, "bin/xclip", "echo \"Error: Can't open display\" >&2; exit 1");
    assert_outcome!(format!("{without_tool}{}", copy(&project)));
}
