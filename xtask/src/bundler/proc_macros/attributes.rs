//! Items with a derive or an attribute that is a procedural macro: what the macro is given, and
//! what stays of the item.

use std::ops::Range;

use anyhow::{Result, bail};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::lookup::{Lookup, Target, path_at};
use super::text::{Change, Text};
use super::{Job, Part, Source};
use crate::bundler::comments::through_comma;
use crate::bundler::index::ProcMacroKind;
use crate::bundler::syntax::attributes::{Attribute, Attributes};
use crate::bundler::syntax::cfg::{Config, all_of};
use crate::bundler::syntax::{Tokens, std_names};
use crate::bundler::table::NodeId;

/// One attribute of an item or of something inside it, or one entry of a `derive(…)`.
struct Entry {
    attribute: Attribute,
    is_derive: bool,
    /// It is on the item itself.
    is_own: bool,
    /// The whole `#[…]` that it is part of.
    written: Range<usize>,
}

/// An item whose attributes have been read.
struct Item<'a> {
    text: &'a Text,
    config: &'a Config,
    lookup: Lookup<'a>,
    entries: Vec<Entry>,
    /// Each `#[cfg_attr(…)]`, which may have no entry at all.
    conditional: Vec<Range<usize>>,
}

/// The first step of expanding the item `text`, if any of its attributes is a procedural macro.
/// As in rustc, that step is the derives before the first attribute macro, or else that macro.
pub fn job(text: &Text, config: &Config, lookup: Lookup) -> Result<Option<Job>> {
    let mut item = Item { text, config, lookup, entries: Vec::new(), conditional: Vec::new() };
    item.read(text.tokens(), true);
    let mut derives = Vec::new();
    for (number, entry) in item.entries.iter().enumerate().filter(|(_, entry)| entry.is_own) {
        match item.macro_of(entry)? {
            Some(node) if entry.is_derive => derives.push(Applied { number, node }),
            Some(node) if derives.is_empty() => return item.attribute(number, node).map(Some),
            Some(_) => break,
            None => {}
        }
    }
    if derives.is_empty() { Ok(None) } else { item.derives(&derives).map(Some) }
}

/// The entry of this number is the procedural macro `node`.
struct Applied {
    number: usize,
    node: NodeId,
}

