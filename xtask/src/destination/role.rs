//! Recognises the files that no output may replace, under any of their names.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::included;
use crate::files::real_path;
use crate::workspace::Workspace;

/// The folders of a package in which Cargo looks for code.
const SOURCE_FOLDERS: [&str; 4] = ["src", "tests", "examples", "benches"];

/// What a protected file is to the user.
#[derive(Clone, Copy)]
pub enum Role {
    SourceOfBundle,
    Source,
    Manifest,
    ManifestOrSetting,
    TestData,
    VersionControl,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::SourceOfBundle => "a source file of this bundle",
            Self::Source => "a source file",
            Self::Manifest => "a manifest",
            Self::ManifestOrSetting => "a manifest or a setting",
            Self::TestData => "test data",
            Self::VersionControl => "a file of version control",
        })
    }
}

/// The role of the existing `file`, which is given by its real path.
pub fn of(workspace: &Workspace, file: &Path, content: &[u8]) -> Option<Role> {
    by_place(file)
        .or_else(|| in_workspace(workspace, file))
        .or_else(|| looks_like_module(file, content).then_some(Role::Source))
}

/// Whether `file` is one of `others`, be it through a symbolic or a hard link.
pub fn is_among<'a>(file: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> bool {
    others.into_iter().any(|other| is_same(file, other))
}

pub fn is_version_control(workspace: &Workspace, file: &Path) -> bool {
    const NAMES: [&str; 13] = [
        ".git",
        ".gitattributes",
        ".gitignore",
        ".gitmodules",
        ".hg",
        ".hgignore",
        ".hgtags",
        ".jj",
        ".svn",
        ".bzr",
        ".pijul",
        ".fslckout",
        "_darcs",
    ];
    // Git's folder can have any name, as in a bare repository or after `--separate-git-dir`.
    let is_git_folder =
        |folder: &Path| ["HEAD", "objects", "refs"].iter().all(|part| folder.join(part).exists());
    let has_name = |path: &Path| {
        path.file_name().is_some_and(|found| NAMES.iter().any(|n| found.eq_ignore_ascii_case(n)))
    };
    // The workspace itself may lie in such a folder, as the work trees of a bare repository do.
    let homes = [workspace.root(), workspace.target_dir()].map(real_path);
    let mut places = file.ancestors().take_while(|&place| homes.iter().all(|home| home != place));
    places.any(|place| has_name(place) || is_git_folder(place))
}

/// What the path alone says, which holds for packages outside the workspace too.
fn by_place(file: &Path) -> Option<Role> {
    if file.extension().is_some_and(|extension| extension == "toml") || file.ends_with("Cargo.lock")
    {
        return Some(Role::ManifestOrSetting);
    }
    let mut within_package = file.ancestors().take_while(|p| !p.join("Cargo.toml").is_file());
    within_package.find_map(|place| {
        let role = match place.file_name()?.to_str()? {
            "testdata" => Role::TestData,
            name if name == "build.rs" || SOURCE_FOLDERS.contains(&name) => Role::Source,
            _ => return None,
        };
        place.with_file_name("Cargo.toml").is_file().then_some(role)
    })
}

/// Searches the workspace's own files, which finds `file` even if it is a link to one of them.
fn in_workspace(workspace: &Workspace, file: &Path) -> Option<Role> {
    let packages = &workspace.metadata.packages;
    let manifests: Vec<PathBuf> = packages.iter().map(|p| p.manifest_path.clone().into()).collect();
    let mut source_folders = manifests
        .iter()
        .flat_map(|manifest| SOURCE_FOLDERS.map(|name| manifest.with_file_name(name)));
    if is_same(file, &workspace.manifest_path()) || is_among(file, &manifests) {
        Some(Role::Manifest)
    } else if is_below(file, &workspace.root().join("testdata")) {
        Some(Role::TestData)
    } else if source_folders.any(|folder| is_below(file, &folder))
        || is_among(file, &included::all(workspace))
    {
        Some(Role::Source)
    } else {
        None
    }
}

fn is_below(file: &Path, folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => is_below(file, &entry.path()),
        // A linked folder is not walked, since it may lead in a circle.
        Ok(kind) if kind.is_symlink() && entry.path().is_dir() => {
            file.starts_with(real_path(&entry.path()))
        }
        _ => is_same(file, &entry.path()),
    })
}

fn is_same(file: &Path, other: &Path) -> bool {
    // The comparison opens both files, and opening a pipe would block.
    other.is_file() && same_file::is_same_file(file, other).unwrap_or(false)
}

/// Rust code without a `main` is no submission, so it must be part of some other program.
/// Lines are looked at instead of syntax, so that a half-written module counts too.
fn looks_like_module(file: &Path, content: &[u8]) -> bool {
    const ITEM_STARTS: [&str; 11] = [
        "fn ",
        "pub ",
        "pub(",
        "use ",
        "mod ",
        "struct ",
        "enum ",
        "const ",
        "static ",
        "impl",
        "macro_rules!",
    ];
    let text = String::from_utf8_lossy(content);
    let starts_item = |line: &str| ITEM_STARTS.iter().any(|start| line.starts_with(start));
    file.extension().is_some_and(|extension| extension == "rs")
        && !text.contains("fn main(")
        && text.trim_start_matches('\u{feff}').lines().any(starts_item)
}
