//! Turns a bundle into what one judge accepts, and proves it.
//!
//! A [`Request`] becomes a [`Submission`], which is measured against the judge's limit and checked.

mod cases;
pub mod clipboard;
mod diagnostics;
mod features;
mod js;
mod plain_spaces;
mod program;
mod room;
mod rust;

use std::sync::Arc;

use anyhow::{Result, bail};

pub use cases::Proof;
pub use program::Program;
pub use rust::JudgeBuild;

use crate::bundler::{Bundle, Census, Compiler, Likeness, Margin, Minify, Options};
use crate::files::fingerprint;
use crate::judges::{Fact, Judge, Language, Unit};
use crate::ui::{announce_if_slow, grouped};
use crate::workspace::{Problem, Workspace};

/// What to make, and for whom.
#[derive(Clone, Copy)]
pub struct Request<'a> {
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
    request: Request<'a>,
    build: Arc<JudgeBuild>,
    /// The Rust file: the submission itself, or what its script was compiled from.
    pub bundle: Bundle,
    script: Option<js::Script>,
}

impl<'a> Submission<'a> {
    pub fn new(request: Request<'a>) -> Result<Self> {
        let Request { workspace, problem, keep_unused, .. } = request;
        let for_javascript = request.language == Language::Js;
        let build = JudgeBuild::new(workspace, request.rust_judge(), request.language);
        let mut options = build.options();
        options.keep_unused = keep_unused;
        options.keep_docs = request.keep_docs;
        options.edition =
            request.rust_judge().map(|judge| judge.edition_for(problem.binary.edition));
        let mut bundle = rust::bundle(&request, &build, &options)?;
        if request.remove_idle && !keep_unused {
            bundle = request.without_idle_code(&bundle, &build, &options)?;
        }
        let bundle = request.laid_out(&bundle)?;
        let script = for_javascript.then(|| js::Script::new(&request, &bundle)).transpose()?;
        Ok(Self { request, build, bundle, script })
    }

    pub fn text(&self) -> &str {
        self.script.as_ref().map_or(&self.bundle.text, |script| &script.text)
    }

    /// What the user should know even if the check is skipped.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.bundle.warnings.clone();
        if let Some(script) = &self.script {
            warnings.extend_from_slice(&script.warnings);
        }
        warnings.extend(features::warning(self.request.problem));
        warnings
    }

    /// The line of the report that names the solver's features, if any is on.
    pub fn features(&self) -> Option<String> {
        features::summary(self.request.problem)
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
            let minified =
                Submission::new(Request { minify: Some(Minify::Everything), ..self.request })?;
            let size = unit.measure(minified.text());
            let verdict = if size <= limit { "would fit" } else { "would not fit either" };
            format!("with --minify it {verdict}, at {}", unit.show(size))
        };
        bail!("the file has {shown}, over {name}'s limit of {shown_limit}{doubt}; {advice}")
    }

    /// Counts the functions of the Rust file, and those of them that never run.
    pub fn census(&self) -> Result<Census> {
        self.bundle.census(&self.build.options())
    }

    /// Builds and runs the file alone, as the judge would.
    pub fn check(&self) -> Result<Proof> {
        match &self.script {
            Some(script) => js::check(&self.request, script, &self.bundle),
            None => rust::check(&self.request, &self.build, &self.bundle),
        }
    }
}

impl<'a> Request<'a> {
    fn without_idle_code(
        &self,
        bundle: &Bundle,
        build: &JudgeBuild,
        options: &Options,
    ) -> Result<Bundle> {
        let likeness = match (self.language, build.judge.rust_version) {
            (Language::Js, _) => Likeness::SameBuild,
            (_, Some(theirs)) if build.toolchain()?.version != Some(theirs) => {
                Likeness::OtherRelease
            }
            _ => Likeness::SameRelease,
        };
        let folder =
            fingerprint((&self.problem.name, &build.judge.name, self.language.extension()));
        let memory = self.workspace.state_dir().join("idle").join(folder);
        announce_if_slow("asking rustc what is idle", || {
            bundle.without_idle_code(options, likeness, memory)
        })
    }

    /// Indents the modules, unless that alone would take the file over the judge's limit.
    fn laid_out(&self, bundle: &Bundle) -> Result<Bundle> {
        let lay_out = |margin| match self.minify.filter(|_| self.language == Language::Rust) {
            Some(Minify::Everything) => {
                bundle.laid_out(Margin::Flush)?.minified(Minify::Everything)
            }
            Some(Minify::Libraries) => bundle.laid_out(margin)?.minified(Minify::Libraries),
            None => bundle.laid_out(margin),
        };
        let indented = lay_out(Margin::Indented)?;
        let Some(judge) = self.rust_judge().filter(|judge| !fits(judge, &indented)) else {
            return Ok(indented);
        };
        let mut flush = lay_out(Margin::Flush)?;
        if !fits(judge, &flush) {
            return Ok(indented);
        }
        let name = &judge.name;
        flush.warnings.push(format!(
            "modules are not indented, as the file would then be over {name}'s limit"
        ));
        Ok(flush)
    }

    /// The judge, if it is the one to compile the Rust file.
    fn rust_judge(&self) -> Option<&'a Judge> {
        self.judge.filter(|judge| self.language == Language::Rust && judge.takes(Language::Rust))
    }
}

fn fits(judge: &Judge, bundle: &Bundle) -> bool {
    judge.source_limit.is_none_or(|limit| judge.source_limit_unit.measure(&bundle.text) <= limit)
}
