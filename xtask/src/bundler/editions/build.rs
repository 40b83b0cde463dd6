//! Compiles the used part of each crate, and keeps what rustc gives for as long as it holds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};

use super::generated::{self, Function};
use super::unit::{Cuts, Unit};
use super::{Patch, RewrittenProgram, SourcePoint};
use crate::bundler::Compiler;
use crate::bundler::plan::Dependency;
use crate::bundler::syntax::crate_marker;
use crate::bundler::table::CrateId;
use crate::compile::{Inputs, Memo};
use crate::files::fingerprint;
use crate::rustc::{self, Compilation, RustVersion, call_chain, code_of, primary_spans};
use crate::ui;

/// Code that follows the sources closely, has their lines, and has no paths for unwinding.
const FLAGS: [&str; 8] = [
    "--crate-type=lib",
    "--emit=metadata,llvm-ir",
    "--cap-lints=allow",
    "-Ccodegen-units=1",
    "-Cdebuginfo=1",
    "-Cno-prepopulate-passes",
    "-Cpanic=abort",
    "-Csymbol-mangling-version=v0",
];

const BORROW_ERRORS: [&str; 6] = ["E0499", "E0502", "E0505", "E0506", "E0597", "E0716"];

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// With the migration lints on the way to the bundle's edition.
    OwnEdition,
    BundleEdition,
}

pub struct Builder<'a> {
    program: RewrittenProgram<'a>,
    cuts: Cuts,
    compiler: &'a dyn Compiler,
    compiler_identity: String,
}

/// The crates that have been compiled.
#[derive(Default)]
pub struct Build {
    pub crates: BTreeMap<CrateId, BuiltCrate>,
}

pub struct BuiltCrate {
    pub unit: Unit,
    pub output: Output,
    file_name: String,
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Output {
    compilation: Compilation,
    pub functions: Vec<Function>,
}

/// The first error, and the build up to and including the crate that has it.
pub struct CompileError {
    pub spot: SourcePoint,
    pub message: String,
    /// A temporary that lives too long, or not long enough, may be the cause.
    pub is_of_borrowing: bool,
    pub build: Build,
}

impl<'a> Builder<'a> {
    pub fn new(program: RewrittenProgram<'a>) -> Result<Self> {
        let plan = program.plan;
        let is_too_old = |judges: RustVersion| {
            program.used_crates().any(|id| judges < first_release_with(program.edition_of(id)))
        };
        let is_too_old = plan.compiler.toolchain()?.version.is_some_and(is_too_old);
        let compiler = if is_too_old { &*plan.own_compiler } else { &*plan.compiler };
        let compiler_identity = compiler.identity(program.externs)?;
        Ok(Self { program, cuts: Cuts::new(program), compiler, compiler_identity })
    }

    /// The outer error is for what keeps rustc from running at all.
    pub fn build(&self, side: Side, patches: &[Patch]) -> Result<Result<Build, CompileError>> {
        let mut build = Build::default();
        for id in self.program.used_crates() {
            let built = self.build_crate(id, side, patches, &build)?;
            let has_succeeded = built.output.compilation.has_succeeded();
            build.crates.insert(id, built);
            if !has_succeeded {
                let first = build.errors().next();
                let root = SourcePoint { file: self.program.index.crates[id].file, offset: 0 };
                let spot = first.and_then(|error| build.spot_of(error)).unwrap_or(root);
                let message =
                    first.map_or("rustc gave no reason".into(), |error| error.message.clone());
                let is_of_borrowing = first.is_some_and(|it| BORROW_ERRORS.contains(&code_of(it)));
                return Ok(Err(CompileError { spot, message, is_of_borrowing, build }));
            }
        }
        Ok(Ok(build))
    }

