//! Remembers the result of slow work for as long as nothing that went into it changes.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::rustc::DepInfo;

const RECORD: &str = "memo.json";

/// A folder for one piece of work. Other processes wait for it until this value is dropped.
pub struct Memo {
    folder: PathBuf,
    recipe: String,
    _lock: File,
}

/// The files and environment variables that some work turned out to read, as they were then.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    files: BTreeMap<PathBuf, String>,
    variables: BTreeMap<String, Option<OsString>>,
}

#[derive(Serialize, Deserialize)]
struct Record<T> {
    recipe: String,
    inputs: Inputs,
    result: T,
}

impl Memo {
    /// `recipe` spells out all that is known about the work before it is done.
    pub fn open(folder: PathBuf, recipe: String) -> Result<Self> {
        let lock = files::lock(&folder.join("lock"))?;
        Ok(Self { folder, recipe, _lock: lock })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The result that was kept, if its recipe and its inputs are still the same. Otherwise it is
    /// forgotten, because the work that follows replaces the files that belong to it.
    pub fn recall<T: DeserializeOwned>(&self) -> Option<T> {
        let json = fs::read(self.path(RECORD)).ok()?;
        let record = serde_json::from_slice::<Record<T>>(&json).ok();
        let current = record.filter(|old| old.recipe == self.recipe && old.inputs.are_unchanged());
        if current.is_none() {
            let _ = fs::remove_file(self.path(RECORD));
        }
        Some(current?.result)
    }

    /// A result that cannot be kept only costs time, so nothing is reported.
    pub fn keep(&self, inputs: Inputs, result: &impl Serialize) {
        if let Ok(json) =
            serde_json::to_vec(&Record { recipe: self.recipe.clone(), inputs, result })
        {
            let _ = files::replace(&self.path(RECORD), &json);
        }
    }
}

impl Inputs {
    /// Adds a file, or a folder with all that it holds. It need not exist.
    pub fn add_path(&mut self, path: impl Into<PathBuf>) {
        self.files.entry(path.into()).or_insert_with_key(|path| stamp(path));
    }

    pub fn add_variable(&mut self, name: &str) {
        self.variables.insert(name.into(), env::var_os(name));
    }

    pub fn extend(&mut self, other: Self) {
        self.files.extend(other.files);
        self.variables.extend(other.variables);
    }

    /// Adds what a compilation read, except for the files below `skipped`.
    pub fn add_dep_info(&mut self, read: &DepInfo, skipped: &Path) {
        read.variables.iter().for_each(|name| self.add_variable(name));
        let files = read.files.iter().filter(|file| !file.starts_with(skipped));
        files.for_each(|file| self.add_path(file));
    }

    fn are_unchanged(&self) -> bool {
        self.variables.iter().all(|(name, value)| env::var_os(name) == *value)
            && self.files.iter().all(|(path, known)| stamp(path) == *known)
    }
}

/// A text that changes when the file does, or when any source below the folder does.
fn stamp(path: &Path) -> String {
    let Ok(entries) = fs::read_dir(path) else {
        let found = fs::metadata(path).ok();
        return files::fingerprint(found.map(|file| (file.len(), file.modified().ok())));
    };
    let is_source = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        // A link to a folder could lead in a circle.
        let is_linked_folder = entry.path().is_symlink() && entry.path().is_dir();
        name != "target" && name != ".git" && !is_linked_folder
    };
    let stamps: BTreeMap<_, _> = (entries.flatten().filter(is_source))
        .map(|entry| (entry.file_name(), stamp(&entry.path())))
        .collect();
    files::fingerprint(stamps)
}
