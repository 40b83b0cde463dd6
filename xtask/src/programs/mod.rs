//! Programs that help to test a solver, such as an accepted solution, a generator or a validator.
//!
//! Each is a source file in one of several languages, a command, or a program that Cargo has built.

mod warm;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use self::warm::WarmPython;
use crate::judges::MB;
use crate::languages::{CommandLine, Language};
use crate::runner::{Ending, Input, Limits, Run, execute_one_of_many, text};
use crate::ui;
use crate::workspace::Workspace;

pub struct External {
    /// What messages call it.
    pub name: String,
    launch: CommandLine,
    warm: Option<WarmPython>,
    /// Whether it only defines what a judge calls, and gets a JSON array of arguments.
    pub is_called: bool,
    is_in_shell: bool,
}

/// How a program gets its work.
#[derive(Clone, Copy, PartialEq)]
pub enum Calling {
    StandardInput,
    /// As a judge's function, unless the file reads standard input by itself.
    Function,
    /// Likewise, as a class in the form of LeetCode's editor.
    LeetCode,
    Arguments,
}

impl Calling {
    /// Whether a `source` file only defines what a judge calls, and reads no input by itself.
    fn is_called(self, language: Language, source: &str) -> Result<bool> {
        let has = |words: &[&str]| words.iter().any(|word| source.contains(word));
        let is_a_program = match language.is_compiled() {
            true => has(&["main"]),
            false => has(&["stdin", "input()", "open(0", "readFileSync"]),
        };
        Ok(match self {
            Self::Function => !is_a_program && !language.is_compiled() && has(&["solution"]),
            Self::LeetCode if is_a_program => false,
            Self::LeetCode if language == Language::Python => true,
            Self::LeetCode => bail!(
                "only Python can be run in the form of LeetCode's editor; a program in another \
                 language must read the arguments as one JSON array, and print the result"
            ),
            Self::StandardInput | Self::Arguments => false,
        })
    }
}

impl External {
    /// A program that has been built already.
    pub fn built(name: &str, program: &Path) -> Self {
        Self::new(name, CommandLine::new(program))
    }

    /// A program and its arguments, to be run in `folder`.
    pub fn from_words(words: &[String], folder: &Path) -> Self {
        let local = folder.join(&words[0]);
        let program =
            if local.is_file() { local.into_os_string() } else { words[0].clone().into() };
        Self::new(
            &words.join(" "),
            words[1..].iter().fold(CommandLine::new(program), CommandLine::arg).in_folder(folder),
        )
    }

    /// `given` is a file, or else a command for the system's shell. Both start from `folder`.
    pub fn given(
        workspace: &Workspace,
        given: &str,
        folder: &Path,
        calling: Calling,
    ) -> Result<Self> {
        ensure!(!given.trim().is_empty(), "expected a command or a source file");
        let file = std::path::absolute(folder.join(given))?;
        let folder = std::path::absolute(folder)?;
        Ok(match Language::of(&file) {
            Some(language) if file.is_file() => {
                let (text, cache) = (text::read(&file)?, workspace.programs_dir());
                let is_called = calling.is_called(language, &String::from_utf8_lossy(&text))?;
                let prepare = || language.prepare(&file, &text, &cache, is_called);
                let prepared = ui::with_spinner(format!("preparing {given}"), prepare)?;
                let warm = prepared.server.map(WarmPython::new);
                Self { warm, is_called, ..Self::new(given, prepared.launch) }
            }
            Some(_) if !given.contains(' ') => bail!("there is no file {given}"),
            // The shell would cut a path at its spaces, and not look for a bare name here.
            _ if file.is_file() => Self::new(given, CommandLine::new(file)),
            _ => {
                let launch =
                    CommandLine::shell(given, calling == Calling::Arguments).in_folder(&folder);
                Self { is_in_shell: true, ..Self::new(given, launch) }
            }
        })
    }

    fn new(name: &str, launch: CommandLine) -> Self {
        Self { name: name.into(), launch, warm: None, is_called: false, is_in_shell: false }
    }

    /// A helper may be slower and larger than a judge would allow the solver to be.
    pub fn limits(solver: &Limits) -> Limits {
        const EXTRA_TIME: Duration = Duration::from_secs(5);
        const LEAST_MEMORY: u64 = 2048 * MB;
        let (time, memory) = (solver.time.saturating_add(EXTRA_TIME), Some(LEAST_MEMORY));
        Limits { time, memory: solver.memory.max(memory), ..*solver }
    }

    pub fn command(&self) -> Command {
        self.launch.command()
    }

    /// One of many runs. No argument may hold a space. An error means that it could not be started.
    pub fn run(&self, arguments: &[String], input: &[u8], limits: &Limits) -> Result<Run> {
        if let Some(run) = self.warm.as_ref().and_then(|warm| warm.run(arguments, input, limits)) {
            return Ok(run);
        }
        let mut command = self.command();
        command.args(arguments);
        let run = execute_one_of_many(command, Input::Bytes(input.into()), limits)?;
        self.ensure_it_started(&run).map(|()| run)
    }

    /// A shell that cannot find or start a program ends as though that program had crashed.
    pub fn ensure_it_started(&self, run: &Run) -> Result<()> {
        if let Ending::Exited(status) = run.ending
            && self.is_in_shell
            && matches!(status.code(), Some(126 | 127 | 9009))
        {
            bail!("cannot run `{}`: {}", self.name, text::last_lines(&run.stderr, 3).join("\n"));
        }
        Ok(())
    }
}
