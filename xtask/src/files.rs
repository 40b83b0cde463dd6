//! Writing files so that a failure never leaves half of one.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Writes `path` whole or not at all, replacing what was there.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || anyhow::Ok(staged(path, content)?.persist(path).map_err(|e| e.error)?);
    write().map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes `path` whole or not at all, and fails if it exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    let write = || anyhow::Ok(staged(path, content)?.persist_noclobber(path).map_err(|e| e.error)?);
    write().map(drop).with_context(|| format!("cannot create {}", path.display()))
}

/// The content in a temporary file beside `path`, from where a rename is atomic.
fn staged(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |p| std::fs::File::create_new(p))?;
    file.write_all(content)?;
    Ok(file)
}
