//! Reports and progress. Colour and moving parts appear at a terminal only, and not with `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use console::{StyledObject, style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Verdict;

/// Prints a line of a report. A reader that has gone, such as `head`, is no reason to fail.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Prints each line of `text` after `width` spaces.
pub fn say_indented(width: usize, text: impl Display) {
    text.to_string().lines().for_each(|line| say(format_args!("{:width$}{line}", "")));
}

/// Prints an error with its causes.
pub fn complain(error: &anyhow::Error) {
    eprintln!("{} {error:#}", style("error:").for_stderr().red().bold());
}

/// A verdict in its colour.
pub fn coloured(verdict: &Verdict) -> StyledObject<&Verdict> {
    let bold = style(verdict).bold();
    match verdict {
        Verdict::Accepted => bold.green(),
        Verdict::WrongAnswer(_) | Verdict::RuntimeError(_) => bold.red(),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => bold.yellow(),
    }
}

/// Shows that something takes time, until it is dropped.
pub fn spinner(message: String) -> ProgressBar {
    progress(ProgressBar::new_spinner(), "{spinner:.cyan} {msg}").with_message(message)
}

/// Counts up to `steps`, until it is dropped.
pub fn bar(steps: u64) -> ProgressBar {
    progress(ProgressBar::new(steps), "{bar:30.cyan/dim} {pos}/{len}")
}

fn progress(bar: ProgressBar, template: &str) -> ProgressBar {
    if !console::colors_enabled_stderr() || bar.is_hidden() {
        return ProgressBar::hidden();
    }
    let look = ProgressStyle::with_template(template).expect("the templates are constants");
    let bar = bar.with_style(look).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
