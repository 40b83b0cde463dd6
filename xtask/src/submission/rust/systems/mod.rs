//! The check for a judge whose operating system is not this machine's.
//!
//! The program has to run here, yet it should be the judge's program. So it is built with the
//! judge's `cfg`s, and without what only this system has. This machine's own branches are the
//! second choice, for a program that needs what only the judge's system has.

mod mentions;

use std::ops::Range;

use anyhow::{Context, Result, anyhow, ensure};

use mentions::{Kind, Mention, System};

use super::JudgeCompiler;
use super::binary::{Binary, Goal};
use crate::bundler::{Bundle, Compiler};
use crate::judges::JudgeBuild;
use crate::rustc::{Compilation, code_of, primary_spans};
use crate::submission::SubmissionRequest;
use crate::submission::diagnostics::CompileError;
use crate::ui;

/// rustc's codes for a name that it cannot find, `main` included.
const MISSING_NAME: [&str; 7] = ["E0405", "E0412", "E0422", "E0425", "E0432", "E0433", "E0601"];

/// What this machine could make of a bundle.
pub enum Compiled {
    Runnable(Binary),
    /// It builds on the judge's system alone. The text says what was checked in spite of that.
    NotRunnable(String),
}

/// Compiles `bundle` with `flags`, as much like the judge as this machine allows.
pub fn compile(
    request: &SubmissionRequest,
    compiler: &JudgeCompiler,
    bundle: &Bundle,
    flags: &[String],
) -> Result<Compiled> {
    let plain = || {
        Binary::compile(request, compiler, bundle, Goal::Program { flags }).map(Compiled::Runnable)
    };
    let Some(target) = other_target(&compiler.build)? else { return plain() };
    let is_type_checked = compiler.toolchain()?.has_std_for(target).with_context(|| {
        format!("Cargo.toml: [workspace.metadata.judges.{}]: `target`", compiler.judge().name)
    })?;
    if is_type_checked {
        let goal = Goal::TypeCheck { target: Some(target) };
        let compiled = Binary::compile(request, compiler, bundle, goal);
        compiled.with_context(|| format!("for {target}"))?;
    }
    let Some(system) = other_system(&compiler.build)? else { return plain() };
    let mentions = mentions::find(&bundle.text)?;
    ForeignBuild { request, compiler, bundle, flags, target, system, mentions, is_type_checked }
        .compile()
}

/// Begins the build that [`compile`] would try first.
pub fn start_early(compiler: &JudgeCompiler, bundle: &Bundle, flags: &[String]) -> Result<()> {
    let Some(system) = other_system(&compiler.build)? else {
        return Binary::start_early(compiler, bundle, flags);
    };
    let disguised = Disguised::new(bundle, flags, &system, &mentions::find(&bundle.text)?);
    Binary::start_early(compiler, &disguised.bundle, &disguised.flags)
}

/// Whether the judge has another system than this machine, and any of the `sources` asks which.
pub fn differ_for(sources: &[String], build: &JudgeBuild) -> Result<bool> {
    let asks = |source: &String| mentions::find(source).is_ok_and(|found| !found.is_empty());
    Ok(other_target(build)?.is_some() && sources.iter().any(asks) && other_system(build)?.is_some())
}

/// The judge's target, unless it is this machine's or the judge names none.
fn other_target(build: &JudgeBuild) -> Result<Option<&str>> {
    let Some(target) = build.judge.target.as_deref() else { return Ok(None) };
    Ok((target != build.toolchain()?.host()?).then_some(target))
}

/// The judge's system, unless it is this machine's.
fn other_system(build: &JudgeBuild) -> Result<Option<System>> {
    let Some(target) = other_target(build)? else { return Ok(None) };
    let toolchain = build.toolchain()?;
    let system = System::of_target(toolchain, target)?;
    Ok((system != System::of_target(toolchain, toolchain.host()?)?).then_some(system))
}

/// What makes this machine's rustc build the branches of another system.
struct Disguised {
    bundle: Bundle,
    flags: Vec<String>,
}

impl Disguised {
    fn new(bundle: &Bundle, flags: &[String], system: &System, mentions: &[Mention]) -> Self {
        let mut bundle = bundle.clone();
        bundle.text = system.disguise(&bundle.text, mentions);
        Self { bundle, flags: flags.iter().cloned().chain(system.arguments()).collect() }
    }
}

/// One bundle for another system than this machine's.
struct ForeignBuild<'a> {
    request: &'a SubmissionRequest<'a>,
    compiler: &'a JudgeCompiler,
    bundle: &'a Bundle,
    flags: &'a [String],
    target: &'a str,
    system: System,
    mentions: Vec<Mention>,
    /// Whether rustc has accepted the bundle for the target itself.
    is_type_checked: bool,
}

/// Where rustc found an error, and of which kind.
#[derive(PartialEq)]
struct Fault {
    code: String,
    range: Range<usize>,
}