    fn build_crate(
        &self,
        id: CrateId,
        side: Side,
        patches: &[Patch],
        earlier: &Build,
    ) -> Result<BuiltCrate> {
        let RewrittenProgram { plan, externs, .. } = self.program;
        let krate = &plan.crates[id];
        let unit = Unit::new(self.program, &self.cuts, id, patches);
        let name =
            format!("{}-{}", krate.name(), fingerprint((&krate.package.id, id == plan.binary)));
        let file_name = format!("{name}.rs");
        let arguments = self.arguments(id, side, &name, &unit, earlier);
        let recipe = fingerprint((&self.compiler_identity, &arguments, &unit.text));
        // Nothing depends on the solver, so each edit of it can take the last one's place.
        let version = if id == plan.binary {
            fingerprint((side == Side::OwnEdition, self.program.edition_of(id).as_str()))
        } else {
            recipe.clone()
        };
        let folder = plan.target_dir.join("xtask/editions").join(format!("{name}-{version}"));
        let memo = Memo::open(folder.clone(), recipe)?;
        if let Some(output) = memo.recall() {
            return Ok(BuiltCrate { unit, output, file_name, folder });
        }

        fs::write(memo.path(&file_name), &unit.text)
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        let mut rustc = self.compiler.rustc(externs)?;
        rustc.current_dir(&folder).arg(&file_name).args(arguments);
        rustc.args(
            earlier.crates.values().map(|other| format!("-Ldependency={}", other.folder.display())),
        );
        let work = format!("comparing the editions of `{}`", krate.package.name);
        let compilation = ui::announce_if_slow(&work, || rustc::compile(&mut rustc))?;
        let mut output = Output { compilation, functions: Vec::new() };
        if output.compilation.has_succeeded() {
            let path = memo.path(&format!("{}.ll", krate.name()));
            let code = fs::read(&path).context("rustc did not write the code that it generated")?;
            let is_ours = |file: &str| file == file_name || earlier.unit_named(file).is_some();
            output.functions = generated::read(&String::from_utf8_lossy(&code), &is_ours);
            let _ = fs::remove_file(path);
        }
        if output.compilation.is_about_the_code() {
            memo.keep(Inputs::default(), &output);
        }
        Ok(BuiltCrate { unit, output, file_name, folder })
    }

    fn arguments(
        &self,
        id: CrateId,
        side: Side,
        unique_name: &str,
        unit: &Unit,
        earlier: &Build,
    ) -> Vec<String> {
        let (plan, own) = (self.program.plan, self.program.edition_of(id));
        let krate = &plan.crates[id];
        let edition = if side == Side::OwnEdition { own } else { plan.edition };
        let mut arguments = FLAGS.map(String::from).to_vec();
        arguments.push(format!("--edition={edition}"));
        arguments.push(format!("--crate-name={}", krate.name()));
        arguments.push(format!("-Cmetadata={unique_name}"));
        arguments
            .extend(krate.config.features.iter().map(|name| format!("--cfg=feature={name:?}")));
        arguments.extend(krate.config.options.iter().map(|option| format!("--cfg={option}")));
        let steps = [Edition::E2021, Edition::E2024]
            .into_iter()
            .filter(|&step| edition < step && step <= plan.edition);
        arguments.extend(steps.map(|step| format!("--force-warn=rust-{step}-compatibility")));
        let named = krate.dependencies.iter().filter_map(|(name, dependency)| match dependency {
            Dependency::Bundled(used) => Some((name.to_string(), *used)),
            Dependency::Provided(_) => None,
        });
        let marked = earlier.crates.keys().map(|&used| (crate_marker(used), used));
        for (name, used) in named.chain(marked.filter(|(name, _)| unit.text.contains(name))) {
            if let Some(built) = earlier.crates.get(&used) {
                let metadata = built.folder.join(format!("lib{}.rmeta", plan.crates[used].name()));
                arguments.push(format!("--extern={name}={}", metadata.display()));
            }
        }
        arguments
    }
}

fn first_release_with(edition: Edition) -> RustVersion {
    let minor = match edition {
        Edition::E2015 | Edition::E2018 => 31,
        Edition::E2021 => 56,
        _ => 85,
    };
    RustVersion { minor }
}

impl Build {
    /// The unit that rustc calls `path`.
    pub fn unit_named(&self, path: &str) -> Option<&Unit> {
        let name = Path::new(path).file_name()?;
        self.crates.values().find(|built| *built.file_name == *name).map(|built| &built.unit)
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.crates.values().flat_map(|built| &built.output.compilation.diagnostics)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.crates.values().flat_map(|built| built.output.compilation.errors())
    }

    /// Where the errors are that have no code, as those of the parser do not.
    pub fn syntax_errors(&self) -> impl Iterator<Item = SourcePoint> {
        self.errors().filter(|error| error.code.is_none()).filter_map(|error| self.spot_of(error))
    }

    /// Where `diagnostic` points, or else the call of std's macro that it points into.
    fn spot_of(&self, diagnostic: &Diagnostic) -> Option<SourcePoint> {
        call_chain(primary_spans(diagnostic).next()?)
            .find_map(|span| self.unit_named(&span.file_name)?.spot_at(span.byte_start as usize))
    }
}
