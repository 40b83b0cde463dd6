//! `cargo xtask case`: saves a pasted or piped sample.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::runner::{Case, text};
use crate::ui::{say, status};
use crate::workspace::Workspace;

/// The line between a piped input and its answer.
const SEPARATOR: &str = "---";

#[derive(clap::Args)]
#[command(after_help = "At a terminal, it asks for the input and then for the answer.
From a pipe, it reads the input, a line `---` and the answer, less what the options give.")]
pub struct Args {
    /// The problem that gets the case
    problem: String,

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
    answer: Vec<u8>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let testdata = workspace.problem(&args.problem)?.testdata;
    let case = match &args.name {
        Some(name) => Case::named(&testdata.folder, name),
        None => Case::next_free(&testdata, "sample"),
    };
    // This is checked first, so that nobody pastes a sample in vain.
    let shown = workspace.display(&case.input.with_extension(""));
    ensure!(!case.exists(), "the case {shown} exists; choose another --name");

    let sample = read_sample(args)?;
    let (input, answer) = (text::tidy_sample(&sample.input), text::tidy_sample(&sample.answer));
    if args.name.is_none()
        && let Some(same) = Case::find_same(&testdata, &input, &answer)?
    {
        say(format_args!("this case is already in {}", workspace.display(&same.input)));
        return Ok(());
    }
    case.create(&input, &answer)?;
    say(format_args!("saved {shown}.in and .out"));
    Ok(())
}

fn read_sample(args: &Args) -> Result<Sample> {
    let input = args.input_file.as_deref().map(text::read).transpose()?;
    let answer = args.answer_file.as_deref().map(text::read).transpose()?;
    let answer = answer.or_else(|| Some(text::normalize(args.answer.as_ref()?.as_bytes())));
    if input.is_none() && answer.is_none() && !io::stdin().is_terminal() {
        return split(&text::read_stdin()?);
    }
    Ok(Sample {
        input: input.map_or_else(|| ask("input", "--input-file"), Ok)?,
        answer: answer.map_or_else(|| ask("answer", "--answer-file"), Ok)?,
    })
}

/// Reads one `part` of the sample from standard input; `option` is the other way to give it.
fn ask(part: &str, option: &str) -> Result<Vec<u8>> {
    /// A terminal silently drops the rest of a line this long.
    const LONGEST_LINE: usize = if cfg!(target_os = "macos") { 1023 } else { 4094 };
    let is_pasted = io::stdin().is_terminal();
    if is_pasted {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        status(format_args!("Paste the {part}, then press {end} on a line of its own:"));
    }
    let text = text::read_stdin()?;
    ensure!(!text.trim_ascii().is_empty(), "the {part} is empty, so nothing was saved");
    ensure!(
        !is_pasted || text.split(|&byte| byte == b'\n').all(|line| line.len() < LONGEST_LINE),
        "a line of the {part} is so long that the terminal may have cut it; use {option}"
    );
    Ok(text)
}

fn split(piped: &[u8]) -> Result<Sample> {
    let lines: Vec<_> = piped.split_inclusive(|&byte| byte == b'\n').collect();
    let is_separator = |line: &&[u8]| text::tidy_sample(line).trim_ascii() == SEPARATOR.as_bytes();
    match lines.split(is_separator).map(<[_]>::concat).collect::<Vec<_>>().as_slice() {
        [_, answer] if answer.trim_ascii().is_empty() => {
            bail!("no answer follows the line `{SEPARATOR}`")
        }
        [input, answer] => Ok(Sample { input: input.clone(), answer: answer.clone() }),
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
