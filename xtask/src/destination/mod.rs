//! Writing to a file that the user named, without losing anything of theirs.
//!
//! | the file that is there | what happens |
//! | --- | --- |
//! | our own output, unedited | it is replaced |
//! | a source, a manifest, test data, or version control's | the write is refused |
//! | any other | a copy is kept under `target/`, and it is replaced; a page refuses instead |

mod included;
mod receipt;
mod role;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use self::receipt::Receipt;
use self::role::Role;
use crate::files::{self, fingerprint, real_path};
use crate::ui;
use crate::workspace::Workspace;

/// What is to be written.
#[derive(Clone, Copy)]
pub enum Output<'a> {
    /// A submission, which was made from `sources`.
    Submission { sources: &'a [PathBuf] },
    /// A trace page. Every such page begins with `signature`.
    Page { signature: &'a str },
}

impl Output<'_> {
    /// The option by which the user names the file.
    fn option(self) -> &'static str {
        match self {
            Self::Submission { .. } => "-o",
            Self::Page { .. } => "--html",
        }
    }
}

/// A place that has been found safe to write to.
pub struct Destination<'a> {
    workspace: &'a Workspace,
    output: Output<'a>,
    /// The path as the user gave it.
    path: &'a Path,
}

/// How to write, given what is at the destination now.
enum Method {
    Print,
    /// For `/dev/null`, a pipe and the like, which a rename would destroy.
    IntoDevice,
    Replace,
    ReplaceAfterCopying,
}

impl<'a> Destination<'a> {
    /// Fails if `path` is no place for `output`. The path `-` stands for standard output.
    pub fn new(workspace: &'a Workspace, path: &'a Path, output: Output<'a>) -> Result<Self> {
        let destination = Self { workspace, output, path };
        destination.method()?;
        Ok(destination)
    }

    /// Writes the whole of `text`, or leaves an earlier file as it was.
    pub fn write(&self, text: &str) -> Result<()> {
        // The file is looked at again, since the user may have saved it during a long check.
        match self.method()? {
            Method::Print => ui::print(text),
            Method::IntoDevice => {
                fs::write(self.path, text).with_context(|| format!("cannot write {self}"))
            }
            Method::Replace => self.replace(text),
            Method::ReplaceAfterCopying => {
                let copy = self.keep_copy(text).with_context(|| {
                    format!("will not write over {self}: cannot keep a copy of it")
                })?;
                self.replace(text)?;
                if let Some(copy) = copy {
                    let copy = self.workspace.display(&copy);
                    ui::note(format_args!("a copy of the earlier {self} is kept as {copy}"));
                }
                Ok(())
            }
        }
    }

    fn method(&self) -> Result<Method> {
        if self.path == Path::new("-") {
            return Ok(Method::Print);
        }
        let (real, option) = (real_path(self.path), self.output.option());
        let found = self.path.metadata().or_else(|_| real.metadata()).ok();
        let is_folder = found.as_ref().is_some_and(fs::Metadata::is_dir)
            || self.path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!is_folder, "{self} is a folder; give {option} the name of a file");
        if found.as_ref().is_some_and(|found| !found.is_file())
            || (cfg!(windows) && self.path.as_os_str().eq_ignore_ascii_case("nul"))
        {
            return Ok(Method::IntoDevice);
        }
        // Even a new file would do harm here, so this comes before the question of what exists.
        if role::is_version_control(self.workspace, &real) {
            return Err(self.refusal(Role::VersionControl));
        }
        let Some(found) = found else { return Ok(Method::Replace) };
        let method = self.method_for_existing(&real)?;
        ensure!(!found.permissions().readonly(), "will not write over {self}: it is read-only");
        Ok(method)
    }

    fn method_for_existing(&self, file: &Path) -> Result<Method> {
        let content = fs::read(file)
            .with_context(|| format!("will not write over {self}: cannot read it"))?;
        let is_ours = Receipt::of(self.workspace, file).matches(&content);
        let role = || role::of(self.workspace, file, &content);
        match self.output {
            Output::Submission { sources } => {
                if role::is_among(file, sources) {
                    return Err(self.refusal(Role::SourceOfBundle));
                } else if !is_ours && let Some(role) = role() {
                    return Err(self.refusal(role));
                }
            }
            Output::Page { signature } => {
                let is_placeholder =
                    content.is_empty() && file.extension() == Some("html".as_ref());
                ensure!(
                    content.starts_with(signature.as_bytes()) || is_placeholder && role().is_none(),
                    "{self} exists and is not a trace page; give --html another name"
                );
            }
        }
        Ok(if is_ours { Method::Replace } else { Method::ReplaceAfterCopying })
    }

    fn refusal(&self, role: Role) -> anyhow::Error {
        let option = self.output.option();
        anyhow!("will not write over {self}: it is {role}; choose another file with {option}")
    }

    fn replace(&self, text: &str) -> Result<()> {
        files::replace(self.path, text.as_bytes())?;
        Receipt::of(self.workspace, self.path).record(text.as_bytes());
        Ok(())
    }

    /// Copies the file, unless it holds nothing that writing `text` over it would lose.
    fn keep_copy(&self, text: &str) -> Result<Option<PathBuf>> {
        let file = real_path(self.path);
        let content = fs::read(&file)?;
        if content.is_empty() || content == text.as_bytes() {
            return Ok(None);
        }
        // The folder is named after the content, so no copy ever replaces a different one.
        let folder = self.workspace.state_dir().join("replaced").join(fingerprint(&content));
        let copy = folder.join(file.file_name().unwrap_or_default());
        files::replace(&copy, &content)?;
        fs::set_permissions(&copy, file.metadata()?.permissions())?;
        Ok(Some(copy))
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
