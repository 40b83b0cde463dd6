//! `cargo xtask list`.

use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Workspace, _: &Args) -> anyhow::Result<()> {
    anyhow::bail!("`list` is not written yet")
}
