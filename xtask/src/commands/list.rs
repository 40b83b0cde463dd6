//! `cargo xtask list`: the workspace's problems.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::index::{self, Index};
use crate::ui;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Show only the problems whose name, judge, title or address holds this, in any letter case
    text: Option<String>,

    /// Print a table for a README, with links to each statement and solver
    #[arg(long)]
    markdown: bool,
}

pub fn run(workspaces: Vec<Result<Workspace>>, args: &Args) -> Result<()> {
    let root = match &workspaces[..] {
        [Ok(only)] => only.root().to_owned(),
        _ => Path::new(".").into(),
    };
    let Index { entries, mut errors } = Index::of(workspaces, args.text.as_deref().unwrap_or(""));
    if !entries.is_empty() {
        ui::print(&if args.markdown {
            index::markdown(&entries, &root)
        } else {
            index::table(&entries)
        })?;
    } else if errors.is_empty() {
        ensure!(args.text.is_none(), "no problem's name, judge, title or address holds that text");
        ui::status("the workspace has no problem yet; `cargo xtask new <name>` starts one");
    }
    let last = errors.pop();
    errors.iter().for_each(ui::complain);
    last.map_or(Ok(()), Err)
}
