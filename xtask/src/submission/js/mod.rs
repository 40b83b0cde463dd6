//! `--lang js`: the solver as WebAssembly inside one script for Node.
//!
//! `assets/` holds the JavaScript around the module, and the crate that gives it input and output.

mod check;
mod direct_io;
mod script;
mod signature;
mod wasm;

use anyhow::{Context, Result};

pub use check::check;
use signature::Signature;
use wasm::Aim;
pub use wasm::{Builder, TARGET};

use super::Request;
use crate::bundler::Bundle;
use crate::ui::grouped;

/// The judges that need JavaScript state no source limit, so scripts aim to stay below the
/// smallest one in common use.
const SAFE_BYTES: usize = 64_000;

pub struct Script {
    pub text: String,
    pub warnings: Vec<String>,
    /// Present where the judge calls a function instead of feeding standard input.
    signature: Option<Signature>,
}

impl Script {
    /// Optimises for speed, or for size where the script would be too large.
    pub fn new(request: &Request, bundle: &Bundle) -> Result<Self> {
        let Request { workspace, problem, judge, minify, .. } = *request;
        let manifest = workspace.display(problem.package.manifest_path.as_std_path());
        let signature = (problem.facts.signature.as_deref().map(Signature::parse).transpose())
            .with_context(|| format!("{manifest}: [package.metadata.problem]: `signature`"))?;
        direct_io::refuse(bundle)?;

        let builder = Builder::new()?;
        let build = |aim| {
            let module = builder.build(bundle, aim)?;
            let text = script::render(&problem.name, signature.as_ref(), &module.bytes);
            anyhow::Ok((if minify { script::minify(&text) } else { text }, module.warnings))
        };
        let limit = judge.and_then(|judge| judge.source_limit);
        let (mut text, mut warnings) = build(if minify { Aim::Size } else { Aim::Speed })?;
        if !minify && text.len() > limit.unwrap_or(SAFE_BYTES).min(SAFE_BYTES) {
            (text, warnings) = build(Aim::Size)?;
        }

        if limit.is_none() && text.len() > SAFE_BYTES {
            let safe = grouped(SAFE_BYTES);
            warnings.push(format!("the script is over {safe} bytes, which some judges refuse"));
        }
        if let Some(judge) = judge.filter(|judge| judge.calls_function && signature.is_none()) {
            warnings.push(format!(
                "{} calls a function, but this script reads standard input; add a `signature` to \
                 [package.metadata.problem] in {manifest}",
                judge.name
            ));
        }
        Ok(Self { text, warnings, signature })
    }
}
