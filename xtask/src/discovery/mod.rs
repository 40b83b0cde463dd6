//! Finds the workspace that a command is about, also where Cargo would find none: above the
//! packages of a repository that has no manifest of its own, or for a loose source file.

mod loose;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files::{self, real_path};
use crate::parallel;
use crate::workspace::cargo_compete::SETTINGS_FILE;
use crate::workspace::{Workspace, has_main, is_source};

/// The workspace of `manifest` or of the current directory, unless the `problem` lies elsewhere.
pub fn workspace_for(manifest: Option<&Path>, problem: Option<&str>) -> Result<Workspace> {
    let Some(name) = problem else { return Workspace::load(manifest) };
    let has_it = |workspace: &Workspace| !matches!(workspace.find_problem(name), Ok(None));
    let path = Path::new(name);
    let here = match Workspace::load_if_any(manifest)? {
        Some(here) if !is_source(path) || has_it(&here) => return Ok(here),
        here => here,
    };
    if !is_source(path) {
        return below_current_directory(name);
    }
    let source = real_path(path);
    let nearest = source.ancestors().map(|it| it.join("Cargo.toml")).find(|it| it.is_file());
    match nearest.map(|it| Workspace::load(Some(&it))).transpose()?.or(here) {
        Some(around) if has_it(&around) || !has_main(path) => Ok(around),
        around => loose::workspace(name, &source, around.as_ref()),
    }
}

/// The workspace of `manifest` or of the current directory, or else each one below that.
/// One of those that is broken does not hide the rest.
pub fn all_workspaces(manifest: Option<&Path>) -> Result<Vec<Result<Workspace>>> {
    if let Some(here) = Workspace::load_if_any(manifest)? {
        return Ok(vec![Ok(here)]);
    }
    let folders = packages_below()?;
    ensure!(!folders.is_empty(), NOTHING_HERE);
    Ok(load_all(&folders))
}

const NOTHING_HERE: &str =
    "there is no Cargo.toml in this folder, above it or just below it; name a source file";

/// The workspace that has the problem `name`, which is no source file's path.
fn below_current_directory(name: &str) -> Result<Workspace> {
    let with_extension = format!("{name}.rs");
    if is_source(with_extension.as_ref()) {
        return loose::workspace(name, &real_path(with_extension.as_ref()), None);
    }
    let mut folders = packages_below()?;
    ensure!(!folders.is_empty(), NOTHING_HERE);
    // `abc300/a` and `abc300-a` name their folder, which saves asking Cargo about all the others.
    let is_named = |folder: &PathBuf| {
        let own = folder.file_name().unwrap_or_default().to_string_lossy();
        name.strip_prefix(&*own).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '-']))
            || real_path(name.as_ref()).starts_with(folder)
    };
    if folders.iter().any(is_named) {
        folders.retain(is_named);
    }
    if let [folder] = &folders[..] {
        return load(folder);
    }
    let workspaces = load_all(&folders).into_iter().flatten();
    let mut having =
        Vec::from_iter(workspaces.filter(|it| !matches!(it.find_problem(name), Ok(None))));
    match having.len() {
        1 => Ok(having.remove(0)),
        0 => bail!("no problem is named `{name}`; `cargo xtask list` shows them"),
        count => bail!("{count} packages have a problem `{name}`; name it as PACKAGE/{name}"),
    }
}

fn load(folder: &Path) -> Result<Workspace> {
    Workspace::load(Some(&folder.join("Cargo.toml")))
}

/// Cargo is started once for each folder, so several are read at a time.
fn load_all(folders: &[PathBuf]) -> Vec<Result<Workspace>> {
    parallel::find_all(folders.len(), |index| Some(load(&folders[index])))
}

/// The folders of the packages near the top of the current directory.
fn packages_below() -> Result<Vec<PathBuf>> {
    let here = real_path(&env::current_dir().context("cannot read the current directory")?);
    // Any other folder may be a home directory, which would take long to search.
    let depth = if here.join(SETTINGS_FILE).is_file() { usize::MAX } else { 2 };
    let mut found = files::packages_below(&here, depth);
    found.retain(|it| {
        !it.strip_prefix(&here)
            .is_ok_and(|it| it.iter().any(|part| part.as_encoded_bytes().starts_with(b".")))
    });
    Ok(found)
}
