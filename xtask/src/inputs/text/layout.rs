//! The first part of the `input` text: which values stand on which lines.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::tokens::{TextToken, TokenCursor};
use crate::inputs::schema::{Domain, Expr, FieldEffect, FieldId, Schema};

/// Blocks are parsed and walked by recursion.
const DEEPEST: usize = 20;

#[derive(Clone)]
pub enum LayoutItem {
    Line(Vec<LinePart>),
    Repeat(RepeatCount, Vec<LayoutItem>),
    /// The body is repeated up to a closing line, or to the end. `times` stands for how often.
    Until {
        times: FieldId,
        mark: Option<String>,
        body: Vec<LayoutItem>,
    },
    /// A line that starts with one of the words of `selector`, which decides what follows.
    OneOf {
        selector: FieldId,
        branches: Vec<Branch>,
    },
}

#[derive(Clone)]
pub struct Branch {
    pub word: String,
    pub rest: Vec<LinePart>,
}

#[derive(Clone)]
pub enum LinePart {
    Field(FieldId),
    Literal(String),
    /// `(x y)`, which a function takes as a list.
    Group(Vec<LinePart>),
    List(RepeatCount, Box<LinePart>),
}

#[derive(Clone)]
pub struct RepeatCount {
    pub expr: Expr,
    /// The count's own field, if the input does not write it, and it is decided here.
    pub unwritten: Option<FieldId>,
    /// The field that numbers the items, and its first value.
    pub index: Option<(FieldId, Expr)>,
}

impl LayoutItem {
    /// Adds the fields whose values are chosen. The number of a row is not one of them.
    pub fn add_fields(&self, fields: &mut Vec<FieldId>) {
        let (mut parts, mut items) = (Vec::new(), &[][..]);
        match self {
            Self::Line(line) => parts.extend(line),
            Self::Repeat(_, body) => items = body,
            Self::Until { times, body, .. } => {
                fields.push(*times);
                items = body;
            }
            Self::OneOf { branches, .. } => parts.extend(branches.iter().flat_map(|it| &it.rest)),
        }
        parts.into_iter().for_each(|part| part.add_fields(fields));
        items.iter().for_each(|item| item.add_fields(fields));
    }
}

impl LinePart {
    fn add_fields(&self, fields: &mut Vec<FieldId>) {
        match self {
            Self::Field(field) if !fields.contains(field) => fields.push(*field),
            Self::Field(_) | Self::Literal(_) => {}
            Self::Group(parts) => parts.iter().for_each(|part| part.add_fields(fields)),
            Self::List(count, item) => {
                fields.extend(count.unwritten);
                item.add_fields(fields);
            }
        }
    }
}

/// A loop around a field.
#[derive(Clone)]
pub struct EnclosingLoop {
    pub count: Expr,
    pub kind: LoopKind,
    /// Fields from this one on get new values in each pass.
    pub first_inside: FieldId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LoopKind {
    /// `n lines:` or `a[n]`. A rule may span two of these, as the rows and columns of a grid.
    List,
    /// `t times:`.
    Cases,
    Until,
    /// A branch of `one of:`, which is taken an unknown number of times.
    Branch,
}

/// A line of the text that is not blank.
pub struct TextLine<'a> {
    pub number: usize,
    pub text: &'a str,
    pub indent: usize,
    pub tokens: Vec<TextToken>,
}

impl TextLine<'_> {
    pub fn place(&self) -> String {
        format!("line {}, `{}`", self.number, crate::ui::printable(self.text.trim().as_bytes(), 60))
    }
}

/// The fields that the layout has declared.
#[derive(Clone, Default)]
pub struct Fields {
    pub schema: Schema,
    by_name: HashMap<String, FieldId>,
    /// The loops around each field, the outermost first.
    pub loops: HashMap<FieldId, Vec<EnclosingLoop>>,
    /// The counts that the input does not write.
    pub unwritten: Vec<FieldId>,
    open: Vec<EnclosingLoop>,
}

