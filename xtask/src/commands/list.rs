//! `cargo xtask list`: the workspace's problems.

use anyhow::Result;

use crate::runner::{Case, Expected, find_cases};
use crate::ui::{self, Table};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(workspace: &Workspace, _: &Args) -> Result<()> {
    let problems = workspace.problems()?;
    if problems.is_empty() {
        ui::status("the workspace has no problem yet; `cargo xtask new <name>` starts one");
        return Ok(());
    }
    let mut table = Table::new(&["problem", "judge", "cases", "title"]).right_aligned("cases");
    for problem in problems {
        let has_helper = problem.is_judged_without_answers();
        let is_whole = |case: &&Case| has_helper || !matches!(case.expected(), Expected::Unknown);
        let cases = find_cases(&problem.testdata).map_or_else(
            |error| {
                ui::warn_once(format!("{error:#}"));
                "?".into()
            },
            |cases| cases.iter().filter(is_whole).count().to_string(),
        );
        let (judge, title) = (cell(problem.facts.judge), cell(problem.facts.title));
        table.add([problem.name, judge, cases, title]);
    }
    ui::print(&table.plain())
}

fn cell(fact: Option<String>) -> String {
    fact.map_or("-".into(), |fact| ui::printable(fact.as_bytes(), 100))
}
