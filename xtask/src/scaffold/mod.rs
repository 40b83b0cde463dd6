//! Creates a problem from a template: a crate of its own, or one more binary of a contest.

mod binary;
mod draft;
mod install;
mod name;
mod own_template;
mod root_manifest;
mod template;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use self::draft::Draft;
use self::install::Installation;
pub use self::name::{CrateName, ProblemName};
use self::own_template::OwnTemplate;
use self::root_manifest::RootManifest;
use self::template::Template;
use crate::files;
use crate::workspace::Workspace;

/// Creates the problem's crate or binary and its cases. Returns the crate's folder, or the binary's
/// source.
pub fn create(workspace: &Workspace, draft: &Draft) -> Result<PathBuf> {
    // Another `new` may be at work, so the workspace is read again once it has finished.
    let _lock = files::lock(&workspace.state_dir().join("new.lock"))?;
    let workspace = &workspace.reload()?;
    let (name, full_name) = (draft.package(), draft.full_name());
    let existing = workspace.metadata.packages.iter().find(|package| package.name == name.as_str());
    if let Some(package) = existing.filter(|_| draft.contest.is_some()) {
        return binary::add(workspace, package, draft)
            .with_context(|| format!("cannot create `{full_name}`"));
    }
    ensure_name_is_free(workspace, name)?;

    let manifest = RootManifest::read(workspace)?;
    let folder = home_of_problems(workspace, &manifest).join(name.as_str());
    let sources = Template::new(workspace, &manifest, &folder, draft).files()?;
    let is_placed = install::is_placed(&sources, &folder);
    ensure!(
        is_placed || folder.symlink_metadata().is_err(),
        "{} already exists; nothing was changed",
        workspace.display(&folder)
    );

    let install = || {
        let edited = manifest.with_member(&folder)?;
        let mut installation = Installation::new(workspace);
        // The samples go first, so that a run cut short leaves no crate without them. Where a
        // manifest may name another folder, only the finished crate tells which.
        let testdata = workspace.testdata_of(name.as_str(), draft.name.as_str());
        let is_elsewhere = workspace.metadata.workspace_metadata["problem"]["testdata"].is_string()
            || OwnTemplate::of(workspace).is_some();
        if !is_elsewhere {
            installation.save_samples(&draft.samples, &testdata)?;
        }
        if !is_placed {
            installation.place_crate(&sources, &folder)?;
        }
        installation.edit_manifest(&manifest.file.path, &manifest.file.text, &edited)?;
        // Cargo has the last word on whether the result is a workspace with this member.
        let problem = workspace.reload()?.problem(&full_name)?;
        installation.save_samples(&draft.samples, &problem.testdata.folder)?;
        installation.keep();
        anyhow::Ok(())
    };
    install().with_context(|| format!("cannot create `{full_name}`"))?;
    Ok(if draft.contest.is_some() {
        folder.join(format!("src/bin/{}.rs", draft.name))
    } else {
        folder
    })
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
