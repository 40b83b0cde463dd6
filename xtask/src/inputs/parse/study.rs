//! Learns all that the ranges in `parse` leave unsaid, from the samples and by experiment.

use std::sync::Mutex;

use anyhow::Result;

use super::dialogue::{EndMark, Parser};
use super::gaps::{Gaps, Sighting};
use super::sites::{CASES_BEFORE_THE_MARK, ReadSite, SitePurpose};
use super::survey;
use crate::inputs::engine::{
    self, DraftStatus, LayoutSource, Reading, SeenValue, ValueSupply, WalkResult,
};
use crate::inputs::learning::{ValueTrace, domains, limits, noticing, occurrences};
use crate::inputs::schema::{Domain, Expr, FieldId, Latest, Schema, Span};
use crate::ui;

pub fn run(parser: &mut Parser, samples: &[String]) -> Result<Schema> {
    let mut schema = Schema::default();
    let mut seen = seen_in(read_all(parser, &schema, samples)?);
    if seen.is_empty() {
        ui::note("no saved case shows where lines break, so each item of a list gets a line");
    }
    parser.end_mark = end_mark(parser, samples, &seen)?;
    if parser.end_mark.is_some() {
        seen = seen_in(read_all(parser, &schema, samples)?);
    }
    parser.sites.extend(&mut schema);
    learn_domains(parser, &mut schema, &seen);

    // The survey needs ranges, and the ranges are better once it has told which numbers are sizes.
    let traces = traces_in(read_all(parser, &schema, samples)?);
    guess_ranges(parser, &mut schema, &traces);
    let mut witnesses = survey::run(parser, &mut schema)?;
    if witnesses.iter().all(|witness| witness.status != DraftStatus::Whole)
        && keep_to_known_words(&mut schema, &seen)
    {
        witnesses = survey::run(parser, &mut schema)?;
    }
    guess_ranges(parser, &mut schema, &traces);

    let mut inputs = traces.clone();
    inputs.extend(
        witnesses.into_iter().filter(|it| it.status == DraftStatus::Whole).map(|it| it.entries),
    );
    let sites = parser.sites.all();
    let has_rule = |id: FieldId| sites.iter().any(|site| site.field == id && site.has_rule);
    let lengths = Vec::from_iter(schema.ids().map(|id| list_length(&schema, &inputs, id)));
    let length_of = |id: FieldId| lengths.get(id.0).cloned().flatten();
    limits::guess_ceilings(&mut schema, &traces, &length_of);
    let traces = traces_in(read_all(parser, &schema, samples)?);
    noticing::notice(&mut schema, &traces, &length_of);
    schema.rules.retain(|rule| {
        !sites.iter().any(|site| has_rule(site.field) && rule.claim.governs(site.field))
    });
    parser.gaps = Gaps::learn(&sightings(parser, &schema, samples)?, &schema);
    Ok(schema)
}

/// A case that `parse` does not take teaches nothing; `test` is what reports it.
fn read_all(
    source: &dyn LayoutSource,
    schema: &Schema,
    samples: &[String],
) -> Result<Vec<Reading>> {
    samples
        .iter()
        .filter_map(|sample| engine::read(source, schema, sample).map(Result::ok).transpose())
        .collect()
}

fn seen_in(readings: Vec<Reading>) -> Vec<Vec<SeenValue>> {
    readings.into_iter().map(|reading| reading.seen).collect()
}

fn traces_in(readings: Vec<Reading>) -> Vec<ValueTrace> {
    readings.into_iter().map(|reading| reading.entries).collect()
}

fn sightings(parser: &Parser, schema: &Schema, samples: &[String]) -> Result<Vec<Vec<Sighting>>> {
    struct Watcher<'a> {
        parser: &'a Parser,
        samples: Mutex<Vec<Vec<Sighting>>>,
    }

    impl LayoutSource for Watcher<'_> {
        fn walk(&self, supply: &mut dyn ValueSupply) -> Result<WalkResult<DraftStatus>> {
            let (ending, sightings) = self.parser.watch(supply)?;
            if ending == Ok(DraftStatus::Whole) {
                self.samples.lock().expect("no holder panics").push(sightings);
            }
            Ok(ending)
        }
    }

    let watcher = Watcher { parser, samples: Mutex::default() };
    read_all(&watcher, schema, samples)?;
    Ok(watcher.samples.into_inner().expect("no holder panics"))
}

/// The last line of all samples, if `parse` would have gone on after other values there.
fn end_mark(
    parser: &Parser,
    samples: &[String],
    seen: &[Vec<SeenValue>],
) -> Result<Option<EndMark>> {
    let last_line = |sample: &str| {
        Vec::from_iter(sample.trim_end().lines().last().unwrap_or("").split_whitespace()).join(" ")
    };
    let Some((sample, values)) =
        samples.first().zip(seen.first()).filter(|_| seen.len() == samples.len())
    else {
        return Ok(None);
    };
    let line = last_line(sample);
    let (before, last) = values.split_at(values.len().saturating_sub(line.split(' ').count()));
    let earlier = |it: &SeenValue| {
        before.iter().find(|earlier| earlier.field == it.field).map(|it| it.text.as_str())
    };
    let others: Option<Vec<_>> = last.iter().map(earlier).collect();
    let Some(others) = others.filter(|_| samples.iter().all(|it| last_line(it) == line)) else {
        return Ok(None);
    };
    let Some(start) = sample.trim_end().rfind('\n').filter(|_| !last.is_empty()) else {
        return Ok(None);
    };
    let changed = format!("{}\n{}\n", &sample[..start], others.join(" "));
    let reading = engine::read(parser, &Schema::default(), &changed)?;
    let is_mark = Vec::from_iter(last.iter().map(|it| it.text.as_str())).join(" ") == line;
    if !is_mark || !reading.is_err_and(|reason| reason.ends_with("found the end of the input")) {
        return Ok(None);
    }
    let times = parser.sites.field(CASES_BEFORE_THE_MARK, "cases", || SitePurpose::Length(None));
    Ok(Some(EndMark { line, fields: last.iter().map(|it| it.field).collect(), times }))
}

