//! Compiles a bundle to a small WebAssembly module.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::bundler::Bundle;
use crate::rustc::Toolchain;
use crate::submission::diagnostics;
use crate::submission::room::Room;

pub const TARGET: &str = "wasm32-unknown-unknown";

const SOURCES: [(&str, &str); 5] = [
    ("lib.rs", include_str!("assets/judge_std/lib.rs")),
    ("io.rs", include_str!("assets/judge_std/io.rs")),
    ("thread.rs", include_str!("assets/judge_std/thread.rs")),
    ("time.rs", include_str!("assets/judge_std/time.rs")),
    ("judge_host.rs", include_str!("assets/judge_host.rs")),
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

pub struct Module {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

/// A folder in which the crates that stand in for the system are ready to be linked.
pub struct Builder(Room);

impl Builder {
    pub fn new() -> Result<Self> {
        let builder = Self(Room::new()?);
        for (name, text) in SOURCES {
            builder.0.write(name, text)?;
        }
        builder.build_library("judge_std", "lib.rs", &[])?;
        let std = builder.link("std", "judge_std");
        builder.build_library("judge_host", "judge_host.rs", &[std])?;
        Ok(builder)
    }

    fn build_library(&self, name: &str, root: &str, externs: &[OsString]) -> Result<()> {
        let mut rustc = rustc(Aim::Size);
        rustc.args(["--edition=2021", "--crate-type=rlib", "--crate-name", name]);
        rustc.args(externs).arg(self.0.path(root));
        let compilation = self.0.run_rustc(rustc, &format!("lib{name}.rlib"))?;
        ensure!(
            compilation.missing_crates().next().is_none(),
            "--lang js needs Rust's WebAssembly target; install it with `rustup target add {TARGET}`"
        );
        compilation.ensure_success(&format!("rustc cannot build for {TARGET}"))
    }

    /// A `rustc` for the target that knows those crates, to ask questions about a bundle.
    pub fn linking_host(&self) -> Command {
        let mut rustc = Toolchain::default().rustc();
        rustc.args(["--target", TARGET, "-Cpanic=abort"]).args(self.externs());
        rustc
    }

    fn externs(&self) -> [OsString; 3] {
        let mut folder = OsString::from("-Ldependency=");
        folder.push(self.0.path(""));
        [self.link("std", "judge_std"), self.link("judge_host", "judge_host"), folder]
    }

    /// The flag that makes `library` known as `name`.
    fn link(&self, name: &str, library: &str) -> OsString {
        let mut flag = OsString::from(format!("--extern={name}="));
        flag.push(self.0.path(&format!("lib{library}.rlib")));
        flag
    }

    pub fn build(&self, bundle: &Bundle, aim: Aim) -> Result<Module> {
        let mut rustc = rustc(aim);
        rustc.args(self.externs());
        rustc.args(["-Clto", "-Cstrip=symbols", "-Clink-arg=--compress-relocations"]);
        rustc.args(EXPORTS.map(|name| format!("-Clink-arg=--export={name}")));
        rustc.arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}"));
        let warnings = diagnostics::warnings(&self.0.compile(rustc, bundle, "main.wasm")?, bundle);
        let bytes = std::fs::read(self.0.path("main.wasm")).context("rustc wrote no module")?;
        Ok(Module { bytes, warnings })
    }
}

fn rustc(aim: Aim) -> Command {
    let level = match aim {
        Aim::Speed => "-Copt-level=3",
        Aim::Size => "-Copt-level=z",
    };
    let mut rustc = Toolchain::default().rustc();
    rustc.args(["--target", TARGET, level, "-Cpanic=abort", "-Ccodegen-units=1"]);
    rustc
}
