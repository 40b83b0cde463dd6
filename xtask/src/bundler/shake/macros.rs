//! Macro calls. A macro can put the words of its body and its arguments together in any way, so
//! each word is looked up where the call stands, and in every module that some word names. A word
//! counts as a macro's or a module's name only where it is used as one, or may be made into one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Shaker;
use crate::bundler::index::{Call, Meaning, Namespace, Path};
use crate::bundler::resolve::Resolution;
use crate::bundler::syntax::words::{Assembly, Words};
use crate::bundler::syntax::{Name, std_names};
use crate::bundler::table::{CrateId, FileId, NodeId, ScopeId};

/// What the macro calls of one scope have brought up so far.
#[derive(Default)]
pub struct Site {
    words: FxHashMap<Name, WordUses>,
    assembly: Assembly,
    modules: Vec<ScopeId>,
    macros: FxHashSet<NodeId>,
    /// A `use` is among the words.
    has_imports: bool,
    /// A macro may have imported names here, so plain code's names count as words too.
    has_hidden_imports: bool,
}

/// What a word may name besides a type or a value that is in scope.
#[derive(Clone, Copy, Default, PartialEq)]
struct WordUses {
    of_macro: bool,
    of_module: bool,
    /// It may follow a module's name.
    of_tail: bool,
}

impl WordUses {
    const ALL: Self = Self { of_macro: true, of_module: true, of_tail: true };

    fn namespaces(self) -> impl Iterator<Item = Namespace> {
        Namespace::ALL
            .into_iter()
            .filter(move |&namespace| self.of_macro || namespace != Namespace::Macro)
    }
}

