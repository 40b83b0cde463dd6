//! Counts a bundle's idle functions, for the benchmark.

use anyhow::{Context, Result, bail};

use super::configurations::Configurations;
use super::oracle::{Oracle, Outcome};
use super::outline::Kind;
use super::scan;
use super::trial::TrialText;
use crate::bundler::{Bundle, Options};

/// The functions that are written in a bundle, other than those inside another function.
#[derive(Clone, Copy)]
pub struct Census {
    pub functions: usize,
    /// Those that the judge's build never instantiates.
    pub idle: usize,
}

impl Census {
    pub fn of(bundle: &Bundle, options: &Options) -> Result<Self> {
        let tokens = bundle.tokens()?;
        let outline = scan::outline(tokens).context("the bundle is no list of items")?;
        let text = TrialText::new(&bundle.text, &outline, &Configurations::only_one());
        let run = Oracle { bundle, options }.start(text.whole(), &[])?;
        let Outcome::Compiled { program, .. } = run.finish()? else {
            bail!("the bundle does not compile");
        };
        let running =
            text.pieces_on(&program.running_functions().iter().map(|it| it.line).collect());
        let functions: Vec<_> = (outline.pieces.ids())
            .filter(|&id| matches!(outline[id].kind, Kind::Function { has_body: true }))
            .collect();
        let idle = functions.iter().filter(|id| !running.contains(id)).count();
        Ok(Self { functions: functions.len(), idle })
    }

    /// From 0 to 1.
    pub fn idle_share(self) -> f64 {
        self.idle as f64 / self.functions.max(1) as f64
    }
}
