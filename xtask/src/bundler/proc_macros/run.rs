//! Runs macros, by having rustc check a file that holds nothing but calls of the recorder.
//!
//! The output is not stored: a macro may read any file, and a run takes a few milliseconds.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use proc_macro2::TokenStream;

use crate::bundler::plan::Crate;
use crate::rustc::{self, Toolchain};

/// One call of a macro.
pub struct MacroCall<'a> {
    pub function: &'a str,
    /// What stands in an attribute's brackets.
    pub arguments: &'a str,
    pub input: &'a str,
    /// The line that the macro is told it is called on.
    pub line: usize,
}

/// The output of each call, or why it has none. The macros see what they would see while Cargo
/// compiles `caller` in `workspace_root`.
pub fn run(
    recorder: &Path,
    caller: &Crate,
    workspace_root: &Path,
    calls: &[MacroCall],
) -> Result<Vec<Result<TokenStream>>> {
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let folder = scratch.path();
    let write = |name: &str, text: &str| {
        fs::write(folder.join(name), text).context("cannot write a temporary file")
    };
    let mut root = String::from("extern crate recorder;\n");
    for (number, MacroCall { function, arguments, input, line }) in calls.iter().enumerate() {
        let call =
            format!("recorder::__record! {{ {number} {function} ({arguments}) ({input}\n) }}");
        write(&format!("{number}.rs"), &("\n".repeat(line.saturating_sub(1)) + &call))?;
        root += &format!("include!(\"{number}.rs\");\n");
    }
    write("calls.rs", &root)?;

    let mut rustc = Toolchain::default().rustc();
    rustc.args([
        "--crate-type=lib",
        "--emit=metadata",
        "--cap-lints=allow",
        "--json=diagnostic-short",
    ]);
    rustc.args(["--edition", caller.target.edition.as_str()]);
    rustc.arg(format!("--extern=recorder={}", recorder.display()));
    rustc.arg(folder.join("calls.rs")).arg("--out-dir").arg(folder);
    rustc.current_dir(workspace_root).envs(&caller.environment).env("XTASK_RECORDS", folder);
    let compilation = rustc::compile(&mut rustc)?;

    let outcome = |number: usize| {
        let read = |extension| fs::read_to_string(folder.join(format!("{number}.{extension}")));
        match (read("output"), read("panic")) {
            (Ok(text), _) => text.parse().map_err(|_| anyhow!("its output is not Rust's tokens")),
            (_, Ok(cause)) => Err(anyhow!("it panicked: {cause}")),
            _ => Err(anyhow!("it stopped the compiler:\n{}", compilation.rendered_errors())),
        }
    };
    Ok((0..calls.len()).map(outcome).collect())
}
