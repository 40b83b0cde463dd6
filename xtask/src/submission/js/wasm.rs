//! Compiles a bundle to a small WebAssembly module.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::bundler::Bundle;
use crate::submission::room::Room;
use crate::toolchain;

pub const TARGET: &str = "wasm32-unknown-unknown";
const HOST_LIBRARY: &str = "libjudge_host.rlib";

/// The stack is generous, since memory that is never touched costs nothing. Recursion then ends
/// at Node's own limit.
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

/// A folder in which `judge_host` is ready to be linked.
pub struct Builder(Room);

impl Builder {
    pub fn new() -> Result<Self> {
        let room = Room::new()?;
        let mut rustc = rustc(Aim::Size);
        rustc.args(["--edition=2021", "--crate-type=rlib"]);
        rustc.arg(room.write("judge_host.rs", include_str!("assets/judge_host.rs"))?);
        let output = room.run_rustc(rustc, HOST_LIBRARY)?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        match output.status.success() {
            true => Ok(Self(room)),
            // This code means "can't find crate for `std`".
            false if complaint.contains("E0463") => bail!(
                "--lang js needs Rust's WebAssembly target; install it with \
                 `rustup target add {TARGET}`"
            ),
            false => bail!("rustc cannot build for {TARGET}:\n{}", complaint.trim_end()),
        }
    }

    /// A `rustc` for the target that knows `judge_host`, to ask questions about a bundle.
    pub fn linking_host(&self) -> Command {
        let mut rustc = toolchain::rustc();
        rustc.args(["--target", TARGET, "-Cpanic=abort"]).arg(self.host_argument());
        rustc
    }

    fn host_argument(&self) -> OsString {
        let mut host = OsString::from("--extern=judge_host=");
        host.push(self.0.path(HOST_LIBRARY));
        host
    }

    pub fn build(&self, bundle: &Bundle, aim: Aim) -> Result<Module> {
        let mut rustc = rustc(aim);
        rustc.arg(self.host_argument()).args(["-Clto", "-Cstrip=symbols"]);
        rustc.args(["-Clink-arg=--export=show_panics", "-Clink-arg=--compress-relocations"]);
        rustc.arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}"));
        let warnings = self.0.compile(rustc, bundle, "main.wasm")?;
        let bytes = std::fs::read(self.0.path("main.wasm")).context("rustc wrote no module")?;
        Ok(Module { bytes, warnings })
    }
}

fn rustc(aim: Aim) -> Command {
    let level = match aim {
        Aim::Speed => "-Copt-level=3",
        Aim::Size => "-Copt-level=z",
    };
    let mut rustc = toolchain::rustc();
    rustc.args(["--target", TARGET, level, "-Cpanic=abort", "-Ccodegen-units=1"]);
    rustc
}
