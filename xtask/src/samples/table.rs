//! The text of a function's examples: the statement's table, or the log of the judge's test run.

use anyhow::{Context, Result, bail, ensure};

use crate::function::Value;

/// What a header calls the last column.
const RESULT_NAMES: [&str; 4] = ["result", "return", "answer", "결과"];
/// The heading above the table, which is easily copied with it.
pub const HEADING: &str = "입출력 예";

/// A line of the log is a label, one of these marks, and a value.
const LOG_MARKS: [char; 3] = ['\u{3009}', '\u{232a}', '>'];
const ARGUMENT_LABELS: [&str; 3] = ["입력값", "Parameters", "Input"];
const ANSWER_LABELS: [&str; 4] = ["기댓값", "기대값", "Return", "Expected"];

pub struct Table {
    /// The names of the arguments, where there is a header.
    pub names: Option<Vec<String>>,
    /// Each row is the arguments and then the result.
    pub rows: Vec<Vec<Value>>,
}

impl Table {
    /// An error calls a column by the header's name for it, or else by one of `names`.
    pub fn read(text: &str, names: &[&str]) -> Result<Self> {
        let mut table = Self { names: None, rows: Vec::new() };
        if is_log(text) {
            table.read_log(text, names)?;
        } else {
            table.read_rows(text, names)?;
        }
        ensure!(!table.rows.is_empty(), "there is no row of examples");
        Ok(table)
    }

    /// Whether `text` has a header, or is a log.
    pub fn is_labelled(text: &str) -> bool {
        is_log(text) || text.lines().any(|line| Header::read(line).is_some())
    }

    fn read_rows(&mut self, mut text: &str, names: &[&str]) -> Result<()> {
        let mut width = usize::MAX;
        loop {
            text = text.trim_start();
            let Some(line) = text.lines().next() else { return Ok(()) };
            if let Some(header) = Header::read(line) {
                width = if header.has_remarks { header.names.len() + 1 } else { usize::MAX };
                self.names = Some(header.names);
            } else if !line.starts_with(HEADING) {
                let mut cells = Vec::new();
                let read = read_cells(&mut text, width, &mut cells);
                read.with_context(|| self.place(cells.len(), names))?;
                self.rows.push(cells);
                continue;
            }
            text = &text[line.len()..];
        }
    }

    fn read_log(&mut self, text: &str, names: &[&str]) -> Result<()> {
        let mut cells = Vec::new();
        for line in text.lines() {
            let answer = after_label(line, &ANSWER_LABELS);
            let Some(mut values) = answer.or_else(|| after_label(line, &ARGUMENT_LABELS)) else {
                continue;
            };
            if answer.is_none() && !cells.is_empty() {
                break;
            }
            let read = read_cells(&mut values, usize::MAX, &mut cells);
            read.with_context(|| self.place(cells.len(), names))?;
            if answer.is_some() {
                self.rows.push(std::mem::take(&mut cells));
            }
        }
        let row = self.rows.len() + 1;
        ensure!(
            cells.is_empty(),
            "row {row}: no line `{}` follows the arguments",
            ANSWER_LABELS[0]
        );
        Ok(())
    }

    /// The place of a cell in the row that is being read.
    fn place(&self, column: usize, names: &[&str]) -> String {
        match &self.names {
            Some(own) => place(self.rows.len(), column, own),
            None => place(self.rows.len(), column, names),
        }
    }
}

/// A cell as a message names it. `names` may be empty, where the arguments are not known yet.
pub fn place(row: usize, column: usize, names: &[impl AsRef<str>]) -> String {
    let cell = match names.get(column) {
        Some(name) => format!("argument `{}`", name.as_ref()),
        None if column == names.len() && column > 0 => "the result".into(),
        None => format!("value {}", column + 1),
    };
    format!("row {}, {cell}", row + 1)
}

struct Header {
    names: Vec<String>,
    /// Whether columns follow the result's.
    has_remarks: bool,
}

impl Header {
    fn read(line: &str) -> Option<Self> {
        let separators: &[char] = if line.contains('\t') { &['\t'] } else { &[' ', ','] };
        let cells =
            Vec::from_iter(line.split(separators).map(str::trim).filter(|it| !it.is_empty()));
        let is_result =
            |cell: &&str| RESULT_NAMES.iter().any(|name| cell.eq_ignore_ascii_case(name));
        let names = &cells[..cells.iter().rposition(is_result)?];
        let is_name = |name: &&str| name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        names.iter().all(is_name).then(|| Self {
            names: names.iter().map(|&name| name.into()).collect(),
            has_remarks: cells.len() > names.len() + 1,
        })
    }
}

fn is_log(text: &str) -> bool {
    text.lines().any(|line| after_label(line, &ARGUMENT_LABELS).is_some())
}

fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let (label, rest) = line.split_once(LOG_MARKS)?;
    labels.contains(&label.trim()).then(|| rest.trim())
}

/// Adds at most `width` cells of the row that starts `text`, and steps over the row. It ends with
/// its line, but an array may run over several.
pub fn read_cells(text: &mut &str, width: usize, cells: &mut Vec<Value>) -> Result<()> {
    let is_separator = |c: char| c != '\n' && (c.is_whitespace() || c == ',');
    let has_tabs = text.lines().next().is_some_and(|line| line.trim().contains('\t'));
    loop {
        *text = text.trim_start_matches(is_separator);
        if text.is_empty() || text.starts_with('\n') || cells.len() == width {
            *text = text.split_once('\n').map_or("", |(_, rest)| rest);
            return Ok(());
        }
        if text.starts_with(['[', '"', '\'', '“']) {
            let value = Value::read(text)?;
            if let Some(next) = text.chars().next().filter(|&c| c != '\n' && !is_separator(c)) {
                bail!("expected the end of the value, found `{}`", next.escape_debug());
            }
            cells.push(value);
        } else {
            let end =
                text.find(|c| c == '\n' || if has_tabs { c == '\t' } else { is_separator(c) });
            let (cell, rest) = text.split_at(end.unwrap_or(text.len()));
            cells.push(bare_cell(cell.trim()));
            *text = rest;
        }
    }
}

/// Older statements write strings without quotes.
fn bare_cell(cell: &str) -> Value {
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    let is_word =
        is_number || cell.to_lowercase().parse::<bool>().is_ok() || cell.contains(['"', ']']);
    if is_word { Value::word(cell) } else { Value::Text(cell.into()) }
}
