//! Turns a bundle into what one judge accepts, and proves it.
//!
//! A [`SubmissionRequest`] becomes a [`Submission`], which is measured against the judge's limit
//! and checked.

mod cases;
pub mod clipboard;
mod diagnostics;
mod js;
mod large_inputs;
mod leetcode;
mod room;
mod rust;
mod solver;

use std::sync::Arc;
use std::thread;

use anyhow::{Result, bail};

pub use cases::Proof;
pub use rust::JudgeCompiler;
pub use solver::{Solver, SolverOptions};

use self::leetcode::LeetCodeJudge;
use crate::bundler::{self, Bundle, Census, Compiler, Forecast, Likeness, Margin, Minify, Options};
use crate::files::fingerprint;
use crate::judges::{Fact, Judge, Language, Unit};
use crate::rustc::Toolchain;
use crate::ui::{announce_if_slow, grouped};
use crate::workspace::{LOCAL_FEATURE, Problem, Workspace};

/// What to make, and for whom.
#[derive(Clone, Copy)]
pub struct SubmissionRequest<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub judge: Option<&'a Judge>,
    pub language: Language,
    pub keep_unused: bool,
    /// Whether rustc is asked what else is unused, which takes a few runs of it.
    pub remove_idle: bool,
    /// Whether libraries keep their doc comments.
    pub keep_docs: bool,
    pub minify: Option<Minify>,
    /// Whether the check runs the cases once the file has compiled.
    pub run_cases: bool,
}

/// A file for a judge, not checked yet.
pub struct Submission<'a> {
    request: SubmissionRequest<'a>,
    compiler: Arc<JudgeCompiler>,
    /// The Rust file: the submission itself, or what its script was compiled from.
    pub bundle: Bundle,
    script: Option<js::Script>,
    /// For LeetCode, the bundle without the part that stands in for the judge.
    solution: Option<String>,
}

impl<'a> Submission<'a> {
    /// These are the steps from a problem's sources to the file that is handed in.
    pub fn new(request: SubmissionRequest<'a>) -> Result<Self> {
        let SubmissionRequest { workspace, problem, language, .. } = request;
        let leetcode = LeetCodeJudge::of(&request)?;
        let compiler = JudgeCompiler::with_leetcode(workspace, request.judge, language, leetcode);
        let options = request.bundler_options(&compiler);

        let attempt = thread::scope(|scope| {
            // Finding the compiler takes a few processes, which need not wait for the sources.
            if request.remove_idle {
                scope.spawn(|| drop(compiler.toolchain().and_then(Toolchain::description)));
            }
            bundler::bundle(workspace, problem, &options)
        });
        let mut bundle = rust::settle_releases(&request, &compiler, attempt, |provided| {
            bundler::bundle(workspace, problem, &Options { provided, ..options.clone() })
        })?;
        if let Some(leetcode) = &compiler.leetcode {
            bundle = leetcode.without_own_definitions(bundle)?;
        }
        let bundle = request.without_idle_code(bundle, &compiler, &options)?;
        let bundle = request.laid_out(&bundle, compiler.judge())?;
        let script = (language == Language::Js).then(|| js::Script::new(&request, &bundle));
        let solution =
            compiler.leetcode.as_ref().map(|_| LeetCodeJudge::file(&bundle)).transpose()?;
        Ok(Self { request, compiler, script: script.transpose()?, solution, bundle })
    }

    pub fn text(&self) -> &str {
        let script = self.script.as_ref().map(|script| &script.text);
        script.or(self.solution.as_ref()).unwrap_or(&self.bundle.text)
    }

