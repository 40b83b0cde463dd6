//! Inputs from the problem's own generator.

mod recipe;
mod shrink;

use std::fmt::Display;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, anyhow, bail};
use cargo_metadata::Target;

use self::recipe::Recipe;
use super::referee::{Failure, Finding, Referee};
use super::tally::Tally;
use super::{Session, parallel, report};
use crate::runner::{Build, Input, Outcome, Verdict, execute_one_of_many, text};
use crate::ui::{counted, say, style};

/// A generated input.
#[derive(Clone)]
struct Sample {
    recipe: Recipe,
    input: Vec<u8>,
}

struct Counterexample {
    sample: Sample,
    failure: Failure,
}

struct Programs<'a> {
    generator_name: &'a str,
    generator: PathBuf,
    referee: Referee<'a>,
}

pub fn run(session: &Session, generator: &Target, referee: Referee) -> Result<()> {
    let Session { workspace, problem, seed, cases, max_size, .. } = *session;
    let build = Build { target: generator, ..Build::solver(workspace, problem) };
    let programs = Programs {
        generator_name: &generator.name,
        generator: build.program_for_many_runs(&referee.other_limits)?,
        referee,
    };
    let (referee, name) = (&programs.referee, style(&problem.name).bold());
    let how = if programs.has_brute() { String::new() } else { referee.describe() };
    let all = counted(cases, "case");
    say(format_args!("{name}: {all} of sizes 1 to {max_size}{how}, with --seed {seed}"));

    let tally = Tally::new(cases);
    let attempt = |index| {
        if tally.is_hopeless() {
            return Ok(None);
        }
        let sample = programs.generate(Recipe::nth(seed, index, max_size))?;
        match programs.compare(&sample)? {
            Finding::Failed(failure) => {
                return Ok(Some((index, Counterexample { sample, failure })));
            }
            finding => tally.add(index, &sample.input, finding, None),
        }
        anyhow::Ok(None)
    };
    let Some(found) = parallel::find_first(cases, |index| attempt(index).transpose()) else {
        return tally.conclude(referee, "case");
    };
    drop(tally);
    let (index, first) = found?;
    say(format_args!("case {} failed; searching for a smaller input", index + 1));
    let Counterexample { sample, failure } = shrink::smallest(&programs, first, seed);
    let title = format!("input, from `{}`", programs.generator_call(sample.recipe));
    report::show(session, referee, &title, &failure)?;
    report::save_and_fail(session, &failure)
}

impl Programs<'_> {
    fn has_brute(&self) -> bool {
        self.referee.other.is_some_and(|other| other.is_brute)
    }

    /// An error means that the generator is broken.
    fn generate(&self, recipe: Recipe) -> Result<Sample> {
        let mut command = Command::new(&self.generator);
        command.args([recipe.seed.to_string(), recipe.size.to_string()]);
        let limits = &self.referee.other_limits;
        let run = execute_one_of_many(command, Input::Bytes(Vec::new()), limits)?;
        let broken = |why: &dyn Display| {
            anyhow!("the generator is broken: `{}` {why}", self.generator_call(recipe))
        };
        match Outcome::of_failed(&run) {
            Some(outcome) => Err(broken(&outcome)),
            None if run.stdout.is_empty() => Err(broken(&"printed nothing")),
            None => Ok(Sample { recipe, input: text::normalize(&run.stdout) }),
        }
    }

    /// A generator's inputs are valid, so a brute force that fails on one is broken.
    fn compare(&self, sample: &Sample) -> Result<Finding> {
        let outcome = match self.referee.compare(&sample.input)? {
            Finding::SetAside(outcome) if self.has_brute() => outcome,
            finding => return Ok(finding),
        };
        let size = sample.recipe.size;
        let advice = match outcome.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit if size > 1 => {
                format!("\nif size {size} is just too much for it, lower --max-size")
            }
            _ => String::new(),
        };
        bail!(
            "the brute force is broken: {} {outcome}\non this input, from `{}`:\n  {}{advice}",
            self.referee.other_name(),
            self.generator_call(sample.recipe),
            text::first_lines(&sample.input, 10).join("\n  "),
        );
    }

    /// The command line that makes this input again.
    fn generator_call(&self, recipe: Recipe) -> String {
        format!("{} {} {}", self.generator_name, recipe.seed, recipe.size)
    }
}
