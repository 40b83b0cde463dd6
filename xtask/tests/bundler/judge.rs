//! A judge in a few lines: it gets one file, and has nothing else.

use std::process::Command;

use crate::support::{Outcome, Project};

/// Compiles `source` with bare rustc and runs it. A compile error is returned as the outcome.
pub fn run(source: &str, edition: &str, flags: &str, input: &str) -> Outcome {
    let room = Project::from_files([("main.rs".to_owned(), source.to_owned())]);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc
        .args(["--edition", edition, "main.rs"])
        .args(flags.split_whitespace())
        .current_dir(room.root());
    // `cargo test` describes xtask's package in these, and a leftover `env!` would find it.
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("CARGO_") && name != "CARGO_HOME")
    {
        rustc.env_remove(name);
    }
    let built = Outcome::of(&mut rustc, b"", room.root());
    if built.code != Some(0) {
        return built;
    }
    Outcome::of(&mut Command::new(room.path("main")), input.as_bytes(), room.root())
}
