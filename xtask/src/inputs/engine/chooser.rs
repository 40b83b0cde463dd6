//! Chooses each value of one input, so that it lies in its range and obeys the rules.
//!
//! A list that has a rule is made as a whole when its first value is due. Fresh values are built
//! in the rule's shape. Values that are replayed for shrinking are mended, as little as it takes.

use std::collections::VecDeque;

use fastrand::Rng;

use super::graphs;
use super::habits::{FEW, Habits};
use super::lists::{ValueList, is_prime};
use super::spec::{Choice, InputSpec, Pattern};
use super::supply::{Stop, WalkResult};
use super::tracker::RuleTracker;
use crate::inputs::schema::{
    Claim, Domain, FieldEffect, FieldId, InputRule, ListClaim, Schema, Shape, Span, word_code,
};

/// How far a value is moved to meet a condition. It spans the gaps between primes of 32 bits.
const FURTHEST_STEP: i128 = 400;

pub struct Chooser<'a> {
    pub tracker: RuleTracker<'a>,
    pub spec: &'a InputSpec,
    /// Of a largest input, only the sizes are kept.
    pub choices: Vec<Choice>,
    pub largest_size: i128,
    random: Rng,
    habits: Habits,
    /// By field.
    queues: Vec<Queue>,
}

/// The values that a field will take next.
#[derive(Clone, Default)]
struct Queue {
    /// Those of the spec, and of a list that has been made.
    planned: VecDeque<i128>,
    /// Those that were drawn early, from the range `drawn_from`.
    drawn: VecDeque<i128>,
    drawn_from: Option<Span>,
    /// How many have been drawn in all.
    count: i128,
}

/// The values to choose from.
#[derive(Clone, Copy)]
pub enum ValueOptions<'a> {
    Numbers(Span),
    Words(&'a [String]),
}

impl<'a> Chooser<'a> {
    pub fn new(schema: &'a Schema, spec: &'a InputSpec) -> Self {
        let mut tracker = RuleTracker::new(schema);
        tracker.entries.take_if(|_| spec.pattern.is_largest());
        let mut chooser = Self {
            tracker,
            spec,
            choices: Vec::new(),
            largest_size: 1,
            random: Rng::with_seed(spec.seed),
            habits: Habits::default(),
            queues: Vec::new(),
        };
        spec.choices.iter().for_each(|it| chooser.queue(it.field).planned.push_back(it.value));
        chooser
    }

    /// Returns a number, or the place of a word among the options.
    pub fn choose(&mut self, field: FieldId, options: ValueOptions) -> WalkResult<i128> {
        let mut span = self.span(field, options);
        let has_rules = self.tracker.rules.iter().any(|it| it.rule.claim.governs(field));
        if has_rules && !span.is_empty() {
            for index in self.tracker.begin_lists(field, span) {
                self.make_list(index, options)?;
            }
            span = self.narrowed(field, span)?;
        }
        if span.is_empty() {
            return Err(Stop::Unfit);
        }
        let queue = self.queue(field);
        let is_current = queue.drawn_from == Some(span);
        let ready =
            queue.planned.pop_front().or_else(|| queue.drawn.pop_front().filter(|_| is_current));
        let mut value = span.nearest(ready.unwrap_or_else(|| self.draw(field, span, options)));
        if has_rules {
            value = self.nearest_allowed(field, value, span).ok_or(Stop::Unfit)?;
        }
        let (code, is_size) = match options {
            ValueOptions::Numbers(_) => (value, self.tracker.schema.is_size(field)),
            ValueOptions::Words(words) => (word_code(&words[value as usize]), false),
        };
        if is_size || !self.spec.pattern.is_largest() {
            self.choices.push(Choice { field, value, span });
        }
        self.tracker.record(field, code, span);
        Ok(value)
    }

