//! The check of a script: the cases, under Node.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::de::IgnoredAny;

use super::{Script, script};
use crate::bundler::Bundle;
use crate::runner::{Case, Limits, Text, text};
use crate::submission::cases::Exam;
use crate::submission::room::Room;
use crate::submission::{Proof, Request};
use crate::ui::counted;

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

pub fn check(request: &Request, script: &Script, bundle: &Bundle) -> Result<Proof> {
    let Request { workspace, problem, .. } = request;
    let (judging, cases) = match Exam::of(request)? {
        Exam::Cases { judging, cases } => (judging, cases),
        Exam::Waived(reason) => return Ok(Proof::waived("compiled to WebAssembly", reason)),
    };
    let version = node_version()?;
    let room = Room::new()?;
    let limits = Limits::time_only(Limits::of(&problem.facts).time.saturating_add(GRACE));
    let run = |case: &Case, arguments: &[&Path]| {
        let mut node = Command::new("node");
        node.args(arguments);
        judging.check(case, node, &limits)
    };

    // The files end in `.cjs`, so that no package.json further up makes ES modules of them.
    let Some(signature) = &script.signature else {
        let program = room.write("main.cjs", &script.text)?;
        let setting = format!("compiled to WebAssembly for Node {version}");
        return Proof::by_running(request, bundle, &cases, setting, |case| run(case, &[&program]));
    };

    let mut calls = Vec::new();
    for case in &cases {
        if serde_json::from_slice::<Vec<IgnoredAny>>(&text::read(&case.input)?).is_ok() {
            calls.push(&case.name);
        }
    }
    let function = &signature.function;
    let names: Vec<_> = signature.parameters.iter().map(|p| p.name.trim_end_matches('$')).collect();
    ensure!(
        !calls.is_empty(),
        "no case goes through `{function}`; add one to {} whose input is one JSON array of the \
         arguments, [{}], or skip the check with --no-check",
        workspace.display(&problem.testdata.folder),
        names.join(", ")
    );
    let caller = format!("{}\nconst rust$solution = {function};\n{CALLER}", script.text);
    let caller = room.write("call.cjs", caller)?;
    let program =
        room.write("main.cjs", format!("{}\n{}\nrust$main();\n", script.text, script::STDIO))?;
    let setting = format!(
        "compiled to WebAssembly for Node {version}, with {} through `{function}`",
        counted(calls.len(), "case")
    );
    Proof::by_running(request, bundle, &cases, setting, |case| {
        if calls.contains(&&case.name) {
            let answer = case.expected().answer().map(Text::read).transpose()?.unwrap_or_default();
            run(case, &[&caller, &room.write("answer", answer)?])
        } else {
            run(case, &[&program])
        }
    })
}

/// Node's major version.
fn node_version() -> Result<String> {
    let output = match Command::new("node").arg("--version").output() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "the check needs Node, and `node` is not on the PATH; install it with \
             `{INSTALL_NODE}`, or skip the check with --no-check"
        ),
        other => other.context("cannot run `node`")?,
    };
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`node --version` failed: {}", complaint.trim());
    let version = String::from_utf8_lossy(&output.stdout);
    Ok(version.trim_start_matches('v').chars().take_while(char::is_ascii_digit).collect())
}
