//! The three tables that hold a problem's facts, and the places where facts land by mistake.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};
use cargo_metadata::{Package, Target};
use serde_json::Value;
use toml_edit::{Item, TableLike};

use super::facts::Facts;
use super::features::Features;
use super::keys::{Table, holds_facts, is_decisive};
use super::manifest::Manifest;
use super::spelling::{is_misspelling, squashed};
use super::values::FactsTable;
use super::{Binary, Workspace, binaries_of};
use crate::ui;

const WORKSPACE_TABLE: &str = "workspace.metadata.problem";
const PACKAGE_TABLE: &str = "package.metadata.problem";

impl Workspace {
    /// The workspace's defaults, then `foreign` facts, then the package's, then the binary's own.
    pub(super) fn facts_of(
        &self,
        Binary { package, target, .. }: Binary,
        foreign: &Facts,
    ) -> Result<Facts> {
        let manifest = self.display(package.manifest_path.as_ref());
        let mut facts = Facts::default();
        if let Some(table) = self.metadata.workspace_metadata["problem"].as_object() {
            let defaults = FactsTable { table, place: format!("Cargo.toml: [{WORKSPACE_TABLE}]") };
            defaults.read_into(&mut facts)?;
            let members = &self.metadata.packages;
            let is_for_others =
                |name: &str| members.iter().any(|it| Features::default().add(it, name).is_ok());
            defaults.read_features(package, &mut facts.features, is_for_others)?;
        }
        facts.update_from(foreign);
        let own = &package.metadata["problem"];
        let tables =
            [(own, String::new()), (&own["bin"][&target.name], format!(".bin.{}", target.name))];
        for (value, suffix) in tables.into_iter().filter(|(value, _)| !value.is_null()) {
            let place = format!("{manifest}: [{PACKAGE_TABLE}{suffix}]");
            let table = value
                .as_object()
                .with_context(|| format!("{place}: expected a table, found {value}"))?;
            let table = FactsTable { table, place };
            table.read_into(&mut facts)?;
            table.read_features(package, &mut facts.features, |_| false)?;
        }
        Ok(facts)
    }

    /// Fails if the root manifest states a fact where no command would read it.
    pub(super) fn check_root_tables(&self) -> Result<()> {
        let check = || {
            Manifest::read(&self.manifest_path()).iter().try_for_each(refuse_strays)?;
            let defaults = &self.metadata.workspace_metadata["problem"];
            if defaults.is_array() && holds_facts(defaults) {
                bail!("[[{WORKSPACE_TABLE}]] is not read; did you mean [{WORKSPACE_TABLE}]?");
            }
            let defaults = defaults.as_object();
            defaults.into_iter().try_for_each(check_archives)?;
            for (key, _) in defaults.into_iter().flatten().filter(|(_, value)| holds_facts(value)) {
                let is_problem =
                    |it: Binary| it.package.name == *key || is_name_of(key, it.package, it.target);
                if is_bin_key(key) || self.binaries().any(is_problem) {
                    bail!(
                        "[{WORKSPACE_TABLE}.{key}] is not read; one problem's facts go in its own \
                         manifest, in [{PACKAGE_TABLE}] or [{PACKAGE_TABLE}.bin.NAME]"
                    );
                }
            }
            Ok(())
        };
        check().context("Cargo.toml")
    }

    /// Fails if the manifest of `package` states a fact where no command would read it.
    pub(super) fn check_tables_of(&self, package: &Package) -> Result<()> {
        let manifest = self.display(package.manifest_path.as_ref());
        let check = || {
            Manifest::read(package.manifest_path.as_ref()).iter().try_for_each(refuse_strays)?;
            for (key, _) in
                package.metadata.as_object().into_iter().flatten().filter(|it| holds_facts(it.1))
            {
                if let Some(binary) =
                    binaries_of(package).find(|it| it.name == *key && key != "problem")
                {
                    bail!(misplaced(&format!("package.metadata.{key}"), &binary.name));
                }
            }
            let Some(own) = package.metadata["problem"].as_object() else { return Ok(()) };
            if own.get("archives").is_some_and(Value::is_array) {
                bail!(
                    "`archives` is not read in [{PACKAGE_TABLE}]; it belongs in [{WORKSPACE_TABLE}]"
                );
            }
            for (key, value) in
                own.iter().filter(|(key, value)| *key != "case" && holds_facts(value))
            {
                match (value, binary_meant_by(key, package)) {
                    (Value::Object(tables), _) if key == "bin" => {
                        check_binaries(package, tables, &manifest)?
                    }
                    _ if is_bin_key(key) => {
                        bail!(misplaced(&format!("{PACKAGE_TABLE}.{key}"), "NAME"))
                    }
                    (_, Some(binary)) => {
                        bail!(misplaced(&format!("{PACKAGE_TABLE}.{key}"), binary))
                    }
                    (_, None) => {}
                }
            }
            Ok(())
        };
        check().with_context(|| manifest.clone())
    }
}

