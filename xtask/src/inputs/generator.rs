//! The problem's own generator, which prints an input for a seed and a size.

use std::cmp::Reverse;
use std::fmt::Display;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::examples::HelperJob;
use super::inventor::MOST_BYTES;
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
            Some(given) => Some(HelperJob::Generator.given(workspace, given, Path::new("."))?),
            None => HelperJob::Generator.program(
                workspace,
                problem,
                &problem.facts.generator,
                &limits,
            )?,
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

    /// The size at which the inputs stop growing, or the last at which they are not refused.
    /// `None` if they grow without end, so that nothing tells the statement's limit.
    pub fn largest_size(
        &self,
        seed: u64,
        is_refused: &dyn Fn(&[u8]) -> Result<bool>,
    ) -> Result<Option<u32>> {
        const TRIES: usize = 3;
        let longest = |size| self.generate(self.longest(seed, size, TRIES)?[0]);
        let (mut size, mut length) = (10, longest(10)?.len());
        while size < 1_000_000_000 {
            let Some(input) = longest(size * 10).ok().filter(|it| it.len() <= MOST_BYTES) else {
                break;
            };
            if is_refused(&input)? {
                return Ok(Some(size));
            }
            if input.len() <= length {
                return Ok(Some(size * 10));
            }
            (size, length) = (size * 10, input.len());
        }
        Ok(None)
    }

    /// So many recipes of this size, those of the longest inputs first. Many generators draw their
    /// sizes at random, up to the one that they are given.
    pub fn longest(&self, seed: u64, size: u32, tries: usize) -> Result<Vec<Recipe>> {
        let recipes = (0..tries).map(|index| Recipe { size, ..Recipe::nth(seed, index, 1) });
        let measure = |recipe| Ok((Reverse(self.generate(recipe)?.len()), recipe));
        let mut measured = recipes.map(measure).collect::<Result<Vec<_>>>()?;
        measured.sort_unstable();
        Ok(measured.into_iter().map(|(_, recipe)| recipe).collect())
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
