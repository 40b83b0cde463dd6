//! The names that we invent, which must neither collide with the user's nor hide them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::bundler::index::{ImportForm, Meaning, Namespace};
use crate::bundler::plan::{BundlePlan, Dependency};
use crate::bundler::resolve::Resolver;
use crate::bundler::shake::Usage;
use crate::bundler::source::Sources;
use crate::bundler::syntax::{Name, is_keyword, is_listed, std_names};
use crate::bundler::table::CrateId;

/// Makes names that the sources have nowhere. `macro_rules!` cannot build a word, so such a name is
/// free in every scope and namespace, whatever the macros expand to.
pub struct FreshNames<'a> {
    sources: &'a Sources,
    /// Only the words with a `_`, which each name of ours has.
    words: OnceCell<FxHashSet<Name>>,
}

impl<'a> FreshNames<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, words: OnceCell::new() }
    }

    /// `wanted` if it is free, then the free ones of `wanted2`, `wanted3` and so on.
    fn all_like(&self, wanted: &str) -> impl Iterator<Item = String> {
        let words = self.words.get_or_init(|| {
            let is_gap = |sign: char| !sign.is_alphanumeric() && sign != '_';
            self.sources
                .values()
                .flat_map(|file| file.text.split(is_gap))
                .filter(|word| word.contains('_'))
                .map(Name::from)
                .collect()
        });
        let numbered = (2..).map(move |number| format!("{wanted}{number}"));
        [wanted.to_owned()]
            .into_iter()
            .chain(numbered)
            .filter(|name| !words.contains(name.as_str()))
    }

    pub fn like(&self, wanted: &str) -> String {
        self.all_like(wanted).next().expect("the sources cannot hold every number")
    }
}

/// The module that each used library becomes: the crate's own name where that is free.
pub fn module_names(
    fresh: &FreshNames,
    plan: &BundlePlan,
    resolver: Resolver,
    usage: &Usage,
) -> BTreeMap<CrateId, String> {
    let index = resolver.index;
    let mut modules = BTreeMap::new();
    for (id, krate) in plan.crates.iter().rev() {
        if id == plan.binary || !usage.is_live(index.root_node(id)) {
            continue;
        }
        let mut dependencies = plan.crates[plan.binary].dependencies.iter();
        let as_named = dependencies
            .find(|(_, dependency)| matches!(dependency, Dependency::Bundled(used) if *used == id));
        let wanted = as_named.map_or(krate.name(), |(name, _)| name.to_string());
        let is_untaken = |name: &String| !modules.values().any(|taken| taken == name);
        let name = match is_untaken(&wanted)
            && is_free(&wanted.as_str().into(), id, plan, resolver, usage)
        {
            true => Some(wanted),
            false => fresh.all_like(&format!("{wanted}_crate")).find(is_untaken),
        };
        modules.extend(name.map(|name| (id, name)));
    }
    modules
}

fn is_free(
    name: &Name,
    krate: CrateId,
    plan: &BundlePlan,
    resolver: Resolver,
    usage: &Usage,
) -> bool {
    const BUILT_IN: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize rustfmt clippy diagnostic";
    let index = resolver.index;
    let binary = &index.crates[plan.binary];
    let itself = Meaning::Item(index.root_node(krate));
    if is_keyword(name)
        || std_names::is_crate(name)
        || is_listed(BUILT_IN, name)
        || usage.external_crates.contains(name)
        || binary.extern_prelude.get(name).is_some_and(|meaning| *meaning != itself)
    {
        return false;
    }
    // `use crate::name` would bring a function or macro of that name along.
    let is_shared = |namespace| {
        resolver
            .resolve_visible(binary.root, name, namespace, binary.root)
            .meanings
            .iter()
            .any(|meaning| *meaning != Meaning::Unseen)
    };
    if is_shared(Namespace::Value) || is_shared(Namespace::Macro) {
        return false;
    }
    // The module simply takes the place of an `extern crate name;`.
    let is_extern_crate = |node| {
        index
            .as_import(node)
            .is_some_and(|import| matches!(import.form, ImportForm::ExternCrate(Some(_))))
    };
    let is_declared = index.scopes[binary.root]
        .bindings
        .get(name)
        .into_iter()
        .flatten()
        .any(|b| is_extern_crate(b.node));
    // Other modules get the name too, where they say `use super::*`.
    let mut exposed = index.scopes.iter().filter(|(id, scope)| {
        scope.krate == plan.binary && (*id == binary.root || !scope.globs.is_empty())
    });
    !exposed.any(|(id, _)| {
        let found = resolver.resolve_visible(id, name, Namespace::Type, id);
        found.meanings.iter().any(|meaning| match meaning {
            Meaning::Unseen => {
                (std_names::is_module(name) || !found.blind_spots.is_empty())
                    && !binary.extern_prelude.contains_key(name)
            }
            _ => *meaning != itself || !is_declared,
        })
    })
}
