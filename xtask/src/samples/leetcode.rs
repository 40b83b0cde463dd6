//! Makes cases of a LeetCode problem's examples, and checks them against its solution.
//!
//! The examples are often pasted before the solution is written. A case is the same either way.

use anyhow::{Context, Result, bail, ensure};

use super::sample::{SEPARATOR, Sample};
use super::statement::{self, Argument};
use crate::function::leetcode::{Class, Usage, is_same_name};
use crate::function::{Signature, Type, Value};
use crate::ui::counted;

pub fn from_statement(text: &str, signature: &Signature) -> Result<Vec<Sample>> {
    let examples = statement::examples(text)?;
    ensure!(
        !examples.is_empty(),
        "there is no example: paste the lines `Input:` and `Output:` as the page shows them, or \
         put the answer after a line `{SEPARATOR}`"
    );
    let sample = |(index, example): (usize, &statement::Example)| {
        sample(&example.arguments, &example.result, signature)
            .with_context(|| statement::place(index, example.line))
    };
    examples.iter().enumerate().map(sample).collect()
}

/// A case whose answer was given apart. The `input` is the arguments, with or without their names.
pub fn from_parts(input: &str, answer: &str, signature: &Signature) -> Result<Sample> {
    let arguments = statement::lone_input(input).context("the input")?;
    let result = statement::lone_output(answer);
    let result = result.or_else(|error| signature.answer_in(answer.as_bytes()).ok_or(error));
    let result = result.context("the answer")?;
    let [Argument { name: None, value: array @ Value::List(items) }] = &arguments[..] else {
        return sample(&arguments, &result, signature);
    };
    // A lone array is the only argument, or else all of them as a saved case has them.
    if signature.leetcode == Some(Usage::Unwritten) {
        return Ok(Sample { input: line(array), answer: Some(line(&result)) });
    }
    let unnamed = |value: &Value| Argument { name: None, value: value.clone() };
    let as_array = sample(&Vec::from_iter(items.iter().map(unnamed)), &result, signature);
    match signature.parameters.len() {
        1 => as_array.or_else(|_| sample(&arguments, &result, signature)),
        _ => as_array,
    }
}

fn sample(arguments: &[Argument], result: &Value, signature: &Signature) -> Result<Sample> {
    let mut values = Vec::from_iter(arguments.iter().map(|argument| argument.value.clone()));
    drop_lone_nulls(&mut values);
    let (input, result) = match &signature.leetcode {
        Some(Usage::Unwritten) => (Type::Any.fit(&Value::List(values))?, Type::Any.fit(result)),
        Some(Usage::Design(class)) => {
            let results = fit_results(class, &values, result)?;
            (Type::Any.fit(&Value::List(values))?, Ok(results))
        }
        _ => (fit_arguments(arguments, signature)?, signature.result.fit(result)),
    };
    Ok(Sample { input: line(&input), answer: Some(line(&result.context("the output")?)) })
}

fn line(value: &Value) -> Vec<u8> {
    format!("{value}\n").into_bytes()
}

/// Some design problems write `[null]` for a call without arguments.
fn drop_lone_nulls(values: &mut [Value]) {
    let [Value::List(names), Value::List(calls)] = values else { return };
    if names.len() == calls.len() && names.iter().all(|name| matches!(name, Value::Text(_))) {
        let is_empty = |call: &&mut Value| matches!(call.items(), [only] if only.is_null());
        calls.iter_mut().filter(is_empty).for_each(|call| *call = Value::List(Vec::new()));
    }
}

fn fit_arguments(arguments: &[Argument], signature: &Signature) -> Result<Value> {
    let Signature { function, parameters, .. } = signature;
    if arguments.len() != parameters.len() {
        let reason = match arguments.len() > parameters.len() {
            true => "; if the site keeps the rest for itself, the problem cannot be run here",
            false => "",
        };
        bail!(
            "it has {}, but `{function}` takes {}: {}{reason}",
            counted(arguments.len(), "argument"),
            parameters.len(),
            signature.names()
        );
    }
    // A solution may rename its parameters. But the site passes them by position, so the
    // statement's own names in another order would get each other's values.
    let position = |argument: &Argument| {
        let name = argument.name.as_ref()?;
        parameters.iter().position(|parameter| is_same_name(name, &parameter.name))
    };
    if let Some(positions) = arguments.iter().map(position).collect::<Option<Vec<_>>>()
        && !positions.is_sorted()
    {
        let names = Vec::from_iter(arguments.iter().filter_map(|it| it.name.as_deref())).join(", ");
        bail!(
            "it has ({names}), but `{function}` takes ({}); give both one order",
            signature.names()
        );
    }
    let fitted = parameters.iter().zip(arguments).map(|(parameter, argument)| {
        parameter.ty.fit(&argument.value).with_context(|| format!("argument `{}`", parameter.name))
    });
    fitted.collect::<Result<_>>().map(Value::List)
}

/// The `results` of the calls in the two `lists`, each as its method returns it.
fn fit_results(class: &Class, lists: &[Value], results: &Value) -> Result<Value> {
    let calls = class.calls(lists)?;
    ensure!(
        calls.len() == results.items().len(),
        "it has {}, but {}",
        counted(calls.len(), "call"),
        counted(results.items().len(), "result")
    );
    let fitted = (1..).zip(calls.iter().zip(results.items())).map(|(number, (call, result))| {
        let fitted = match &call.method.result {
            Some(ty) => ty.fit(result),
            None if result.is_null() => Ok(result.clone()),
            None => {
                Err(anyhow::anyhow!("it is {}, but the method returns nothing", result.brief()))
            }
        };
        fitted.with_context(|| format!("the result of call {number}, `{}`", call.name))
    });
    fitted.collect::<Result<_>>().map(Value::List)
}
