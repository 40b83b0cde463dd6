//! Turns one binary and its dependencies into one Rust file.
//!
//! In order of value: never silently wrong, readable, small, fast. The steps are [`plan`],
//! [`load`] and [`shake`] in [`rounds`], then [`rewrite`], [`editions`] and [`render`].

mod comments;
mod compiler;
mod editions;
mod idle;
mod index;
mod layout;
mod libraries;
mod load;
mod local_paths;
mod macro_rules;
mod minify;
mod origins;
mod plan;
mod proc_macros;
mod reader;
mod render;
mod resolve;
mod rewrite;
mod rounds;
mod shake;
mod source;
pub mod syntax;
mod table;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
pub use cargo_metadata::Edition;
pub use compiler::{Compiler, ProvidedCrate, Provision};
pub use idle::{Census, Forecast, Likeness};
pub use layout::Margin;
pub use minify::Minify;
use proc_macro2::TokenStream;
pub use source::Location;

use crate::rustc::Platform;
use crate::workspace::{Problem, Workspace};
use libraries::LibraryModule;
use load::Loaded;
use origins::{Origin, Origins};
use plan::{BundlePlan, Dependency};
use reader::{Disk, Files, Overlay, Reader};
use resolve::Resolver;
use rounds::ShakenProgram;

/// What kind of file to make.
#[derive(Clone)]
pub struct Options {
    /// The edition that the file is compiled as; the binary's own by default.
    pub edition: Option<Edition>,
    /// What to read in place of the binary's root file.
    pub root_text: Option<String>,
    /// Keep unused code too.
    pub keep_unused: bool,
    /// Keep the doc comments of libraries, less their examples.
    pub keep_docs: bool,
    /// Registry packages that the judge has, which stay dependencies.
    pub provided: Vec<Provision>,
    /// Its target decides which dependencies count, and its `cfg`s hold in every crate.
    pub platform: Platform,
    pub compiler: Arc<dyn Compiler>,
    /// The same with the user's own Rust, for an edition that the judge's Rust is too old to know.
    pub own_compiler: Arc<dyn Compiler>,
}

/// One Rust file, and where it came from.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    /// The provided crates that the text still names.
    pub externs: Vec<ProvidedCrate>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
    /// What the user should know, though it does not stop the bundle.
    pub warnings: Vec<String>,
    origins: Origins,
    notices: Vec<String>,
    libraries: Vec<LibraryModule>,
}

impl Bundle {
    /// The source line that the byte at `offset` of the text came from.
    pub fn locate(&self, offset: usize) -> Option<Location> {
        self.origins.find(offset).map(Origin::location)
    }

    /// Call this inside [`on_deep_stack`].
    pub fn tokens(&self) -> Result<TokenStream> {
        self.text.parse().map_err(|error| anyhow!("cannot split the bundle into tokens: {error}"))
    }

    /// Whether the top-level module `name` holds a crate from a registry or from git.
    pub fn is_foreign_module(&self, name: &str) -> bool {
        self.libraries.iter().any(|library| library.is_foreign && library.name == name)
    }

    /// The part of the text that comes from the solver's own package.
    pub fn solver_text(&self) -> Result<String> {
        on_deep_stack(|| libraries::solver_text(self))
    }

    /// A copy in which each range is replaced with a text. The ranges must be in order.
    pub fn with_replacements<'a>(
        &self,
        replacements: impl Iterator<Item = (Range<usize>, &'a str)>,
    ) -> Bundle {
        let (mut text, mut origins, mut copied) = (String::new(), Origins::default(), 0);
        let end = self.text.len();
        for (range, replacement) in replacements.chain([(end..end, "")]) {
            origins.add_copied(text.len(), &self.origins, copied..range.start);
            text += &self.text[copied..range.start];
            self.origins.find(range.start).inspect(|origin| origins.add(text.len(), origin));
            text += replacement;
            copied = range.end;
        }
        Bundle { text, origins, ..self.clone() }
    }

