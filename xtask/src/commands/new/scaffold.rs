//! Decides where a new crate goes, and whether its name is free.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::install::{self, Installation};
use super::root_manifest::RootManifest;
use super::template::Template;
use super::{CrateName, Draft};
use crate::files;
use crate::workspace::Workspace;

/// Creates the problem's crate and cases, and returns the crate's folder.
pub fn create(workspace: &Workspace, draft: &Draft) -> Result<PathBuf> {
    // Another `new` may be at work, so the workspace is read again once it has finished.
    let _lock = files::lock(&workspace.state_dir().join("new.lock"))?;
    let workspace = &workspace.reload()?;
    ensure_name_is_free(workspace, &draft.name)?;

    let manifest = RootManifest::read(workspace)?;
    let folder = home_of_problems(workspace, &manifest).join(draft.name.as_str());
    let sources = Template::new(workspace, &manifest, &folder, draft).files();
    let is_placed = install::is_placed(&sources, &folder);
    ensure!(
        is_placed || folder.symlink_metadata().is_err(),
        "{} already exists; nothing was changed",
        workspace.display(&folder)
    );

    let install = || {
        let edited = manifest.with_member(&folder)?;
        let mut installation = Installation::new(workspace);
        installation.save_samples(
            &draft.samples,
            &workspace.testdata_of(draft.name.as_str(), draft.name.as_str()),
        )?;
        if !is_placed {
            installation.place_crate(&sources, &folder)?;
        }
        installation.edit_root_manifest(&manifest.text, &edited)?;
        // Cargo has the last word on whether the result is a workspace with this member.
        workspace.reload()?.problem(draft.name.as_str())?;
        installation.keep();
        anyhow::Ok(())
    };
    install().with_context(|| format!("cannot create `{}`", draft.name))?;
    Ok(folder)
}

/// The folder that holds most of the problems. Without problems, it is one that a member such as
/// `folder/*` names, or else `crates`.
fn home_of_problems(workspace: &Workspace, manifest: &RootManifest) -> PathBuf {
    let mut homes = BTreeMap::<&Path, usize>::new();
    for package in &workspace.metadata.packages {
        let home = package.manifest_path.as_std_path().ancestors().nth(2);
        if let Some(home) = home.filter(|home| home.starts_with(workspace.root()))
            && package.name != "xtask"
            && package.targets.iter().any(|target| target.is_bin())
        {
            *homes.entry(home).or_default() += 1;
        }
    }
    let busiest = homes.into_iter().max_by_key(|&(_, count)| count).map(|(home, _)| home.into());
    busiest
        .or_else(|| manifest.member_folders().find(|home| home.is_dir()))
        .unwrap_or_else(|| workspace.root().join("crates"))
}

fn ensure_name_is_free(workspace: &Workspace, name: &CrateName) -> Result<()> {
    let spelled = |other: &str| other.replace('-', "_").to_lowercase();
    let wanted = ["", "_generator", "_brute"].map(|role| name.identifier() + role);
    for package in &workspace.metadata.packages {
        let place = workspace.display(package.manifest_path.as_std_path());
        let programs =
            package.targets.iter().filter(|t| t.is_bin() || t.is_example() || t.is_lib());
        let mut taken = programs.map(|target| target.name.as_str());
        if spelled(&package.name) == wanted[0] {
            bail!("`{}` already exists, in {place}; nothing was changed", package.name);
        } else if let Some(target) = taken.find(|target| wanted.contains(&spelled(target))) {
            bail!("{place} already has a target named `{target}`; choose another name");
        } else if package.dependencies.iter().any(|library| spelled(&library.name) == wanted[0]) {
            bail!("{place} uses a library named `{name}`; choose another name");
        }
    }
    Ok(())
}
