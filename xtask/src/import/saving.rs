//! Copies another tool's cases into a problem's folder, and its facts into the manifest.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use toml_edit::Item;

use crate::files::{self, fingerprint};
use crate::interrupt;
use crate::judges::judge_of;
use crate::runner::{Case, find_cases, text};
use crate::samples::{Sample, Saved, case_name};
use crate::ui::printable;
use crate::workspace::{
    CompareBy, Content, Facts, ForeignCase, Manifest, Problem, Setting, Suite, Testdata, Workspace,
    with_markers,
};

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
        // The default need not be stated, unless the problem would inherit something else.
        let inherited = problem.facts.compare.or(judge.and_then(|judge| judge.compare));
        if inherited.is_none() && facts.compare == Some(CompareBy::default()) {
            facts.compare = None;
        }
        // A loose file has no manifest. If its markers cannot hold the facts, no case is saved.
        let marked = workspace.loose.as_ref().map(|file| {
            let is_plain = cases.iter().all(|case| case.facts.settings().is_empty());
            ensure!(is_plain, "a loose file has no manifest to hold one case's own rules");
            with_markers(&file.source, &facts)
        });
        let marked = marked.transpose()?;
        let has_checker = problem.has_checker_or_interactor()
            || [&facts.checker, &facts.interactor].iter().any(|it| !it.words().is_empty());
        // Cases without their facts would be judged in the wrong way.
        let _cases_and_facts = interrupt::postpone();
        let mut stored = StoredCases::of(&problem.testdata)?;
        let mut saved = 0;
        for foreign in &cases {
            let has_checker = has_checker || !foreign.facts.checker.words().is_empty();
            let outcome = stored.add(foreign, has_checker)?;
            saved += usize::from(matches!(outcome, Saved::New(_)));
            let (Saved::New(case) | Saved::Already(case)) = outcome;
            if !foreign.facts.settings().is_empty() {
                facts.cases.insert(case.name, foreign.facts.clone());
            }
        }
        let (file, (text, added)) = match marked {
            Some(marked) => (problem.binary.src_path.as_std_path(), marked),
            None => {
                let added = add_facts(&mut manifest, problem, &facts, &mut caveats)?;
                (&*manifest.path, (manifest.render(&manifest.document), added))
            }
        };
        if !added.is_empty() {
            files::replace(file, text.as_bytes())?;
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

/// A problem's cases by a hash of their input, so that each is read once however many are added.
struct StoredCases<'a> {
    testdata: &'a Testdata,
    by_input: HashMap<String, Vec<Case>>,
}

impl<'a> StoredCases<'a> {
    fn of(testdata: &'a Testdata) -> Result<Self> {
        let mut by_input = HashMap::<_, Vec<_>>::new();
        for case in find_cases(testdata)? {
            let input = read(&Content::File(case.input.clone()))?;
            by_input.entry(fingerprint(input)).or_default().push(case);
        }
        Ok(Self { testdata, by_input })
    }

    fn add(&mut self, foreign: &ForeignCase, has_checker: bool) -> Result<Saved> {
        let sample = Sample {
            input: read(&foreign.input)?,
            answer: foreign.answer.as_ref().map(read).transpose()?,
        };
        let alike = self.by_input.entry(fingerprint(&sample.input)).or_default();
        if let Some(same) =
            alike.iter().find(|case| sample.answer.as_ref().is_none_or(|it| case.has_answer(it)))
        {
            return Ok(Saved::Already(same.clone()));
        }
        let name = foreign.name.as_deref().and_then(|name| case_name(name).ok());
        let case = name.and_then(|name| Case::if_free(self.testdata, &name));
        let case = case.unwrap_or_else(|| Case::next_free(self.testdata, "sample"));
        if sample.answer.is_some() || has_checker {
            sample.save_as(&case)?;
        } else {
            case.create_for_any_answer(&sample.input)?;
        }
        alike.push(case.clone());
        Ok(Saved::New(case))
    }
}

fn read(content: &Content) -> Result<Vec<u8>> {
    Ok(text::tidy_file(&match content {
        Content::Text(text) => text::normalize(text.as_bytes()),
        Content::File(file) => text::read(file)?,
    }))
}
