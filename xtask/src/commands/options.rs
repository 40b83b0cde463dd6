//! The flags that override what a problem's metadata says about running it.

use std::time::Duration;

use crate::workspace::Facts;

#[derive(clap::Args)]
pub struct RunOptions {
    /// Wall time for each run [default: the problem's own, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Peak memory for each run [default: the problem's own, or 1024]
    #[arg(long, value_name = "MB", value_parser = megabytes, allow_negative_numbers = true)]
    memory_limit: Option<u64>,

    /// The absolute or relative error allowed in a number, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = tolerance, allow_hyphen_values = true)]
    tolerance: Option<f64>,
}

impl RunOptions {
    /// `facts` with the flags that were given in place of its own values.
    pub fn applied_to(&self, facts: &Facts) -> Facts {
        Facts {
            time_limit: self.time_limit.or(facts.time_limit),
            memory_limit_mb: self.memory_limit.or(facts.memory_limit_mb),
            tolerance: self.tolerance.or(facts.tolerance),
            ..facts.clone()
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected seconds above 0, such as 2 or 0.5")
}

fn megabytes(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&size| size > 0).ok_or("expected whole MB above 0, such as 256")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let error = text.parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    error.ok_or("expected a number of 0 or more, such as 1e-6")
}
