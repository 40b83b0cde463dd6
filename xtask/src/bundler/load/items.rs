//! Items: each becomes a node, and its name a binding.

use std::ops::Range;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{ForeignItem, Item};

use super::imports::parse_unusual_use;
use super::names::path_of;
use super::{Loader, extent};
use crate::bundler::index::{Kind, Mentioned, Namespace, Path};
use crate::bundler::source::Action;
use crate::bundler::syntax::attributes::Attributes;
use crate::bundler::syntax::{name_of, std_names};
use crate::bundler::table::NodeId;

const TYPE: &[Namespace] = &[Namespace::Type];
const VALUE: &[Namespace] = &[Namespace::Value];
const TYPE_AND_VALUE: &[Namespace] = &[Namespace::Type, Namespace::Value];

/// What all named items share.
pub(super) struct Declaration<'a> {
    pub kind: Kind,
    pub name: &'a syn::Ident,
    pub visibility: &'a syn::Visibility,
    pub namespaces: &'static [Namespace],
}

impl<'a> Declaration<'a> {
    pub fn of_type(kind: Kind, name: &'a syn::Ident, visibility: &'a syn::Visibility) -> Self {
        Self { kind, name, visibility, namespaces: TYPE }
    }

    fn of_value(kind: Kind, name: &'a syn::Ident, visibility: &'a syn::Visibility) -> Self {
        Self { kind, name, visibility, namespaces: VALUE }
    }
}

