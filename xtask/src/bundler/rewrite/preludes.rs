//! A crate's dependencies, and the macros of a `#[macro_use] extern crate`, are in scope in all its
//! modules. In the bundle they are not, so each module imports those that it uses.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::Edition;

use super::Rewriter;
use crate::bundler::comments::start_with_comments;
use crate::bundler::index::{Meaning, Mention, Mentioned, Namespace, Path};
use crate::bundler::shake::PreludeUse;
use crate::bundler::source::Action;
use crate::bundler::syntax::words::Words;
use crate::bundler::syntax::{Name, Tokens, any_token, spelled};
use crate::bundler::table::{CrateId, ScopeId};

/// What edition 2021 added to std's prelude: each trait's module, name and method.
const PRELUDE_2021: [[&str; 3]; 3] = [
    ["convert", "TryFrom", "try_from"],
    ["convert", "TryInto", "try_into"],
    ["iter", "FromIterator", "from_iter"],
];

type Additions = BTreeMap<ScopeId, BTreeSet<String>>;

impl Rewriter<'_> {
    pub(super) fn replace_preludes(&mut self) {
        let mut additions = Additions::new();
        let mut contested = BTreeMap::new();
        for PreludeUse { module, name, meaning } in &self.usage.prelude_uses {
            let Some(path) =
                self.path_to(name, meaning).filter(|_| !self.is_own_module(*module, name, meaning))
            else {
                continue;
            };
            let krate = self.index.scopes[*module].krate;
            // Another module's `use super::name` for a function would get the crate with it.
            let is_shared = meaning.item().is_some_and(|node| self.index.as_crate(node).is_some())
                && [Namespace::Value, Namespace::Macro].into_iter().any(|namespace| {
                    self.resolver
                        .resolve_visible(*module, name, namespace, *module)
                        .items()
                        .next()
                        .is_some()
                });
            let is_contested =
                *contested.entry((krate, name)).or_insert_with(|| self.is_contested(krate, name));
            if (is_shared || is_contested) && self.can_spell_out(*module, name) {
                self.spelled_out.entry(*module).or_default().insert(name.clone(), path);
            } else {
                additions.entry(*module).or_default().extend(self.import_of(name, meaning));
            }
        }
        self.import_renamed_macros(&mut additions);
        self.import_provided_macros(&mut additions);
        self.add_imports(self.newer_prelude(), Action::Inline);
        self.add_imports(additions, Action::Replace);
    }

    fn add_imports(&mut self, additions: Additions, action: fn(String) -> Action) {
        for (module, imports) in additions {
            let Some(first) = self.index.scopes[module].first_item else { continue };
            let file = &self.sources[first.file];
            let (before, after) = if file.starts_line(first.offset) {
                (file.indentation(first.offset), "\n")
            } else {
                ("", " ")
            };
            let text = imports.iter().map(|import| format!("{before}{import}{after}")).collect();
            let offset = start_with_comments(file, first.offset);
            self.edit(first.file, offset..offset, action(text));
        }
    }

    /// An import shows to the globs of the modules inside, where `name` may mean something else.
    fn is_contested(&self, krate: CrateId, name: &Name) -> bool {
        let Some(meaning) = self.index.crates[krate].extern_prelude.get(name) else { return false };
        let with_globs = self
            .index
            .scopes
            .iter()
            .filter(|(_, scope)| scope.krate == krate && !scope.globs.is_empty());
        with_globs
            .map(|(id, _)| self.resolver.resolve(&Path::single(name.clone()), Namespace::Type, id))
            .any(|found| found.items().any(|node| Meaning::Item(node) != *meaning))
    }

    /// Whether `name::` means the crate wherever it is written in `module`, and only there.
    fn can_spell_out(&self, module: ScopeId, name: &Name) -> bool {
        let index = self.index;
        let mut blocks =
            index.scopes.iter().filter(|(id, scope)| scope.module == module && *id != module);
        let is_hidden = blocks.any(|(id, _)| {
            self.resolver.resolve_visible(id, name, Namespace::Type, id).items().next().is_some()
        });
        let is_head = |tokens: &Tokens, at| tokens.is_word(at, name) && tokens.is_relative_head(at);
        let is_shared = self.usage.bare_callers.iter().any(|(&node, callers)| {
            let home = index.scopes[index.nodes[node].scope].module;
            index.as_macro(node).is_some_and(|definition| {
                definition.rules.bodies().any(|body| any_token(body, &is_head))
            }) && callers.iter().any(|&caller| (caller == module) != (home == module))
        });
        !is_hidden && !is_shared
    }

    /// Whether `name` in `module` already is the module that the crate `meaning` has become.
    pub(super) fn is_own_module(&self, module: ScopeId, name: &str, meaning: &Meaning) -> bool {
        let krate = meaning.item().and_then(|node| self.index.as_crate(node));
        module == self.index.crates[self.plan.binary].root
            && krate.and_then(|krate| self.modules.get(&krate)).is_some_and(|own| own == name)
    }

    /// The full path of what a prelude calls `name`, unless that name works in the bundle too.
    pub(super) fn path_to(&self, name: &str, meaning: &Meaning) -> Option<String> {
        match meaning {
            Meaning::Item(node) => Some(match self.index.as_crate(*node) {
                Some(krate) => self.path_of(krate),
                None => self.path_of_macro(*node)?,
            }),
            // std has all of alloc, under the same paths.
            Meaning::External(path) if &*path[0] == "alloc" => Some("::std".into()),
            Meaning::External(path) => (&*path[0] != name).then(|| format!("::{}", path[0])),
            Meaning::Builtin | Meaning::Unseen => None,
        }
    }

    fn import_of(&self, name: &Name, meaning: &Meaning) -> Option<String> {
        let (path, name) = (self.path_to(name, meaning)?, spelled(name));
        Some(if path.ends_with(&format!("::{name}")) {
            format!("use {path};")
        } else {
            format!("use {path} as {name};")
        })
    }

    /// A macro that had to be renamed is no longer in textual scope under its own name.
    fn import_renamed_macros(&self, additions: &mut Additions) {
        for (&node, modules) in &self.usage.bare_callers {
            let Some(definition) =
                self.index.as_macro(node).filter(|_| self.is_renamed_macro(node))
            else {
                continue;
            };
            for &module in modules {
                if self
                    .resolver
                    .resolve_visible(module, &definition.name, Namespace::Macro, module)
                    .items()
                    .next()
                    .is_none()
                {
                    additions
                        .entry(module)
                        .or_default()
                        .extend(self.import_of(&definition.name, &Meaning::Item(node)));
                }
            }
        }
    }

    /// The imports that code from edition 2021 on needs in a bundle of edition 2018.
    fn newer_prelude(&self) -> Additions {
        let mut additions = Additions::new();
        if self.plan.edition >= Edition::E2021 {
            return additions;
        }
        for (id, node) in self.index.nodes.iter() {
            if !self.usage.is_live(id)
                || self.plan.crates[self.index.krate(id)].target.edition < Edition::E2021
            {
                continue;
            }
            for Mention { scope, what } in &node.mentions {
                let module = self.index.scopes[*scope].module;
                for [parent, name, _] in PRELUDE_2021
                    .iter()
                    .filter(|words| words[1..].iter().any(|word| says(what, word)))
                {
                    let found = self.resolver.resolve(
                        &Path::single((*name).into()),
                        Namespace::Type,
                        module,
                    );
                    let rename = if found.meanings.iter().all(|meaning| *meaning == Meaning::Unseen)
                    {
                        ""
                    } else {
                        " as _"
                    };
                    additions
                        .entry(module)
                        .or_default()
                        .insert(format!("use ::std::{parent}::{name}{rename};"));
                }
            }
        }
        additions
    }

    /// `#[macro_use] extern crate` works only at the root of a crate.
    fn import_provided_macros(&self, additions: &mut Additions) {
        for name in &self.usage.external_macro_crates {
            let root = self.index.crates[self.plan.binary].root;
            additions
                .entry(root)
                .or_default()
                .insert(format!("#[macro_use] extern crate {name} as _;"));
        }
    }
}

fn says(mention: &Mentioned, word: &str) -> bool {
    match mention {
        Mentioned::Path(path, _) => path.segments.iter().any(|segment| &**segment == word),
        Mentioned::Method(name, _) | Mentioned::AnyMember(name) | Mentioned::TraitMember(name) => {
            &**name == word
        }
        Mentioned::Call(call) => Words::of(call.arguments.clone()).names.contains(word),
        Mentioned::Pattern(_) | Mentioned::Override(_) => false,
    }
}
