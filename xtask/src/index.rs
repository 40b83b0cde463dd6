//! The index of a workspace's problems, for a terminal or for a README.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::real_path;
use crate::judges::Judges;
use crate::runner::{Case, Expected, find_cases};
use crate::ui::{self, Table};
use crate::workspace::{Problem, Workspace, relative_path};

pub struct IndexEntry {
    name: String,
    judge: Option<String>,
    title: Option<String>,
    url: Option<String>,
    /// `None` if they cannot be read.
    cases: Option<usize>,
    /// The file that holds the solution.
    source: PathBuf,
}

/// The problems of some workspaces, and the errors that hide others.
#[derive(Default)]
pub struct Index {
    pub entries: Vec<IndexEntry>,
    /// Each is here once, however many problems it hides.
    pub errors: Vec<anyhow::Error>,
}

impl Index {
    /// Has the problems whose name, judge, title or address holds `text`, in any letter case.
    pub fn of(workspaces: Vec<Result<Workspace>>, text: &str) -> Self {
        let (mut index, text) = (Self::default(), text.to_lowercase());
        for workspace in workspaces {
            if let Err(error) = workspace.and_then(|it| index.add(&it, &text)) {
                index.errors.push(error);
            }
        }
        let mut seen = HashSet::new();
        index.errors.retain(|error| seen.insert(format!("{error:#}")));
        index
    }

    fn add(&mut self, workspace: &Workspace, text: &str) -> Result<()> {
        let (judges, start) = (Judges::of(workspace)?, self.entries.len());
        for problem in workspace.each_problem() {
            match problem {
                Ok(problem) => self.entries.extend(entry_if_it_holds(text, problem, &judges)),
                Err(error) => self.errors.push(error),
            }
        }
        self.entries[start..].sort_by(|a, b| a.name.cmp(&b.name));
        Ok(())
    }
}

fn entry_if_it_holds(text: &str, problem: Problem, judges: &Judges) -> Option<IndexEntry> {
    let facts = &problem.facts;
    let at_address = || Some(judges.of_problem(facts).ok()??.name.clone());
    let judge = facts.judge.clone().or_else(at_address);
    let fields = [Some(&problem.name), judge.as_ref(), facts.title.as_ref(), facts.url.as_ref()];
    fields.into_iter().flatten().find(|field| field.to_lowercase().contains(text))?;
    let (cases, source) = (count_cases(&problem), solution_file(&problem));
    let Problem { name, facts, .. } = problem;
    Some(IndexEntry { name, judge, title: facts.title, url: facts.url, cases, source })
}

fn count_cases(problem: &Problem) -> Option<usize> {
    let cases =
        find_cases(&problem.testdata).map_err(|error| ui::warn_once(format!("{error:#}"))).ok()?;
    let is_whole = |case: &&Case| {
        !matches!(case.expected(), Expected::Unknown) || problem.is_judged_without_answers()
    };
    Some(cases.iter().filter(is_whole).count())
}

/// A problem with a crate to itself keeps its solution in the library, and only a short `main`.
fn solution_file(problem: &Problem) -> PathBuf {
    let has_own_crate = problem.package.name == problem.binary.name;
    let library =
        has_own_crate.then(|| problem.package.targets.iter().find(|it| it.is_lib())).flatten();
    library.unwrap_or(&problem.binary).src_path.clone().into()
}

pub fn table(entries: &[IndexEntry]) -> String {
    let cell = |fact: &Option<String>| {
        fact.as_ref().map_or("-".into(), |it| ui::printable(it.as_bytes(), 100))
    };
    let mut table = Table::new(&["problem", "judge", "cases", "title"]).right_aligned("cases");
    for entry in entries {
        let cases = entry.cases.map_or("?".into(), |count| count.to_string());
        table.add([entry.name.clone(), cell(&entry.judge), cases, cell(&entry.title)]);
    }
    table.plain()
}

/// Its links lead from the folder `root`.
pub fn markdown(entries: &[IndexEntry], root: &Path) -> String {
    let root = real_path(root);
    let mut text = String::from("| problem | judge | solver |\n| --- | --- | --- |\n");
    for IndexEntry { name, judge, title, url, source, .. } in entries {
        let title = escaped(title.as_ref().unwrap_or(name));
        let url =
            url.as_ref().filter(|url| url.starts_with("https://") || url.starts_with("http://"));
        let problem =
            url.map_or(title.clone(), |url| format!("[{title}]({})", encoded(url, ":?#&=%+")));
        let judge = escaped(judge.as_deref().unwrap_or_default());
        let source = encoded(&relative_path(&root, &real_path(source)), "");
        writeln!(text, "| {problem} | {judge} | [{}]({source}) |", escaped(name))
            .expect("a string takes any text");
    }
    text
}

/// `text` on one line, with nothing that Markdown or HTML would act on.
fn escaped(text: &str) -> String {
    let spell = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => format!("\\{c}"),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(spell).collect()
}

/// `target` as a link's destination, in which the characters of `syntax` keep their meaning.
fn encoded(target: &str, syntax: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~/".contains(c) || syntax.contains(c);
    let spell = |byte: u8| {
        if is_plain(byte.into()) { char::from(byte).into() } else { format!("%{byte:02X}") }
    };
    target.bytes().map(spell).collect()
}