impl Loader<'_> {
    pub(super) fn item(&mut self, item: &Item) {
        if self.error.is_some() {
            return;
        }
        if let Item::Verbatim(tokens) = item
            && let Some(import) = parse_unusual_use(tokens)
        {
            return self.item(&Item::Use(import));
        }
        let range = extent::of_item(item);
        let attributes = self.attributes(attributes_of(item));
        if attributes.is_off {
            return self.edit(range, Action::Remove);
        }
        // An item cannot see the variables or generics of the function that it is in.
        let outer = std::mem::take(&mut self.around);
        let result = match item {
            Item::Mod(module) => self.module_item(module, range, attributes),
            Item::Macro(call) => self.macro_item(call, range, &attributes),
            _ => {
                self.plain_item(item, range, &attributes);
                Ok(())
            }
        };
        self.around = outer;
        result.unwrap_or_else(|error| self.fail(error));
    }

    fn plain_item(&mut self, item: &Item, range: Range<usize>, attributes: &Attributes) {
        let declaration = match item {
            Item::Use(import) => return self.use_item(import, range, attributes),
            Item::ExternCrate(import) => return self.extern_crate(import, range, attributes),
            Item::Impl(block) => return self.impl_item(block, range, attributes),
            Item::Trait(definition) => return self.trait_item(definition, range, attributes),
            Item::Enum(definition) => return self.enum_item(definition, range, attributes),
            Item::ForeignMod(block) => return self.extern_block(block, range, attributes),
            Item::Const(constant) if constant.ident == "_" => {
                let node = self.add_node(Kind::Unnamed, Some(range), attributes);
                return self.in_node(node, |loader| visit::visit_item(loader, item));
            }
            Item::Fn(f) => Declaration::of_value(Kind::Function, &f.sig.ident, &f.vis),
            Item::Const(c) => Declaration::of_value(Kind::Constant, &c.ident, &c.vis),
            Item::Static(s) => Declaration::of_value(Kind::Constant, &s.ident, &s.vis),
            Item::Struct(s) => {
                let namespaces =
                    if matches!(s.fields, syn::Fields::Named(_)) { TYPE } else { TYPE_AND_VALUE };
                Declaration {
                    kind: Kind::Type { variants: None },
                    name: &s.ident,
                    visibility: &s.vis,
                    namespaces,
                }
            }
            Item::Union(u) => Declaration::of_type(Kind::Type { variants: None }, &u.ident, &u.vis),
            Item::Type(alias) => {
                self.around.declare_generics(&alias.generics);
                Declaration::of_type(
                    Kind::Alias(self.type_head(&alias.ty)),
                    &alias.ident,
                    &alias.vis,
                )
            }
            _ => {
                let node = self.add_node(Kind::Group, Some(range), attributes);
                return self.unreadable_items(node, item.to_token_stream());
            }
        };
        let node = self.declare(declaration, range, attributes);
        self.in_node(node, |loader| visit::visit_item(loader, item));
    }

    pub(super) fn declare(
        &mut self,
        declaration: Declaration,
        range: Range<usize>,
        attributes: &Attributes,
    ) -> NodeId {
        let node = self.add_node(declaration.kind, Some(range), attributes);
        let (name, visibility) =
            (name_of(declaration.name), self.visibility(declaration.visibility));
        for &namespace in declaration.namespaces {
            self.bind(name.clone(), node, Some(namespace), visibility);
        }
        node
    }

    fn enum_item(&mut self, item: &syn::ItemEnum, range: Range<usize>, attributes: &Attributes) {
        let variants = self.add_inner_scope();
        let kind = Kind::Type { variants: Some(variants) };
        let node =
            self.declare(Declaration::of_type(kind, &item.ident, &item.vis), range, attributes);
        let visibility = self.visibility(&item.vis);
        self.in_node(node, |loader| {
            visit::visit_item_enum(loader, item);
            let outer = std::mem::replace(&mut loader.at.scope, variants);
            for variant in &item.variants {
                let attributes =
                    Attributes { active: Vec::new(), ..loader.attributes(&variant.attrs) };
                if !attributes.is_off {
                    let node = loader.add_node(Kind::Constant, None, &attributes);
                    for &namespace in TYPE_AND_VALUE {
                        loader.bind(name_of(&variant.ident), node, Some(namespace), visibility);
                    }
                }
            }
            loader.at.scope = outer;
        });
    }

    fn extern_block(
        &mut self,
        block: &syn::ItemForeignMod,
        range: Range<usize>,
        attributes: &Attributes,
    ) {
        let group = self.add_node(Kind::Group, Some(range), attributes);
        self.in_node(group, |loader| {
            for item in &block.items {
                let (written, declaration) = match item {
                    ForeignItem::Fn(f) => {
                        (&f.attrs, Declaration::of_value(Kind::Function, &f.sig.ident, &f.vis))
                    }
                    ForeignItem::Static(s) => {
                        (&s.attrs, Declaration::of_value(Kind::Constant, &s.ident, &s.vis))
                    }
                    _ => {
                        loader.unreadable_items(group, item.to_token_stream());
                        continue;
                    }
                };
                let (attributes, range) = (loader.attributes(written), item.span().byte_range());
                if attributes.is_off {
                    loader.edit(range, Action::Remove);
                } else {
                    let node = loader.declare(declaration, range, &attributes);
                    loader.in_node(node, |loader| loader.visit_foreign_item(item));
                }
            }
        });
    }

    /// Notes the macros that attributes name, and pins an item that they may give an effect.
    pub(super) fn attribute_mentions(&mut self, attributes: &Attributes) {
        for attribute in &attributes.active {
            let name = attribute.name();
            let mut is_inert = std_names::is_inert_attribute(&name);
            let mut paths = Vec::new();
            if name == "derive" {
                paths.extend(attribute.list().split_commas().map(path_in));
                is_inert = paths.iter().all(|path| {
                    path.segments.last().is_some_and(|last| std_names::is_derive(last))
                });
            } else if !is_inert {
                paths.push(path_in(&attribute.tokens));
            }
            self.index.nodes[self.at.node].is_pinned |= !is_inert;
            paths
                .into_iter()
                .for_each(|path| self.mention(Mentioned::Path(path, Namespace::Macro)));
        }
    }
}

/// The path that `tokens` start with.
fn path_in(tokens: &[proc_macro2::TokenTree]) -> Path {
    let parser = |input: syn::parse::ParseStream| {
        let path = syn::Path::parse_mod_style(input)?;
        input.parse::<proc_macro2::TokenStream>().map(|_| path)
    };
    syn::parse::Parser::parse2(parser, tokens.iter().cloned().collect())
        .map_or_else(|_| Path::default(), |path| path_of(&path))
}

fn attributes_of(item: &Item) -> &[syn::Attribute] {
    macro_rules! of_variants {
        ($($variant:ident)*) => {
            match item {
                $(Item::$variant(item) => &item.attrs,)*
                _ => &[],
            }
        };
    }
    of_variants!(Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use)
}
