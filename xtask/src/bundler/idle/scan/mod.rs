//! Finds the pieces in a bundle's tokens.

mod imports;
mod lists;
mod split;

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use rustc_hash::FxHashMap;

use super::outline::{Header, Kind, Names, Outline, Piece, PieceId};
use crate::bundler::syntax::words::format_names;
use crate::bundler::syntax::{Name, Tokens, is_keyword, is_listed, name_of, string_value};
use split::{Form, Item, outside_angles};

/// The attributes that make the linker or std use an item that nothing names.
const LINKING_ATTRIBUTES: &str = "no_mangle export_name used link_section global_allocator";

/// `None` if the tokens are not a list of items.
pub fn outline(tokens: TokenStream) -> Option<Outline> {
    let mut scanner = Scanner::default();
    let is_list = scanner.list(tokens, Place::default());
    shorten_declared_names(&mut scanner.outline);
    is_list.then_some(scanner.outline)
}

#[derive(Default)]
struct Scanner {
    outline: Outline,
}

/// Where an item stands.
#[derive(Clone, Copy, Default)]
struct Place {
    parent: Option<PieceId>,
    is_template: bool,
    /// Inside a module that allows warnings, as each library's does. Elsewhere, the loss of a
    /// derive could give the user a warning about a field that only the derive reads.
    is_quiet: bool,
}

impl Place {
    fn inside(self, parent: PieceId) -> Self {
        Self { parent: Some(parent), ..self }
    }
}

impl Scanner {
    /// Adds the items of `stream`, and returns whether it is a list of them. If it is not, its
    /// words count as the parent's.
    fn list(&mut self, stream: TokenStream, place: Place) -> bool {
        let tokens = Tokens::new(stream);
        let items =
            split::items(&tokens).filter(|items| items.iter().all(|i| is_whole(&tokens, i)));
        match (&items, place.parent) {
            (Some(items), _) => items.iter().for_each(|item| self.item(&tokens, item, place)),
            (None, Some(parent)) => self.mention(parent, &tokens.0),
            (None, None) => {}
        }
        items.is_some()
    }

    fn item(&mut self, tokens: &Tokens, item: &Item, place: Place) {
        let own = &tokens.0[item.tokens.clone()];
        match item.form {
            Form::Filler => {}
            Form::Keyword => self.declaration(tokens, item, place),
            Form::Repetition => {
                let id = self.add(Kind::Repetition, extent(own), place);
                self.body(&own[1], place.inside(id));
            }
            Form::MacroCall => {
                let bang = (item.keyword..item.tokens.end).find(|&at| tokens.is_punct(at, '!'));
                let call = bang.and_then(|at| tokens.ident(at - 1).zip(tokens.group(at + 1)));
                let kind = call.map_or(Kind::Fixture, |(callee, arguments)| Kind::Call {
                    callee: name_of(callee),
                    declares: name_candidates(arguments),
                });
                let id = self.add(kind, extent(own), place);
                self.mention(id, own);
                call.inspect(|(_, arguments)| self.arguments(arguments, place.inside(id)));
            }
        }
    }

