//! The types that a judge's function can take and return.

use std::fmt;

use anyhow::{Result, bail, ensure};

use super::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Int {
        /// Its name in Rust.
        name: &'static str,
        min: i128,
        max: u128,
    },
    Float,
    Bool,
    Char,
    String,
    List {
        item: Box<Type>,
        /// The `N` of `[T; N]`, where that is a literal.
        length: Option<usize>,
    },
    /// LeetCode's linked list of `i32`, which is written as an array.
    LinkedList,
    /// LeetCode's binary tree of `i32`. It is written level by level, with `null` for no child.
    Tree,
    /// A tree, or just a number for the node of another tree that has this value.
    Subtree,
    /// Any JSON value but an object, for where the type varies or is not known yet.
    Any,
}

/// What each node of a linked list or a tree holds.
pub const NODE_VALUE: Type =
    Type::Int { name: "i32", min: i32::MIN as i128, max: i32::MAX as u128 };

impl Type {
    /// The type that Rust calls `name`, unless that is a list or no judge's type.
    pub fn named(name: &str) -> Option<Self> {
        macro_rules! integers {
            ($($int:ident)*) => {
                [$(Self::Int { name: stringify!($int), min: $int::MIN as i128, max: $int::MAX as u128 }),*]
            };
        }
        match name {
            "f32" | "f64" => Some(Self::Float),
            "bool" => Some(Self::Bool),
            "char" => Some(Self::Char),
            "String" | "str" => Some(Self::String),
            _ => integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize)
                .into_iter()
                .find(|integer| integer.to_string() == name),
        }
    }

    pub fn list(item: Self, length: Option<usize>) -> Self {
        Self::List { item: Box::new(item), length }
    }

    /// The type inside all of its lists.
    pub fn scalar(&self) -> &Self {
        match self {
            Self::List { item, .. } => item.scalar(),
            scalar => scalar,
        }
    }

    /// How many lists are around its [`scalar`](Self::scalar).
    pub fn depth(&self) -> usize {
        match self {
            Self::List { item, .. } => item.depth() + 1,
            _ => 0,
        }
    }

    /// `value` in the one spelling that each value of this type has, if it is of this type.
    pub fn fit(&self, value: &Value) -> Result<Value> {
        let fitted = match (self, value) {
            (Self::List { item, length }, Value::List(items)) => {
                let (found, length) = (items.len(), length.unwrap_or(items.len()));
                ensure!(
                    found == length,
                    "expected {length} items, found {found} in {}",
                    value.brief()
                );
                Some(Value::List(items.iter().map(|value| item.fit(value)).collect::<Result<_>>()?))
            }
            (&Self::Int { min, max, .. }, Value::Word(word)) => match word.parse::<u128>() {
                Ok(number) => (number <= max).then(|| Value::word(number)),
                Err(_) => {
                    word.parse::<i128>().ok().filter(|&number| number >= min).map(Value::word)
                }
            },
            // Adding zero turns -0 into 0, which it equals.
            (Self::Float, Value::Word(word)) => {
                word.parse::<f64>().ok().filter(|x| x.is_finite()).map(|x| Value::word(x + 0.0))
            }
            (Self::Bool, Value::Word(word)) => {
                word.to_lowercase().parse::<bool>().ok().map(Value::word)
            }
            (Self::Char, Value::Text(text)) if text.chars().count() == 1 => Some(value.clone()),
            (Self::String | Self::Any, Value::Text(_)) => Some(value.clone()),
            (Self::LinkedList, Value::List(_)) => Some(Self::list(NODE_VALUE, None).fit(value)?),
            (Self::Tree | Self::Subtree, Value::List(items)) => Some(fit_tree(items)?),
            (Self::Subtree, _) if value.is_null() => Some(Value::List(Vec::new())),
            (Self::Subtree, _) => NODE_VALUE.fit(value).ok(),
            (Self::Any, Value::List(_)) => Some(Self::list(Self::Any, None).fit(value)?),
            (Self::Any, _) if value.is_null() => Some(value.clone()),
            (Self::Any, _) => ["i128", "f64", "bool"]
                .into_iter()
                .find_map(|name| Self::named(name)?.fit(value).ok()),
            _ => None,
        };
        match fitted {
            Some(fitted) => Ok(fitted),
            None => bail!("expected {}, found {}", self.description(), value.brief()),
        }
    }

    fn description(&self) -> String {
        match self {
            Self::Int { name, min, max } => format!("an integer from {min} to {max} (`{name}`)"),
            Self::Float => "a number".into(),
            Self::Bool => "`true` or `false`".into(),
            Self::Char => "one character in quotes".into(),
            Self::String => "a string in quotes".into(),
            Self::List { .. } => format!("an array (`{self}`)"),
            Self::LinkedList => "an array for a linked list".into(),
            Self::Tree => "an array for a tree".into(),
            Self::Subtree => "an array for a tree, or the value of a node".into(),
            Self::Any => "a number, `true`, `false`, `null`, a string in quotes or an array".into(),
        }
    }
}

/// The tree with these `items`, without the `null`s at its end.
fn fit_tree(mut items: &[Value]) -> Result<Value> {
    while let [rest @ .., last] = items
        && last.is_null()
    {
        items = rest;
    }
    let (mut fitted, mut open_links) = (Vec::new(), 1);
    for item in items {
        ensure!(open_links > 0, "item {} of the tree has no parent", fitted.len() + 1);
        open_links += if item.is_null() { -1 } else { 1 };
        fitted.push(if item.is_null() { item.clone() } else { NODE_VALUE.fit(item)? });
    }
    Ok(Value::List(fitted))
}

/// As Rust spells it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int { name, .. } => f.write_str(name),
            Self::Float => f.write_str("f64"),
            Self::Bool => f.write_str("bool"),
            Self::Char => f.write_str("char"),
            Self::String => f.write_str("String"),
            Self::LinkedList => f.write_str("Option<Box<ListNode>>"),
            Self::Tree | Self::Subtree => f.write_str("Option<Rc<RefCell<TreeNode>>>"),
            Self::Any => f.write_str("_"),
            Self::List { item, length: None } => write!(f, "Vec<{item}>"),
            Self::List { item, length: Some(length) } => write!(f, "[{item}; {length}]"),
        }
    }
}
