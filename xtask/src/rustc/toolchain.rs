//! One installed `rustc`, and what it says about itself and its targets.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fmt, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::cargo_platform::Cfg;
use once_cell::sync::OnceCell;

use super::Platform;
use crate::toolchain::{self, executable};

/// By default, the compiler that `RUSTC` or the PATH names.
#[derive(Default)]
pub struct Toolchain {
    rustc: Option<PathBuf>,
    /// It is known only after [`Self::probe`], because asking costs a process.
    pub version: Option<RustVersion>,
    description: OnceCell<String>,
    /// The `cfg`s of each target that it has been asked about.
    target_cfgs: Mutex<HashMap<String, Vec<Cfg>>>,
}

/// A release of Rust. Patch releases accept the same programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RustVersion {
    pub minor: u32,
}

impl Toolchain {
    /// The compiler at `rustc`, or the default one, if it tells its version.
    pub fn probe(rustc: Option<PathBuf>) -> Option<Self> {
        let found = Self { rustc, ..Self::default() };
        let words = found.ask(&["--version"]).ok()?;
        let version = RustVersion::parse(words.strip_prefix("rustc ")?.split(' ').next()?.trim())?;
        Some(Self { version: Some(version), ..found })
    }

    /// Looks for a release among rustup's toolchains, then along the PATH. It never asks rustup,
    /// which might start a download.
    pub fn installed(wanted: RustVersion) -> Option<Self> {
        let home = env::var_os("RUSTUP_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".rustup")));
        let entries = home.and_then(|home| fs::read_dir(home.join("toolchains")).ok());
        let mut toolchains: Vec<_> = (entries.into_iter().flatten().flatten())
            .filter(|entry| might_be(&entry.file_name().to_string_lossy(), wanted))
            .map(|entry| entry.path().join("bin"))
            .collect();
        toolchains.sort();
        let path = env::var_os("PATH").unwrap_or_default();
        let is_proxy = |folder: &Path| folder.join(executable("rustup")).exists();
        (toolchains.into_iter().chain(env::split_paths(&path).filter(|bin| !is_proxy(bin))))
            .map(|bin| bin.join(executable("rustc")))
            .filter(|rustc| rustc.is_file())
            .filter_map(|rustc| Self::probe(Some(rustc)))
            .find(|found| found.version == Some(wanted))
    }

    /// Whether it is the one that `RUSTC` or the PATH names, and so the one that Cargo uses.
    pub fn is_default(&self) -> bool {
        self.rustc.is_none()
    }

    /// A command to add arguments to, and to hand to [`compile`](super::compile).
    pub fn rustc(&self) -> Command {
        let default = || env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()).into();
        let mut rustc = Command::new(self.rustc.clone().unwrap_or_else(default));
        toolchain::hide_package_variables(&mut rustc);
        rustc
    }

    /// The Clippy that stands beside this compiler, and takes the same arguments. It may be missing.
    pub fn clippy(&self) -> Command {
        let rustc = PathBuf::from(self.rustc().get_program());
        let mut clippy = Command::new(rustc.with_file_name(executable("clippy-driver")));
        toolchain::hide_package_variables(&mut clippy);
        clippy
    }

    /// A `cargo` that builds with this compiler. It is the compiler's own if there is one, since a
    /// newer `cargo` passes flags that an older `rustc` refuses.
    pub fn cargo(&self) -> Command {
        let own = self.rustc.as_ref().map(|rustc| rustc.with_file_name(executable("cargo")));
        let mut cargo = own.filter(|own| own.is_file()).map_or_else(toolchain::cargo, Command::new);
        toolchain::hide_package_variables(&mut cargo);
        cargo.envs(self.rustc.as_ref().map(|rustc| ("RUSTC", rustc)));
        cargo
    }

    /// What `rustc -vV` says, which tells any two compilers apart.
    pub fn description(&self) -> Result<&str> {
        Ok(self.description.get_or_try_init(|| self.ask(&["-vV"]))?)
    }

    /// The target that runs on this machine.
    pub fn host(&self) -> Result<&str> {
        // Every build by Cargo needs it, and asking costs a process.
        static OF_DEFAULT: OnceCell<String> = OnceCell::new();
        let ask = || {
            let host = self.description()?.lines().find_map(|line| line.strip_prefix("host: "));
            host.context("`rustc -vV` names no host")
        };
        match self.is_default() {
            true => Ok(OF_DEFAULT.get_or_try_init(|| ask().map(String::from))?),
            false => ask(),
        }
    }

    /// Every `cfg` that holds on `platform`. Its target need not be installed.
    pub fn cfgs(&self, platform: &Platform) -> Result<Vec<Cfg>> {
        let target = &platform.target;
        let mut known = self.target_cfgs.lock().expect("nothing panics with the lock");
        if !known.contains_key(target) {
            let listed = self.ask(&["--print=cfg", "--target", target])?;
            known.insert(target.clone(), listed.lines().flat_map(str::parse).collect());
        }
        Ok(known[target].iter().chain(&platform.cfgs).cloned().collect())
    }

    /// Whether the standard library of `target` is installed.
    pub fn has_std_for(&self, target: &str) -> Result<bool> {
        let folder = self.ask(&["--print=target-libdir", "--target", target])?;
        Ok(fs::read_dir(folder.trim()).is_ok_and(|mut files| files.next().is_some()))
    }

    /// Where the sources of std are if rustup's `rust-src` component is installed.
    pub fn std_sources(&self) -> Result<PathBuf> {
        let sysroot = PathBuf::from(self.ask(&["--print=sysroot"])?.trim());
        Ok(["lib", "rustlib", "src", "rust"].iter().fold(sysroot, |path, name| path.join(name)))
    }

    fn ask(&self, arguments: &[&str]) -> Result<String> {
        let question = format!("rustc {}", arguments.join(" "));
        let output = self.rustc().args(arguments).output();
        let output = output.with_context(|| format!("cannot run `{question}`"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{question}` failed:\n{}", complaint.trim_end());
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }
}

/// Whether a toolchain's name leaves it possible that it is the stable release `wanted`.
fn might_be(name: &str, wanted: RustVersion) -> bool {
    !name.starts_with("nightly")
        && !name.starts_with("beta")
        && RustVersion::parse(name).is_none_or(|version| version == wanted)
}

impl RustVersion {
    /// Reads the start of `1.89`, `1.89.0` or `1.89-x86_64-apple-darwin`.
    pub fn parse(text: &str) -> Option<Self> {
        let minor = text.strip_prefix("1.")?.split(['.', '-']).next()?;
        Some(Self { minor: minor.parse().ok()? })
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}
