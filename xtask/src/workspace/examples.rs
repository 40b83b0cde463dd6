//! Which of a package's examples help a problem: its generator, brute force, checker or interactor.

use anyhow::{Result, bail};
use cargo_metadata::{Package, Target};

use super::facts::HelperChoice;
use super::markers::is_marked;
use super::{Problem, binaries_of};
use crate::ui;

impl Problem {
    /// Whether its manifest or one of its examples says which checker it has, or that it has none.
    pub fn has_own_checker(&self) -> bool {
        self.facts.checker != HelperChoice::Example || !matches!(self.example("checker"), Ok(None))
    }

    /// Whether a case without an answer can be judged.
    pub fn is_judged_without_answers(&self) -> bool {
        self.facts.score.is_some() || self.has_checker_or_interactor()
    }

    pub fn has_checker_or_interactor(&self) -> bool {
        let has = |suffix, choice: &HelperChoice| match choice {
            HelperChoice::Example => !matches!(self.example(suffix), Ok(None)),
            HelperChoice::Command(_) | HelperChoice::Source(_) => true,
            HelperChoice::None => false,
        };
        has("checker", &self.facts.checker) || has("interactor", &self.facts.interactor)
    }

    /// The example whose name ends in `suffix`. One that is named after the problem goes before
    /// one that the package shares, and one that is named after another binary is never taken.
    pub fn example(&self, suffix: &str) -> Result<Option<&Target>> {
        let Self { name, package, binary, .. } = self;
        let usual_name = format!("{}-{suffix}", binary.name);
        let examples_of = |wanted: Option<&str>| -> Vec<&Target> {
            let is_wanted = |stem| owner(stem, package.name.as_str(), &binaries(package)) == wanted;
            (self.examples.iter())
                .filter(|example| example.name.strip_suffix(suffix).is_some_and(is_wanted))
                .filter(|&example| example != binary && !is_marked(example.src_path.as_ref()))
                .collect()
        };
        let (own, shared) = (examples_of(Some(&binary.name)), examples_of(None));
        if let Some(usual) = own.iter().find(|example| words(&example.name) == words(&usual_name)) {
            return Ok(Some(usual));
        }
        match (&own[..], &shared[..]) {
            ([example], _) => Ok(Some(example)),
            ([], [example]) => {
                if binaries(package).len() > 1 {
                    let shared = &example.name;
                    ui::note(format_args!("`{name}` has no `{usual_name}`, so `{shared}` is used"));
                }
                Ok(Some(example))
            }
            ([], []) => Ok(None),
            _ => {
                let names: Vec<_> = own.iter().chain(&shared).map(|it| it.name.as_str()).collect();
                bail!(
                    "`{name}` has several examples that end in `{suffix}` ({}); name one `{usual_name}`",
                    names.join(", ")
                )
            }
        }
    }
}

fn binaries(package: &Package) -> Vec<&str> {
    binaries_of(package).map(|it| it.name.as_str()).collect()
}

/// The binary that an example is named after, given its name without the role's suffix.
fn owner<'a>(stem: &str, package: &str, binaries: &[&'a str]) -> Option<&'a str> {
    let stem = words(stem);
    let longest_within = |stem: &[String]| {
        let named = binaries.iter().copied().filter(|binary| {
            let name = words(binary);
            (0..stem.len()).any(|start| stem[start..].starts_with(&name))
        });
        named.max_by_key(|binary| binary.len())
    };
    let exact = binaries.iter().copied().find(|binary| words(binary) == stem);
    // In `round-a-brute`, the package's name `round` may be a binary's too, but `a` is meant.
    let after_package = || longest_within(stem.strip_prefix(&words(package)[..])?);
    exact.or_else(after_package).or_else(|| longest_within(&stem))
}

fn words(name: &str) -> Vec<String> {
    name.split(['-', '_']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("a-", Some("a"))]
    #[case("a", Some("a"))]
    #[case("slow_b_", Some("b"))]
    #[case("a_fast_", Some("a-fast"))]
    #[case("a-fast-old-", Some("a-fast"))]
    #[case("round-b-", Some("b"))]
    #[case("round-", Some("round"))]
    #[case("", None)]
    #[case("naive-", None)]
    fn an_example_belongs_to_the_binary_in_its_name(
        #[case] stem: &str,
        #[case] binary: Option<&str>,
    ) {
        assert_eq!(owner(stem, "round", &["a", "a-fast", "b", "round"]), binary);
    }
}
