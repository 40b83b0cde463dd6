//! `use` and `extern crate`. Each leaf of a `use` is a node of its own.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::spanned::Spanned;

use super::{Loader, Origin};
use crate::bundler::index::{
    ExternCrate, Import, ImportForm, Kind, MacroUse, Meaning, Path, Use, UseEnd, UseTree,
    Visibility,
};
use crate::bundler::syntax::attributes::Attributes;
use crate::bundler::syntax::{Name, Tokens, name_of};
use crate::bundler::table::NodeId;

/// Stands for the empty segment in `use {::name}`.
const GLOBAL: &str = "__global_root";

/// syn has no tree for a `use` with `::` at the start of a group's member, and gives its tokens.
pub fn parse_unusual_use(tokens: &TokenStream) -> Option<syn::ItemUse> {
    syn::parse2(mark_global_roots(tokens.clone(), false)).ok()
}

fn mark_global_roots(stream: TokenStream, is_group: bool) -> TokenStream {
    let tokens = Tokens::new(stream);
    let mut marked = TokenStream::new();
    for (at, token) in tokens.0.iter().enumerate() {
        if is_group && tokens.is_colons(at) && (at == 0 || tokens.follows_punct(at, ',')) {
            marked.extend([TokenTree::from(Ident::new(GLOBAL, token.span()))]);
        }
        marked.extend([match tokens.delimited(at, Delimiter::Brace) {
            Some(group) => {
                let mut inner =
                    Group::new(Delimiter::Brace, mark_global_roots(group.stream(), true));
                inner.set_span(group.span());
                inner.into()
            }
            None => token.clone(),
        }]);
    }
    marked
}

impl Loader<'_> {
    pub(super) fn use_item(
        &mut self,
        item: &syn::ItemUse,
        range: Range<usize>,
        attributes: &Attributes,
    ) {
        let node = self.add_node(Kind::Group, Some(range), attributes);
        let root = Path { is_global: item.leading_colon.is_some(), segments: Vec::new() };
        let visibility = self.visibility(&item.vis);
        let tree = self.in_node(node, |loader| loader.use_tree(&item.tree, root, visibility));
        let tree_range =
            item.use_token.span.byte_range().end..item.semi_token.span.byte_range().start;
        self.index.nodes[node].kind = Kind::Use(Box::new(Use { tree, tree_range }));
    }

    fn use_tree(&mut self, tree: &syn::UseTree, mut path: Path, visibility: Visibility) -> UseTree {
        let range = tree.span().byte_range();
        let (last, rename) = match tree {
            syn::UseTree::Path(step) if step.ident == GLOBAL => {
                let rest = self.use_tree(&step.tree, Path { is_global: true, ..path }, visibility);
                return UseTree { range, ..rest };
            }
            syn::UseTree::Path(step) => {
                path.segments.push(name_of(&step.ident));
                let mut rest = self.use_tree(&step.tree, path, visibility);
                rest.segments.insert(0, step.ident.to_string());
                return UseTree { range, ..rest };
            }
            syn::UseTree::Group(group) => {
                let members = group
                    .items
                    .iter()
                    .map(|member| self.use_tree(member, path.clone(), visibility));
                return UseTree {
                    segments: Vec::new(),
                    end: UseEnd::Group(members.collect()),
                    range,
                };
            }
            syn::UseTree::Glob(_) => {
                let import = self.add_import(
                    path,
                    ImportForm::Glob,
                    visibility,
                    Some(range.clone()),
                    &Attributes::default(),
                );
                self.index.scopes[self.at.scope].globs.push(import);
                return UseTree {
                    segments: vec!["*".into()],
                    end: UseEnd::Leaf { import, rename: None },
                    range,
                };
            }
            syn::UseTree::Name(leaf) => (&leaf.ident, None),
            syn::UseTree::Rename(leaf) => (&leaf.ident, Some(&leaf.rename)),
        };
        let is_self = last == "self" && !path.segments.is_empty();
        path.segments.extend((!is_self).then(|| name_of(last)));
        let name = rename.map(name_of).or(path.segments.last().cloned()).unwrap_or_default();
        let form = if is_self { ImportForm::TypeOnly } else { ImportForm::Name };
        let import =
            self.add_import(path, form, visibility, Some(range.clone()), &Attributes::default());
        self.bind(name, import, None, visibility);
        UseTree {
            segments: vec![last.to_string()],
            end: UseEnd::Leaf { import, rename: rename.map(ToString::to_string) },
            range,
        }
    }

    pub(super) fn extern_crate(
        &mut self,
        item: &syn::ItemExternCrate,
        range: Range<usize>,
        attributes: &Attributes,
    ) {
        let real_name = name_of(&item.ident);
        let name = item.rename.as_ref().map_or(real_name.clone(), |(_, rename)| name_of(rename));
        let krate = &self.index.crates[self.krate];
        let (path, meaning) = match &*real_name {
            "self" => {
                (Path::single("crate".into()), Meaning::Item(self.index.root_node(self.krate)))
            }
            _ => {
                let known = krate.extern_prelude.get(&real_name).cloned();
                let meaning =
                    known.unwrap_or_else(|| Meaning::External([real_name.clone()].into()));
                (Path { is_global: true, segments: vec![real_name] }, meaning)
            }
        };
        let written = (self.at.origin == Origin::Written).then(|| ExternCrate {
            head: item.extern_token.span.byte_range().start..item.ident.span().byte_range().end,
            is_renamed: item.rename.is_some(),
        });
        let is_at_root = self.at.scope == krate.root;
        let visibility = self.visibility(&item.vis);
        let node = self.add_import(
            path,
            ImportForm::ExternCrate(written),
            visibility,
            Some(range),
            attributes,
        );
        self.bind(name.clone(), node, None, visibility);
        let krate = &mut self.index.crates[self.krate];
        for attribute in attributes.named("macro_use") {
            let list = attribute.list();
            let only: Vec<Name> =
                (0..list.0.len()).filter_map(|at| list.ident(at)).map(name_of).collect();
            krate.macro_uses.push(MacroUse { krate: meaning.clone(), only });
        }
        // `extern crate core as std` makes no difference where the real std is there.
        if is_at_root && &*name != "std" {
            krate.extern_prelude.insert(name, meaning);
        }
    }

    fn add_import(
        &mut self,
        path: Path,
        form: ImportForm,
        visibility: Visibility,
        range: Option<Range<usize>>,
        attributes: &Attributes,
    ) -> NodeId {
        let textual = self.textual_macros_for(&path);
        let import = Import { path, form, visibility, textual };
        let node = self.add_node(Kind::Import(Box::new(import)), range, attributes);
        self.imports.push(node);
        node
    }
}
