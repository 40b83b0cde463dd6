//! `case --import`: the cases and facts that another tool keeps for a problem.

mod cargo_compete;
mod cph;
mod yaml;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use toml_edit::Item;

use super::case_name;
use crate::commands::choice;
use crate::files;
use crate::runner::{Case, text};
use crate::ui::{counted, printable, say, warn};
use crate::workspace::{Facts, HelperChoice, Manifest, Problem, Setting, Workspace};

/// What one file of another tool says.
#[derive(Default)]
struct Suite {
    facts: Facts,
    cases: Vec<ForeignCase>,
    /// What it says that cannot be carried over exactly.
    caveats: Vec<String>,
}

struct ForeignCase {
    name: Option<String>,
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
}

#[derive(Clone, Copy)]
enum Tool {
    CargoCompete,
    Cph,
}

impl Tool {
    fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "yml" | "yaml" => Some(Self::CargoCompete),
            "prob" => Some(Self::Cph),
            _ => None,
        }
    }

    fn read(self, file: &Path, problem: &Problem) -> Result<Suite> {
        let text = String::from_utf8(text::read(file)?)?;
        match self {
            Self::CargoCompete => cargo_compete::read(&text, file),
            Self::Cph => cph::read(&text, problem),
        }
    }

    /// The name or the source path of the problem that the tool keeps `file` for.
    fn owner(self, workspace: &Workspace, file: &Path) -> Option<String> {
        match self {
            Self::CargoCompete => cargo_compete::owner(workspace, file),
            Self::Cph => cph::owner(file),
        }
    }
}

/// Imports a file, or every file of a folder into the problem that it is kept for.
pub fn run(workspace: &Workspace, name: Option<&str>, path: &Path) -> Result<()> {
    let owner = |tool: Tool, file: &Path| workspace.problem(&tool.owner(workspace, file)?).ok();
    ensure!(path.exists(), "{} does not exist", path.display());
    if !path.is_dir() {
        let tool = Tool::of(path).with_context(|| {
            format!("{} is neither cargo-compete's .yml nor cph's .prob", path.display())
        })?;
        let problem = match owner(tool, path).filter(|_| name.is_none()) {
            Some(problem) => problem,
            None => choice::problem(workspace, name)?,
        };
        return import(workspace, &problem, tool, path);
    }

    let wanted = name.map(|name| workspace.problem(name)).transpose()?;
    let entries = path.read_dir().with_context(|| format!("cannot read {}", path.display()))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    files.sort();
    let mut has_imported = false;
    for (tool, file) in files.iter().filter_map(|file| Some((Tool::of(file)?, file))) {
        match owner(tool, file) {
            Some(problem) if wanted.as_ref().is_none_or(|wanted| wanted.name == problem.name) => {
                import(workspace, &problem, tool, file)?;
                has_imported = true;
            }
            None if wanted.is_none() => warn(format!("{} fits no problem", file.display())),
            _ => {}
        }
    }
    if !has_imported {
        bail!("no .yml or .prob in {} fits; name a problem and a file", path.display());
    }
    Ok(())
}

fn import(workspace: &Workspace, problem: &Problem, tool: Tool, file: &Path) -> Result<()> {
    let suite =
        tool.read(file, problem).with_context(|| format!("cannot import {}", file.display()))?;
    let mut manifest = Manifest::read(problem.package.manifest_path.as_ref())?;
    let added = add_facts(&mut manifest, problem, &suite.facts)?;
    ensure!(
        !suite.cases.is_empty() || !suite.facts.settings().is_empty(),
        "{} holds no case",
        file.display()
    );

    let has_checker = problem.has_checker_or_interactor()
        || matches!(suite.facts.checker, HelperChoice::Command(_));
    let mut saved = 0;
    for case in &suite.cases {
        saved += usize::from(save(problem, case, has_checker)?);
    }
    if !added.is_empty() {
        files::replace(&manifest.path, manifest.render(&manifest.document).as_bytes())?;
    }

    let (name, folder) = (&problem.name, workspace.display(&problem.testdata.folder));
    let known = suite.cases.len() - saved;
    let known = if known > 0 { format!(" ({known} already there)") } else { String::new() };
    say(format_args!("{name}: saved {} in {folder}{known}", counted(saved, "case")));
    for Setting { key, value } in added {
        say(format_args!("  set {key} = {}", printable(value.to_string().as_bytes(), 400)));
    }
    suite.caveats.iter().for_each(|caveat| warn(format!("`{name}`: {caveat}")));
    Ok(())
}

/// Adds the facts that the problem does not have yet, and returns them.
fn add_facts(manifest: &mut Manifest, problem: &Problem, facts: &Facts) -> Result<Vec<Setting>> {
    let is_alone = problem.package.targets.iter().filter(|target| target.is_bin()).count() == 1;
    let is_whole_package = is_alone && problem.package.name == problem.binary.name;
    let table = manifest.facts_table((!is_whole_package).then_some(&problem.binary.name))?;
    let (present, mut added) = (problem.facts.settings(), Vec::new());
    for setting in facts.settings() {
        let Setting { key, value } = &setting;
        if present.iter().any(|it| it.key == *key && it.value.to_string() == value.to_string()) {
            continue;
        }
        if table.contains_key(key) {
            let value = printable(value.to_string().as_bytes(), 200);
            warn(format!("`{}` keeps its own `{key}`; the file says {value}", problem.name));
        } else {
            table.insert(key, Item::Value(value.clone()));
            added.push(setting);
        }
    }
    Ok(added)
}

/// Returns whether the case is new.
fn save(problem: &Problem, foreign: &ForeignCase, has_checker: bool) -> Result<bool> {
    let testdata = &problem.testdata;
    let input = text::tidy_file(&text::normalize(&foreign.input));
    let answer = foreign.answer.as_ref().map(|answer| text::tidy_file(&text::normalize(answer)));
    let same = match &answer {
        Some(answer) => Case::find_same(testdata, &input, answer)?,
        None => Case::find_input(testdata, &input)?,
    };
    if same.is_some() {
        return Ok(false);
    }
    let name = foreign.name.as_deref().and_then(|name| case_name(name).ok());
    let case = name.and_then(|name| Case::if_free(testdata, &name));
    let case = case.unwrap_or_else(|| Case::next_free(testdata, "sample"));
    match answer {
        Some(answer) => case.create(&input, &answer)?,
        None if has_checker => case.create_without_answer(&input)?,
        None => case.create_for_any_answer(&input)?,
    }
    Ok(true)
}
