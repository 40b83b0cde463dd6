//! Writing a submission or a trace page without losing anything of the user's.
//!
//! | the file that is there | what happens |
//! | --- | --- |
//! | our own output, unedited | it is replaced |
//! | a source, a manifest, test data or a file of Git's | the write is refused |
//! | any other | it is replaced only with `--force` |
//!
//! Our own output is known by a receipt under `target/`, which holds a hash of what was written.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Package;

use crate::files::{self, fingerprint, real_path};
use crate::runner::find_cases;
use crate::workspace::{Problem, Workspace, sources_of};
use crate::{interrupt, ui};

/// The folders of a package in which Cargo looks for code.
const SOURCE_FOLDERS: [&str; 4] = ["src", "tests", "examples", "benches"];

pub struct Destination<'a> {
    pub workspace: &'a Workspace,
    /// The path as the user gave it. `-` stands for standard output.
    pub path: &'a Path,
    /// The option that names the file, for messages.
    pub option: &'static str,
    pub force: bool,
    /// The files that the output is made from.
    pub sources: &'a [PathBuf],
}

/// How to write, given what is at the destination now.
enum Method {
    Print,
    /// For `/dev/null`, a pipe and the like, which a rename would destroy.
    IntoDevice,
    Replace,
}

impl Destination<'_> {
    /// Fails as [`Self::write`] would, so that nobody waits for a long check in vain.
    pub fn check(&self, text: Option<&str>) -> Result<()> {
        self.method(text).map(drop)
    }

    /// Writes the whole of `text`, or leaves an earlier file as it was.
    pub fn write(&self, text: &str) -> Result<()> {
        match self.method(Some(text))? {
            Method::Print => ui::print(text),
            Method::IntoDevice => {
                fs::write(self.path, text).with_context(|| format!("cannot write {self}"))
            }
            Method::Replace => {
                let _both_or_neither = interrupt::postpone();
                files::replace(self.path, text.as_bytes())?;
                // Without a receipt the file counts as the user's, which is the safe side.
                let _ = files::replace(&self.receipt(), fingerprint(text.as_bytes()).as_bytes());
                Ok(())
            }
        }
    }

    fn method(&self, text: Option<&str>) -> Result<Method> {
        if self.path == Path::new("-") {
            return Ok(Method::Print);
        }
        let (file, option) = (resolved(self.path), self.option);
        let found = self.path.metadata().or_else(|_| file.metadata()).ok();
        let is_folder = found.as_ref().is_some_and(fs::Metadata::is_dir)
            || self.path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!is_folder, "{self} is a folder; give {option} the name of a file");
        if found.as_ref().is_some_and(|found| !found.is_file())
            || (cfg!(windows) && self.path.as_os_str().eq_ignore_ascii_case("nul"))
        {
            return Ok(Method::IntoDevice);
        }
        let refuse = |what| {
            bail!("will not write over {self}: it is {what}; choose another file with {option}")
        };
        // Even a new file can do harm there.
        if file.iter().any(|part| part == ".git") {
            return refuse("a file of version control");
        }
        let Some(found) = found else { return Ok(Method::Replace) };
        if found.permissions().readonly() {
            return refuse("read-only");
        } else if self.sources.iter().any(|source| resolved(source) == file) {
            return refuse("a source file of this bundle");
        }

        let content = fs::read(&file)
            .with_context(|| format!("will not write over {self}: cannot read it"))?;
        let receipt = fs::read_to_string(self.receipt()).ok();
        if receipt == Some(fingerprint(&content)) || text.map(str::as_bytes) == Some(&content) {
            return Ok(Method::Replace);
        } else if let Some(what) = protected(self.workspace, &file) {
            return refuse(what);
        }
        // Only xtask writes a problem's usual submission, though its receipt may have gone.
        let is_usual = |problem: Problem| {
            let extension = file.extension().unwrap_or_default().to_string_lossy();
            resolved(&self.workspace.submission_path(&problem, &extension)) == file
        };
        ensure!(
            self.force
                || content.is_empty()
                || receipt.is_none() && self.workspace.readable_problems().any(is_usual),
            "will not write over {self}: {}; add --force to replace it, or choose another file with {option}",
            if receipt.is_some() {
                "it has changed since xtask wrote it"
            } else {
                "xtask has no record of writing it"
            }
        );
        Ok(Method::Replace)
    }

    /// It lies outside the folder of caches, which a user may delete and still keep a submission.
    fn receipt(&self) -> PathBuf {
        self.workspace.target_dir().join("xtask-receipts").join(fingerprint(resolved(self.path)))
    }
}

impl std::fmt::Display for Destination<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.path == Path::new("-") {
            return f.write_str("standard output");
        }
        f.write_str(&self.workspace.display(self.path))
    }
}

/// What `file` is to the user, if not even `--force` may replace it.
fn protected(workspace: &Workspace, file: &Path) -> Option<&'static str> {
    if file.ends_with("Cargo.toml") || file.ends_with("Cargo.lock") {
        return Some("a manifest");
    }
    // The place alone tells these, also in a package outside the workspace.
    let is_in = |name| {
        let mut folders = file.ancestors().take_while(|it| !it.join("Cargo.toml").is_file());
        folders.any(|it| it.ends_with(name) && it.with_file_name("Cargo.toml").is_file())
    };
    let is_case = |problem: Problem| {
        let mut cases = find_cases(&problem.testdata).into_iter().flatten();
        problem.testdata.listed.file.as_ref().is_some_and(|suite| resolved(suite) == file)
            || cases.any(|case| [case.input, case.answer].iter().any(|it| resolved(it) == file))
    };
    let is_compiled = |package: &Package| {
        sources_of(package, &package.targets).iter().any(|it| resolved(it) == file)
    };
    if is_in("testdata") || workspace.readable_problems().any(is_case) {
        Some("test data")
    } else if SOURCE_FOLDERS.into_iter().any(is_in)
        || workspace.metadata.packages.iter().any(is_compiled)
    {
        Some("a source file")
    } else {
        None
    }
}

/// One spelling for each file, even where the file system ignores letter case.
fn resolved(path: &Path) -> PathBuf {
    let real = real_path(path);
    real.canonicalize().unwrap_or(real)
}