    /// Up to `count` of the values that [`Self::choose`] will return next, where that can be told.
    pub fn foresee(
        &mut self,
        field: FieldId,
        options: ValueOptions,
        mut count: usize,
    ) -> Vec<i128> {
        let schema = self.tracker.schema;
        let known = schema.field(field);
        let limits = known.lows.iter().chain(&known.highs);
        let mut sources = limits.flat_map(|limit| limit.expr.fields());
        if known.effect != FieldEffect::None
            || sources.any(|it| schema.field(it).effect == FieldEffect::None)
        {
            return Vec::new();
        }
        for tracked in self.tracker.rules.iter().filter(|it| it.rule.claim.governs(field)) {
            let Claim::List(claim) = &tracked.rule.claim else { return Vec::new() };
            count = count.min(tracked.missing / claim.fields.len());
        }
        let span = self.span(field, options);
        if self.queue(field).drawn_from.replace(span) != Some(span) {
            self.queue(field).drawn.clear();
        }
        let queue = self.queue(field);
        for _ in queue.planned.len() + queue.drawn.len()..count {
            let value = self.draw(field, span, options);
            self.queue(field).drawn.push_back(value);
        }
        let Queue { planned, drawn, .. } = self.queue(field);
        planned.iter().chain(&*drawn).take(count).map(|&value| span.nearest(value)).collect()
    }

    /// Takes on a rule. An empty list has no first value, so its rule is looked at here.
    pub fn adopt(&mut self, rule: InputRule, span: Span) -> WalkResult {
        let index = self.tracker.adopt(rule);
        match &self.tracker.rules[index].rule.claim {
            Claim::List(claim) if claim.count.value(&self.tracker.latest) == Some(0) => {
                self.ensure_fit(0, ValueList::possible_rows(&[span], &claim.shape))
            }
            _ => Ok(()),
        }
    }

    /// The choices for another attempt, after [`Stop::Resize`].
    pub fn resized(mut self, index: usize, wanted: Span) -> Option<Vec<Choice>> {
        let Choice { value, span, .. } = self.choices[index];
        let Span { low, high } = wanted.intersect(span);
        if low > high {
            return None;
        }
        self.choices[index].value = match self.spec.pattern {
            Pattern::Mixed | Pattern::Small => {
                self.random.i128(low..=high.min(low + self.spec.size - 1))
            }
            _ => value.clamp(low, high),
        };
        if self.spec.pattern != Pattern::Replay {
            self.choices.truncate(index + 1);
            return Some(self.choices);
        }
        for (field, queue) in self.queues.iter().enumerate() {
            let unused = |&value| Choice { field: FieldId(field), value, span };
            self.choices.extend(queue.planned.iter().map(unused));
        }
        Some(self.choices)
    }

    /// Plans `count` even draws among `options`, for words that a habit would make all alike.
    pub fn plan_evenly(&mut self, field: FieldId, options: usize, count: i128) {
        if self.spec.pattern != Pattern::Replay && self.queue(field).planned.is_empty() {
            let draws = (0..count).map(|_| self.random.usize(..options) as i128).collect();
            self.queue(field).planned = draws;
        }
    }

    pub fn obeys(&self, rule: &InputRule) -> bool {
        !self.spec.deviations.ignored.contains(rule)
    }

    fn queue(&mut self, field: FieldId) -> &mut Queue {
        if self.queues.len() <= field.0 {
            self.queues.resize(field.0 + 1, Queue::default());
        }
        &mut self.queues[field.0]
    }

    fn span(&self, field: FieldId, options: ValueOptions) -> Span {
        match options {
            ValueOptions::Words(words) => Span::new(0, words.len() as i128 - 1),
            ValueOptions::Numbers(stated) => {
                let span = self.tracker.schema.span(field, &self.tracker.latest);
                self.usual_part(field, span.intersect(stated))
            }
        }
    }

    /// The part of `span` that is like the samples, unless the spec allows more.
    fn usual_part(&self, field: FieldId, span: Span) -> Span {
        match self.tracker.schema.field(field).usual {
            Some(usual) if !self.spec.deviations.passes_samples && !span.is_empty() => {
                Span::new(span.nearest(usual.low), span.nearest(usual.high))
            }
            _ => span,
        }
    }

