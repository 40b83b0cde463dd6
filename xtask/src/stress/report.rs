//! Shows a failure, and keeps it as a case.

use anyhow::{Result, bail};

use super::Session;
use super::referee::{Failure, Referee};
use crate::runner::text::first_lines;
use crate::runner::{Case, Panic, Text, Verdict};
use crate::ui::{say, say_indented, style};

pub fn show(session: &Session, referee: &Referee, title: &str, failure: &Failure) -> Result<()> {
    const LINES: usize = 30;
    let Failure { input, answer, outcome } = failure;
    let section = |title: &str, text: &[u8]| {
        say(style(title).bold());
        say_indented(2, first_lines(text, LINES).join("\n"));
    };
    say("");
    section(title, input);
    if let Some((other, answer)) = referee.other.zip(answer.as_ref()) {
        let whose = if other.is_brute { "the brute force" } else { "the other program" };
        section(&format!("{whose}'s answer"), answer);
    }
    say(outcome.verdict.coloured());
    match panic(session, referee, failure)? {
        Some(panic) => say_indented(2, panic),
        None => say_indented(2, referee.solver.with_source_lines(outcome)),
    }
    say("");
    Ok(())
}

/// An overflow in `sum` or `pow` is reported at a line of std, so the user's own is looked for.
fn panic(session: &Session, referee: &Referee, failure: &Failure) -> Result<Option<Panic>> {
    if !referee.is_checked || !matches!(failure.outcome.verdict, Verdict::RuntimeError(_)) {
        return Ok(None);
    }
    referee.solver.locate_panic(session.workspace, session.judging, Text::Bytes(&failure.input))
}

pub fn save_and_fail(session: &Session, failure: &Failure) -> Result<()> {
    bail!("`{}` fails on this input; {}", session.problem.name, save(session, failure)?)
}

/// Says where the case is.
fn save(session: &Session, Failure { input, answer, .. }: &Failure) -> Result<String> {
    let (workspace, testdata) = (session.workspace, &session.problem.testdata);
    let saved = match answer {
        Some(answer) => Case::find_same(testdata, input, answer)?,
        None => Case::find_input(testdata, input)?,
    };
    if let Some(case) = saved {
        return Ok(format!("it is already in {}", workspace.display(&case.input)));
    }
    let case = Case::next_free(testdata, "stress");
    let beside = match answer {
        Some(answer) => case.create(input, answer).map(|()| " and .out"),
        None if !session.judging.needs_answer() => case.create_without_answer(input).map(|()| ""),
        None => case.create_for_any_answer(input).map(|()| " and .any, which any answer passes"),
    };
    Ok(format!("saved it as {}{}", workspace.display(&case.input), beside?))
}
