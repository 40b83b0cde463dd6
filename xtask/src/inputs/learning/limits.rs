//! Guesses at the limits that nobody has stated.
//!
//! Each guess has two parts. The search first keeps to the `usual` values, which are like those of
//! the samples, and then goes on to a round limit well past them.

use super::traces::{ValueTrace, fields_in, is_progression, lists_in, occurrences};
use crate::inputs::schema::{Domain, Expr, FieldEffect, FieldId, Latest, Limit, Schema, Span};

/// However small the samples are, the usual values reach this far.
const LEAST_USUAL_TOP: i128 = 10;

/// Gives a range to each of the `open` numbers and lengths that lacks one.
/// `is_length` tells the fields that stand for the length of a list, which is not written.
pub fn guess_ranges(
    schema: &mut Schema,
    traces: &[ValueTrace],
    open: &[FieldId],
    is_length: &dyn Fn(FieldId) -> bool,
) {
    for &id in open {
        let seen = occurrences(traces, id);
        let Some(span) = Span::around(seen.iter().map(|(entry, _)| entry.value)) else { continue };
        let field = schema.field(id);
        let is_stated =
            |limits: &[Limit]| limits.iter().any(|it: &Limit| it.expr != Expr::Field(id));
        let (has_low, has_high) = (is_stated(&field.lows), is_stated(&field.highs));
        if has_low && has_high {
            continue;
        }
        let is_length = id == id.length() || is_length(id);
        if is_length && !has_low && !has_high {
            let values = Vec::from_iter(seen.iter().map(|(entry, latest)| (entry.value, latest)));
            match tie(schema, traces, id, &values) {
                Some(Expr::Field(own)) if own == id => schema.field_mut(id).fix_to(Expr::Field(id)),
                Some(expr) => {
                    schema.field_mut(id).fix_to(expr);
                    continue;
                }
                None => {}
            }
        }
        let field = schema.field_mut(id);
        let unit = 10_i128.pow(field.decimals as u32);
        let whole = Span::new(span.low.div_euclid(unit), -(-span.high).div_euclid(unit));
        let is_closed = !is_length && unit == 1 && is_set_of_options(span, seen.len());
        let limits = if is_closed { whole } else { round_limits(whole) };
        // Sizes of 1 are often forbidden, and the samples do not show whether they are. The same
        // goes for a value that often comes down to 2 and never to 1.
        let is_size = field.effect == FieldEffect::Size && !field.counts_cases;
        let avoids_one = is_size || (whole.low == 2 && seen.len() >= 8 && !field.counts_cases);
        let low = whole.low.min(if avoids_one { 2 } else { 1 });
        let top = whole.high.max(-whole.low).max(LEAST_USUAL_TOP);
        let usual = Span::new(if low < 0 { -top } else { low }, top);
        field.usual = Some(Span::new(
            if has_low { Span::ALL.low } else { usual.low * unit },
            if has_high { Span::ALL.high } else { usual.high * unit },
        ));
        if !has_low {
            field.lows.insert(0, Expr::Number(limits.low).into());
        }
        if !has_high {
            field.highs.insert(0, Expr::Number(limits.high).into());
        }
    }
}

/// Kinds of cell, such as 0 and 1, each occur many times.
fn is_set_of_options(span: Span, values: usize) -> bool {
    Span::new(-1, 9).intersect(span) == span
        && span.len() > 1
        && values as i128 >= 3 * span.len()
        && (span.len() <= 4 || span == Span::new(0, 9))
}

/// Limits that a statement with these samples might have.
fn round_limits(seen: Span) -> Span {
    let furthest = seen.high.max(-seen.low).max(1);
    let power = |zeros: u32| 10_i128.pow(zeros.min(37));
    // Solvers pick their integer types by these, so a guess does not cross one.
    let barriers = [power(9), i32::MAX.into(), power(18), i64::MAX.into()];
    let barrier = barriers.into_iter().find(|&barrier| barrier >= furthest).unwrap_or(furthest);
    // A sample with a large round number has most likely been put at the limit.
    let is_at_limit = furthest >= 1000 && furthest == power(furthest.ilog10());
    let high = if is_at_limit {
        furthest
    } else {
        power((2 * furthest - 1).ilog10() + 1).max(100).min(barrier)
    };
    Span::new(if seen.low < 0 { -high } else { seen.low.min(1) }, high)
}

