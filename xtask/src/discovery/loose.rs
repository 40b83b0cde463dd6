//! Writes a manifest for a source file that is in no Cargo project, so that Cargo can build it.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use toml_edit::value;

use crate::files::{self, fingerprint, real_path};
use crate::judges::Judges;
use crate::workspace::{LooseFile, Manifest, Workspace, has_main};

/// Makes a package of `source` in the target folder: that of the workspace `around` it, or else
/// one beside it.
pub fn workspace(name: &str, source: &Path, around: Option<&Workspace>) -> Result<Workspace> {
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
