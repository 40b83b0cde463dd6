//! Edits a user's Cargo.toml, and leaves all else in it as the user wrote it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::facts::{CompareBy, Facts, HelperChoice};
use super::limits::{Tolerance, looks_like_milliseconds};

const BOM: &str = "\u{feff}";

pub struct Manifest {
    pub path: PathBuf,
    /// The file as it was read.
    pub text: String,
    pub document: DocumentMut,
}

/// A fact as a manifest states it.
pub struct Setting {
    pub key: &'static str,
    pub value: Value,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(path, fs::read_to_string(path)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let document = text.trim_start_matches(BOM).replace("\r\n", "\n").parse()?;
        Ok(Self { path: path.into(), text, document })
    }

    /// The text of `document`, saved as this file was. Losing a byte-order mark or CRLF would show
    /// in version control as a change to every line.
    pub fn render(&self, document: &DocumentMut) -> String {
        let mark = if self.text.starts_with(BOM) { BOM } else { "" };
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{mark}{}", document.to_string().replace('\n', line_end))
    }

    /// `[package.metadata.problem]`, or the table of one `binary` in it. A missing one is added.
    pub fn facts_table(&mut self, binary: Option<&str>) -> Result<&mut dyn TableLike> {
        let own = binary.into_iter().flat_map(|name| ["bin", name]);
        self.table(["package", "metadata", "problem"].into_iter().chain(own))
    }

    /// States the known `facts` in the package's table, or in that of one `binary`.
    pub fn write_facts(&mut self, binary: Option<&str>, facts: &Facts) -> Result<()> {
        for Setting { key, value } in facts.settings() {
            self.facts_table(binary)?.insert(key, Item::Value(value));
        }
        Ok(())
    }

    /// The table that `keys` lead to. A missing one is added, and shows once it has a value.
    pub fn table<'k>(
        &mut self,
        keys: impl IntoIterator<Item = &'k str>,
    ) -> Result<&mut dyn TableLike> {
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        for key in keys {
            if !table.contains_key(key) {
                let mut empty = Table::new();
                empty.set_implicit(true);
                table.insert(key, Item::Table(empty));
            }
            table = (table.get_mut(key).and_then(Item::as_table_like_mut))
                .with_context(|| format!("{}: `{key}` is not a table", self.path.display()))?;
        }
        Ok(table)
    }
}

impl Facts {
    /// The facts that a judge's page or another tool can tell, where they are known.
    pub fn settings(&self) -> Vec<Setting> {
        let text = |fact: &Option<String>| fact.as_deref().map(Value::from);
        let seconds = self.time_limit.map(|time| match time.subsec_nanos() {
            _ if looks_like_milliseconds(time) => format!("{}s", time.as_secs_f64()).into(),
            0 => Value::from(time.as_secs().cast_signed()),
            _ => Value::from(time.as_millis() as f64 / 1000.0),
        });
        let program = |choice: &HelperChoice| match choice {
            HelperChoice::Command(words) => Some(Value::from_iter(words)),
            HelperChoice::None => Some(false.into()),
            HelperChoice::Example | HelperChoice::Source(_) => None,
        };
        let tolerance = self.tolerance.map(|Tolerance { absolute, relative }| {
            let bounds = [("absolute", absolute), ("relative", relative)].into_iter();
            let bounds = InlineTable::from_iter(bounds.filter(|&(_, bound)| bound > 0.0));
            if absolute == relative { Value::from(absolute) } else { bounds.into() }
        });
        let cases = self.cases.iter().map(|(name, facts)| {
            (
                name,
                InlineTable::from_iter(facts.settings().into_iter().map(|it| (it.key, it.value))),
            )
        });
        let cases = (!self.cases.is_empty()).then(|| Value::from_iter(cases));
        let settings = [
            ("title", text(&self.title)),
            ("judge", text(&self.judge)),
            ("url", text(&self.url)),
            ("time-limit", seconds),
            ("memory-limit", self.memory_limit_mb.map(|size| size.cast_signed().into())),
            ("signature", text(&self.signature)),
            ("compare", self.compare.map(CompareBy::name).map(Value::from)),
            ("tolerance", tolerance),
            ("ignore-case", self.ignore_case.map(Value::from)),
            ("checker", program(&self.checker)),
            ("interactor", program(&self.interactor)),
            ("interactive", self.interactive.then(|| true.into())),
            ("input-file", text(&self.input_file)),
            ("output-file", text(&self.output_file)),
            ("case", cases),
        ];
        settings
            .into_iter()
            .filter_map(|(key, value)| Some(Setting { key, value: value? }))
            .collect()
    }
}
