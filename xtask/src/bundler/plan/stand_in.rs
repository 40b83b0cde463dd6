//! Some crates below rand and ahash are far too large for a judge, or need a native library, and
//! little of each is used. A bundle has that little, written with std alone.

use cargo_metadata::Package;

use crate::bundler::syntax::cfg::Config;

/// The one dependency that a stand-in keeps. getrandom implements its traits.
pub const KEPT_DEPENDENCY: &str = "rand_core";

/// The source that takes the place of `package`, where `user` depends on it.
pub fn source_for(package: &Package, user: &Package) -> Option<&'static str> {
    // A package without a source is the user's own, whatever it is called.
    package.source.as_ref()?;
    match (package.name.as_str(), user.name.as_str()) {
        ("getrandom", "rand" | "rand_core" | "ahash") => {
            Some(include_str!("stand_ins/getrandom.rs"))
        }
        ("ppv-lite86", "rand_chacha") => Some(include_str!("stand_ins/ppv_lite86.rs")),
        ("zerocopy", "ahash") => Some(include_str!("stand_ins/zerocopy.rs")),
        _ => None,
    }
}

/// Decides the options by which `package` would reach code that no submission needs.
pub fn choose_portable_code(package: &Package, config: &mut Config) {
    match package.name.as_str() {
        _ if package.source.is_none() => {}
        // On Unix, rand uses libc to reseed after a `fork`. A submission never forks.
        "rand" => config.unset_options.extend(["unix".into(), r#"target_os="emscripten""#.into()]),
        // Its code for each processor gives the same numbers as this.
        "chacha20" => config.options.extend([r#"chacha20_backend="soft""#.into()]),
        _ => {}
    }
}
