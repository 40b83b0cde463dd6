//! The pieces of a `use` declaration.

use proc_macro2::TokenTree;

use super::{Place, Scanner, extent};
use crate::bundler::idle::outline::Kind;
use crate::bundler::syntax::{Name, Tokens, is_listed, name_of};

impl Scanner {
    /// Adds `tree`, which stands in a list after the segments `prefix`.
    pub(super) fn import_tree(&mut self, tree: &[TokenTree], prefix: &[Name], place: Place) {
        let words = tree.iter().filter_map(|token| match token {
            TokenTree::Ident(ident) => Some(name_of(ident)),
            _ => None,
        });
        let mut path = prefix.to_vec();
        path.extend(words.clone().take_while(|word| &**word != "as").filter(|w| &**w != "self"));

        if let Some(TokenTree::Group(list)) = tree.last() {
            let id = self.add(Kind::ImportList, extent(tree), place);
            for entry in Tokens::new(list.stream()).split_commas() {
                self.import_tree(entry, &path, place.inside(id));
            }
            return;
        }
        let is_glob = matches!(tree.last(), Some(TokenTree::Punct(_)));
        let is_std = path.first().is_some_and(|head| is_listed("std core alloc", head));
        let rename = words.skip_while(|word| &**word != "as").nth(1);
        let source = path.last().filter(|_| !is_std).cloned();
        let id = self.add(Kind::Import { source, is_glob }, extent(tree), place);
        let piece = &mut self.outline.pieces[id];
        piece.name = rename.or(path.last().cloned()).filter(|_| !is_glob);
        piece.words.extend(path);
    }
}
