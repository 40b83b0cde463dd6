//! Each problem that has a folder in `xtask/bench`, measured as its bundle.
//!
//! The folder holds `plan.json`, a plain solution `plain.rs`, and `input.rs`, which prints an input
//! for the sizes in its arguments.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::race::{Measured, race};
use super::table::{Table, Target, size, time};
use super::{Bench, Scope, output_of};
use crate::bundler::{self, Edition};
use crate::judges::Language;
use crate::submission::JudgeCompiler;
use crate::workspace::Problem;

const MOST_TIMES_FOR_TENFOLD: f64 = 12.0;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct SolverTargets {
    /// The judge's largest input.
    judge: Workload,
    most_times_floor: f64,
    large: Workload,
    least_times_faster: f64,
    onefold: Workload,
    tenfold: Workload,
}

#[derive(Deserialize)]
struct Workload {
    label: String,
    sizes: Vec<u64>,
}

/// A problem's programs, built.
pub struct Solver {
    name: String,
    plan: SolverTargets,
    ours: PathBuf,
    plain: PathBuf,
    input_maker: PathBuf,
}

/// Builds the problem that the user named, or else each problem that has a plan.
pub fn build(bench: &Bench, scope: &Scope) -> Result<Vec<Solver>> {
    let is_measured = |problem: &&Problem| {
        !scope.is_whole_workspace || bench.folder().join(&problem.name).is_dir()
    };
    scope.problems.iter().filter(is_measured).map(|problem| Solver::build(bench, problem)).collect()
}

pub fn against_baselines(bench: &Bench, solvers: &[Solver]) -> Result<Vec<Table>> {
    let floor = bench.compile(&bench.folder().join("floor.rs"), "floor")?;
    let mut at_judge = Table::new(
        "Solvers at the judge's largest input",
        &["problem", "input", "ours", "floor", "plain", "ours ÷ floor"],
    );
    let mut at_large = Table::new(
        "Solvers at a large input",
        &[
            "problem",
            "input",
            "ours",
            "plain",
            "plain ÷ ours",
            "input file",
            "peak",
            "plain's peak",
        ],
    );
    for solver in solvers {
        let Solver { name, plan, .. } = solver;
        let input = solver.input(bench, &plan.judge)?;
        let runs = race(
            &[&|| run(&solver.ours, &input), &|| run(&solver.plain, &input), &|| {
                run(&floor, &input)
            }],
            bench.patience,
        )?;
        let (ours, plain, floor) = (&runs[0], &runs[1], &runs[2]);
        solver.compare(&plan.judge, ours, plain)?;
        let ratio = Target::AtMost(plan.most_times_floor).judge(ours.times(floor));
        let label = &plan.judge.label;
        at_judge.add([name, label, &time(ours.time), &time(floor.time), &time(plain.time), &ratio]);

        let input = solver.input(bench, &plan.large)?;
        let runs =
            race(&[&|| run(&solver.ours, &input), &|| run(&solver.plain, &input)], bench.patience)?;
        let (ours, plain) = (&runs[0], &runs[1]);
        solver.compare(&plan.large, ours, plain)?;
        at_large.add([
            name,
            &plan.large.label,
            &time(ours.time),
            &time(plain.time),
            &Target::AtLeast(plan.least_times_faster).judge(plain.times(ours)),
            &size(input.metadata()?.len()),
            &size(ours.peak_memory),
            &size(plain.peak_memory),
        ]);
    }
    Ok(vec![at_judge, at_large])
}

pub fn scaling(bench: &Bench, solvers: &[Solver]) -> Result<Table> {
    let mut table = Table::new(
        "Solvers on ten times the work",
        &["problem", "from", "time", "to", "time", "ratio", "peaks"],
    );
    for solver in solvers {
        let Solver { name, plan: SolverTargets { onefold, tenfold, .. }, ours, plain, .. } = solver;
        let inputs = [solver.input(bench, onefold)?, solver.input(bench, tenfold)?];
        let runs = race(&[&|| run(ours, &inputs[0]), &|| run(ours, &inputs[1])], bench.patience)?;
        let (small, large) = (&runs[0], &runs[1]);
        solver.compare(onefold, small, &run(plain, &inputs[0])?)?;
        solver.compare(tenfold, large, &run(plain, &inputs[1])?)?;
        table.add([
            name,
            &onefold.label,
            &time(small.time),
            &tenfold.label,
            &time(large.time),
            &Target::AtMost(MOST_TIMES_FOR_TENFOLD).judge(large.times(small)),
            &format!("{}, {}", size(small.peak_memory), size(large.peak_memory)),
        ]);
    }
    Ok(table)
}

fn run(program: &Path, input: &Path) -> Result<Measured> {
    Measured::once(Command::new(program), Some(input))
}

impl Solver {
    fn build(bench: &Bench, problem: &Problem) -> Result<Self> {
        let name = &problem.name;
        let folder = bench.folder().join(name);
        let plan_file = folder.join("plan.json");
        let read_plan = || anyhow::Ok(serde_json::from_slice(&fs::read(&plan_file)?)?);
        let plan = read_plan()
            .with_context(|| format!("cannot read {}", bench.workspace.display(&plan_file)))?;

        let mut options = JudgeCompiler::new(bench.workspace, None, Language::Rust).options();
        options.edition = Some(Edition::E2021);
        let bundle = bench.scratch.join("bundle.rs");
        fs::write(&bundle, bundler::bundle(bench.workspace, problem, &options)?.text)?;
        Ok(Self {
            name: name.clone(),
            plan,
            ours: bench.compile(&bundle, name)?,
            plain: bench.compile(&folder.join("plain.rs"), &format!("{name}-plain"))?,
            input_maker: bench.compile(&folder.join("input.rs"), &format!("{name}-input"))?,
        })
    }

    fn input(&self, bench: &Bench, workload: &Workload) -> Result<PathBuf> {
        let sizes: Vec<_> = workload.sizes.iter().map(u64::to_string).collect();
        let path = bench.scratch.join(format!("{}-{}.in", self.name, sizes.join("-")));
        output_of(Command::new(&self.input_maker).args(sizes).stdout(File::create(&path)?))?;
        Ok(path)
    }

    fn compare(&self, workload: &Workload, ours: &Measured, plain: &Measured) -> Result<()> {
        let (name, label, ours, plain) = (&self.name, &workload.label, &ours.stdout, &plain.stdout);
        ensure!(ours == plain, "{name} at {label} answers {ours}, but the plain solution {plain}");
        Ok(())
    }
}