    fn declaration(&mut self, tokens: &Tokens, item: &Item, mut place: Place) {
        let Item { tokens: Range { start, end }, visibility, keyword, .. } = *item;
        let word = tokens.0[keyword].to_string();
        let body = tokens.delimited(end - 1, Delimiter::Brace);
        let mut attributes = Names::default();
        add_words(&mut attributes, &tokens.0[start..visibility]);
        let kind = match word.as_str() {
            _ if attributes.iter().any(|word| is_listed(LINKING_ATTRIBUTES, word)) => Kind::Fixture,
            "mod" if body.is_some() => Kind::Module,
            "fn" => Kind::Function { has_body: body.is_some() },
            "struct" | "enum" | "union" | "type" => Kind::Type,
            "const" | "static" if !tokens.is_word(keyword + 1, "_") => Kind::Value,
            "trait" => Kind::Trait,
            "impl" => Kind::Impl(header(tokens, keyword + 1..end - 1)),
            "macro_rules" if !place.is_template => Kind::Macro,
            "use" if !place.is_template => Kind::Use { is_private: visibility == keyword },
            _ => Kind::Fixture,
        };
        let name_at = match kind {
            Kind::Impl(_) | Kind::Use { .. } | Kind::Fixture => None,
            Kind::Macro => Some(keyword + 2),
            _ => Some(keyword + 1 + usize::from(tokens.is_word(keyword + 1, "mut"))),
        };
        let id = self.add(kind, extent(&tokens.0[start..end]), place);
        if let Some(ident) = name_at.and_then(|at| tokens.ident(at)) {
            let piece = &mut self.outline.pieces[id];
            piece.name = Some(name_of(ident));
            piece.name_offset = Some(ident.span().byte_range().start);
        }
        let rest = &tokens.0[name_at.map_or(keyword, |at| at + 1).min(end)..end];
        place = place.inside(id);
        self.mention(id, &tokens.0[start..visibility]);
        match (&self.outline[id].kind, rest) {
            (Kind::Trait, [head @ .., body]) if !place.is_template => {
                self.supertraits(tokens, end - 1 - head.len()..end - 1, place);
                self.body(body, place);
            }
            (Kind::Module | Kind::Trait | Kind::Impl(_), [head @ .., body]) => {
                place.is_quiet |= word == "mod" && attributes.contains("allow");
                self.mention(id, head);
                self.body(body, place);
            }
            (Kind::Macro, [TokenTree::Group(rules), ..]) => self.rules(rules, place),
            (Kind::Use { .. }, [_, tree @ .., _]) => self.import_tree(tree, &[], place),
            (Kind::Type, _) if place.is_quiet && !place.is_template => {
                self.mention(id, rest);
                tokens.0[start..visibility].windows(2).for_each(|pair| self.derives(pair, place));
            }
            _ => self.mention(id, rest),
        }
    }

    fn body(&mut self, body: &TokenTree, place: Place) {
        if let TokenTree::Group(group) = body {
            self.list(group.stream(), place);
        }
    }

    fn rules(&mut self, rules: &Group, place: Place) {
        let tokens = Tokens::new(rules.stream());
        // A rule is a matcher, `=`, `>`, a body and perhaps `;`.
        for rule in tokens.0.chunks(5) {
            let id = self.add(Kind::Rule { is_opaque: true }, extent(rule), place);
            if let Some(TokenTree::Group(body)) = rule.get(3) {
                let place = Place { is_template: true, ..place.inside(id) };
                let is_opaque = !self.list(body.stream(), place);
                self.outline.pieces[id].kind = Kind::Rule { is_opaque };
            }
        }
    }

    fn add(&mut self, kind: Kind, range: Range<usize>, place: Place) -> PieceId {
        let id = self.outline.pieces.push(Piece {
            kind,
            range,
            parent: place.parent,
            children: Vec::new(),
            name: None,
            name_offset: None,
            words: Names::default(),
            is_template: place.is_template,
        });
        if let Some(parent) = place.parent {
            self.outline.pieces[parent].children.push(id);
        }
        id
    }

    fn mention(&mut self, id: PieceId, tokens: &[TokenTree]) {
        add_words(&mut self.outline.pieces[id].words, tokens);
    }
}

/// A repetition is an item only if it repeats items.
fn is_whole(tokens: &Tokens, item: &Item) -> bool {
    let repeated = tokens.group(item.tokens.start + 1).filter(|_| item.form == Form::Repetition);
    repeated.map(|group| Tokens::new(group.stream())).is_none_or(|inner| {
        split::items(&inner).is_some_and(|items| items.iter().all(|item| is_whole(&inner, item)))
    })
}

