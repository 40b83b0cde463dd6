//! Makes inputs with an archive's generators and answers with its solution, and caches both.

use std::cell::LazyCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::{built, solution, validator};
use crate::files::{self, fingerprint};
use crate::languages::headers_of;
use crate::programs::{Calling, External};
use crate::runner::{Limits, Outcome, Text, text};
use crate::ui::{self, counted};
use crate::workspace::{ArchivedProblem, Content, Facts, ForeignCase, Workspace};

/// How many inputs each generator makes.
const SEEDS: u32 = 20;
/// A right solution may be in a slow language, and a generator has no time limit of its own.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Maker<'a> {
    workspace: &'a Workspace,
    archived: &'a ArchivedProblem,
    limits: Limits,
    cache: PathBuf,
}

impl<'a> Maker<'a> {
    pub fn new(workspace: &'a Workspace, archived: &'a ArchivedProblem) -> Self {
        let limits = External::limits(&Limits::of(&archived.facts));
        let limits = Limits { time: limits.time.max(PATIENCE), ..limits };
        Self { workspace, archived, limits, cache: workspace.state_dir().join("archive") }
    }

    /// The inputs that the archive's generators print and its validator allows.
    pub fn generated_cases(&self) -> Result<Vec<ForeignCase>> {
        let single = self.archived.single_generators().into_iter().map(|it| (it, vec![None]));
        let seeded =
            self.archived.generators().into_iter().map(|it| (it, (1..=SEEDS).map(Some).collect()));
        let validator = LazyCell::new(|| validator(self.workspace, self.archived));
        let mut cases = Vec::new();
        for (source, seeds) in single.chain(seeded) {
            cases.extend(self.cases_of(&source, &seeds, validator.as_ref())?);
        }
        Ok(cases)
    }

    /// A case for each of the `seeds` of the generator in `source`. A single generator takes none.
    fn cases_of(
        &self,
        source: &Path,
        seeds: &[Option<u32>],
        validator: Option<&External>,
    ) -> Result<Vec<ForeignCase>> {
        let generator = LazyCell::new(|| built(self.workspace, source, Calling::Arguments));
        // An input that was made while the validator did not build has not passed it.
        let validated_by = self.archived.validator().filter(|_| validator.is_some());
        let programs = hash_of_sources([source.to_owned()].into_iter().chain(validated_by))?;
        let stem = source.file_stem().unwrap_or_default().display();
        let (mut cases, mut rejections) = (Vec::new(), Vec::new());
        for &seed in seeds {
            let name = seed.map_or(stem.to_string(), |seed| format!("{stem}-{seed}"));
            let input = self.cache.join(fingerprint((&programs, seed))).with_extension("in");
            if !input.exists() {
                let Some(generator) = &*generator else { break };
                let make = || self.make_input(generator, seed, validator);
                match ui::with_spinner(format!("generating {name}"), make) {
                    Ok(made) => files::replace(&input, &made)?,
                    Err(why) => {
                        rejections.push(why);
                        continue;
                    }
                }
            }
            let answer = [format!("{}.out", source.display()).into(), source.with_extension("out")]
                .into_iter()
                .find(|it: &PathBuf| seed.is_none() && it.is_file());
            let (input, answer) = (Content::File(input), answer.map(Content::File));
            cases.push(ForeignCase { name: Some(name), input, answer, facts: Facts::default() });
        }
        if let Some(first) = rejections.first() {
            let inputs = counted(rejections.len(), "input");
            ui::warn(format_args!("{inputs} of {stem} passed over: {first:#}"));
        }
        Ok(cases)
    }

    fn make_input(
        &self,
        generator: &External,
        seed: Option<u32>,
        validator: Option<&External>,
    ) -> Result<Vec<u8>> {
        let arguments = Vec::from_iter(seed.map(|seed| seed.to_string()));
        let input = text::normalize(&self.output_of(generator, &arguments, b"")?);
        if let Some(validator) = validator {
            self.output_of(validator, &[], &input)?;
        }
        Ok(input)
    }

    /// Has a right solution answer the cases that have no answer yet, as far as it can.
    pub fn add_answers(&self, cases: &mut [ForeignCase]) -> Result<()> {
        let solution = LazyCell::new(|| solution(self.workspace, self.archived));
        let solutions = hash_of_sources(self.archived.solutions())?;
        for case in cases.iter_mut().filter(|case| case.answer.is_none()) {
            let input = Text::from(&case.input).read()?;
            let name = case.name.as_deref().unwrap_or_default();
            let answer = self.cache.join(fingerprint((&solutions, &input))).with_extension("out");
            if !answer.exists() {
                let Some(solution) = &*solution else { continue };
                match ui::with_spinner(format!("answering {name}"), || {
                    self.output_of(solution, &[], &input)
                }) {
                    Ok(output) => files::replace(&answer, &output)?,
                    Err(why) => {
                        ui::warn(format_args!("{name} gets no answer: {why:#}"));
                        continue;
                    }
                }
            }
            case.answer = Some(Content::File(answer));
        }
        Ok(())
    }

    /// It is an error unless `program` ends well.
    fn output_of(&self, program: &External, arguments: &[String], input: &[u8]) -> Result<Vec<u8>> {
        let run = program.run(arguments, input, &self.limits)?;
        match Outcome::of_failed(&run) {
            Some(outcome) => Err(anyhow!("`{}` {outcome}", program.name)),
            None => Ok(run.stdout),
        }
    }
}

/// A hash of the content of `programs` and of the headers that they include.
fn hash_of_sources(programs: impl IntoIterator<Item = PathBuf>) -> Result<String> {
    let files = programs.into_iter().flat_map(|it| headers_of(&it).into_iter().chain([it]));
    Ok(fingerprint(files.map(fs::read).collect::<Result<Vec<_>, _>>()?))
}
