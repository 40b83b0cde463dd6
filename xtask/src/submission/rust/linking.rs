//! Builds the judge's crates that a bundle needs, and no others.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;

use super::provided::{Pair, as_listed};
use crate::bundler::ProvidedCrate;
use crate::compile::{Libraries, Library, Order, Profile, Store};
use crate::judges::{CrateRelease, Judge};
use crate::rustc::{Platform, Toolchain};
use crate::submission::diagnostics::CompileError;
use crate::ui;
use crate::workspace::Workspace;

/// The crates of one judge, for the compilations of one bundle.
pub struct JudgeCrates {
    store: Store,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    /// Every provided crate that some text was to be compiled with.
    requested: Vec<ProvidedCrate>,
    /// The packages that rustc missed though the text does not name them.
    missed: BTreeSet<String>,
    has_warned: bool,
}

impl JudgeCrates {
    pub fn new(workspace: &Workspace) -> Self {
        Self { store: Store::of(workspace), history: Mutex::default() }
    }

    pub fn requested(&self) -> Vec<ProvidedCrate> {
        self.history().requested.clone()
    }

    /// A macro may write a path to another crate, as num-derive does to num-traits. If `error`
    /// misses a crate that the judge has, this adds it to later builds and returns true.
    pub fn add_missed(&self, judge: &Judge, error: &anyhow::Error) -> bool {
        let Some(compilation) = CompileError::behind(error) else { return false };
        let is_missed = |theirs: &&CrateRelease| {
            compilation.missing_crates().any(|it| it == crate_name(theirs))
        };
        let missed = &mut self.history().missed;
        let known = missed.len();
        missed.extend(judge.crates.iter().filter(is_missed).map(|theirs| theirs.name.clone()));
        missed.len() > known
    }

    /// Builds `externs` for `platform` as the judge has them.
    pub fn build(
        &self,
        judge: &Judge,
        toolchain: &Toolchain,
        platform: &Platform,
        externs: &[ProvidedCrate],
    ) -> Result<Libraries> {
        self.history().requested.extend_from_slice(externs);
        let pairs = Vec::from_iter(Pair::all(judge, externs));
        let build = |library_for: fn(Pair) -> Library| {
            let named = pairs.iter().map(|&pair| library_for(pair));
            self.store.build(toolchain, &self.order(judge, platform, named))
        };
        let mut libraries = build(|pair| pair.judges_library()).or_else(|error| {
            let names = Vec::from_iter(pairs.iter().map(|pair| pair.theirs.to_string()));
            let failure = format!("cannot build {} as {} does", names.join(", "), judge.name);
            let can_stand_in = pairs.iter().any(|pair| pair.is_guessed());
            let Some(Ok(libraries)) = can_stand_in.then(|| build(|pair| pair.stand_in())) else {
                return Err(error.context(failure));
            };
            if !std::mem::replace(&mut self.history().has_warned, true) {
                let reason = error.to_string().lines().next().unwrap_or_default().to_owned();
                ui::warn(format!("{failure} ({reason}), so the solver's own release is linked"));
            }
            Ok(libraries)
        })?;
        // The other crates are declared without a file, so that rustc says when it misses one.
        for argument in judge.crates.iter().map(|theirs| format!("--extern={}", crate_name(theirs)))
        {
            if !libraries.arguments.iter().any(|built| built.starts_with(&format!("{argument}="))) {
                libraries.arguments.push(argument);
            }
        }
        Ok(libraries)
    }

    fn order(
        &self,
        judge: &Judge,
        platform: &Platform,
        named: impl Iterator<Item = Library>,
    ) -> Order {
        let history = self.history();
        let missed = judge.crates.iter().filter(|theirs| history.missed.contains(&theirs.name));
        let mut libraries = Vec::from_iter(named.chain(missed.map(as_listed)));
        // The solver may use two releases of a crate of which the judge has one.
        libraries.sort_by(|a, b| a.package.cmp(&b.package));
        libraries.dedup_by(|a, b| a.package == b.package);
        let exact = judge.crates.iter().filter(|theirs| theirs.is_exact());
        Order {
            libraries,
            pins: exact.map(as_listed).collect(),
            patches: Vec::new(),
            platform: platform.clone(),
            profile: Profile::Release,
        }
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().expect("no thread panics while it holds the history")
    }
}

fn crate_name(release: &CrateRelease) -> String {
    release.name.replace('-', "_")
}
