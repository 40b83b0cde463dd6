//! What each judge accepts: the built-in table, and a workspace's changes to it.

mod build;
mod crates;
mod profile;
mod values;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;

pub use build::JudgeBuild;
pub use crates::{CrateRelease, Release};
pub use profile::{Fact, Judge, Language, Unit};

use crate::workspace::{Workspace, nearest};

/// The judges' megabyte, in bytes.
pub const MB: u64 = 1 << 20;

/// It has the same keys as `[workspace.metadata.judges]`.
const BUILT_IN: &str = include_str!("built-in.json");

/// Every judge that a workspace knows, by name.
pub struct Judges(Vec<Judge>);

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

    fn position(&self, name: &str) -> Option<usize> {
        let plain = |name: &str| name.trim().to_lowercase().replace([' ', '_'], "-");
        let is_meant = |known: &String| plain(known) == plain(name);
        (self.0.iter().position(|judge| is_meant(&judge.name)))
            .or_else(|| self.0.iter().position(|judge| judge.aliases.iter().any(is_meant)))
    }

    fn apply(&mut self, table: &Value, origin: Origin) -> Result<()> {
        let Value::Object(entries) = table else {
            bail!("[workspace.metadata.judges]: expected a table, found {table}");
        };
        for (name, entry) in entries {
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