impl Shaker<'_> {
    pub(super) fn follow_call(&mut self, call: &Call, scope: ScopeId) {
        let found = self.resolver.resolve_call(call, scope);
        let is_idle = self.expands_to_nothing(call, &found, scope);
        if let Some(statement) = call.statement.as_ref().filter(|_| is_idle) {
            return self.usage.idle_statements.push(statement.clone());
        }
        if let Some(name) = call.path.as_name() {
            self.note_bare_macro(name, &call.textual, scope);
        }
        self.note_prelude_use(&call.path, &found, scope);
        self.follow(&found, &call.path.segments, scope);
        found.items().for_each(|node| self.invoke(node, scope));
        let is_std = found.meanings.iter().all(|meaning| match meaning {
            Meaning::Item(_) | Meaning::Builtin => false,
            Meaning::External(path) => std_names::is_crate(&path[0]),
            Meaning::Unseen => found.blind_spots.is_empty(),
        });
        match &call.as_std_macro {
            _ if is_idle => {}
            Some(mentions) if is_std => self.follow_mentions(mentions),
            _ => self.add_words(
                &Words::of(call.arguments.clone()),
                self.index.scopes[scope].krate,
                scope,
            ),
        }
    }

    fn expands_to_nothing(&self, call: &Call, found: &Resolution, scope: ScopeId) -> bool {
        let config = &self.plan.crates[self.index.scopes[scope].krate].config;
        let is_idle = |meaning: &Meaning| {
            let definition = meaning.item().and_then(|node| self.index.as_macro(node));
            definition.is_some_and(|definition| definition.rules.expands_to_nothing(config))
        };
        let may_fall_back_to_std =
            call.path.as_name().is_some_and(|name| std_names::is_macro(name))
                && found.items().all(|node| self.index.nodes[node].is_conditional);
        !found.meanings.is_empty() && found.meanings.iter().all(is_idle) && !may_fall_back_to_std
    }

    fn note_bare_macro(&mut self, name: &Name, textual: &[NodeId], scope: ScopeId) {
        let scope = &self.index.scopes[scope];
        if scope.krate != self.plan.binary {
            self.usage.library_macro_names.insert(name.clone());
        }
        for &node in textual {
            self.usage.bare_callers.entry(node).or_default().insert(scope.module);
        }
    }

    /// Lets the macros that may have defined or imported a name look for `words` too.
    pub(super) fn offer_to_macros(
        &mut self,
        words: &[Name],
        blind_spots: &[ScopeId],
        scope: ScopeId,
    ) {
        let hiding = self.index.scopes_around(scope).filter(|scope| {
            self.index.scopes[*scope].has_unseen_items
                || self.sites.get(scope).is_some_and(|site| site.has_hidden_imports)
        });
        for site in hiding.chain(blind_spots.iter().copied()).collect::<Vec<_>>() {
            words.iter().for_each(|word| self.add_word(word, WordUses::ALL, site));
        }
    }

    fn invoke(&mut self, node: NodeId, site: ScopeId) {
        let Some(definition) = self.index.as_macro(node) else { return };
        self.keep(node);
        let caller = self.caller_file(site);
        self.usage.callers.entry(node).or_default().insert(caller);
        if !self.site(site).macros.insert(node) {
            return;
        }
        let (words, krate) = (definition.rules.words(), self.index.krate(node));
        if words.has_dollar_crate || definition.has_local_inner_macros {
            self.open(self.index.crates[krate].root, site);
        }
        self.add_words(words, krate, site);
    }

    fn caller_file(&self, site: ScopeId) -> FileId {
        let scope = &self.index.scopes[site];
        scope.first_item.map_or(self.index.nodes[scope.node].file, |first| first.file)
    }

    /// `author` is the crate that the words are written in.
    fn add_words(&mut self, words: &Words, author: CrateId, site: ScopeId) {
        self.site(site).has_hidden_imports |= words.has_open_import;
        if words.names.contains("use") && !std::mem::replace(&mut self.site(site).has_imports, true)
        {
            // What was looked up so far has not been tried as a trait's method.
            std::mem::take(&mut self.site(site).modules)
                .into_iter()
                .for_each(|module| self.open(module, site));
        }
        let assembly = self.site(site).assembly.with(words.assembly);
        if std::mem::replace(&mut self.site(site).assembly, assembly) != assembly {
            // The words from before may have new uses now.
            let known: Vec<_> = self.site(site).words.keys().cloned().collect();
            known.iter().for_each(|word| self.add_word(word, WordUses::default(), site));
        }
        for name in &words.global_heads {
            if let Some(meaning) = self.index.global_crate(name, author) {
                self.follow_word(&Resolution::of(meaning), WordUses::ALL, site);
            }
        }
        for word in &words.names {
            let uses = WordUses {
                of_macro: words.callable.contains(word),
                of_module: words.leading.contains(word),
                of_tail: words.trailing.contains(word),
            };
            self.add_word(word, uses, site);
        }
    }

    fn add_word(&mut self, word: &Name, uses: WordUses, site: ScopeId) {
        let Site { words, assembly, .. } = self.site(site);
        let before = words.get(word).copied().unwrap_or_default();
        let uses = WordUses {
            of_macro: uses.of_macro || before.of_macro || assembly.makes_calls(),
            of_module: uses.of_module || before.of_module || assembly.makes_paths(),
            of_tail: uses.of_tail || before.of_tail || assembly.makes_tails(),
        };
        if words.insert(word.clone(), uses) == Some(uses) {
            return;
        }
        let index = self.index;
        let path = Path::single(word.clone());
        for namespace in uses.namespaces() {
            let found = self.resolver.resolve(&path, namespace, site);
            if self.follow_word(&found, uses, site) {
                self.note_prelude_use(&path, &found, site);
            }
            found.blind_spots.iter().for_each(|&spot| self.add_word(word, uses, spot));
        }
        if &**word == "super" {
            index.modules_around(site).for_each(|module| self.open(module, site));
        }
        if uses.of_macro {
            self.add_macro_name(word, site);
        }
        self.follow_any_member(word, site);
        for module in self.site(site).modules.clone() {
            self.look_in(module, word, uses, site);
        }
    }

    fn add_macro_name(&mut self, word: &Name, site: ScopeId) {
        let index = self.index;
        if std_names::calls_write_fmt(word) {
            self.add_word(&"write_fmt".into(), WordUses::default(), site);
        }
        // Which of them is in textual scope depends on where exactly the call is.
        let is_own = |&&node: &&NodeId| index.krate(node) == index.scopes[site].krate;
        let textual: Vec<_> = index.macros_named(word).iter().filter(is_own).copied().collect();
        self.note_bare_macro(word, &textual, site);
        textual.into_iter().for_each(|node| self.invoke(node, site));
    }

    fn open(&mut self, module: ScopeId, site: ScopeId) {
        self.keep(self.index.scopes[module].node);
        if !self.site(site).modules.contains(&module) {
            self.site(site).modules.push(module);
            for (word, uses) in self.site(site).words.clone() {
                self.look_in(module, &word, uses, site);
            }
        }
    }

    fn look_in(&mut self, module: ScopeId, word: &Name, uses: WordUses, site: ScopeId) {
        // `local_inner_macros` puts `$crate::` before a macro's name.
        if !uses.of_tail && !uses.of_macro && !self.site(site).has_imports {
            return;
        }
        let scope = &self.index.scopes[module];
        let may_have =
            scope.has_unseen_items || !scope.globs.is_empty() || scope.bindings.contains_key(word);
        for namespace in uses.namespaces().filter(|_| may_have) {
            let found = self.resolver.resolve_visible(module, word, namespace, site);
            self.follow_word(&found, uses, site);
            found.blind_spots.iter().for_each(|&spot| self.add_word(word, uses, spot));
        }
        // The macro may say `use module::*`, and then call a method of a trait from there.
        if self.site(site).has_imports {
            self.follow_trait_member(word, None, module);
        }
    }

    /// Keeps what a word was `found` to mean, and says whether it can mean that in its `uses`.
    fn follow_word(&mut self, found: &Resolution, uses: WordUses, site: ScopeId) -> bool {
        let index = self.index;
        let as_module =
            |meaning| index.scope_of(meaning).filter(|&scope| index.scopes[scope].module == scope);
        let is_module_or_crate = |meaning| {
            as_module(meaning).is_some()
                || matches!(meaning, Meaning::External(path) if path.len() == 1)
        };
        if !uses.of_module
            && !found.meanings.is_empty()
            && found.meanings.iter().all(is_module_or_crate)
        {
            return false;
        }
        self.follow(found, &[], site);
        found.items().for_each(|node| self.invoke(node, site));
        found.meanings.iter().filter_map(as_module).for_each(|module| self.open(module, site));
        true
    }

    fn site(&mut self, scope: ScopeId) -> &mut Site {
        self.sites.entry(scope).or_default()
    }
}
