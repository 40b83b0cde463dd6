//! `--lang js`. Tests that need Node and the WebAssembly target are ignored:
//! `cargo test --test submission -- --ignored wasm` runs them, with the `rustc` that `WASM_RUSTC`
//! names if the default one lacks the target.

mod any_solver;
mod failures;
mod functions;
mod narrow_usize;
mod problems;
mod values;

use std::path::Path;
use std::process::Command;

use crate::support::{Outcome, Project, Xtask, parse_txtar, repository};

const SCRIPT: &str = "target/submissions/app.js";

fn with_wasm(xtask: Xtask) -> Xtask {
    match std::env::var_os("WASM_RUSTC") {
        Some(rustc) => xtask.env("RUSTC", rustc),
        None => xtask,
    }
}

/// A problem `app` on grid-utils, with these lines of `[package.metadata.problem]`.
pub fn problem(facts: &str, files: &str) -> Project {
    let library = serde_json::json!(repository().join("crates/grid-utils"));
    Project::with_earlier_builds(parse_txtar(&format!(
        "-- Cargo.toml --
[workspace]

[package]
name = \"app\"
version = \"0.1.0\"
edition = \"2021\"

[package.metadata.problem]
{facts}

[dependencies]
grid-utils = {{ path = {library} }}
{files}"
    )))
}

/// A [`problem`] whose `src/lib.rs` is `code`, with the `main` that `new` gives a function.
pub fn solution(facts: &str, code: &str) -> Project {
    let main =
        include_str!("../../../templates/problem/function/main.rs").replace("CRATE_NAME", "app");
    problem(facts, &format!("-- src/main.rs --\n{main}-- src/lib.rs --\n{code}\n"))
}

fn bundle(project: &Project, flags: &[&str]) -> Outcome {
    with_wasm(project.xtask(&[&["bundle", "app", "--lang", "js"], flags].concat())).run()
}

fn node(script: &Path, input: &[u8]) -> Outcome {
    Outcome::of(Command::new("node").arg(script), input, script.parent().unwrap())
}

/// Appends `tests` to `script` and runs both, as a judge does. They may use `assert`.
fn assert_in_node(script: &str, tests: &str) {
    let project = Project::new("");
    let assert = "const assert = require('assert').strict;";
    project.write("judge.cjs", format!("{script}\n{assert}\n{tests}\nconsole.log('done');"));
    assert_eq!(node(&project.path("judge.cjs"), b"").success().stdout, "done\n");
}
