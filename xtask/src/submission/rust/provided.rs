//! Compares a crate that the judge provides with what the solver asks of it.

use crate::bundler::ProvidedCrate;
use crate::compile::{Library, Source};
use crate::judges::{CrateRelease, Judge, Release};
use crate::workspace::Features;

/// One crate as the judge has it, and as the solver uses it.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    judge: &'a Judge,
    pub theirs: &'a CrateRelease,
    pub ours: &'a ProvidedCrate,
}

impl<'a> Pair<'a> {
    pub fn all(judge: &'a Judge, externs: &'a [ProvidedCrate]) -> impl Iterator<Item = Self> {
        externs.iter().filter_map(move |ours| {
            let theirs = judge.crates.iter().find(|theirs| ours.release.name == theirs.name)?;
            Some(Self { judge, theirs, ours })
        })
    }

    /// The crate as the judge builds it. The solver's manifest fills in what is not known.
    pub fn judges_library(self) -> Library {
        let mut library = self.solvers_library();
        if let Some(release) = self.theirs.version.as_ref().filter(|_| !self.is_same_release()) {
            library.source = Source::CratesIo(release.requirement().to_string());
            // Another release may have other default features.
            library.default_features = true;
            library.features =
                &library.features - &Features::default().turned_on(&self.ours.release);
        }
        if let Some(features) = &self.theirs.features {
            library.default_features = features.default;
            library.features = features.listed.clone();
        }
        library
    }

    /// Whether the profile names another release than the solver's, but not exactly which.
    pub fn is_guessed(self) -> bool {
        !self.is_same_release() && !self.theirs.is_exact()
    }

    /// What to link if the judge's library cannot be had. Only a guess may be replaced.
    pub fn stand_in(self) -> Library {
        if self.is_guessed() { self.solvers_library() } else { self.judges_library() }
    }

    fn solvers_library(self) -> Library {
        Library::resolved(&self.ours.release, self.ours.features.clone())
    }

    fn is_same_release(self) -> bool {
        let ours = &self.ours.release.version;
        self.theirs.version.as_ref().is_none_or(|theirs| theirs.requirement().matches(ours))
    }

    pub fn is_compatible(self) -> bool {
        let ours = &self.ours.release.version;
        let theirs = self.theirs.version.as_ref();
        self.is_same_release() || theirs.is_some_and(|theirs| theirs.series().matches(ours))
    }

    /// The features that the solver turns on and the judge does not.
    pub fn missing_features(self) -> Vec<String> {
        let Some(features) = &self.theirs.features else { return Vec::new() };
        let theirs = features.turned_on(&self.ours.release);
        self.ours.features.difference(&theirs).filter(|name| *name != "default").cloned().collect()
    }

    /// Whether nothing promises that the solver compiles with the judge's crate.
    pub fn is_doubtful(self) -> bool {
        !self.is_compatible() || !self.missing_features().is_empty()
    }

    /// How the two differ, if they do.
    pub fn difference(self) -> Option<String> {
        let (judge, theirs, missing) = (&self.judge.name, self.theirs, self.missing_features());
        if self.is_compatible() && !missing.is_empty() {
            let noun = if missing.len() == 1 { "feature" } else { "features" };
            let names = missing.join("`, `");
            return Some(format!("{judge} has {theirs} without the {noun} `{names}`"));
        }
        let ours = &self.ours.release.version;
        (!self.is_same_release())
            .then(|| format!("{judge} has {theirs}, but the solver uses {ours}"))
    }
}

/// A crate of the judge's as its profile lists it, for when the solver does not ask for it itself.
pub fn as_listed(theirs: &CrateRelease) -> Library {
    let requirement = theirs.version.as_ref().map(Release::requirement).unwrap_or_default();
    let Features { default, listed } = theirs.features.clone().unwrap_or_default();
    Library {
        package: theirs.name.clone(),
        rename: None,
        source: Source::CratesIo(requirement.to_string()),
        default_features: default,
        features: listed,
    }
}
