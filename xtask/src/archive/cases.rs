//! All the cases that an archive has or can make for a problem. What is made is cached by content.

use std::cell::LazyCell;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::{built, generate, solution, validator};
use crate::files::{self, fingerprint};
use crate::programs::{Calling, External};
use crate::runner::{Limits, Outcome, text};
use crate::toolchain::executable;
use crate::ui::{self, counted};
use crate::workspace::{
    ArchiveLayout, ArchivedProblem, Content, Facts, ForeignCase, HelperChoice, Problem, Workspace,
};

/// How many inputs each generator makes.
const SEEDS: u32 = 20;
/// A right solution may be in a slow language, and a generator has no time limit of its own.
const PATIENCE: Duration = Duration::from_secs(60);

/// `problem` with all the cases of `archived` beside its own, and with the archive's checker.
pub fn with_all_cases(
    workspace: &Workspace,
    problem: &Problem,
    archived: &ArchivedProblem,
) -> Result<Problem> {
    generate(archived)?;
    let mut problem = problem.clone();
    let has_own_checker = workspace.without_other_tools(&problem)?.has_own_checker();
    let built_by_script = Some(archived.folder.join(executable("checker")))
        .filter(|program| archived.layout == ArchiveLayout::LibraryChecker && program.is_file());
    if let Some(checker) = built_by_script.or(archived.checker()).filter(|_| !has_own_checker) {
        problem.facts.checker = HelperChoice::Command(vec![checker.display().to_string()]);
    }

    let limits = External::limits(&Limits::of(&problem.facts));
    let limits = Limits { time: limits.time.max(PATIENCE), ..limits };
    let maker = Maker { workspace, archived, limits, cache: workspace.state_dir().join("archive") };
    let mut cases = archived.fixed_cases();
    cases.extend(maker.generated_cases()?);
    ensure!(
        !cases.is_empty(),
        "{} has no case, and nothing that makes one",
        archived.folder.display()
    );
    if archived.lacks_checker() && !has_own_checker && problem.facts.tolerance.is_none() {
        ui::warn(
            "several outputs are right and the archive has no checker; set `checker` or `tolerance`",
        );
        cases.iter_mut().for_each(|case| case.answer = None);
    } else {
        maker.add_answers(&mut cases)?;
    }
    problem.testdata.list(cases);
    Ok(problem)
}

struct Maker<'a> {
    workspace: &'a Workspace,
    archived: &'a ArchivedProblem,
    limits: Limits,
    cache: PathBuf,
}

impl Maker<'_> {
    /// The inputs that the archive's generators print and its validator allows.
    fn generated_cases(&self) -> Result<Vec<ForeignCase>> {
        let validator = LazyCell::new(|| validator(self.workspace, self.archived));
        let validator_text = self.archived.validator().map(fs::read).transpose()?;
        let single = self.archived.single_generators().into_iter().map(|it| (it, vec![None]));
        let seeded =
            self.archived.generators().into_iter().map(|it| (it, (1..=SEEDS).map(Some).collect()));

        let mut cases = Vec::new();
        for (source, seeds) in single.chain(seeded) {
            let program = LazyCell::new(|| built(self.workspace, &source, Calling::Arguments));
            let (stem, text) =
                (source.file_stem().unwrap_or_default().display(), fs::read(&source)?);
            let mut rejections = Vec::new();
            for seed in seeds {
                let name = seed.map_or(stem.to_string(), |seed| format!("{stem}-{seed}"));
                let input = self
                    .cache
                    .join(fingerprint((&text, seed, &validator_text)))
                    .with_extension("in");
                if !input.exists() {
                    let Some(program) = &*program else { break };
                    let made = ui::with_spinner(format!("generating {name}"), || {
                        self.make_input(program, seed, validator.as_ref())
                    });
                    match made {
                        Ok(made) => files::replace(&input, &made)?,
                        Err(why) => {
                            rejections.push(why);
                            continue;
                        }
                    }
                }
                let answer = PathBuf::from(format!("{}.out", source.display()));
                let answer = [answer, source.with_extension("out")]
                    .into_iter()
                    .find(|it| seed.is_none() && it.is_file());
                let (input, answer) = (Content::File(input), answer.map(Content::File));
                cases.push(ForeignCase {
                    name: Some(name),
                    input,
                    answer,
                    facts: Facts::default(),
                });
            }
            if let Some(first) = rejections.first() {
                ui::warn(format_args!(
                    "{} of {stem} passed over: {first:#}",
                    counted(rejections.len(), "input")
                ));
            }
        }
        Ok(cases)
    }

    fn make_input(
        &self,
        generator: &External,
        seed: Option<u32>,
        validator: Option<&External>,
    ) -> Result<Vec<u8>> {
        let input = text::normalize(&self.output_of(
            generator,
            &Vec::from_iter(seed.map(|it| it.to_string())),
            b"",
        )?);
        if let Some(validator) = validator {
            self.output_of(validator, &[], &input)?;
        }
        Ok(input)
    }

    /// Has a right solution answer the cases that have no answer yet, as far as it can.
    fn add_answers(&self, cases: &mut [ForeignCase]) -> Result<()> {
        let solution = LazyCell::new(|| solution(self.workspace, self.archived));
        let sources =
            self.archived.solutions().iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
        for case in cases.iter_mut().filter(|case| case.answer.is_none()) {
            let input = match &case.input {
                Content::Text(text) => text.clone().into_bytes(),
                Content::File(file) => text::read(file)?,
            };
            let (name, answer) =
                (case.name.as_deref().unwrap_or_default(), self.answer_file(&sources, &input));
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

    fn answer_file(&self, solutions: &[Vec<u8>], input: &[u8]) -> PathBuf {
        self.cache.join(fingerprint((solutions, input))).with_extension("out")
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
