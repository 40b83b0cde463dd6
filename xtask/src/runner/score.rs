//! The score of one output, as a checker, an interactor or a solver prints it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Run;
use crate::ui::grouped;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Score(pub f64);

impl Score {
    /// The last score on the standard error of `run`, or else on its standard output.
    pub fn printed_by(run: &Run) -> Option<Self> {
        Self::last_in(&run.stderr).or_else(|| Self::last_in(&run.stdout))
    }

    /// The last line of `printed` that reads `Score = N`, as AtCoder's tools write it.
    fn last_in(printed: &[u8]) -> Option<Self> {
        printed.rsplit(|&byte| byte == b'\n').find_map(|line| {
            let rest = line.trim_ascii().strip_prefix(b"Score")?.trim_ascii().strip_prefix(b"=")?;
            let number = str::from_utf8(rest).ok()?.split_whitespace().next()?;
            number.replace([',', '_'], "").parse().ok().filter(|it: &f64| it.is_finite()).map(Self)
        })
    }
}

/// A whole number has its digits grouped, and any other keeps its fraction.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let whole = self.0 as usize;
        f.pad(&if whole as f64 == self.0 { grouped(whole) } else { self.0.to_string() })
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Score = 1\nScore = 4711\nTurns = 3\n", Some("4,711"))]
    #[case("  Score=1,234,567 (best)\r\n", Some("1,234,567"))]
    #[case("Score = -0.25", Some("-0.25"))]
    #[case("Score = 5\nScore = NaN\nScore = x", Some("5"))]
    #[case("Best Score = 3\nScores = 4\n", None)]
    fn the_last_score_counts(#[case] printed: &str, #[case] shown: Option<&str>) {
        assert_eq!(Score::last_in(printed.as_bytes()).map(|it| it.to_string()).as_deref(), shown);
    }
}
