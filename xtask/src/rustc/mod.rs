//! Runs rustc, and reads what it says and writes. No other module starts it or parses its output.
//!
//! - A [`Toolchain`] is one installed compiler, and a [`Platform`] is what it compiles for.
//! - [`compile`] runs it and gives a [`Compilation`], whose diagnostics are data and not text.
//!   [`Running`] does the same for a caller that has other work to do meanwhile.
//! - [`DepInfo`] and [`ir`] read the files that `--emit` asks for.

mod compilation;
mod dep_info;
mod flags;
pub mod ir;
mod platform;
mod toolchain;

pub use compilation::{Compilation, Running, call_chain, code_of, compile, primary_spans};
pub use dep_info::DepInfo;
pub use flags::{CHECKED_FLAGS, RELEASE_FLAGS, STABLE_ONLY};
pub use platform::Platform;
pub use toolchain::{RustVersion, Toolchain};