    fn draw(&mut self, field: FieldId, span: Span, options: ValueOptions) -> i128 {
        let (pattern, size, simplest) = (self.spec.pattern, self.spec.size, span.simplest());
        let is_number = matches!(options, ValueOptions::Numbers(_));
        let effect =
            if is_number { self.tracker.schema.field(field).effect } else { FieldEffect::None };
        let is_small = |random: &mut Rng| match effect {
            FieldEffect::Size => true,
            // With few vertices, the edges get in each other's way.
            FieldEffect::Bound => random.bool(),
            FieldEffect::None => false,
        };
        match (pattern, effect) {
            (Pattern::Replay, _) => simplest,
            (Pattern::Mixed | Pattern::Small, _) if is_small(&mut self.random) => {
                let top = span.nearest(simplest + size - 1);
                if self.random.u8(..3) == 0 { top } else { self.random.i128(simplest..=top) }
            }
            (Pattern::Mixed, _) => self.habits.draw(field, span, is_number, &mut self.random),
            (Pattern::Small, _) => {
                let reach = FEW.max(size);
                let near = span.intersect(Span::new(simplest - reach, simplest + reach));
                self.habits.draw(field, near, is_number, &mut self.random)
            }
            // Where a sum is limited, one of the largest inputs has as many cases as it can.
            (Pattern::Lowest, FieldEffect::Size) if self.is_summed(field) => span.nearest(1),
            (_, FieldEffect::Size) => {
                self.largest_size = self.largest_size.max(span.nearest(size));
                span.nearest(size)
            }
            (_, FieldEffect::Bound) | (Pattern::Highest, _) => span.high,
            (Pattern::Lowest, _) => span.low,
            (Pattern::Random, _) => self.random.i128(span.low..=span.high),
            (Pattern::Sorted, _) => self.next_sorted(field, span),
        }
    }

    fn is_summed(&self, field: FieldId) -> bool {
        let mut claims = self.tracker.rules.iter().map(|tracked| &tracked.rule.claim);
        claims.any(|claim| matches!(claim, Claim::Total { .. }) && claim.governs(field))
    }

    /// Climbs through the range in as many steps as the longest list has.
    fn next_sorted(&mut self, field: FieldId, Span { low, high }: Span) -> i128 {
        let (length, queue) = (self.largest_size, self.queue(field));
        let (step, steps) = (queue.count % length, (length - 1).max(1));
        queue.count += 1;
        low + (high - low) / steps * step + (high - low) % steps * step / steps
    }

    /// Cuts from `span` what a limit on a sum, or a comparison, leaves no room for.
    fn narrowed(&mut self, field: FieldId, mut span: Span) -> WalkResult<Span> {
        for tracked in &self.tracker.rules {
            if !tracked.rule.claim.governs(field) || !self.obeys(&tracked.rule) {
                continue;
            }
            let latest = &mut self.tracker.latest;
            match &tracked.rule.claim {
                Claim::Total { factors, most } => {
                    let earlier = factors.iter().take_while(|&&factor| factor != field);
                    let product =
                        earlier.filter_map(|&it| latest.get(it)).fold(1, i128::saturating_mul);
                    let left = most.value(latest).unwrap_or(Span::ALL.high) - tracked.total;
                    span.high = span.high.min(left / product.max(1));
                    if span.is_empty() {
                        return Err(self.fewer_cases(factors[0], tracked.terms));
                    }
                }
                Claim::Condition { comparison, .. } if comparison.is_monotonic() => {
                    span = part_where(span, |value| {
                        latest.set(field, value);
                        comparison.holds(latest)
                    });
                }
                _ => {}
            }
        }
        Ok(span)
    }

    /// A sum has no room for more than `cases` terms. Their count was chosen before the first.
    fn fewer_cases(&self, summed: FieldId, cases: i128) -> Stop {
        let before = self.choices.iter().take_while(|choice| choice.field != summed);
        let is_count =
            |choice: &Choice| self.tracker.schema.is_size(choice.field) && choice.value > cases;
        let resize = |choice| Stop::Resize { choice, wanted: Span::new(cases, cases) };
        before.copied().position(|choice| is_count(&choice)).map_or(Stop::Unfit, resize)
    }

