//! `cargo xtask case`: saves a pasted or piped sample.

mod examples;
mod import;
mod table;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::choice;
use crate::function::Signature;
use crate::runner::{Case, text};
use crate::ui::{END_OF_INPUT, say, status};
use crate::workspace::{Testdata, Workspace};

/// The line between a piped input and its answer.
const SEPARATOR: &str = "---";

#[derive(clap::Args)]
#[command(after_help = "At a terminal, it asks for the input and then for the answer.
From a pipe, it reads the input, a line `---` and the answer, less what the options give.
Where the judge calls a function, it also takes the table of examples, or the test log.")]
pub struct Args {
    /// The problem that gets the case [default: the one in whose folder you are]
    problem: Option<String>,

    /// Take the cases and limits of cargo-compete's .yml or cph's .prob, or of a folder of them
    #[arg(long, value_name = "PATH", conflicts_with_all = ["name", "input_file", "answer", "answer_file"])]
    import: Option<PathBuf>,

    /// The case's name [default: the next free sample-N]
    #[arg(long, value_parser = case_name)]
    name: Option<String>,

    /// Read the input from a file
    #[arg(long, value_name = "FILE")]
    input_file: Option<PathBuf>,

    /// The answer itself
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,

    /// Read the answer from a file
    #[arg(long, value_name = "FILE", conflicts_with = "answer")]
    answer_file: Option<PathBuf>,
}

struct Sample {
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
}

/// What was pasted or piped.
enum Given<'a> {
    One(Sample),
    /// Examples of a function, with their results.
    Table {
        text: Vec<u8>,
        signature: &'a Signature,
    },
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    if let Some(path) = &args.import {
        return import::run(workspace, args.problem.as_deref(), path);
    }
    let problem = choice::problem(workspace, args.problem.as_deref())?;
    let testdata = &problem.testdata;
    // These are checked first, so that nobody pastes a sample in vain.
    testdata.folders()?;
    if let Some(name) = &args.name {
        free_case(workspace, testdata, name)?;
    }
    let signature = match problem.facts.signature {
        Some(_) => Signature::if_readable(workspace, &problem)?,
        None => Signature::of(workspace, &problem)?,
    };

    let given = read_given(args, problem.has_checker_or_interactor(), signature.as_ref())?;
    let examples = match given {
        Given::Table { text, signature } => examples::from_table(&text, signature)?,
        Given::One(sample) => examples::from_sample(sample, signature.as_ref())?,
    };
    save_each(workspace, testdata, args.name.as_deref(), &examples.samples)?;
    if let Some(signature) = examples.suggestion {
        say(format_args!("these examples fit `{signature}`"));
    }
    Ok(())
}

/// Several samples under one `name` are numbered.
fn save_each(
    workspace: &Workspace,
    testdata: &Testdata,
    name: Option<&str>,
    samples: &[Sample],
) -> Result<()> {
    let Some(name) = name else {
        return samples.iter().try_for_each(|sample| save_if_new(workspace, testdata, sample));
    };
    let free = |number| match samples {
        [_] => free_case(workspace, testdata, name),
        _ => free_case(workspace, testdata, &format!("{name}-{number}")),
    };
    let cases = (1..=samples.len()).map(free).collect::<Result<Vec<_>>>()?;
    cases.iter().zip(samples).try_for_each(|(case, sample)| save(workspace, case, sample))
}

fn free_case(workspace: &Workspace, testdata: &Testdata, name: &str) -> Result<Case> {
    Case::if_free(testdata, name).with_context(|| {
        let shown = workspace.display(&testdata.folder.join(name));
        format!("the case {shown} exists; choose another --name")
    })
}

fn save_if_new(workspace: &Workspace, testdata: &Testdata, sample: &Sample) -> Result<()> {
    let same = match &sample.answer {
        Some(answer) => Case::find_same(testdata, &sample.input, answer)?,
        None => Case::find_input(testdata, &sample.input)?,
    };
    let Some(same) = same else {
        return save(workspace, &Case::next_free(testdata, "sample"), sample);
    };
    say(format_args!("this case is already in {}", workspace.display(&same.input)));
    Ok(())
}

fn save(workspace: &Workspace, case: &Case, Sample { input, answer }: &Sample) -> Result<()> {
    match answer {
        Some(answer) => case.create(input, answer)?,
        None => case.create_without_answer(input)?,
    }
    let shown = workspace.display(&case.input.with_extension(""));
    say(format_args!("saved {shown}.in{}", if answer.is_some() { " and .out" } else { "" }));
    Ok(())
}

