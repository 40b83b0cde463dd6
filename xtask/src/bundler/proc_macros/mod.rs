//! Puts the output of procedural macros in place of their calls.
//!
//! A round expands the outermost calls in kept code by one step, and hands the reader the new text
//! of their files. The next round loads that like any written code, and finds the calls that are
//! in it. When none is left, the macros' crates and imports are dropped from what is kept.

mod attributes;
mod build;
mod flat;
mod hygiene;
mod layout;
mod lookup;
mod output;
mod passed;
mod placement;
mod position;
mod run;
mod sites;
mod text;
mod write_out;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Error, Result};
use cargo_metadata::Edition;
use proc_macro2::TokenStream;
use rustc_hash::FxHashSet;

use super::index::{Index, Kind};
use super::plan::BundlePlan;
use super::reader::Reader;
use super::resolve::Resolver;
use super::shake::Usage;
use super::source::{Action, Edit, Location, SourceError, SourceFile, Sources};
use super::syntax::Name;
use super::table::{CrateId, FileId, NodeId, ScopeId};
use crate::ui;
use lookup::Lookup;
use position::Position;
use text::{Change, Text};

/// As deep as rustc lets macros call one another.
const MAX_ROUNDS: usize = 128;

/// Stands before each token of an expansion that is the macro's own, as opposed to its caller's.
const HYGIENIC: &str = "__hygienic";

/// What one round of loading and shaking has found.
pub struct Round<'a> {
    pub plan: &'a BundlePlan,
    pub resolver: Resolver<'a>,
    pub sources: &'a Sources,
    pub usage: &'a Usage,
}

/// What lasts from one round to the next.
#[derive(Default)]
pub struct Expander {
    /// The library that runs each crate's macros.
    recorders: BTreeMap<CrateId, PathBuf>,
    rounds: usize,
    pub macro_editions: BTreeSet<MacroEdition>,
}

/// A crate holds the output of a procedural macro whose edition is not that crate's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MacroEdition {
    pub caller: CrateId,
    pub edition: Edition,
}

/// What replaces one call, or one item with macros on it.
struct Job {
    /// What stays of the item, before the output.
    kept: Option<Text>,
    parts: Vec<Part>,
}

/// One expansion.
struct Part {
    /// How messages name the macro.
    subject: String,
    source: Source,
    input: Text,
    line: usize,
    /// What the judge must decide for the output to exist.
    condition: Option<String>,
    /// The `#[derive(…)]` lines that stood above an attribute macro.
    earlier_derives: String,
}

enum Source {
    /// A procedural macro, with the arguments that it has as an attribute.
    Macro { node: NodeId, arguments: String },
    /// What a `macro_rules!` expands to.
    Rules { node: NodeId, tokens: TokenStream },
}

/// The call that some output is to replace.
struct Caller<'a> {
    position: Position,
    input: &'a Text,
    line: usize,
    edition: Edition,
    macro_edition: Edition,
    /// The variables that may be in scope there.
    variables: &'a FxHashSet<Name>,
}

impl Expander {
    /// Expands the calls that `round` keeps, and says whether there were any.
    pub fn expand(&mut self, round: &Round, reader: &Reader) -> Result<bool> {
        let is_kept = |krate| round.usage.is_live(round.index().root_node(krate));
        if !round.plan.crates.iter().any(|(id, krate)| krate.target.is_proc_macro() && is_kept(id))
        {
            return Ok(false);
        }
        let uses = sites::uses(round);
        let (may_go_on, mut has_changed) = (self.rounds < MAX_ROUNDS, false);
        for (&id, uses) in uses.iter().filter(|_| may_go_on) {
            let (file, changes) = self.changes(round, id, uses)?;
            if !changes.is_empty() {
                replace(reader, &round.sources[file], changes)?;
                has_changed = true;
            }
        }
        self.rounds += 1;
        let left = uses.values().find_map(|uses| uses.macros.first_key_value());
        match left.filter(|_| !has_changed) {
            Some((&used, &user)) => Err(self.refusal(round, used, user)),
            None => Ok(has_changed),
        }
    }

    /// The changes that expand the outermost calls of the file `id`, and the file they are for.
    fn changes(
        &mut self,
        round: &Round,
        id: FileId,
        uses: &sites::Uses,
    ) -> Result<(FileId, Vec<Change>)> {
        let file = &round.sources[id];
        let text = Text::of_file(file);
        if file.stands_for_line.is_some() {
            return Ok(round.make_lasting(id));
        }
        let sites = sites::find(round, id, &text, uses)?;
        let parts: Vec<_> = sites.iter().flat_map(|site| &site.job.parts).collect();
        let mut outputs = self.outputs(round, file, &parts)?.into_iter();
        let changes =
            sites.iter().map(|site| placement::change(round, file, &text, site, &mut outputs));
        Ok((id, changes.collect::<Result<_>>()?))
    }

