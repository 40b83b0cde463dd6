//! Reads the examples of a LeetCode statement, as the page, its Markdown or its HTML gives them.
//!
//! An example is `Input:` with the arguments, and then `Output:` with the result. Everything else
//! is passed over, so a whole statement may be pasted.

use anyhow::{Context, Result, bail, ensure};

use super::markup::unescaped;
use crate::function::Value;
use crate::ui::printable;

/// The labels in English and in Chinese, as on leetcode.com and on leetcode.cn.
const INPUT: &[&str] = &["Input", "输入"];
const OUTPUT: &[&str] = &["Output", "输出"];
/// After a run on the site, `Output` is the user's own result and this label has the right one.
const EXPECTED: &[&str] = &["Expected", "预期结果"];
/// What may follow the arguments or the result.
const OTHER_LABELS: &[&str] =
    &["Explanation", "解释", "Stdout", "标准输出", "Use Testcase", "添加到测试用例"];

/// What may stand after a value.
const SEPARATORS: &str = ",，;；.。";

pub struct Example {
    /// The line of its `Input`, counted from 1.
    pub line: usize,
    pub arguments: Vec<Argument>,
    pub result: Value,
}

pub struct Argument {
    pub name: Option<String>,
    pub value: Value,
}

/// Whether `text` has the labels of both an input and an output.
pub fn has_examples(text: &str) -> bool {
    let text = without_markup(text);
    let names_an_output = OUTPUT.iter().chain(EXPECTED).any(|label| text.contains(label));
    names_an_output && !labelled_lines(&text, INPUT).is_empty()
}

pub fn examples(pasted: &str) -> Result<Vec<Example>> {
    let text = without_markup(pasted);
    let starts = labelled_lines(&text, INPUT);
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let (mut examples, mut line, mut counted) = (Vec::new(), 1, 0);
    for (start, end) in starts.iter().copied().zip(ends) {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let example = example(&text[start..end], line);
        examples.push(example.with_context(|| place(examples.len(), line))?);
    }
    Ok(examples)
}

/// The arguments of one example, with or without the label before them.
pub fn lone_input(text: &str) -> Result<Vec<Argument>> {
    let mut rest = after_label(text, INPUT).unwrap_or(text);
    let arguments = arguments(&mut rest)?;
    ensure!(rest.is_empty(), "it has an output of its own, so give no other answer");
    Ok(arguments)
}

/// The result of one example, with or without the label before it.
pub fn lone_output(text: &str) -> Result<Value> {
    let text = after_label(text, OUTPUT).unwrap_or(text);
    let mut later_lines = text.trim().lines().skip(1);
    let is_whole =
        later_lines.next().is_none_or(starts_with_a_label) || Value::parse(text).is_some();
    ensure!(is_whole, "expected one value, found several lines");
    result(text)
}

/// An example as a message names it.
pub fn place(index: usize, line: usize) -> String {
    format!("example {} (line {line})", index + 1)
}

/// Reads the example whose `Input` starts `text`.
fn example(text: &str, line: usize) -> Result<Example> {
    let mut rest = after_label(text, INPUT).unwrap_or(text);
    let arguments = arguments(&mut rest)?;
    ensure!(!arguments.is_empty(), "no arguments follow `Input`");
    let after = |labels| {
        let later = || after_label(&rest[*labelled_lines(rest, labels).first()?..], labels);
        after_label(rest, labels).or_else(later)
    };
    let output = after(EXPECTED).or_else(|| after(OUTPUT)).context("no `Output` follows it")?;
    // A few statements have the label twice.
    let output = after_label(output, OUTPUT).unwrap_or(output);
    Ok(Example { line, arguments, result: result(output).context("the output")? })
}

/// Reads values, each perhaps after `name =`, up to the next label or to the end.
fn arguments(text: &mut &str) -> Result<Vec<Argument>> {
    let mut arguments = Vec::new();
    loop {
        // Only what touches the last value is its full stop, and not the point of `.5`.
        *text = text.trim_start_matches(|c| !arguments.is_empty() && SEPARATORS.contains(c));
        *text = text.trim_start_matches(|c| is_filler(c) || c == ',');
        if text.is_empty() || starts_with_a_label(text) {
            return Ok(arguments);
        }
        let name = name(text);
        let place = match &name {
            Some(name) => format!("argument `{name}`"),
            None => format!("argument {}", arguments.len() + 1),
        };
        arguments.push(Argument { name, value: value(text).context(place)? });
    }
}

/// Reads the result that starts `text`. An explanation may follow it.
fn result(mut text: &str) -> Result<Value> {
    let whole = text;
    let first = value(&mut text);
    if let Some(items) = kept_items(first.as_ref().ok(), whole) {
        return Ok(Value::List(items));
    }
    let first = first?;
    let rest = text.lines().next().unwrap_or_default();
    let rest = rest.trim_start_matches(|c| is_filler(c) || SEPARATORS.contains(c));
    let is_remark = ["(", "（", "//", "or ", "或"].iter().any(|start| rest.starts_with(start));
    if !(rest.is_empty() || is_remark || starts_with_a_label(rest)) {
        bail!("expected one value, but `{}` follows it", printable(rest.as_bytes(), 30));
    }
    Ok(first)
}

