//! A problem package of Kattis and the ICPC: `problem.yaml`, cases in `data/`, and perhaps a validator.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use yaml_serde::Value;

use super::helpers::HelperSource;
use crate::runner::text;
use crate::workspace::{
    CompareBy, Content, Facts, ForeignCase, HelperChoice, Suite, Tolerance, limits,
};

/// `cases` are those in its `data/`. `install` gives the command for a copy of its validator.
pub fn read(
    folder: &Path,
    mut cases: Vec<ForeignCase>,
    install: impl Fn(&HelperSource) -> Result<HelperChoice>,
) -> Result<Suite> {
    let problem = yaml(&folder.join("problem.yaml"))?;
    let kinds = [words(&problem["validation"]), words(&problem["type"])].concat();
    let is_interactive = kinds.iter().any(|kind| kind == "interactive");
    // The older format says whether its validator is used. In the newer one, any that is there is.
    let says = |kind: &str| words(&problem["validation"]).iter().any(|it| it == kind);
    let validator = if says("default") { None } else { validator(folder)? };
    ensure!(
        validator.is_some() || !(says("custom") || is_interactive),
        "problem.yaml asks for a validator of its own, and the package has none"
    );
    let judging = |own_flags: Vec<String>| {
        let flags = [words(&problem["validator_flags"]), own_flags].concat();
        let Some(validator) = &validator else { return default_validator(&flags) };
        let places = ["{input}", "{answer}", "{feedback}"].map(String::from);
        let arguments = places.into_iter().chain(flags).collect();
        let command = install(&HelperSource {
            arguments,
            main: validator.main.clone(),
            others: validator.others.clone(),
        })?;
        Ok(if is_interactive {
            Facts { interactor: command, ..Facts::default() }
        } else {
            Facts { checker: command, ..Facts::default() }
        })
    };

    let data = folder.join("data");
    let usual_flags = group_flags(&data.join("secret"), &data)?;
    let mut facts = judging(usual_flags.clone())?;
    // The other folders test the package's validators.
    let is_for_solvers = |name: &String| name.starts_with("sample") || name.starts_with("secret");
    cases.retain(|case| case.name.as_ref().is_some_and(is_for_solvers));
    for case in &mut cases {
        let Content::File(input) = &case.input else { continue };
        let flags = match stated_flags(&input.with_extension("yaml"))? {
            Some(own) => own,
            None => group_flags(&input.with_file_name(""), &data)?,
        };
        if flags != usual_flags {
            ensure!(!is_interactive, "its groups give the interactor different flags");
            case.facts = judging(flags)?;
        }
    }

    let name = &problem["name"];
    facts.title = name
        .as_str()
        .or(name["en"].as_str())
        .or_else(|| name.as_mapping()?.values().next()?.as_str())
        .map(String::from);
    facts.interactive = is_interactive;
    // The older format leaves the time limit to the contest, which often puts it in this file.
    let time = words(&problem["limits"]["time_limit"])
        .pop()
        .or(fs::read_to_string(folder.join(".timelimit")).ok());
    facts.time_limit = time
        .map(|it| limits::time_limit(&format!("{}s", it.trim())))
        .transpose()
        .map_err(|why| anyhow!("the time limit: {why}"))?;
    let memory = words(&problem["limits"]["memory"]).join(" ");
    facts.memory_limit_mb = (!memory.is_empty())
        .then(|| limits::memory_limit_mb(&memory).map_err(|why| anyhow!("the memory limit: {why}")))
        .transpose()?
        .filter(limits::is_feasible_mb);
    let caveat = facts
        .time_limit
        .is_none()
        .then(|| "the package has no time limit; set `time-limit`".into());
    Ok(Suite { facts, cases, caveats: caveat.into_iter().collect() })
}

/// A missing file is an empty one.
fn yaml(file: &Path) -> Result<Value> {
    let text = if file.exists() { text::read(file)? } else { Vec::new() };
    yaml_serde::from_slice(&text).with_context(|| file.display().to_string())
}

/// The words of a string or of a list. The newer format has lists where the older has strings.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(String::from).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Sequence(values) => values.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// The validator's flags for the cases in `group`, which the nearest settings up to `data` give.
fn group_flags(group: &Path, data: &Path) -> Result<Vec<String>> {
    for folder in group.ancestors().take_while(|folder| folder.starts_with(data)) {
        for file in ["testdata.yaml", "test_group.yaml"] {
            if let Some(flags) = stated_flags(&folder.join(file))? {
                return Ok(flags);
            }
        }
    }
    Ok(Vec::new())
}

fn stated_flags(file: &Path) -> Result<Option<Vec<String>>> {
    let settings = yaml(file)?;
    Ok(settings.get("output_validator_flags").or(settings.get("output_validator_args")).map(words))
}

/// The package's own validator: one source file, or a folder with one and what that needs.
fn validator(package: &Path) -> Result<Option<HelperSource>> {
    let pattern =
        format!("{}/output_validator*/**/*", glob::Pattern::escape(&package.to_string_lossy()));
    let files = Vec::from_iter(glob::glob(&pattern)?.flatten().filter(|file| file.is_file()));
    let is_source = |file: &PathBuf| {
        file.extension().is_some_and(|it| {
            ["c", "cc", "cpp", "java", "py", "rs"].iter().any(|known| it == *known)
        })
    };
    let (mut sources, others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_source);
    match (sources.pop(), sources.is_empty()) {
        (Some(main), true) => Ok(Some(HelperSource { main, others, arguments: Vec::new() })),
        (None, _) if others.is_empty() => Ok(None),
        _ => bail!(
            "its validator is not one file of C, C++, Java, Python or Rust; build it yourself, and set `checker`"
        ),
    }
}

/// How Kattis' default validator compares with these `flags`.
fn default_validator(flags: &[String]) -> Result<Facts> {
    let mut facts =
        Facts { compare: Some(CompareBy::Tokens), ignore_case: Some(true), ..Facts::default() };
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        let mut error = |read: fn(&str) -> Result<f64, String>| {
            read(flags.next().unwrap_or_default()).map_err(|why| anyhow!("`{flag}`: {why}"))
        };
        match flag {
            "case_sensitive" => facts.ignore_case = Some(false),
            "space_change_sensitive" => facts.compare = Some(CompareBy::Exact),
            "float_tolerance" => {
                facts.tolerance = Some(Tolerance::both(error(limits::relative_error)?))
            }
            "float_absolute_tolerance" => {
                facts.tolerance.get_or_insert_default().absolute = error(limits::absolute_error)?
            }
            "float_relative_tolerance" => {
                facts.tolerance.get_or_insert_default().relative = error(limits::relative_error)?
            }
            _ => bail!("the default validator has no flag `{flag}`"),
        }
    }
    Ok(facts)
}
