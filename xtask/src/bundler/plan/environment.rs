//! The variables that Cargo sets while it compiles a crate, as its reference lists them.

use std::collections::BTreeMap;
use std::fs;

use cargo_metadata::{Package, Target};

use super::packages::folder_of;
use crate::toolchain;

/// The variables that describe `package`. Its build script gets them too.
pub fn of_package(package: &Package) -> BTreeMap<String, String> {
    fn text(value: &Option<impl ToString>) -> String {
        value.as_ref().map(ToString::to_string).unwrap_or_default()
    }
    let version = &package.version;
    let variables = [
        ("CARGO", toolchain::cargo().get_program().to_string_lossy().into_owned()),
        ("CARGO_MANIFEST_DIR", folder_of(package).display().to_string()),
        ("CARGO_MANIFEST_PATH", package.manifest_path.to_string()),
        ("CARGO_PKG_NAME", package.name.to_string()),
        ("CARGO_PKG_VERSION", version.to_string()),
        ("CARGO_PKG_VERSION_MAJOR", version.major.to_string()),
        ("CARGO_PKG_VERSION_MINOR", version.minor.to_string()),
        ("CARGO_PKG_VERSION_PATCH", version.patch.to_string()),
        ("CARGO_PKG_VERSION_PRE", version.pre.to_string()),
        ("CARGO_PKG_AUTHORS", package.authors.join(":")),
        ("CARGO_PKG_DESCRIPTION", text(&package.description)),
        ("CARGO_PKG_HOMEPAGE", text(&package.homepage)),
        ("CARGO_PKG_REPOSITORY", text(&package.repository)),
        ("CARGO_PKG_LICENSE", text(&package.license)),
        ("CARGO_PKG_LICENSE_FILE", text(&package.license_file)),
        ("CARGO_PKG_README", text(&package.readme)),
        ("CARGO_PKG_RUST_VERSION", text(&rust_version_as_written(package))),
    ];
    variables.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// The variables for one `target` of `package`. The solver's own package is the primary one.
pub fn of_crate(package: &Package, target: &Target, is_primary: bool) -> BTreeMap<String, String> {
    let mut variables = of_package(package);
    variables.insert("CARGO_CRATE_NAME".into(), target.name.replace('-', "_"));
    variables.extend(target.is_bin().then(|| ("CARGO_BIN_NAME".into(), target.name.clone())));
    variables.extend(is_primary.then(|| ("CARGO_PRIMARY_PACKAGE".into(), "1".into())));
    variables
}

/// Whether the variable `name` holds a path of this machine, which means nothing on a judge.
pub fn is_local_path(name: &str) -> bool {
    matches!(name, "CARGO" | "CARGO_MANIFEST_DIR" | "CARGO_MANIFEST_PATH" | "OUT_DIR")
}

/// Cargo passes `1.70` on as it is, but it reaches us as `1.70.0`. Only the package's manifest, or
/// the workspace's that it inherits from, tells the two apart.
fn rust_version_as_written(package: &Package) -> Option<String> {
    let version = package.rust_version.as_ref()?;
    let spellings = [version.to_string(), format!("{}.{}", version.major, version.minor)];
    let spelling_in = |manifest: String| {
        let lines = manifest.lines().filter(|line| line.contains("rust-version"));
        let mut words = lines.flat_map(|line| line.split(['"', '\'']));
        words.find(|word| spellings.iter().any(|spelling| spelling == word)).map(String::from)
    };
    let manifests = folder_of(package).ancestors().map(|folder| folder.join("Cargo.toml"));
    let written = manifests.flat_map(fs::read_to_string).find_map(spelling_in);
    Some(written.unwrap_or_else(|| version.to_string()))
}
