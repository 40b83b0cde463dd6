//! The variables that Cargo gives a build script in a release build.

use std::collections::BTreeMap;

use anyhow::Result;
use cargo_metadata::cargo_platform::Cfg;

use crate::bundler::plan::{Crate, environment};
use crate::rustc::{Platform, Toolchain};

/// The variables for the script of `krate`, when the judge's `toolchain` builds for `platform`.
pub fn for_release(
    krate: &Crate,
    toolchain: &Toolchain,
    platform: &Platform,
) -> Result<BTreeMap<String, String>> {
    let host = toolchain.host()?;
    // autocfg compiles samples for TARGET, and would conclude that a target which is not installed
    // has no standard library. The samples are portable, so this machine answers as well.
    let compiles_samples = krate.package.dependencies.iter().any(|used| used.name == "autocfg");
    let target = if compiles_samples && !toolchain.has_std_for(&platform.target)? {
        host
    } else {
        &platform.target
    };
    let features = Vec::from_iter(krate.config.features.iter().map(String::as_str));
    let fixed = [
        ("PROFILE", "release".into()),
        ("OPT_LEVEL", "3".into()),
        ("DEBUG", "false".into()),
        ("NUM_JOBS", "1".into()),
        ("HOST", host.into()),
        ("TARGET", target.into()),
        ("RUSTC", toolchain.rustc().get_program().to_string_lossy().into_owned()),
        ("RUSTDOC", "rustdoc".into()),
        ("CARGO_CFG_FEATURE", features.join(",")),
        platform.rustflags(),
    ];
    let mut variables = environment::of_package(&krate.package);
    variables.extend(fixed.map(|(name, value)| (name.to_owned(), value)));
    variables.extend(krate.package.links.clone().map(|name| ("CARGO_MANIFEST_LINKS".into(), name)));
    variables.extend(features.iter().map(|name| (named(&["CARGO_FEATURE", name]), "1".into())));

    let mut cfgs: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for cfg in toolchain.cfgs(platform)? {
        let (Cfg::Name(name) | Cfg::KeyPair(name, _)) = &cfg;
        let values = cfgs.entry(name.as_str().into()).or_default();
        if let Cfg::KeyPair(_, value) = cfg {
            values.push(value);
        }
    }
    cfgs.remove("debug_assertions");
    variables.extend(cfgs.iter().map(|(name, all)| (named(&["CARGO_CFG", name]), all.join(","))));
    Ok(variables)
}

/// Joins `parts` as Cargo does for a variable's name: `["DEP", "my-lib"]` gives `DEP_MY_LIB`.
pub fn named(parts: &[&str]) -> String {
    parts.join("_").to_uppercase().replace('-', "_")
}
