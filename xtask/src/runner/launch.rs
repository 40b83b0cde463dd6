//! A command as plain data, so that it can be run again, or by another process.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    program: OsString,
    arguments: Vec<OsString>,
    /// Each variable that is set, or removed where it has no value.
    variables: Vec<(OsString, Option<OsString>)>,
    folder: Option<PathBuf>,
}

impl Launch {
    /// `command` must not have used `env_clear`, which a `Command` does not tell.
    pub fn of(command: &Command) -> Self {
        let variables =
            command.get_envs().map(|(name, value)| (name.into(), value.map(Into::into)));
        Self {
            program: command.get_program().into(),
            arguments: command.get_args().map(Into::into).collect(),
            variables: variables.collect(),
            folder: command.get_current_dir().map(Into::into).or_else(|| env::current_dir().ok()),
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}
