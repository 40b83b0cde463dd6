//! What stands between the tokens that `parse` reads: as in the samples, or else as is usual.
//!
//! `parse` seldom cares where lines break, but a program that reads line by line does.

use std::collections::BTreeMap;

use super::messages::{ReadPlace, SiteKey};
use crate::inputs::engine::Gap;
use crate::inputs::schema::{Expr, Latest, Schema};

/// The way from one token to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Transition {
    /// `None` stands for any site.
    from: Option<SiteKey>,
    to: SiteKey,
    boundaries: usize,
}

/// A token of a sample.
pub struct Sighting {
    pub place: ReadPlace,
    pub gap: Gap,
    /// The values before it.
    pub latest: Latest,
}

/// After how many tokens a line ends, where a plain `for` loop hides the rows from the scanner.
enum Wrap {
    After(Expr),
    /// One token, then two, and so on, as in a triangle.
    Growing,
}

/// What the samples teach.
#[derive(Default)]
pub struct Gaps {
    usual: BTreeMap<Transition, Gap>,
    wraps: BTreeMap<SiteKey, Wrap>,
}

/// What the samples have at one transition.
#[derive(Default)]
struct Observed<'a> {
    gaps: BTreeMap<Gap, usize>,
    /// For each sample, the lines that the transition has ended: their tokens, and the values then.
    lines: BTreeMap<usize, Vec<(i128, &'a Latest)>>,
}

impl Gaps {
    pub fn learn(samples: &[Vec<Sighting>], schema: &Schema) -> Self {
        let mut transitions = BTreeMap::<Transition, Observed>::new();
        for (sample, sightings) in samples.iter().enumerate() {
            let mut in_line = 0;
            for pair in sightings.windows(2) {
                let Sighting { place: ReadPlace { site: to, boundaries }, gap, ref latest } =
                    pair[1];
                in_line += 1;
                for from in [None, Some(pair[0].place.site)] {
                    let observed =
                        transitions.entry(Transition { from, to, boundaries }).or_default();
                    *observed.gaps.entry(gap).or_default() += 1;
                    if gap >= Gap::Line && from.is_some() {
                        observed
                            .lines
                            .entry(sample)
                            .or_default()
                            .push((std::mem::take(&mut in_line), latest));
                    }
                }
            }
        }
        let mut gaps = Self::default();
        for (transition, observed) in transitions {
            let within_a_line = commonest(observed.gaps.range(..Gap::Line));
            let wrap = within_a_line.and_then(|_| observed.wrap(schema));
            let gap = if wrap.is_some() { within_a_line } else { commonest(observed.gaps.iter()) };
            gaps.usual.extend(gap.map(|gap| (transition, gap)));
            gaps.wraps.extend(wrap.map(|wrap| (transition.to, wrap)));
        }
        gaps
    }
}

fn commonest<'a>(gaps: impl Iterator<Item = (&'a Gap, &'a usize)>) -> Option<Gap> {
    gaps.max_by_key(|&(_, count)| count).map(|(&gap, _)| gap)
}

impl Observed<'_> {
    /// The rule by which a transition that mostly stays in its line sometimes ends it.
    fn wrap(&self, schema: &Schema) -> Option<Wrap> {
        let lines = || self.lines.values().flatten();
        let first = Expr::Number(lines().next()?.0);
        if self
            .lines
            .values()
            .all(|lines| lines.iter().zip(1..).all(|(line, number)| line.0 == number))
        {
            return Some(Wrap::Growing);
        }
        // The nearest size comes first: in a square sample, the width is more often read last.
        let sizes = Vec::from_iter(schema.ids().filter(|&id| schema.is_size(id)));
        let with_offset = |offset| sizes.iter().rev().map(move |&id| Expr::Field(id).plus(offset));
        let mut lengths =
            with_offset(0).chain([first]).chain([1, -1, 2, -2].into_iter().flat_map(with_offset));
        lengths
            .find(|expr| lines().all(|(length, latest)| expr.value(latest) == Some(*length)))
            .map(Wrap::After)
    }
}

/// What a token is to its neighbours.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum TokenKind {
    /// It would run into a word beside it.
    #[default]
    Word,
    Letter,
    /// A bracket, a comma or an equals sign.
    Mark,
}

/// The place that an invented input has been written up to.
#[derive(Default)]
pub struct WritePosition {
    previous: Option<SiteKey>,
    previous_kind: TokenKind,
    open_rows: usize,
    is_at_row_start: bool,
    must_break: bool,
    tokens_in_line: i128,
    /// How many lines in a row have ended by a [`Wrap`].
    wrapped_lines: i128,
}

impl WritePosition {
    pub fn start_row(&mut self) {
        self.is_at_row_start |= self.open_rows == 0;
        self.open_rows += 1;
    }

    pub fn end_row(&mut self) {
        self.open_rows = self.open_rows.saturating_sub(1);
        self.end_line();
    }

    pub fn end_line(&mut self) {
        self.must_break = true;
    }

    /// Moves past the next token, and returns the gap before it.
    pub fn advance(
        &mut self,
        place: ReadPlace,
        kind: TokenKind,
        gaps: &Gaps,
        latest: &Latest,
    ) -> Gap {
        let gap = if self.previous.is_some() {
            self.gap(place, kind, gaps, latest)
        } else {
            Gap::Nothing
        };
        self.tokens_in_line = if gap >= Gap::Line { 1 } else { self.tokens_in_line + 1 };
        (self.previous, self.previous_kind) = (Some(place.site), kind);
        (self.is_at_row_start, self.must_break) = (false, false);
        gap
    }

    fn gap(&mut self, place: ReadPlace, kind: TokenKind, gaps: &Gaps, latest: &Latest) -> Gap {
        let transition =
            Transition { from: self.previous, to: place.site, boundaries: place.boundaries };
        // From one item of a list to the next, one has ended and one has begun.
        let is_next_in_a_list = self.previous == Some(place.site) && place.boundaries <= 2;
        let from_anywhere = || {
            gaps.usual.get(&Transition { from: None, ..transition }).filter(|_| !is_next_in_a_list)
        };
        let learnt = gaps.usual.get(&transition).or_else(from_anywhere).copied();
        let mut gap = learnt
            .unwrap_or_else(|| self.fallback(place.boundaries > 0 && !is_next_in_a_list, kind));
        let length = gaps.wraps.get(&place.site).map(|wrap| match wrap {
            Wrap::After(length) => length.value(latest),
            Wrap::Growing => Some(self.wrapped_lines + 1),
        });
        match length {
            None => self.wrapped_lines = 0,
            Some(length) if gap < Gap::Line && length == Some(self.tokens_in_line) => {
                self.wrapped_lines += 1;
                gap = Gap::Line;
            }
            Some(_) => {}
        }
        let would_run_together = self.previous_kind == TokenKind::Word && kind != TokenKind::Mark;
        let least = if would_run_together { Gap::Space } else { Gap::Nothing };
        if self.must_break {
            gap.max(Gap::Line)
        } else if self.open_rows > 0 && !self.is_at_row_start {
            gap.clamp(least, Gap::Space)
        } else {
            gap.max(least)
        }
    }

    /// A list of single values fills one line, and any larger item has a line to itself.
    fn fallback(&self, starts_an_item: bool, kind: TokenKind) -> Gap {
        match (self.previous_kind, kind) {
            (TokenKind::Mark, _) | (_, TokenKind::Mark) => Gap::Nothing,
            _ if starts_an_item || self.is_at_row_start => Gap::Line,
            (TokenKind::Letter, TokenKind::Letter) => Gap::Nothing,
            _ => Gap::Space,
        }
    }
}
