//! Makes cases of a function's examples. An input is saved as one JSON array, which is what a
//! script gives the solver.

use anyhow::{Context, Result, bail, ensure};

use super::markup::plain_table;
use super::sample::{SEPARATOR, Sample};
use super::table::{self, Table};
use super::{leetcode, statement};
use crate::function::{Origin, Parameter, Signature, Type, Value};
use crate::runner::text;
use crate::ui::counted;

pub struct Examples {
    pub samples: Vec<Sample>,
    /// A signature that fits them, while the function has no arguments yet.
    pub suggestion: Option<Signature>,
}

/// Whether `input` holds the results too, so that no answer need be asked for.
pub fn is_table(input: &[u8], signature: &Signature) -> bool {
    if signature.leetcode.is_some() {
        return statement::has_examples(&readable(input));
    }
    let text = plain_table(&readable(input));
    let is_wide = |table: Table| table.rows[0].len() > signature.parameters.len();
    let has_columns = text.lines().filter(|line| line.trim().contains('\t')).count() > 1;
    Table::is_labelled(&text)
        || !has_names(&text) && (has_columns || Table::read(&text, &[]).is_ok_and(is_wide))
}

pub fn from_table(pasted: &[u8], signature: &Signature) -> Result<Examples> {
    if signature.leetcode.is_some() {
        let samples = leetcode::from_statement(&readable(pasted), signature)?;
        return Ok(Examples { samples, suggestion: None });
    }
    let text = plain_table(&readable(pasted));
    ensure!(
        !has_names(&text),
        "no answer: put it after a line `{SEPARATOR}`, or give it with --answer"
    );
    let table = Table::read(&text, &names(signature))?;
    let suggestion = is_unwritten(signature).then(|| suggested(&table, signature));
    let signature = suggestion.as_ref().unwrap_or(signature);
    if let Some(header) = &table.names {
        ensure_same_order(header, signature)?;
    }
    let samples = table.rows.iter().enumerate().map(|(row, cells)| sample(row, cells, signature));
    Ok(Examples { samples: samples.collect::<Result<_>>()?, suggestion })
}

pub fn from_sample(given: Sample, signature: Option<&Signature>) -> Result<Examples> {
    let sample = match signature {
        Some(signature) => checked(given, signature)?,
        None => given,
    };
    Ok(Examples { samples: vec![sample], suggestion: None })
}

/// Checks a row or an array whose answer was given apart. The forms with names and with counts
/// are grid-utils' to read, and so is anything where the solver has a `parse`: those stay as they are.
fn checked(given: Sample, signature: &Signature) -> Result<Sample> {
    let (input, mut cells) = (readable(&given.input), Vec::new());
    let Some(answer) = &given.answer else { return Ok(given) };
    if signature.leetcode.is_some() {
        return leetcode::from_parts(&input, &readable(answer), signature);
    }
    if signature.origin == Origin::Manifest || is_unwritten(signature) || has_names(&input) {
        return Ok(given);
    }
    let mut rest = input.trim();
    let read = table::read_cells(&mut rest, usize::MAX, &mut cells);
    read.with_context(|| table::place(0, cells.len(), &names(signature)))?;
    if !rest.is_empty() {
        return Ok(given);
    }
    let answer =
        signature.answer_in(answer).unwrap_or_else(|| Value::word(readable(answer).trim()));
    let with = |arguments: &[Value]| {
        sample(0, &[arguments, std::slice::from_ref(&answer)].concat(), signature)
    };
    match &cells[..] {
        [Value::List(array)] if signature.parameters.len() == 1 => {
            with(array).or_else(|_| with(&cells))
        }
        [Value::List(array)] => with(array),
        row => with(row),
    }
}