/// Without the archive that a slip hides, a problem would lose its limits and its checker.
fn check_archives(defaults: &Table) -> Result<()> {
    for (key, value) in defaults {
        let is_folders =
            value.is_string() || value.as_array().is_some_and(|it| it.iter().all(Value::is_string));
        if key == "archives" && !is_folders {
            bail!("[{WORKSPACE_TABLE}]: `archives`: expected a list of folders, found {value}");
        } else if key != "archives"
            && is_misspelling(key, "archives")
            && key != "archived"
            && is_folders
        {
            bail!("[{WORKSPACE_TABLE}]: unknown key `{key}`; did you mean `archives`?");
        }
    }
    Ok(())
}

/// Checks that each of the `tables` in `bin` names a binary of `package`.
fn check_binaries(package: &Package, tables: &Table, manifest: &str) -> Result<()> {
    let names: HashSet<_> = binaries_of(package).map(|it| it.name.as_str()).collect();
    let known: HashSet<_> = programs_of(package).map(|it| it.name.as_str()).collect();
    for (name, table) in tables.iter().filter(|(name, _)| !known.contains(name.as_str())) {
        let header = format!("{PACKAGE_TABLE}.bin.{name}");
        if !table.is_object() {
            bail!(
                "`{name}` is not read in [{PACKAGE_TABLE}.bin]; it belongs in [{PACKAGE_TABLE}.bin.NAME]"
            );
        }
        // The only binary of a problem's own crate is meant, whatever the table calls it.
        let only =
            Some(package.name.as_str()).filter(|name| names.len() == 1 && names.contains(name));
        // A binary without a table is meant if the name has one letter too many or too few.
        let is_near = |it: &&str| {
            it.len() != name.len()
                && !tables.contains_key(*it)
                && strsim::levenshtein(it, name) == 1
        };
        let near = || names.iter().copied().filter(is_near).min().filter(|_| holds_facts(table));
        match binary_meant_by(name, package).or(only).or_else(near) {
            Some(binary) => bail!(misplaced(&header, binary)),
            // Deleting one binary of a contest leaves its table behind.
            None => ui::warn_once(format!(
                "{manifest}: [{header}]: the package has no binary `{name}` (ignored)"
            )),
        }
    }
    Ok(())
}

fn misplaced(header: &str, binary: &str) -> String {
    format!("[{header}] is not read; did you mean [{PACKAGE_TABLE}.bin.{binary}]?")
}

fn is_bin_key(key: &str) -> bool {
    ["bin", "bins", "binary", "binaries", "example", "examples"].contains(&squashed(key).as_str())
}

fn binary_meant_by<'a>(written: &str, package: &'a Package) -> Option<&'a str> {
    // Siblings often differ in one short word, as `problem-a` and `problem-b` do, and that is no slip.
    let words = |name: &'_ str| Vec::from_iter(name.split(['-', '_']).map(String::from));
    let is_mistyped = |known: &str| {
        let (written, known) = (words(written), words(known));
        written.len() == known.len()
            && written.iter().zip(&known).all(|(a, b)| is_misspelling(a, b))
    };
    let named = programs_of(package).find(|binary| is_name_of(written, package, binary));
    Some(&named.or_else(|| programs_of(package).find(|binary| is_mistyped(&binary.name)))?.name)
}

/// The binaries and the examples, each of which may have a table in `bin`.
fn programs_of(package: &Package) -> impl Iterator<Item = &Target> {
    package.targets.iter().filter(|target| target.is_bin() || target.is_example())
}

/// Whether `written` is the binary's name or its file's, with or without the package's before it.
fn is_name_of(written: &str, package: &Package, binary: &Target) -> bool {
    let written = squashed(written.trim_start_matches("src/bin/").trim_end_matches(".rs"));
    let names = [&binary.name, binary.src_path.file_stem().unwrap_or_default()].map(squashed);
    names.iter().any(|name| written == *name || written == squashed(&package.name) + name)
}

