//! Finds the places in kept code that must be expanded next.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use rustc_hash::FxHashSet;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::lookup::{Lookup, Target, WrittenPath, path_at};
use super::position::Position;
use super::text::Text;
use super::write_out::write_out;
use super::{Job, Part, Round, Source, attributes};
use crate::bundler::index::{Mention, Mentioned, Namespace, Node, ProcMacroKind};
use crate::bundler::source::{Action, SourceError};
use crate::bundler::syntax::attributes::Attributes;
use crate::bundler::syntax::{Name, Tokens, std_names};
use crate::bundler::table::{FileId, NodeId, ScopeId};

/// A range of a file, and what is to replace it.
pub struct Site {
    pub range: Range<usize>,
    pub position: Position,
    pub job: Job,
    /// The variables that may be in scope there.
    pub variables: FxHashSet<Name>,
}

/// What kept code in one file does with procedural macros.
#[derive(Default)]
pub struct Uses {
    /// The calls that lead to one, by where their path starts.
    calls: BTreeMap<usize, KeptCall>,
    /// Each macro that is used, and in which item.
    pub macros: BTreeMap<NodeId, NodeId>,
}

#[derive(Clone)]
struct KeptCall {
    scope: ScopeId,
    target: Target,
    /// The procedural macro that it is or leads to.
    reached: NodeId,
}

/// The files in which kept code applies a procedural macro. Merely naming one does not count.
pub fn uses(round: &Round) -> BTreeMap<FileId, Uses> {
    let mut files = BTreeMap::<FileId, Uses>::new();
    for (id, node) in round.index().nodes.iter().filter(|(id, _)| round.usage.is_live(*id)) {
        for &Mention { scope, ref what } in &node.mentions {
            let lookup = round.lookup(scope);
            match what {
                Mentioned::Path(path, Namespace::Macro) => {
                    if let Target::Procedural(used) | Target::Undecided(used) = lookup.target(path)
                    {
                        files.entry(node.file).or_default().macros.entry(used).or_insert(id);
                    }
                }
                Mentioned::Call(call) => {
                    let is_text =
                        call.path.segments.last().is_some_and(|n| std_names::takes_text(n));
                    let target = lookup.target_of_call(call);
                    // A call that a macro wrote is reached from the written call around it.
                    if (call.written_at.is_some() || matches!(target, Target::Procedural(_)))
                        && !(is_text && target == Target::Other)
                        && let Some(reached) = lookup.reached_by(&target, &call.arguments)
                    {
                        let uses = files.entry(call.written_at.map_or(node.file, |at| at.file));
                        let uses = uses.or_default();
                        uses.macros.entry(reached).or_insert(id);
                        let kept = KeptCall { scope, target, reached };
                        uses.calls.extend(call.written_at.map(|at| (at.offset, kept)));
                    }
                }
                _ => {}
            }
        }
    }
    files
}

/// The outermost sites of the file `id`, whose code is `text`.
pub fn find(round: &Round, id: FileId, text: &Text, uses: &Uses) -> Result<Vec<Site>> {
    let file = &round.sources[id];
    let nodes = round.index().nodes.iter().filter(|(_, node)| node.file == id);
    let is_removal = |action: &Action| matches!(action, Action::Remove | Action::RemoveFromList);
    let mut finder = Finder {
        round,
        file: id,
        text,
        uses,
        nodes: nodes.filter(|(_, node)| node.range.is_some()).collect(),
        off: file.edits.iter().filter(|e| is_removal(&e.action)).map(|e| e.range.start).collect(),
        sites: Ok(Vec::new()),
    };
    match file.syntax() {
        Ok(syntax) => finder.visit_file(&syntax),
        // `include!` takes a file with one expression too.
        Err(_) => finder.visit_expr(&file.parse()?),
    }
    finder.sites
}

struct Finder<'a> {
    round: &'a Round<'a>,
    file: FileId,
    text: &'a Text,
    uses: &'a Uses,
    nodes: Vec<(NodeId, &'a Node)>,
    /// Where code starts whose `cfg` is off.
    off: BTreeSet<usize>,
    /// syn's visitor cannot return an error, so the first one waits here.
    sites: Result<Vec<Site>>,
}

