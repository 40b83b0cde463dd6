//! Which macro a path means, and whether a call leads to a procedural one.

use std::cell::Cell;

use anyhow::{Result, bail};
use proc_macro2::{Delimiter, TokenStream};

use crate::bundler::index::{Call, Kind, Meaning, Namespace, Path, ProcMacro};
use crate::bundler::plan::BundlePlan;
use crate::bundler::resolve::Resolver;
use crate::bundler::syntax::attributes::Attribute;
use crate::bundler::syntax::{Tokens, is_keyword, name_of, std_names};
use crate::bundler::table::{NodeId, ScopeId};

/// The bytes of arguments that are followed from one written call. A call costs [`STEP`] more.
const BUDGET: usize = 2_000_000;
const STEP: usize = 1_000;

/// Looks macros up as code in `scope` does.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub plan: &'a BundlePlan,
    pub resolver: Resolver<'a>,
    pub scope: ScopeId,
}

#[derive(Clone, PartialEq)]
pub enum Target {
    Procedural(NodeId),
    /// It is this procedural macro under some `cfg`s, and another macro under others.
    Undecided(NodeId),
    /// The `macro_rules!` that it may be.
    Rules(Vec<NodeId>),
    /// A macro of a crate that the judge has.
    Provided,
    /// One of std's, or one that we cannot see.
    Other,
}

/// A path among tokens.
pub struct WrittenPath {
    pub path: Path,
    /// The index of the token after it.
    pub end: usize,
}

impl<'a> Lookup<'a> {
    pub fn target_of_call(&self, call: &Call) -> Target {
        self.classify(&self.resolver.resolve_call(call, self.scope).meanings)
    }

    pub fn target(&self, path: &Path) -> Target {
        self.classify(&self.resolver.resolve(path, Namespace::Macro, self.scope).meanings)
    }

    /// The target of a call that the loader has not seen, as it is among another macro's tokens.
    pub fn target_by_name(&self, path: &Path) -> Target {
        let index = self.resolver.index;
        let Some(name) = path.segments.last() else { return Target::Other };
        let mut meanings = self.resolver.resolve(path, Namespace::Macro, self.scope).meanings;
        let is_own = |&&node: &&NodeId| index.krate(node) == index.scopes[self.scope].krate;
        let textual = index.macros_named(name).iter().filter(is_own).map(|&n| Meaning::Item(n));
        meanings.extend(textual.filter(|_| path.as_name().is_some()));
        meanings.sort();
        meanings.dedup();
        match self.classify(&meanings) {
            // An import among the same tokens may have brought it.
            Target::Other if !std_names::is_macro(name) && !std_names::is_derive(name) => {
                let mut all = self.plan.crates.iter().filter(|(_, c)| c.target.is_proc_macro());
                let binding = all.find_map(|(id, _)| {
                    index.scopes[index.crates[id].root].bindings.get(name)?.first()
                });
                binding.map_or(Target::Other, |binding| Target::Procedural(binding.node))
            }
            target => target,
        }
    }

    fn classify(&self, meanings: &[Meaning]) -> Target {
        let index = self.resolver.index;
        let items: Vec<_> = meanings.iter().filter_map(Meaning::item).collect();
        let is_provided = meanings.iter().any(
            |meaning| matches!(meaning, Meaning::External(path) if !std_names::is_crate(&path[0])),
        );
        match items.iter().find(|&&node| matches!(index.nodes[node].kind, Kind::ProcMacro(_))) {
            Some(&node) if items.len() > 1 => Target::Undecided(node),
            Some(&node) => Target::Procedural(node),
            None if !items.is_empty() => Target::Rules(items),
            None if is_provided => Target::Provided,
            None => Target::Other,
        }
    }

    /// The procedural macro that `target` is, if it is one.
    pub fn procedural(&self, target: &Target) -> Result<Option<NodeId>> {
        match *target {
            Target::Procedural(node) => Ok(Some(node)),
            Target::Undecided(node) => bail!(
                "this may be {} or another macro of that name; call it by a path that has one meaning",
                self.describe(node)
            ),
            _ => Ok(None),
        }
    }

    pub fn declaration(&self, node: NodeId) -> &'a ProcMacro {
        match &self.resolver.index.nodes[node].kind {
            Kind::ProcMacro(declaration) => declaration,
            _ => unreachable!("only a procedural macro is a procedural target"),
        }
    }

    /// How messages name the procedural macro `node`.
    pub fn describe(&self, node: NodeId) -> String {
        let package = &self.plan.crates[self.resolver.index.krate(node)].package.name;
        format!("the procedural macro `{}` of `{package}`", self.declaration(node).name)
    }

    /// A procedural macro that runs when `target` is called with `arguments`, itself included.
    pub fn reached_by(&self, target: &Target, arguments: &TokenStream) -> Option<NodeId> {
        Search { lookup: *self, spent: Cell::new(0) }.call(target, arguments)
    }

    /// A procedural macro that the attribute with these `tokens` applies.
    fn in_attribute(&self, tokens: &Tokens) -> Option<NodeId> {
        let named = |tokens: &Tokens| match self.target_by_name(&path_at(tokens, 0).path) {
            Target::Procedural(node) | Target::Undecided(node) => Some(node),
            _ => None,
        };
        let list = Tokens::new(tokens.group(1).map(|list| list.stream()).unwrap_or_default());
        let mut parts = list.split_commas().map(|part| Tokens(part.to_vec()));
        match tokens.delimited(0, Delimiter::None) {
            Some(passed) => self.in_attribute(&Tokens::new(passed.stream())),
            None if tokens.is_word(0, "derive") => parts.find_map(|part| named(&part)),
            None if tokens.is_word(0, "cfg_attr") => {
                let config = &self.plan.crates[self.resolver.index.scopes[self.scope].krate].config;
                let applied = Attribute::expand(&tokens.0, config);
                applied
                    .into_iter()
                    .find_map(|attribute| self.in_attribute(&Tokens(attribute.tokens)))
            }
            None => named(tokens),
        }
    }
}

