//! Reads the instructions that a build script prints.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a build script asked for.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Output {
    /// Each is `name` or `name="value"`.
    pub cfgs: Vec<String>,
    /// The options without a value that it declares as its own to set.
    pub declared_cfgs: Vec<String>,
    pub variables: BTreeMap<String, String>,
    pub native_libraries: Vec<String>,
    /// What it tells the scripts of the packages that depend on it.
    pub metadata: BTreeMap<String, String>,
    pub watched_paths: Vec<String>,
    pub watched_variables: Vec<String>,
    pub errors: Vec<String>,
}

impl Output {
    pub fn parse(stdout: &str) -> Self {
        let mut output = Self::default();
        for line in stdout.lines() {
            let Some(instruction) = line.trim().strip_prefix("cargo:") else { continue };
            let modern = instruction.strip_prefix(':');
            let Some((key, value)) = modern.unwrap_or(instruction).split_once('=') else {
                continue;
            };
            let pair = || value.split_once('=').map(|(name, value)| (name.into(), value.into()));
            match key {
                "rustc-cfg" => {
                    let parts: Vec<_> = value.splitn(2, '=').map(str::trim).collect();
                    output.cfgs.push(parts.join("="));
                }
                "rustc-check-cfg" => output.declared_cfgs.extend(lone_name_in(value)),
                "rustc-env" => output.variables.extend(pair()),
                "rustc-link-lib" => output.native_libraries.push(value.into()),
                "rustc-flags" => output.native_libraries.extend(libraries_in_flags(value)),
                "rerun-if-changed" => output.watched_paths.push(value.into()),
                "rerun-if-env-changed" => output.watched_variables.push(value.into()),
                "error" if modern.is_some() => output.errors.push(value.into()),
                "metadata" if modern.is_some() => output.metadata.extend(pair()),
                _ if modern.is_some() || key == "warning" || key.starts_with("rustc-") => {}
                // With one colon, every key that Cargo does not know is metadata.
                _ => output.metadata.extend([(key.into(), value.into())]),
            }
        }
        output
    }
}

/// The `name` of `cfg(name)`.
fn lone_name_in(declaration: &str) -> Option<String> {
    let name = declaration.strip_prefix("cfg(")?.strip_suffix(')')?.trim();
    (!name.contains([',', '('])).then(|| name.into())
}

/// The names after `-l` in a list such as `-L folder -l z -lm`.
fn libraries_in_flags(flags: &str) -> Vec<String> {
    let mut libraries = Vec::new();
    let mut words = flags.split_whitespace();
    while let Some(word) = words.next() {
        match word.strip_prefix("-l") {
            Some("") => libraries.extend(words.next().map(String::from)),
            name => libraries.extend(name.map(String::from)),
        }
    }
    libraries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_spellings_are_read() {
        let output = Output::parse(
            "chatter\ncargo:rustc-cfg=level = \"a=b\"\r\ncargo::rustc-env=A=1=2\n\
             cargo:rustc-flags=-L here -l z -lm\ncargo:root=/x\ncargo::metadata=k=v\n\
             cargo:rustc-check-cfg=cfg(fast)\ncargo::rustc-check-cfg=cfg(level, values(any()))\n\
             cargo:warning=no\ncargo:error=only a key\ncargo::error=real",
        );
        assert_eq!(output.cfgs, ["level=\"a=b\""]);
        assert_eq!(output.declared_cfgs, ["fast"]);
        assert_eq!(output.variables["A"], "1=2");
        assert_eq!(output.native_libraries, ["z", "m"]);
        assert_eq!(Vec::from_iter(output.metadata.keys()), ["error", "k", "root"]);
        assert_eq!(output.errors, ["real"]);
    }
}
