//! Where a submission goes, and the files that it must never replace.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::files;
use crate::ui::print;
use crate::workspace::Workspace;

/// The folders of a package in which Cargo looks for code.
const SOURCE_FOLDERS: [&str; 4] = ["src", "tests", "examples", "benches"];

pub enum Destination {
    Stdout,
    File(PathBuf),
}

impl Destination {
    /// What `-o` means.
    pub fn parse(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            bail!("{} is a folder; give -o the name of a file", path.display());
        }
        // `missing/../main.rs` names nothing now, but would once its folders had been made.
        let mut plain = PathBuf::new();
        for component in path.components() {
            if component == Component::ParentDir && plain.file_name().is_some() && !plain.exists() {
                plain.pop();
            } else {
                plain.push(component);
            }
        }
        Ok(Self::File(plain))
    }

    pub fn display(&self, workspace: &Workspace) -> String {
        match self {
            Self::Stdout => "standard output".into(),
            Self::File(path) => workspace.display(path),
        }
    }

    /// Fails if writing here would destroy something of the user's. The bundle read `sources`.
    pub fn guard(&self, workspace: &Workspace, sources: &[PathBuf]) -> Result<()> {
        let Self::File(path) = self else { return Ok(()) };
        let shown = self.display(workspace);
        let Ok(metadata) = fs::metadata(path) else { return Ok(()) };
        if metadata.is_dir() {
            bail!("{shown} is a folder; give -o the name of a file");
        }
        if !metadata.is_file() {
            return Ok(());
        }
        let existing = Existing { path, length: metadata.len(), workspace };
        if let Some(what) = existing.role(sources) {
            bail!("will not write over {shown}: it is {what}; choose another file with -o");
        }
        if metadata.permissions().readonly() {
            bail!("will not write over {shown}: it is read-only");
        }
        Ok(())
    }

    /// Writes the whole of `text`, or leaves an earlier file as it was.
    pub fn write(&self, workspace: &Workspace, text: &str) -> Result<()> {
        let Self::File(path) = self else { return print(text) };
        if is_device(path) {
            return fs::write(path, text)
                .with_context(|| format!("cannot write {}", path.display()));
        }
        // A link stays a link: the file behind it is replaced.
        let target = if path.is_symlink() { resolved(path) } else { path.clone() };
        files::replace(&target, text.as_bytes())?;
        if (Existing { path, length: text.len() as u64, workspace }).role(&[]).is_some() {
            // Without its receipt the file only counts as the user's, which is the safe side.
            let _ = leave_receipt(workspace, path, text);
        }
        Ok(())
    }
}

/// `/dev/null`, a pipe and the like, which a rename would destroy.
fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
        || (cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul"))
}

/// A file that is already where the submission should go.
struct Existing<'a> {
    path: &'a Path,
    length: u64,
    workspace: &'a Workspace,
}

impl Existing<'_> {
    /// What the file is to the user; `None` for an earlier submission or a scratch file.
    fn role(&self, sources: &[PathBuf]) -> Option<String> {
        if sources.iter().any(|source| self.is(source)) {
            return Some("a source file of this bundle".into());
        }
        let real = resolved(self.path);
        if real.starts_with(resolved(&self.workspace.target_dir().join("submissions"))) {
            return None;
        }
        let content = fs::read(self.path).unwrap_or_default();
        let receipt = fs::read_to_string(receipt_path(self.workspace, self.path));
        if receipt.is_ok_and(|receipt| receipt == fingerprint(&content)) {
            return None;
        }
        let by_place = role_by_place(&real).or_else(|| self.role_in_workspace());
        by_place.or_else(|| is_module(&real, &content).then_some("a source file")).map(String::from)
    }

    /// Finds the file under any of its names, so through symbolic and hard links too.
    fn role_in_workspace(&self) -> Option<&'static str> {
        if self.is(&self.workspace.manifest_path()) {
            return Some("a manifest");
        }
        if self.is_below(&self.workspace.root().join("testdata")) {
            return Some("test data");
        }
        self.workspace.metadata.packages.iter().find_map(|package| {
            if self.is(package.manifest_path.as_std_path()) {
                return Some("a manifest");
            }
            let folder = package.manifest_path.parent()?.as_std_path();
            let is_source = package.targets.iter().any(|t| self.is(t.src_path.as_std_path()))
                || SOURCE_FOLDERS.iter().any(|name| self.is_below(&folder.join(name)));
            is_source.then_some("a source file")
        })
    }

    fn is_below(&self, folder: &Path) -> bool {
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.any(|entry| match entry.file_type() {
            Ok(kind) if kind.is_dir() => self.is_below(&entry.path()),
            // A linked folder is not walked, since it may lead in a circle.
            Ok(kind) if kind.is_symlink() && entry.path().is_dir() => {
                resolved(self.path).starts_with(resolved(&entry.path()))
            }
            _ => self.is(&entry.path()),
        })
    }

    fn is(&self, other: &Path) -> bool {
        fs::metadata(other).is_ok_and(|other| other.is_file() && other.len() == self.length)
            && same_file::is_same_file(self.path, other).unwrap_or(false)
    }
}

/// What the path alone says, which holds for packages outside the workspace too.
fn role_by_place(path: &Path) -> Option<&'static str> {
    if path.extension().is_some_and(|extension| extension == "toml") || path.ends_with("Cargo.lock")
    {
        return Some("a manifest or a setting");
    }
    let mut within_package = path.ancestors().take_while(|p| !p.join("Cargo.toml").is_file());
    within_package.find_map(|place| {
        let name = place.file_name()?.to_str()?;
        let role = match name {
            "testdata" => "test data",
            "build.rs" => "a source file",
            _ if SOURCE_FOLDERS.contains(&name) => "a source file",
            _ => return None,
        };
        place.with_file_name("Cargo.toml").is_file().then_some(role)
    })
}

/// Whether this is Rust code without a `main`: no submission, so part of some other program.
fn is_module(path: &Path, content: &[u8]) -> bool {
    const ITEMS: [&str; 11] = [
        "fn ",
        "pub ",
        "pub(",
        "use ",
        "mod ",
        "struct ",
        "enum ",
        "const ",
        "static ",
        "impl",
        "macro_rules!",
    ];
    let text = String::from_utf8_lossy(content);
    let starts_item = |line: &str| ITEMS.iter().any(|item| line.starts_with(item));
    path.extension().is_some_and(|extension| extension == "rs")
        && !text.contains("fn main(")
        && text.trim_start_matches('\u{feff}').lines().any(starts_item)
}

/// Remembers what was written to `path`, so that the next run may replace it even among the
/// sources (`src/bin/submit.rs`), unless the user has edited it since.
fn leave_receipt(workspace: &Workspace, path: &Path, text: &str) -> Result<()> {
    files::replace(&receipt_path(workspace, path), fingerprint(text.as_bytes()).as_bytes())
}

fn receipt_path(workspace: &Workspace, path: &Path) -> PathBuf {
    let name = fingerprint(resolved(path).as_os_str().as_encoded_bytes());
    workspace.target_dir().join("xtask").join("written").join(name)
}

fn fingerprint(content: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    format!("{:016x}", hasher.finish())
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
