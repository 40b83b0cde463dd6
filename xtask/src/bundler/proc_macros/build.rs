//! Builds a procedural macro's crate with a recorder in it.
//!
//! Stable Rust shows a macro's output to nobody but the compiler. So the crate is compiled with
//! one macro added, which calls the others and writes down what they return. Nothing but the crate
//! and its dependencies is compiled, and none of its files is changed or copied.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use proc_macro2::{TokenStream, TokenTree};

use super::text::{Change, Text};
use crate::bundler::index::{ProcMacro, ProcMacroKind};
use crate::bundler::plan::{BundlePlan, MacroBuild};
use crate::bundler::source::SourceFile;
use crate::bundler::syntax::{Tokens, string_value};
use crate::compile::Memo;
use crate::rustc::{DepInfo, Running};
use crate::{files, ui};

const RECORDER: &str = include_str!("assets/recorder.rs");

/// The library that has the macro `__record!`, for the crate whose root file is `root`.
pub fn recorder(plan: &BundlePlan, root: &SourceFile, macros: &[&ProcMacro]) -> Result<PathBuf> {
    let krate = &plan.crates[root.krate];
    let MacroBuild { mut rustc, compiler, mut inputs } = plan.prepare_macro_build(root.krate)?;
    let source = with_recorder(root, macros);
    let name = format!(
        "{}-{}",
        krate.name(),
        files::fingerprint((&krate.package.id, &krate.config.features))
    );
    let recipe = format!("{rustc:?} {compiler} {}", files::fingerprint(&source));
    let memo = Memo::open(plan.target_dir.join("xtask/proc-macros").join(name), recipe)?;
    let library = memo.path(&format!("{DLL_PREFIX}{}{DLL_SUFFIX}", krate.name()));
    if memo.recall::<()>().is_some() {
        return Ok(library);
    }

    // Source from standard input finds its modules in the current folder.
    let (file, folder) = (memo.path("lib.rs"), root.path.with_file_name(""));
    files::replace(&file, source.as_bytes())?;
    rustc.arg("-").current_dir(&folder);
    rustc.args(["--crate-type=proc-macro", "--extern=proc_macro", "--crate-name", &krate.name()]);
    rustc.args(["--cap-lints=allow", "--emit=link,dep-info", "--out-dir"]).arg(memo.path(""));
    let activity = format!("building `{}`", krate.package.name);
    let rustc = Running::start(&mut rustc, fs::File::open(&file)?.into())?;
    let compilation = ui::announce_if_slow(activity, || rustc.finish())?;
    let errors = compilation.rendered_errors().replace("<anon>", &root.name);
    ensure!(compilation.has_succeeded(), "its crate does not compile:\n{errors}");

    let read = DepInfo::read(&memo.path(&format!("{}.d", krate.name())), &folder)?;
    inputs.add_dep_info(&read, &memo.path(""));
    inputs.add_path(&library);
    memo.keep(inputs, &());
    Ok(library)
}

/// The text of `root`, with the macro `__record!` added.
fn with_recorder(root: &SourceFile, macros: &[&ProcMacro]) -> String {
    let arms = macros.iter().map(|ProcMacro { function, form, condition, .. }| {
        let arguments =
            if *form == ProcMacroKind::Attribute { "arguments, input" } else { "input" };
        let condition = condition.as_deref().unwrap_or("all()");
        format!("#[cfg({condition})] {function:?} => crate::{function}({arguments}),\n")
    });
    let mut changes = Vec::new();
    anchor_includes(root.tokens.clone(), &root.path, &mut changes);
    format!(
        "{}\nmod __recorder {{\n{RECORDER}}}\n\
         #[proc_macro]\n\
         pub fn __record(call: __recorder::TokenStream) -> __recorder::TokenStream {{\n\
         __recorder::record(call, |name, arguments, input| match name {{\n\
         {}_ => panic!(\"it is not built for this machine\"),\n}})\n}}\n",
        Text::of_file(root).changed(changes).code,
        arms.collect::<String>(),
    )
}

/// Makes the paths of `include!` and its kin absolute, as standard input is in no folder.
fn anchor_includes(stream: TokenStream, file: &Path, changes: &mut Vec<Change>) {
    let tokens = Tokens::new(stream);
    for (at, token) in tokens.0.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            anchor_includes(group.stream(), file, changes);
        }
        if ["include", "include_str", "include_bytes"].iter().any(|name| tokens.is_word(at, name))
            && let Some(arguments) = tokens.macro_arguments(at)
            && let Some(first) = arguments.stream().into_iter().next()
            && let Some(relative) = string_value(&first)
        {
            let absolute = file.with_file_name("").join(relative).display().to_string();
            let text = Text::made(&format!("{absolute:?}"), 0);
            changes.push(Change { range: first.span().byte_range(), text });
        }
    }
}
