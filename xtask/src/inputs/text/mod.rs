//! The `input` text of a manifest: a statement's input section, in a form that can be run.
//!
//! ```text
//! n m
//! m lines: u v cost
//!
//! 2 <= n <= 10^5
//! 1 <= u, v <= n
//! u v is a connected graph
//! ```

mod layout;
mod leetcode;
mod rules;
mod tokens;
mod walk;

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use self::layout::{Fields, LayoutItem, LinePart, LoopKind, TextLine};
use self::tokens::TokenCursor;
use super::engine::ValueForm;
use super::schema::{Domain, Expr, FieldEffect, FieldId, Limit, Schema, Span};
use crate::function::{NODE_VALUE, Parameter, Signature, Type};
use crate::ui::counted;

#[derive(Clone)]
pub struct InputText {
    items: Vec<LayoutItem>,
    fields: Fields,
    /// How a field is written, where its domain does not tell.
    forms: HashMap<FieldId, ValueForm>,
    /// The unwritten counts that are decided anew for each list.
    varying: Vec<FieldId>,
    /// Whether the values are a function's arguments, which are written as one JSON array.
    is_call: bool,
    /// For the values of each tree, the field that decides the tree's shape.
    ranks: HashMap<FieldId, FieldId>,
}

impl InputText {
    /// `signature` is that of the function that the judge calls, if it calls one.
    pub fn parse(text: &str, signature: Option<&Signature>) -> Result<Self> {
        let (rules, layout): (Vec<_>, Vec<_>) =
            lines(text)?.into_iter().partition(|line| rules::is_rule(&line.tokens));
        let mut fields = Fields::default();
        let items = fields.block(&layout)?;
        ensure!(
            !items.is_empty(),
            "it names no values; start with the input's first line, such as `n m`"
        );
        let (forms, varying, is_call) = (HashMap::new(), Vec::new(), signature.is_some());
        let mut text = Self { items, fields, forms, varying, is_call, ranks: HashMap::new() };
        signature.map_or(Ok(()), |signature| text.bind(signature))?;

        let (on_lists, others): (Vec<_>, Vec<_>) =
            rules.iter().partition(|line| rules::is_about_a_list(&line.tokens));
        for line in others.into_iter().chain(on_lists) {
            text.take_rule(TokenCursor(&line.tokens)).with_context(|| line.place())?;
        }
        text.settle_effects();
        Ok(text)
    }

    /// The limits and rules that the text states.
    pub fn schema(&self) -> &Schema {
        &self.fields.schema
    }

    /// The fields that take a value of their own, and so need limits.
    pub fn chosen_fields(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.items.iter().for_each(|item| item.add_fields(&mut fields));
        fields
    }

    /// Whether a value of `field` is text, whatever it looks like.
    pub fn is_text(&self, field: FieldId) -> bool {
        matches!(self.forms.get(&field), Some(ValueForm::Quoted | ValueForm::Line))
    }

    /// How many values of `field` make up one list: a line, a column, or a whole grid.
    fn list_length(&self, schema: &Schema, field: FieldId, is_per_line: bool) -> Option<Expr> {
        let mut loops = self.fields.loops.get(&field.owner())?.iter().rev();
        let mut length = if field == field.letters() {
            Expr::Field(field.length())
        } else {
            loops.next().filter(|it| it.kind != LoopKind::Branch)?.count.clone()
        };
        let is_alike_in_each_pass = |id: FieldId, first_inside| {
            let limits = schema.field(id);
            let is_tied = |low: &Limit| {
                limits.highs.contains(low)
                    && low.expr.fields().iter().all(|&it| it < first_inside || it == id)
            };
            let is_decided_once = self.is_unwritten(id) && !self.varying.contains(&id);
            id < first_inside || is_decided_once || limits.lows.iter().any(is_tied)
        };
        if let Some(outer) = loops.next().filter(|it| it.kind == LoopKind::List && !is_per_line)
            && length.fields().into_iter().all(|id| is_alike_in_each_pass(id, outer.first_inside))
        {
            length = outer.count.clone() * length;
        }
        Some(length)
    }

    /// Like [`Self::list_length`], but only for a list whose length is known at its start.
    pub fn counted_list_length(&self, schema: &Schema, field: FieldId) -> Option<Expr> {
        let innermost = self.fields.loops.get(&field.owner())?.last();
        let is_open_ended =
            field != field.letters() && innermost.is_some_and(|it| it.kind != LoopKind::List);
        self.list_length(schema, field, false).filter(|_| !is_open_ended)
    }

    /// Whether `field` counts rows of three or more values, such as weighted edges or cases.
    pub fn counts_wide_rows(&self, field: FieldId) -> bool {
        let innermost = self.fields.loops.values().filter_map(|loops| loops.last());
        let starts = Vec::from_iter(
            innermost.filter(|it| it.count == Expr::Field(field)).map(|it| it.first_inside),
        );
        starts.iter().any(|start| starts.iter().filter(|it| *it == start).count() >= 3)
    }

    /// Whether `field` is a count that the input does not write.
    pub fn is_unwritten(&self, field: FieldId) -> bool {
        self.fields.unwritten.contains(&field)
    }