/// The items that count, where a function returns how many it has left at the front of an array.
/// The statements write `2, nums = [1,2,_]`, or that the array "should be" so.
fn kept_items(first: Option<&Value>, output: &str) -> Option<Vec<Value>> {
    let line = output.trim_start_matches(is_filler).lines().next()?;
    let after_count = line.split_once([',', '，']).map(|(_, rest)| rest);
    let named = after_count.and_then(|mut rest| name(&mut rest).map(|_| rest));
    let in_words = || output.split_once("input array")?.1.split_once("should be").map(|it| it.1);
    let mut list = named.or_else(in_words)?.trim_start_matches(':');
    let count: usize = match first {
        Some(Value::Word(count)) => count.parse().ok()?,
        _ => line.strip_prefix("Return ")?.split(',').next()?.parse().ok()?,
    };
    Some(value(&mut list).ok()?.items().get(..count)?.into())
}

/// Passes `name =` if that is next.
fn name(text: &mut &str) -> Option<String> {
    let start = text.trim_start_matches(is_filler);
    let end = start.find(|c: char| !c.is_alphanumeric() && c != '_')?;
    let (name, rest) = start.split_at(end);
    let rest = rest.trim_start_matches(is_filler).strip_prefix(['=', ':'])?;
    name.starts_with(|c: char| c.is_alphabetic() || c == '_').then(|| {
        *text = rest;
        name.into()
    })
}

fn value(text: &mut &str) -> Result<Value> {
    *text = text.trim_start_matches(is_filler);
    if text.starts_with(['[', '"', '\'', '“']) {
        return Value::read(text);
    }
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !"+-._".contains(c));
    // A full stop after a number ends the sentence.
    let word = text[..end.unwrap_or(text.len())].trim_end_matches('.');
    if word.parse::<f64>().is_err() && !["true", "false", "null"].contains(&&*word.to_lowercase()) {
        let found = match text.lines().next().filter(|_| !starts_with_a_label(text)) {
            Some(line) => format!("`{}`", printable(line.as_bytes(), 30)),
            None => "none".into(),
        };
        bail!("expected a number, `true`, `false`, a string in quotes or an array, found {found}");
    }
    *text = &text[word.len()..];
    Ok(Value::word(word))
}

/// Blanks, and the marks with which Markdown quotes text or makes it bold or code.
fn is_filler(character: char) -> bool {
    character.is_whitespace() || "*`>#".contains(character)
}

fn starts_with_a_label(text: &str) -> bool {
    [OUTPUT, EXPECTED, OTHER_LABELS].iter().any(|labels| after_label(text, labels).is_some())
}

/// What follows one of the `labels`, if `text` starts with it. A label has a colon, or else
/// nothing but a list after it on its line, which tells it from the first word of a sentence.
fn after_label<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    let text = text.trim_start_matches(|c| is_filler(c) || c == '-');
    let rest = labels.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    })?;
    let rest = rest.trim_start_matches(|c| c != '\n' && is_filler(c));
    let stands_alone =
        rest.is_empty() || rest.starts_with(['\n', '[']) && !text.starts_with(char::is_lowercase);
    rest.strip_prefix([':', '：']).or(stands_alone.then_some(rest))
}

/// The offsets of the `labels` that start a line, or follow a heading such as `Example 1:` on it.
fn labelled_lines(text: &str, labels: &[&str]) -> Vec<usize> {
    let (mut offsets, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let heading = line.trim_start_matches(is_filler);
        let has_heading = heading.starts_with("Example") || heading.starts_with("示例");
        let rest = line.split_once([':', '：']).filter(|_| has_heading).map_or(line, |it| it.1);
        offsets.extend(after_label(rest, labels).map(|_| start + line.len() - rest.len()));
        start += line.len();
    }
    offsets
}

/// `text` without HTML's tags and entities, or Markdown's escapes. It keeps its lines.
fn without_markup(text: &str) -> String {
    let is_html = ["Input", "输入"]
        .iter()
        .any(|label| ["<strong>", "<b>"].iter().any(|tag| text.contains(&format!("{tag}{label}"))));
    if is_html {
        let mut pieces = text.split('<');
        let start = pieces.next().unwrap_or_default().to_owned();
        let after_tag = |piece: &'_ str| piece.split_once('>').map_or(piece, |it| it.1).to_owned();
        return unescaped(&pieces.fold(start, |plain, piece| plain + &after_tag(piece)));
    }
    let is_markdown = text.contains("**Input") || text.contains("**输入");
    let lines = text.split_inclusive('\n').map(|line| match line.trim_start() {
        fence if fence.starts_with("```") => "\n".into(),
        _ if is_markdown => line.replace("\\[", "[").replace("\\]", "]").replace("\\_", "_"),
        _ => line.to_owned(),
    });
    lines.collect()
}
