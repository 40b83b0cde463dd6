//! Puts a new crate into the workspace: all of it, or nothing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::template::{Template, quoted};
use super::{CrateName, Draft};
use crate::runner::{Case, text};
use crate::workspace::{Problem, Workspace};
use crate::{files, toolchain};

/// Returns the crate's folder.
pub fn create(workspace: &Workspace, draft: &Draft) -> Result<PathBuf> {
    let manifest = workspace.manifest_path();
    let root_manifest = fs::read_to_string(&manifest)
        .with_context(|| format!("cannot read {}", manifest.display()))?;
    let home = home_of_problems(workspace, &root_manifest);
    let folder = home.join(draft.name.as_str());
    ensure_unused(workspace, &draft.name, &folder)?;

    let had_home = home.exists();
    cargo_new(&folder)?;
    let result = write_crate(workspace, draft, &root_manifest, &folder)
        .and_then(|()| join_workspace(workspace, draft, &root_manifest, &folder))
        .and_then(|problem| save_samples(draft, &problem.testdata));
    if result.is_err() {
        let _ = fs::remove_dir_all(&folder);
        if !had_home {
            let _ = fs::remove_dir(&home);
        }
        if fs::read(&manifest).is_ok_and(|now| now != root_manifest.as_bytes()) {
            files::replace(&manifest, root_manifest.as_bytes())?;
        }
    }
    result.with_context(|| format!("cannot create `{}`", draft.name)).map(|()| folder)
}

/// The folder that holds most of the problems; else one that a `folder/*` member names.
fn home_of_problems(workspace: &Workspace, root_manifest: &str) -> PathBuf {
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
    busiest.unwrap_or_else(|| {
        let members = root_manifest.split_once("members").unwrap_or_default().1;
        let members = members.split(']').next().unwrap_or_default().split(['"', '\'']);
        let globbed = members.filter_map(|member| member.strip_suffix("/*"));
        let mut homes = globbed.map(|home| workspace.root().join(home));
        homes.find(|home| home.is_dir()).unwrap_or_else(|| workspace.root().join("crates"))
    })
}

fn ensure_unused(workspace: &Workspace, name: &CrateName, folder: &Path) -> Result<()> {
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
    let shown = workspace.display(folder);
    ensure!(folder.symlink_metadata().is_err(), "{shown} already exists; nothing was changed");
    Ok(())
}

/// Cargo goes first, since it knows how to add a member and what a member can inherit.
fn cargo_new(folder: &Path) -> Result<()> {
    let mut cargo = toolchain::cargo();
    cargo.args(["new", "--quiet", "--color=never", "--vcs=none"]).arg(folder);
    let output = cargo.output().context("cannot run cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));
    Ok(())
}

fn write_crate(
    workspace: &Workspace,
    draft: &Draft,
    root_manifest: &str,
    folder: &Path,
) -> Result<()> {
    let template = Template::new(workspace, root_manifest, folder);
    let sources = template.sources(&draft.name);
    for source in &sources {
        files::replace(&folder.join(&source.path), source.text.as_bytes())?;
    }
    let manifest = folder.join("Cargo.toml");
    let text = template.manifest(&fs::read_to_string(&manifest)?, draft);
    files::replace(&manifest, text.as_bytes())?;

    // The name's length and the workspace's rustfmt.toml decide the layout. Without rustfmt
    // nobody checks it.
    let paths = sources.iter().map(|source| folder.join(&source.path));
    let _ = Command::new("rustfmt").arg("--edition=2021").args(paths).output();
    Ok(())
}

/// Makes sure that Cargo sees the new crate as a member.
fn join_workspace(
    workspace: &Workspace,
    draft: &Draft,
    root_manifest: &str,
    folder: &Path,
) -> Result<Problem> {
    let manifest = workspace.manifest_path();
    let shown = workspace.display(folder);
    let mut edited = fs::read_to_string(&manifest)?;
    let on_disk = edited.clone();
    let is_lone_package = !edited
        .lines()
        .any(|line| line.trim_start_matches(['\u{feff}', ' ', '\t', '[']).starts_with("workspace"));
    if is_lone_package {
        edited += &format!("\n[workspace]\nmembers = [{}]\n", quoted(&shown));
    }
    // Cargo's edit drops a byte-order mark and CRLF, which would show as a change to every line.
    if edited != root_manifest && root_manifest.contains("\r\n") {
        edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    if root_manifest.starts_with('\u{feff}') && !edited.starts_with('\u{feff}') {
        edited.insert(0, '\u{feff}');
    }
    if edited != on_disk {
        files::replace(&manifest, edited.as_bytes())?;
    }
    let problem = Workspace::load(Some(&manifest))?.problem(draft.name.as_str());
    problem.ok().with_context(|| format!("the workspace's `exclude` keeps {shown} out"))
}

fn save_samples(draft: &Draft, testdata: &Path) -> Result<()> {
    fs::create_dir_all(testdata)
        .with_context(|| format!("cannot create {}", testdata.display()))?;
    for sample in &draft.samples {
        let [input, answer] = [&sample.input, &sample.output]
            .map(|text| text::tidy_sample(&text::normalize(text.clone().into_bytes())));
        if Case::find_same(testdata, &input, &answer)?.is_none() {
            Case::next_free(testdata, "sample").create(&input, &answer)?;
        }
    }
    Ok(())
}
