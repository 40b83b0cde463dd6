//! LeetCode's inputs in the flat form that the engine invents and learns from.
//!
//! | on the site | flat |
//! | --- | --- |
//! | the tree `[2,1,3]` | its values from left to right, `[1,2,3]` |
//! | the node `3` of that tree | its index among those values, `2` |
//! | the calls `[["Cache","get"],[[2],[7]]]` | a line for each call: `[2]`, then `"get"[7]` |
//!
//! So the rules for lists serve trees too, and a search tree is one whose values are increasing.
//! The shape of an invented tree comes from a [rank](RANK_MARK) beside each value.

use std::collections::VecDeque;

use crate::function::leetcode::{Class, first_tree};
use crate::function::{NODE_VALUE, Parameter, Signature, Type, Value};

/// It stands between an invented node's value and its rank, as in `7@2`. The node with the lowest
/// rank is the root, and so on to its left and to its right. Any ranks give a tree, so shrinking
/// may remove nodes and lower ranks freely.
pub const RANK_MARK: &str = "@";

/// The flat form of a function's `arguments`. It has none if they do not fit the signature.
pub fn flatten(signature: &Signature, arguments: &[Value]) -> Option<String> {
    let Some(class) = signature.class() else {
        return Some(format!("{}\n", flat_arguments(&signature.parameters, arguments)?));
    };
    let mut text = String::new();
    for (index, call) in class.calls(arguments).ok()?.iter().enumerate() {
        text.extend((index > 0).then(|| Value::Text(call.name.into()).to_string()));
        text += &format!("{}\n", flat_arguments(&call.method.parameters, &call.arguments)?);
    }
    Some(text)
}

/// The input that an invented `flat` one stands for. It has none if it names a node whose value
/// another node has too.
pub fn restore(signature: &Signature, flat: &str) -> Option<String> {
    let input = match signature.class() {
        None => restored_arguments(&signature.parameters, Value::parse(flat)?.items())?,
        Some(class) => restored_calls(class, flat)?,
    };
    Some(format!("{input}\n"))
}

/// A call as the flat form has it.
pub struct FlatCall {
    /// The constructor's call has none.
    pub name: Option<String>,
    pub arguments: Vec<Value>,
}

pub fn calls(flat: &str) -> Option<Vec<FlatCall>> {
    let call = |mut line: &str| match Value::read(&mut line).ok()? {
        Value::Text(name) => {
            Some(FlatCall { name: Some(name), arguments: Value::parse(line)?.items().into() })
        }
        arguments => Some(FlatCall { name: None, arguments: arguments.items().into() }),
    };
    flat.lines().map(call).collect()
}

fn restored_calls(class: &Class, flat: &str) -> Option<Value> {
    let (mut names, mut lists) = (Vec::new(), Vec::new());
    for FlatCall { name, arguments } in calls(flat)? {
        let method = name.as_ref().map_or(Some(&class.constructor), |it| class.method(it).ok())?;
        lists.push(restored_arguments(&method.parameters, &arguments)?);
        names.push(Value::Text(name.unwrap_or_else(|| method.name.clone())));
    }
    Some(Value::List(vec![Value::List(names), Value::List(lists)]))
}

fn flat_arguments(parameters: &[Parameter], arguments: &[Value]) -> Option<Value> {
    let mut flat = Vec::<Value>::new();
    for (parameter, argument) in parameters.iter().zip(arguments) {
        flat.push(match parameter.ty.fit(argument).ok()? {
            node @ Value::Word(_) if parameter.ty == Type::Subtree => {
                let values = flat[first_tree(parameters)?].items();
                Value::word(values.iter().position(|value| *value == node)?)
            }
            _ => with_trees(&parameter.ty, argument, |items| Tree::of_levels(items).in_order()),
        });
    }
    Some(Value::List(flat))
}

fn restored_arguments(parameters: &[Parameter], flat: &[Value]) -> Option<Value> {
    let restored = |(parameter, argument): (&Parameter, &Value)| match argument {
        Value::Word(index) if parameter.ty == Type::Subtree => {
            let values = Tree::of_ranks(flat[first_tree(parameters)?].items()).in_order();
            let node = values.get(index.parse::<usize>().ok()?)?;
            (values.iter().filter(|&value| value == node).count() == 1).then(|| node.clone())
        }
        _ => Some(with_trees(&parameter.ty, argument, |items| Tree::of_ranks(items).levels())),
    };
    parameters.iter().zip(flat).map(restored).collect::<Option<_>>().map(Value::List)
}

/// The type that the flat form has in place of `ty`. An `example` tells a node from a whole tree.
pub fn type_of(ty: &Type, example: Option<&Value>) -> Type {
    match (ty, example) {
        (Type::Subtree, Some(Value::Word(_))) => NODE_VALUE,
        (Type::LinkedList | Type::Tree | Type::Subtree, _) => Type::list(NODE_VALUE, None),
        (Type::List { item, length }, _) => Type::list(type_of(item, None), *length),
        _ => ty.clone(),
    }
}