impl Fields {
    pub fn named(&self, name: &str) -> Result<FieldId> {
        self.by_name.get(name).copied().with_context(|| {
            let names = self.schema.ids().map(|id| self.schema.field(id).name.as_str());
            let alike = names.into_iter().find(|known| known.eq_ignore_ascii_case(name));
            let advice = alike.map(|alike| format!("; did you mean `{alike}`?"));
            format!("no value is called `{name}`{}", advice.unwrap_or_default())
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    fn declare(&mut self, name: &str) -> Result<FieldId> {
        // The branches of `one of:` may share a name, and with it the limits.
        if let Some(known) = self.by_name.get(name) {
            let is_in_branch = |loops: &[EnclosingLoop]| {
                loops.last().is_some_and(|it| it.kind == LoopKind::Branch)
            };
            let is_shared = is_in_branch(&self.open) && is_in_branch(&self.loops[known]);
            ensure!(is_shared, "`{name}` is already the name of another value");
            return Ok(*known);
        }
        let id = self.schema.add(name);
        self.schema.field_mut(id).effect = FieldEffect::None;
        self.by_name.insert(name.into(), id);
        self.loops.insert(id, self.open.clone());
        Ok(id)
    }

    fn declare_number(&mut self, name: &str, effect: FieldEffect) -> Result<FieldId> {
        let id = self.declare(name)?;
        let field = self.schema.field_mut(id);
        (field.domain, field.effect) = (Domain::Number, effect);
        Ok(id)
    }

    /// Parses the lines of one block, which are all indented alike.
    pub fn block(&mut self, mut lines: &[TextLine]) -> Result<Vec<LayoutItem>> {
        let mut items = Vec::new();
        while let [line, rest @ ..] = lines {
            let (body, after) =
                rest.split_at(rest.iter().take_while(|it| it.indent > line.indent).count());
            items.push(self.item(line, body)?);
            lines = after;
        }
        Ok(items)
    }

    fn item(&mut self, line: &TextLine, body: &[TextLine]) -> Result<LayoutItem> {
        let Some(colon) = line.tokens.iter().position(|token| token.is(":")) else {
            if let Some(indented) = body.first() {
                bail!("{}: it is indented, but the line above has no `:`", indented.place());
            }
            return self.line(TokenCursor(&line.tokens)).with_context(|| line.place());
        };
        let (head, inline) =
            (TokenCursor(&line.tokens[..colon]), TokenCursor(&line.tokens[colon + 1..]));
        let outside = self.open.len();
        let mut item = self.head(head).with_context(|| line.place())?;
        let is_inline = !inline.0.is_empty();
        ensure!(self.open.len() < DEEPEST, "{}: blocks may be {DEEPEST} deep", line.place());
        ensure!(
            is_inline == body.is_empty(),
            "{}: put what is repeated either after the `:`, or on indented lines below",
            line.place()
        );
        match &mut item {
            LayoutItem::OneOf { selector, branches } => {
                ensure!(!is_inline, "{}: put each kind of line on an indented line", line.place());
                for line in body {
                    let branch = self.branch(TokenCursor(&line.tokens), branches);
                    branches.push(branch.with_context(|| line.place())?);
                }
                let words = branches.iter().map(|branch| branch.word.clone()).collect();
                self.schema.field_mut(*selector).domain = Domain::OneOf(words);
            }
            LayoutItem::Repeat(_, items) | LayoutItem::Until { body: items, .. } if is_inline => {
                items.push(self.line(inline).with_context(|| line.place())?);
            }
            LayoutItem::Repeat(_, items) | LayoutItem::Until { body: items, .. } => {
                *items = self.block(body)?
            }
            LayoutItem::Line(_) => {}
        }
        self.open.truncate(outside);
        Ok(item)
    }

    /// Parses what stands before a colon, and opens its loop.
    fn head(&mut self, mut tokens: TokenCursor) -> Result<LayoutItem> {
        if tokens.eat("one of") {
            let selector = self.declare(&format!("the first word ({})", self.by_name.len()))?;
            self.enter(Expr::Number(1), LoopKind::Branch, selector);
            return tokens
                .require_end()
                .map(|()| LayoutItem::OneOf { selector, branches: Vec::new() });
        }
        if tokens.0.iter().any(|token| token.is("until")) {
            return self.until(tokens);
        }
        let first_inside = self.next_id();
        let count = self.count(&mut tokens)?;
        let kind = match () {
            () if tokens.eat("lines") => LoopKind::List,
            () if tokens.eat("times") => LoopKind::Cases,
            () => return tokens.expected("`lines` or `times`"),
        };
        if let (LoopKind::Cases, Expr::Field(times)) = (kind, &count.expr) {
            self.schema.field_mut(*times).counts_cases = true;
        }
        self.enter(count.expr.clone(), kind, first_inside);
        tokens.require_end().map(|()| LayoutItem::Repeat(count, Vec::new()))
    }

    fn until(&mut self, mut tokens: TokenCursor) -> Result<LayoutItem> {
        let name = if tokens.eat("until") {
            format!("the number of items ({})", self.by_name.len())
        } else {
            let name = tokens.name()?.into();
            tokens.require("times until").map(|()| name)?
        };
        let times = self.declare_number(&name, FieldEffect::Size)?;
        self.schema.field_mut(times).counts_cases = true;
        self.enter(Expr::Field(times), LoopKind::Until, self.next_id());
        let mark = if tokens.eat("the end") {
            None
        } else {
            let words = Vec::from_iter(std::iter::from_fn(|| tokens.literal())).join(" ");
            let words = Vec::from_iter(words.split_whitespace()).join(" ");
            if words.is_empty() {
                return tokens.expected("`the end`, or a closing line such as `0 0` or `\"END\"`");
            }
            Some(words)
        };
        tokens.require_end().map(|()| LayoutItem::Until { times, mark, body: Vec::new() })
    }

    fn branch(&mut self, mut tokens: TokenCursor, earlier: &[Branch]) -> Result<Branch> {
        let Some(word) = tokens.literal() else {
            return tokens.expected("the number, or the word in quotes, that starts such a line");
        };
        ensure!(earlier.iter().all(|it| it.word != word), "another line starts with `{word}` too");
        let rest = self.parts(&mut tokens)?;
        tokens.require_end().map(|()| Branch { word, rest })
    }

    fn enter(&mut self, count: Expr, kind: LoopKind, first_inside: FieldId) {
        self.open.push(EnclosingLoop { count, kind, first_inside });
    }

    fn next_id(&self) -> FieldId {
        FieldId(self.schema.ids().count())
    }

    /// Parses `n - 1`, `i = 2..n`, or a new name for a count that the input does not write.
    fn count(&mut self, tokens: &mut TokenCursor) -> Result<RepeatCount> {
        let (mut unwritten, mut index) = (None, None);
        let expr = match tokens.0 {
            [TextToken::Name(name), TextToken::Sign("="), rest @ ..] => {
                tokens.0 = rest;
                let first = tokens.expr(&mut |name| self.named(name))?;
                tokens.require("..")?;
                let last = tokens.expr(&mut |name| self.named(name))?;
                index = Some((self.declare_number(name, FieldEffect::None)?, first.clone()));
                match first {
                    Expr::Number(first) => last.plus(1 - first),
                    first => (last - first).plus(1),
                }
            }
            [TextToken::Name(name), TextToken::Sign("]"), ..] if !self.has(name) => {
                tokens.skip();
                let field = self.declare_number(name, FieldEffect::Size)?;
                self.unwritten.push(field);
                Expr::Field(*unwritten.insert(field))
            }
            _ => tokens.expr(&mut |name| self.named(name))?,
        };
        ensure!(
            !matches!(expr, Expr::Fraction(_) | Expr::Number(..0)),
            "a count must be 0, 1, 2, …"
        );
        for id in expr.fields().into_iter().filter(|id| *id == id.owner()) {
            let field = self.schema.field_mut(id);
            (field.domain, field.effect) = (Domain::Number, FieldEffect::Size);
        }
        Ok(RepeatCount { expr, unwritten, index })
    }

    fn line(&mut self, mut tokens: TokenCursor) -> Result<LayoutItem> {
        let parts = if tokens.eat("empty line") { Vec::new() } else { self.parts(&mut tokens)? };
        tokens.require_end().map(|()| LayoutItem::Line(parts))
    }

    fn parts(&mut self, tokens: &mut TokenCursor) -> Result<Vec<LinePart>> {
        let mut parts = Vec::new();
        while tokens.peek().is_some_and(|token| !token.is(")")) {
            parts.push(self.part(tokens)?);
            tokens.eat(",");
        }
        Ok(parts)
    }

    /// The counts in brackets are parsed first, since they are decided before the values.
    fn part(&mut self, tokens: &mut TokenCursor) -> Result<LinePart> {
        if let Some(literal) = tokens.literal() {
            return Ok(LinePart::Literal(literal));
        }
        let (mut inner, outside) = (*tokens, self.open.len());
        let mut depth = 0;
        loop {
            depth += i32::from(tokens.peek().is_some_and(|token| token.is("(")));
            depth -= i32::from(tokens.peek().is_some_and(|token| token.is(")")));
            tokens.skip();
            if depth <= 0 || tokens.0.is_empty() {
                break;
            }
        }
        let mut counts = Vec::new();
        while tokens.eat("[") {
            let first_inside = self.next_id();
            let count = self.count(tokens)?;
            tokens.require("]")?;
            self.enter(count.expr.clone(), LoopKind::List, first_inside);
            counts.push(count);
        }
        let item = if inner.eat("(") {
            let parts = self.parts(&mut inner)?;
            ensure!(!parts.is_empty(), "the brackets hold no value");
            inner.require(")").map(|()| LinePart::Group(parts))?
        } else {
            LinePart::Field(self.declare(inner.name()?)?)
        };
        self.open.truncate(outside);
        Ok(counts.into_iter().rev().fold(item, |item, count| LinePart::List(count, Box::new(item))))
    }
}