    /// The value nearest to `value` that meets the conditions on single values.
    fn nearest_allowed(&mut self, field: FieldId, value: i128, span: Span) -> Option<i128> {
        let ignored = &self.spec.deviations.ignored;
        let RuleTracker { rules, latest, .. } = &mut self.tracker;
        let mut is_allowed = |value| {
            latest.set(field, value);
            rules.iter().all(|tracked| match &tracked.rule.claim {
                Claim::Condition { last, comparison } if *last == field => {
                    comparison.holds(latest) || ignored.contains(&tracked.rule)
                }
                Claim::Prime(prime) if *prime == field => {
                    is_prime(value) || ignored.contains(&tracked.rule)
                }
                _ => true,
            })
        };
        if is_allowed(value) {
            return Some(value);
        }
        let nearby =
            (1..FURTHEST_STEP.min(span.len())).flat_map(|step| [value - step, value + step]);
        nearby.filter(|&value| span.contains(value)).find(|&value| is_allowed(value))
    }

    /// Plans all values of the list that has just begun for rule number `index`.
    fn make_list(&mut self, index: usize, options: ValueOptions) -> WalkResult {
        let tracked = &self.tracker.rules[index];
        let (Claim::List(claim), Some(list)) = (&tracked.rule.claim, &tracked.list) else {
            return Ok(());
        };
        if !self.obeys(&tracked.rule) {
            return Ok(());
        }
        let (claim, length) = (claim.clone(), tracked.missing);
        let mut list = ValueList { values: Vec::new(), spans: list.spans.clone() };
        if !claim.shape.is_graph() {
            let columns = list.spans.iter_mut().zip(&claim.fields);
            columns.for_each(|(span, &field)| *span = self.usual_part(field, *span));
        }
        let rows = length / claim.fields.len();
        if length > self.spec.most_tokens.min(self.spec.most_bytes) {
            return Err(Stop::TooLong);
        }
        if list.spans.iter().any(|span| span.is_empty()) {
            return Err(Stop::Unfit);
        }
        self.ensure_fit(rows as i128, ValueList::possible_rows(&list.spans, &claim.shape))?;

        let is_fresh =
            self.spec.pattern != Pattern::Replay && self.queue(claim.fields[0]).planned.is_empty();
        list.values = match self.build(&claim.shape, list.spans[0], rows).filter(|_| is_fresh) {
            Some(values) => values,
            None => self.take(&claim.fields, &list.spans, length, options),
        };
        self.mend(&mut list, &claim, options);
        for (place, &value) in list.values.iter().enumerate().rev() {
            self.queue(claim.fields[place % claim.fields.len()]).planned.push_front(value);
        }
        Ok(())
    }

    /// Asks for another count if a list cannot have `rows` rows.
    fn ensure_fit(&self, rows: i128, wanted: Span) -> WalkResult {
        if wanted.contains(rows) {
            return Ok(());
        }
        // A search for a small input must not grow a large one to connect a million vertices.
        let is_modest = self.spec.pattern.is_largest() || wanted.low <= rows + 4 * self.spec.size;
        let is_count = |it: &Choice| it.value == rows && self.tracker.schema.is_size(it.field);
        let choice = self.choices.iter().rposition(is_count).filter(|_| is_modest);
        Err(choice.map_or(Stop::Unfit, |choice| Stop::Resize { choice, wanted }))
    }

    /// Values in a typical form of `shape`, where values that are drawn one by one would do badly.
    fn build(&mut self, shape: &Shape, span: Span, rows: usize) -> Option<Vec<i128>> {
        let (pattern, random) = (self.spec.pattern, &mut self.random);
        match shape {
            _ if pattern == Pattern::Replay => None,
            Shape::Simple { .. } if !pattern.is_largest() && random.bool() => None,
            Shape::Tree | Shape::Connected | Shape::Simple { .. } => {
                Some(graphs::build(span, rows, pattern, random))
            }
            Shape::Parents { has_root: false } => {
                Some(graphs::build_parents(span.low, rows, pattern, random))
            }
            Shape::Parents { has_root: true } => {
                let parents = graphs::build_parents(span.low + 1, rows - 1, pattern, random);
                Some([vec![span.low], parents].concat())
            }
            Shape::Permutation if pattern.is_largest() || random.u8(..4) > 0 => {
                let mut values: Vec<_> = (span.low..).take(rows).collect();
                match pattern {
                    Pattern::Sorted => {}
                    Pattern::Highest => values.reverse(),
                    // This is one long cycle.
                    Pattern::Lowest => values.rotate_left(1),
                    _ => random.shuffle(&mut values),
                }
                Some(values)
            }
            _ => None,
        }
    }