    /// Checks the layout against the function's arguments, which tell how each value is written.
    fn bind(&mut self, signature: &Signature) -> Result<()> {
        if let Some(class) = signature.class() {
            return self.bind_class(class);
        }
        let arguments = Self::arguments_in(&self.items)?;
        let array = self.bind_arguments(arguments, &signature.function, &signature.parameters)?;
        self.items = vec![LayoutItem::Line(vec![array])];
        Ok(())
    }

    fn arguments_in(items: &[LayoutItem]) -> Result<Vec<LinePart>> {
        let mut arguments = Vec::new();
        for item in items {
            let LayoutItem::Line(parts) = item else {
                bail!(
                    "a function's input has no lines to repeat; write a list as `a[n]` or `(u v)[m]`"
                )
            };
            arguments.extend(parts.iter().cloned());
        }
        Ok(arguments)
    }

    /// Returns the array that holds the `arguments` of one call.
    fn bind_arguments(
        &mut self,
        arguments: Vec<LinePart>,
        function: &str,
        parameters: &[Parameter],
    ) -> Result<LinePart> {
        ensure!(
            arguments.len() == parameters.len(),
            "it has {}, but `{function}` takes {}: {}",
            counted(arguments.len(), "argument"),
            parameters.len(),
            Vec::from_iter(parameters.iter().map(|parameter| parameter.name.as_str())).join(", ")
        );
        for (part, parameter) in arguments.iter().zip(parameters) {
            let (name, ty) = (&parameter.name, &parameter.ty);
            self.bind_part(part, ty)
                .with_context(|| format!("the argument `{name}` is a `{ty}`"))?;
        }
        self.limit_node_indices(&arguments, parameters);
        Ok(LinePart::Group(arguments))
    }

    fn bind_part(&mut self, part: &LinePart, ty: &Type) -> Result<()> {
        let field = match (part, ty) {
            (LinePart::Field(_), Type::Subtree) => return self.bind_part(part, &NODE_VALUE),
            (_, Type::Tree | Type::Subtree) => return self.bind_tree(part),
            (_, Type::LinkedList) => return self.bind_part(part, &Type::list(NODE_VALUE, None)),
            (LinePart::List(_, part), Type::List { item, .. }) => {
                return self.bind_part(part, item);
            }
            (LinePart::Group(parts), Type::List { item, .. }) => {
                return parts.iter().try_for_each(|part| self.bind_part(part, item));
            }
            (_, Type::List { .. }) => {
                bail!("write a list with its length, as in `a[n]` or `(u v)[m]`")
            }
            (LinePart::List(..) | LinePart::Group(_), _) => {
                bail!("the text has a list too many for it")
            }
            (LinePart::Literal(_), _) => return Ok(()),
            (LinePart::Field(field), _) => *field,
        };
        let form = match *ty {
            Type::Int { min, max, .. } => ValueForm::Number(
                Span::ALL.intersect(Span::new(min, max.try_into().unwrap_or(i128::MAX))),
            ),
            Type::Float => ValueForm::Number(Span::ALL),
            Type::Bool => ValueForm::Bare,
            _ => ValueForm::Quoted,
        };
        self.forms.insert(field, form);
        match ty {
            Type::Int { .. } | Type::Float => self.settle(field, Domain::Number),
            Type::Bool => self.settle(field, Domain::OneOf(vec!["false".into(), "true".into()])),
            Type::Char => {
                self.fields.schema.field_mut(field.length()).fix_to(Expr::Number(1));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// A value that a size cannot go below is a size too. One that limits a list's values is a bound.
    pub fn settle_effects_in(&self, schema: &mut Schema) {
        let depth = |id: FieldId| self.fields.loops.get(&id.owner()).map_or(0, Vec::len);
        for id in Vec::from_iter(schema.ids()).into_iter().rev() {
            let field = schema.field(id).clone();
            for source in field.lows.iter().flat_map(|limit| limit.expr.fields()) {
                if field.effect == FieldEffect::Size {
                    schema.field_mut(source).effect = FieldEffect::Size;
                }
            }
            for source in field.highs.iter().flat_map(|limit| limit.expr.fields()) {
                let is_outer = depth(source) < depth(id) || field.effect == FieldEffect::Size;
                if is_outer && schema.field(source).effect == FieldEffect::None {
                    schema.field_mut(source).effect = FieldEffect::Bound;
                }
            }
        }
    }

    fn settle_effects(&mut self) {
        let mut schema = self.schema().clone();
        self.settle_effects_in(&mut schema);
        self.fields.schema = schema;
    }
}

fn lines(text: &str) -> Result<Vec<TextLine<'_>>> {
    let mut lines = Vec::new();
    for (index, text) in text.lines().enumerate() {
        let indent = text.chars().take_while(|it| it.is_whitespace()).count();
        let mut line = TextLine { number: index + 1, text, indent, tokens: Vec::new() };
        line.tokens = tokens::split(text).with_context(|| line.place())?;
        lines.extend((!line.tokens.is_empty()).then_some(line));
    }
    Ok(lines)
}