    /// The tokens that each of `parts` gives. rustc runs once for each crate of macros.
    fn outputs(
        &mut self,
        round: &Round,
        file: &SourceFile,
        parts: &[&Part],
    ) -> Result<Vec<Result<TokenStream>>> {
        let mut outputs = BTreeMap::new();
        let mut batches = BTreeMap::<CrateId, BTreeMap<usize, run::MacroCall>>::new();
        for (number, part) in parts.iter().enumerate() {
            match &part.source {
                Source::Rules { tokens, .. } => drop(outputs.insert(number, Ok(tokens.clone()))),
                Source::Macro { node, arguments } => {
                    let krate = round.index().krate(*node);
                    self.build(round, krate).map_err(|error| part.failure(file, &error))?;
                    let edition_of = |id| round.plan.crates[id].target.edition.max(Edition::E2018);
                    if edition_of(krate) != edition_of(file.krate) {
                        let edition = edition_of(krate);
                        self.macro_editions.insert(MacroEdition { caller: file.krate, edition });
                    }
                    let lookup = round.lookup(round.index().nodes[*node].scope);
                    let function = &lookup.declaration(*node).function;
                    let call = run::MacroCall {
                        function,
                        arguments,
                        input: &part.input.code,
                        line: part.line,
                    };
                    batches.entry(krate).or_default().insert(number, call);
                }
            }
        }
        for (krate, batch) in batches {
            let (numbers, calls): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            let (plan, recorder) = (round.plan, &self.recorders[&krate]);
            let activity = format!("running the macros of `{}`", plan.crates[krate].package.name);
            let results = ui::announce_if_slow(activity, || {
                run::run(recorder, &plan.crates[file.krate], &plan.workspace_root, &calls)
            })?;
            outputs.extend(numbers.into_iter().zip(results));
        }
        Ok(outputs.into_values().collect())
    }

    fn build(&mut self, round: &Round, krate: CrateId) -> Result<()> {
        if self.recorders.contains_key(&krate) {
            return Ok(());
        }
        let index = round.index();
        let macros = index.nodes.iter().filter_map(|(id, node)| match &node.kind {
            Kind::ProcMacro(declaration) if index.krate(id) == krate => Some(&**declaration),
            _ => None,
        });
        let root = &round.sources[index.crates[krate].file];
        let recorder = build::recorder(round.plan, root, &macros.collect::<Vec<_>>())?;
        self.recorders.insert(krate, recorder);
        Ok(())
    }

    /// Why the macro `used` is still applied in the item `user`.
    fn refusal(&self, round: &Round, used: NodeId, user: NodeId) -> Error {
        let index = round.index();
        let subject = round.lookup(index.nodes[user].scope).describe(used);
        let reason = match self.rounds > MAX_ROUNDS {
            true => format!("macros call one another over {MAX_ROUNDS} deep"),
            false => {
                "the bundler cannot reach it here; apply it to an item that is written out".into()
            }
        };
        let mut around = index.nodes_around(user).map(|node| &index.nodes[node]);
        let written = around.find(|node| node.range.is_some()).unwrap_or(&index.nodes[user]);
        let offset = written.range.as_ref().map_or(0, |range| range.start);
        round.sources[written.file].error(offset, &format!("cannot expand {subject}: {reason}"))
    }
}

impl<'a> Round<'a> {
    fn index(&self) -> &'a Index {
        self.resolver.index
    }

    fn lookup(&self, scope: ScopeId) -> Lookup<'a> {
        Lookup { plan: self.plan, resolver: self.resolver, scope }
    }

    /// Text that the loader made is made anew in each round. To be changed, it must first become
    /// part of the file that it is spliced into.
    fn make_lasting(&self, id: FileId) -> (FileId, Vec<Change>) {
        for (outer, file) in self.sources.iter() {
            let is_splice =
                |edit: &&Edit| matches!(edit.action, Action::Splice(inner, _) if inner == id);
            if let Some(Edit { range, .. }) = file.edits.iter().find(is_splice) {
                let change =
                    Change { range: range.clone(), text: Text::of_file(&self.sources[id]) };
                let is_made_too = file.stands_for_line.is_some();
                return if is_made_too { self.make_lasting(outer) } else { (outer, vec![change]) };
            }
        }
        (id, Vec::new())
    }
}

impl Part {
    fn failure(&self, file: &SourceFile, cause: &Error) -> Error {
        let location = Location { file: file.name.clone(), line: self.line };
        SourceError { location, message: format!("cannot expand {}: {cause:#}", self.subject) }
            .into()
    }
}

/// Has `reader` give `file` with `changes` from now on.
fn replace(reader: &Reader, file: &SourceFile, changes: Vec<Change>) -> Result<()> {
    let Text { code, marks } = Text::of_file(file).changed(changes);
    let mut changed = SourceFile::new(&file.path, file.name.clone(), file.krate, code)?;
    changed.line_marks = marks;
    reader.replace(changed);
    Ok(())
}
