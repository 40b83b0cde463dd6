//! A bare name in a pattern is a constant if one is in scope, and a new variable if not. Both
//! compile, so a wrong removal here would go unnoticed.

use rustc_hash::FxHashSet;

use super::Shaker;
use crate::bundler::index::{Index, Kind, Meaning, Namespace, Path};
use crate::bundler::resolve::Resolver;
use crate::bundler::syntax::{Name, std_names};
use crate::bundler::table::ScopeId;

impl Shaker<'_> {
    pub(super) fn follow_pattern(&mut self, name: &Name, scope: ScopeId) {
        let found = self.resolver.resolve(&Path::single(name.clone()), Namespace::Value, scope);
        // A function makes the name a variable, which matters where it hides a constant.
        let matters = self.constant_names.contains(name)
            || name.starts_with(char::is_uppercase)
            || !found.blind_spots.is_empty()
            || found.route.iter().any(|&step| {
                let sources = self.resolver.import_meanings(step, Namespace::Type);
                sources.iter().any(is_of_provided_crate)
            });
        let found = if matters { found } else { found.into_hiders() };
        self.follow(&found, std::slice::from_ref(name), scope);
    }
}

pub fn constant_names(resolver: Resolver) -> FxHashSet<Name> {
    let index = resolver.index;
    let mut names = FxHashSet::default();
    for (name, bindings) in index.scopes.values().flat_map(|scope| &scope.bindings) {
        let meanings = bindings.iter().flat_map(|binding| match binding.namespace {
            Some(Namespace::Value) => vec![Meaning::Item(binding.node)],
            Some(_) => Vec::new(),
            None => resolver.import_meanings(binding.node, Namespace::Value),
        });
        if meanings.into_iter().any(|meaning| may_be_constant(index, &meaning)) {
            names.insert(name.clone());
        }
    }
    names
}

fn may_be_constant(index: &Index, meaning: &Meaning) -> bool {
    match meaning {
        Meaning::Item(node) => !matches!(index.nodes[*node].kind, Kind::Function),
        // std names its constants and variants by convention, whatever an import calls them.
        Meaning::External(path) if std_names::is_crate(&path[0]) => {
            path[path.len() - 1].starts_with(char::is_uppercase)
        }
        _ => true,
    }
}

fn is_of_provided_crate(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::External(path) if !std_names::is_crate(&path[0]))
}
