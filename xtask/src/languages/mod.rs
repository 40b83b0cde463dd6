//! How a source file in each language is built and started. What is built is cached by content.

mod java;
mod launch;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

pub use self::launch::CommandLine;
use self::launch::use_tool;
use crate::rustc::{self, Toolchain};
use crate::{files, toolchain};

/// What Python is called on this system.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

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
    pub launch: CommandLine,
    /// For Python, the command that starts a server which forks itself for each run.
    pub server: Option<CommandLine>,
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

    /// Whether a source file cannot be run before it is built.
    pub fn is_compiled(self) -> bool {
        !matches!(self, Self::Python | Self::JavaScript)
    }

    /// `text` is that of `file`. If it `is_called`, it only defines what a judge calls, and gets a
    /// JSON array of arguments.
    pub fn prepare(
        self,
        file: &Path,
        text: &[u8],
        cache: &Path,
        is_called: bool,
    ) -> Result<Prepared> {
        let source = String::from_utf8_lossy(text).into_owned();
        let mut server = None;
        let launch = match self {
            Self::Python => {
                // The name on the PATH may be a version manager's script, which is slow to start.
                let path = ["-c", "import sys; print(sys.executable)"];
                let python =
                    CommandLine::new(use_tool(&["python3", "python"], file, |it| it.args(path))?);
                let caller = is_called
                    .then(|| keep(cache, "call.py", include_str!("call.py")))
                    .transpose()?;
                let with_script = |python| caller.iter().fold(python, CommandLine::arg).arg(file);
                server =
                    Some(with_script(python.clone().arg("-c").arg(include_str!("fork_server.py"))));
                with_script(python)
            }
            Self::JavaScript => {
                use_tool(&["node"], file, |node| node.arg("--version"))?;
                let node = CommandLine::new("node");
                if is_called { node.arg("-e").arg(include_str!("call.js")) } else { node }.arg(file)
            }
            Self::Java => java::launch(file, &source, &self.built(file, &source, cache)?)?,
            Self::C | Self::Cpp | Self::Rust => {
                CommandLine::new(executable_in(&self.built(file, &source, cache)?))
            }
        };
        Ok(Prepared { launch, server })
    }

    /// The folder that holds what is built from `file`. It is reused while the sources are the same.
    fn built(self, file: &Path, source: &str, cache: &Path) -> Result<PathBuf> {
        let headers = Vec::from_iter(headers_of(file).iter().map(|header| fs::read(header).ok()));
        // Copies of one checker share a build. Only Rust finds other files from the file's own path.
        let place = (self == Self::Rust).then_some(file);
        let folder = cache.join(files::fingerprint((self, place, source, headers)));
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
        let with_standard = |compiler: &mut Command, standard| {
            compiler.args(["-O2", standard, "-DONLINE_JUDGE", "-w", "-o"]).arg(&program).arg(file);
            compiler
                .args(testlib_folder(file).iter().flat_map(|it| ["-I".as_ref(), it.as_os_str()]))
                .arg("-lm");
        };
        // Some accepted C++ needs the newest standard, and some clashes with the names that it added.
        let builds_as = |standard| {
            let mut compiler = Command::new(compilers[0]);
            with_standard(&mut compiler, standard);
            compiler.output().is_ok_and(|output| output.status.success())
        };
        if self == Self::Cpp && ["-std=gnu++2b", "-std=gnu++14"].into_iter().any(builds_as) {
            return Ok(());
        }
        use_tool(&compilers, file, |compiler| {
            with_standard(compiler, standard);
            compiler
        })
        .map(drop)
    }
}

fn executable_in(folder: &Path) -> PathBuf {
    folder.join(toolchain::executable("program"))
}

/// The nearest folder with `testlib.h`, in the places where archives and packages keep it.
fn testlib_folder(file: &Path) -> Option<PathBuf> {
    const PLACES: [&str; 4] = ["", "third_party/testlib", "common", "files"];
    let mut folders =
        file.ancestors().skip(1).flat_map(|above| PLACES.map(|place| above.join(place)));
    folders.find(|folder| folder.join("testlib.h").is_file())
}

/// The user's own files that a C or C++ `file` includes, at any depth.
pub fn headers_of(file: &Path) -> Vec<PathBuf> {
    let (mut files, mut read, testlib) = (vec![file.to_path_buf()], 0, testlib_folder(file));
    while let Some(file) = files.get(read).cloned() {
        read += 1;
        let source = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
        let directives = source
            .lines()
            .filter(|line| line.trim_start().starts_with('#') && line.contains("include"));
        for name in directives.filter_map(|line| line.split(['"', '<', '>']).nth(1)) {
            let mut places =
                [Some(file.with_file_name(name)), testlib.as_ref().map(|it| it.join(name))]
                    .into_iter()
                    .flatten();
            let found = places.find(|path| path.is_file()).map(|path| files::real_path(&path));
            files.extend(found.filter(|path| !files.contains(path)));
        }
    }
    files.split_off(1)
}

/// Writes a script of our own into the cache.
fn keep(cache: &Path, name: &str, content: &str) -> Result<PathBuf> {
    let path = cache.join(files::fingerprint(content)).join(name);
    if !path.exists() {
        files::replace(&path, content.as_bytes())?;
    }
    Ok(path)
}
