//! Says what a run will try, and what one without a failure has shown.

use anyhow::{Result, bail, ensure};

use super::referee::Referee;
use super::session::StressSession;
use super::supplier::Supplier;
use super::tally::{Coverage, FirstOfKind, MOST_TIME_OUTS};
use crate::inputs::{self, FieldEffect, Inventor, LayoutOrigin, Standing, unscaled};
use crate::runner::text;
use crate::ui::{self, counted, grouped, say, say_indented, style};

pub fn announce(session: &StressSession, supplier: &Supplier, referee: &Referee) {
    let (name, options) = (style(&session.problem.name).bold(), session.options);
    let (all, source) = (counted(options.cases, noun(supplier)), source(supplier));
    let (size, how, seed) = (options.max_size(), referee.describe(), options.seed);
    let has_sizes = !matches!(supplier, Supplier::Generator(generator) if !generator.takes_size);
    let sizes = if has_sizes { format!(" of sizes 1 to {size},") } else { String::new() };
    say(format_args!("{name}: {all} from {source},{sizes} {how}, with --seed {seed}"));
    if let Supplier::Inventor(inventor) = supplier {
        show_assumptions(session, inventor);
    }
}

fn noun(supplier: &Supplier) -> &'static str {
    if let Supplier::Generator(_) = supplier { "case" } else { "input" }
}

pub fn source(supplier: &Supplier) -> String {
    match supplier {
        Supplier::Generator(generator) => format!("`{}`", generator.name()),
        Supplier::Inventor(inventor) => match inventor.origin {
            LayoutOrigin::Parse => "`parse`".into(),
            LayoutOrigin::Manifest => "the manifest's `input`".into(),
            LayoutOrigin::Samples => "the form of its cases".into(),
        },
    }
}

/// Shows what was learnt from the cases, in the form in which the user would state it. Of what the
/// user has stated already, a rule that may be chance is named only if a counterexample breaks it.
pub fn show_assumptions(session: &StressSession, inventor: &Inventor) {
    let guesses = inventor.guesses.trim_end();
    let rules = inventor.schema.rules.iter().filter(|rule| rule.standing == Standing::Evident);
    let obeyed = Vec::from_iter(rules.map(|rule| inventor.schema.show(&rule.claim)));
    match inventor.origin {
        LayoutOrigin::Samples => {
            say(match session.workspace.loose {
                Some(_) => {
                    "inferred from its cases; if that is wrong, save another case or pass --generator:"
                }
                None => {
                    "inferred from its cases; put this under [package.metadata.problem], and correct it:"
                }
            });
            say_indented(2, format_args!("input = '''\n{guesses}\n'''"));
        }
        LayoutOrigin::Manifest if !guesses.is_empty() => {
            say("guessed from its cases, since `input` does not say:");
            say_indented(2, guesses);
        }
        LayoutOrigin::Parse if !obeyed.is_empty() => {
            say(
                "the inputs obey these rules, as all of its cases do, though `parse` does not state them:",
            );
            say_indented(2, obeyed.join("\n"));
        }
        LayoutOrigin::Manifest | LayoutOrigin::Parse => {}
    }
    if let Some(rival) = inventor.rivals().next() {
        say("the layout is ambiguous, so only inputs that also fit this one are tried:");
        say_indented(2, rival.trim_end());
    }
}

/// Reports a run in which nothing failed. It is no pass if it covered next to nothing.
pub fn conclude(session: &StressSession, supplier: &Supplier, coverage: &Coverage) -> Result<()> {
    ensure_few_discards(session, supplier, coverage)?;
    ensure_enough_answers(coverage)?;
    ensure_variety(session, supplier, coverage)?;
    let Coverage { passed, discarded, set_aside, made, time, .. } = *coverage;
    if let Supplier::Inventor(inventor) = supplier {
        ensure!(
            inventor.rivals().next().is_none(),
            "no failure in {}, but the cases leave the layout ambiguous; add another sample of \
             other sizes with `cargo xtask case {}`, or state the `input` in the manifest",
            counted(passed, "input"),
            session.problem.name
        );
    }
    let others = [(discarded, "discarded"), (set_aside, "set aside")].into_iter();
    let others: String = others
        .filter(|(count, _)| *count > 0)
        .map(|(count, fate)| format!("{count} {fate}, "))
        .collect();
    let (sizes, rate) = (sizes(supplier, coverage), made as f64 / time.as_secs_f64());
    let (noun, distinct) = (noun(supplier), counted(passed, "distinct input"));
    let passed = style(format!("{} passed", counted(passed + coverage.repeats, noun))).green();
    say(format_args!("{passed}: {distinct} of up to {sizes}, {others}{rate:.0} {noun}s a second"));
    if let Some(FirstOfKind { cause, .. }) =
        coverage.first_discarded.as_ref().filter(|_| discarded > coverage.passed)
    {
        ui::note(format_args!("most inputs were discarded, the first because {cause}"));
    }
    if let Supplier::Inventor(inventor) = supplier
        && coverage.highest.keys().any(|&id| inventor.schema.is_size(id))
    {
        ui::note("a sum may overflow, or time run out, only on a larger input; try --largest");
    }
    Ok(())
}

