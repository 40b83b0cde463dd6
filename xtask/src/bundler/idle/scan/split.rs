//! Splits tokens into items. A parser would not do, because the items in a macro's rules have
//! holes such as `$name`.

use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenTree};

use crate::bundler::syntax::{Tokens, is_listed};

/// One item, by positions in its list of tokens.
pub struct Item {
    pub tokens: Range<usize>,
    /// Where its attributes end.
    pub visibility: usize,
    /// Where its keyword is, after its visibility and qualifiers.
    pub keyword: usize,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Keyword,
    MacroCall,
    Repetition,
    /// An inner attribute or a stray `;`, which belongs to what is around it.
    Filler,
}

/// `None` if `tokens` are something else than a list of items.
pub fn items(tokens: &Tokens) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    let mut at = 0;
    while at < tokens.0.len() {
        let item = item_at(tokens, at)?;
        at = item.tokens.end;
        items.push(item);
    }
    Some(items)
}

fn item_at(tokens: &Tokens, start: usize) -> Option<Item> {
    let visibility = after_attributes(tokens, start);
    let keyword = after_qualifiers(tokens, visibility);
    let word = tokens.ident(keyword).map(ToString::to_string).unwrap_or_default();
    let (form, end) = if tokens.is_punct(start, '#') && tokens.is_punct(start + 1, '!') {
        (Form::Filler, start + 3)
    } else if tokens.is_punct(start, ';') {
        (Form::Filler, start + 1)
    } else if let Some(end) = repetition_end(tokens, start).filter(|_| visibility == start) {
        (Form::Repetition, end)
    } else if is_listed("const static type use", &word) && tokens.group(keyword + 1).is_none()
        || word == "use"
    {
        (Form::Keyword, (keyword..tokens.0.len()).find(|&at| tokens.is_punct(at, ';'))? + 1)
    } else if word == "macro_rules" {
        let rules = (keyword..tokens.0.len()).find(|&at| tokens.group(at).is_some())?;
        (Form::Keyword, rules + 1 + usize::from(tokens.is_punct(rules + 1, ';')))
    } else if let Some(end) = call_end(tokens, keyword) {
        (Form::MacroCall, end)
    } else if is_listed("fn struct enum union trait impl mod extern", &word) {
        let is_last = |&at: &usize| {
            tokens.is_punct(at, ';') || tokens.delimited(at, Delimiter::Brace).is_some()
        };
        (Form::Keyword, outside_angles(tokens, keyword..tokens.0.len()).find(is_last)? + 1)
    } else {
        return None;
    };
    (end <= tokens.0.len()).then_some(Item { tokens: start..end, visibility, keyword, form })
}

fn after_attributes(tokens: &Tokens, mut at: usize) -> usize {
    let holds_only_attributes = |at| {
        let inner = tokens.group(at).map(|group| Tokens::new(group.stream()));
        inner.is_some_and(|inner| after_attributes(&inner, 0) == inner.0.len())
    };
    loop {
        match repetition_end(tokens, at) {
            Some(end) if holds_only_attributes(at + 1) => at = end,
            None if tokens.is_punct(at, '#') && tokens.group(at + 1).is_some() => at += 2,
            _ => return at,
        }
    }
}

fn after_qualifiers(tokens: &Tokens, mut at: usize) -> usize {
    if tokens.is_word(at, "pub") {
        at += 1 + usize::from(tokens.delimited(at + 1, Delimiter::Parenthesis).is_some());
    } else if tokens.is_punct(at, '$') && tokens.ident(at + 1).and(tokens.ident(at + 2)).is_some() {
        // This is `$vis`.
        at += 2;
    }
    let is_qualifier = |at: &usize| match &tokens.0[*at] {
        TokenTree::Ident(word) => is_listed("const async unsafe extern", &word.to_string()),
        token => matches!(token, TokenTree::Literal(_)),
    };
    let after = at + (at..tokens.0.len()).take_while(is_qualifier).count();
    if ["fn", "impl", "trait"].iter().any(|word| tokens.is_word(after, word)) {
        after
    } else {
        at + usize::from(tokens.is_word(at, "unsafe") && tokens.is_word(at + 1, "extern"))
    }
}

/// The end of the `$(…)*` at `at`. One with a separator is no repetition of items.
fn repetition_end(tokens: &Tokens, at: usize) -> Option<usize> {
    tokens.delimited(at + 1, Delimiter::Parenthesis).filter(|_| tokens.is_punct(at, '$'))?;
    ['*', '+', '?'].iter().any(|&operator| tokens.is_punct(at + 2, operator)).then_some(at + 3)
}

/// The end of the `path::name!(…);` or `name! {…}` at `at`.
fn call_end(tokens: &Tokens, at: usize) -> Option<usize> {
    let mut name =
        at + if tokens.is_colons(at) { 2 } else { usize::from(tokens.is_punct(at, '$')) };
    while tokens.ident(name).is_some() && tokens.is_colons(name + 1) {
        name += 3;
    }
    let arguments = tokens.macro_arguments(name)?;
    if tokens.is_punct(name + 3, ';') {
        Some(name + 4)
    } else {
        (arguments.delimiter() == Delimiter::Brace).then_some(name + 3)
    }
}

/// The positions in `range` of an item's head that are not part of any `<…>`.
pub fn outside_angles(tokens: &Tokens, range: Range<usize>) -> impl Iterator<Item = usize> {
    let mut depth = 0usize;
    range.filter(move |&at| {
        let ends_arrow = matches!(at.checked_sub(1).map(|before| &tokens.0[before]),
            Some(TokenTree::Punct(dash)) if dash.as_char() == '-' && dash.spacing() == Spacing::Joint);
        if tokens.is_punct(at, '<') {
            depth += 1;
        } else if tokens.is_punct(at, '>') && !ends_arrow {
            depth = depth.saturating_sub(1);
            return false;
        }
        depth == 0
    })
}
