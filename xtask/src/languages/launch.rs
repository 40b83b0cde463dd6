//! Commands that are run again and again, and the tools that prepare them.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::ui;

#[derive(Clone)]
pub struct CommandLine {
    program: OsString,
    arguments: Vec<OsString>,
    folder: Option<PathBuf>,
}

impl CommandLine {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self { program: program.into(), arguments: Vec::new(), folder: None }
    }

    /// A command for the system's shell. If it `takes_arguments`, further ones go to its end.
    pub fn shell(command: &str, takes_arguments: bool) -> Self {
        match () {
            () if cfg!(windows) => Self::new("cmd").arg("/C").arg(command),
            () if takes_arguments => {
                Self::new("sh").arg("-c").arg(format!("{} \"$@\"", command.trim_end())).arg("sh")
            }
            () => Self::new("sh").arg("-c").arg(command),
        }
    }

    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        self.folder.iter().for_each(|folder| _ = command.current_dir(folder));
        command
    }
}

/// Runs the first of `names` that is installed, for the sake of `file`, and returns what it prints.
pub fn use_tool(
    names: &[&str],
    file: &Path,
    arguments: impl Fn(&mut Command) -> &mut Command,
) -> Result<String> {
    let file = file.file_name().unwrap_or_default().display();
    for name in names {
        let output = match arguments(&mut Command::new(name)).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            other => other.with_context(|| format!("cannot run `{name}`"))?,
        };
        if !output.status.success() {
            ui::relay(&output.stderr);
            bail!("`{name}` failed on {file}");
        }
        return Ok(String::from_utf8_lossy(&output.stdout).trim().into());
    }
    bail!("{file} needs `{}`, which is not on the PATH", names.join("` or `"))
}
