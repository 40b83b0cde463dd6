//! The list of what a compilation read, which `--emit=dep-info` writes as a Makefile.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

#[derive(Debug, Default, PartialEq)]
pub struct DepInfo {
    /// The sources, with those that `#[path]` and `include_str!` name.
    pub files: Vec<PathBuf>,
    /// The environment variables that `env!` and `option_env!` asked for.
    pub variables: Vec<String>,
}

impl DepInfo {
    /// Reads `file`. Its relative paths lead from `folder`, in which the compiler ran.
    pub fn read(file: &Path, folder: &Path) -> Result<Self> {
        let text = fs::read_to_string(file).context("rustc did not list what it read")?;
        Ok(Self::parse(&text, folder))
    }

    fn parse(text: &str, folder: &Path) -> Self {
        // The first rule is `output: source source …`, and a space within a path is written `\ `.
        let (_, sources) = text.lines().find_map(|rule| rule.split_once(": ")).unwrap_or_default();
        let sources = sources.replace("\\ ", "\0");
        let files =
            sources.split_ascii_whitespace().map(|path| folder.join(path.replace('\0', " ")));
        let variable = |entry: &str| entry.split_once('=').map_or(entry, |(name, _)| name).into();
        let entries = text.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
        Self { files: files.collect(), variables: entries.map(variable).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_keep_their_spaces_and_variables_lose_their_values() {
        let text = "a.d: src/a.rs my\\ lib/b.rs\n\nsrc/a.rs:\n\n# env-dep:A=x=1\n# env-dep:B\n";
        let expected = DepInfo {
            files: vec!["root/src/a.rs".into(), "root/my lib/b.rs".into()],
            variables: vec!["A".into(), "B".into()],
        };
        assert_eq!(DepInfo::parse(text, Path::new("root")), expected);
    }
}
