//! Reads a table of facts. The same rules hold in every table: a value is read as it was plainly
//! meant, or refused.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::Package;
use serde_json::Value;

use super::facts::{
    CompareBy, Facts, HelperChoice, ScoreGoal, is_plain_file_name, is_standard_stream,
};
use super::features::Features;
use super::keys::{CASE_KEYS, DECISIVE_KEYS, Table, meant_by, refuse_slip};
use super::limits::{self, EMPTY_PROGRAM_MB, Tolerance};
use crate::ui;

/// One table of facts in a manifest.
pub struct FactsTable<'a> {
    pub table: &'a Table,
    /// The manifest and the table's header, for messages.
    pub place: String,
}

impl FactsTable<'_> {
    /// Puts what this table states in place of what `facts` has so far, but for the features.
    pub fn read_into(&self, facts: &mut Facts) -> Result<()> {
        let mut read = |key: &str, value| {
            refuse_slip(self.table, key)?;
            KeyValue { value, key, place: &self.place }
                .read_into(facts)
                .with_context(|| format!("`{key}`"))
        };
        // `bin` may hold thousands of tables, of which each binary reads only its own.
        let mut entries = self.table.iter().filter(|(key, _)| *key != "bin");
        let result = entries.try_for_each(|(key, value)| read(key, value));
        result.with_context(|| self.place.clone())
    }

    /// Reads `features` and `default-features`. A feature that `package` lacks is an error, unless
    /// it `is_for_others`.
    pub fn read_features(
        &self,
        package: &Package,
        features: &mut Features,
        is_for_others: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let entry = |key| Some(KeyValue { key, value: self.table.get(key)?, place: &self.place });
        if let Some(entry) = entry("default-features") {
            features.default = entry.flag().with_context(|| entry.full_place())?;
        }
        let Some(entry) = entry("features") else { return Ok(()) };
        let choose = || {
            let mut chosen = Features { default: features.default, ..Features::default() };
            for name in entry.expect("a list of strings", entry.strings())? {
                chosen
                    .add(package, &name)
                    .or_else(|error| if is_for_others(&name) { Ok(()) } else { Err(error) })?;
            }
            anyhow::Ok(chosen)
        };
        match choose() {
            Ok(chosen) => *features = chosen,
            // With no feature to choose, `features = ["greedy"]` is a note.
            Err(error) if package.features.is_empty() => entry.ignore(error),
            Err(error) => return Err(error.context(entry.full_place())),
        }
        Ok(())
    }
}

/// A key of a table, and its value.
struct KeyValue<'a> {
    key: &'a str,
    value: &'a Value,
    place: &'a str,
}

