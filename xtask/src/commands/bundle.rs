//! `cargo xtask bundle`: a problem as one file, proven before it is written.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValue;

use super::choice;
use super::failures::Failures;
use super::features::FeatureOptions;
use crate::bundler::Minify;
use crate::destination::Destination;
use crate::judges::{Fact, Judge, Judges, Language, judge_of};
use crate::submission::{Submission, SubmissionRequest, clipboard};
use crate::ui::{note, status, style, warn};
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// A package, a binary or its source file [default: the one in whose folder you are]
    problem: Option<String>,

    /// Bundle every problem
    #[arg(long, conflicts_with_all = ["problem", "output", "copy"])]
    all: bool,

    /// Where to write; `-` is standard output [default: target/submissions/<PROBLEM>.rs or .js]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace a file that xtask did not write, or that was edited since
    #[arg(long)]
    force: bool,

    /// The judge to submit to, from `cargo xtask judges` [default: the problem's own]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// The file's language; `js` holds the solver as WebAssembly
    #[arg(long, value_enum, default_value = "rust", ignore_case = true)]
    lang: Language,

    /// Also put the submission on the clipboard
    #[arg(long)]
    copy: bool,

    /// Drop comments and needless white space; with `libs`, only in the libraries
    #[arg(long, value_name = "libs")]
    minify: Option<Option<String>>,

    /// Keep the doc comments of libraries
    #[arg(long)]
    keep_docs: bool,

    /// Keep unused code
    #[arg(long)]
    no_shake: bool,

    /// Write the file without compiling it alone and running its cases
    #[arg(long)]
    no_check: bool,

    /// Compile the file alone, but do not run its cases
    #[arg(long)]
    no_run: bool,

    #[command(flatten)]
    features: FeatureOptions,
}

impl Args {
    /// The problem's name, and what to minify. The word after `--minify` may be either one.
    fn problem_and_minify(&self, workspace: &Workspace) -> Result<(Option<&str>, Option<Minify>)> {
        let problem = self.problem.as_deref();
        let lacks_problem = problem.is_none() && !self.all;
        match self.minify.as_ref().map(Option::as_deref) {
            None => Ok((problem, None)),
            Some(None) => Ok((problem, Some(Minify::Everything))),
            Some(Some("libs")) if !lacks_problem || workspace.problem("libs").is_err() => {
                Ok((problem, Some(Minify::Libraries)))
            }
            Some(name) if lacks_problem => Ok((name, Some(Minify::Everything))),
            Some(Some(word)) => bail!("`--minify` takes `libs` or nothing, but got `{word}`"),
        }
    }
}

impl clap::ValueEnum for Language {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let [name, alias] = self.names();
        Some(PossibleValue::new(name).alias(alias))
    }
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let (name, minify) = args.problem_and_minify(workspace)?;
    let judges = Judges::of(workspace)?;
    let chosen = args.judge.as_deref().map(|name| judges.named(name)).transpose()?;
    let submit = |problem: &Problem| {
        let own = if chosen.is_none() { judge_of(workspace, problem)? } else { None };
        let request = SubmissionRequest {
            workspace,
            problem,
            judge: chosen.or(own.as_ref()),
            language: args.lang,
            keep_unused: args.no_shake,
            remove_idle: !args.no_check,
            keep_docs: args.keep_docs,
            minify,
            run_cases: !args.no_run,
        };
        submit(request, args).with_context(|| problem.name.clone())
    };
    if !args.all {
        let problem = choice::problem(workspace, name)?;
        return submit(&args.features.applied_to(problem)?);
    }

    let mut problems = workspace.problems()?;
    ensure!(!problems.is_empty(), "the workspace has no binary to bundle");
    args.features.apply_to_each(&mut problems)?;
    let mut failures = Failures::default();
    problems.iter().for_each(|problem| failures.record(problem, submit(problem)));
    failures.ensure_none(problems.len())
}

fn submit(request: SubmissionRequest, args: &Args) -> Result<()> {
    let SubmissionRequest { workspace, problem, language, .. } = request;
    let usual = || workspace.submission_path(problem, language.extension());
    let path = args.output.clone().unwrap_or_else(usual);
    let submission = Submission::new(request)?;
    let sources = &submission.bundle.sources;
    let destination =
        Destination { workspace, path: &path, option: "-o", force: args.force, sources };
    destination.check(Some(submission.text()))?;
    submission.warnings().into_iter().for_each(warn);
    let size = submission.measure()?;
    let proof = if args.no_check { "not checked".into() } else { submission.check()?.to_string() };
    destination.write(submission.text())?;

    let name = style(&problem.name).for_stderr().green().bold();
    status(format_args!("{name}: wrote {destination} ({size})\n  {proof}"));
    if let Some(features) = submission.features() {
        status(format_args!("  {features}"));
    }
    if let Some(judge) = request.judge.filter(|judge| !judge.takes(language)) {
        note(wrong_language(judge, problem, args));
    }
    if args.copy {
        clipboard::copy(submission.text()).context("cannot copy it to the clipboard")?;
        status("  copied to the clipboard");
    }
    Ok(())
}

fn wrong_language(judge: &Judge, problem: &Problem, args: &Args) -> String {
    let (name, doubt) = (&judge.name, judge.doubt(Fact::Languages));
    match args.lang {
        Language::Rust if judge.takes(Language::Js) => {
            let flag =
                if args.judge.is_some() { format!(" --judge {name}") } else { String::new() };
            format!(
                "{name} takes no Rust{doubt}; for a file that it takes, run \
                 `cargo xtask bundle {}{flag} --lang js`",
                problem.name
            )
        }
        language => {
            let rule = judge.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
            format!("{name} is not listed as taking {language}{rule}")
        }
    }
}