/// A macro call as it is written.
struct WrittenCall {
    /// With its attributes and its `;`.
    range: Range<usize>,
    position: Position,
    condition: Option<String>,
    arguments: Group,
}

impl<'a> Finder<'a> {
    /// Handles the attributes of `item`, and says whether what is inside it still needs a look.
    fn should_enter(&mut self, item: &impl ToTokens, position: Position) -> bool {
        let tokens = item.to_token_stream();
        let range = tokens.span().byte_range();
        let node = self.node_at(range.start);
        if self.off.contains(&range.start)
            || node.is_some_and(|(id, _)| !self.round.usage.is_live(id))
        {
            return false;
        }
        let Some((_, node)) = node.filter(|_| Tokens::new(tokens).is_punct(0, '#')) else {
            return true;
        };
        let item =
            self.text.slice(range.clone()).reindented(self.text.indentation(range.start), "");
        let config = &self.round.plan.crates[self.round.sources[self.file].krate].config;
        let job = attributes::job(&item, config, self.round.lookup(node.scope)).transpose();
        job.map(|job| self.add(range, position, job)).is_none()
    }

    /// The innermost node around `offset`.
    fn node_at(&self, offset: usize) -> Option<(NodeId, &'a Node)> {
        let is_around = |node: &Node| node.range.as_ref().is_some_and(|r| r.contains(&offset));
        self.nodes.iter().rfind(|(_, node)| is_around(node)).copied()
    }

    fn call(
        &mut self,
        whole: &impl ToTokens,
        written: &[syn::Attribute],
        call: &syn::Macro,
        position: Position,
    ) {
        let Some(kept) = self.uses.calls.get(&call.path.span().byte_range().start) else { return };
        let Some(TokenTree::Group(mut arguments)) = call.to_token_stream().into_iter().last()
        else {
            return;
        };
        arguments.set_span(call.delimiter.span().join());
        let config = &self.round.plan.crates[self.round.sources[self.file].krate].config;
        let condition = Attributes::read(written, config).condition;
        let range = whole.span().byte_range();
        self.expand(WrittenCall { range, position, condition, arguments }, kept);
    }

    fn expand(&mut self, call: WrittenCall, kept: &KeptCall) {
        let before = self.sites.as_ref().map(Vec::len).ok();
        if kept.target == Target::Other {
            self.std_arguments(call.arguments.stream(), kept.scope);
        }
        if before == self.sites.as_ref().map(Vec::len).ok() {
            let job = self.job_of_call(&call, kept);
            self.add(call.range, call.position, job);
        }
    }

    /// Finds the calls among the arguments of a std macro, which expands them where they stand.
    fn std_arguments(&mut self, arguments: TokenStream, scope: ScopeId) {
        let (tokens, lookup) = (Tokens::new(arguments), self.round.lookup(scope));
        let mut at = 0;
        while let Some(token) = tokens.0.get(at) {
            let WrittenPath { path, end } = path_at(&tokens, at);
            let Some(arguments) =
                tokens.group(end + 1).filter(|_| end > at && tokens.is_punct(end, '!'))
            else {
                tokens.group(at).into_iter().for_each(|g| self.std_arguments(g.stream(), scope));
                at = end.max(at + 1);
                continue;
            };
            let target = lookup.target_by_name(&path);
            let is_text = path.segments.last().is_some_and(|name| std_names::takes_text(name));
            if let Some(reached) =
                lookup.reached_by(&target, &arguments.stream()).filter(|_| !is_text)
            {
                let range = token.span().byte_range().start..arguments.span().byte_range().end;
                let arguments = arguments.clone();
                let call = WrittenCall {
                    range,
                    position: Position::Expression,
                    condition: None,
                    arguments,
                };
                self.expand(call, &KeptCall { scope, target, reached });
            }
            at = end + 2;
        }
    }

