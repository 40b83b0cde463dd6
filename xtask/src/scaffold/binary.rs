//! `new PACKAGE/NAME`: a problem as one more binary of a contest's package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use toml_edit::{ArrayOfTables, Item, Table, value};

use super::draft::Draft;
use super::install::Installation;
use super::name::CrateName;
use super::own_template::OwnTemplate;
use super::template::{Style, test_of_cases};
use crate::workspace::{Manifest, Workspace};

/// Adds the binary that `draft` names to `package`, and returns its source's path.
pub fn add(workspace: &Workspace, package: &Package, draft: &Draft) -> Result<PathBuf> {
    let folder: PathBuf = package.manifest_path.with_file_name("").into();
    let source = format!("src/bin/{}.rs", draft.name);
    let name = binary_name(package, &draft.name);
    let is_taken = package.targets.iter().any(|target| target.is_bin() && target.name == name);
    ensure!(!is_taken, "`{}` already has a binary `{name}`; nothing was changed", package.name);
    let path = folder.join(&source);
    ensure!(
        path.symlink_metadata().is_err(),
        "{} already exists; nothing was changed",
        workspace.display(&path)
    );

    let mut manifest = Manifest::read(package.manifest_path.as_ref())?;
    let text = match OwnTemplate::of(workspace) {
        Some(template) => {
            let own_name = CrateName::unchecked(&package.name);
            add_libraries(&mut manifest, template.manifest(&own_name, &folder)?)?;
            template.main_source(&own_name)?
        }
        None => {
            let has_grid_utils = package.dependencies.iter().any(|it| it.name == "grid-utils");
            Style::of(workspace, draft, has_grid_utils).lone_source(&draft.name)?
        }
    };
    declare(&mut manifest, &name, &source)?;
    manifest.write_facts(Some(&name), &draft.facts)?;

    let mut installation = Installation::new(workspace);
    installation.place_file(&path, &text)?;
    let test = test_of_cases(workspace, draft);
    if OwnTemplate::of(workspace).is_none() && !folder.join(&test.path).exists() {
        installation.place_file(&folder.join(&test.path), &test.text)?;
    }
    installation.edit_manifest(
        &manifest.path,
        &manifest.text,
        &manifest.render(&manifest.document),
    )?;
    // Cargo has the last word on whether the package now has this binary.
    let problem = workspace.reload()?.problem(&format!("{}/{name}", package.name))?;
    installation.save_samples(&draft.samples, &problem.testdata.folder)?;
    installation.keep();
    Ok(path)
}

/// cargo-compete calls the binary in `a.rs` `abc300-a`, and a new one follows its neighbours.
fn binary_name(package: &Package, name: &CrateName) -> String {
    let long_name = |stem: &str| format!("{}-{stem}", package.name);
    let mut binaries = package.targets.iter().filter(|target| target.is_bin()).peekable();
    let are_long = binaries.peek().is_some()
        && binaries
            .all(|it| it.src_path.file_stem().is_some_and(|stem| it.name == long_name(stem)));
    if are_long { long_name(name.as_str()) } else { name.to_string() }
}

/// Lists the binary where the manifest lists its binaries. Elsewhere Cargo finds it by itself.
fn declare(manifest: &mut Manifest, name: &str, source: &str) -> Result<()> {
    let document = &mut manifest.document;
    let is_found = document["package"].get("autobins").and_then(Item::as_bool) != Some(false);
    if is_found
        && !document.contains_key("bin")
        && Path::new(source).file_stem() == Some(name.as_ref())
    {
        return Ok(());
    }
    let entry = Table::from_iter([("name", value(name)), ("path", value(source))]);
    match document.entry("bin").or_insert(ArrayOfTables::new().into()) {
        Item::ArrayOfTables(binaries) => binaries.push(entry),
        inline => {
            inline.as_array_mut().context("`bin` is not a list")?.push(entry.into_inline_table())
        }
    }
    Ok(())
}

/// Gives the package those of the template's dependencies that it lacks.
fn add_libraries(manifest: &mut Manifest, template: Option<Manifest>) -> Result<()> {
    let libraries =
        template.as_ref().and_then(|it| it.document.get("dependencies")?.as_table_like());
    for (name, library) in libraries.iter().flat_map(|libraries| libraries.iter()) {
        let (present, mut library) = (manifest.table(["dependencies"])?, library.clone());
        if !present.contains_key(name) {
            library.make_value();
            present.insert(name, library);
        }
    }
    Ok(())
}
