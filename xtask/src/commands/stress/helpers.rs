//! Which of a package's examples are a problem's generator and brute force.

use anyhow::{Result, bail};
use cargo_metadata::{Package, Target};

use crate::ui;
use crate::workspace::{Problem, Workspace};

#[derive(Clone, Copy)]
pub enum Role {
    Generator,
    Brute,
}

impl Role {
    /// What the example's name ends in.
    fn suffix(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Brute => "brute",
        }
    }

    fn duty(self) -> &'static str {
        match self {
            Self::Generator => "prints an input for `SEED SIZE`",
            Self::Brute => "solves the problem the plain way",
        }
    }
}

/// The example that has `role` for `problem`. One that is named after the problem goes before one
/// that the package shares, and one that is named after another binary is never taken.
pub fn find<'a>(workspace: &Workspace, problem: &'a Problem, role: Role) -> Result<&'a Target> {
    let Problem { name, package, binary, .. } = problem;
    let suffix = role.suffix();
    let usual_name = format!("{}-{suffix}", binary.name);
    let examples_of = |wanted: Option<&str>| -> Vec<&Target> {
        let is_wanted = |stem| owner(stem, package.name.as_str(), &binaries(package)) == wanted;
        let examples = package.targets.iter().filter(|target| target.is_example());
        examples
            .filter(|example| example.name.strip_suffix(suffix).is_some_and(is_wanted))
            .collect()
    };
    let (own, shared) = (examples_of(Some(&binary.name)), examples_of(None));
    if let Some(usual) = own.iter().find(|example| words(&example.name) == words(&usual_name)) {
        return Ok(usual);
    }
    match (&own[..], &shared[..]) {
        ([example], _) => Ok(example),
        ([], [example]) => {
            if binaries(package).len() > 1 {
                let shared = &example.name;
                ui::note(format_args!("`{name}` has no `{usual_name}`, so `{shared}` is used"));
            }
            Ok(example)
        }
        ([], []) => {
            let file = package.manifest_path.with_file_name("examples");
            let file = workspace.display(file.join(format!("{usual_name}.rs")).as_std_path());
            let duty = role.duty();
            bail!("`{name}` has no example whose name ends in `{suffix}`; add {file}, which {duty}")
        }
        _ => {
            let names: Vec<_> = own.iter().chain(&shared).map(|it| it.name.as_str()).collect();
            bail!(
                "`{name}` has several examples that end in `{suffix}` ({}); name one `{usual_name}`",
                names.join(", ")
            )
        }
    }
}

fn binaries(package: &Package) -> Vec<&str> {
    package.targets.iter().filter(|target| target.is_bin()).map(|it| it.name.as_str()).collect()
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
