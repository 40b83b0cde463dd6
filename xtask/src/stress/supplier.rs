//! Where the inputs of a run come from.

use anyhow::{Result, anyhow, bail, ensure};
use fastrand::Rng;

use super::session::StressSession;
use crate::archive;
use crate::inputs::{
    self, Deviations, Generator, HelperJob, InputDraft, InputSpec, Inventor, NothingToGoBy,
    Pattern, Recipe, Standing,
};
use crate::workspace::HelperChoice;

pub enum Supplier {
    Generator(Box<Generator>),
    Inventor(Box<Inventor>),
}

/// An input, with what it was made from.
#[derive(Clone)]
pub enum Candidate {
    Generated { recipe: Recipe, input: Vec<u8> },
    Invented { draft: InputDraft, deviations: Deviations },
}

/// Which inputs a part of the search may try.
#[derive(Clone, Copy)]
pub struct SearchScope {
    /// Whether they may be unlike all samples, where no statement says that they may.
    pub is_daring: bool,
    /// Whether all values stay close to zero.
    pub is_small: bool,
}

impl Candidate {
    pub fn input(&self) -> &[u8] {
        match self {
            Self::Generated { input, .. } => input,
            Self::Invented { draft, .. } => &draft.input,
        }
    }
}

impl Supplier {
    pub fn of(session: &StressSession) -> Result<Self> {
        let StressSession { workspace, problem, ref limits, options, .. } = *session;
        if let Some(generator) = Generator::of(workspace, problem, options.generator, limits)? {
            return Ok(Self::Generator(Box::new(generator)));
        }
        let remedy =
            inputs::advice_on_inputs(workspace, problem, "state its `input` in the manifest");
        let (name, has_text) = (&problem.name, problem.facts.input.is_some());
        ensure!(
            has_text || !session.judging.is_interactive(),
            "`{name}` is interactive, and has no generator; {remedy}"
        );
        match Inventor::of(workspace, problem, *limits) {
            Ok(inventor) => Ok(Self::Inventor(Box::new(inventor))),
            Err(error) if !error.is::<NothingToGoBy>() => Err(error),
            Err(error) => match Self::untouched_generator(session)? {
                Some(generator) => Ok(Self::Generator(Box::new(generator))),
                None => bail!(NothingToGoBy(anyhow!(
                    "`{name}` has no generator, and {error}; {remedy}"
                ))),
            },
        }
    }

    /// The generators of the problem's archive, unless the command line names one.
    pub fn of_archive(session: &StressSession) -> Vec<Self> {
        let StressSession { workspace, problem, ref limits, options, .. } = *session;
        let archived = problem.archived.iter().filter(|_| options.generator.is_none());
        let programs = archived.flat_map(|archived| archive::generators(workspace, archived));
        programs
            .map(|it| Self::Generator(Box::new(Generator::new(it, limits).without_size())))
            .collect()
    }

    /// The inputs that `new`'s generator prints may be just what a brute force was written for.
    fn untouched_generator(session: &StressSession) -> Result<Option<Generator>> {
        let StressSession { workspace, problem, ref limits, .. } = *session;
        let has_brute =
            HelperJob::Brute.example(problem)?.is_some_and(|it| !HelperJob::Brute.is_untouched(it));
        let is_allowed = matches!(problem.facts.generator, HelperChoice::Example);
        let Some(example) =
            HelperJob::Generator.example(problem)?.filter(|_| has_brute && is_allowed)
        else {
            return Ok(None);
        };
        Ok(Some(Generator::new(
            inputs::build_example(workspace, problem, example, limits)?,
            limits,
        )))
    }

    /// A validator refuses what is illegal, so every rule that was only noticed is also tried broken.
    pub fn trust_the_validator(&mut self) {
        let Self::Inventor(inventor) = self else { return };
        for rule in inventor.schema.rules.iter_mut().filter(|it| it.standing == Standing::Evident) {
            rule.standing = Standing::Doubtful;
        }
    }

    /// Whether a daring search would try any input that a careful one does not.
    pub fn has_doubts(&self) -> bool {
        let Self::Inventor(inventor) = self else { return false };
        inventor.schema.guessed().next().is_some() || !inventor.doubtful_rules().is_empty()
    }

    /// Input number `index` of the run. Sizes climb from 1 to the largest, again and again.
    pub fn nth(
        &self,
        session: &StressSession,
        index: usize,
        scope: SearchScope,
    ) -> Result<Candidate> {
        const MOST_STEPS: usize = 50;
        let (seed, max_size) = (session.options.seed, session.options.max_size());
        let inventor = match self {
            Self::Inventor(inventor) => inventor,
            Self::Generator(generator) => {
                let recipe = Recipe::nth(seed, index, max_size);
                return Ok(Candidate::Generated { recipe, input: generator.generate(recipe)? });
            }
        };
        // The climb is slow at first, since a small input has more of its items in each other's way.
        // Each step takes two inputs, and even a short run gets to the top.
        let steps = (session.options.cases / 2).clamp(2, MOST_STEPS);
        let height = (index / 2 % steps) as f64 / (steps - 1) as f64;
        let size = 1 + (f64::from(max_size - 1) * height.powi(3)).ceil() as usize;
        let mut random =
            Rng::with_seed(Rng::with_seed(seed).u64(..).wrapping_add(index as u64)).fork();
        let pattern =
            if scope.is_small || index.is_multiple_of(2) { Pattern::Small } else { Pattern::Mixed };
        let mut spec = InputSpec::fresh(pattern, random.u64(..), size);
        if scope.is_daring {
            let ignores_all = random.u8(..4) > 0;
            spec.deviations.passes_samples = random.u8(..4) > 0;
            spec.deviations.ignored = inventor.doubtful_rules();
            spec.deviations.ignored.retain(|_| ignores_all || random.bool());
        }
        Ok(Candidate::Invented { draft: inventor.invent(&spec)?, deviations: spec.deviations })
    }
}
