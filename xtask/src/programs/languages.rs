//! How a source file in each language is built and started. What is built is cached by content.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::java;
use super::launch::{Launch, use_tool};
use crate::runner::text;
use crate::rustc::{self, Toolchain};
use crate::{files, toolchain};

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Language {
    Python,
    JavaScript,
    C,
    Cpp,
    Java,
    Rust,
}

/// A source file that is ready to run.
pub struct Prepared {
    pub launch: Launch,
    /// Whether it only defines `solution`, which is called with a JSON array of arguments.
    pub is_called: bool,
    /// For Python, the command that starts a server which forks itself for each run.
    pub server: Option<Launch>,
}

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        Some(match file.extension()?.to_str()? {
            "py" => Self::Python,
            "js" => Self::JavaScript,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "java" => Self::Java,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// `may_be_called` is for a solution of a problem whose judge calls a function.
    pub fn prepare(self, file: &Path, cache: &Path, may_be_called: bool) -> Result<Prepared> {
        let source = String::from_utf8_lossy(&text::read(file)?).into_owned();
        let is_called = may_be_called
            && matches!(self, Self::Python | Self::JavaScript)
            && source.contains("solution")
            && !["stdin", "input()", "readFileSync"].iter().any(|read| source.contains(read));
        let mut server = None;
        let launch = match self {
            Self::Python => {
                // The name on the PATH may be a version manager's script, which is slow to start.
                let path = ["-c", "import sys; print(sys.executable)"];
                let python =
                    Launch::new(use_tool(&["python3", "python"], file, |it| it.args(path))?);
                let caller = is_called
                    .then(|| keep(cache, "call.py", include_str!("call.py")))
                    .transpose()?;
                let with_script = |python| caller.iter().fold(python, Launch::arg).arg(file);
                server =
                    Some(with_script(python.clone().arg("-c").arg(include_str!("fork_server.py"))));
                with_script(python)
            }
            Self::JavaScript => {
                use_tool(&["node"], file, |node| node.arg("--version"))?;
                let node = Launch::new("node");
                if is_called { node.arg("-e").arg(include_str!("call.js")) } else { node }.arg(file)
            }
            Self::Java => java::launch(file, &source, &self.built(file, &source, cache)?)?,
            Self::C | Self::Cpp | Self::Rust => {
                Launch::new(executable_in(&self.built(file, &source, cache)?))
            }
        };
        Ok(Prepared { launch, is_called, server })
    }

    /// The folder that holds what is built from `file`. It is reused while the sources are the same.
    fn built(self, file: &Path, source: &str, cache: &Path) -> Result<PathBuf> {
        let folder =
            cache.join(files::fingerprint((self, file, source, included_by(file, source))));
        let (_lock, stamp) = (files::lock(&folder.join("lock"))?, folder.join("complete"));
        // A Rust file's modules could be anywhere, so one that has any is built each time.
        let may_have_changed =
            self == Self::Rust && (source.contains("mod ") || source.contains("include"));
        if !stamp.exists() || may_have_changed {
            self.compile(file, source, &folder)?;
            files::replace(&stamp, b"")?;
        }
        Ok(folder)
    }

    fn compile(self, file: &Path, source: &str, folder: &Path) -> Result<()> {
        let program = executable_in(folder);
        let (compilers, standard) = match self {
            Self::Java => return java::compile(file, source, folder),
            Self::Rust => {
                let flags = ["-O", "--edition=2021", "--crate-name=main", "-Awarnings", "-o"];
                let compilation = rustc::compile(
                    Toolchain::default().rustc().args(flags).arg(program).arg(file),
                )?;
                let name = file.file_name().unwrap_or_default().display();
                return compilation.ensure_success(&format!("`rustc` failed on {name}"));
            }
            Self::C => (["gcc", "clang"], "-std=gnu11"),
            _ => (["g++", "clang++"], "-std=gnu++20"),
        };
        let flags = ["-O2", standard, "-DONLINE_JUDGE", "-w", "-o"];
        use_tool(&compilers, file, |it| it.args(flags).arg(&program).arg(file).arg("-lm")).map(drop)
    }
}

fn executable_in(folder: &Path) -> PathBuf {
    folder.join(toolchain::executable("program"))
}

/// The contents of the files that a C or C++ file includes by a path in quotes, at any depth.
fn included_by(file: &Path, source: &str) -> Vec<String> {
    let (mut files, mut read) = (vec![(file.to_path_buf(), source.to_owned())], 0);
    while let Some((file, source)) = files.get(read).cloned() {
        read += 1;
        let directives = source
            .lines()
            .filter(|line| line.trim_start().starts_with('#') && line.contains("include"));
        for path in directives.filter_map(|line| line.split('"').nth(1)) {
            let path = files::real_path(&file.with_file_name(path));
            if let Some(content) =
                fs::read(&path).ok().filter(|_| files.iter().all(|(known, _)| *known != path))
            {
                files.push((path, String::from_utf8_lossy(&content).into_owned()));
            }
        }
    }
    files.into_iter().skip(1).map(|(_, content)| content).collect()
}

/// Writes a script of our own into the cache.
fn keep(cache: &Path, name: &str, content: &str) -> Result<PathBuf> {
    let path = cache.join(files::fingerprint(content)).join(name);
    if !path.exists() {
        files::replace(&path, content.as_bytes())?;
    }
    Ok(path)
}
