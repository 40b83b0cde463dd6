//! `--lang js`: the solver as WebAssembly inside one script for Node.
//!
//! `assets/` holds the JavaScript around the module, and the `std` that connects the two.

mod check;
mod runner;
mod script;
mod usize_checks;
mod wasm;

use anyhow::{Result, bail, ensure};

pub use check::check;
pub use runner::Runner;
use script::Function;
use wasm::{Aim, Module};
pub use wasm::{Builder, TARGET};

use super::{SubmissionRequest, fits};
use crate::bundler::{Bundle, Minify};
use crate::function::Signature;
use crate::ui::grouped;

const NOT_INTERACTIVE: &str =
    "the problem is interactive, and a script reads all of its input before it answers";

/// The judges that need JavaScript state no source limit, so scripts aim to stay below the
/// smallest one in common use.
const SAFE_BYTES: usize = 64_000;

pub struct Script {
    pub text: String,
    pub warnings: Vec<String>,
    /// The Rust that the module was compiled from, which panic messages refer to.
    pub source: Bundle,
    /// Present where the judge calls a function instead of feeding standard input.
    signature: Option<Signature>,
}

impl Script {
    /// Optimises for speed, or for size where the script would be too large.
    pub fn new(request: &SubmissionRequest, bundle: &Bundle) -> Result<Self> {
        let SubmissionRequest { workspace, problem, judge, minify, .. } = *request;
        let manifest = workspace.display(problem.package.manifest_path.as_std_path());
        let facts = &problem.facts;
        ensure!(!facts.interactive, NOT_INTERACTIVE);
        if let Some(file) = facts.input_file.as_ref().or(facts.output_file.as_ref()) {
            bail!("the problem uses the file {file}, and a script has only standard streams");
        }
        let signature = Signature::of(workspace, problem)?;
        let function =
            signature.as_ref().map(|it| Function::new(it, facts.js_integers)).transpose()?;

        let builder = Builder::new()?;
        let build = |aim| {
            let module = builder.build(bundle, aim)?;
            let code = script::code(function.as_ref(), &module.bytes);
            anyhow::Ok((if minify.is_some() { script::minify(&code) } else { code }, module))
        };
        let solver =
            (minify != Some(Minify::Everything)).then(|| bundle.solver_text()).transpose()?;
        let header = script::header(&problem.name, solver.as_deref());
        let limit = judge.and_then(|judge| judge.source_limit);
        let most_bytes = limit.unwrap_or(SAFE_BYTES).min(SAFE_BYTES);
        let (mut code, mut module) = build(if minify.is_some() { Aim::Size } else { Aim::Speed })?;
        if minify.is_none() && header.len() + code.len() > most_bytes {
            (code, module) = build(Aim::Size)?;
        }

        let Module { mut warnings, source, .. } = module;
        let mut text = header + &code;
        let without_solver = script::header(&problem.name, None) + &code;
        if judge.is_some_and(|judge| !fits(judge, &text) && fits(judge, &without_solver)) {
            warnings.push("the solver's Rust is left out, to stay within the judge's limit".into());
            text = without_solver;
        }
        if limit.is_none() && text.len() > SAFE_BYTES {
            let safe = grouped(SAFE_BYTES);
            warnings.push(format!("the script is over {safe} bytes, which some judges refuse"));
        }
        if let Some(judge) = judge.filter(|judge| judge.calls_function && signature.is_none()) {
            warnings.push(format!(
                "{} calls a function, but this script reads standard input; call \
                 `grid_utils::run_solution!` in `main`, or add a `signature` to \
                 [package.metadata.problem] in {manifest}",
                judge.name
            ));
        }
        Ok(Self { text, warnings, source, signature })
    }
}
