//! The pieces that are entries of a list inside an item: derives, supertraits, and the arguments
//! of a macro call.

use std::ops::Range;

use proc_macro2::{Group, TokenTree};

use super::split::outside_angles;
use super::{Place, Scanner, extent};
use crate::bundler::idle::outline::{Header, Kind};
use crate::bundler::syntax::{Tokens, is_listed, name_of};

/// The derives that do nothing but implement the trait of their name.
const PLAIN_DERIVES: &str = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd";

const NUMBER_TYPES: &str = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64";

impl Scanner {
    /// Adds the entries of `attribute`, if it is a `#[derive(…)]` of std's traits alone.
    pub(super) fn derives(&mut self, attribute: &[TokenTree], place: Place) {
        let ([TokenTree::Punct(_), TokenTree::Group(brackets)], Some(owner)) =
            (attribute, place.parent)
        else {
            return;
        };
        let inside = Tokens::new(brackets.stream());
        let Some(list) = inside.group(1).filter(|_| inside.is_word(0, "derive")) else { return };
        let entries = Tokens::new(list.stream());
        let is_plain = |entry: &[TokenTree]| matches!(entry, [only] if is_listed(PLAIN_DERIVES, &only.to_string()));
        if !entries.split_commas().all(is_plain) {
            return;
        }
        let list = self.add(Kind::Derives, extent(attribute), place);
        for entry in entries.split_commas() {
            let self_type = self.outline[owner].name.clone();
            let header = Header {
                of_trait: Some(entry[0].to_string().into()),
                types: self_type.iter().cloned().collect(),
                self_type,
                is_inherent: false,
            };
            self.add(Kind::Impl(header), extent(entry), place.inside(list));
        }
    }

    /// Adds the supertraits in `head`, which is what stands between a trait's name and its body.
    pub(super) fn supertraits(&mut self, tokens: &Tokens, head: Range<usize>, place: Place) {
        let outer: Vec<_> = outside_angles(tokens, head.clone()).collect();
        let end = outer.iter().copied().find(|&at| tokens.is_word(at, "where")).unwrap_or(head.end);
        let colon = outer.first().copied().filter(|&at| tokens.is_punct(at, ':')).unwrap_or(end);
        if let Some(owner) = place.parent {
            self.mention(owner, &tokens.0[head.start..colon]);
            self.mention(owner, &tokens.0[end..head.end]);
        }
        if colon == end {
            return;
        }
        let list = self.add(Kind::Supertraits, extent(&tokens.0[colon..end]), place);
        let pluses = outer.iter().copied().filter(|&at| at < end && tokens.is_punct(at, '+'));
        let edges: Vec<_> = [colon].into_iter().chain(pluses).chain([end]).collect();
        for bound in edges.windows(2).map(|pair| pair[0] + 1..pair[1]).filter(|it| !it.is_empty()) {
            let path = outer.iter().filter(|at| bound.contains(at));
            let name = path.filter_map(|&at| tokens.ident(at)).next_back().map(name_of);
            self.entry(Kind::Supertrait(name), &tokens.0[bound], place.inside(list));
        }
    }

    /// Adds the number types that `arguments` end with, or else each of their lines. A line is
    /// often one row of a table.
    pub(super) fn arguments(&mut self, arguments: &Group, place: Place) {
        if place.is_template {
            return;
        }
        let tokens = Tokens::new(arguments.stream());
        let is_comma = |token: &&TokenTree| token.to_string() == ",";
        let types: Vec<_> = (tokens.0.iter().rev().filter(|token| !is_comma(token)))
            .take_while(|token| is_listed(NUMBER_TYPES, &token.to_string()))
            .map(std::slice::from_ref)
            .collect();
        let share_line =
            |a: &TokenTree, b: &TokenTree| a.span().end().line == b.span().start().line;
        let rows: Vec<_> = tokens.0.chunk_by(share_line).collect();
        if types.len() > 1 {
            types.into_iter().rev().for_each(|entry| self.entry(Kind::TypeArgument, entry, place));
        } else if rows.len() > 1 {
            rows.into_iter().for_each(|entry| self.entry(Kind::Row, entry, place));
        }
    }

    fn entry(&mut self, kind: Kind, tokens: &[TokenTree], place: Place) {
        let id = self.add(kind, extent(tokens), place);
        self.mention(id, tokens);
    }
}