/// The largest sizes that passed, and how far the values went that have no stated limit.
fn sizes(supplier: &Supplier, coverage: &Coverage) -> String {
    const MOST_NAMED: usize = 6;
    let mut parts = Vec::new();
    if let Supplier::Inventor(inventor) = supplier {
        for (&id, &highest) in &coverage.highest {
            let field = inventor.schema.field(id);
            if !field.name.is_empty()
                && (field.effect == FieldEffect::Size || field.usual.is_some())
            {
                parts.push(format!("{} = {}", field.name, unscaled(highest, field.decimals)));
            }
        }
    }
    parts.truncate(MOST_NAMED);
    let bytes = format!("{} bytes", grouped(coverage.most_bytes));
    if parts.is_empty() { bytes } else { format!("{} and {bytes}", parts.join(", ")) }
}

fn ensure_few_discards(
    session: &StressSession,
    supplier: &Supplier,
    coverage: &Coverage,
) -> Result<()> {
    let Some(first) = coverage.first_discarded.as_ref().filter(|_| coverage.discards_nearly_all())
    else {
        return Ok(());
    };
    let remedy = match supplier {
        Supplier::Generator(_) => "mend the generator or the validator".into(),
        Supplier::Inventor(_) => inputs::advice_on_inputs(
            session.workspace,
            session.problem,
            "state the rule that they break",
        ),
    };
    let all = counted(coverage.distinct(), "distinct input");
    bail!(
        "{} of {all} were discarded, the first because {}\nthat tests next to nothing; {remedy}",
        coverage.discarded,
        first.cause
    )
}

fn ensure_enough_answers(coverage: &Coverage) -> Result<()> {
    let Some(FirstOfKind { input, cause, .. }) = &coverage.first_set_aside else { return Ok(()) };
    let example = format!(
        "on this one:\n  {}\nit {}",
        text::first_lines(input, 10).join("\n  "),
        cause.report
    );
    let (culprit, set_aside) = (&cause.culprit, counted(coverage.set_aside, "input"));
    ensure!(
        coverage.passed > 0,
        "nothing was compared, since {culprit} failed on every input; {example}"
    );
    ensure!(
        coverage.passed * 10 >= coverage.legal(),
        "only {} compared, since {culprit} failed on {set_aside}; {example}",
        counted(coverage.passed, "input")
    );
    ui::warn(format_args!("{culprit} failed on {set_aside}; {example}"));
    if coverage.time_outs >= MOST_TIME_OUTS {
        ui::warn(format_args!("the run ended after {MOST_TIME_OUTS} time-outs; lower --max-size"));
    }
    Ok(())
}

fn ensure_variety(session: &StressSession, supplier: &Supplier, coverage: &Coverage) -> Result<()> {
    const ENOUGH: usize = 10;
    // The stated limits may allow only a few inputs, and then all of them have been tried.
    let is_all_stated = matches!(supplier, Supplier::Inventor(inventor) if inventor.origin != LayoutOrigin::Samples && inventor.schema.guessed().next().is_none());
    let is_complete =
        is_all_stated && coverage.is_exhausted && coverage.passed == coverage.distinct();
    let remedy = match supplier {
        _ if coverage.time_outs > 0 => "lower --max-size",
        _ if coverage.unfit * 2 > coverage.made => {
            "the limits leave almost no way to obey the rules"
        }
        Supplier::Generator(_) => "the generator must print other inputs for other seeds",
        Supplier::Inventor(_) => "state the input's limits and rules, or add a generator",
    };
    ensure!(
        is_complete || coverage.passed >= ENOUGH.min(session.options.cases / 10).max(1),
        "only {} passed, which shows next to nothing; {remedy}",
        counted(coverage.passed, "distinct input")
    );
    Ok(())
}