impl ForeignBuild<'_> {
    fn compile(&self) -> Result<Compiled> {
        let disguised = Disguised::new(self.bundle, self.flags, &self.system, &self.mentions);
        let error = match self.compile_with(&disguised.bundle, &disguised.flags) {
            Ok(binary) => return Ok(Compiled::Runnable(binary)),
            Err(error) => error,
        };

        let Some(compilation) = CompileError::behind(&error) else { return Err(error) };
        let (faults, linker_output) = (faults_of(compilation), compilation.linker_output());
        let is_blamed = |mention: &&Mention| match mention.kind {
            Kind::Cfg => false,
            Kind::OsModule => faults.iter().any(|fault| fault.is_at(mention)),
            Kind::UnixFunction => linker_output
                .as_ref()
                .is_some_and(|said| said.contains(&mentions::renamed(&mention.word))),
        };
        let blamed = Vec::from_iter(self.mentions.iter().filter(is_blamed));
        if let Some(lacking) = blamed.iter().find(|mention| !self.system.has(mention)) {
            return Err(self.refusal(lacking));
        }
        match blamed.first() {
            Some(needed) => self.compile_own_branches(&self.describe(needed), &faults),
            None if linker_output.is_some() && self.calls_foreign_functions() => {
                self.compile_own_branches("a function that does not link here", &faults)
            }
            None => Err(error),
        }
    }

    /// The judge's branches cannot run here because of `obstacle`, which gave the `judges_faults`.
    fn compile_own_branches(&self, obstacle: &str, judges_faults: &[Fault]) -> Result<Compiled> {
        let (judge, target) = (&self.compiler.judge().name, self.target);
        let warn = |consequence: &str| {
            let extent = match self.is_type_checked {
                true => "was only type-checked".into(),
                false => {
                    format!("was not checked (`rustup target add {target}` would type-check it)")
                }
            };
            ui::warn(format!(
                "the code for {judge} uses {obstacle}, so it {extent}; {consequence}"
            ));
        };
        let error = match self.compile_with(self.bundle, self.flags) {
            Ok(binary) => {
                warn("the cases run the code for this machine's system");
                return Ok(Compiled::Runnable(binary));
            }
            Err(error) => error,
        };
        // A name may be missing here only because it is the judge's system's. One that both builds
        // miss is a mistake, and so is any other kind of error.
        let is_excused = |fault: &Fault| {
            let is_missing_name =
                fault.code.is_empty() || MISSING_NAME.contains(&fault.code.as_str());
            self.mentions
                .iter()
                .any(|mention| mention.kind == Kind::OsModule && fault.is_at(mention))
                || is_missing_name && !judges_faults.contains(fault)
        };
        if !self.is_type_checked {
            let Some(compilation) = CompileError::behind(&error) else { return Err(error) };
            let faults = faults_of(compilation);
            let is_explained = !faults.is_empty() || compilation.linker_output().is_some();
            if !is_explained || !faults.iter().all(is_excused) {
                return Err(error);
            }
        }
        ensure!(
            self.is_type_checked,
            "the file builds for {target} alone, since it uses {obstacle}, so nothing of it can be \
             checked here; `rustup target add {target}` lets it be type-checked, and --no-check \
             writes it as it is"
        );
        warn("the file has no code for this machine's system");
        Ok(Compiled::NotRunnable(format!("only type-checked: it runs on {target} alone")))
    }

    fn compile_with(&self, bundle: &Bundle, flags: &[String]) -> Result<Binary> {
        Binary::compile(self.request, self.compiler, bundle, Goal::Program { flags })
    }

    fn calls_foreign_functions(&self) -> bool {
        self.bundle.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == "extern")
    }

    fn refusal(&self, lacking: &Mention) -> anyhow::Error {
        let (judge, target) = (&self.compiler.judge().name, self.target);
        anyhow!(
            "{judge} compiles for {target}, which does not have {}; put it under a `cfg`, with \
             other code for that system",
            self.describe(lacking)
        )
    }

    /// `` `std::os::unix` (src/main.rs:3) ``.
    fn describe(&self, mention: &Mention) -> String {
        let path = if mention.kind == Kind::OsModule { "std::os::" } else { "" };
        let place = self.bundle.locate(mention.range.start).map(|place| format!(" ({place})"));
        format!("`{path}{}`{}", mention.word, place.unwrap_or_default())
    }
}

impl Fault {
    fn is_at(&self, mention: &Mention) -> bool {
        matches!(self.code.as_str(), "E0432" | "E0433") && self.range.contains(&mention.range.start)
    }
}

fn faults_of(compilation: &Compilation) -> Vec<Fault> {
    let faults = compilation.errors().flat_map(|error| {
        primary_spans(error).map(|span| Fault {
            code: code_of(error).into(),
            range: span.byte_start as usize..span.byte_end as usize,
        })
    });
    faults.collect()
}
