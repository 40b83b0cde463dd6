//! Compiles a bundle for the check. The binary of a problem's last check is kept, so that the same
//! file is not compiled twice; its cases still run every time.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;

use super::JudgeCompiler;
use crate::bundler::{Bundle, Compiler};
use crate::compile::Memo;
use crate::rustc::{Compilation, DepInfo};
use crate::submission::SubmissionRequest;
use crate::submission::room::Room;
use crate::{files, toolchain, ui};

/// The variables that change what rustc makes without the source naming them.
const COMPILER_VARIABLES: [&str; 2] = ["PATH", "RUSTUP_TOOLCHAIN"];

/// A compiled bundle, in a folder of its own.
pub struct Binary {
    pub room: Room,
    pub path: PathBuf,
    pub compilation: Compilation,
}

impl Binary {
    /// Compiles `bundle` as the judge does, and with `flags`.
    pub fn compile(
        request: &SubmissionRequest,
        compiler: &JudgeCompiler,
        bundle: &Bundle,
        flags: &[String],
    ) -> Result<Self> {
        let (toolchain, libraries) =
            (compiler.toolchain()?, compiler.libraries(&bundle.externs, None)?);
        let mut rustc = toolchain.rustc();
        compiler.build.set_compiler_environment(&mut rustc);
        rustc
            .arg("-O")
            .args(flags)
            .args(compiler.platform().cfg_arguments())
            .args(libraries.arguments);

        let (room, name) = (Room::new()?, toolchain::executable("main"));
        let path = room.path(&name);
        let variables = COMPILER_VARIABLES.map(env::var_os);
        let (description, edition) = (toolchain.description()?, bundle.edition);
        let recipe = format!("{rustc:?} {description} {variables:?} {edition}\n{}", bundle.text);
        // `test` and `bundle` compile different texts, and neither should evict the other's.
        let purpose = (&request.problem.name, request.remove_idle, flags);
        let folder = format!("checks/{}", files::fingerprint(purpose));
        // A target folder that cannot be written only costs time.
        let memo = Memo::open(request.workspace.state_dir().join(folder), recipe).ok();
        if let Some(memo) = &memo
            && let Some(compilation) = memo.recall()
            && fs::copy(memo.path(&name), &path).is_ok()
        {
            return Ok(Self { room, path, compilation });
        }

        let dep_info = room.path("main.d");
        rustc.arg("--emit=link").arg(format!("--emit=dep-info={}", dep_info.display()));
        let compilation =
            ui::announce_if_slow("compiling the bundle", || room.compile(rustc, bundle, &name))?;
        let mut inputs = libraries.inputs;
        if let Some(memo) = memo
            && let Ok(read) = DepInfo::read(&dep_info, &room.path(""))
            && fs::copy(&path, memo.path(&name)).is_ok()
        {
            inputs.add_dep_info(&read, &room.path(""));
            inputs.add_path(memo.path(&name));
            memo.keep(inputs, &compilation);
        }
        Ok(Self { room, path, compilation })
    }
}
