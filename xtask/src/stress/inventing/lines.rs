//! Where the samples break their lines, which a program that reads line by line relies on.

use std::collections::{BTreeMap, BTreeSet};

use super::lessons::Samples;
use super::notes::{Gap, Note, Site};
use super::relations::{Latest, Relations};

/// As the start of a step, it stands for any site.
const ANYWHERE: Site = 0;

/// The way from one token to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: Site,
    to: Site,
    starts: usize,
}

/// What the samples have at a step.
#[derive(Default)]
struct Seen {
    gaps: BTreeMap<Gap, usize>,
    /// For each sample, the tokens in each line that the step has ended.
    line_lengths: BTreeMap<usize, Vec<i128>>,
    /// Of those lengths.
    relations: Relations,
}

pub fn lessons(samples: &Samples, sizes: &BTreeSet<Site>) -> String {
    let mut lessons = String::new();
    for (Step { from, to, starts }, seen) in steps(samples) {
        let within_a_line = commonest(seen.gaps.range(..Gap::Line));
        let wrap = within_a_line.filter(|_| from != ANYWHERE).and_then(|_| seen.wrap(to, sizes));
        let gap = if wrap.is_some() { within_a_line } else { commonest(seen.gaps.iter()) };
        lessons.extend(gap.map(|gap| format!("gap {from} {to} {starts} {}\n", gap as u8)));
        lessons.extend(wrap);
    }
    lessons
}

fn commonest<'a>(gaps: impl Iterator<Item = (&'a Gap, &'a usize)>) -> Option<Gap> {
    gaps.max_by_key(|&(_, count)| count).map(|(&gap, _)| gap)
}

fn steps(samples: &Samples) -> BTreeMap<Step, Seen> {
    let mut steps = BTreeMap::<Step, Seen>::new();
    for (sample, notes) in samples.notes.iter().enumerate() {
        let (mut latest, mut previous, mut in_line) = (Latest::default(), None, 0);
        for note in notes {
            let (to, starts, gap) = match *note {
                Note::Token { site, starts, gap } => (site, starts, gap),
                Note::Choice(choice) => {
                    latest.update(choice);
                    continue;
                }
                Note::Decimals { .. } | Note::Limit { .. } => continue,
            };
            if let Some(from) = previous.replace(to) {
                let seen = steps.entry(Step { from, to, starts }).or_default();
                *seen.gaps.entry(gap).or_default() += 1;
                if gap >= Gap::Line {
                    seen.line_lengths.entry(sample).or_default().push(in_line);
                    seen.relations.observe(std::mem::take(&mut in_line), &latest);
                }
                let seen = steps.entry(Step { from: ANYWHERE, to, starts }).or_default();
                *seen.gaps.entry(gap).or_default() += 1;
            }
            in_line += 1;
        }
    }
    steps
}

impl Seen {
    /// The rule by which a step that mostly stays in its line sometimes ends it.
    fn wrap(&self, site: Site, sizes: &BTreeSet<Site>) -> Option<String> {
        let mut lengths = self.line_lengths.values().flatten();
        let first = *lengths.next()?;
        let is_growing = |lengths: &Vec<i128>| lengths.iter().zip(1..).all(|(&a, b)| a == b);
        let like_a_size = (self.relations.iter())
            .filter(|it| it.is_exact() && it.is_to_a_size(sizes) && it.most.abs() <= 2)
            .min_by_key(|relation| relation.most.abs());
        if self.line_lengths.values().all(is_growing) {
            Some(format!("growing-line {site}\n"))
        } else if let Some(relation) = like_a_size.filter(|relation| relation.most == 0) {
            Some(format!("line {site} {} 0\n", relation.source.site))
        } else if lengths.all(|&length| length == first) {
            Some(format!("line {site} {first}\n"))
        } else {
            like_a_size.map(|it| format!("line {site} {} {}\n", it.source.site, it.most))
        }
    }
}
