//! Finds the workspace that a command is about, also where Cargo would find none: above the
//! packages of a repository that has no manifest of its own, or for a loose source file.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use toml_edit::value;

use crate::files::{self, fingerprint, real_path};
use crate::judges::Judges;
use crate::parallel;
use crate::workspace::cargo_compete::SETTINGS_FILE;
use crate::workspace::{LooseFile, Manifest, Workspace, has_main, is_source};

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
        around => loose(name, &source, around.as_ref()),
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
        return loose(name, &real_path(with_extension.as_ref()), None);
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
    let mut loaded =
        parallel::find_all(folders.len(), |index| Some((index, load(&folders[index]))));
    loaded.sort_by_key(|(index, _)| *index);
    loaded.into_iter().map(|(_, workspace)| workspace).collect()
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

/// Makes a package of `source` in the target folder: that of the workspace `around` it, or else
/// one beside it.
fn loose(name: &str, source: &Path, around: Option<&Workspace>) -> Result<Workspace> {
    ensure!(has_main(source), "{name} has no `fn main`, and is in no Cargo project");
    let target_dir = match (around, env::var_os("CARGO_TARGET_DIR")) {
        (Some(around), _) => around.target_dir().into(),
        (None, Some(chosen)) => real_path(chosen.as_ref()),
        (None, None) => source.with_file_name("target"),
    };
    if around.is_none() && !target_dir.exists() {
        // A repository without a Cargo project has no rule that keeps this folder out of Git.
        files::replace(&target_dir.join(".gitignore"), b"*\n")?;
    }
    let path = target_dir.join("xtask/loose").join(fingerprint(source)).join("Cargo.toml");
    let head = "[package]\nname = 'solver'\nversion = '0.0.0'\nedition = '2021'\n\n\
                [[bin]]\nname = 'solver'\n\n[workspace]\n";
    let mut manifest = Manifest::parse(&path, head.into())?;
    manifest.document["bin"][0]["path"] =
        value(source.to_str().context("the file's path is not UTF-8")?);

    // Such a file was written for a judge, and may count on the crates that the judge provides.
    let code = String::from_utf8_lossy(&fs::read(source)?).into_owned();
    for release in Judges::built_in()?.all().iter().flat_map(|judge| &judge.crates) {
        let dependencies = manifest.table(["dependencies"])?;
        if imports(&code, &release.name) && !dependencies.contains_key(&release.name) {
            let version =
                release.version.as_ref().map_or("*".into(), |it| it.requirement().to_string());
            let mut entry = toml_edit::InlineTable::from_iter([("version", version)]);
            let features = release.features.iter().flat_map(|features| &features.listed);
            entry.insert("features", features.collect());
            dependencies.insert(&release.name, value(entry));
        }
    }
    let text = manifest.document.to_string();
    // Cargo builds again after any write to a manifest.
    if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
        files::replace(&path, text.as_bytes())?;
    }
    Workspace::of_loose_file(LooseFile {
        name: name.into(),
        source: source.into(),
        manifest: path,
        target_dir,
        archives: around.map(|it| it.archives().to_vec()).unwrap_or_default(),
    })
}

/// Whether `code` starts a path with the library of the crate `package`, and has no such module.
fn imports(code: &str, package: &str) -> bool {
    let library = package.trim_end_matches("-rs").replace('-', "_");
    let code = || code.lines().map(|line| line.split("//").next().unwrap_or_default());
    let starts_path = |line: &str| {
        line.match_indices(&format!("{library}::")).any(|(start, _)| {
            let before = line[..start].trim_end();
            // `num::Wrapping` in a list of imports from std is no crate.
            let is_import = before.ends_with("use");
            let is_macro = line[start..]
                .split_once('!')
                .is_some_and(|(path, _)| !path.contains([' ', '(', '<']));
            !line[..start].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c))
                && (is_import || is_macro || before.ends_with("#["))
        })
    };
    let has_line = |start: String| code().any(|line| line.contains(&start));
    (code().any(starts_path) || has_line(format!("extern crate {library};")))
        && !has_line(format!("mod {library} "))
        && !has_line(format!("mod {library};"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("use proconio::input;", "proconio", true)]
    #[case("fn main() { proconio::input! { n: u8 } }", "proconio", true)]
    #[case("#[proconio::fastout]", "proconio", true)]
    #[case("use ac_library::Dsu;", "ac-library-rs", true)]
    #[case("use std::num::Wrapping;", "num", false)]
    #[case("use std::{\n    num::Wrapping,\n};", "num", false)]
    #[case("// use rand::Rng;", "rand", false)]
    #[case("mod rand {}\nuse rand::next;", "rand", false)]
    fn a_loose_file_gets_the_crates_that_it_imports(
        #[case] code: &str,
        #[case] name: &str,
        #[case] expected: bool,
    ) {
        assert_eq!(imports(code, name), expected);
    }
}
