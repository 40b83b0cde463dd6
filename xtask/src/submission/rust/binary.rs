//! Compiles a bundle for the check. The binary of a problem's last check is kept, so that the same
//! file is not compiled twice; its cases still run every time.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;

use super::JudgeBuild;
use crate::bundler::{Bundle, Compiler};
use crate::compile::Memo;
use crate::rustc::DepInfo;
use crate::submission::Request;
use crate::submission::room::Room;
use crate::{files, toolchain, ui};

/// The variables that change what rustc makes without the source naming them.
const COMPILER_VARIABLES: [&str; 3] = ["PATH", "RUSTC_BOOTSTRAP", "RUSTUP_TOOLCHAIN"];

/// A compiled bundle, in a folder of its own.
pub struct Binary {
    pub room: Room,
    pub path: PathBuf,
    pub warnings: Vec<String>,
}

impl Binary {
    /// Compiles `bundle` with `rustc -O` and `flags`.
    pub fn compile(
        request: &Request,
        build: &JudgeBuild,
        bundle: &Bundle,
        flags: &[String],
    ) -> Result<Self> {
        let (toolchain, libraries) = (build.toolchain()?, build.libraries(&bundle.externs, None)?);
        let mut rustc = toolchain.rustc();
        rustc
            .arg("-O")
            .args(flags)
            .args(build.platform().cfg_arguments())
            .args(libraries.arguments);

        let (room, name) = (Room::new()?, toolchain::executable("main"));
        let path = room.path(&name);
        let variables = COMPILER_VARIABLES.map(env::var_os);
        let (compiler, edition) = (toolchain.description()?, bundle.edition);
        let recipe = format!("{rustc:?} {compiler} {variables:?} {edition}\n{}", bundle.text);
        let folder = format!("checks/{}", files::fingerprint(&request.problem.name));
        // A target folder that cannot be written only costs time.
        let memo = Memo::open(request.workspace.state_dir().join(folder), recipe).ok();
        if let Some(memo) = &memo
            && memo.recall::<()>().is_some()
            && fs::copy(memo.path(&name), &path).is_ok()
        {
            return Ok(Self { room, path, warnings: Vec::new() });
        }

        let dep_info = room.path("main.d");
        rustc.arg("--emit=link").arg(format!("--emit=dep-info={}", dep_info.display()));
        let warnings =
            ui::announce_if_slow("compiling the bundle", || room.compile(rustc, bundle, &name))?;
        let mut inputs = libraries.inputs;
        // A build with warnings is repeated, so that they are shown again.
        if let Some(memo) = memo.filter(|_| warnings.is_empty())
            && let Ok(read) = DepInfo::read(&dep_info, &room.path(""))
            && fs::copy(&path, memo.path(&name)).is_ok()
        {
            inputs.add_dep_info(&read, &room.path(""));
            inputs.add_path(memo.path(&name));
            memo.keep(inputs, &());
        }
        Ok(Self { room, path, warnings })
    }
}
