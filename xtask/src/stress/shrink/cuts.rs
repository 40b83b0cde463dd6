//! The ways to take one item, row or column out of an input, by editing its choices.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::inputs::{Choice, FieldId};

/// What lowering one size by 1 does to an input. Left to itself, that drops the last item.
pub struct Cuts<'a> {
    choices: &'a [Choice],
    size: usize,
    /// The choices up to the next size of the same field.
    scope: Range<usize>,
    /// How many values each field loses.
    lost: BTreeMap<FieldId, usize>,
    /// The fields whose range gets shorter. Their values may number the items.
    narrowed: BTreeSet<FieldId>,
}

/// Where one item's values are among all those of a field.
#[derive(Clone, Copy)]
enum Slice {
    Row,
    Column,
}

impl<'a> Cuts<'a> {
    /// `lowered` is what `choices` became when the one at `size` was lowered by 1.
    pub fn new(choices: &'a [Choice], size: usize, lowered: &[Choice]) -> Self {
        let mut later = size + 1..choices.len();
        let end = later.find(|&index| choices[index].field == choices[size].field);
        let (before, after) = (by_field(choices), by_field(lowered));
        let (mut lost, mut narrowed) = (BTreeMap::new(), BTreeSet::new());
        for (&field, before) in &before {
            let after = after.get(&field).map_or(&[][..], Vec::as_slice);
            if before.len() > after.len() {
                lost.insert(field, before.len() - after.len());
            }
            if before.iter().zip(after).any(|(before, after)| after.span.high < before.span.high) {
                narrowed.insert(field);
            }
        }
        Self { choices, size, scope: size + 1..end.unwrap_or(choices.len()), lost, narrowed }
    }

    /// Each reading of "without item number `item`".
    pub fn without(&self, item: usize) -> Vec<Vec<Choice>> {
        let removals =
            [self.stretch(item), self.slice(item, Slice::Row), self.slice(item, Slice::Column)];
        let mut edits = Vec::new();
        for removed in removals.iter().filter(|it| !it.is_empty() || self.lost.is_empty()) {
            let kept = self.lowered_without(removed);
            let variants = [
                Some(self.renumbered(&kept, item)),
                Some(kept),
                self.merged(removed),
                self.contracted(removed),
            ];
            for edit in variants.into_iter().flatten() {
                if !edits.contains(&edit) {
                    edits.push(edit);
                }
            }
        }
        edits
    }

    fn in_scope(&self, field: FieldId) -> Vec<usize> {
        self.scope.clone().filter(|&index| self.choices[index].field == field).collect()
    }

    /// All from the start of the item to the start of the next, for items that differ in length.
    fn stretch(&self, item: usize) -> BTreeSet<usize> {
        let mut fields = self.scope.clone().map(|index| self.choices[index].field);
        let leader = fields.find(|field| self.lost.get(field) == Some(&1));
        match leader.map(|field| self.in_scope(field)).unwrap_or_default().get(item..item + 2) {
            Some(&[start, end]) => (start..end).collect(),
            _ => BTreeSet::new(),
        }
    }

    /// The item's share of each field that loses values. A square loses a row and a column.
    fn slice(&self, item: usize, slice: Slice) -> BTreeSet<usize> {
        let count = self.choices[self.size].value as usize;
        let mut removed = BTreeSet::new();
        for (&field, &lost) in &self.lost {
            let indices = self.in_scope(field);
            let is_square = indices.len() == count * count && lost == 2 * count - 1;
            let is_removed = |place: usize| match slice {
                Slice::Row if is_square => place / count == item || place % count == item,
                Slice::Column if is_square => place / count == item || place % count == count - 1,
                Slice::Row => place / lost == item,
                Slice::Column => place % count == item,
            };
            removed.extend((0..indices.len()).filter(|&it| is_removed(it)).map(|it| indices[it]));
        }
        removed
    }

    fn lowered_without(&self, removed: &BTreeSet<usize>) -> Vec<Choice> {
        let kept = (0..self.choices.len()).filter(|index| !removed.contains(index));
        let mut kept: Vec<_> = kept.map(|index| self.choices[index]).collect();
        kept[self.size].value -= 1;
        kept
    }

    /// Positions and vertices past the item move down with the items that they name.
    fn renumbered(&self, kept: &[Choice], item: usize) -> Vec<Choice> {
        let renumber = |&choice: &Choice| {
            let moves = self.narrowed.contains(&choice.field)
                && choice.value > choice.span.low.min(1) + item as i128;
            Choice { value: choice.value - i128::from(moves), ..choice }
        };
        kept.iter().map(renumber).collect()
    }

    /// The two ends of a removed edge become one vertex, which keeps a graph connected.
    fn contracted(&self, removed: &BTreeSet<usize>) -> Option<Vec<Choice>> {
        let edge = removed.iter().find_map(|&first| {
            let (from, to) = (
                self.choices[first],
                self.choices.get(first + 1).filter(|_| removed.contains(&(first + 1)))?,
            );
            let vertices = self.choices[..=self.size]
                .iter()
                .rposition(|it| it.value == from.span.len() && it.span != from.span);
            Some((
                from,
                to.value,
                vertices.filter(|_| from.span == to.span && from.value != to.value)?,
            ))
        });
        let (from, to, vertices) = edge?;
        let (stays, goes) = (from.value.min(to), from.value.max(to));
        let mut edit = self.lowered_without(removed);
        for choice in edit[vertices + 1..].iter_mut().filter(|it| it.span == from.span) {
            choice.value = if choice.value == goes {
                stays
            } else {
                choice.value - i128::from(choice.value > goes)
            };
        }
        edit[vertices].value -= i128::from(vertices != self.size);
        Some(edit)
    }

    /// A lone value is added to the next, which keeps a sum as it was.
    fn merged(&self, removed: &BTreeSet<usize>) -> Option<Vec<Choice>> {
        let index = *removed.first().filter(|_| removed.len() == 1)?;
        let (gone, mut kept) = (self.choices[index], self.lowered_without(removed));
        let next = kept.get_mut(index).filter(|it| it.field == gone.field)?;
        next.value += gone.value;
        Some(kept)
    }
}

pub fn by_field(choices: &[Choice]) -> BTreeMap<FieldId, Vec<Choice>> {
    let mut fields = BTreeMap::<FieldId, Vec<Choice>>::new();
    for &choice in choices {
        fields.entry(choice.field).or_default().push(choice);
    }
    fields
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inputs::Span;

    /// A side, a square of cells numbered from 10, and a row of it.
    fn square(side: i128, row: i128) -> Vec<Choice> {
        let choice =
            |field, value, high| Choice { field: FieldId(field), value, span: Span::new(1, high) };
        let cells = (0..side * side).map(|cell| choice(2, 10 + cell, 99));
        [choice(1, side, 9)].into_iter().chain(cells).chain([choice(3, row, side)]).collect()
    }

    #[test]
    fn a_square_loses_a_row_and_a_column_and_a_position_follows() {
        let choices = square(3, 3);
        let edits = Cuts::new(&choices, 0, &square(2, 2)).without(1);
        let values: Vec<_> = edits[0].iter().map(|choice| choice.value).collect();
        assert_eq!(values, [2, 10, 12, 16, 18, 2]);
    }
}
