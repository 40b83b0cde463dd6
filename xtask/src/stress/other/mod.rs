//! The program whose answers are taken as right: a brute force, a source file or any command.

mod java;

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::referee::Launch;
use crate::runner::{Ending, Run, text};
use crate::{toolchain, ui};

pub struct Other {
    pub name: String,
    pub launch: Launch,
    pub is_brute: bool,
    /// Holds what was built.
    _folder: Option<TempDir>,
}

/// How the judge gives a solution its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Calling {
    StandardInput,
    Function,
}

#[derive(Clone, Copy)]
enum Language {
    Python,
    JavaScript,
    Cpp,
    Java,
    Rust,
}

impl Other {
    pub fn brute(name: &str, program: &Path) -> Self {
        Self { name: name.into(), launch: Launch::new(program), is_brute: true, _folder: None }
    }

    /// `given` is a source file, or else a command for the system's shell.
    pub fn given(given: &str, calling: Calling) -> Result<Self> {
        ensure!(!given.trim().is_empty(), "--against needs a command or a source file");
        let file = Path::new(given);
        let (launch, folder) = match Language::of(file) {
            Some(language) if file.is_file() => {
                let folder = tempfile::Builder::new().prefix("xtask-against-").tempdir()?;
                let prepare =
                    || language.prepare(&std::path::absolute(file)?, folder.path(), calling);
                (ui::with_spinner(format!("preparing {given}"), prepare)?, Some(folder))
            }
            Some(_) if !given.contains(' ') => bail!("--against: there is no file {given}"),
            // The shell would cut a path at its spaces, and not look for a bare name here.
            _ if file.is_file() => (Launch::new(std::path::absolute(file)?), None),
            _ if cfg!(windows) => (Launch::new("cmd").arg("/C").arg(given), None),
            _ => (Launch::new("sh").arg("-c").arg(given), None),
        };
        Ok(Self { name: given.into(), launch, is_brute: false, _folder: folder })
    }

    /// A shell that cannot find or start a program ends as though that program had crashed.
    pub fn ensure_it_started(&self, run: &Run) -> Result<()> {
        if let Ending::Exited(status) = run.ending
            && !self.is_brute
            && matches!(status.code(), Some(126 | 127 | 9009))
        {
            bail!("cannot run `{}`: {}", self.name, text::last_lines(&run.stderr, 3).join("\n"));
        }
        Ok(())
    }
}

impl Language {
    fn of(file: &Path) -> Option<Self> {
        Some(match file.extension()?.to_str()? {
            "py" => Self::Python,
            "js" => Self::JavaScript,
            "cpp" | "cc" => Self::Cpp,
            "java" => Self::Java,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Builds `file` into `folder` if it needs that, and says how to run it.
    fn prepare(self, file: &Path, folder: &Path, calling: Calling) -> Result<Launch> {
        let source = String::from_utf8_lossy(&text::read(file)?).into_owned();
        let is_called = calling == Calling::Function
            && source.contains("solution")
            && !["stdin", "input()", "readFileSync"].iter().any(|read| source.contains(read));
        let program = folder.join(toolchain::executable("other"));
        Ok(match self {
            Self::Python => {
                // The name on the PATH may be a version manager's script, which is slow to start.
                let path = ["-c", "import sys; print(sys.executable)"];
                let python =
                    Launch::new(use_tool(&["python3", "python"], file, |it| it.args(path))?);
                if is_called { python.arg("-c").arg(include_str!("call.py")) } else { python }
                    .arg(file)
            }
            Self::JavaScript => {
                use_tool(&["node"], file, |node| node.arg("--version"))?;
                let node = Launch::new("node");
                if is_called { node.arg("-e").arg(include_str!("call.js")) } else { node }.arg(file)
            }
            Self::Cpp => {
                let flags = ["-O2", "-std=gnu++20", "-DONLINE_JUDGE", "-w", "-o"];
                use_tool(&["g++", "clang++"], file, |it| it.args(flags).arg(&program).arg(file))?;
                Launch::new(program)
            }
            Self::Java => java::prepare(file, &source, folder)?,
            Self::Rust => {
                let rustc = toolchain::rustc().get_program().to_string_lossy().into_owned();
                let flags = ["-O", "--edition=2021", "--crate-name=main", "-Awarnings", "-o"];
                use_tool(&[&rustc], file, |rustc| rustc.args(flags).arg(&program).arg(file))?;
                Launch::new(program)
            }
        })
    }
}

/// Runs the first of `names` that is installed, for the sake of `file`, and returns what it prints.
fn use_tool(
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
