//! `cargo xtask bench`.

use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Workspace, _: &Args) -> anyhow::Result<()> {
    anyhow::bail!("`bench` is not written yet")
}