    /// What the user should know even if the check is skipped.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.bundle.warnings.clone();
        if let Some(script) = &self.script {
            warnings.extend_from_slice(&script.warnings);
        }
        warnings
    }

    /// The line of the report that names the solver's features, if any is on.
    pub fn features(&self) -> Option<String> {
        let problem = self.request.problem;
        let features = problem.features().without_default_local(&problem.package);
        let mut names = features.turned_on(&problem.package);
        names.retain(|name| {
            name != "default" && (name != LOCAL_FEATURE || problem.asks_for_local())
        });
        names.extend(problem.features().listed.into_iter().filter(|entry| entry.contains('/')));
        (!names.is_empty()).then(|| format!("features: {}", Vec::from_iter(names).join(", ")))
    }

    /// The size, beside the judge's limit where that is known. Fails if it is over the limit.
    pub fn measure(&self) -> Result<String> {
        let Some(judge @ &Judge { source_limit: Some(limit), source_limit_unit: unit, .. }) =
            self.request.judge
        else {
            return Ok(Unit::Bytes.show(self.text().len()));
        };
        let size = unit.measure(self.text());
        let (name, doubt) = (&judge.name, judge.doubt(Fact::SourceLimit));
        let (shown, shown_limit) = (unit.show(size), grouped(limit));
        if size <= limit {
            return Ok(format!("{shown}, within {name}'s limit of {shown_limit}{doubt}"));
        }
        let advice = if self.request.minify == Some(Minify::Everything) {
            "even with --minify".into()
        } else {
            let minified = Submission::new(SubmissionRequest {
                minify: Some(Minify::Everything),
                ..self.request
            })?;
            let size = unit.measure(minified.text());
            let verdict = if size <= limit { "would fit" } else { "would not fit either" };
            format!("with --minify it {verdict}, at {}", unit.show(size))
        };
        bail!("the file has {shown}, over {name}'s limit of {shown_limit}{doubt}; {advice}")
    }

    /// Counts the functions of the Rust file, and those of them that never run.
    pub fn census(&self) -> Result<Census> {
        self.bundle.census(&self.compiler.options())
    }

    /// Builds and runs the file alone, as the judge would.
    pub fn check(&self) -> Result<Proof> {
        match &self.script {
            Some(script) => {
                let proof = js::check(&self.request, script)?;
                large_inputs::confirm(&self.request, script, proof)
            }
            None => rust::check(&self.request, &self.compiler, &self.bundle),
        }
    }
}

impl SubmissionRequest<'_> {
    fn bundler_options(&self, compiler: &Arc<JudgeCompiler>) -> Options {
        let own_rust = Judge { rust_version: None, rustc: None, ..compiler.judge().clone() };
        Options {
            own_compiler: JudgeCompiler::with_leetcode(
                self.workspace,
                Some(&own_rust),
                self.language,
                compiler.leetcode.clone(),
            ),
            edition: Some(compiler.judge().edition_for(self.problem.binary.edition)),
            keep_unused: self.keep_unused,
            keep_docs: self.keep_docs,
            ..compiler.options()
        }
    }

    fn without_idle_code(
        &self,
        bundle: Bundle,
        compiler: &JudgeCompiler,
        options: &Options,
    ) -> Result<Bundle> {
        if !self.remove_idle || self.keep_unused {
            return Ok(bundle);
        }
        let likeness = match (self.language, compiler.judge().rust_version) {
            (Language::Js, _) => Likeness::SameBuild,
            (_, Some(theirs)) if compiler.toolchain()?.version != Some(theirs) => {
                Likeness::OtherRelease
            }
            _ => Likeness::SameRelease,
        };
        let folder =
            fingerprint((&self.problem.name, &compiler.judge().name, self.language.extension()));
        let memory = self.workspace.state_dir().join("idle").join(folder);
        let early_check = EarlyCheck { request: self, compiler };
        announce_if_slow("looking for code that never runs", || {
            bundle.without_idle_code(options, likeness, memory, &early_check)
        })
    }

    /// Indents the modules, unless that alone would take the file over the judge's limit.
    fn laid_out(&self, bundle: &Bundle, judge: &Judge) -> Result<Bundle> {
        let lay_out = |margin| match self.minify.filter(|_| self.language == Language::Rust) {
            Some(Minify::Everything) => {
                bundle.laid_out(Margin::Flush)?.minified(Minify::Everything)
            }
            Some(Minify::Libraries) => bundle.laid_out(margin)?.minified(Minify::Libraries),
            None => bundle.laid_out(margin),
        };
        let indented = lay_out(Margin::Indented)?;
        if fits(judge, &indented.text) {
            return Ok(indented);
        }
        let mut flush = lay_out(Margin::Flush)?;
        if !fits(judge, &flush.text) {
            return Ok(indented);
        }
        let name = &judge.name;
        flush.warnings.push(format!(
            "modules are not indented, as the file would then be over {name}'s limit"
        ));
        Ok(flush)
    }
}

/// Builds the file that is expected, while rustc is still being asked what is idle.
struct EarlyCheck<'a> {
    request: &'a SubmissionRequest<'a>,
    compiler: &'a JudgeCompiler,
}

impl Forecast for EarlyCheck<'_> {
    fn expect(&self, bundle: &Bundle) {
        let Self { request, compiler } = self;
        if request.language == Language::Rust
            && let Ok(bundle) = request.laid_out(bundle, compiler.judge())
        {
            // Whatever fails here fails again in the check itself, which reports it.
            let _ = rust::start_check(request, compiler, &bundle);
        }
    }

    fn withdraw(&self) {
        rust::cancel_check(self.compiler);
    }
}

fn fits(judge: &Judge, text: &str) -> bool {
    judge.source_limit.is_none_or(|limit| judge.source_limit_unit.measure(text) <= limit)
}
