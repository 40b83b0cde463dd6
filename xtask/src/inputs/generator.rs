//! The problem's own generator, which prints an input for a seed and a size.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::examples::Job;
use super::recipe::Recipe;
use crate::programs::External;
use crate::runner::{Limits, Outcome, text};
use crate::workspace::{Problem, Workspace};

pub struct Generator {
    program: External,
    limits: Limits,
    /// An archive's generator takes only the seed.
    pub takes_size: bool,
}

impl Generator {
    /// `given` comes from the command line, and goes before the problem's own.
    pub fn of(
        workspace: &Workspace,
        problem: &Problem,
        given: Option<&str>,
        solver: &Limits,
    ) -> Result<Option<Self>> {
        let limits = External::limits(solver);
        let program = match given {
            Some(given) => Some(Job::Generator.given(workspace, given, Path::new("."))?),
            None => {
                Job::Generator.program(workspace, problem, &problem.facts.generator, &limits)?
            }
        };
        Ok(program.map(|program| Self::new(program, solver)))
    }

    pub fn new(program: External, solver: &Limits) -> Self {
        Self { program, limits: External::limits(solver), takes_size: true }
    }

    pub fn without_size(self) -> Self {
        Self { takes_size: false, ..self }
    }

    /// An error means that the generator is broken.
    pub fn generate(&self, recipe: Recipe) -> Result<Vec<u8>> {
        let run = self.program.run(&self.arguments(recipe), b"", &self.limits)?;
        let broken =
            |why: &dyn Display| anyhow!("the generator is broken: `{}` {why}", self.call(recipe));
        match Outcome::of_failed(&run) {
            Some(outcome) => Err(broken(&outcome)),
            None if run.stdout.is_empty() => Err(broken(&"printed nothing")),
            None => Ok(text::normalize(&run.stdout)),
        }
    }

    pub fn name(&self) -> &str {
        &self.program.name
    }

    /// The command line that makes this input again.
    pub fn call(&self, recipe: Recipe) -> String {
        format!("{} {}", self.name(), self.arguments(recipe).join(" "))
    }

    fn arguments(&self, recipe: Recipe) -> Vec<String> {
        let size = self.takes_size.then_some(recipe.size);
        [recipe.seed].into_iter().chain(size).map(|number| number.to_string()).collect()
    }
}