/// Refuses facts in the tables around ours, and tables whose header is nearly one of ours. Cargo's
/// metadata leaves most of those out, so the manifest itself is searched.
fn refuse_strays(manifest: &Manifest) -> Result<()> {
    const AROUND: [&str; 8] = [
        "",
        "metadata",
        "package",
        "package.metadata",
        "package.metadata.bin",
        "workspace",
        "workspace.metadata",
        "workspace.package",
    ];
    let root = manifest.document.as_item();
    let at = |header: &str| header.split_terminator('.').try_fold(root, |item, key| item.get(key));
    let around =
        AROUND.into_iter().filter_map(|header| Some((header, at(header)?.as_table_like()?)));
    let binaries = root.get("bin").and_then(Item::as_array_of_tables).into_iter().flatten();
    for (header, table) in around.chain(binaries.map(|table| ("[bin]", table as &dyn TableLike))) {
        let home = if header.starts_with("workspace") { WORKSPACE_TABLE } else { PACKAGE_TABLE };
        for (key, item) in table.iter() {
            let path = if header.is_empty() { key.into() } else { format!("{header}.{key}") };
            let is_ours =
                [PACKAGE_TABLE, WORKSPACE_TABLE, "workspace.metadata.judges"].contains(&&*path);
            if is_ours || !item.is_table_like() && !item.is_array_of_tables() {
                let is_stated_too = at(home).is_some_and(|home| home.get(key).is_some());
                if !is_ours && is_decisive(key) && !is_stated_too {
                    bail!("`{key}` is not read in [{header}]; it belongs in [{home}]");
                }
            } else if is_misspelling(key, "judges") && has_key(item, &is_profile_key) {
                bail!(
                    "[{path}] is not read; did you mean [workspace.metadata.judges] in the root manifest?"
                );
            } else if (is_misspelling(key, "problem") || key == "xtask" || header.ends_with(".bin"))
                && has_key(item, &is_decisive)
            {
                bail!("[{path}] is not read; did you mean [{home}]?");
            } else if !AROUND.contains(&&*path)
                && !header.ends_with("metadata")
                && item.get("problem").is_some_and(|it| has_key(it, &is_decisive))
            {
                bail!("[{path}.problem] is not read; did you mean [{home}]?");
            }
        }
    }
    Ok(())
}

fn is_profile_key(key: &str) -> bool {
    ["source-limit", "rust-version", "edition", "stack-size", "cfg", "crates"].contains(&key)
}

/// Whether `item` has a key that `is_wanted`, at any depth.
fn has_key(item: &Item, is_wanted: &dyn Fn(&str) -> bool) -> bool {
    let listed = item.as_array_of_tables().into_iter().flatten().map(|it| it as &dyn TableLike);
    let mut entries = item.as_table_like().into_iter().chain(listed).flat_map(TableLike::iter);
    entries.any(|(key, item)| is_wanted(key) || has_key(item, is_wanted))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use rstest::rstest;

    use super::*;

    fn strays(text: &str) -> Result<(), String> {
        let manifest = Manifest::parse(Path::new("Cargo.toml"), text.into()).unwrap();
        refuse_strays(&manifest).map_err(|error| error.to_string())
    }

    #[rstest]
    #[case(
        "[package]\ntime-limit = 1",
        "`time-limit` is not read in [package]; it belongs in [package.metadata.problem]"
    )]
    #[case("[package.metadata]\ntime_limit = 1", "not read in [package.metadata]")]
    #[case("[workspace]\njudge = 'boj'", "it belongs in [workspace.metadata.problem]")]
    #[case("[[bin]]\nname = 'a'\ntime-limit = 1", "not read in [[bin]]")]
    #[case(
        "[package.metadata.problems]\ntime-limit = 1",
        "did you mean [package.metadata.problem]?"
    )]
    #[case(
        "[package.metadata.Problem.bin.a]\ntolerance = 0",
        "did you mean [package.metadata.problem]?"
    )]
    #[case("[package.metadata.bin.a]\ntime-limit = 1", "[package.metadata.bin.a] is not read")]
    #[case("[package.problem]\ntime-limit = 1", "[package.problem] is not read")]
    #[case("[package.metdata.problem]\ntime-limit = 1", "[package.metdata.problem] is not read")]
    #[case(
        "[workspace.package.metadata.problem]\njudge = 'boj'",
        "mean [workspace.metadata.problem]?"
    )]
    #[case("[package.metadata.xtask]\ntime-limit = 1", "[package.metadata.xtask] is not read")]
    #[case("[problem]\ntime-limit = 1", "[problem] is not read")]
    #[case("[workspace.metadata.judge.boj]\nsource-limit = 1", "[workspace.metadata.judges]")]
    #[case("[package.metadata.judges.boj]\nedition = 2021", "in the root manifest")]
    fn facts_in_another_table_are_refused(#[case] manifest: &str, #[case] message: &str) {
        let error = strays(manifest).unwrap_err();
        assert!(error.contains(message), "{error}");
    }

    #[rstest]
    #[case(
        "[package.metadata.problem]\ntime-limit = 1\n[workspace.metadata.judges.a]\nedition = 2021"
    )]
    #[case("[package.metadata.other-tool]\ntime-limit = 1\n[dependencies]\nchecker = '1'")]
    #[case("[package.metadata.problems]\na = 'https://a.example'")]
    #[case("[package.metadata]\njudge = 'a note'\nproblem.judge = 'boj'")]
    fn other_tables_are_left_alone(#[case] manifest: &str) {
        assert_eq!(strays(manifest), Ok(()));
    }
}
