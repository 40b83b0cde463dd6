//! Compiles a bundle as the judge does. The last result is cached, so that the same file is never
//! compiled twice; its cases still run every time.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use super::JudgeCompiler;
use super::early::Underway;
use crate::bundler::{Bundle, Compiler};
use crate::compile::{Libraries, Memo};
use crate::rustc::{Compilation, DepInfo, RustVersion};
use crate::submission::SubmissionRequest;
use crate::submission::diagnostics::CompileError;
use crate::submission::room::Room;
use crate::{files, toolchain, ui};

/// The variables that change what rustc makes without the source naming them.
const COMPILER_VARIABLES: [&str; 2] = ["PATH", "RUSTUP_TOOLCHAIN"];

/// The file in the room in which rustc lists what it has read.
const DEP_INFO: &str = "main.d";

/// The lint whose warnings are the result of [`Goal::NewerStd`].
pub const NEWER_STD_LINT: &str = "clippy::incompatible_msrv";

/// What to make of a bundle.
#[derive(Clone, Copy, Hash)]
pub enum Goal<'a> {
    /// A program for this machine, with more flags than the judge's.
    Program { flags: &'a [String] },
    /// Only an answer to whether it compiles, for a target or else for this machine.
    TypeCheck { target: Option<&'a str> },
    /// Only warnings, of the items of std that are newer than this release.
    NewerStd { than: RustVersion },
}

/// A compiled bundle, in a folder of its own.
pub struct Binary {
    pub room: Room,
    pub path: PathBuf,
    pub compilation: Compilation,
}

/// All that is known of a compilation before it starts.
struct Job<'a> {
    bundle: &'a Bundle,
    rustc: Command,
    /// The name of the file that it makes.
    name: String,
    libraries: Libraries,
    /// All that decides what that file holds.
    recipe: String,
}

impl Binary {
    /// Code that does not compile gives a [`CompileError`].
    pub fn compile(
        request: &SubmissionRequest,
        compiler: &JudgeCompiler,
        bundle: &Bundle,
        goal: Goal,
    ) -> Result<Self> {
        let job = Job::new(compiler, bundle, goal)?;
        // An early build of another text ends here, so that it cannot slow the cases down.
        let early = matches!(goal, Goal::Program { .. }).then(|| compiler.early_build.take());
        let early = early.flatten().filter(|early| early.recipe == job.recipe);

        // One command may compile several texts for a problem, and none should evict another.
        let purpose = (&request.problem.name, request.remove_idle, goal, &job.libraries.arguments);
        let folder = format!("checks/{}", files::fingerprint(purpose));
        // A target folder that cannot be written only costs time.
        let memo = Memo::open(request.workspace.state_dir().join(folder), job.recipe.clone()).ok();
        if let Some(memo) = &memo
            && let Some(compilation) = memo.recall::<Compilation>()
        {
            ensure!(compilation.has_succeeded(), CompileError::new(compilation, bundle));
            let room = Room::new()?;
            let path = room.path(&job.name);
            if fs::copy(memo.path(&job.name), &path).is_ok() {
                return Ok(Self { room, path, compilation });
            }
        }

        let (name, mut inputs) = (job.name.clone(), job.libraries.inputs.clone());
        let Underway { rustc, room, .. } = early.map_or_else(|| job.start(), Ok)?;
        let compilation = ui::announce_if_slow("compiling the bundle", || rustc.finish())?;
        let path = room.path(&name);
        if let Some(memo) = memo.filter(|_| compilation.is_about_the_code())
            && (!compilation.has_succeeded() || fs::copy(&path, memo.path(&name)).is_ok())
        {
            let read = DepInfo::read(&room.path(DEP_INFO), &room.path("")).unwrap_or_default();
            inputs.add_dep_info(&read, &room.path(""));
            inputs.add_path(memo.path(&name));
            memo.keep(inputs, &compilation);
        }
        ensure!(compilation.has_succeeded(), CompileError::new(compilation, bundle));
        Ok(Self { room, path, compilation })
    }

    /// Begins the work of [`Self::compile`], which takes it over if it is asked for the same.
    pub fn start_early(compiler: &JudgeCompiler, bundle: &Bundle, flags: &[String]) -> Result<()> {
        compiler.early_build.put(Job::new(compiler, bundle, Goal::Program { flags })?.start()?);
        Ok(())
    }
}

impl<'a> Job<'a> {
    fn new(compiler: &JudgeCompiler, bundle: &'a Bundle, goal: Goal) -> Result<Self> {
        let toolchain = compiler.toolchain()?;
        let mut rustc = match goal {
            Goal::NewerStd { .. } => toolchain.clippy(),
            _ => toolchain.rustc(),
        };
        compiler.build.set_compiler_environment(rustc.arg("-O"));
        let (name, libraries) = match goal {
            Goal::Program { flags } => {
                rustc.args(flags).arg("--emit=link");
                (toolchain::executable("main"), compiler.libraries(&bundle.externs, None)?)
            }
            Goal::TypeCheck { target } => {
                rustc
                    .args(target.map(|target| format!("--target={target}")))
                    .arg("--emit=metadata");
                ("main.rmeta".into(), compiler.libraries(&bundle.externs, target)?)
            }
            Goal::NewerStd { than } => {
                rustc.args(["--emit=metadata", "-Awarnings", "-Aclippy::all"]);
                rustc.args(["--force-warn", NEWER_STD_LINT]);
                // A clippy.toml of the user's could name another release.
                rustc.env("CLIPPY_CONF_DIR", env::temp_dir());
                rustc.env("CARGO_PKG_RUST_VERSION", than.to_string());
                ("main.rmeta".into(), compiler.libraries(&bundle.externs, None)?)
            }
        };
        rustc.args(compiler.platform().cfg_arguments()).args(&libraries.arguments);

        let variables = COMPILER_VARIABLES.map(env::var_os);
        let (description, edition) = (toolchain.description()?, bundle.edition);
        let recipe = format!("{rustc:?} {description} {variables:?} {edition}\n{}", bundle.text);
        Ok(Self { bundle, rustc, name, libraries, recipe })
    }

    fn start(self) -> Result<Underway> {
        let Self { bundle, mut rustc, name, recipe, .. } = self;
        let room = Room::new()?;
        rustc.arg(format!("--emit=dep-info={}", room.path(DEP_INFO).display()));
        Ok(Underway { rustc: room.start(rustc, bundle, &name)?, room, recipe })
    }
}
