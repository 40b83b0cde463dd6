//! Three crates below rand are far too large for a judge, or need a native library, and rand uses a
//! few lines of each. A bundle has those lines, written with std alone.

use cargo_metadata::Package;
use cargo_metadata::semver::Version;

/// The source that takes the place of `package`, where `user` depends on it.
pub fn source_for(package: &Package, user: &Package) -> Option<&'static str> {
    // A package without a source is the user's own, whatever it is called.
    package.source.as_ref()?;
    match (package.name.as_str(), user.name.as_str()) {
        ("getrandom", "rand" | "rand_core") => Some(include_str!("stand_ins/getrandom.rs")),
        ("libc", "rand") => Some(include_str!("stand_ins/libc.rs")),
        // Earlier releases use zerocopy's derives, or do without it.
        ("zerocopy", "ppv-lite86") if user.version >= Version::new(0, 2, 21) => {
            Some(include_str!("stand_ins/zerocopy.rs"))
        }
        _ => None,
    }
}

/// A feature that `package` gets in every bundle. ChaCha's code for each x86 extension is larger
/// than some judges take, and its portable code gives the same numbers.
pub fn added_feature(package: &Package) -> Option<String> {
    (package.source.is_some() && package.name == "ppv-lite86").then(|| "no_simd".into())
}