/// `value` with the items of each tree in it rewritten.
fn with_trees(ty: &Type, value: &Value, rewrite: fn(&[Value]) -> Vec<Value>) -> Value {
    match ty {
        Type::Tree | Type::Subtree => Value::List(rewrite(value.items())),
        Type::List { item, .. } if *ty.scalar() == Type::Tree => {
            Value::List(value.items().iter().map(|it| with_trees(item, it, rewrite)).collect())
        }
        _ => value.clone(),
    }
}

/// A binary tree whose links are indices, so that no depth overflows the stack.
#[derive(Default)]
struct Tree {
    root: Option<usize>,
    nodes: Vec<Node>,
}

struct Node {
    value: Value,
    /// The left one, and then the right one.
    children: [Option<usize>; 2],
}

impl Tree {
    /// Reads the site's form, in which each item after the root fills the next open link.
    fn of_levels(items: &[Value]) -> Self {
        let mut tree = Self::default();
        for (place, item) in items.iter().enumerate().filter(|(_, item)| !item.is_null()) {
            let index = Some(tree.nodes.len());
            match place.checked_sub(1) {
                Some(link) => tree.nodes[link / 2].children[link % 2] = index,
                None => tree.root = index,
            }
            tree.nodes.push(Node { value: item.clone(), children: [None; 2] });
        }
        tree
    }

    /// Builds the Cartesian tree of `items` such as `7@2`, which are in order from left to right.
    fn of_ranks(items: &[Value]) -> Self {
        let mut nodes = Vec::<Node>::new();
        // The path from the root to the rightmost node so far, as ranks and indices.
        let mut right_edge = Vec::<(_, usize)>::new();
        for (index, item) in items.iter().enumerate() {
            let text = item.to_string();
            let (value, rank) = text.split_once(RANK_MARK).unwrap_or((&text, ""));
            // Among equal ranks, this order gives a balanced tree.
            let rank =
                (rank.parse().unwrap_or(0_u64), std::cmp::Reverse((index + 1).trailing_zeros()));
            let mut left = None;
            while let Some((_, below)) = right_edge.pop_if(|(other, _)| *other > rank) {
                left = Some(below);
            }
            if let Some(&(_, parent)) = right_edge.last() {
                nodes[parent].children[1] = Some(index);
            }
            nodes.push(Node { value: Value::word(value), children: [left, None] });
            right_edge.push((rank, index));
        }
        Self { root: right_edge.first().map(|&(_, root)| root), nodes }
    }

    fn in_order(&self) -> Vec<Value> {
        let (mut values, mut waiting, mut next) = (Vec::new(), Vec::new(), self.root);
        loop {
            while let Some(index) = next {
                waiting.push(&self.nodes[index]);
                next = self.nodes[index].children[0];
            }
            let Some(node) = waiting.pop() else { return values };
            values.push(node.value.clone());
            next = node.children[1];
        }
    }

    fn levels(&self) -> Vec<Value> {
        let (mut items, mut links) = (Vec::new(), VecDeque::from([self.root]));
        while let Some(link) = links.pop_front() {
            let node = link.map(|index| &self.nodes[index]);
            items.push(node.map_or_else(|| Value::word("null"), |node| node.value.clone()));
            links.extend(node.into_iter().flat_map(|node| node.children));
        }
        while items.pop_if(|item| item.is_null()).is_some() {}
        items
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn items(text: &str) -> Vec<Value> {
        Value::parse(text).unwrap().items().into()
    }

    #[test]
    fn a_tree_is_flattened_from_left_to_right() {
        let tree = Tree::of_levels(&items("[5,3,6,null,4,null,8,null,null,7]"));
        assert_eq!(tree.in_order(), items("[3,4,5,6,7,8]"));
    }

    #[test]
    fn equal_ranks_give_a_balanced_tree() {
        let tree = Tree::of_ranks(&items("[1@0,2@0,3@0,4@0,5@0,6@0,7@0]"));
        assert_eq!(tree.levels(), items("[4,2,6,1,3,5,7]"));
    }

    #[test]
    fn ranks_reach_each_of_the_42_shapes_of_five_nodes_and_keep_the_order() {
        let mut shapes = BTreeSet::new();
        for ranks in 0..5_u32.pow(5) {
            let node = |index| Value::word(format!("{index}@{}", ranks / 5_u32.pow(index) % 5));
            let levels = Tree::of_ranks(&Vec::from_iter((0..5).map(node))).levels();
            assert_eq!(Tree::of_levels(&levels).in_order(), items("[0,1,2,3,4]"));
            shapes.insert(Value::List(levels).to_string());
        }
        assert_eq!(shapes.len(), 42);
    }
}
