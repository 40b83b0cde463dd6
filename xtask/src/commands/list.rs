//! `cargo xtask list`: the workspace's problems.

use anyhow::Result;

use crate::runner::find_inputs;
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
        let inputs = find_inputs(&problem.testdata)?;
        let cases = inputs.iter().filter(|input| input.with_extension("out").is_file()).count();
        let (judge, title) = (cell(problem.facts.judge), cell(problem.facts.title));
        table.add([problem.name, judge, cases.to_string(), title]);
    }
    ui::print(&table.plain())
}

fn cell(fact: Option<String>) -> String {
    fact.map_or("-".into(), |fact| ui::printable(fact.as_bytes(), 100))
}
