//! The rules that tie values together. All three sources of inputs share this vocabulary.

use super::expr::{Expr, FieldComparison, FieldId};
use super::span::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct InputRule {
    pub claim: Claim,
    pub standing: Standing,
}

/// Why a rule is believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// The user has stated it.
    Stated,
    /// All samples obey it, and chance does not explain that.
    Evident,
    /// All samples obey it, perhaps by chance. Inputs that break it are tried too.
    Doubtful,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    List(ListClaim),
    /// It is checked whenever `last`, the last of its fields, gets a value.
    Condition {
        last: FieldId,
        comparison: FieldComparison,
    },
    Prime(FieldId),
    /// The product of `factors`, summed over the whole input, is at most `most`.
    Total {
        factors: Vec<FieldId>,
        most: Expr,
    },
}

/// A rule about a list of `count` rows, each with one value for each of `fields`.
#[derive(Clone, Debug, PartialEq)]
pub struct ListClaim {
    /// In the order of reading. A field stands here twice if it gives both ends of an edge.
    pub fields: Vec<FieldId>,
    /// It is worked out when the first value of the list is due.
    pub count: Expr,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Distinct,
    Ordered(SortOrder),
    /// Each number from the lowest of the range on, once.
    Permutation,
    /// A tree, as the parent of each vertex from the second on, which is an earlier vertex. If it
    /// `has_root`, the lowest value of the range stands first, for the vertex that has no parent.
    Parents {
        has_root: bool,
    },
    Tree,
    Connected,
    /// No loop, and no edge twice.
    Simple {
        is_directed: bool,
    },
    /// `symbol` occurs so many `times`.
    Holds {
        symbol: String,
        times: Span,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SortOrder {
    pub is_strict: bool,
    pub is_falling: bool,
}

impl SortOrder {
    /// Each order with its word in the text, the stricter first.
    pub const NAMED: [(&str, Self); 4] = [
        ("increasing", Self { is_strict: true, is_falling: false }),
        ("sorted", Self { is_strict: false, is_falling: false }),
        ("decreasing", Self { is_strict: true, is_falling: true }),
        ("non-increasing", Self { is_strict: false, is_falling: true }),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, order)| *order == self).map_or("", |(name, _)| name)
    }
}

impl Shape {
    pub fn is_graph(&self) -> bool {
        matches!(self, Self::Tree | Self::Connected | Self::Simple { .. })
    }
}

impl Claim {
    /// `None` if the comparison has no field.
    pub fn condition(comparison: FieldComparison) -> Option<Self> {
        Some(Self::Condition { last: comparison.fields().into_iter().max()?, comparison })
    }

    /// Whether it has a say in the values of `field`.
    pub fn governs(&self, field: FieldId) -> bool {
        match self {
            Self::List(ListClaim { fields, .. }) | Self::Total { factors: fields, .. } => {
                fields.contains(&field)
            }
            Self::Condition { last, .. } | Self::Prime(last) => *last == field,
        }
    }

    pub fn as_list(&self) -> Option<&ListClaim> {
        match self {
            Self::List(list) => Some(list),
            _ => None,
        }
    }
}