/// Reads the tokens between `impl` and its body.
fn header(tokens: &Tokens, range: Range<usize>) -> Header {
    let outer: Vec<_> = outside_angles(tokens, range.clone()).collect();
    let find = |word| outer.iter().copied().find(|&at| tokens.is_word(at, word));
    let start = outer.first().copied().unwrap_or(range.end);
    let end = find("where").unwrap_or(range.end);
    let split = find("for").filter(|&at| at < end);

    let starts_parameter = |&at: &usize| {
        ['<', ','].iter().any(|&symbol| tokens.follows_punct(at, symbol))
            || tokens.is_word(at - 1, "const")
    };
    let parameters: Names = (range.start..start)
        .filter(starts_parameter)
        .filter_map(|at| tokens.ident(at).map(name_of))
        .collect();
    let last_segment = |part: Range<usize>| {
        let at =
            outer.iter().copied().rfind(|&at| part.contains(&at) && tokens.ident(at).is_some())?;
        let name = name_of(tokens.ident(at)?);
        let is_hole = tokens.follows_punct(at, '$') || tokens.follows_punct(at, '\'');
        (!is_hole && !parameters.contains(&name) && !is_keyword(&name)).then_some(name)
    };
    let of_trait = split.and_then(|split| last_segment(start..split));
    let mut types = Names::default();
    add_words(&mut types, &tokens.0[start..end]);
    for at in (start..end).filter(|&at| tokens.is_colons(at + 1)) {
        // A module on the way to the type is not itself a type.
        tokens.ident(at).map(|module| types.remove(&name_of(module)));
    }
    types.retain(|name| !parameters.contains(name) && Some(name) != of_trait.as_ref());
    let self_type = last_segment(split.map_or(start, |at| at + 1)..end);
    Header { of_trait, types, self_type, is_inherent: split.is_none() }
}

/// The names in a macro's `arguments` that it may declare: those after an item's keyword, or else
/// all of them, in order.
fn name_candidates(arguments: &Group) -> Vec<Name> {
    let tokens = Tokens::new(arguments.stream());
    let names = (0..tokens.0.len())
        .filter(|&at| !tokens.follows_punct(at, '$'))
        .filter_map(|at| Some((at, name_of(tokens.ident(at)?))))
        .filter(|(_, name)| !is_keyword(name));
    let follows_keyword = |at: usize| {
        let before = at.checked_sub(1).and_then(|before| tokens.ident(before));
        before.is_some_and(|word| {
            is_listed("const enum mut static struct trait type", &word.to_string())
        })
    };
    let any_follows_keyword = names.clone().any(|(at, _)| follows_keyword(at));
    names
        .filter(|(at, _)| !any_follows_keyword || follows_keyword(*at))
        .map(|(_, name)| name)
        .collect()
}

/// A macro that declares two names tends to take them as its first two arguments.
fn shorten_declared_names(outline: &mut Outline) {
    let mut holes: FxHashMap<Name, usize> = FxHashMap::default();
    for (id, rule) in outline.pieces.iter().filter(|(_, it)| matches!(it.kind, Kind::Rule { .. })) {
        let is_hole = |piece: &&Piece| {
            piece.name.is_none() && matches!(piece.kind, Kind::Type | Kind::Value | Kind::Trait)
        };
        let count = rule.children.iter().map(|&id| &outline[id]).filter(is_hole).count();
        if let Some(name) = outline.lineage(id).find_map(|id| outline[id].name.clone()) {
            let most = holes.entry(name).or_insert(1);
            *most = count.max(*most);
        }
    }
    for id in outline.pieces.ids() {
        if let Kind::Call { callee, declares } = &mut outline.pieces[id].kind {
            declares.truncate(holes.get(callee).copied().unwrap_or(usize::MAX));
        }
    }
}

/// Adds the names in `tokens` and in their format strings, but no metavariables, lifetimes or
/// words of doc comments.
fn add_words(words: &mut Names, tokens: &[TokenTree]) {
    let mut previous = None;
    for token in tokens {
        match token {
            TokenTree::Ident(_) if matches!(previous, Some('$' | '\'')) => {}
            TokenTree::Ident(ident) => {
                let name = name_of(ident);
                if !words.contains(&name) && !is_keyword(&name) {
                    words.insert(name);
                }
            }
            TokenTree::Group(group) => {
                let inner = Tokens::new(group.stream());
                if !(previous == Some('#') && inner.is_word(0, "doc")) {
                    add_words(words, &inner.0);
                }
            }
            TokenTree::Literal(_) => {
                words.extend(string_value(token).iter().flat_map(|text| format_names(text)));
            }
            TokenTree::Punct(_) => {}
        }
        previous = match token {
            TokenTree::Punct(punct) => Some(punct.as_char()),
            _ => None,
        };
    }
}

/// The bytes from the first of `tokens` to the last.
fn extent(tokens: &[TokenTree]) -> Range<usize> {
    let bytes = |token: Option<&TokenTree>| token.map_or(0..0, |token| token.span().byte_range());
    bytes(tokens.first()).start..bytes(tokens.last()).end
}