impl Item<'_> {
    fn read(&mut self, stream: TokenStream, mut is_own: bool) {
        let tokens = Tokens::new(stream);
        let mut at = 0;
        while at < tokens.0.len() {
            let brackets = tokens.delimited(at + 1, Delimiter::Bracket);
            if let Some(brackets) = brackets.filter(|_| tokens.is_punct(at, '#')) {
                let start = tokens.0[at].span().byte_range().start;
                self.add(
                    &Tokens::new(brackets.stream()),
                    start..brackets.span().byte_range().end,
                    is_own,
                );
                at += 2;
                continue;
            }
            is_own = false;
            tokens.group(at).into_iter().for_each(|group| self.read(group.stream(), false));
            at += 1;
        }
    }

    fn add(&mut self, tokens: &Tokens, written: Range<usize>, is_own: bool) {
        self.conditional.extend(tokens.is_word(0, "cfg_attr").then(|| written.clone()));
        for attribute in Attribute::expand(&tokens.0, self.config) {
            let is_derive = is_own && attribute.name() == "derive";
            let list = attribute.list();
            let parts =
                if is_derive { list.split_commas().collect() } else { vec![&attribute.tokens[..]] };
            self.entries.extend(parts.into_iter().map(|tokens| Entry {
                attribute: Attribute {
                    tokens: tokens.to_vec(),
                    condition: attribute.condition.clone(),
                },
                is_derive,
                is_own,
                written: written.clone(),
            }));
        }
    }

    fn target(&self, entry: &Entry) -> Target {
        if !entry.is_derive && std_names::is_inert_attribute(&entry.attribute.name()) {
            return Target::Other;
        }
        self.lookup.target(&path_at(&Tokens(entry.attribute.tokens.clone()), 0).path)
    }

    fn macro_of(&self, entry: &Entry) -> Result<Option<NodeId>> {
        let Some(node) = self.lookup.procedural(&self.target(entry))? else { return Ok(None) };
        // A derive's helper attribute may have the derive's own name.
        let fits = match self.lookup.declaration(node).form {
            ProcMacroKind::Derive { .. } => entry.is_derive,
            ProcMacroKind::Attribute => !entry.is_derive,
            ProcMacroKind::FunctionLike => false,
        };
        Ok(fits.then_some(node))
    }

    fn attribute(&self, number: usize, node: NodeId) -> Result<Job> {
        let (entry, earlier) = (&self.entries[number], &self.entries[..number]);
        let name = &self.lookup.declaration(node).name;
        if let Some(first) =
            earlier.iter().find(|e| !e.is_derive && self.target(e) == Target::Provided)
        {
            bail!(
                "`#[{name}]` needs the output of `#[{}]`, which only the judge can make; put `#[{name}]` first",
                self.spelling(first)
            );
        }
        let is_given = |other: usize, entry: &Entry| {
            let is_spent = entry.attribute.name() == "cfg" || entry.is_derive && other < number;
            other != number && !(entry.is_own && is_spent)
        };
        let mut part = self.part(entry, node, self.changes(&is_given, false));
        let arguments = entry.attribute.tokens.last().and_then(|last| match last {
            TokenTree::Group(group) => Some(group.span().byte_range()),
            _ => None,
        });
        let arguments =
            arguments.map_or("", |range| &self.text.code[range.start + 1..range.end - 1]);
        part.source = Source::Macro { node, arguments: arguments.to_owned() };
        part.earlier_derives = self.written(earlier.iter().filter(|entry| entry.is_derive));
        // Where the judge decides whether the attribute applies, the bundle has the item both ways.
        let kept = entry.attribute.condition.as_ref().map(|condition| {
            let mut kept = Text::made(&format!("#[cfg(not({condition}))]\n"), part.line);
            kept.push(&self.text.changed(self.changes(&|other, _| other != number, false)));
            kept
        });
        Ok(Job { kept, parts: vec![part] })
    }

    fn derives(&self, derives: &[Applied]) -> Result<Job> {
        let mut parts = Vec::new();
        for &Applied { number, node } in derives {
            let entry = &self.entries[number];
            parts.push(self.part(entry, node, self.configured_for(entry, node)?));
        }
        let is_expanded = |number| derives.iter().any(|derive| derive.number == number);
        let mut remaining = Vec::new();
        for (_, entry) in
            self.entries.iter().enumerate().filter(|(n, e)| e.is_derive && !is_expanded(*n))
        {
            match self.macro_of(entry)? {
                Some(node) => remaining.extend(self.helpers(node)),
                None if self.spelling(entry).ends_with("Default") => {
                    remaining.push("default".into())
                }
                None => {}
            }
        }
        let helpers: Vec<_> = derives.iter().flat_map(|derive| self.helpers(derive.node)).collect();
        let stays = |number, entry: &Entry| {
            let name = entry.attribute.name();
            let is_spent =
                !entry.is_derive && helpers.contains(&name) && !remaining.contains(&name);
            !is_expanded(number) && !is_spent
        };
        Ok(Job { kept: Some(self.text.changed(self.changes(&stays, true))), parts })
    }

    fn helpers(&self, derive: NodeId) -> Vec<String> {
        match &self.lookup.declaration(derive).form {
            ProcMacroKind::Derive { helpers } => helpers.iter().map(ToString::to_string).collect(),
            _ => Vec::new(),
        }
    }

    /// What makes the item as `derive` sees it: with every `cfg` and `cfg_attr` decided.
    fn configured_for(&self, derive: &Entry, node: NodeId) -> Result<Vec<Change>> {
        let mut off = OffMembers { code: &self.text.code, config: self.config, ranges: Vec::new() };
        syn::parse2(self.text.tokens()).iter().for_each(|item| off.visit_item(item));
        let mut given = Vec::new();
        for entry in &self.entries {
            let Attribute { condition, .. } = &entry.attribute;
            let name = entry.attribute.name();
            let open = match name.as_str() {
                _ if off.ranges.iter().any(|range| range.contains(&entry.written.start)) => None,
                "cfg" => self.open_cfg(entry).filter(|_| !entry.is_own),
                _ if name == "repr" || self.helpers(node).contains(&name) => condition.clone(),
                _ => None,
            };
            if let Some(open) =
                open.filter(|open| Some(open) != derive.attribute.condition.as_ref())
            {
                bail!(
                    "what `{}` derives depends on `cfg({open})`, which only the judge decides; write the type once for each case",
                    self.lookup.declaration(node).name
                );
            }
            let is_spent =
                name == "cfg" || entry.is_derive && entry.written.start <= derive.written.start;
            let applies = condition.is_none() || *condition == derive.attribute.condition;
            if applies && !is_spent {
                given.push(entry);
            }
        }
        let removed = off.ranges.into_iter().map(|range| Change { range, text: Text::default() });
        let decided = self.rewritten(true, &|range| {
            let left: Vec<_> = given.iter().filter(|entry| entry.written == *range).collect();
            let is_whole = left.len() == self.entries_in(range).count();
            let lines = left.iter().map(|entry| self.unconditional(entry) + "\n");
            (!is_whole || self.conditional.contains(range)).then(|| lines.collect())
        });
        Ok(removed.chain(decided).collect())
    }

    /// What the judge must decide for the `cfg` attribute `entry` to hold.
    fn open_cfg(&self, entry: &Entry) -> Option<String> {
        let written = self.text.slice(entry.written.clone()).tokens();
        let parsed = syn::parse::Parser::parse2(syn::Attribute::parse_outer, written).ok()?;
        Attributes::read(&parsed, self.config).condition
    }

    fn part(&self, entry: &Entry, node: NodeId, changes: Vec<Change>) -> Part {
        let own_cfgs = self.entries.iter().filter(|e| e.is_own && e.attribute.name() == "cfg");
        let conditions = own_cfgs.filter_map(|cfg| self.open_cfg(cfg));
        Part {
            subject: self.lookup.describe(node),
            source: Source::Macro { node, arguments: String::new() },
            input: self.text.changed(changes),
            line: self.text.line_at(entry.written.start),
            condition: all_of(conditions.chain(entry.attribute.condition.clone())),
            earlier_derives: String::new(),
        }
    }

    /// What leaves only the entries that `stays` picks by their number. Attributes inside the item
    /// are touched only `with_inner`.
    fn changes(&self, stays: &dyn Fn(usize, &Entry) -> bool, with_inner: bool) -> Vec<Change> {
        self.rewritten(with_inner, &|range| {
            let all = self.entries.iter().enumerate().filter(|(_, entry)| entry.written == *range);
            let left: Vec<_> = all.filter(|(number, entry)| stays(*number, entry)).collect();
            let is_whole = left.len() == self.entries_in(range).count();
            (!is_whole || self.conditional.contains(range))
                .then(|| self.written(left.into_iter().map(|(_, entry)| entry)))
        })
    }

    /// Replaces each `#[…]` for which `new_lines` has an answer.
    fn rewritten(
        &self,
        with_inner: bool,
        new_lines: &dyn Fn(&Range<usize>) -> Option<String>,
    ) -> Vec<Change> {
        let first_inner = self.entries.iter().find(|entry| !entry.is_own);
        let end = first_inner.filter(|_| !with_inner).map_or(usize::MAX, |e| e.written.start);
        let mut ranges: Vec<_> = self.entries.iter().map(|entry| &entry.written).collect();
        ranges.extend(&self.conditional);
        let change = |range: &Range<usize>| {
            let rest = &self.text.code[range.end..];
            let gap = &rest[..rest.len() - rest.trim_start().len()];
            let separator = if gap.is_empty() { " " } else { gap };
            let code = new_lines(range)?.replace("]\n", &format!("]{separator}"));
            let text = Text::made(&code, self.text.line_at(range.start));
            Some(Change { range: range.start..range.end + gap.len(), text })
        };
        ranges.into_iter().filter(|range| range.start < end).filter_map(change).collect()
    }

    fn entries_in(&self, written: &Range<usize>) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.written == *written)
    }

    /// `entries` as attributes, one on each line.
    fn written<'e>(&self, entries: impl Iterator<Item = &'e Entry>) -> String {
        let entries: Vec<_> = entries.collect();
        let are_one_list = |a: &&Entry, b: &&Entry| {
            a.is_derive && b.is_derive && a.attribute.condition == b.attribute.condition
        };
        let lines = entries.chunk_by(are_one_list).map(|list| {
            let names =
                list.iter().map(|entry| self.spelling(entry)).collect::<Vec<_>>().join(", ");
            let meta = if list[0].is_derive { format!("derive({names})") } else { names };
            match &list[0].attribute.condition {
                Some(condition) => format!("#[cfg_attr({condition}, {meta})]\n"),
                None => format!("#[{meta}]\n"),
            }
        });
        lines.collect()
    }

    fn unconditional(&self, entry: &Entry) -> String {
        match entry.is_derive {
            true => format!("#[derive({})]", self.spelling(entry)),
            false => format!("#[{}]", self.spelling(entry)),
        }
    }

    fn spelling(&self, entry: &Entry) -> &str {
        let tokens: TokenStream = entry.attribute.tokens.iter().cloned().collect();
        self.text.code.get(tokens.span().byte_range()).unwrap_or_default()
    }
}

/// Finds the fields, variants and parameters whose `cfg` is off, each with its comma.
struct OffMembers<'a> {
    code: &'a str,
    config: &'a Config,
    ranges: Vec<Range<usize>>,
}

impl OffMembers<'_> {
    fn take(&mut self, attributes: &[syn::Attribute], member: &impl ToTokens) -> bool {
        let is_off = Attributes::read(attributes, self.config).is_off;
        if is_off {
            let Range { start, end } = member.span().byte_range();
            self.ranges.push(start..end + through_comma(&self.code[end..]));
        }
        is_off
    }
}

macro_rules! take_or_enter {
    ($($method:ident: $type:ident,)*) => {$(
        fn $method(&mut self, member: &syn::$type) {
            if !self.take(&member.attrs, member) {
                visit::$method(self, member);
            }
        }
    )*};
}

impl Visit<'_> for OffMembers<'_> {
    take_or_enter! {
        visit_const_param: ConstParam,
        visit_field: Field,
        visit_lifetime_param: LifetimeParam,
        visit_type_param: TypeParam,
        visit_variant: Variant,
    }
}
