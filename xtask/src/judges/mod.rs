//! What each judge accepts: the built-in table, and a workspace's changes to it.

mod address;
mod build;
mod crates;
mod profile;
mod values;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;

pub use address::Address;
pub use build::JudgeBuild;
pub use crates::{CrateRelease, Release};
pub use profile::{Fact, Judge, Language, Unit};

use crate::workspace::{Facts, Problem, Workspace, is_misspelling, nearest, squashed};

/// The judges' megabyte, in bytes.
pub const MB: u64 = 1 << 20;

/// It has the same keys as `[workspace.metadata.judges]`.
const BUILT_IN: &str = include_str!("built-in.json");

/// Every judge that a workspace knows, by name.
pub struct Judges(Vec<Judge>);

/// The profile of the problem's own judge, if it has one: see [`Judges::of_problem`].
pub fn judge_of(workspace: &Workspace, problem: &Problem) -> Result<Option<Judge>> {
    let judge = Judges::of(workspace)?.of_problem(&problem.facts).map(Option::<&Judge>::cloned);
    judge.with_context(|| workspace.display(problem.package.manifest_path.as_ref()))
}

impl Judges {
    pub fn built_in() -> Result<Self> {
        let mut judges = Self(Vec::new());
        judges.apply(&serde_json::from_str(BUILT_IN)?, Origin::BuiltIn)?;
        Ok(judges)
    }

    pub fn of(workspace: &Workspace) -> Result<Self> {
        let mut judges = Self::built_in()?;
        if let Some(table) = workspace.metadata.workspace_metadata.get("judges") {
            judges.apply(table, Origin::Workspace).context("Cargo.toml")?;
        }
        Ok(judges)
    }

    pub fn all(&self) -> &[Judge] {
        &self.0
    }

    /// The judge that `name` means, in any letter case.
    pub fn named(&self, name: &str) -> Result<&Judge> {
        self.position(name).map(|index| &self.0[index]).ok_or_else(|| {
            let near = nearest(name, self.0.iter().map(|judge| judge.name.as_str()));
            anyhow!(
                "no judge is named `{name}`; did you mean `{}`? `cargo xtask judges` lists them, \
                 and [workspace.metadata.judges] in Cargo.toml adds one",
                near.unwrap_or_default()
            )
        })
    }

    /// The judge of a problem: the one that its facts name, or else the one at its address.
    ///
    /// A name that is nothing like a known one is the user's own, and has no profile. A mistyped
    /// name is an error, because the problem would escape that judge's limits.
    pub fn of_problem(&self, facts: &Facts) -> Result<Option<&Judge>> {
        let Some(name) = &facts.judge else {
            return Ok(facts.url.as_ref().and_then(|url| self.at(&Address::parse(url))));
        };
        // "AtCoder Beginner Contest" and "open.kattis.com" plainly mean those judges.
        let words =
            || [name.as_str()].into_iter().chain(name.split(|c: char| !c.is_alphanumeric()));
        if let Some(index) = words().find_map(|word| self.position(word)) {
            return Ok(Some(&self.0[index]));
        }
        match words().find_map(|word| self.mistyped_as(word)) {
            Some(meant) => bail!(
                "`judge`: no judge is named `{name}`; did you mean `{}`? If it is a judge of your \
                 own, add [workspace.metadata.judges.NAME] with its `languages` to Cargo.toml",
                meant.name
            ),
            None => Ok(None),
        }
    }

    /// The judge whose name or alias is part of the host's name, so subdomains and mirrors count.
    pub fn at(&self, address: &Address) -> Option<&Judge> {
        let mut labels = address.host.rsplit('.').skip(1);
        labels.find_map(|label| self.position(label)).map(|index| &self.0[index])
    }

    fn position(&self, name: &str) -> Option<usize> {
        let name = squashed(name);
        let is_meant = |known: &String| squashed(known) == name;
        (self.0.iter().position(|judge| is_meant(&judge.name)))
            .or_else(|| self.0.iter().position(|judge| judge.aliases.iter().any(is_meant)))
    }

    fn mistyped_as(&self, name: &str) -> Option<&Judge> {
        let is_near = |known: &String| is_misspelling(name, known);
        self.0.iter().find(|judge| is_near(&judge.name) || judge.aliases.iter().any(is_near))
    }

    fn apply(&mut self, table: &Value, origin: Origin) -> Result<()> {
        let Value::Object(entries) = table else {
            bail!("[workspace.metadata.judges]: expected a table, found {table}");
        };
        for (name, entry) in entries {
            if self.position(name).is_none()
                && let Some(meant) = self.mistyped_as(name).filter(|judge| !judge.is_customised)
                && entry.get("languages").is_none()
            {
                bail!(
                    "[workspace.metadata.judges.{name}]: did you mean `{}`? If it is a judge of \
                     your own, state its `languages`",
                    meant.name
                );
            }
            let index = self.position(name).unwrap_or_else(|| {
                self.0.push(Judge::new(name));
                self.0.len() - 1
            });
            let judge = &mut self.0[index];
            judge.update(entry).with_context(|| format!("[workspace.metadata.judges.{name}]"))?;
            judge.is_customised = origin == Origin::Workspace;
        }
        self.0.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    BuiltIn,
    Workspace,
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case(Some("Code Forces"), "", Ok(Some("codeforces")))]
    #[case(Some("Baekjoon Online Judge"), "", Ok(Some("boj")))]
    #[case(Some("백준"), "", Ok(Some("boj")))]
    #[case(Some("open.kattis.com"), "", Ok(Some("kattis")))]
    #[case(Some("codeforce"), "", Err("did you mean `codeforces`?"))]
    #[case(Some("Baekjun Online"), "", Ok(Some("boj")))]
    #[case(Some("atcodr abc"), "", Err("did you mean `atcoder`?"))]
    #[case(Some("aoj"), "", Ok(None))]
    #[case(Some("my school"), "https://atcoder.jp/", Ok(None))]
    #[case(None, "https://yukicoder.me/problems/no/1", Ok(Some("yukicoder")))]
    #[case(None, "https://dmoj.ca/problem/aplusb", Ok(Some("dmoj")))]
    #[case(None, "https://cses.fi/problemset/task/1068", Ok(None))]
    fn a_problems_judge_is_read_as_meant_or_refused(
        #[case] name: Option<&str>,
        #[case] url: &str,
        #[case] expected: Result<Option<&str>, &str>,
    ) {
        let facts =
            Facts { judge: name.map(String::from), url: Some(url.into()), ..Facts::default() };
        match (Judges::built_in().unwrap().of_problem(&facts), expected) {
            (Err(error), Err(part)) => assert!(error.to_string().contains(part), "{error}"),
            (found, _) => assert_eq!(Ok(found.unwrap().map(|it| it.name.as_str())), expected),
        }
    }

    #[test]
    fn a_change_to_a_mistyped_judge_is_not_taken_for_a_new_judge() {
        let add = |entry| {
            Judges::built_in().unwrap().apply(&json!({"codeforce": entry}), Origin::Workspace)
        };
        assert!(add(json!({"source-limit": 1})).unwrap_err().to_string().contains("`codeforces`?"));
        add(json!({"source-limit": 1, "languages": ["rust"]})).unwrap();
    }
}
