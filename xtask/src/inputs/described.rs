//! An `input` text as a source of inputs: the user's own, or one that is inferred from the samples.
//! Either way, the samples supply the limits that the text lacks.

use anyhow::{Context, Result, bail, ensure};

use super::calls;
use super::engine::{self, Reading};
use super::learning::{ValueTrace, arguments, design, domains, layouts, limits, noticing};
use super::samples::SampleInput;
use super::schema::{Domain, Expr, FieldId, Limit, Schema, Standing, quoted};
use super::text::InputText;
use crate::function::Signature;

/// A layout with all its limits and rules.
pub struct Described {
    pub text: InputText,
    pub schema: Schema,
    /// What the samples have added, as lines of the text.
    pub guesses: String,
    /// Other layouts that the samples fit as well, with their texts.
    pub rivals: Vec<(InputText, String)>,
}

pub fn stated(text: InputText, samples: &[SampleInput]) -> Result<Described> {
    let mut schema = text.schema().clone();
    for sample in samples {
        if let Err(reason) = engine::read(&text, &schema, &sample.input)? {
            bail!("it does not fit the case `{}`: {reason}", sample.name);
        }
    }
    complete(&text, &mut schema, samples)?;
    notice_rules(&text, &mut schema, samples)?;
    let mut guesses = limit_lines(text.schema(), &schema, false);
    for rule in schema.rules.iter().filter(|rule| rule.standing == Standing::Evident) {
        guesses += &format!("{}\n", schema.show(&rule.claim));
    }
    Ok(Described { text, schema, guesses, rivals: Vec::new() })
}

pub fn inferred(signature: Option<&Signature>, samples: &[SampleInput]) -> Result<Described> {
    ensure!(!samples.is_empty(), "it has no saved case to learn from");
    let inputs = Vec::from_iter(samples.iter().map(|sample| sample.input.clone()));
    let layout = match (signature, signature.and_then(Signature::class)) {
        (_, Some(class)) => design::infer(class, samples)?,
        (Some(signature), None) => {
            let read = |sample: &SampleInput| {
                let arguments = calls::arguments(signature, sample.input.as_bytes());
                arguments.with_context(|| {
                    format!("the case `{}` does not fit the function's arguments", sample.name)
                })
            };
            arguments::infer(signature, &samples.iter().map(read).collect::<Result<Vec<_>>>()?)
        }
        (None, None) => layouts::infer(&inputs)
            .context("no layout that `stress` can infer fits all of its cases")?,
    };
    let pins: String = layout
        .pins
        .iter()
        .map(|pin| format!("{pin}  # where the samples leave the layout open\n"))
        .collect();
    let pinned = InputText::parse(&format!("{}{pins}", layout.text), signature)?;
    // In a loop, a pin was only tried on the first case of each sample.
    let fits = read_all(&pinned, pinned.schema(), samples).is_ok();
    let (text, pins) = if fits {
        (pinned, pins)
    } else {
        (InputText::parse(&layout.text, signature)?, String::new())
    };

    let mut schema = text.schema().clone();
    complete(&text, &mut schema, samples)?;
    let (completed, unbounded) = (schema.clone(), traces(&text, &schema, samples)?);
    limits::guess_ceilings(&mut schema, &unbounded, &|id| text.counted_list_length(&completed, id));
    notice_rules(&text, &mut schema, samples)?;

    let mut guesses =
        format!("{}\n{pins}{}", layout.text, limit_lines(text.schema(), &schema, true));
    for rule in &schema.rules {
        let remark = if rule.standing == Standing::Doubtful { "  # perhaps by chance" } else { "" };
        guesses += &format!("{}{remark}\n", schema.show(&rule.claim));
    }
    let rival = |rival: String| Ok((InputText::parse(&rival, signature)?, rival));
    let rivals = layout.rivals.into_iter().map(rival).collect::<Result<_>>()?;
    Ok(Described { text, schema, guesses, rivals })
}

fn read_all(text: &InputText, schema: &Schema, samples: &[SampleInput]) -> Result<Vec<Reading>> {
    let read = |sample: &SampleInput| match engine::read(text, schema, &sample.input)? {
        Ok(reading) => Ok(reading),
        Err(reason) => bail!("the layout does not fit the case `{}`: {reason}", sample.name),
    };
    samples.iter().map(read).collect()
}

