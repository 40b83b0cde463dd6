//! The flags that choose a solver's features, which every command that builds takes.

use anyhow::{Context, Result};

use crate::workspace::Problem;

#[derive(clap::Args)]
pub struct FeatureOptions {
    /// Turn on these features too, separated by commas or spaces
    #[arg(short = 'F', long, value_name = "FEATURES")]
    features: Vec<String>,

    /// Leave the solver's default features off
    #[arg(long)]
    no_default_features: bool,
}

impl FeatureOptions {
    /// `problem` with the flags added to what its manifest chooses.
    pub fn applied_to(&self, mut problem: Problem) -> Result<Problem> {
        self.apply_to_each(std::slice::from_mut(&mut problem))?;
        Ok(problem)
    }

    /// As with Cargo, a feature goes to the packages that have it, and one of them must.
    pub fn apply_to_each(&self, problems: &mut [Problem]) -> Result<()> {
        let entries = self.features.iter().flat_map(|list| list.split([',', ' ']));
        for entry in entries.filter(|entry| !entry.is_empty()) {
            let add = |problem: &mut Problem| problem.facts.features.add(&problem.package, entry);
            problems.iter_mut().map(add).reduce(Result::or).transpose().context("--features")?;
        }
        for problem in problems {
            problem.facts.features.default &= !self.no_default_features;
        }
        Ok(())
    }
}
