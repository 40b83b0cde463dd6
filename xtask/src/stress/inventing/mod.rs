//! Inputs from the solver's own `parse`, run on a scanner that invents each value.

mod cuts;
pub mod largest;
mod lessons;
mod lines;
mod notes;
mod relations;
mod request;
pub mod search;
mod shrink;
mod survey;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use cargo_metadata::DependencyKind;

use self::lessons::Samples;
use self::notes::{Choice, Site};
use self::request::{Invention, Request, Status};
use super::helpers::{self, Role};
use crate::runner::{Build, Limits, find_cases, text};
use crate::ui;
use crate::workspace::Problem;

/// `problem` with the inventing scanner turned on, if it uses grid-utils.
pub fn with_scanner(problem: &Problem) -> Option<Problem> {
    let mut libraries = problem.package.dependencies.iter();
    let library =
        libraries.find(|it| it.name == "grid-utils" && it.kind == DependencyKind::Normal)?;
    let key = library.rename.as_ref().unwrap_or(&library.name);
    let mut problem = problem.clone();
    problem.facts.features.listed.insert(format!("{key}/invent"));
    Some(problem)
}

/// The solver's inventing build, and all that has been learnt about its `parse`.
#[derive(Clone)]
pub struct Inventor {
    /// On an ordinary input, it is the solver.
    program: PathBuf,
    limits: Limits,
    /// Lines that go ahead of every request.
    lessons: String,
    /// The numbers that decide how much input follows.
    sizes: BTreeSet<Site>,
    /// The numbers that decide the range of later ones.
    bounds: BTreeSet<Site>,
    /// Whether some read has no stated range, and takes its scale from the samples.
    guesses_scale: bool,
}

impl Inventor {
    /// `build` must be of a problem [`with_scanner`].
    pub fn build(build: Build, problem: &Problem, limits: Limits) -> Result<Self> {
        let mut inventor = Self {
            program: build.program_for_many_runs(&limits)?,
            limits,
            lessons: String::new(),
            sizes: BTreeSet::new(),
            bounds: BTreeSet::new(),
            guesses_scale: false,
        };
        let cases = saved_inputs(problem)?;
        ui::with_spinner("studying `parse`", || inventor.study(&cases)).map_err(|error| {
            let remedy = helpers::how_to_add(build.workspace, problem, Role::Generator);
            anyhow::anyhow!("cannot invent inputs for `{}`: {error:#}\n{remedy}", problem.name)
        })?;
        Ok(inventor)
    }

    fn study(&mut self, cases: &[Vec<u8>]) -> Result<()> {
        // What the first look teaches changes how values are noted, so it takes a second.
        self.lessons = self.watch(cases)?.forms();
        let samples = self.watch(cases)?;
        if samples.is_empty() {
            ui::note("no saved case shows where lines break, so each item of a list gets a line");
        }
        self.lessons += &samples.scales_and_words();
        survey::run(self, &samples)?;
        self.lessons += &samples.ceilings(&self.sizes);
        self.lessons += &lines::lessons(&samples, &self.sizes);
        Ok(())
    }

    /// A case that `parse` does not take teaches nothing; `test` is what reports it.
    fn watch(&self, cases: &[Vec<u8>]) -> Result<Samples> {
        let mut notes = Vec::new();
        for case in cases {
            let watched = self.invent(&Request::watch(case))?;
            if watched.status == Status::Parsed {
                notes.push(watched.notes()?);
            }
        }
        Ok(Samples::new(notes))
    }

    fn invent(&self, request: &Request) -> Result<Invention> {
        request.send(&self.program, &self.lessons, &self.limits)
    }

    fn is_size(&self, choice: &Choice) -> bool {
        choice.kind.is_length() || self.sizes.contains(&choice.site)
    }
}

/// The inputs to learn from. What `stress` has saved is left out, so that a seed repeats its run.
fn saved_inputs(problem: &Problem) -> Result<Vec<Vec<u8>>> {
    /// A case at the judge's limits takes long to study, and shows no more than a small one.
    const LARGE: usize = 16 << 10;
    const MOST: usize = 20;
    let cases = find_cases(&problem.testdata)?.into_iter();
    let own = cases.filter(|case| !case.name.starts_with("stress-"));
    let mut inputs = own.map(|case| text::read(&case.input)).collect::<Result<Vec<_>>>()?;
    inputs.sort_by_key(Vec::len);
    let small = inputs.iter().take_while(|input| input.len() <= LARGE).count();
    inputs.truncate(small.clamp(1, MOST));
    Ok(inputs)
}
