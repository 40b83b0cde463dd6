//! `cargo xtask new`: a problem's crate, by name or from the browser.

mod companion;
mod http;
mod install;
mod listen;
mod name;
mod root_manifest;
mod scaffold;
mod template;

use anyhow::Result;

use self::name::CrateName;
use crate::submission::Judges;
use crate::ui::say;
use crate::workspace::{Facts, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The crate's name, such as boj-2140
    #[arg(required_unless_present = "listen")]
    name: Option<CrateName>,

    /// The problem's title
    #[arg(long, conflicts_with = "listen")]
    title: Option<String>,

    /// Its judge, as `cargo xtask judges` names it [default: the one that the URL shows]
    #[arg(long, value_name = "NAME", conflicts_with = "listen")]
    judge: Option<String>,

    /// The address of its statement
    #[arg(long, conflicts_with = "listen")]
    url: Option<String>,

    /// Receive problems from the Competitive Companion browser extension, until Ctrl-C
    #[arg(long, conflicts_with = "name")]
    listen: bool,

    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "P", default_value_t = 10043, conflicts_with = "name")]
    port: u16,
}

/// What is known of a problem before it has a crate.
struct Draft {
    name: CrateName,
    facts: Facts,
    samples: Vec<Sample>,
}

#[derive(serde::Deserialize)]
struct Sample {
    input: String,
    output: String,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let Some(name) = &args.name else { return listen::forever(workspace, args.port) };
    if let Some(judge) = &args.judge {
        Judges::of(workspace)?.named(judge)?;
    }
    let judge_of_url = || Some(name::Address::parse(args.url.as_ref()?).judge()?.to_string());
    let facts = Facts {
        title: args.title.clone(),
        judge: args.judge.clone().or_else(judge_of_url),
        url: args.url.clone(),
        ..Facts::default()
    };
    let draft = Draft { name: name.clone(), facts, samples: Vec::new() };
    let folder = workspace.display(&scaffold::create(workspace, &draft)?);
    say(format_args!("created {folder} and testdata/{name}"));
    say(format_args!("next: save a sample with `cargo xtask case {name}`"));
    say(format_args!("then: write {folder}/src/lib.rs beside `cargo xtask test {name} --watch`"));
    Ok(())
}
