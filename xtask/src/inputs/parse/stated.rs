//! The reads of grid-utils that state a rule, and the rules that they stand for.

use crate::inputs::schema::{
    Claim, Expr, FieldId, InputRule, ListClaim, Schema, Shape, SortOrder, Span, Standing,
};

/// A rule as `parse` has stated it, before its first value is read.
pub struct StatedRule {
    pub name: String,
    pub count: i128,
    /// The range of the values, or how often a symbol occurs.
    pub span: Span,
}

impl StatedRule {
    /// One read gives both ends of an edge.
    pub fn rules(&self, field: FieldId) -> Vec<InputRule> {
        let stated = |claim| InputRule { claim, standing: Standing::Stated };
        let count = Expr::Number(self.count);
        let simple = |is_directed| Shape::Simple { is_directed };
        let ordered = |is_strict| Shape::Ordered(SortOrder { is_strict, is_falling: false });
        let shapes = match self.name.as_str() {
            "total" => return vec![stated(Claim::Total { factors: vec![field], most: count })],
            "permutation" => vec![Shape::Permutation],
            "distinct" => vec![Shape::Distinct],
            "sorted" => vec![ordered(false)],
            "increasing" => vec![ordered(true)],
            "Tree" => vec![Shape::Tree],
            "Connected" => vec![Shape::Connected],
            "Simple" => vec![simple(false)],
            "SimpleConnected" => vec![Shape::Connected, simple(false)],
            "SimpleDirected" => vec![simple(true)],
            other => {
                let times = self.span.intersect(Span::NATURAL);
                Vec::from_iter(
                    other
                        .strip_prefix("has ")
                        .map(|symbol| Shape::Holds { symbol: symbol.into(), times }),
                )
            }
        };
        let claim = |shape: Shape| {
            let fields = vec![field; if shape.is_graph() { 2 } else { 1 }];
            Claim::List(ListClaim { fields, count: count.clone(), shape })
        };
        shapes.into_iter().map(claim).map(stated).collect()
    }
}

/// The line of `parse` that would state a rule.
pub fn read_for(schema: &Schema, claim: &Claim) -> String {
    let name = |id| schema.field(id).name.clone();
    let list = match claim {
        Claim::List(list) => list,
        Claim::Prime(id) => return format!("assume!(scanner, is_prime({}));", name(*id)),
        _ => return format!("assume!(scanner, {});", schema.show(claim)),
    };
    let (what, count) = (name(list.fields[0]), list.count.show(&name));
    let edges = |graph| {
        format!("scanner.edges(Graph::{graph}, 1..=n, {count}, |_, from, to| Ok((from, to)))")
    };
    let ints = |read| format!("scanner.{read}({what:?}, {count}, LOW..=HIGH)");
    match &list.shape {
        Shape::Tree => "scanner.tree(1..=n)".into(),
        Shape::Connected => edges("Connected"),
        Shape::Simple { is_directed } => {
            edges(if *is_directed { "SimpleDirected" } else { "Simple" })
        }
        Shape::Parents { .. } => {
            format!("(2..=n).map(|child| scanner.int({what:?}, 1..=child - 1))")
        }
        Shape::Permutation => format!("scanner.permutation({what:?}, 1..={count})"),
        Shape::Distinct if list.fields.len() == 1 && !schema.field(list.fields[0]).is_word() => {
            ints("distinct_ints")
        }
        Shape::Ordered(SortOrder { is_falling: false, .. }) => ints("sorted_ints"),
        Shape::Holds { symbol, times } if symbol.parse::<i128>().is_err() => {
            let most = usize::try_from(times.high).map_or("usize::MAX".into(), |it| it.to_string());
            let counted = format!("&[('{symbol}', {}..={most})]", times.low);
            format!("scanner.counted_char_grid({what:?}, bounds, {counted}, convert)")
        }
        _ => format!("assume!(scanner, /* {} */);", schema.show(claim)),
    }
}
