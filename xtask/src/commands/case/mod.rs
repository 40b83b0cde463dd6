//! `cargo xtask case`: saves a pasted or piped sample.

mod import;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::choice;
use crate::runner::{Case, text};
use crate::ui::{END_OF_INPUT, say, status};
use crate::workspace::Workspace;

/// The line between a piped input and its answer.
const SEPARATOR: &str = "---";

#[derive(clap::Args)]
#[command(after_help = "At a terminal, it asks for the input and then for the answer.
From a pipe, it reads the input, a line `---` and the answer, less what the options give.")]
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

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    if let Some(path) = &args.import {
        return import::run(workspace, args.problem.as_deref(), path);
    }
    let problem = choice::problem(workspace, args.problem.as_deref())?;
    let testdata = &problem.testdata;
    // These are checked first, so that nobody pastes a sample in vain.
    testdata.folders()?;
    let case = match &args.name {
        Some(name) => Case::if_free(testdata, name).with_context(|| {
            let shown = workspace.display(&testdata.folder.join(name));
            format!("the case {shown} exists; choose another --name")
        })?,
        None => Case::next_free(testdata, "sample"),
    };
    let shown = workspace.display(&case.input.with_extension(""));

    let Sample { input, answer } = read_sample(args, problem.has_checker_or_interactor())?;
    let same = match &answer {
        Some(answer) => Case::find_same(testdata, &input, answer)?,
        None => Case::find_input(testdata, &input)?,
    };
    if args.name.is_none()
        && let Some(same) = same
    {
        say(format_args!("this case is already in {}", workspace.display(&same.input)));
        return Ok(());
    }
    match &answer {
        Some(answer) => case.create(&input, answer)?,
        None => case.create_without_answer(&input)?,
    }
    say(format_args!("saved {shown}.in{}", if answer.is_some() { " and .out" } else { "" }));
    Ok(())
}

/// A checker or an interactor can judge alone, and then the answer `is_optional`.
fn read_sample(args: &Args, is_optional: bool) -> Result<Sample> {
    let read = |file: &PathBuf| text::read(file).map(|file| text::tidy_file(&file));
    let input = args.input_file.as_ref().map(read).transpose()?;
    let answer = args.answer_file.as_ref().map(read).transpose()?;
    let typed = |answer: &String| text::tidy_sample(&text::normalize(answer.as_bytes()));
    let answer = answer.or_else(|| args.answer.as_ref().map(typed));
    if input.is_none() && answer.is_none() && !io::stdin().is_terminal() {
        return split(&text::read_stdin()?, is_optional);
    }
    let required = |part, option| {
        ask(part, option)?.with_context(|| format!("the {part} is empty, so nothing was saved"))
    };
    Ok(Sample {
        input: input.map_or_else(|| required("input", "--input-file"), Ok)?,
        answer: match answer {
            Some(answer) => Some(answer),
            None if is_optional => ask("answer, if there is one", "--answer-file")?,
            None => Some(required("answer", "--answer-file")?),
        },
    })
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

fn split(piped: &[u8], is_answer_optional: bool) -> Result<Sample> {
    let lines: Vec<_> = piped.split_inclusive(|&byte| byte == b'\n').collect();
    let is_separator = |line: &&[u8]| text::tidy_sample(line).trim_ascii() == SEPARATOR.as_bytes();
    match lines.split(is_separator).map(<[_]>::concat).collect::<Vec<_>>().as_slice() {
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
