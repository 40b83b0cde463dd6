//! How a quantity in the samples compares with the values that were read before it.

use std::collections::BTreeSet;

use super::notes::{Choice, Site};

/// The latest number or length of each site, in the order in which the sites first came.
#[derive(Default)]
pub struct Latest(Vec<Choice>);

impl Latest {
    pub fn update(&mut self, choice: Choice) {
        match self.0.iter_mut().find(|known| known.site == choice.site) {
            Some(known) => *known = choice,
            None if choice.kind.is_number() || choice.kind.is_length() => self.0.push(choice),
            None => {}
        }
    }

    fn of(&self, site: Site) -> Option<i128> {
        self.0.iter().find(|known| known.site == site).map(|known| known.value)
    }
}

/// By how little and how much the quantity has exceeded the latest value of `source`.
#[derive(Clone, Copy)]
pub struct Relation {
    pub source: Choice,
    pub least: i128,
    pub most: i128,
}

impl Relation {
    pub fn is_exact(&self) -> bool {
        self.least == self.most
    }

    pub fn is_to_a_size(&self, sizes: &BTreeSet<Site>) -> bool {
        self.source.kind.is_length() || sizes.contains(&self.source.site)
    }
}

/// A quantity's relation to each site that came before it every time.
#[derive(Default)]
pub struct Relations(Option<Vec<Relation>>);

impl Relations {
    pub fn observe(&mut self, quantity: i128, latest: &Latest) {
        let first = |&source| Relation { source, least: i128::MAX, most: i128::MIN };
        let relations = self.0.get_or_insert_with(|| latest.0.iter().map(first).collect());
        relations.retain_mut(|relation| {
            let Some(value) = latest.of(relation.source.site) else { return false };
            relation.least = relation.least.min(quantity - value);
            relation.most = relation.most.max(quantity - value);
            true
        });
    }

    /// The nearest source comes first: in a square sample, the width is more often read last.
    pub fn iter(&self) -> impl Iterator<Item = &Relation> {
        self.0.iter().flatten().rev()
    }
}
