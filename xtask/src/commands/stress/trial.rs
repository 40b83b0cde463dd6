//! One trial: the generator makes an input, and the solver must answer it as the brute force does.

use std::fmt::Display;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use cargo_metadata::Target;

use super::helpers::{self, Role};
use crate::runner::{
    Build, Ending, Expected, Input, Judging, Limits, MB, Outcome, Start, Text, Trial,
    execute_one_of_many, text,
};
use crate::workspace::{Facts, Problem, Workspace};

/// The generator's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recipe {
    pub size: u32,
    pub seed: u32,
}

impl Recipe {
    /// Case `index` of the run with `run_seed`. Sizes climb from 1 to `max_size`, again and again.
    pub fn nth(run_seed: u64, index: usize, max_size: u32) -> Self {
        const MOST_STEPS: u64 = 50;
        let start = fastrand::Rng::with_seed(run_seed).u64(..);
        let mut rng = fastrand::Rng::with_seed(start.wrapping_add(index as u64)).fork();
        // The climb has at most `MOST_STEPS` steps, so that a short run reaches large sizes too.
        // Where there are more sizes than steps, each step picks from a range of them.
        let steps = MOST_STEPS.min(max_size.into());
        let top = |step: u64| (step * u64::from(max_size) / steps) as u32;
        let step = index as u64 % steps;
        // The seed is positive and fits any integer type that a generator may parse it as.
        Self { seed: rng.u32(1..1 << 31), size: rng.u32(top(step) + 1..=top(step + 1)) }
    }
}

/// A generated input.
#[derive(Clone)]
pub struct Sample {
    pub recipe: Recipe,
    pub input: Vec<u8>,
}

/// An input that the solver gets wrong.
pub struct Failure {
    pub sample: Sample,
    pub answer: Vec<u8>,
    pub outcome: Outcome,
}

/// The three programs, built.
pub struct Programs {
    solver: PathBuf,
    generator: Helper,
    brute: Helper,
    limits: Limits,
    helper_limits: Limits,
    judging: Judging,
}

struct Helper {
    name: String,
    program: PathBuf,
}

impl Programs {
    pub fn build(workspace: &Workspace, problem: &Problem, facts: &Facts) -> Result<Self> {
        /// A brute force may be slower and larger than a judge would allow.
        const EXTRA_TIME: Duration = Duration::from_secs(5);
        const LEAST_MEMORY: u64 = 2048 * MB;
        let limits = Limits::of(facts);
        let helper_limits = Limits {
            time: limits.time.saturating_add(EXTRA_TIME),
            memory: limits.memory.max(Some(LEAST_MEMORY)),
            ..limits
        };
        let generator = helpers::find(workspace, problem, Role::Generator)?;
        let brute = helpers::find(workspace, problem, Role::Brute)?;
        let solver = Build::solver(workspace, problem);
        let helper = |target: &Target| {
            let program = Build { target, ..solver }.program_for_many_runs(&helper_limits)?;
            anyhow::Ok(Helper { name: target.name.clone(), program })
        };
        Ok(Self {
            solver: solver.program_for_many_runs(&limits)?,
            generator: helper(generator)?,
            brute: helper(brute)?,
            limits,
            helper_limits,
            judging: Judging::of(workspace, problem, facts)?,
        })
    }

    /// An error means that the generator is broken.
    pub fn generate(&self, recipe: Recipe) -> Result<Sample> {
        let mut command = Command::new(&self.generator.program);
        command.args([recipe.seed.to_string(), recipe.size.to_string()]);
        let run = execute_one_of_many(command, Input::Bytes(Vec::new()), &self.helper_limits)?;
        let broken = |why: &dyn Display| {
            anyhow!("the generator is broken: `{}` {why}", self.generator_call(recipe))
        };
        match Outcome::of_failed(&run) {
            Some(outcome) => Err(broken(&outcome)),
            None if run.stdout.is_empty() => Err(broken(&"printed nothing")),
            None => Ok(Sample { recipe, input: text::normalize(&run.stdout) }),
        }
    }

    /// An error means that the brute force is broken.
    pub fn compare(&self, sample: &Sample) -> Result<Option<Failure>> {
        let (input, start) = (Text::Bytes(&sample.input), Start::Quick);
        let brute = Command::new(&self.brute.program);
        let brute = self.judging.run(brute, input, &self.helper_limits, start)?;
        if let Some(outcome) = Outcome::of_failed(&brute) {
            let size = sample.recipe.size;
            let advice = match brute.ending {
                Ending::TimeLimit | Ending::MemoryLimit if size > 1 => {
                    format!("\nif size {size} is just too much for it, lower --max-size")
                }
                _ => String::new(),
            };
            bail!(
                "the brute force is broken: `{}` {outcome}\non this input, from `{}`:\n  {}{advice}",
                self.brute.name,
                self.generator_call(sample.recipe),
                text::first_lines(&sample.input, 10).join("\n  "),
            );
        }
        let answer = brute.stdout;
        let (command, expected) =
            (Command::new(&self.solver), Expected::Answer(Text::Bytes(&answer)));
        let trial = Trial { command, input, expected, limits: &self.limits, start };
        let outcome = self.judging.judge(trial)?.outcome;
        Ok((!outcome.is_accepted()).then(|| Failure { sample: sample.clone(), answer, outcome }))
    }

    /// The command line that makes this input again.
    pub fn generator_call(&self, recipe: Recipe) -> String {
        format!("{} {} {}", self.generator.name, recipe.seed, recipe.size)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn sizes_climb_from_one_and_start_again() {
        let sizes: Vec<_> = (0..7).map(|index| Recipe::nth(1, index, 3).size).collect();
        assert_eq!(sizes, [1, 2, 3, 1, 2, 3, 1]);
    }

    #[test]
    fn a_short_run_reaches_a_large_size() {
        let sizes: Vec<_> = (0..50).map(|index| Recipe::nth(1, index, u32::MAX).size).collect();
        assert!(sizes.is_sorted() && sizes[49] > u32::MAX / 50 * 49, "{sizes:?}");
    }

    #[test]
    fn neighbouring_runs_share_no_seeds() {
        let seeds = (0..4).flat_map(|run| (0..500).map(move |i| Recipe::nth(run, i, 9).seed));
        assert_eq!(seeds.collect::<BTreeSet<_>>().len(), 2000);
    }
}
