//! Copies another tool's cases into a problem's folder, and its facts into the manifest.

use anyhow::Result;
use toml_edit::Item;

use crate::judges::judge_of;
use crate::runner::{Case, text};
use crate::samples::{Sample, Saved, case_name};
use crate::ui::printable;
use crate::workspace::{
    CompareBy, Content, Facts, ForeignCase, Manifest, Problem, Setting, Suite, Workspace,
};
use crate::{files, interrupt};

/// What an import did.
pub struct Imported {
    pub saved: usize,
    /// How many of the cases were there already.
    pub known: usize,
    pub added: Vec<Setting>,
    pub caveats: Vec<String>,
}

impl Suite {
    /// Adds the cases and the facts that `problem` does not have yet.
    pub fn save(self, workspace: &Workspace, problem: &Problem) -> Result<Imported> {
        // What is only read in place does not count as being there.
        let problem = &workspace.without_other_tools(problem)?;
        let judge = judge_of(workspace, problem)?;
        let Self { mut facts, cases, mut caveats } = self;
        let mut manifest = Manifest::read(problem.package.manifest_path.as_ref())?;
        let has_checker = problem.has_checker_or_interactor() || !facts.checker.words().is_empty();
        // Cases without their facts would be judged in the wrong way.
        let _cases_and_facts = interrupt::postpone();
        let mut saved = 0;
        for foreign in &cases {
            let has_checker = has_checker || !foreign.facts.checker.words().is_empty();
            let outcome = foreign.save(problem, has_checker)?;
            saved += usize::from(matches!(outcome, Saved::New(_)));
            let (Saved::New(case) | Saved::Already(case)) = outcome;
            if !foreign.facts.settings().is_empty() {
                facts.cases.insert(case.name, foreign.facts.clone());
            }
        }
        // The default need not be stated, unless the problem would inherit something else.
        let inherited = problem.facts.compare.or(judge.and_then(|judge| judge.compare));
        if inherited.is_none() && facts.compare == Some(CompareBy::default()) {
            facts.compare = None;
        }
        if workspace.loose.is_some() && !std::mem::take(&mut facts).settings().is_empty() {
            caveats.push("a loose file has no manifest, so only the cases are saved".into());
        }
        let added = add_facts(&mut manifest, problem, &facts, &mut caveats)?;
        if !added.is_empty() {
            files::replace(&manifest.path, manifest.render(&manifest.document).as_bytes())?;
        }
        Ok(Imported { saved, known: cases.len() - saved, added, caveats })
    }
}

/// Adds the facts that the problem does not have yet, and returns them.
fn add_facts(
    manifest: &mut Manifest,
    problem: &Problem,
    facts: &Facts,
    caveats: &mut Vec<String>,
) -> Result<Vec<Setting>> {
    let is_alone = problem.package.targets.iter().filter(|target| target.is_bin()).count() == 1;
    let is_whole_package = is_alone && problem.package.name == problem.binary.name;
    let table = manifest.facts_table((!is_whole_package).then_some(&problem.binary.name))?;
    let mut facts = facts.clone();
    // The cases of an earlier import keep their facts.
    facts.cases.extend(problem.facts.cases.clone());
    let (present, mut added) = (problem.facts.settings(), Vec::new());
    for setting in facts.settings() {
        let Setting { key, value } = &setting;
        if present.iter().any(|it| it.key == *key && it.value.to_string() == value.to_string()) {
            continue;
        }
        if table.contains_key(key) && (*key != "case" || problem.facts.cases.is_empty()) {
            let value = printable(value.to_string().as_bytes(), 200);
            if !["title", "url"].contains(key) {
                caveats.push(format!("it keeps its own `{key}`, and not {value}"));
            }
        } else {
            table.insert(key, Item::Value(value.clone()));
            added.push(setting);
        }
    }
    Ok(added)
}

impl ForeignCase {
    fn save(&self, problem: &Problem, has_checker: bool) -> Result<Saved> {
        let testdata = &problem.testdata;
        let read = |content: &Content| match content {
            Content::Text(text) => Ok(text::tidy_file(&text::normalize(text.as_bytes()))),
            Content::File(file) => text::read(file).map(|text| text::tidy_file(&text)),
        };
        let sample = Sample {
            input: read(&self.input)?,
            answer: self.answer.as_ref().map(read).transpose()?,
        };
        if let Some(same) = sample.find_in(testdata)? {
            return Ok(Saved::Already(same));
        }
        let name = self.name.as_deref().and_then(|name| case_name(name).ok());
        let case = name.and_then(|name| Case::if_free(testdata, &name));
        let case = case.unwrap_or_else(|| Case::next_free(testdata, "sample"));
        if sample.answer.is_some() || has_checker {
            sample.save_as(&case)?;
        } else {
            case.create_for_any_answer(&sample.input)?;
        }
        Ok(Saved::New(case))
    }
}
