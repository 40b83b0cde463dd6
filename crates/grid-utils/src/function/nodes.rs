//! Linked lists and binary trees as arguments and results, written as LeetCode writes them.
//!
//! The node types belong to the solver's crate, because solutions implement traits for them. This
//! module reaches them through [`ListLinks`] and [`TreeLinks`].

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::argument::Argument;
use super::arguments::Layout;
use super::returned::Returned;
use crate::{Parsed, Scanner};

/// The fields of a linked list's node.
pub trait ListLinks: Sized {
    fn from_parts(value: i32, next: Option<Box<Self>>) -> Self;

    fn value(&self) -> i32;

    fn next(&self) -> Option<&Self>;
}

/// The fields of a binary tree's node.
pub trait TreeLinks: Sized {
    fn leaf(value: i32) -> Self;

    fn value(&self) -> i32;

    /// The left child, and then the right one.
    fn children(&mut self) -> [&mut Tree<Self>; 2];
}

pub type Tree<Node> = Option<Rc<RefCell<Node>>>;

/// A list is written as an array, `[1,2,3]`.
impl<Node: ListLinks> Argument for Option<Box<Node>> {
    const IS_LIST: bool = true;

    fn read(scanner: &mut Scanner, _: Layout) -> Parsed<Self> {
        let values = Vec::<i32>::read(scanner, Layout::Brackets)?;
        let prepend = |next, value| Some(Box::new(Node::from_parts(value, next)));
        Ok(values.into_iter().rev().fold(None, prepend))
    }
}

impl<Node: ListLinks> Returned for Option<Box<Node>> {
    fn write_json(&self, json: &mut String) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.next());
        Vec::from_iter(nodes.map(Node::value)).write_json(json);
    }
}

/// A tree is written level by level, with `null` for each missing child: `[1,null,2,3]`.
impl<Node: TreeLinks> Argument for Tree<Node> {
    const IS_LIST: bool = true;

    fn read(scanner: &mut Scanner, _: Layout) -> Parsed<Self> {
        let mut root = None;
        // The places that the next items fill, each as a node and the side of its child.
        let mut places = VecDeque::<(Rc<RefCell<Node>>, usize)>::new();
        let mut is_first = true;
        scanner.list(usize::MAX, |scanner| {
            let (place, is_root) = (places.pop_front(), std::mem::take(&mut is_first));
            if scanner.eat("null") {
                return Ok(());
            }
            if place.is_none() && !is_root {
                return Err(scanner.error("the end of the tree, since no node lacks a child"));
            }
            let value = scanner.int("`null` or an integer", i32::MIN..=i32::MAX)?;
            let node = Rc::new(RefCell::new(Node::leaf(value)));
            places.extend([0, 1].map(|side| (node.clone(), side)));
            match place {
                Some((parent, side)) => *parent.borrow_mut().children()[side] = Some(node),
                None => root = Some(node),
            }
            Ok(())
        })?;
        Ok(root)
    }
}

impl<Node: TreeLinks> Returned for Tree<Node> {
    fn write_json(&self, json: &mut String) {
        let item =
            |link: Tree<Node>| link.map_or("null".into(), |it| it.borrow().value().to_string());
        let mut items = Vec::from_iter(level_order(self).map(item));
        while items.last().is_some_and(|item| item == "null") {
            items.pop();
        }
        *json += &format!("[{}]", items.join(","));
    }
}

/// The root and then both links of each node, level by level.
fn level_order<Node: TreeLinks>(root: &Tree<Node>) -> impl Iterator<Item = Tree<Node>> {
    let mut queue = VecDeque::from([root.clone()]);
    std::iter::from_fn(move || {
        let link = queue.pop_front()?;
        if let Some(node) = &link {
            queue.extend(node.borrow_mut().children().map(|child| child.clone()));
        }
        Some(link)
    })
}

/// An argument that follows a tree and has the same type. The examples either write it out, or
/// give one number, as in `root = [3,5,1], p = 5`.
pub enum Subtree<Node> {
    Whole(Tree<Node>),
    /// The node of the first tree that has this value.
    At(i32),
}

impl<Node: TreeLinks> Argument for Subtree<Node> {
    fn read(scanner: &mut Scanner, layout: Layout) -> Parsed<Self> {
        if scanner.next_is("[") {
            return Tree::read(scanner, layout).map(Self::Whole);
        }
        scanner.int("`[` or a node's value", i32::MIN..=i32::MAX).map(Self::At)
    }
}

/// The tree that `argument` stands for. It panics if that is a value which `root` does not hold.
pub fn subtree<Node: TreeLinks>(root: &Tree<Node>, argument: Subtree<Node>) -> Tree<Node> {
    match argument {
        Subtree::Whole(tree) => tree,
        Subtree::At(value) => {
            let node = level_order(root).flatten().find(|node| node.borrow().value() == value);
            assert!(node.is_some(), "the input names the node {value}, which its tree lacks");
            node
        }
    }
}
