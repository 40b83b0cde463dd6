//! A problem may have its solver read and write named files in place of the standard streams.

use std::fs::{self, File};
use std::io::Read;
use std::process::Command;

use anyhow::{Context, Result};

use crate::runner::cases::Text;
use crate::runner::process::start_and_supervise;
use crate::runner::{Ending, Input, Limits, Run, Start};
use crate::workspace::Facts;

pub struct NamedFiles {
    input: Option<String>,
    output: Option<String>,
}

/// A run whose standard output is the content of the output file, if the problem names one.
pub struct FileRun<'a> {
    pub run: Run,
    /// The name of the output file, if the program did not write it.
    pub missing_file: Option<&'a str>,
}

impl NamedFiles {
    pub fn of(facts: &Facts) -> Self {
        Self { input: facts.input_file.clone(), output: facts.output_file.clone() }
    }

    /// Runs `command`, in a folder of its own if it uses a file.
    pub fn execute(
        &self,
        mut command: Command,
        input: Text,
        limits: &Limits,
        start: Start,
    ) -> Result<FileRun<'_>> {
        let complete = |run| Ok(FileRun { run, missing_file: None });
        let mut stdin = input.read()?.into_owned();
        if self.input.is_none() && self.output.is_none() {
            return complete(start_and_supervise(command, Input::Bytes(stdin), limits, start)?);
        }
        let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
        command.current_dir(&folder);
        if let Some(name) = &self.input {
            fs::write(folder.path().join(name), std::mem::take(&mut stdin))
                .with_context(|| format!("cannot write {name} to a temporary folder"))?;
        }
        let mut run = start_and_supervise(command, Input::Bytes(stdin), limits, start)?;
        let Some(name) = &self.output else { return complete(run) };
        // Whatever it printed is then only for debugging, and is shown with its standard error.
        run.stderr.splice(..0, std::mem::take(&mut run.stdout));
        let Ok(file) = File::open(folder.path().join(name)) else {
            return Ok(FileRun { run, missing_file: Some(name) });
        };
        (file.take(limits.output + 1).read_to_end(&mut run.stdout))
            .with_context(|| format!("cannot read the {name} that the program wrote"))?;
        if run.stdout.len() as u64 > limits.output {
            run.ending = Ending::OutputLimit;
        }
        complete(run)
    }
}
