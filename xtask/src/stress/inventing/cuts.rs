//! The ways to take one item, row or column out of an input, by editing its choices.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::notes::{Choice, Site};

/// What lowering one size by 1 does to an input. Left to itself, that drops the last item.
pub struct Cuts<'a> {
    choices: &'a [Choice],
    size: usize,
    /// The choices up to the next size of the same site.
    scope: Range<usize>,
    /// How many values each site loses.
    lost: BTreeMap<Site, usize>,
    /// The sites whose range gets shorter. Their values may number the items.
    narrowed: BTreeSet<Site>,
}

/// Where one item's values are among all those of a site.
#[derive(Clone, Copy)]
enum Shape {
    Row,
    Column,
}

impl<'a> Cuts<'a> {
    /// `lowered` is what `choices` became when the one at `size` was lowered by 1.
    pub fn new(choices: &'a [Choice], size: usize, lowered: &[Choice]) -> Self {
        let mut later = size + 1..choices.len();
        let end = later.find(|&index| choices[index].site == choices[size].site);
        let (before, after) = (by_site(choices), by_site(lowered));
        let (mut lost, mut narrowed) = (BTreeMap::new(), BTreeSet::new());
        for (&site, before) in &before {
            let after = after.get(&site).map_or(&[][..], Vec::as_slice);
            if before.len() > after.len() {
                lost.insert(site, before.len() - after.len());
            }
            if before.iter().zip(after).any(|(before, after)| after.high < before.high) {
                narrowed.insert(site);
            }
        }
        Self { choices, size, scope: size + 1..end.unwrap_or(choices.len()), lost, narrowed }
    }

    /// Each reading of "without item number `item`".
    pub fn without(&self, item: usize) -> Vec<Vec<Choice>> {
        let removals =
            [self.stretch(item), self.slice(item, Shape::Row), self.slice(item, Shape::Column)];
        let mut edits = Vec::new();
        for removed in removals.iter().filter(|it| !it.is_empty() || self.lost.is_empty()) {
            let kept = self.lowered_without(removed);
            let variants = [Some(self.renumbered(&kept, item)), Some(kept), self.merged(removed)];
            for edit in variants.into_iter().flatten() {
                if !edits.contains(&edit) {
                    edits.push(edit);
                }
            }
        }
        edits
    }

    fn in_scope(&self, site: Site) -> Vec<usize> {
        self.scope.clone().filter(|&index| self.choices[index].site == site).collect()
    }

    /// All from the start of the item to the start of the next, for items that differ in length.
    fn stretch(&self, item: usize) -> BTreeSet<usize> {
        let mut sites = self.scope.clone().map(|index| self.choices[index].site);
        let leader = sites.find(|site| self.lost.get(site) == Some(&1));
        match leader.map(|site| self.in_scope(site)).unwrap_or_default().get(item..item + 2) {
            Some(&[start, end]) => (start..end).collect(),
            _ => BTreeSet::new(),
        }
    }

    /// The item's share of each site that loses values. A square loses a row and a column.
    fn slice(&self, item: usize, shape: Shape) -> BTreeSet<usize> {
        let count = self.choices[self.size].value as usize;
        let mut removed = BTreeSet::new();
        for (&site, &lost) in &self.lost {
            let indices = self.in_scope(site);
            let is_square = indices.len() == count * count && lost == 2 * count - 1;
            let is_removed = |place: usize| match shape {
                Shape::Row if is_square => place / count == item || place % count == item,
                Shape::Column if is_square => place / count == item || place % count == count - 1,
                Shape::Row => place / lost == item,
                Shape::Column => place % count == item,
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
            let moves = self.narrowed.contains(&choice.site)
                && choice.value > choice.low.min(1) + item as i128;
            Choice { value: choice.value - i128::from(moves), ..choice }
        };
        kept.iter().map(renumber).collect()
    }

    /// A lone value is added to the next, which keeps a sum as it was.
    fn merged(&self, removed: &BTreeSet<usize>) -> Option<Vec<Choice>> {
        let index = *removed.first().filter(|_| removed.len() == 1)?;
        let (gone, mut kept) = (self.choices[index], self.lowered_without(removed));
        let next = kept.get_mut(index).filter(|it| it.site == gone.site && it.kind.is_number())?;
        next.value += gone.value;
        Some(kept)
    }
}

pub fn by_site(choices: &[Choice]) -> BTreeMap<Site, Vec<Choice>> {
    let mut sites = BTreeMap::<Site, Vec<Choice>>::new();
    for &choice in choices {
        sites.entry(choice.site).or_default().push(choice);
    }
    sites
}

#[cfg(test)]
mod tests {
    use super::super::notes::Kind;
    use super::*;

    /// A side, a square of cells numbered from 10, and a row of it.
    fn square(side: i128, row: i128) -> Vec<Choice> {
        let choice = |site, value, high| Choice { kind: Kind::Number, site, value, low: 1, high };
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