    /// The same program without the code that rustc shows to be idle. The answer is kept in the
    /// folder `memory` for the next time.
    pub fn without_idle_code(
        &self,
        options: &Options,
        likeness: Likeness,
        memory: PathBuf,
        forecast: &dyn Forecast,
    ) -> Result<Bundle> {
        on_deep_stack(|| idle::remove(self, options, likeness, memory, forecast))
    }

    pub fn census(&self, options: &Options) -> Result<Census> {
        on_deep_stack(|| Census::of(self, options))
    }

    /// The same program, laid out to be read.
    pub fn laid_out(&self, margin: Margin) -> Result<Bundle> {
        on_deep_stack(|| layout::lay_out(self, margin))
    }

    /// The same program without comments and needless white space. Licence notices stay.
    pub fn minified(&self, part: Minify) -> Result<Bundle> {
        on_deep_stack(|| minify::minify(self, part))
    }
}

/// Bundles `problem`. The same sources give the same bytes.
pub fn bundle(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Bundle> {
    on_deep_stack(|| {
        let plan = BundlePlan::new(workspace, problem, options)?;
        let path = problem.binary.src_path.as_std_path();
        let files: &dyn Files = match &options.root_text {
            Some(text) => &Overlay { path, text },
            None => &Disk,
        };
        assemble(plan, &Reader::new(files), options.keep_unused, &heading(problem))
    })
}

fn assemble(
    mut plan: BundlePlan,
    reader: &Reader,
    keep_unused: bool,
    heading: &str,
) -> Result<Bundle> {
    let ShakenProgram { loaded, usage, macro_editions } =
        rounds::find_program(&mut plan, reader, keep_unused)?;
    let Loaded { mut sources, index, imports } = loaded;
    let resolver = Resolver::new(&index, &imports);
    for (_, krate) in plan.crates.iter().filter(|(id, _)| usage.is_live(index.root_node(*id))) {
        if let Some(library) = krate.native_libraries.first() {
            bail!(
                "`{}` links the native library `{library}`, which a judge does not have; do without that crate",
                krate.package.name
            );
        }
    }
    let layout = rewrite::rewrite(&plan, resolver, &usage, reader, &mut sources);
    let externs = provided_crates(&plan, |name| usage.external_crates.contains(name));
    let program = editions::RewrittenProgram {
        plan: &plan,
        index: &index,
        resolver,
        usage: &usage,
        sources: &sources,
        externs: &externs,
        read_as: None,
    };
    for patch in editions::reconcile(program, &macro_editions)? {
        sources[patch.file].edits.push(patch.edit);
    }
    let rendered = render::render(&plan, &index, &sources, &layout, reader, heading)?;
    let bundle = Bundle {
        text: rendered.text,
        edition: plan.edition,
        externs,
        sources: reader.opened(),
        warnings: Vec::new(),
        origins: rendered.origins,
        notices: rendered.notices,
        libraries: (layout.modules.into_iter().filter(|(krate, _)| !plan.is_solvers(*krate)))
            .map(|(krate, name)| LibraryModule { name, is_foreign: plan.crates[krate].is_foreign })
            .collect(),
    };
    local_paths::ensure_none(&bundle, &plan, reader)?;
    Ok(bundle)
}

fn heading(problem: &Problem) -> String {
    let lines = problem.facts.title.iter().chain(&problem.facts.url);
    lines.map(String::as_str).collect::<Vec<_>>().join("\n")
}

fn provided_crates(plan: &BundlePlan, is_used: impl Fn(&str) -> bool) -> Vec<ProvidedCrate> {
    let mut found: Vec<ProvidedCrate> = Vec::new();
    for dependency in plan.crates.values().flat_map(|krate| krate.dependencies.values()) {
        if let Dependency::Provided(provided) = dependency
            && is_used(&provided.name)
            && found.iter().all(|other| other.name != provided.name)
        {
            found.push(provided.clone());
        }
    }
    found
}

/// The parser recurses. A thread of its own also frees proc-macro2's record of every source text.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(syntax::limits::STACK_BYTES);
        let thread =
            thread.spawn_scoped(scope, work).context("cannot start the bundler's thread")?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