/// What a length is always equal to: an earlier value, a constant, or its own first value.
fn tie(
    schema: &Schema,
    traces: &[ValueTrace],
    id: FieldId,
    values: &[(i128, &Latest)],
) -> Option<Expr> {
    let always =
        |expr: &Expr| values.iter().all(|(value, latest)| expr.value(latest) == Some(*value));
    let earlier = fields_in(traces).into_iter().rev();
    let is_number =
        |it| schema.field(it).domain == Domain::Number && !schema.field(it).counts_cases;
    let earlier = earlier.filter(|&it| it.owner() < id.owner() && is_number(it));
    // The nearest comes first: in a square sample, the width is more often read last.
    if let Some(source) = earlier.map(Expr::Field).find(always) {
        return Some(source);
    }
    let repeats = || values.iter().filter_map(|(value, latest)| Some((*value, latest.get(id)?)));
    let constant = Expr::Number(values[0].0);
    let is_shown = values.len() >= 3 || repeats().next().is_some() || values[0].0 == 0;
    if is_shown && always(&constant) {
        return Some(constant);
    }
    (repeats().next().is_some() && repeats().all(|(value, before)| value == before))
        .then_some(Expr::Field(id))
}

/// A number with no stated limit that never passes an earlier size may be an index, so it never
/// will. The same goes for a list that reaches up to any earlier number, as vertices do.
pub fn guess_ceilings(
    schema: &mut Schema,
    traces: &[ValueTrace],
    length_of: &dyn Fn(FieldId) -> Option<Expr>,
) {
    let is_open = |id: &FieldId| {
        let field = schema.field(*id);
        let has_open_top = field.usual.is_some_and(|usual| usual.high < Span::ALL.high);
        has_open_top && field.effect != FieldEffect::Size && field.decimals == 0
    };
    let mut open = Vec::from_iter(fields_in(traces).into_iter().filter(is_open));
    // Lists go first, since they show which numbers are bounds.
    open.sort_by_key(|&id| length_of(id).is_none());
    for &id in &open {
        let length = length_of(id);
        let row = open
            .iter()
            .copied()
            .filter(|it| it.0.abs_diff(id.0) <= FieldId::PARTS && length_of(*it) == length);
        let row = Vec::from_iter(row);
        let mut ceilings = Vec::new();
        for source in fields_in(traces).into_iter().filter(|it| it.owner() < id) {
            let known = schema.field(source);
            let is_constant = known.lows.iter().any(|low| known.highs.contains(low));
            if known.counts_cases
                || known.domain != Domain::Number
                || is_constant
                || fit(traces, id, source).is_none()
            {
                continue;
            }
            // The two ends of an edge have one range, though only one of them may show it.
            let fits = Vec::from_iter(row.iter().filter_map(|&it| fit(traces, it, source)));
            let has_zero = fits.iter().any(|fit| fit.has_zero);
            let room = fits.iter().map(|fit| fit.least_room).min().unwrap_or(0);
            let is_reached = room <= 1 && length.is_some() && length_of(source) != length;
            if known.effect != FieldEffect::None || is_reached {
                ceilings.push(Ceiling {
                    source,
                    is_from_zero: has_zero && room > 0,
                    is_of_pairs: is_reached && fits.len() > 1,
                });
            }
        }
        // Vertices are below the number of edges only by chance.
        let is_own_length = |ceiling: &Ceiling| length == Some(Expr::Field(ceiling.source));
        let lists = length.as_ref().and_then(|length| lists_in(traces, &[id], length));
        let is_counting =
            lists.is_some_and(|it| it.iter().all(|list| is_progression(&list.values)));
        if !ceilings.iter().all(is_own_length) || (is_counting && row.len() == 1) {
            ceilings.retain(|ceiling| !is_own_length(ceiling));
        }
        apply(schema, id, &ceilings);
    }
}

struct Ceiling {
    source: FieldId,
    is_from_zero: bool,
    /// Whether two neighbouring columns stay below the source and one reaches it, as edges do.
    is_of_pairs: bool,
}

struct Fit {
    has_zero: bool,
    /// How close the values come to the source.
    least_room: i128,
}

/// `None` unless all values of `id` lie from 0 to the latest value of `source`.
fn fit(traces: &[ValueTrace], id: FieldId, source: FieldId) -> Option<Fit> {
    let mut fit = Fit { has_zero: false, least_room: i128::MAX };
    for (entry, latest) in occurrences(traces, id) {
        fit.has_zero |= entry.value == 0;
        fit.least_room = fit.least_room.min(latest.get(source)? - entry.value);
        if entry.value < 0 || fit.least_room < 0 {
            return None;
        }
    }
    Some(fit)
}

fn apply(schema: &mut Schema, id: FieldId, ceilings: &[Ceiling]) {
    let field = schema.field_mut(id);
    let is_closed = matches!(field.highs[0].expr, Expr::Number(..=9));
    if ceilings.is_empty() || (is_closed && !ceilings.iter().any(|it| it.is_of_pairs)) {
        return;
    }
    field.highs = ceilings
        .iter()
        .map(|it| Expr::Field(it.source).plus(-i128::from(it.is_from_zero)).into())
        .collect();
    field.usual = None;
    if ceilings.iter().any(|ceiling| ceiling.is_from_zero) {
        field.lows[0] = Expr::Number(0).into();
    }
    for ceiling in ceilings {
        let source = schema.field_mut(ceiling.source);
        if source.effect == FieldEffect::None {
            source.effect = FieldEffect::Bound;
        }
    }
}
