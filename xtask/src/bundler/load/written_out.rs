//! Some of what a macro makes can be bundled only by an edit, such as `mod name;`. The call of such
//! a macro is replaced by its expansion.

use proc_macro2::{Delimiter, TokenStream};
use quote::ToTokens;
use rustc_hash::FxHashSet;
use syn::visit::{self, Visit};

use super::Loader;
use crate::bundler::macro_rules::{MacroRules, visibly_grouped};
use crate::bundler::syntax::format::formatted;
use crate::bundler::syntax::words::Words;
use crate::bundler::syntax::{Name, Tokens, any_token, is_keyword, name_of};

impl Loader<'_> {
    /// Whether `expansion`, or a macro that it names, makes something that needs an edit.
    pub(super) fn needs_editing(&self, expansion: &TokenStream) -> bool {
        let mut words = Words::of(expansion.clone());
        let mut streams = vec![expansion.clone()];
        let mut waiting: Vec<_> = words.names.iter().cloned().collect();
        let mut seen = words.names.clone();
        while let Some(name) = waiting.pop() {
            let named =
                self.index.macros_named(&name).iter().filter_map(|&node| self.index.as_macro(node));
            for definition in named {
                let own = definition.rules.words();
                waiting.extend(own.names.iter().filter(|&word| seen.insert(word.clone())).cloned());
                words.has_open_import |= own.has_open_import;
                streams.extend(definition.rules.bodies());
            }
        }
        let dependencies = &self.plan.crates[self.krate].dependencies;
        let has_dependency = dependencies.keys().any(|name| seen.contains(name));
        let has = |word: &str, test: &dyn Fn(&Tokens, usize) -> bool| {
            let is_match = |tokens: &Tokens, at| tokens.is_word(at, word) && test(tokens, at);
            seen.contains(word) && streams.iter().any(|stream| any_token(stream.clone(), &is_match))
        };
        let is_dependency = |tokens: &Tokens, at| {
            tokens.ident(at).is_some_and(|word| dependencies.contains_key(&name_of(word)))
        };
        seen.contains("macro_export") && self.krate != self.plan.binary
            || has("include", &|tokens, at| tokens.is_bang(at + 1))
            || has("feature", &is_open_feature)
            || has("mod", &|tokens, at| tokens.is_punct(at + 2, ';') || tokens.is_punct(at + 3, ';'))
            // The import that stands in for a dependency needs a place, and a name that is free.
            || has_dependency
                && (seen.contains("mod")
                    || words.has_open_import
                    || has("extern", &|tokens, at| tokens.is_word(at + 1, "crate"))
                    || has("use", &|tokens, at| is_dependency(tokens, at + 1) && binds_its_head(tokens, at + 1)))
    }

    /// The items of an expansion as source text, each under the call's own `cfg`.
    pub(super) fn text_of_items(&self, expansion: &syn::File) -> String {
        let condition = self.index.nodes[self.at.node].condition.as_ref();
        let guard = condition.map(|condition| format!("#[cfg({condition})]\n")).unwrap_or_default();
        let text_of = |item: &syn::Item| {
            let tokens = visibly_grouped(item.to_token_stream()).to_string();
            let text = syn::parse_str(&tokens).ok().and_then(|file| formatted(&file));
            format!("{guard}{}\n", text.unwrap_or(tokens).trim_end())
        };
        expansion.items.iter().map(text_of).collect()
    }
}

/// Whether `feature = …` at `at` takes its name from a macro's argument.
fn is_open_feature(tokens: &Tokens, at: usize) -> bool {
    tokens.is_punct(at + 1, '=')
        && (tokens.is_punct(at + 2, '$') || tokens.delimited(at + 2, Delimiter::None).is_some())
}

/// Whether the import whose path starts at `at` is `name` alone, or `name::{self, …}`.
fn binds_its_head(tokens: &Tokens, at: usize) -> bool {
    let has_self = |group: &proc_macro2::Group| {
        any_token(group.stream(), &|inner, at| inner.is_word(at, "self"))
    };
    !tokens.is_colons(at + 1) || tokens.group(at + 3).is_some_and(has_self)
}

/// Written-out code loses hygiene: a variable of the macro could capture one of the caller's.
pub fn may_mix_up_variables(
    rules: &MacroRules,
    arguments: &TokenStream,
    expansion: &syn::File,
) -> bool {
    let mut variables = Variables::default();
    variables.visit_file(expansion);
    let is_shared = |name: &Name| {
        variables.0.contains(name) && rules.words().names.contains(name) && !is_keyword(name)
    };
    Words::of(arguments.clone()).names.iter().any(is_shared)
}

/// The names that may be bound as variables.
#[derive(Default)]
struct Variables(FxHashSet<Name>);

impl Visit<'_> for Variables {
    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        self.0.insert(name_of(&binding.ident));
        visit::visit_pat_ident(self, binding);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        // A call among items binds no variable unless it has code in it.
        if any_token(item.mac.tokens.clone(), &|tokens, at| {
            tokens.is_word(at, "fn") || tokens.is_word(at, "let")
        }) {
            self.visit_macro(&item.mac);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let words = Words::of(call.tokens.clone());
        let plain = words
            .names
            .iter()
            .filter(|name| name.starts_with(char::is_lowercase) && !words.leading.contains(*name));
        self.0.extend(plain.cloned());
    }
}
