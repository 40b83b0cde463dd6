//! Binds an `input` text to what only LeetCode has: trees, their nodes, and lists of calls.
//!
//! The text describes the [flat](crate::inputs::flat) form of each.

use anyhow::{Context, Result, bail};

use super::InputText;
use super::layout::{LayoutItem, LinePart};
use crate::function::leetcode::{Class, first_tree};
use crate::function::{NODE_VALUE, Parameter, Type};
use crate::inputs::engine::ValueForm;
use crate::inputs::schema::{Domain, Expr, FieldEffect};

const EXPECTED_TREE: &str =
    "write a tree as the list of its values from left to right, as in `root[n]`";
const EXPECTED_CALLS: &str = "after the constructor's arguments, write `calls times until the end:` \
    above `one of:`, with a line such as `\"put\" key value` for each method";

impl InputText {
    /// The layout is the constructor's arguments, and then a loop over `one of:` the methods.
    pub(super) fn bind_class(&mut self, class: &Class) -> Result<()> {
        let mut items = self.items.clone();
        let Some(LayoutItem::Until { times, mark: None, mut body }) = items.pop() else {
            bail!(EXPECTED_CALLS)
        };
        let [LayoutItem::OneOf { selector, branches }] = &mut body[..] else {
            bail!(EXPECTED_CALLS)
        };
        let constructor = &class.constructor;
        let first_line = self.bind_arguments(
            Self::arguments_in(&items)?,
            &constructor.name,
            &constructor.parameters,
        )?;
        self.forms.insert(*selector, ValueForm::Quoted);
        for branch in branches {
            let (method, parts) = (class.method(&branch.word)?, std::mem::take(&mut branch.rest));
            let arguments = self.bind_arguments(parts, &method.name, &method.parameters);
            branch.rest = vec![arguments.with_context(|| format!("the call \"{}\"", branch.word))?];
        }
        self.items =
            vec![LayoutItem::Line(vec![first_line]), LayoutItem::Until { times, mark: None, body }];
        Ok(())
    }

    /// Binds the list of a tree's values, and adds a field for the rank of each node.
    pub(super) fn bind_tree(&mut self, tree: &LinePart) -> Result<()> {
        match tree {
            LinePart::List(_, node) => self.bind_tree_node(node),
            LinePart::Group(nodes) => nodes.iter().try_for_each(|node| self.bind_tree_node(node)),
            LinePart::Field(_) | LinePart::Literal(_) => bail!(EXPECTED_TREE),
        }
    }

    fn bind_tree_node(&mut self, node: &LinePart) -> Result<()> {
        let &LinePart::Field(value) = node else { bail!(EXPECTED_TREE) };
        let schema = &mut self.fields.schema;
        let rank = schema.add(&format!("the shape of {}", schema.field(value).name));
        (schema.field_mut(rank).domain, schema.field_mut(rank).effect) =
            (Domain::Number, FieldEffect::None);
        self.ranks.insert(value, rank);
        self.bind_part(node, &NODE_VALUE)
    }

    /// An argument that names a node is an index into the values of the first tree.
    pub(super) fn limit_node_indices(&mut self, parts: &[LinePart], parameters: &[Parameter]) {
        let Some(LinePart::List(nodes, _)) = first_tree(parameters).map(|at| &parts[at]) else {
            return;
        };
        for (part, parameter) in parts.iter().zip(parameters) {
            if let (&LinePart::Field(index), Type::Subtree) = (part, &parameter.ty) {
                let index = self.fields.schema.field_mut(index);
                index.lows.push(Expr::Number(0).into());
                index.highs.push(nodes.expr.clone().plus(-1).into());
            }
        }
    }
}
