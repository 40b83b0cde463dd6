//! Where an item's text starts and ends, attributes included.
//!
//! syn's `span()` prints the whole item to find that out, which doubles the time for a large crate.
//! So the items that can be large get theirs from their first and last token.

use std::ops::Range;

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{AttrStyle, Attribute, ImplItem, Item, Signature, TraitItem, Visibility};

pub fn of_item(item: &Item) -> Range<usize> {
    match item {
        Item::Fn(f) => extent(
            &f.attrs,
            Some(&f.vis),
            signature_start(&f.sig),
            f.block.brace_token.span.close(),
        ),
        Item::Impl(i) => {
            let first = i.unsafety.as_ref().map_or(i.impl_token.span, |word| word.span);
            extent(&i.attrs, None, first, i.brace_token.span.close())
        }
        Item::Trait(t) => {
            let first = t.unsafety.as_ref().map_or(t.trait_token.span, |word| word.span);
            extent(&t.attrs, Some(&t.vis), first, t.brace_token.span.close())
        }
        Item::Mod(syn::ItemMod { attrs, vis, mod_token, content: Some((braces, _)), .. }) => {
            extent(attrs, Some(vis), mod_token.span, braces.span.close())
        }
        Item::Const(c) => extent(&c.attrs, Some(&c.vis), c.const_token.span, c.semi_token.span),
        _ => item.span().byte_range(),
    }
}

pub fn of_impl_item(item: &ImplItem) -> Range<usize> {
    match item {
        ImplItem::Fn(f) => extent(
            &f.attrs,
            Some(&f.vis),
            signature_start(&f.sig),
            f.block.brace_token.span.close(),
        ),
        _ => item.span().byte_range(),
    }
}

pub fn of_trait_item(item: &TraitItem) -> Range<usize> {
    match item {
        TraitItem::Fn(syn::TraitItemFn { attrs, sig, default: Some(block), .. }) => {
            extent(attrs, None, signature_start(sig), block.brace_token.span.close())
        }
        _ => item.span().byte_range(),
    }
}

fn extent(
    attributes: &[Attribute],
    visibility: Option<&Visibility>,
    first: Span,
    last: Span,
) -> Range<usize> {
    let first = match (attributes.first(), visibility) {
        (Some(attribute), _) if matches!(attribute.style, AttrStyle::Outer) => {
            attribute.pound_token.span
        }
        (_, Some(Visibility::Public(word))) => word.span,
        (_, Some(Visibility::Restricted(restricted))) => restricted.pub_token.span,
        _ => first,
    };
    first.byte_range().start..last.byte_range().end
}

fn signature_start(signature: &Signature) -> Span {
    let is_plain = signature.constness.is_none()
        && signature.asyncness.is_none()
        && signature.abi.is_none()
        && matches!(signature.safety, syn::Safety::Default);
    if is_plain { signature.fn_token.span } else { signature.span() }
}
