//! Compiles a bundle to a small WebAssembly module.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::usize_checks::{self, UsizeChecks};
use crate::bundler::Bundle;
use crate::rustc::{Toolchain, code_of};
use crate::submission::diagnostics::{self, CompileError};
use crate::submission::room::Room;

pub const TARGET: &str = "wasm32-unknown-unknown";

const SOURCES: [(&str, &str); 4] = [
    ("lib.rs", include_str!("assets/judge_std/lib.rs")),
    ("io.rs", include_str!("assets/judge_std/io.rs")),
    ("thread.rs", include_str!("assets/judge_std/thread.rs")),
    ("time.rs", include_str!("assets/judge_std/time.rs")),
];

/// What the script uses of a module, beside `main` and its memory.
const EXPORTS: [&str; 3] = ["show_panics", "flush_output", "__stack_pointer"];

/// The stack is generous, since memory that is never touched costs nothing. A run that needs
/// more is repeated by the script on a larger one.
const STACK_BYTES: usize = 64 << 20;

/// What the optimiser aims for.
#[derive(Clone, Copy)]
pub enum Aim {
    Speed,
    Size,
}

/// How often checks that do not compile are given up before the build fails.
const MOST_ATTEMPTS: usize = 10;

pub struct Module {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
    /// The text that was compiled, which the positions in panic messages refer to.
    pub source: Bundle,
}

/// A folder in which the `std` for scripts is ready to be linked.
pub struct Builder {
    room: Room,
    /// The flags that keep the toolchain's folder out of panic messages, and so out of the module.
    path_flags: Vec<OsString>,
}

impl Builder {
    pub fn new() -> Result<Self> {
        // rustc follows a symbolic link to std's sources, and then names its target.
        let std_sources = Toolchain::default().std_sources()?;
        let folders = std_sources.read_link().into_iter().chain([std_sources]);
        let remap = |folder: PathBuf| {
            OsString::from_iter(["--remap-path-prefix=".as_ref(), folder.as_os_str(), "=".as_ref()])
        };
        let builder = Self { room: Room::new()?, path_flags: folders.map(remap).collect() };
        for (name, text) in SOURCES {
            builder.room.write(name, text)?;
        }
        builder.build_library("judge_std", "lib.rs")?;
        Ok(builder)
    }

    fn build_library(&self, name: &str, root: &str) -> Result<()> {
        let mut rustc = self.rustc(Aim::Size);
        rustc.args(["--edition=2021", "--crate-type=rlib", "--crate-name", name]);
        rustc.arg(self.room.path(root));
        let compilation = self.room.start_rustc(rustc, &format!("lib{name}.rlib"))?.finish()?;
        ensure!(
            compilation.missing_crates().next().is_none(),
            "--lang js needs Rust's WebAssembly target; install it with `rustup target add {TARGET}`"
        );
        compilation.ensure_success(&format!("rustc cannot build for {TARGET}"))
    }

    /// A `rustc` for the target with the `std` for scripts, to ask questions about a bundle.
    pub fn linking_host(&self) -> Command {
        let mut rustc = Toolchain::default().rustc();
        rustc.args(["--target", TARGET, "-Cpanic=abort"]).args(self.link("std", "judge_std"));
        rustc
    }

    /// The flags that make `library` known as `name`.
    fn link(&self, name: &str, library: &str) -> [OsString; 2] {
        let (mut file, mut folder) =
            (OsString::from(format!("--extern={name}=")), OsString::from("-Ldependency="));
        file.push(self.room.path(&format!("lib{library}.rlib")));
        folder.push(self.room.path(""));
        [file, folder]
    }

    /// Compiles `bundle` with the checks of `usize`.
    pub fn build(&self, bundle: &Bundle, aim: Aim) -> Result<Module> {
        let mut checks = UsizeChecks::find(bundle).or_else(|error| {
            // rustc explains a syntax error better.
            self.compile(bundle.clone(), aim).and(Err(error))
        })?;
        self.room.write("usize_checks.rs", checks.runtime())?;
        self.build_library(usize_checks::CRATE_NAME, "usize_checks.rs")?;
        let mut result = self.compile(checks.apply(bundle), aim);
        for attempt in 0..MOST_ATTEMPTS {
            let Some(rejection) = result.as_ref().err().and_then(CompileError::behind) else {
                break;
            };
            if attempt == 0 {
                // The user's own errors are shown in the user's own code.
                self.compile(bundle.clone(), aim)?;
            }
            if !checks.remove_rejected(rejection) {
                break;
            }
            result = self.compile(checks.apply(bundle), aim);
        }
        result
    }

    fn compile(&self, source: Bundle, aim: Aim) -> Result<Module> {
        let mut rustc = self.rustc(aim);
        rustc.args(self.link("std", "judge_std"));
        rustc.args(self.link(usize_checks::CRATE_NAME, usize_checks::CRATE_NAME));
        // The two lints would be about the added checks.
        rustc.args(["-Coverflow-checks=on", "-Aunused_parens", "-Astatic_mut_refs"]);
        rustc.args(["-Clto", "-Cstrip=symbols", "-Clink-arg=--compress-relocations"]);
        rustc.args(EXPORTS.map(|name| format!("-Clink-arg=--export={name}")));
        rustc.arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}"));
        let compilation =
            self.room.compile(rustc, &source, "main.wasm").map_err(explain_overflow)?;
        let warnings = diagnostics::warnings(&compilation, &source);
        let bytes = std::fs::read(self.room.path("main.wasm")).context("rustc wrote no module")?;
        Ok(Module { bytes, warnings, source })
    }

    fn rustc(&self, aim: Aim) -> Command {
        let level = match aim {
            Aim::Speed => "-Copt-level=3",
            Aim::Size => "-Copt-level=z",
        };
        let mut rustc = Toolchain::default().rustc();
        rustc.args(["--target", TARGET, level, "-Cpanic=abort", "-Ccodegen-units=1"]);
        rustc.args(&self.path_flags);
        rustc
    }
}

/// A constant such as `1 << 60` compiles natively, so rustc's message alone would be a riddle.
fn explain_overflow(error: anyhow::Error) -> anyhow::Error {
    let is_overflow =
        |it| matches!(code_of(it), "E0080" | "arithmetic_overflow" | "overflowing_literals");
    match CompileError::behind(&error) {
        Some(compilation) if compilation.errors().any(is_overflow) => error.context(
            "`usize` and `isize` have only 32 bits in a script, so use `u64` or `i64` for large values",
        ),
        _ => error,
    }
}
