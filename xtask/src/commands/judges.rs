//! `cargo xtask judges`: what each judge accepts.

use std::fmt::{Display, Write};

use anyhow::Result;

use crate::judges::{Fact, Judge, Judges, Language, MB};
use crate::ui::{Table, print};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Show this judge alone, with every crate that it provides
    name: Option<String>,
}

const HEADINGS: [&str; 6] = ["judge", "languages", "Rust", "edition", "source limit", "crates"];

const FOOTER: &str = "\
These facts come from public repositories and bug threads (December 2026), not from the judges.
[workspace.metadata.judges.NAME] in the root Cargo.toml changes an entry or adds one.
";

pub fn run(workspace: Option<&Workspace>, args: &Args) -> Result<()> {
    let judges = workspace.map_or_else(Judges::built_in, Judges::of)?;
    let shown = match &args.name {
        Some(name) => std::slice::from_ref(judges.named(name)?),
        None => judges.all(),
    };
    let mut table = Table::new(&HEADINGS);
    shown.iter().for_each(|judge| table.add(row(judge)));
    let mut text = table.plain() + "\n";
    for judge in shown {
        if let Some(note) = &judge.note {
            writeln!(text, "{}: {note}", judge.name)?;
        }
        if judge.is_customised {
            writeln!(text, "{}: set in this workspace's Cargo.toml", judge.name)?;
        }
        if let Some(build) = build(judge) {
            writeln!(text, "{}: builds {build}", judge.name)?;
        }
        if let Some(rules) = judging(judge) {
            writeln!(text, "{}: {rules}", judge.name)?;
        }
        if !judge.env.is_empty() {
            let variables = judge.env.iter().map(|(name, value)| format!("{name}={value}"));
            let (variables, doubt) = (joined(variables, ", "), judge.doubt(Fact::Env));
            writeln!(text, "{}: runs with {variables}{doubt}", judge.name)?;
        }
        if !judge.crates.is_empty() {
            writeln!(text, "{}: provides {}", judge.name, crates(judge, args.name.is_some()))?;
        }
    }
    print(&format!("{}\n\n{FOOTER}", text.trim_end()))
}

fn row(judge: &Judge) -> [String; 6] {
    let cell = |fact: Fact, value: String| match value.as_str() {
        "" if judge.unconfirmed.contains(&fact) => "unconfirmed".into(),
        "" => "unknown".into(),
        _ => value + judge.doubt(fact),
    };
    let rust_cell =
        |fact, value| if judge.takes(Language::Rust) { cell(fact, value) } else { "-".into() };
    let limit = judge.source_limit.map(|limit| judge.source_limit_unit.show(limit));
    let crates = match judge.crates.len() {
        0 => "std only".into(),
        count => count.to_string(),
    };
    [
        judge.name.clone(),
        cell(Fact::Languages, joined(&judge.languages, ", ")),
        rust_cell(Fact::RustVersion, joined(judge.rust_version, "")),
        rust_cell(Fact::Edition, joined(&judge.editions, ", ")),
        cell(Fact::SourceLimit, limit.unwrap_or_default()),
        rust_cell(Fact::Crates, crates),
    ]
}

/// What is known of how the judge compiles, beyond the table.
fn build(judge: &Judge) -> Option<String> {
    let target = judge.target.iter().map(|name| format!("for {name}{}", judge.doubt(Fact::Target)));
    let cfgs = judge.cfgs.iter().map(|cfg| format!("with cfg({cfg}){}", judge.doubt(Fact::Cfg)));
    let stack = (judge.stack_bytes.iter())
        .map(|bytes| format!("with a stack of {} MB{}", bytes / MB, judge.doubt(Fact::StackSize)));
    Some(joined(target.chain(cfgs).chain(stack), ", ")).filter(|facts| !facts.is_empty())
}

/// What is known of how the judge reads an output.
fn judging(judge: &Judge) -> Option<String> {
    let compare = judge.compare.map(|by| format!("compares {}", by.name()));
    let case = (judge.ignore_case == Some(true)).then(|| "ignores letter case".into());
    let output = judge.output_bytes.map(|bytes| format!("takes {} MB of output", bytes / MB));
    Some(joined([compare, case, output].into_iter().flatten(), ", ")).filter(|it| !it.is_empty())
}

fn crates(judge: &Judge, in_full: bool) -> String {
    const FEW: usize = 3;
    if !in_full && judge.crates.len() > FEW {
        let few = joined(judge.crates[..FEW].iter().map(|release| &release.name), ", ");
        return format!("{few} and more: see `cargo xtask judges {}`", judge.name);
    }
    let with_features = judge.crates.iter().map(|release| {
        let Some(features) = &release.features else { return release.to_string() };
        let no_default = (!features.default).then_some("no default features");
        match joined(no_default.into_iter().chain(features.listed.iter().map(String::as_str)), ", ")
        {
            none if none.is_empty() => release.to_string(),
            names => format!("{release} ({names})"),
        }
    });
    joined(with_features, ", ")
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
