//! Names the libraries' modules so that they hide nothing of the solver's.

use std::collections::BTreeMap;

use crate::bundler::index::{ImportForm, Meaning, Namespace};
use crate::bundler::plan::{Dependency, Plan};
use crate::bundler::resolve::Resolver;
use crate::bundler::shake::Usage;
use crate::bundler::syntax::{Name, is_keyword, is_listed, std_names};
use crate::bundler::table::CrateId;

pub fn module_names(plan: &Plan, resolver: Resolver, usage: &Usage) -> BTreeMap<CrateId, String> {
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
        let mut name = wanted.clone();
        for attempt in 1.. {
            if !modules.values().any(|taken| *taken == name)
                && is_free(&name.as_str().into(), id, plan, resolver, usage)
            {
                break;
            }
            name = if attempt == 1 {
                format!("{wanted}_crate")
            } else {
                format!("{wanted}_crate{attempt}")
            };
        }
        modules.insert(id, name);
    }
    modules
}

fn is_free(name: &Name, krate: CrateId, plan: &Plan, resolver: Resolver, usage: &Usage) -> bool {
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
                std_names::is_module(name) && !binary.extern_prelude.contains_key(name)
            }
            _ => *meaning != itself || !is_declared,
        })
    })
}