/// A checker or an interactor can judge alone, and then the answer `is_optional`.
fn read_given<'a>(
    args: &Args,
    is_optional: bool,
    signature: Option<&'a Signature>,
) -> Result<Given<'a>> {
    let read = |file: &PathBuf| text::read(file).map(|file| text::tidy_file(&file));
    let input = args.input_file.as_ref().map(read).transpose()?;
    let answer = args.answer_file.as_ref().map(read).transpose()?;
    let typed = |answer: &String| text::tidy_sample(&text::normalize(answer.as_bytes()));
    let answer = answer.or_else(|| args.answer.as_ref().map(typed));
    if input.is_none() && answer.is_none() && !io::stdin().is_terminal() {
        let text = text::read_stdin()?;
        let is_whole = !text.split(|&byte| byte == b'\n').any(is_separator);
        // Nobody can be asked for a missing answer, so a short row is a table with a mistake.
        let is_table =
            |it: &&Signature| is_whole && (!is_optional || examples::is_table(&text, it));
        return match signature.filter(is_table) {
            Some(signature) => Ok(Given::Table { text, signature }),
            None => split(&text, is_optional).map(Given::One),
        };
    }
    let required = |part, option| {
        ask(part, option)?.with_context(|| format!("the {part} is empty, so nothing was saved"))
    };
    let may_be_table = signature.filter(|_| answer.is_none());
    let part = if may_be_table.is_some() { "table of examples or one input" } else { "input" };
    let input = input.map_or_else(|| required(part, "--input-file"), Ok)?;
    if let Some(signature) = may_be_table.filter(|it| examples::is_table(&input, it)) {
        return Ok(Given::Table { text: input, signature });
    }
    let answer = match answer {
        Some(answer) => Some(answer),
        None if is_optional => ask("answer, if there is one", "--answer-file")?,
        None => Some(required("answer", "--answer-file")?),
    };
    Ok(Given::One(Sample { input, answer }))
}

/// Reads one `part` of the sample from standard input; `option` is the other way to give it.
fn ask(part: &str, option: &str) -> Result<Option<Vec<u8>>> {
    /// A terminal silently drops the rest of a line this long.
    const LONGEST_LINE: usize = if cfg!(target_os = "macos") { 1023 } else { 4094 };
    let is_pasted = io::stdin().is_terminal();
    if is_pasted {
        status(format_args!("Paste the {part}, then press {END_OF_INPUT} on a line of its own:"));
    }
    let text = text::read_stdin()?;
    ensure!(
        !is_pasted || text.split(|&byte| byte == b'\n').all(|line| line.len() < LONGEST_LINE),
        "a line of the {part} is so long that the terminal may have cut it; use {option}"
    );
    let tidy = if is_pasted { text::tidy_sample(&text) } else { text::tidy_file(&text) };
    Ok((!tidy.trim_ascii().is_empty()).then_some(tidy))
}

fn is_separator(line: &[u8]) -> bool {
    text::tidy_sample(line).trim_ascii() == SEPARATOR.as_bytes()
}

fn split(piped: &[u8], is_answer_optional: bool) -> Result<Sample> {
    let lines: Vec<_> = piped.split_inclusive(|&byte| byte == b'\n').collect();
    match lines.split(|line| is_separator(line)).map(<[_]>::concat).collect::<Vec<_>>().as_slice() {
        [_, answer] if answer.trim_ascii().is_empty() => {
            bail!("no answer follows the line `{SEPARATOR}`")
        }
        [input, answer] => {
            Ok(Sample { input: text::tidy_sample(input), answer: Some(text::tidy_sample(answer)) })
        }
        [input] if is_answer_optional && !input.is_empty() => {
            Ok(Sample { input: text::tidy_file(input), answer: None })
        }
        [_] => bail!("no answer: put it after a line `{SEPARATOR}`, or give it with --answer"),
        parts => bail!(
            "{} lines are `{SEPARATOR}`, so where the answer starts is unclear; \
             pipe the input alone, with --answer or --answer-file",
            parts.len() - 1
        ),
    }
}

fn case_name(name: &str) -> Result<String, &'static str> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_plain.then(|| name.into()).ok_or("expected letters, digits, `-` and `_`, such as sample-2")
}