    /// The next `length` values of `fields` in turn, with no regard to the list's rule.
    fn take(
        &mut self,
        fields: &[FieldId],
        spans: &[Span],
        length: usize,
        options: ValueOptions,
    ) -> Vec<i128> {
        let mut values = Vec::with_capacity(length);
        for place in 0..length {
            let (field, span) = (fields[place % fields.len()], spans[place % fields.len()]);
            let planned = self.queue(field).planned.pop_front();
            values.push(span.nearest(planned.unwrap_or_else(|| self.draw(field, span, options))));
        }
        values
    }

    fn mend(&mut self, list: &mut ValueList, claim: &ListClaim, options: ValueOptions) {
        let (field, tracker) = (claim.fields[0], &self.tracker);
        let random = (self.spec.pattern != Pattern::Replay).then_some(&mut self.random);
        let value_of = |symbol: &String| match options {
            ValueOptions::Words(words) => {
                words.iter().position(|it| it == symbol).map(|it| it as i128)
            }
            ValueOptions::Numbers(_) => symbol.parse().ok(),
        };
        match &claim.shape {
            Shape::Distinct => list.make_distinct(random),
            Shape::Ordered(order) => {
                if order.is_strict {
                    list.make_distinct(random);
                }
                list.sort(*order);
            }
            Shape::Parents { has_root } => list.make_parents(*has_root),
            Shape::Permutation => list.make_permutation(),
            Shape::Tree | Shape::Connected => {
                graphs::make_connected(&mut list.values, list.spans[0])
            }
            Shape::Simple { is_directed } => {
                graphs::make_simple(&mut list.values, list.spans[0], *is_directed, random)
            }
            Shape::Holds { symbol, times } => {
                let lists = tracker.rules.iter().filter_map(|it| it.rule.claim.as_list());
                let counted = lists.filter_map(|list| match &list.shape {
                    Shape::Holds { symbol, .. } if list.fields[0] == field => value_of(symbol),
                    _ => None,
                });
                if let Some(symbol) = value_of(symbol) {
                    list.make_count(symbol, *times, &Vec::from_iter(counted), random);
                }
            }
        }
        if claim.shape.is_graph() {
            self.orient(list, claim.fields[0], claim.fields[1]);
        }
    }

    /// Turns round each edge that breaks a limit or a condition such as `u < v`.
    fn orient(&self, edges: &mut ValueList, from: FieldId, to: FieldId) {
        let RuleTracker { schema, rules, latest, .. } = &self.tracker;
        if from == to || schema.field(to).domain != Domain::Number {
            return;
        }
        let mut latest = latest.clone();
        for edge in edges.values.chunks_mut(2) {
            latest.set(from, edge[0]);
            latest.set(to, edge[1]);
            let is_broken = |rule: &InputRule| {
                matches!(&rule.claim, Claim::Condition { last, comparison }
                    if *last == to && !comparison.holds(&latest) && self.obeys(rule))
            };
            if !schema.span(to, &latest).contains(edge[1])
                || rules.iter().any(|it| is_broken(&it.rule))
            {
                edge.swap(0, 1);
            }
        }
    }
}

/// The part of `span` in which `holds` is true, if that is its start or its end. Else all of it.
fn part_where(span: Span, mut holds: impl FnMut(i128) -> bool) -> Span {
    let starts_well = holds(span.low);
    if span.is_empty() || starts_well == holds(span.high) {
        return span;
    }
    let Span { mut low, mut high } = span;
    while high - low > 1 {
        let middle = low.midpoint(high);
        if holds(middle) == starts_well { low = middle } else { high = middle }
    }
    if starts_well { Span { high: low, ..span } } else { Span { low: high, ..span } }
}
