//! `case --import`: the cases and facts that another tool keeps for a problem.

mod cargo_compete;
mod cph;
mod suite;
mod yaml;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::Item;

use self::suite::{ForeignCase, Suite};
use crate::files;
use crate::runner::{Case, text};
use crate::samples::{Sample, case_name};
use crate::ui::{printable, warn};
use crate::workspace::{Facts, HelperChoice, Manifest, Problem, Setting, Workspace};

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

/// A file of another tool.
pub struct Source {
    tool: Tool,
    file: PathBuf,
    /// The problem that was named, or else the one that the tool keeps the file for.
    pub problem: Option<Problem>,
}

/// What an import did.
pub struct Imported {
    pub saved: usize,
    /// How many of the cases were there already.
    pub known: usize,
    pub added: Vec<Setting>,
    pub caveats: Vec<String>,
}

/// The file `path`, or those files of the folder `path` that are kept for a problem. Where a
/// problem is `named`, the others' files are left out.
pub fn sources(workspace: &Workspace, path: &Path, named: Option<&Problem>) -> Result<Vec<Source>> {
    let source = |file: &Path| {
        let tool = Tool::of(file)?;
        let problem = tool.owner(workspace, file).and_then(|name| workspace.problem(&name).ok());
        Some(Source { tool, file: file.into(), problem })
    };
    ensure!(path.exists(), "{} does not exist", path.display());
    if !path.is_dir() {
        let source = source(path).with_context(|| {
            format!("{} is neither cargo-compete's .yml nor cph's .prob", path.display())
        })?;
        return Ok(vec![Source { problem: named.cloned().or(source.problem), ..source }]);
    }

    let entries = path.read_dir().with_context(|| format!("cannot read {}", path.display()))?;
    let mut sources = Vec::from_iter(entries.flatten().filter_map(|entry| source(&entry.path())));
    sources.sort_by(|a, b| a.file.cmp(&b.file));
    sources.retain(|source| match (&source.problem, named) {
        (Some(owner), named) => named.is_none_or(|named| named.name == owner.name),
        (None, Some(_)) => false,
        (None, None) => {
            warn(format!("{} fits no problem", source.file.display()));
            false
        }
    });
    ensure!(
        !sources.is_empty(),
        "no .yml or .prob in {} fits; name a problem and a file",
        path.display()
    );
    Ok(sources)
}

impl Source {
    pub fn import_into(&self, problem: &Problem) -> Result<Imported> {
        let file = self.file.display();
        let suite = self.tool.read(&self.file, problem);
        let Suite { facts, cases, caveats } =
            suite.with_context(|| format!("cannot import {file}"))?;
        ensure!(!cases.is_empty() || !facts.settings().is_empty(), "{file} holds no case");
        let mut manifest = Manifest::read(problem.package.manifest_path.as_ref())?;
        let added = add_facts(&mut manifest, problem, &facts)?;

        let has_checker = problem.has_checker_or_interactor()
            || matches!(facts.checker, HelperChoice::Command(_));
        let mut saved = 0;
        for case in &cases {
            saved += usize::from(save(problem, case, has_checker)?);
        }
        if !added.is_empty() {
            files::replace(&manifest.path, manifest.render(&manifest.document).as_bytes())?;
        }
        Ok(Imported { saved, known: cases.len() - saved, added, caveats })
    }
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
    let tidy = |text: &[u8]| text::tidy_file(&text::normalize(text));
    let sample =
        Sample { input: tidy(&foreign.input), answer: foreign.answer.as_deref().map(tidy) };
    if sample.find_in(testdata)?.is_some() {
        return Ok(false);
    }
    let name = foreign.name.as_deref().and_then(|name| case_name(name).ok());
    let case = name.and_then(|name| Case::if_free(testdata, &name));
    let case = case.unwrap_or_else(|| Case::next_free(testdata, "sample"));
    if sample.answer.is_some() || has_checker {
        sample.save_as(&case)?;
    } else {
        case.create_for_any_answer(&sample.input)?;
    }
    Ok(true)
}