fn sample(row: usize, cells: &[Value], signature: &Signature) -> Result<Sample> {
    let names = names(signature);
    ensure!(
        cells.len() == names.len() + 1,
        "row {} has {}, but `{}` needs {}: {} and the result",
        row + 1,
        counted(cells.len(), "value"),
        signature.function,
        names.len() + 1,
        signature.names()
    );
    let types =
        signature.parameters.iter().map(|parameter| &parameter.ty).chain([&signature.result]);
    let fit_cell = |(column, ty): (usize, &Type)| {
        fit(ty, &cells[column]).with_context(|| table::place(row, column, &names))
    };
    let mut values = types.enumerate().map(fit_cell).collect::<Result<Vec<_>>>()?;
    let line = |value: Value| format!("{value}\n").into_bytes();
    let answer = values.pop().map(line);
    Ok(Sample { input: line(Value::List(values)), answer })
}

/// `cell` as a value of `ty`. Where a number is wanted, it may be written `12,000`.
fn fit(ty: &Type, cell: &Value) -> Result<Value> {
    ty.fit(cell).or_else(|error| {
        let Value::Text(text) = cell else { return Err(error) };
        let mut groups = text.strip_prefix('-').unwrap_or(text).split(',').peekable();
        let is_grouped = groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
            && groups.peek().is_some()
            && groups.all(|group| group.len() == 3);
        let number = Value::word(text.replace(',', ""));
        if is_grouped { ty.fit(&number).map_err(|_| error) } else { Err(error) }
    })
}

/// The judge passes arguments by position, so the same names in another order are a mistake.
fn ensure_same_order(header: &[String], signature: &Signature) -> Result<()> {
    let names = names(signature);
    let has_same_names =
        header.len() == names.len() && header.iter().all(|name| names.contains(&name.as_str()));
    if has_same_names && header != names {
        bail!(
            "the judge passes ({}), but `{}` takes ({}); put its arguments in the table's order",
            header.join(", "),
            signature.function,
            signature.names()
        );
    }
    Ok(())
}

/// A new problem's function has no arguments until someone has read the statement.
fn is_unwritten(signature: &Signature) -> bool {
    signature.origin == Origin::Function && signature.parameters.is_empty()
}

fn suggested(table: &Table, unwritten: &Signature) -> Signature {
    let count = table.names.as_ref().map_or(table.rows[0].len().saturating_sub(1), Vec::len);
    let type_of_column =
        |column| type_of(&Vec::from_iter(table.rows.iter().filter_map(|row| row.get(column))));
    let parameter = |column: usize| Parameter {
        name: table
            .names
            .as_ref()
            .map_or(format!("argument_{}", column + 1), |names| rust_name(&names[column])),
        ty: type_of_column(column),
    };
    Signature {
        parameters: (0..count).map(parameter).collect(),
        result: type_of_column(count),
        ..unwritten.clone()
    }
}

fn rust_name(name: &str) -> String {
    let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
    if syn::parse_str::<syn::Ident>(&name).is_ok() { name } else { name + "_" }
}

/// The usual type for `values`. If none fits them all, it is one that fits the first.
fn type_of(values: &[&Value]) -> Type {
    if let Some(Value::List(_)) = values.first() {
        let items = values.iter().flat_map(|value| value.items());
        return Type::list(type_of(&Vec::from_iter(items)), None);
    }
    // Examples are small and the judge's tests are not, so no integer is narrower than `i64`.
    let usual = Vec::from_iter(
        ["i64", "i128", "f64", "bool", "String"].into_iter().filter_map(Type::named),
    );
    let fitting = |values: &[&Value]| {
        usual.iter().find(|ty| values.iter().all(|value| fit(ty, value).is_ok()))
    };
    fitting(values).or_else(|| fitting(&values[..1])).unwrap_or(&usual[0]).clone()
}

fn names(signature: &Signature) -> Vec<&str> {
    signature.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
}

/// Whether `text` starts as `name = value` does.
fn has_names(text: &str) -> bool {
    text.split_once('=').is_some_and(|(name, _)| syn::parse_str::<syn::Ident>(name).is_ok())
}

fn readable(pasted: &[u8]) -> String {
    String::from_utf8_lossy(&text::tidy_sample(pasted)).into_owned()
}
