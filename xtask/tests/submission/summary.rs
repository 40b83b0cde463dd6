//! The job summary that CI writes for changed snapshots.

use std::process::Command;

use crate::support::{Outcome, Project, repository};

fn summary(archive: &str) -> String {
    let project = Project::new(archive);
    let mut script = Command::new(repository().join(".ci/snapshot-summary"));
    Outcome::of(script.arg(project.root()), b"", project.root()).success().stdout
}

#[test]
fn shows_each_change_and_how_to_accept_it() {
    let archive = "
-- tests/changed.snap --
---
source: a.rs
---
kept
old
-- tests/changed.snap.new --
---
source: a.rs
assertion_line: 7
---
kept
new
-- tests/first.snap.new --
---
source: a.rs
---
first
";
    insta::assert_snapshot!(summary(archive));
}

#[test]
fn is_empty_without_a_change() {
    assert_eq!(summary("-- tests/same.snap --\n-- target/old.snap.new --\n"), "");
}
