//! Refuses a bundle into which a build script or a procedural macro has put a path of this machine.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Bundle;
use super::plan::BundlePlan;
use super::reader::Reader;

/// A path that the user has typed into a source file is theirs to hand in.
pub fn ensure_none(bundle: &Bundle, plan: &BundlePlan, reader: &Reader) -> Result<()> {
    let packages = plan.crates.values().map(|krate| krate.folder().to_owned());
    let folders =
        [plan.workspace_root.clone(), plan.target_dir.clone()].into_iter().chain(packages);
    // A folder right under the root, such as `/app`, could be any text and tells nothing.
    let mut folders = Vec::from_iter(folders.filter(|folder| folder.components().count() > 2));
    folders
        .extend(env::home_dir().filter(|home| home.parent().is_some()).map(|home| home.join("")));

    let is_written = |file: &&PathBuf| !file.starts_with(&plan.target_dir);
    for spelling in folders.iter().flat_map(|folder| spellings(folder)) {
        let Some(offset) = bundle.text.find(&spelling) else { continue };
        let mut texts =
            bundle.sources.iter().filter(is_written).flat_map(|file| reader.bytes(file));
        if !texts.any(|bytes| String::from_utf8_lossy(&bytes).contains(&spelling)) {
            let place = bundle.locate(offset).map(|place| format!("{place}: ")).unwrap_or_default();
            bail!(
                "{place}a build script or a macro puts the path {spelling} into the code; a judge \
                 has no such path, and it would tell others about your machine"
            );
        }
    }
    Ok(())
}

/// `folder` as it is, and as it stands in a string literal.
fn spellings(folder: &Path) -> [String; 2] {
    let plain = folder.display().to_string();
    [plain.escape_debug().to_string(), plain]
}
