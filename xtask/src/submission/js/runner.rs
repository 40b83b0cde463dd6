//! Runs a script under Node as its judge would.

use std::io::ErrorKind;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Script, script};
use crate::runner::Limits;
use crate::submission::room::Room;

/// The name ends in `.cjs`, so that no package.json further up makes an ES module of the file.
const FILE: &str = "main.cjs";
const CALLER: &str = include_str!("assets/check.js");

/// Added to the time limit for Node's start, as judges do.
const GRACE: Duration = Duration::from_secs(1);

const INSTALL_NODE: &str = if cfg!(target_os = "macos") {
    "brew install node"
} else if cfg!(windows) {
    "winget install OpenJS.NodeJS.LTS"
} else {
    "sudo apt install nodejs"
};

/// A script as a program on standard input and output, whichever form it has.
pub struct Runner {
    room: Room,
    pub node_version: String,
}

impl Runner {
    pub fn new(script: &Script) -> Result<Self> {
        let room = Room::new()?;
        let caller = script.signature.as_ref().map(|signature| {
            format!("\n{}\nconst rust$solution = {};\n{CALLER}", script::STDIO, signature.function)
        });
        room.write(FILE, format!("{}{}", script.text, caller.unwrap_or_default()))?;
        Ok(Self { room, node_version: node_version()? })
    }

    pub fn command(&self) -> Command {
        let mut node = Command::new("node");
        node.arg(self.room.path(FILE)).env_remove("NODE_OPTIONS");
        node
    }

    /// What becomes of a problem's limits. Memory has none, as much of it would be Node's own.
    pub fn limits(stated: &Limits) -> Limits {
        Limits::time_only(stated.time.saturating_add(GRACE))
    }
}

/// Node's major version.
fn node_version() -> Result<String> {
    let output = match Command::new("node").arg("--version").output() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "a script needs Node, and `node` is not on the PATH; install it with `{INSTALL_NODE}`"
        ),
        other => other.context("cannot run `node`")?,
    };
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`node --version` failed: {}", complaint.trim());
    let version = String::from_utf8_lossy(&output.stdout);
    Ok(version.trim_start_matches('v').chars().take_while(char::is_ascii_digit).collect())
}
