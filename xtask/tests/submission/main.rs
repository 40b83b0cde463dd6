//! `bundle`, `judges` and `bench`, as users run them.

#[path = "../support/mod.rs"]
mod support;

mod bench;
mod check;
#[cfg(target_os = "linux")]
mod clipboard;
mod features;
mod functions;
mod judges;
mod output;
mod provided;
mod scripts;
#[cfg(unix)]
mod summary;
#[cfg(target_os = "linux")]
mod systems;
mod wasm;

use support::Project;
#[cfg(unix)]
use support::write_script;

/// `app` doubles a number with the library `maths`.
const WORKSPACE: &str = r#"
-- Cargo.toml --
[workspace]
resolver = "2"
members = ["app", "maths"]
-- app/Cargo.toml --
[package]
name = "app"
version = "0.1.0"
edition = "2021"

[dependencies]
maths = { path = "../maths" }
-- app/src/main.rs --
//! Doubles a number.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", maths::double(input.trim().parse().unwrap()));
}
-- maths/Cargo.toml --
[package]
name = "maths"
version = "0.1.0"
edition = "2021"
-- maths/src/lib.rs --
/// Twice `n`.
pub fn double(n: i64) -> i64 {
    2 * n
}

pub fn triple(n: i64) -> i64 {
    3 * n
}
-- testdata/app/1.in --
21
-- testdata/app/1.out --
42
"#;

const BUNDLE: &str = "target/submissions/app.rs";

/// [`WORKSPACE`], with the files of the archive `changes` in place of its own.
fn workspace(changes: &str) -> Project {
    Project::new(&format!("{WORKSPACE}{changes}"))
}

fn append(project: &Project, file: &str, text: &str) {
    project.write(file, format!("{}\n{text}\n", project.read(file)));
}

/// Snapshots a run without the sizes and tool versions, which other changes move.
macro_rules! assert_outcome {
    ($outcome:expr) => {{
        let text = $outcome.to_string();
        let filters = vec![
            (r"(\(|has |at )[\d,]+ (bytes|characters)", "$1[SIZE] $2"),
            (r"(by Rust|check uses|for Node) [\d.]+", "$1 [VERSION]"),
        ];
        insta::with_settings!({ filters => filters, omit_expression => true }, {
            insta::assert_snapshot!(text)
        })
    }};
}
use assert_outcome;

#[test]
fn every_snapshot_still_has_its_test() {
    let suite = support::repository().join("xtask/tests/submission");
    for folder in ["snapshots", "wasm/snapshots"] {
        for entry in suite.join(folder).read_dir().unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let Some(path) = name.strip_suffix(".snap") else { continue };
            let (module, test) = path.trim_start_matches("submission__").rsplit_once("__").unwrap();
            let source = std::fs::read_to_string(suite.join(module.replace("__", "/") + ".rs"));
            assert!(source.unwrap_or_default().contains(&format!("fn {test}(")), "{name} is stale");
        }
    }
}
