//! The crates that a judge has.

use std::fmt;

use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::{Comparator, Op, VersionReq};
use serde_json::Value;

use super::values::{flag, list, one, table};
use crate::workspace::Features;

/// A crate that the judge has.
#[derive(Clone, Debug)]
pub struct CrateRelease {
    pub name: String,
    pub version: Option<Release>,
    /// `None` where they are unknown.
    pub features: Option<Features>,
}

/// A version as far as it is known: `1.2.3` is one release, and `1.2` is any of `1.2.*`.
#[derive(Clone, Debug)]
pub struct Release(Comparator);

impl CrateRelease {
    /// Reads a list of `name@version`, or a table in the form of Cargo's `[dependencies]`. Only
    /// the table says which features are on.
    pub(super) fn read_all(value: &Value) -> Result<Vec<Self>> {
        let Value::Object(entries) = value else {
            return list(value, r#""name" or "name@version""#, Self::parse);
        };
        let read = |(name, entry): (&String, &Value)| {
            Self::read(name, entry).with_context(|| format!("`{name}`"))
        };
        entries.iter().map(read).collect()
    }

    pub fn is_exact(&self) -> bool {
        self.version.as_ref().is_some_and(|Release(numbers)| numbers.patch.is_some())
    }

    fn parse(text: &str) -> Option<Self> {
        let (name, version) = match text.split_once('@') {
            Some((name, version)) => (name, Some(Release::parse(version)?)),
            None => (text, None),
        };
        is_name(name).then(|| Self { name: name.into(), version, features: None })
    }

    fn read(name: &str, entry: &Value) -> Result<Self> {
        ensure!(is_name(name), "expected a crate's name");
        let release = |value| one(value, r#"a version in quotes, such as "1.2.3""#, Release::parse);
        let mut features = Features::default();
        let version = if entry.is_object() {
            let keys = table(entry, &["version", "features", "default-features"])?;
            if let Some(value) = keys.get("features") {
                features.listed.extend(list(value, "a feature", |name| Some(name.to_owned()))?);
            }
            features.default = keys.get("default-features").map_or(Ok(true), flag)?;
            keys.get("version").map(release).transpose()?
        } else {
            Some(release(entry)?)
        };
        Ok(Self { name: name.into(), version, features: Some(features) })
    }
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

impl Release {
    fn parse(text: &str) -> Option<Self> {
        let numbers = text.trim().trim_start_matches(['=', '^', '~']);
        Some(Self(format!("={numbers}").parse().ok()?))
    }

    /// The releases that this may be.
    pub fn requirement(&self) -> VersionReq {
        VersionReq::from_iter([self.0.clone()])
    }

    /// The releases that Cargo counts as compatible with it: all of `1.*`, or all of `0.5.*`.
    pub fn series(&self) -> VersionReq {
        let Comparator { major, minor, patch, .. } = self.0;
        let minor = minor.filter(|_| major == 0);
        let patch = patch.filter(|_| minor == Some(0));
        VersionReq::from_iter([Comparator {
            op: Op::Exact,
            major,
            minor,
            patch,
            pre: <_>::default(),
        }])
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.to_string().trim_start_matches('='))
    }
}

/// `proconio 0.5.0`, or the name alone where the version is unknown.
impl fmt::Display for CrateRelease {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.version {
            Some(version) => write!(f, "{} {version}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("=2.11.0", "2.11.0", true, true)]
    #[case("2.11.0", "2.12.1", false, true)]
    #[case("2.11", "2.11.4", true, true)]
    #[case("2", "1.9.3", false, false)]
    #[case("0.5.1", "0.5.0", false, true)]
    #[case("0.5", "0.4.5", false, false)]
    #[case("0.0.2", "0.0.3", false, false)]
    fn releases_compare_as_in_cargo(
        #[case] judges: &str,
        #[case] solvers: &str,
        #[case] may_be_the_same: bool,
        #[case] is_compatible: bool,
    ) {
        let (release, version) = (Release::parse(judges).unwrap(), solvers.parse().unwrap());
        assert_eq!(release.requirement().matches(&version), may_be_the_same);
        assert_eq!(release.series().matches(&version), is_compatible);
    }
}
