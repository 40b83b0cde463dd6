//! Reads a sample from the options, from a pipe, or as it is pasted at a terminal.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::examples;
use super::sample::{SEPARATOR, Sample};
use crate::function::Signature;
use crate::runner::text;
use crate::ui::{END_OF_INPUT, status};

/// The parts of a sample that the command line gives. The rest comes from standard input.
pub struct Sources<'a> {
    pub input_file: Option<&'a Path>,
    pub answer_file: Option<&'a Path>,
    pub answer: Option<&'a str>,
}

/// What was pasted or piped.
pub enum Given<'a> {
    One(Sample),
    /// Examples of a function, with their results.
    Table {
        text: Vec<u8>,
        signature: &'a Signature,
    },
}

/// A checker or an interactor can judge alone, and then the answer `is_optional`.
pub fn read_given<'a>(
    sources: &Sources,
    is_optional: bool,
    signature: Option<&'a Signature>,
) -> Result<Given<'a>> {
    let read = |file: &Path| text::read(file).map(|file| text::tidy_file(&file));
    let input = sources.input_file.map(read).transpose()?;
    let answer = sources.answer_file.map(read).transpose()?;
    let typed = |answer: &str| text::tidy_sample(&text::normalize(answer.as_bytes()));
    let answer = answer.or_else(|| sources.answer.map(typed));
    if input.is_none() && answer.is_none() && !io::stdin().is_terminal() {
        let text = text::read_stdin()?;
        let is_whole = !text.split(|&byte| byte == b'\n').any(is_separator);
        // Nobody can be asked for a missing answer, so a short row is a table with a mistake.
        let is_table = |it: &&Signature| match is_whole {
            true => !is_optional || examples::is_table(&text, it),
            // In a statement's Markdown, `---` is only a rule between two parts.
            false => it.leetcode.is_some() && examples::is_table(&text, it),
        };
        return match signature.filter(is_table) {
            Some(signature) => Ok(Given::Table { text, signature }),
            None => split(&text, is_optional).map(Given::One),
        };
    }
    let required = |part, option| {
        ask(part, option)?.with_context(|| format!("the {part} is empty, so nothing was saved"))
    };
    let may_be_table = signature.filter(|_| answer.is_none());
    let part = match may_be_table {
        Some(signature) if signature.leetcode.is_some() => "statement's examples or one input",
        Some(_) => "table of examples or one input",
        None => "input",
    };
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
