//! What `bundle` and `judges` say. Standard output is kept for results.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use console::style;

pub fn warn(message: impl Display) {
    eprintln!("{} {message}", style("warning:").for_stderr().yellow().bold());
}

pub fn note(message: impl Display) {
    eprintln!("{} {message}", style("note:").for_stderr().cyan().bold());
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

/// `1,048,576`.
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
