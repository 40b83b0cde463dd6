//! Shows a counterexample, says how far to trust it, and keeps it as a case.

use anyhow::{Result, ensure};

use super::referee::{Referee, SolverFailure};
use super::search::Counterexample;
use super::session::StressSession;
use super::supplier::{Candidate, Supplier};
use crate::inputs::{DraftStatus, InputDraft, Inventor, LayoutOrigin, unscaled};
use crate::runner::text::first_lines;
use crate::runner::{Case, Text, Verdict};
use crate::ui::{self, say, say_indented, style};

pub fn show(
    session: &StressSession,
    supplier: &Supplier,
    referee: &Referee,
    Counterexample { candidate, failure }: &Counterexample,
) -> Result<()> {
    let title = match (supplier, candidate) {
        (Supplier::Generator(generator), Candidate::Generated { recipe, .. }) => {
            format!("input, from `{}`", generator.call(*recipe))
        }
        _ => "input".into(),
    };
    show_failure(session, referee, &title, candidate.input(), failure)?;
    if let (Supplier::Inventor(inventor), Candidate::Invented { draft, .. }) = (supplier, candidate)
        && draft.status == DraftStatus::Whole
        && referee.validator.is_none()
    {
        note_doubts(inventor, draft);
    }
    Ok(())
}

fn show_failure(
    session: &StressSession,
    referee: &Referee,
    title: &str,
    input: &[u8],
    failure: &SolverFailure,
) -> Result<()> {
    const LINES: usize = 30;
    let SolverFailure { answer, outcome } = failure;
    let section = |title: &str, text: &[u8]| {
        say(style(title).bold());
        say_indented(2, first_lines(text, LINES).join("\n"));
    };
    say("");
    section(title, input);
    if let Some((other, answer)) = referee.other.as_ref().zip(answer.as_ref()) {
        let whose = if other.is_brute { "the brute force" } else { "the other program" };
        section(&format!("{whose}'s answer"), answer);
    }
    say(outcome.verdict.coloured());
    // An overflow in `sum` or `pow` is reported at a line of std, so the user's own is looked for.
    let has_crashed = referee.is_checked && matches!(outcome.verdict, Verdict::RuntimeError(_));
    let locate =
        || referee.solver.locate_panic(session.workspace, session.judging, Text::Bytes(input));
    match has_crashed.then(locate).transpose()?.flatten() {
        Some(panic) => say_indented(2, panic),
        None => say_indented(2, referee.solver.with_source_lines(outcome)),
    }
    say("");
    Ok(())
}

/// Says in which ways the input is unlike all cases, since the statement may forbid just those.
fn note_doubts(inventor: &Inventor, draft: &InputDraft) {
    let place = if inventor.origin == LayoutOrigin::Parse { "in `parse`" } else { "in `input`" };
    for rule in &draft.broken {
        ui::note(format_args!(
            "only inputs that break `{}` failed; if the statement promises that, state it {place}:\n  {}",
            inventor.schema.show(&rule.claim),
            inventor.line_for(rule)
        ));
    }
    let mut unusual = Vec::new();
    for choice in &draft.choices {
        let field = inventor.schema.field(choice.field);
        if field.usual.is_some_and(|usual| !usual.contains(choice.value))
            && unusual.iter().all(|(id, _)| *id != choice.field)
        {
            unusual.push((
                choice.field,
                format!("{} = {}", field.name, unscaled(choice.value, field.decimals)),
            ));
        }
    }
    if !unusual.is_empty() {
        let values = Vec::from_iter(unusual.into_iter().map(|(_, value)| value)).join(", ");
        ui::note(format_args!(
            "no case has a value like {values}; if the statement forbids that, state the limit {place}"
        ));
    }
    let obeyed = match inventor.origin {
        LayoutOrigin::Parse => "the ranges in `parse` and what the cases show",
        LayoutOrigin::Manifest => "the limits and rules in `input`",
        LayoutOrigin::Samples => "the inferred limits and rules",
    };
    ui::note(format_args!("only {obeyed} were obeyed; check that the statement allows this input"));
}

/// Keeps the counterexample as a case, and says where that is, as the end of a sentence.
pub fn save(session: &StressSession, referee: &Referee, found: &Counterexample) -> Result<String> {
    const MARK: &str = "`cargo xtask stress` invented this input, and no validator vouches for it.\n\
                        If the statement allows it, delete this file. If not, delete the case.\n";
    let (input, answer) = (found.candidate.input(), &found.failure.answer);
    let mut is_invented = false;
    if let Candidate::Invented { draft, .. } = &found.candidate {
        ensure!(
            draft.status == DraftStatus::Whole,
            "the `parse` of `{}` crashes, so this input may stop short and is not saved",
            session.problem.name
        );
        is_invented = referee.validator.is_none();
    }
    let (workspace, testdata) = (session.workspace, &session.problem.testdata);
    let saved = match answer {
        Some(answer) => Case::find_same(testdata, input, answer)?,
        None => Case::find_input(testdata, input)?,
    };
    if let Some(case) = saved {
        return Ok(format!("it is already in {}", workspace.display(&case.input)));
    }
    let case = Case::next_free(testdata, "stress");
    // The mark goes first, so that the case is never there without it.
    if is_invented {
        case.mark_invented(MARK)?;
    }
    let beside = match answer {
        Some(answer) => case.create(input, answer).map(|()| " and .out"),
        None if !session.judging.needs_answer() => case.create_without_answer(input).map(|()| ""),
        None => case.create_for_any_answer(input).map(|()| " and .any, which any answer passes"),
    };
    let mark = if is_invented { ", marked as invented" } else { "" };
    Ok(format!("saved it as {}{}{mark}", workspace.display(&case.input), beside?))
}
