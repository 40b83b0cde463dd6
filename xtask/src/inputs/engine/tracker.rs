//! Follows the values of one input as they come, and notes the rules that they break.

use super::lists::{ValueList, is_prime};
use crate::inputs::schema::{Claim, FieldId, InputRule, Latest, ListClaim, Schema, Span};

/// A value of an input. A word or a letter stands here as its [code](Schema::code).
#[derive(Clone, Copy, Debug)]
pub struct RecordedValue {
    pub field: FieldId,
    pub value: i128,
    pub span: Span,
}

pub struct RuleTracker<'a> {
    pub schema: &'a Schema,
    pub latest: Latest,
    pub(super) rules: Vec<TrackedRule>,
    pub(super) broken: Vec<InputRule>,
    /// `None` for an input that is too large to keep twice.
    pub(super) entries: Option<Vec<RecordedValue>>,
}

/// A rule, and how far the input has come with it.
pub(super) struct TrackedRule {
    pub rule: InputRule,
    /// The list that has begun and not yet ended.
    pub list: Option<ValueList>,
    /// How many values that list still lacks.
    pub missing: usize,
    pub total: i128,
    /// How many terms the total has.
    pub terms: i128,
}

impl<'a> RuleTracker<'a> {
    pub(super) fn new(schema: &'a Schema) -> Self {
        let mut tracker = Self {
            schema,
            latest: Latest::default(),
            rules: Vec::new(),
            broken: Vec::new(),
            entries: Some(Vec::new()),
        };
        for rule in &schema.rules {
            tracker.adopt(rule.clone());
        }
        tracker
    }

    /// Returns the rule's index. A rule that is stated again, for the next case, keeps its index.
    pub(super) fn adopt(&mut self, rule: InputRule) -> usize {
        let is_same = |known: &TrackedRule| match (&known.rule.claim, &rule.claim) {
            (Claim::List(a), Claim::List(b)) => a.fields == b.fields && a.shape == b.shape,
            (a, b) => a == b,
        };
        let Some(index) = self.rules.iter().position(is_same) else {
            self.rules.push(TrackedRule { rule, list: None, missing: 0, total: 0, terms: 0 });
            return self.rules.len() - 1;
        };
        self.rules[index].rule = rule;
        index
    }

    /// Begins the lists whose first value is due, and returns the indices of their rules.
    pub(super) fn begin_lists(&mut self, field: FieldId, span: Span) -> Vec<usize> {
        let mut begun = Vec::new();
        for index in 0..self.rules.len() {
            let tracked = &self.rules[index];
            if let Claim::List(claim) = &tracked.rule.claim
                && tracked.list.is_none()
                && claim.fields[0] == field
                && let Some(count @ 1..) = claim.count.value(&self.latest)
            {
                let missing = usize::try_from(count).unwrap_or(usize::MAX);
                let list = ValueList { values: Vec::new(), spans: self.spans(claim, span) };
                self.rules[index].missing = missing.saturating_mul(list.spans.len());
                self.rules[index].list = Some(list);
                begun.push(index);
            }
        }
        begun
    }

    /// The range of each column, given that of the first.
    fn spans(&self, claim: &ListClaim, first: Span) -> Vec<Span> {
        let span = |&field| match self.schema.span_in_list(field, claim.fields[0], &self.latest) {
            span if field == claim.fields[0] || span == Span::ALL => first,
            span => span,
        };
        let spans: Vec<_> = claim.fields.iter().map(span).collect();
        // With `u < v`, neither end of an edge has all vertices in its own range.
        if claim.shape.is_graph() { vec![spans[0].join(spans[1]); 2] } else { spans }
    }

    pub(super) fn record(&mut self, field: FieldId, value: i128, span: Span) {
        self.latest.set(field, value);
        if let Some(entries) = &mut self.entries {
            entries.push(RecordedValue { field, value, span });
        }
        for tracked in &mut self.rules {
            if tracked.rule.claim.governs(field)
                && !tracked.takes(field, value, self.schema, &self.latest)
                && !self.broken.contains(&tracked.rule)
            {
                self.broken.push(tracked.rule.clone());
            }
        }
    }
}

impl TrackedRule {
    /// Adds a value, and says whether the rule still holds.
    fn takes(&mut self, field: FieldId, value: i128, schema: &Schema, latest: &Latest) -> bool {
        match &self.rule.claim {
            Claim::Condition { comparison, .. } => comparison.holds(latest),
            Claim::Prime(_) => is_prime(value),
            Claim::Total { factors, .. } if factors.last() != Some(&field) => true,
            Claim::Total { factors, most } => {
                let values = factors.iter().filter_map(|&factor| latest.get(factor));
                self.total = self.total.saturating_add(values.fold(1, i128::saturating_mul));
                self.terms += 1;
                most.value(latest).is_none_or(|most| self.total <= most)
            }
            Claim::List(claim) => {
                let Some(list) = &mut self.list else { return true };
                list.values.push(value);
                self.missing -= 1;
                let whole = self.list.take_if(|_| self.missing == 0);
                whole.is_none_or(|list| list.has(&claim.shape, |it| schema.code(field, it)))
            }
        }
    }
}