fn learn_domains(parser: &Parser, schema: &mut Schema, seen: &[Vec<SeenValue>]) {
    for site in parser.sites.all().iter().filter(|site| site.purpose == SitePurpose::Letter) {
        schema.field_mut(site.field).domain = Domain::OneOf(domains::words_of(seen, site.field));
    }
    // `parse` has said which reads are numbers, so all others are text.
    domains::learn(schema, seen, &|_| true);
}

/// For a `parse` that takes no made-up word. Says whether it reads any.
fn keep_to_known_words(schema: &mut Schema, seen: &[Vec<SeenValue>]) -> bool {
    let words = Vec::from_iter(schema.ids().filter(|&id| schema.field(id).is_word()));
    for &id in &words {
        schema.field_mut(id).domain = Domain::OneOf(domains::words_of(seen, id));
    }
    !words.is_empty()
}

/// Replaces all limits in `schema`. The stated ones are not among them: `parse` gives those anew.
fn guess_ranges(parser: &Parser, schema: &mut Schema, traces: &[ValueTrace]) {
    for id in schema.ids() {
        let field = schema.field_mut(id);
        (field.lows, field.highs, field.usual) = (Vec::new(), Vec::new(), None);
    }
    let sites = parser.sites.all();
    let values = |id| Span::around(occurrences(traces, id).iter().map(|(entry, _)| entry.value));
    let open = |site: &ReadSite| match site.purpose {
        SitePurpose::Open | SitePurpose::Length(_) => Some(site.field),
        SitePurpose::Text if schema.field(site.field).is_word() => Some(site.field.length()),
        _ => None,
    };
    let open = Vec::from_iter(sites.iter().filter_map(open));
    let is_length =
        |id| sites.iter().any(|it| it.field == id && matches!(it.purpose, SitePurpose::Length(_)));
    limits::guess_ranges(schema, traces, &open, &is_length);
    for ReadSite { field: id, purpose, .. } in &sites {
        let field = schema.field_mut(*id);
        match (purpose, values(*id)) {
            (SitePurpose::Flag, Some(seen)) if seen.len() == 1 => {
                field.fix_to(Expr::Number(seen.low))
            }
            (SitePurpose::Length(Some(limit)), _) if field.usual.is_some() => {
                (field.highs[0], field.usual) = (Expr::Number(*limit).into(), None);
            }
            // No sample shows its scale.
            (SitePurpose::Open, None) => {
                (field.lows, field.highs) =
                    (vec![Expr::Number(1).into()], vec![Expr::Number(100).into()]);
                field.usual = Some(Span::new(1, 10));
            }
            _ => {}
        }
    }
    // The range of a size often includes 0 only so that the end mark can be read.
    for (id, word) in
        parser.end_mark.iter().flat_map(|mark| mark.fields.iter().zip(mark.line.split(' ')))
    {
        if let Ok(mark) = word.parse::<i128>()
            && values(*id).is_some_and(|seen| seen.low > mark)
        {
            schema.field_mut(*id).lows.push(Expr::Number(mark + 1).into());
        }
    }
}

/// How many values of `id` come before an earlier size is read again, in terms of those sizes.
fn list_length(schema: &Schema, inputs: &[ValueTrace], id: FieldId) -> Option<Expr> {
    let is_outer_size = |it: FieldId| it == it.owner() && it < id.owner() && schema.is_size(it);
    let mut lists: Vec<(i128, Latest)> = Vec::new();
    for trace in inputs {
        let (mut latest, mut is_open) = (Latest::default(), false);
        for entry in trace {
            if entry.field == id && !std::mem::replace(&mut is_open, true) {
                lists.push((0, latest.clone()));
            }
            if let Some((length, _)) = lists.last_mut().filter(|_| entry.field == id) {
                *length += 1;
            }
            is_open &= !is_outer_size(entry.field);
            latest.set(entry.field, entry.value);
        }
    }
    let longest = lists.iter().map(|(length, _)| *length).max().filter(|&longest| longest > 1)?;
    let own_length = (id == id.letters()).then(|| id.length());
    let sizes = Vec::from_iter(
        own_length.into_iter().chain(schema.ids().filter(|&it| is_outer_size(it))).map(Expr::Field),
    );
    let near = Vec::from_iter(
        [0, -1, 1]
            .into_iter()
            .flat_map(|offset| sizes.iter().map(move |it| it.clone().plus(offset))),
    );
    let doubles = near.iter().map(|it| Expr::Number(2) * it.clone());
    let products = sizes.iter().flat_map(|a| sizes.iter().map(move |b| a.clone() * b.clone()));
    let mut candidates =
        near.iter().cloned().chain(doubles).chain(products).chain([Expr::Number(longest)]);
    candidates.find(|expr| lists.iter().all(|(length, latest)| expr.value(latest) == Some(*length)))
}
