//! The one way in for files. No other step touches the disk, so each can be tested on strings.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::source::{Location, SourceError, SourceFile, normalize};
use super::syntax::limits::MAX_SOURCE_BYTES;
use super::table::CrateId;

/// Where files come from.
pub trait Files {
    /// The one path that every way of naming this file leads to. Fails if there is no such file.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// What lies directly in `folder`.
    fn list(&self, folder: &Path) -> BTreeSet<PathBuf>;
}

pub struct Disk;

impl Files for Disk {
    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A device or a pipe may never end.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() > MAX_SOURCE_BYTES as u64 {
            return Err(io::Error::other(format!("it is over {} MB", MAX_SOURCE_BYTES >> 20)));
        }
        std::fs::read(path)
    }

    fn list(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).collect()
    }
}

/// The disk, but with another text in the file at `path`.
pub struct Overlay<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Files for Overlay<'_> {
    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.canonical(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let is_replaced = self.canonical(path)? == self.canonical(self.path)?;
        if is_replaced { Ok(self.text.into()) } else { Disk.read(path) }
    }

    fn list(&self, folder: &Path) -> BTreeSet<PathBuf> {
        Disk.list(folder)
    }
}

/// Reads each source once, however many times the crates are loaded.
pub struct Reader<'a> {
    files: &'a dyn Files,
    sources: RefCell<FxHashMap<(CrateId, PathBuf), SourceFile>>,
    opened: RefCell<BTreeSet<PathBuf>>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, sources: RefCell::default(), opened: RefCell::default() }
    }

    pub fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.canonical(path)
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.canonical(path).is_ok()
    }

    pub fn list(&self, folder: &Path) -> BTreeSet<PathBuf> {
        self.files.list(folder)
    }

    pub fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.opened.borrow_mut().insert(path.to_owned());
        self.files.read(path)
    }

    /// The Rust file at `path`, without any edits yet. Messages call it `name`, and `prepare` may
    /// change its text before it is split into tokens.
    pub fn source(
        &self,
        krate: CrateId,
        path: &Path,
        name: String,
        prepare: impl FnOnce(String) -> String,
    ) -> Result<SourceFile> {
        if let Some(known) = self.sources.borrow().get(&(krate, path.to_owned())) {
            return Ok(known.clone());
        }
        let bytes = self.bytes(path).with_context(|| format!("cannot read {name}"))?;
        let raw = std::str::from_utf8(&bytes).map_err(|error| {
            let breaks = bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n');
            SourceError {
                location: Location { file: name.clone(), line: 1 + breaks.count() },
                message: "this is not UTF-8, which Rust needs; save the file as UTF-8".into(),
            }
        })?;
        let source = SourceFile::new(path, name, krate, prepare(normalize(raw)))?;
        self.replace(source.clone());
        Ok(source)
    }

    /// From now on `source` is what its crate finds at its path.
    pub fn replace(&self, source: SourceFile) {
        self.sources.borrow_mut().insert((source.krate, source.path.clone()), source);
    }

    /// Every file that has been read.
    pub fn opened(&self) -> Vec<PathBuf> {
        self.opened.borrow().iter().cloned().collect()
    }
}
