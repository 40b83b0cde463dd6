//! `cargo xtask list`: the workspace's problems.

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str, style};

use crate::runner::terminal::say;
use crate::runner::{find_inputs, text};
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {}

struct Row {
    name: String,
    judge: String,
    cases: String,
    title: String,
}

pub fn run(workspace: &Workspace, _: &Args) -> Result<()> {
    let rows = workspace.problems()?.iter().map(Row::of).collect::<Result<Vec<_>>>()?;
    if rows.is_empty() {
        eprintln!("the workspace has no problem yet; `cargo xtask new <name>` starts one");
        return Ok(());
    }
    let [name, judge, cases, title] = ["problem", "judge", "cases", "title"].map(String::from);
    let header = Row { name, judge, cases, title };
    let width = |cell: fn(&Row) -> &str| {
        rows.iter().chain([&header]).map(|row| measure_text_width(cell(row))).max().unwrap_or(0)
    };
    let (name_width, judge_width) = (width(|row| &row.name), width(|row| &row.judge));
    let line = |row: &Row| {
        let name = pad_str(&row.name, name_width, Alignment::Left, None);
        let judge = pad_str(&row.judge, judge_width, Alignment::Left, None);
        format!("{name}  {judge}  {:>5}  {}", row.cases, row.title)
    };
    say(style(line(&header)).bold());
    rows.iter().map(line).for_each(say);
    Ok(())
}

impl Row {
    fn of(problem: &Problem) -> Result<Self> {
        let shown = |fact: &Option<String>| {
            fact.as_ref().map_or("-".into(), |fact| text::printable(fact.as_bytes(), 100))
        };
        let inputs = find_inputs(&problem.testdata)?;
        let cases = inputs.iter().filter(|input| input.with_extension("out").is_file()).count();
        Ok(Self {
            name: problem.name.clone(),
            judge: shown(&problem.facts.judge),
            cases: cases.to_string(),
            title: shown(&problem.facts.title),
        })
    }
}
