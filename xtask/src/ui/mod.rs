//! Everything that xtask says to the user. This module depends on no other.
//!
//! Results go to standard output, and messages about the work go to standard error. Colour and
//! moving parts appear at a terminal only, and never with `NO_COLOR`.

mod progress;
mod table;
mod wording;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::{Context, Result};
use console::Term;

pub use console::{Style, measure_text_width as width_of, style};
pub use progress::*;
pub use table::{Table, pad_left, pad_right};
pub use wording::{counted, grouped, printable};

/// The keys that end what is typed or pasted at a terminal.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Writes a command's result to standard output, and fails if that result would be lost.
/// A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> Result<()> {
    print_bytes(text.as_bytes())
}

/// [`print`], for what another program wrote.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

/// Prints one line of a running report. The work goes on even if nobody reads it any more.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Prints each line of `text` after `width` spaces.
pub fn say_indented(width: usize, text: impl Display) {
    for line in text.to_string().lines() {
        say(format_args!("{:1$}{line}", "", if line.is_empty() { 0 } else { width }));
    }
}

/// Prints a line on standard error, without a label.
pub fn status(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn note(message: impl Display) {
    labelled("note:", Style::new().cyan(), message);
}

pub fn warn(message: impl Display) {
    labelled("warning:", Style::new().yellow(), message);
}

/// For a fault that many problems share, such as one in their package's manifest.
pub fn warn_once(message: String) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN.lock().expect("no holder panics").insert(message.clone()) {
        warn(message);
    }
}

/// Prints an error with its causes.
pub fn complain(error: &anyhow::Error) {
    labelled("error:", Style::new().red(), format_args!("{error:#}"));
}

fn labelled(label: &str, colour: Style, message: impl Display) {
    status(format_args!("{} {message}", colour.for_stderr().bold().apply_to(label)));
}

/// Passes on what another program wrote to its standard error.
pub fn relay(messages: &[u8]) {
    let _ = io::stderr().write_all(messages);
}

/// The value of `--color` for a program whose messages are [`relay`]ed.
pub fn colour_choice() -> &'static str {
    if console::colors_enabled_stderr() { "always" } else { "never" }
}

/// How many columns the terminal has, if standard output is one.
pub fn terminal_width() -> Option<usize> {
    Term::stdout().size_checked().map(|(_, columns)| columns.into())
}

/// Clears the terminal for the next report. In a log, an empty line parts the reports instead.
pub fn start_afresh() {
    if console::colors_enabled() {
        let _ = Term::stdout().clear_screen();
    } else {
        say("");
    }
}
