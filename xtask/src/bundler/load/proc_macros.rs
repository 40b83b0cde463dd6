//! The macros that a procedural macro crate offers.

use crate::bundler::index::{ProcMacro, ProcMacroKind};
use crate::bundler::macro_rules::MacroRules;
use crate::bundler::plan::Crate;
use crate::bundler::syntax::attributes::Attributes;
use crate::bundler::syntax::cfg::Config;
use crate::bundler::syntax::{Tokens, name_of};
use crate::bundler::table::CrateId;

/// The macros among the `items` of a crate's root, also those that a `macro_rules!` there writes.
pub fn declarations(items: &[syn::Item], id: CrateId, krate: &Crate) -> Vec<ProcMacro> {
    let config = &krate.config;
    let written_by = |call: &syn::Macro| {
        let definition = items.iter().find_map(|item| match item {
            syn::Item::Macro(other) if call.path.is_ident(other.ident.as_ref()?) => Some(other),
            _ => None,
        })?;
        let rules = MacroRules::new(definition.mac.tokens.clone(), id, krate.target.edition);
        let tokens = rules.expand(&call.tokens)?;
        syn::parse2::<syn::File>(tokens).ok()
    };
    let mut found = Vec::new();
    for item in items {
        match item {
            syn::Item::Fn(function) => found.extend(declared_by(function, config)),
            syn::Item::Macro(call) if !Attributes::read(&call.attrs, config).is_off => {
                let made = written_by(&call.mac).map_or(Vec::new(), |file| file.items);
                found.extend(declarations(&made, id, krate));
            }
            _ => {}
        }
    }
    found
}

fn declared_by(function: &syn::ItemFn, config: &Config) -> Option<ProcMacro> {
    let attributes = Attributes::read(&function.attrs, config);
    let ident = &function.sig.ident;
    let (name, form) = match attributes.named("proc_macro_derive").next() {
        _ if attributes.is_off => return None,
        Some(derive) => {
            // The list is `Name` or `Name, attributes(helper, …)`.
            let list = derive.list();
            let name = *names_in(&list).first()?;
            let helpers = list.group(3).map(|helpers| Tokens::new(helpers.stream()));
            let helpers = helpers.iter().flat_map(names_in).map(name_of).collect();
            (name_of(name), ProcMacroKind::Derive { helpers })
        }
        None if attributes.has("proc_macro_attribute") => {
            (name_of(ident), ProcMacroKind::Attribute)
        }
        None if attributes.has("proc_macro") => (name_of(ident), ProcMacroKind::FunctionLike),
        None => return None,
    };
    Some(ProcMacro { name, form, function: ident.to_string(), condition: attributes.condition })
}

fn names_in(list: &Tokens) -> Vec<&syn::Ident> {
    (0..list.0.len()).filter_map(|at| list.ident(at)).collect()
}