impl KeyValue<'_> {
    fn read_into(&self, facts: &mut Facts) -> Result<()> {
        let text = self.value.as_str();
        match self.key {
            "title" => facts.title = self.text()?,
            "judge" => facts.judge = self.text()?,
            "url" => facts.url = self.text()?,
            "signature" => facts.signature = self.text()?,
            "time-limit" => facts.time_limit = Some(self.quantity(limits::time_limit)?),
            "memory-limit" => match self.quantity(limits::memory_limit_mb)? {
                // The browser extension sends 1 where it cannot read a page's limit.
                size @ ..=EMPTY_PROGRAM_MB => self.ignore(anyhow!("no program runs in {size} MB")),
                size => facts.memory_limit_mb = Some(size),
            },
            "tolerance" => facts.tolerance = Some(self.tolerance()?),
            "compare" => {
                let by = text.and_then(CompareBy::named);
                facts.compare = Some(self.expect(CompareBy::EXPECTED, by)?);
            }
            "js-integers" => {
                let choice =
                    text.and_then(|it| serde_json::from_value(it.to_lowercase().into()).ok());
                facts.js_integers = self.expect(r#""bigint" or "number""#, choice)?;
            }
            "score" => facts.score = self.score_goal()?.or(facts.score),
            "ignore-case" => facts.ignore_case = Some(self.flag()?),
            "interactive" => facts.interactive = self.flag()?,
            "checker" | "interactor" if text.is_some_and(is_prose) => {
                self.ignore(anyhow!("{} is no command", self.value));
            }
            "checker" => facts.checker = self.command()?,
            "interactor" => facts.interactor = self.command()?,
            "input-file" => facts.input_file = self.file_name()?,
            "output-file" => facts.output_file = self.file_name()?,
            "testdata" => {
                let folder = text.filter(|folder| !folder.is_empty());
                facts.testdata = Some(self.expect("a folder", folder)?.into());
            }
            // These names are common for notes, so a value of another type is left alone.
            "input" => facts.input = text.map(String::from).or(facts.input.take()),
            "generator" => self.source_or_command(&mut facts.generator),
            "validator" => self.source_or_command(&mut facts.validator),
            // The snapshot test reads this one from the manifest, and takes no string for a flag.
            "snapshot" if text.is_some() && self.flag().is_ok() => {
                self.expect("true or false without quotes", None)?
            }
            "case" => facts.cases.extend(self.cases()?),
            _ => {}
        }
        Ok(())
    }

    fn expect<T>(&self, expected: &str, converted: Option<T>) -> Result<T> {
        converted.with_context(|| format!("expected {expected}, found {}", self.value))
    }

    fn full_place(&self) -> String {
        format!("{}: `{}`", self.place, self.key)
    }

    /// For a value that can only be a note or a misreading, so that no fact is lost with it.
    fn ignore(&self, why: anyhow::Error) {
        ui::warn_once(format!("{}: {why:#} (ignored)", self.full_place()));
    }

    /// A new manifest shows empty strings to fill in, so an empty one states nothing.
    fn text(&self) -> Result<Option<String>> {
        let text = self.expect("a string", self.value.as_str())?;
        Ok((!text.trim().is_empty()).then(|| text.into()))
    }

    /// Reads a number, or a string that may have a unit.
    fn quantity<T>(&self, parse: fn(&str) -> Result<T, String>) -> Result<T> {
        let text = self.value.as_str().map_or_else(|| self.value.to_string(), String::from);
        parse(&text).map_err(|expected| anyhow!("{expected}, found {}", self.value))
    }

    fn tolerance(&self) -> Result<Tolerance> {
        let Some(bounds) = self.value.as_object().filter(|bounds| !bounds.is_empty()) else {
            return self.quantity(Tolerance::parse);
        };
        let mut tolerance = Tolerance::default();
        for (key, value) in bounds {
            let bound = KeyValue { value, ..*self };
            match key.as_str() {
                "absolute" => tolerance.absolute = bound.quantity(limits::absolute_error)?,
                "relative" => tolerance.relative = bound.quantity(limits::relative_error)?,
                _ => bail!("expected `absolute` or `relative`, found `{key}`"),
            }
        }
        Ok(tolerance)
    }

    /// A value with a digit in it, such as `100` or `"30 of 100"`, is a note of the points won.
    fn score_goal(&self) -> Result<Option<ScoreGoal>> {
        let written = self.value.to_string().to_lowercase();
        let goal = match written.trim_matches('"') {
            _ if written.contains(|sign: char| sign.is_ascii_digit()) => return Ok(None),
            word if word.starts_with("max") || word.starts_with("high") => Some(ScoreGoal::Max),
            word if word.starts_with("min") || word.starts_with("low") => Some(ScoreGoal::Min),
            // Other words, such as "full", are notes too, unless they are a slip for ours.
            word if word != "true"
                && ["max", "min"].iter().all(|it| strsim::osa_distance(word, it) > 1) =>
            {
                return Ok(None);
            }
            _ => None,
        };
        self.expect(r#""max" or "min""#, goal).map(Some)
    }

    fn flag(&self) -> Result<bool> {
        let spelled_out = || match self.value.as_str()?.to_lowercase().as_str() {
            "true" | "yes" => Some(true),
            "false" | "no" => Some(false),
            _ => None,
        };
        self.expect("true or false", self.value.as_bool().or_else(spelled_out))
    }

    /// `None` for the standard stream.
    fn file_name(&self) -> Result<Option<String>> {
        let name =
            self.value.as_str().filter(|it| is_standard_stream(it) || is_plain_file_name(it));
        let name = self.expect("a file's name without a folder", name)?;
        Ok((!is_standard_stream(name)).then(|| name.into()))
    }

    fn command(&self) -> Result<HelperChoice> {
        let words = self.strings().filter(|words| words.first().is_some_and(|it| !it.is_empty()));
        match (self.value, words) {
            (Value::Bool(false), _) => Ok(HelperChoice::None),
            (_, Some(words)) => Ok(HelperChoice::Command(words)),
            (Value::String(text), _)
                if self.flag().is_ok() || ["", "none"].contains(&text.as_str()) =>
            {
                self.expect("false without quotes, or a command as a list", None)
            }
            (Value::String(text), _) => {
                let words = Vec::from_iter(text.split_whitespace());
                self.expect(&format!("a command as a list, such as {words:?}"), None)
            }
            _ => self
                .expect(r#"a command as a list, such as ["python3", "judge.py"], or false"#, None),
        }
    }

    fn source_or_command(&self, choice: &mut HelperChoice) {
        match (self.value, self.command()) {
            (Value::String(source), _) => *choice = HelperChoice::Source(source.clone()),
            (_, Ok(command)) => *choice = command,
            (_, Err(_)) => {}
        }
    }

    fn cases(&self) -> Result<BTreeMap<String, Facts>> {
        let mut cases = BTreeMap::new();
        for (name, table) in self.value.as_object().into_iter().flatten() {
            let Value::Object(table) = table else {
                anyhow::ensure!(meant_by(name).is_none(), "`{name}` belongs in `case.NAME`");
                continue;
            };
            let is_misplaced = |key: &&String| {
                DECISIVE_KEYS.contains(&key.as_str()) && !CASE_KEYS.contains(&key.as_str())
            };
            if let Some(key) = table.keys().find(is_misplaced) {
                bail!(
                    "`{name}`: a case cannot have its own `{key}`, only {}",
                    CASE_KEYS.join(", ")
                );
            }
            let table = FactsTable { table, place: format!("`{name}`") };
            table.read_into(cases.entry(name.trim_end_matches(".in").into()).or_default())?;
        }
        Ok(cases)
    }

    fn strings(&self) -> Option<Vec<String>> {
        serde_json::from_value(self.value.clone()).ok()
    }
}

/// Whether `text` is several plain words, like "by eye". A command would name a file.
fn is_prose(text: &str) -> bool {
    const INTERPRETERS: [&str; 7] = ["bash", "cargo", "java", "node", "python", "ruby", "sh"];
    let is_plain =
        text.trim_end_matches('.').chars().all(|c| c.is_alphabetic() || " ,'".contains(c));
    is_plain && text.trim().split_once(' ').is_some_and(|(first, _)| !INTERPRETERS.contains(&first))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::time::Duration;

    use rstest::rstest;
    use serde_json::json;

    use super::*;
    use crate::workspace::keys::all;

    fn read(table: &Value) -> Result<Facts> {
        let mut facts = Facts::default();
        FactsTable { table: table.as_object().unwrap(), place: "here".into() }
            .read_into(&mut facts)?;
        Ok(facts)
    }

    #[test]
    fn the_manual_has_a_row_for_every_key_and_for_no_other() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference/manifest.md");
        let manual = std::fs::read_to_string(path).unwrap();
        let rows = manual.lines().skip_while(|line| !line.starts_with("| key |")).skip(2);
        let described: BTreeSet<_> = rows.map_while(|row| row.split('`').nth(1)).collect();
        assert_eq!(described, all().chain(["archives", "bin", "template"]).collect());
    }

    #[test]
    fn every_key_is_read_that_has_no_reader_of_its_own() {
        let values = [
            json!("tokens"),
            json!("max"),
            json!("number"),
            json!(0.5),
            json!(64),
            json!(true),
            json!(["a"]),
            json!({"1": {}}),
        ];
        let unchanged = format!("{:?}", Facts::default());
        for key in all().filter(|key| !key.ends_with("features") && *key != "snapshot") {
            let mut facts = values.iter().filter_map(|value| read(&json!({ key: value })).ok());
            assert!(facts.any(|facts| format!("{facts:?}") != unchanged), "{key}");
        }
    }

    #[test]
    fn values_are_read_as_they_were_plainly_meant() {
        let facts = read(&json!({
            "time-limit": "100ms", "memory-limit": "1 GB", "tolerance": "1e-6", "compare": "Tokens",
            "ignore-case": "true", "input-file": "STDIN", "output-file": "stdout", "judge": "",
        }))
        .unwrap();
        assert_eq!(facts.time_limit, Some(Duration::from_millis(100)));
        assert_eq!(facts.memory_limit_mb, Some(1024));
        assert_eq!(facts.tolerance, Some(Tolerance::both(1e-6)));
        assert_eq!((facts.compare, facts.ignore_case), (Some(CompareBy::Tokens), Some(true)));
        assert_eq!([facts.input_file, facts.output_file, facts.judge], [None, None, None]);
    }

    #[rstest]
    #[case(json!({"time_limit": 1}), "here: unknown key `time_limit`; did you mean `time-limit`?")]
    #[case(json!({"timeLimitMs": 100}), "did you mean `time-limit`?")]
    #[case(json!({"timeout": 1}), "did you mean `time-limit`?")]
    #[case(json!({"time": {"limit": 1}}), "`time.limit`; did you mean `time-limit`?")]
    #[case(json!({"limits": {"memory": 64}}), "did you mean `memory-limit`?")]
    #[case(json!({"limits": {"time-limit": 1}}), "did you mean `time-limit`?")]
    #[case(json!({"float_tolerance": 0.1}), "did you mean `tolerance`?")]
    #[case(json!({"cheker": ["a"]}), "did you mean `checker`?")]
    #[case(json!({"interacter": ["a"]}), "did you mean `interactor`?")]
    #[case(json!({"test-data": "a"}), "did you mean `testdata`?")]
    #[case(json!({"time-limit": 2000}), "here: `time-limit`: expected \"2000ms\" or")]
    #[case(json!({"time-limit": [1]}), "expected seconds above 0")]
    #[case(json!({"tolerance": 1e6}), "such as 1e-6, found 1000000.0")]
    #[case(json!({"tolerance": {"absolute": 1e6}}), "such as 1e-6, found 1000000.0")]
    #[case(json!({"time": 1}), "did you mean `time-limit`?")]
    #[case(json!({"memory_mb": 64}), "did you mean `memory-limit`?")]
    #[case(json!({"defaults": {"time-limit": 1}}), "unknown key `defaults.time-limit`")]
    #[case(json!({"stack-size": 8}), "it belongs in [workspace.metadata.judges.NAME]")]
    #[case(json!({"rtol": 0.1}), "did you mean `tolerance`?")]
    #[case(json!({"cases": {"large": {"time-limit": 1}}}), "did you mean `case`?")]
    #[case(json!({"tolerance": {"abs": 1}}), "expected `absolute` or `relative`")]
    #[case(json!({"checker": "false"}), "expected false without quotes")]
    #[case(json!({"checker": "python3 c.py"}), r#"such as ["python3", "c.py"]"#)]
    #[case(json!({"checker": "sh check"}), r#"such as ["sh", "check"]"#)]
    #[case(json!({"score": "mxa"}), r#"expected "max" or "min""#)]
    #[case(json!({"checker": true}), "expected a command")]
    #[case(json!({"interactor": []}), "expected a command")]
    #[case(json!({"compare": "token"}), r#""tokens""#)]
    #[case(json!({"interactive": "maybe"}), "true or false")]
    #[case(json!({"input-file": "../x"}), "without a folder")]
    #[case(json!({"case": {"1": {"time_limit": 1}}}), "`case`: `1`: unknown key `time_limit`")]
    #[case(json!({"case": {"1": {"memory-limit": 64}}}), "cannot have its own `memory-limit`")]
    fn a_slip_is_refused_with_its_place(#[case] table: Value, #[case] message: &str) {
        let error = format!("{:#}", read(&table).unwrap_err());
        assert!(error.contains(message), "{error}");
    }

    #[test]
    fn notes_change_nothing() {
        let notes = json!({
            "checked": true, "time": "12 ms", "memory": "2 MB", "tags": ["dp"], "urls": [], "cases": 3,
            "input": 5, "generator": true, "case": "upper", "checker": "by eye", "memory-limit": 1,
            "original": {"title": "A", "time-limit": 1}, "solved-on": "today", "difficulty": 3,
            "score": "100 points", "source": "a book",
        });
        assert_eq!(format!("{:?}", read(&notes).unwrap()), format!("{:?}", Facts::default()));
    }

    #[test]
    fn a_case_that_says_how_it_is_judged_says_all_of_it() {
        let cases = json!({"slow.in": {"time-limit": 9}, "plain": {"compare": "exact"}});
        let facts =
            read(&json!({"time-limit": 1, "tolerance": 0.1, "checker": ["c"], "case": cases}))
                .unwrap();
        let [slow, plain] = ["slow", "plain"].map(|name| facts.for_case(&facts.cases[name]));
        assert_eq!(
            [slow.time_limit, plain.time_limit],
            [9, 1].map(|s| Some(Duration::from_secs(s)))
        );
        assert_eq!((slow.tolerance, slow.checker), (facts.tolerance, facts.checker));
        assert_eq!((plain.tolerance, plain.checker), (None, HelperChoice::None));
    }
}
