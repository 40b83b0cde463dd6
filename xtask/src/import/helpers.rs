//! Copies a package's checker or interactor to the problem that imports it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::{self, real_path};
use crate::languages::{PYTHON, headers_of};
use crate::workspace::{HelperChoice, Problem, Workspace, relative_path};

pub struct HelperSource {
    pub main: PathBuf,
    /// The other files that it needs.
    pub others: Vec<PathBuf>,
    pub arguments: Vec<String>,
}

impl HelperSource {
    /// A program that is called as testlib's are.
    pub fn testlib(main: PathBuf) -> Self {
        Self { main, others: Vec::new(), arguments: Vec::new() }
    }

    /// Copies it into a folder beside the problem's cases, and returns its command.
    pub fn install(&self, workspace: &Workspace, problem: &Problem) -> Result<HelperChoice> {
        let folder = real_path(&problem.testdata.folder.join("judge"));
        let copy_of = |file: &Path| folder.join(file.file_name().unwrap_or_default());
        for file in [&self.main].into_iter().chain(&self.others).chain(&headers_of(&self.main)) {
            let content =
                fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
            let copy = copy_of(file);
            match fs::read(&copy) {
                Ok(earlier) => ensure!(
                    earlier == content,
                    "{} differs from {}; move it away first",
                    workspace.display(&copy),
                    file.display()
                ),
                Err(_) => files::create(&copy, &content)?,
            }
        }
        let package = real_path(problem.package.manifest_path.with_file_name("").as_ref());
        let interpreter = self.main.extension().filter(|&it| it == "py").map(|_| PYTHON.to_owned());
        let words = interpreter.into_iter().chain([relative_path(&package, &copy_of(&self.main))]);
        Ok(HelperChoice::Command(words.chain(self.arguments.iter().cloned()).collect()))
    }
}
