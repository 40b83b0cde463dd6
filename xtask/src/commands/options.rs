//! The flags that override what a problem's metadata says about running it.

use std::time::Duration;

use crate::workspace::{Facts, Tolerance, limits};

#[derive(clap::Args)]
pub struct RunOptions {
    /// Wall time for each run [default: the problem's own, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = limits::time_limit, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Peak memory for each run [default: the problem's own, or 1024]
    #[arg(long, value_name = "MB", value_parser = limits::memory_limit_mb, allow_negative_numbers = true)]
    memory_limit: Option<u64>,

    /// The absolute or relative error allowed in a number, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = Tolerance::parse, allow_hyphen_values = true)]
    tolerance: Option<Tolerance>,
}

impl RunOptions {
    /// `facts` with the flags that were given in place of its own values.
    pub fn applied_to(&self, facts: &Facts) -> Facts {
        let mut facts = facts.clone();
        for case in facts.cases.values_mut() {
            case.time_limit = self.time_limit.or(case.time_limit);
        }
        Facts {
            time_limit: self.time_limit.or(facts.time_limit),
            memory_limit_mb: self.memory_limit.or(facts.memory_limit_mb),
            tolerance: self.tolerance.or(facts.tolerance),
            ..facts
        }
    }
}
