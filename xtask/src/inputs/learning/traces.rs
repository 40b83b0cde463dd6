//! Ways to look through the values of the samples.

use std::collections::BTreeSet;

use crate::inputs::engine::{RecordedValue, ValueList};
use crate::inputs::schema::{Expr, FieldId, Latest};

/// The values of one input, in order.
pub type ValueTrace = Vec<RecordedValue>;

/// Each value of `field`, with the values that were the latest just before it.
pub fn occurrences(traces: &[ValueTrace], field: FieldId) -> Vec<(RecordedValue, Latest)> {
    let mut found = Vec::new();
    for trace in traces {
        let mut latest = Latest::default();
        for entry in trace {
            if entry.field == field {
                found.push((*entry, latest.clone()));
            }
            latest.set(entry.field, entry.value);
        }
    }
    found
}

/// The fields that have a value in some trace, in the order of reading.
pub fn fields_in(traces: &[ValueTrace]) -> Vec<FieldId> {
    Vec::from_iter(BTreeSet::from_iter(traces.iter().flatten().map(|entry| entry.field)))
}

/// The lists of `count` rows that `fields` form. `None` if the ranges change within a list,
/// or if the fields do not take turns.
pub fn lists_in(traces: &[ValueTrace], fields: &[FieldId], count: &Expr) -> Option<Vec<ValueList>> {
    let mut lists = Vec::new();
    for trace in traces {
        let (mut latest, mut missing) = (Latest::default(), 0);
        for entry in trace {
            if fields.contains(&entry.field) {
                if missing == 0 {
                    missing = count.value(&latest).filter(|&it| it > 0)? * fields.len() as i128;
                    lists.push(ValueList { values: Vec::new(), spans: Vec::new() });
                }
                let list = lists.last_mut()?;
                if entry.field != fields[list.values.len() % fields.len()] {
                    return None;
                }
                match list.spans.get(list.values.len() % fields.len()) {
                    Some(&span) if span != entry.span => return None,
                    Some(_) => {}
                    None => list.spans.push(entry.span),
                }
                list.values.push(entry.value);
                missing -= 1;
            }
            latest.set(entry.field, entry.value);
        }
        if missing > 0 {
            return None;
        }
    }
    Some(lists).filter(|lists| !lists.is_empty())
}

/// Whether the values go up or down in equal steps, as people like to write them in a sample.
pub fn is_progression(values: &[i128]) -> bool {
    values.windows(3).all(|three| three[1] - three[0] == three[2] - three[1])
}
