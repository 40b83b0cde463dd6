//! Writing files so that a failure never leaves half of one, and finding and comparing them.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::{interrupt, ui};

/// Writes `path` whole or not at all. A file that was there hands on its permissions, and a
/// symbolic link stays a link to the new content.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let _until_renamed = interrupt::postpone();
    let write = || {
        let real = real_path(path);
        let file = staged(&real, content)?;
        if let Ok(earlier) = real.metadata() {
            file.as_file().set_permissions(earlier.permissions())?;
        }
        anyhow::Ok(file.persist(real).map_err(|failure| failure.error)?)
    };
    write().map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes `path` whole or not at all, and fails if it exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    let _until_renamed = interrupt::postpone();
    let write = || anyhow::Ok(staged(path, content)?.persist_noclobber(path).map_err(|e| e.error)?);
    write().map(drop).with_context(|| format!("cannot create {}", path.display()))
}

/// The content in a temporary file beside `path`, from where a rename is atomic.
fn staged(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |p| File::create_new(p))?;
    file.as_file_mut().write_all(content)?;
    Ok(file)
}

/// The absolute path that a write to `path` would reach, with no symbolic link and no `..` in it.
///
/// Unlike [`Path::canonicalize`], it works where parts are missing: `gone/../README.md` names no
/// file now, but names the README once `gone` has been made.
pub fn real_path(path: &Path) -> PathBuf {
    /// Linux gives up after this many links too, since they may lead in a circle.
    const MOST_LINKS: u32 = 40;

    fn walk(reached: &mut PathBuf, path: &Path, links_left: &mut u32) {
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => drop(reached.pop()),
                _ => reached.push(component),
            }
            if *links_left > 0
                && let Ok(target) = reached.read_link()
            {
                *links_left -= 1;
                reached.pop();
                walk(reached, &target, links_left);
            }
        }
    }

    let (mut reached, mut links_left) = (PathBuf::new(), MOST_LINKS);
    walk(&mut reached, &std::path::absolute(path).unwrap_or_else(|_| path.into()), &mut links_left);
    reached
}

/// Sixteen hex digits that change with `value`. Another build of xtask may give other digits.
pub fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Waits until no other xtask holds the lock file `path`, and holds it until the result is
/// dropped. The system lets go of it when a process dies, so a lock is never left behind.
pub fn lock(path: &Path) -> Result<File> {
    let acquire = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::create(path)?;
        match ui::announce_if_slow("waiting for another xtask", || file.lock()) {
            // Some network drives have no locks. Cargo goes on without one there too.
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
            _ => Ok(file),
        }
    };
    acquire().with_context(|| format!("cannot lock {}", path.display()))
}

/// The outermost folders that hold a Cargo.toml, at most `depth` levels below `folder`, in order.
pub fn packages_below(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut found = Vec::new();
    for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())) {
        let path = entry.path();
        let is_build_output = path.ends_with("target") || path.join("CACHEDIR.TAG").exists();
        if path.join("Cargo.toml").is_file() {
            found.push(path);
        } else if depth > 1 && !is_build_output && !path.ends_with(".git") {
            found.extend(packages_below(&path, depth - 1));
        }
    }
    found.sort();
    found
}