/// Follows `macro_rules!` calls as rustc would expand them.
struct Search<'a> {
    lookup: Lookup<'a>,
    spent: Cell<usize>,
}

impl Search<'_> {
    fn call(&self, target: &Target, arguments: &TokenStream) -> Option<NodeId> {
        let candidates = match target {
            Target::Procedural(node) | Target::Undecided(node) => return Some(*node),
            Target::Rules(nodes) if self.spent.get() < BUDGET => nodes,
            Target::Rules(_) => return None,
            Target::Provided | Target::Other => return self.tokens(arguments.clone()),
        };
        self.spent.set(self.spent.get() + STEP + arguments.to_string().len());
        let mut definitions =
            candidates.iter().filter_map(|&n| self.lookup.resolver.index.as_macro(n));
        definitions.find_map(|definition| match definition.rules.expand(arguments) {
            Some(expansion) => self.tokens(expansion),
            // Any rule may be the one.
            None => (definition.rules.bodies().chain([arguments.clone()]))
                .find_map(|tokens| self.tokens(tokens)),
        })
    }

    fn tokens(&self, stream: TokenStream) -> Option<NodeId> {
        let tokens = Tokens::new(stream);
        let mut at = 0;
        while at < tokens.0.len() {
            let WrittenPath { path, end } = path_at(&tokens, at);
            let arguments = tokens.group(end + 1).filter(|_| end > at && tokens.is_punct(end, '!'));
            let (found, next) = match (arguments, tokens.group(at)) {
                // A definition does nothing until it is called.
                _ if tokens.is_word(at, "macro_rules") => (None, at + 4),
                (Some(_), _) if path.segments.last().is_some_and(|n| std_names::takes_text(n)) => {
                    (None, end + 2)
                }
                (Some(arguments), _) => {
                    (self.call(&self.lookup.target_by_name(&path), &arguments.stream()), end + 2)
                }
                (_, Some(group)) if tokens.follows_punct(at, '#') => {
                    (self.lookup.in_attribute(&Tokens::new(group.stream())), at + 1)
                }
                (_, Some(group)) => (self.tokens(group.stream()), at + 1),
                _ if tokens.is_word(at, "use") => {
                    (self.import(&path_at(&tokens, at + 1).path), at + 1)
                }
                _ => (None, end.max(at + 1)),
            };
            if found.is_some() {
                return found;
            }
            at = next;
        }
        None
    }

    /// A procedural macro that `use path…` brings. Only written out can that import be removed.
    fn import(&self, path: &Path) -> Option<NodeId> {
        let Lookup { plan, resolver, scope } = self.lookup;
        let (index, found) = (resolver.index, resolver.resolve(path, Namespace::Type, scope));
        let krate = found.items().find_map(|node| index.as_crate(node));
        match (self.lookup.target(path), krate) {
            (Target::Procedural(node), _) if found.meanings.is_empty() => Some(node),
            (_, Some(krate)) if plan.crates[krate].target.is_proc_macro() => {
                let bindings = index.scopes[index.crates[krate].root].bindings.values().flatten();
                bindings.map(|binding| binding.node).min()
            }
            _ => None,
        }
    }
}

/// The path that starts at `at`, which is empty if none does.
pub fn path_at(tokens: &Tokens, at: usize) -> WrittenPath {
    if let Some(passed) = tokens.delimited(at, Delimiter::None) {
        let inside = Tokens::new(passed.stream());
        let found = path_at(&inside, 0);
        if found.end == inside.0.len() {
            return WrittenPath { end: at + 1, ..found };
        }
    }
    let is_segment = |at| {
        let word = tokens.ident(at).map(ToString::to_string);
        word.is_some_and(|word| !is_keyword(&word) || matches!(&*word, "crate" | "self" | "super"))
    };
    let mut path = Path { is_global: tokens.is_colons(at), segments: Vec::new() };
    let (mut next, mut end) = (if path.is_global { at + 2 } else { at }, at);
    while is_segment(next) {
        path.segments.extend(tokens.ident(next).map(name_of));
        end = next + 1;
        if !tokens.is_colons(end) {
            break;
        }
        next = end + 2;
    }
    WrittenPath { path, end }
}
