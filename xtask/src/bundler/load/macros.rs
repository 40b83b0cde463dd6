//! Macro definitions, and calls inside items.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::modules::Directory;
use super::names::path_of;
use super::{Loader, Origin, Place};
use crate::bundler::index::{
    Binding, Call, FileOffset, Kind, Macro, Mention, Mentioned, Namespace, Path, Statement,
    Visibility,
};
use crate::bundler::macro_rules::MacroRules;
use crate::bundler::source::{Action, Wrapping};
use crate::bundler::syntax::attributes::Attributes;
use crate::bundler::syntax::words::format_names;
use crate::bundler::syntax::{constant_text, name_of, std_names};
use crate::bundler::table::NodeId;

impl Loader<'_> {
    pub(super) fn macro_item(
        &mut self,
        item: &syn::ItemMacro,
        range: Range<usize>,
        attributes: &Attributes,
    ) -> Result<()> {
        let Some(ident) = &item.ident else {
            return self.call_among_items(&item.mac, range, attributes);
        };
        let name = name_of(ident);
        let export = attributes.named("macro_export").next();
        let definition = Macro {
            name: name.clone(),
            name_range: ident.span().byte_range(),
            rules: Rc::new(MacroRules::new(
                item.mac.tokens.clone(),
                self.krate,
                self.plan.crates[self.krate].target.edition,
            )),
            is_exported: export.is_some(),
            has_local_inner_macros: export
                .is_some_and(|export| export.list().is_word(0, "local_inner_macros")),
            is_late: self.at.is_out_of_order,
        };
        let node = self.add_node(Kind::Macro(Box::new(definition)), Some(range), attributes);
        self.index.macros.entry(name.clone()).or_default().push(node);
        self.textual_macros.push(name.clone(), node);
        if export.is_some() {
            let root = &mut self.index.scopes[self.index.crates[self.krate].root];
            let binding =
                Binding { node, namespace: Some(Namespace::Macro), visibility: Visibility::Public };
            root.bindings.entry(name).or_default().push(binding);
        }
        Ok(())
    }

    /// The definitions that a bare macro name may mean here: the latest, and earlier ones for as
    /// long as the judge may configure the later ones away.
    pub(super) fn textual_macros_for(&self, path: &Path) -> Vec<NodeId> {
        let all = path.as_name().map_or(&[][..], |name| self.textual_macros.get(name));
        all[all.iter().rposition(|&node| !self.index.nodes[node].is_conditional).unwrap_or(0)..]
            .to_vec()
    }

    pub(super) fn new_call(&self, call: &syn::Macro) -> Call {
        let path = path_of(&call.path);
        Call {
            textual: self.textual_macros_for(&path),
            path,
            arguments: call.tokens.clone(),
            as_std_macro: None,
            is_late: self.at.is_out_of_order,
            statement: None,
            written_at: (self.at.origin == Origin::Written).then(|| FileOffset {
                file: self.at.file,
                offset: call.path.span().byte_range().start,
            }),
        }
    }

    pub(super) fn macro_call(&mut self, written: &syn::Macro, statement: Option<Statement>) {
        let mut call = self.new_call(written);
        call.statement = statement.filter(|_| self.at.origin == Origin::Written);
        match std_macro_name(&call) {
            Some("include") if self.at.origin != Origin::Expansion => {
                let result =
                    self.include(written, written.span().byte_range(), Wrapping::Expression);
                return result.unwrap_or_else(|error| self.fail(error));
            }
            Some(name) if std_names::takes_text(name) => call.as_std_macro = Some(Vec::new()),
            Some(name) if std_names::takes_expressions(name) => {
                call.as_std_macro = self.std_arguments(name, &written.tokens)
            }
            _ => {}
        }
        if call.path.segments.last().is_some_and(|name| std_names::calls_write_fmt(name)) {
            self.mention(Mentioned::Method("write_fmt".into(), 1));
        }
        self.mention(Mentioned::Call(Box::new(call)));
    }

    /// Keeps whatever `tokens` may name.
    pub(super) fn mention_tokens(&mut self, arguments: TokenStream) {
        let call = Call {
            path: Path::default(),
            textual: Vec::new(),
            arguments,
            as_std_macro: None,
            is_late: self.at.is_out_of_order,
            statement: None,
            written_at: None,
        };
        self.mention(Mentioned::Call(Box::new(call)));
    }

    /// Gives up on seeing what the items at `node` are: they stay, and may define any name.
    pub(super) fn pin_unseen_items(&mut self, node: NodeId) {
        self.index.nodes[node].is_pinned = true;
        self.index.scopes[self.at.scope].has_unseen_items = true;
    }

    /// The same for items that syn gives as bare `tokens`.
    pub(super) fn unreadable_items(&mut self, node: NodeId, tokens: TokenStream) {
        self.pin_unseen_items(node);
        self.in_node(node, |loader| loader.mention_tokens(tokens));
    }

    fn std_arguments(&mut self, name: &str, tokens: &TokenStream) -> Option<Vec<Mention>> {
        let arguments =
            (|input: ParseStream| parse_arguments(name, input)).parse2(tokens.clone()).ok()?;
        let before = self.index.nodes[self.at.node].mentions.len();
        let origin =
            if self.at.origin == Origin::Written { Origin::Arguments } else { self.at.origin };
        self.in_place(Place { origin, ..self.at.clone() }, |loader| {
            loader.in_body(|loader| {
                arguments.iter().for_each(|argument| loader.std_argument(argument))
            });
        });
        Some(self.index.nodes[self.at.node].mentions.split_off(before))
    }

    fn std_argument(&mut self, argument: &Argument) {
        match argument {
            Argument::Pattern(pattern) => self.visit_pat(pattern),
            Argument::Value(syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. })) => {
                for name in format_names(&text.value()) {
                    if !self.around.is_variable(&name, self.at.scope) {
                        self.mention(Mentioned::Path(Path::single(name), Namespace::Value));
                    }
                }
            }
            // A format string that a macro passed on.
            Argument::Value(syn::Expr::Group(inner)) => {
                self.std_argument(&Argument::Value((*inner.expr).clone()))
            }
            Argument::Value(value) => self.visit_expr(value),
        }
    }

    /// Puts the file that `include!` names in place of `range`.
    pub(super) fn include(
        &mut self,
        call: &syn::Macro,
        range: Range<usize>,
        wrapping: Wrapping,
    ) -> Result<()> {
        let relative =
            constant_text(call.tokens.clone(), &self.plan.crates[self.krate].environment).map_err(
                |reason| {
                    self.error_at(
                        range.start,
                        &format!("cannot tell which file `include!` means: {reason}"),
                    )
                },
            )?;
        let path = self.sources[self.at.file].path.with_file_name("").join(relative);
        let opened =
            self.read_file(&path).map_err(|error| self.at_declaration(range.start, error))?;
        self.sources[self.at.file].edit(range, Action::Splice(opened.file, wrapping));
        let place = Place { directory: Rc::new(Directory::beside(&path)), ..self.at.clone() };
        self.in_place(place, |loader| {
            loader.in_file(opened, |loader| match wrapping {
                Wrapping::Expression => {
                    loader.sources[loader.at.file].parse().map(|value| loader.visit_expr(&value))
                }
                _ => loader.file_items(),
            })
        })
    }
}

/// The last segment of `call`, if nothing in sight says that it is not std's macro.
pub(super) fn std_macro_name(call: &Call) -> Option<&str> {
    match &call.path.segments[..] {
        [name] if call.textual.is_empty() => Some(name),
        [krate, name] if std_names::is_crate(krate) => Some(name),
        _ => None,
    }
}

enum Argument {
    Value(syn::Expr),
    Pattern(syn::Pat),
}

/// Expressions between `,` or `;`, which covers formatting, `vec!` and the asserts.
fn parse_arguments(name: &str, input: ParseStream) -> syn::Result<Vec<Argument>> {
    let mut arguments = Vec::new();
    while !input.is_empty() {
        if name == "matches" && arguments.len() == 1 {
            arguments.push(Argument::Pattern(syn::Pat::parse_multi_with_leading_vert(input)?));
            if input.parse::<Option<syn::Token![if]>>()?.is_some() {
                continue;
            }
        } else {
            arguments.push(Argument::Value(input.parse()?));
        }
        if !input.is_empty() && input.parse::<Option<syn::Token![;]>>()?.is_none() {
            input.parse::<syn::Token![,]>()?;
        }
    }
    Ok(arguments)
}