fn traces(text: &InputText, schema: &Schema, samples: &[SampleInput]) -> Result<Vec<ValueTrace>> {
    Ok(read_all(text, schema, samples)?.into_iter().map(|reading| reading.entries).collect())
}

fn notice_rules(text: &InputText, schema: &mut Schema, samples: &[SampleInput]) -> Result<()> {
    let (before, traces) = (schema.clone(), traces(text, schema, samples)?);
    noticing::notice(schema, &traces, &|id| text.counted_list_length(&before, id));
    Ok(())
}

/// Guesses the kinds and the limits that the text leaves out.
fn complete(text: &InputText, schema: &mut Schema, samples: &[SampleInput]) -> Result<()> {
    let seen =
        Vec::from_iter(read_all(text, schema, samples)?.into_iter().map(|reading| reading.seen));
    domains::learn(schema, &seen, &|id| text.is_text(id));
    let number_of = |id: FieldId| match schema.field(id).domain {
        Domain::OneOf(_) => None,
        Domain::Word => Some(id.length()),
        Domain::Number | Domain::Unknown => Some(id),
    };
    let numbers = Vec::from_iter(text.chosen_fields().into_iter().filter_map(number_of));
    let traces = traces(text, schema, samples)?;
    limits::guess_ranges(schema, &traces, &numbers, &|id| text.is_unwritten(id));
    text.settle_effects_in(schema);
    for id in numbers {
        // Where a statement asks for two or more of something, it is seldom of such rows.
        if let Some(usual) =
            schema.field_mut(id).usual.as_mut().filter(|_| text.counts_wide_rows(id))
        {
            usual.low = usual.low.min(1);
        }
        let field = schema.field(id);
        let name = &field.name;
        ensure!(
            !field.highs.is_empty() && (!field.lows.is_empty() || id == id.length()),
            "`{name}` lacks a limit, and no case shows one; add a line such as `1 <= {name} <= 100`"
        );
        let (word, letters) = (&schema.field(id.owner()).name, &schema.field(id.letters()).domain);
        ensure!(
            id != id.length() || matches!(letters, Domain::OneOf(_)),
            "no case shows the letters of `{word}`; add a line such as `{word} is made of \"a-z\"`"
        );
    }
    Ok(())
}

/// The lines that state what `schema` has and `stated` lacks.
fn limit_lines(stated: &Schema, schema: &Schema, is_inferred: bool) -> String {
    let mut lines = Vec::new();
    let show = |limit: &Limit| limit.expr.show(&|id| schema.field(id).name.clone());
    for id in schema.ids() {
        let (before, field) = (stated.field(id), schema.field(id));
        let name = &field.name;
        match &field.domain {
            Domain::OneOf(options) if before.domain == Domain::Unknown && id == id.letters() => {
                let mut letters = options.clone();
                // A dash between two letters would stand for a range.
                letters.sort_by_key(|letter| letter == "-");
                lines.push(format!("{name} is made of {}", quoted(&letters.concat())));
            }
            Domain::OneOf(options) if before.domain == Domain::Unknown => {
                lines.push(format!(
                    "{name} is one of {}",
                    Vec::from_iter(options.iter().map(|it| quoted(it))).join(" ")
                ));
            }
            _ if field.decimals != before.decimals => {
                lines.push(format!("{name} has {} decimals", field.decimals))
            }
            _ => {}
        }
        let mut lows = Vec::from_iter(field.lows.iter().filter(|it| !before.lows.contains(it)));
        let mut highs = Vec::from_iter(field.highs.iter().filter(|it| !before.highs.contains(it)));
        if let Some(&tie) = lows.iter().find(|low| highs.contains(low)) {
            lines.push(if tie.expr == Expr::Field(id) {
                format!("{name} is fixed")
            } else {
                format!("{name} = {}", show(tie))
            });
            lows.retain(|low| *low != tie);
            highs.retain(|high| *high != tie);
        }
        let side = |limits: &[&Limit]| Vec::from_iter(limits.iter().map(|it| show(it))).join(", ");
        let chain = [side(&lows), name.clone(), side(&highs)];
        if !lows.is_empty() || !highs.is_empty() {
            let remark = if field.usual.is_some() && is_inferred { "  # a guess" } else { "" };
            lines.push(
                Vec::from_iter(chain.into_iter().filter(|it| !it.is_empty())).join(" <= ") + remark,
            );
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
