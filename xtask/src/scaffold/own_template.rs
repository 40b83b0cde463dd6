//! A workspace's own template: the folder that `template` in `[workspace.metadata.problem]` names.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{Item, TableLike};

use super::install::SourceFile;
use super::name::CrateName;
use crate::files::real_path;
use crate::ui;
use crate::workspace::{Manifest, Workspace, display_from, relative_path};

const DEPENDENCY_TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

pub struct OwnTemplate {
    folder: PathBuf,
}

impl OwnTemplate {
    /// The key may be a note of the user's own, so a value that names no folder is only a warning.
    pub fn of(workspace: &Workspace) -> Option<Self> {
        let value = workspace.metadata.workspace_metadata.get("problem")?.get("template")?;
        let folder = value.as_str().map(|folder| real_path(&workspace.root().join(folder)));
        let folder =
            folder.filter(|it| it.is_dir() && !real_path(workspace.root()).starts_with(it));
        if folder.is_none() {
            ui::warn_once(format!(
                "Cargo.toml: [workspace.metadata.problem]: `template`: expected a folder of its own, found {value} (ignored)"
            ));
        }
        Some(Self { folder: folder? })
    }

    /// Every file but the manifest, with the placeholders in its path and its text filled in.
    pub fn sources(&self, name: &CrateName) -> Result<Vec<SourceFile>> {
        const LEFT_OUT: [&str; 5] = ["Cargo.toml", "Cargo.lock", "target", ".git", ".DS_Store"];
        let (mut files, mut waiting) = (Vec::new(), vec![self.folder.clone()]);
        while let Some(folder) = waiting.pop() {
            let cannot_read =
                |path: &Path| format!("cannot read the template's {}", path.display());
            for entry in folder.read_dir().with_context(|| cannot_read(&folder))? {
                let path = entry?.path();
                if LEFT_OUT.iter().any(|name| path.ends_with(name)) {
                } else if path.is_dir() {
                    waiting.push(path);
                } else {
                    let text = fs::read_to_string(&path).with_context(|| cannot_read(&path))?;
                    let path = name.fill_in(&display_from(&self.folder, &path));
                    files.push(SourceFile { path, text: name.fill_in(&text) });
                }
            }
        }
        Ok(files)
    }

    /// The one file that a contest's binary takes from the template.
    pub fn main_source(&self, package: &CrateName) -> Result<String> {
        let main = self.sources(package)?.into_iter().find(|file| file.path == "src/main.rs");
        Ok(main.context("the template has no src/main.rs")?.text)
    }

    /// Its manifest, if it has one, with paths that lead to the same libraries from `folder`.
    pub fn manifest(&self, name: &CrateName, folder: &Path) -> Result<Option<Manifest>> {
        let path = self.folder.join("Cargo.toml");
        if !path.exists() {
            return Ok(None);
        }
        let mut manifest = Manifest::parse(&path, name.fill_in(&Manifest::read(&path)?.text))?;
        // A template may have this table only to keep itself out of the workspace.
        manifest.document.remove("workspace");
        self.redirect_paths(manifest.document.as_table_mut(), folder);
        let targets = manifest.document.get_mut("target").and_then(Item::as_table_like_mut);
        for (_, target) in targets.into_iter().flat_map(TableLike::iter_mut) {
            target.as_table_like_mut().into_iter().for_each(|it| self.redirect_paths(it, folder));
        }
        Ok(Some(manifest))
    }

    fn redirect_paths(&self, table: &mut dyn TableLike, folder: &Path) {
        let lists = table.iter_mut().filter(|(key, _)| DEPENDENCY_TABLES.contains(&key.get()));
        let lists = lists.filter_map(|(_, list)| list.as_table_like_mut());
        for (_, dependency) in lists.flat_map(TableLike::iter_mut) {
            let path = dependency.as_table_like_mut().and_then(|it| it.get_mut("path"));
            if let Some(path) = path
                && let Some(library) = path.as_str().map(|it| real_path(&self.folder.join(it)))
            {
                *path = toml_edit::value(relative_path(&real_path(folder), &library));
            }
        }
    }
}
