//! Infers the layout of a function's arguments: its types give the nesting, the samples the lengths.

use super::layouts::Inferred;
use crate::function::{Signature, Type, Value};
use crate::inputs::flat;

/// A number that every sample has once, such as an argument or the length of one.
struct Quantity {
    name: String,
    /// By sample.
    values: Vec<Option<usize>>,
}

#[derive(Default)]
pub struct Inference {
    quantities: Vec<Quantity>,
    pub rules: String,
    /// A name whose list could be a square or a list of tuples, with its one length.
    doubt: Option<(String, usize)>,
}

/// For each sample, the values that stand at one place in the arguments.
pub type Column<'a> = Vec<Vec<&'a Value>>;

/// Each of `samples` has one value for each argument.
pub fn infer(signature: &Signature, samples: &[Vec<Value>]) -> Inferred {
    let (mut inference, mut text) = (Inference::default(), String::new());
    for (index, parameter) in signature.parameters.iter().enumerate() {
        let name = match parameter.name.trim_start_matches('_') {
            "" => format!("argument_{}", index + 1),
            name => name.into(),
        };
        let column = Column::from_iter(samples.iter().map(|arguments| vec![&arguments[index]]));
        text += &inference.part(&name, &parameter.ty, &column);
        text.push('\n');
        if let Type::Int { .. } = parameter.ty {
            let values = column.iter().map(|values| values[0].to_string().parse().ok()).collect();
            inference.quantities.push(Quantity { name, values });
        }
    }
    let (mut rivals, mut pins) = (Vec::new(), Vec::new());
    if let Some((name, side)) = inference.doubt {
        rivals.push(text.replacen(&format!("[{name}][{name}]"), &format!("[{name}][{side}]"), 1));
        pins.push(format!("{name} = {side}"));
    }
    Inferred { text: text + &inference.rules, rivals, pins }
}

impl Inference {
    pub fn part(&mut self, name: &str, ty: &Type, column: &Column) -> String {
        let mut ty = &flat::type_of(ty, column.iter().flatten().next().copied());
        let (mut head, mut counts, mut column) =
            (name.to_owned(), Vec::<String>::new(), column.clone());
        while let Type::List { item, length } = ty {
            let lengths = Vec::from_iter(
                column.iter().map(|lists| Vec::from_iter(lists.iter().map(|it| it.items().len()))),
            );
            let mut all = lengths.iter().flatten().copied();
            let constant =
                length.or_else(|| all.next().filter(|first| all.all(|length| length == *first)));
            let known = self.known_count(&lengths);
            let is_innermost = !counts.is_empty() && item.depth() == 0;
            match (constant, &known) {
                (Some(side @ 2..=3), Some(count))
                    if is_innermost
                        && counts == [count.clone()]
                        && count.chars().all(|it| it != ' ') =>
                {
                    self.doubt = Some((count.clone(), side));
                }
                (Some(width @ 2..=6), _) if is_innermost && (width <= 3 || known.is_none()) => {
                    let names = Vec::from_iter((1..=width).map(|place| format!("{name}_{place}")));
                    head = format!("({})", names.join(" "));
                    break;
                }
                _ => {}
            }
            let suffix = ["length", "width", "depth"]
                .get(counts.len())
                .map_or(counts.len().to_string(), |it| it.to_string());
            let fixed = length.map(|length| length.to_string());
            counts.push(
                fixed
                    .or(known)
                    .unwrap_or_else(|| self.new_count(format!("{name}_{suffix}"), &lengths)),
            );
            column = column
                .iter()
                .map(|lists| lists.iter().flat_map(|list| list.items()).collect())
                .collect();
            ty = item;
        }
        counts.iter().fold(head, |text, count| format!("{text}[{count}]"))
    }

    /// An earlier quantity that is the length of each of these lists, or one more than that.
    fn known_count(&self, lengths: &[Vec<usize>]) -> Option<String> {
        let matching = |extra: usize| {
            self.quantities.iter().rev().find(|quantity| {
                let mut samples = lengths.iter().zip(&quantity.values);
                samples.all(|(lengths, value)| {
                    lengths.iter().all(|length| Some(length + extra) == *value)
                })
            })
        };
        let is_shown = lengths.iter().any(|lengths| !lengths.is_empty());
        let count = matching(0)
            .map(|it| it.name.clone())
            .or_else(|| Some(format!("{} - 1", matching(1)?.name)));
        count.filter(|_| is_shown)
    }

    fn new_count(&mut self, name: String, lengths: &[Vec<usize>]) -> String {
        if lengths.iter().any(|lengths| lengths.iter().any(|length| *length != lengths[0])) {
            self.rules += &format!("{name} varies\n");
        } else {
            let values = lengths.iter().map(|lengths| lengths.first().copied()).collect();
            self.quantities.push(Quantity { name: name.clone(), values });
        }
        name
    }
}