    fn job_of_call(&self, call: &WrittenCall, kept: &KeptCall) -> Result<Job> {
        let lookup: Lookup = self.round.lookup(kept.scope);
        let mut subject = lookup.describe(kept.reached);
        let source = match (lookup.procedural(&kept.target)?, &kept.target) {
            (Some(node), _) if lookup.declaration(node).form == ProcMacroKind::FunctionLike => {
                Source::Macro { node, arguments: String::new() }
            }
            (Some(_), _) => bail!("{subject} cannot be called with `!`"),
            (_, Target::Rules(nodes)) => {
                let definition = self.round.index().as_macro(nodes[0]);
                subject =
                    format!("`{}!`, which leads to {subject}", definition.map_or("", |m| &m.name));
                let expansion = match nodes[..] {
                    [node] => write_out(lookup, node, &call.arguments),
                    _ => Err(anyhow!("it has more than one definition")),
                };
                let tokens = expansion.with_context(|| format!("cannot expand {subject}"))?;
                Source::Rules { node: nodes[0], tokens }
            }
            _ => bail!(
                "cannot expand {subject} among the arguments of this macro; move it out of them"
            ),
        };
        let Range { start, end } = call.arguments.span().byte_range();
        let part = Part {
            subject,
            source,
            input: self.text.slice(start + 1..end - 1),
            line: self.text.line_at(call.range.start),
            condition: call.condition.clone(),
            earlier_derives: String::new(),
        };
        Ok(Job { kept: None, parts: vec![part] })
    }

    fn add(&mut self, range: Range<usize>, position: Position, job: Result<Job>) {
        let in_body = matches!(position, Position::Statements { .. } | Position::Expression);
        let around = self.node_at(range.start).filter(|_| in_body);
        let mentions = around.into_iter().flat_map(|(_, node)| &node.mentions);
        let variables = mentions.filter_map(|mention| match &mention.what {
            Mentioned::Pattern(name) => Some(name.clone()),
            _ => None,
        });
        match (&mut self.sites, job) {
            (Ok(sites), Ok(job)) => {
                sites.push(Site { range, position, job, variables: variables.collect() })
            }
            (Ok(_), Err(error)) => {
                let location = self.round.sources[self.file].location(range.start);
                self.sites = Err(SourceError { location, message: format!("{error:#}") }.into());
            }
            (Err(_), _) => {}
        }
    }
}

macro_rules! items {
    ($($method:ident: $type:ident as $position:ident,)*) => {$(
        fn $method(&mut self, item: &syn::$type) {
            if self.should_enter(item, Position::$position) {
                match item {
                    syn::$type::Macro(call) => {
                        self.call(item, &call.attrs, &call.mac, Position::$position);
                    }
                    _ => visit::$method(self, item),
                }
            }
        }
    )*};
}

impl Visit<'_> for Finder<'_> {
    items! {
        visit_item: Item as Items,
        visit_impl_item: ImplItem as ImplMembers,
        visit_trait_item: TraitItem as TraitMembers,
    }

    fn visit_block(&mut self, block: &syn::Block) {
        for (at, statement) in block.stmts.iter().enumerate() {
            let (written, call, semicolon) = match statement {
                syn::Stmt::Macro(call) => (&call.attrs, &call.mac, &call.semi_token),
                syn::Stmt::Expr(syn::Expr::Macro(call), semicolon) => {
                    (&call.attrs, &call.mac, semicolon)
                }
                _ => {
                    if self.off.is_empty()
                        || !self.off.contains(&statement.span().byte_range().start)
                    {
                        self.visit_stmt(statement);
                    }
                    continue;
                }
            };
            let is_value = semicolon.is_none() && at + 1 == block.stmts.len();
            self.call(statement, written, call, Position::Statements { is_value });
        }
    }

    fn visit_expr_macro(&mut self, call: &syn::ExprMacro) {
        self.call(&call.mac, &[], &call.mac, Position::Expression);
    }

    fn visit_type_macro(&mut self, call: &syn::TypeMacro) {
        self.call(&call.mac, &[], &call.mac, Position::Type);
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        match pattern {
            syn::Pat::Macro(call) => self.call(&call.mac, &[], &call.mac, Position::Pattern),
            _ => visit::visit_pat(self, pattern),
        }
    }
}
