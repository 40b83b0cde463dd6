//! The check of a Rust file: bare `rustc -O`, then the cases.

mod cache;
mod compiler;
mod provided;

use std::process::Command;

use anyhow::Result;

use cache::Cache;
use compiler::Compiler;
pub use provided::other_releases;

use super::room::Room;
use super::{Proof, Request};
use crate::bundler::Bundle;
use crate::runner::{Limits, find_cases, stack_link_args};
use crate::toolchain;
use crate::ui::warn;

pub fn check(request: &Request, bundle: &Bundle) -> Result<Proof> {
    let facts = &request.problem.facts;
    let cases = find_cases(&request.problem.testdata)?;
    let limits = Limits::of(facts);
    let compiler = match request.rust_judge() {
        Some(judge) => Compiler::for_judge(request.workspace, judge)?,
        None => Compiler::default(),
    };
    let mut rustc = compiler.rustc();
    rustc.arg("-O").args(limits.stack.into_iter().flat_map(stack_link_args));
    rustc.args(provided::link_arguments(request, &compiler, bundle)?);

    let (room, binary) = (Room::new()?, toolchain::executable("main"));
    let cache = Cache::new(request, bundle, &compiler, &rustc);
    if cache.as_ref().and_then(|cache| cache.restore(&room.path(&binary))).is_none() {
        let (warnings, version) = std::thread::scope(|scope| {
            let version = scope.spawn(|| cache.as_ref()?.version());
            (room.compile(rustc, bundle, &binary), version.join().ok().flatten())
        });
        let warnings = warnings?;
        // A build with warnings is repeated, so that they are shown again.
        if let Some((cache, version)) = cache.zip(version).filter(|_| warnings.is_empty()) {
            cache.store(&version, &room.path(&binary));
        }
        warnings.into_iter().for_each(warn);
    }

    let by = compiler.version.map(|version| format!(" by Rust {version}")).unwrap_or_default();
    let setting = format!("compiled{by} as edition {}", bundle.edition);
    Proof::by_running(request, bundle, &cases, setting, |case| {
        let mut command = Command::new(room.path(&binary));
        toolchain::hide_package_variables(command.current_dir(room.path("")));
        case.check(command, &limits, facts.tolerance)
    })
}
