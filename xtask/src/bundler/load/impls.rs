//! Impls and traits, and their members.

use std::ops::Range;

use quote::ToTokens;
use syn::visit::Visit;
use syn::{GenericArgument, ImplItem, PathArguments, TraitItem, Type};

use super::items::Declaration;
use super::names::{SelfType, path_of};
use super::{Loader, extent};
use crate::bundler::index::{
    HeaderArgument, Impl, Kind, Member, Mentioned, Namespace, TypeHead, Visibility,
};
use crate::bundler::source::Action;
use crate::bundler::syntax::attributes::Attributes;
use crate::bundler::syntax::name_of;

impl Loader<'_> {
    pub(super) fn impl_item(
        &mut self,
        item: &syn::ItemImpl,
        range: Range<usize>,
        attributes: &Attributes,
    ) {
        self.around.declare_generics(&item.generics);
        let trait_path = item.trait_.as_ref().map(|(path, _)| path);
        let self_type = self.type_head(&item.self_ty);
        if let (TypeHead::Named(path), Type::Path(_)) = (&self_type, &*item.self_ty) {
            self.around.self_type = Some(SelfType { path: path.clone(), scope: self.at.scope });
        }
        let header = Impl {
            trait_path: trait_path.map(path_of),
            self_type,
            arguments: trait_path.map_or(Vec::new(), |path| self.header_arguments(path, item)),
            has_unseen_members: item
                .items
                .iter()
                .any(|member| matches!(member, ImplItem::Macro(_) | ImplItem::Verbatim(_))),
        };
        let node = self.add_node(Kind::Impl(Box::new(header)), Some(range), attributes);
        self.in_node(node, |loader| {
            loader.visit_generics(&item.generics);
            loader.visit_type(&item.self_ty);
            trait_path.into_iter().for_each(|path| loader.path(None, path, Namespace::Type));
            item.items.iter().for_each(|member| loader.impl_member(member, trait_path.is_some()));
        });
    }

    fn impl_member(&mut self, item: &ImplItem, is_of_trait: bool) {
        let (written, member) = match item {
            ImplItem::Fn(f) => (&f.attrs, self.member(&f.sig.ident, Some(&f.sig), Some(&f.vis))),
            ImplItem::Const(c) => (&c.attrs, self.member(&c.ident, None, Some(&c.vis))),
            ImplItem::Type(t) => (&t.attrs, self.member(&t.ident, None, Some(&t.vis))),
            ImplItem::Macro(call) if self.attributes(&call.attrs).is_off => {
                return self.edit(extent::of_impl_item(item), Action::Remove);
            }
            ImplItem::Macro(call) => return self.visit_macro(&call.mac),
            _ => return self.mention_tokens(item.to_token_stream()),
        };
        let attributes = self.attributes(written);
        if attributes.is_off {
            return self.edit(extent::of_impl_item(item), Action::Remove);
        }
        let node = if is_of_trait {
            self.mention(Mentioned::Override(member.name));
            self.attribute_mentions(&attributes);
            self.at.node
        } else {
            self.add_node(Kind::Member(member), Some(extent::of_impl_item(item)), &attributes)
        };
        self.in_node(node, |loader| loader.in_body(|loader| loader.visit_impl_item(item)));
    }

    pub(super) fn trait_item(
        &mut self,
        item: &syn::ItemTrait,
        range: Range<usize>,
        attributes: &Attributes,
    ) {
        let has_unseen_members = item
            .items
            .iter()
            .any(|member| matches!(member, TraitItem::Macro(_) | TraitItem::Verbatim(_)));
        let declaration =
            Declaration::of_type(Kind::Trait { has_unseen_members }, &item.ident, &item.vis);
        let node = self.declare(declaration, range, attributes);
        self.in_node(node, |loader| {
            loader.visit_generics(&item.generics);
            item.supertraits.iter().for_each(|bound| loader.visit_type_param_bound(bound));
            item.items.iter().for_each(|member| loader.trait_member(member));
        });
    }

    fn trait_member(&mut self, item: &TraitItem) {
        let (written, member, has_default) = match item {
            TraitItem::Fn(f) => {
                (&f.attrs, self.member(&f.sig.ident, Some(&f.sig), None), f.default.is_some())
            }
            TraitItem::Const(c) => {
                (&c.attrs, self.member(&c.ident, None, None), c.default.is_some())
            }
            TraitItem::Type(t) => (&t.attrs, self.member(&t.ident, None, None), false),
            TraitItem::Macro(call) => return self.visit_macro(&call.mac),
            _ => return self.mention_tokens(item.to_token_stream()),
        };
        let (attributes, range) = (self.attributes(written), extent::of_trait_item(item));
        if attributes.is_off {
            return self.edit(range, Action::Remove);
        }
        // Every impl has the members without a default, so those stay with the trait.
        let node = self.add_node(Kind::Member(member), has_default.then_some(range), &attributes);
        self.in_node(node, |loader| loader.in_body(|loader| loader.visit_trait_item(item)));
    }

    fn member(
        &self,
        name: &syn::Ident,
        signature: Option<&syn::Signature>,
        visibility: Option<&syn::Visibility>,
    ) -> Member {
        let method = signature.filter(|signature| signature.receiver().is_some());
        let is_given = |input: &&syn::FnArg| matches!(input, syn::FnArg::Typed(typed) if !self.attributes(&typed.attrs).is_off);
        Member {
            name: name_of(name),
            method_arity: method.map(|method| method.inputs.iter().filter(is_given).count()),
            visibility: visibility.map_or(Visibility::Public, |written| self.visibility(written)),
        }
    }

    pub(super) fn type_head(&self, written: &Type) -> TypeHead {
        match written {
            Type::Path(named) if named.qself.is_none() => {
                let path = path_of(&named.path);
                let is_generic = !path.is_global
                    && (self.around.generics.contains(&path.segments[0])
                        || &*path.segments[0] == "Self");
                if is_generic { TypeHead::Unknown } else { TypeHead::Named(path) }
            }
            Type::Reference(reference) => self.type_head(&reference.elem),
            Type::Paren(inner) => self.type_head(&inner.elem),
            Type::Group(inner) => self.type_head(&inner.elem),
            Type::TraitObject(object) => {
                let traits = object.bounds.iter().filter_map(|bound| match bound {
                    syn::TypeParamBound::Trait(bound) => Some(path_of(&bound.path)),
                    _ => None,
                });
                TypeHead::Object(traits.collect())
            }
            Type::Array(_) | Type::Slice(_) | Type::Tuple(_) | Type::Ptr(_) | Type::FnPtr(_) => {
                TypeHead::Builtin
            }
            _ => TypeHead::Unknown,
        }
    }

    /// The types one level inside the header `impl Trait<…> for Type<…>`.
    fn header_arguments(
        &self,
        trait_path: &syn::Path,
        item: &syn::ItemImpl,
    ) -> Vec<HeaderArgument> {
        let self_type = &*item.self_ty;
        let text = |tokens: &dyn ToTokens| tokens.to_token_stream().to_string();
        let of_trait = type_arguments(trait_path);
        let (self_name, of_self) = match self_type {
            Type::Path(named) if named.qself.is_none() => {
                (path_of(&named.path).segments.join("::"), type_arguments(&named.path))
            }
            _ => (text(self_type), Vec::new()),
        };
        let bounds = text(&item.generics) + &text(&item.generics.where_clause);
        let all: Vec<_> = of_trait.iter().chain(&of_self).collect();
        let arguments = all.iter().enumerate().filter_map(|(hole, argument)| {
            let TypeHead::Named(path) = self.type_head(argument) else { return None };
            let others = all
                .iter()
                .enumerate()
                .map(|(at, other)| if at == hole { "_".into() } else { text(other) });
            let shape = format!("{bounds} {self_name} {}", others.collect::<Vec<_>>().join(", "));
            Some(HeaderArgument { path, shape, is_trait_argument: hole < of_trait.len() })
        });
        arguments.collect()
    }
}

fn type_arguments(path: &syn::Path) -> Vec<&Type> {
    let Some(PathArguments::AngleBracketed(list)) =
        path.segments.last().map(|last| &last.arguments)
    else {
        return Vec::new();
    };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(argument) => Some(argument),
        _ => None,
    });
    types.collect()
}
