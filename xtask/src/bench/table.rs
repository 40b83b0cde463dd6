//! Results as Markdown.

use std::fmt;
use std::time::Duration;

use crate::judges::MB;
use crate::ui;

/// A table under its title.
pub struct Table {
    title: &'static str,
    body: ui::Table,
}

impl Table {
    pub fn new(title: &'static str, headings: &[&str]) -> Self {
        Self { title, body: ui::Table::new(headings) }
    }

    pub fn add<const N: usize>(&mut self, cells: [&str; N]) {
        self.body.add(cells);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "### {}\n\n{}", self.title, self.body.markdown())
    }
}

/// The bound that a ratio should keep.
#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

impl Target {
    /// `1.12× (at most 1.3×: met)`.
    pub fn judge(self, ratio: f64) -> String {
        let (words, bound, is_met) = match self {
            Self::AtMost(bound) => ("at most", bound, ratio <= bound),
            Self::AtLeast(bound) => ("at least", bound, ratio >= bound),
        };
        format!("{ratio:.2}× ({words} {bound}×: {})", verdict(is_met))
    }
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        ms @ ..10.0 => format!("{ms:.2} ms"),
        ms @ ..100.0 => format!("{ms:.1} ms"),
        ms @ ..1000.0 => format!("{ms:.0} ms"),
        ms => format!("{:.2} s", ms / 1e3),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes {
        ..MB => format!("{:.1} KB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MB", bytes as f64 / MB as f64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_target_is_shown_as_missed() {
        assert_eq!(Target::AtMost(1.3).judge(1.25), "1.25× (at most 1.3×: met)");
        assert_eq!(Target::AtMost(1.3).judge(1.31), "1.31× (at most 1.3×: **missed**)");
        assert_eq!(Target::AtLeast(10.0).judge(9.5), "9.50× (at least 10×: **missed**)");
    }
}
