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

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::function::leetcode::signature_of;
    use crate::samples::examples::{from_sample, from_table};

    const TWO_SUM: &str =
        "impl Solution { pub fn two_sum(nums: Vec<i32>, max_target: i32) -> Vec<i32> {} }";
    const CACHE: &str =
        "impl Cache { fn new(size: i32) {} fn put_all(&mut self, keys: Vec<String>) {}
        fn mean(&self) -> f64 {} }";

    fn shown(samples: &[Sample]) -> String {
        let text = |bytes: &[u8]| str::from_utf8(bytes).unwrap().trim().to_owned();
        let case =
            |it: &Sample| format!("{} {}", text(&it.input), text(it.answer.as_ref().unwrap()));
        Vec::from_iter(samples.iter().map(case)).join("; ")
    }

    /// The cases that `pasted` gives, or the error.
    fn cases(solution: &str, pasted: &str) -> String {
        let examples = from_table(pasted.as_bytes(), &signature_of(solution));
        examples.map_or_else(|error| format!("{error:#}"), |it| shown(&it.samples))
    }

    #[rstest]
    #[case::page(
        "Input is sorted.\n\nExample 1:\n\nInput: nums = [2,7], maxTarget = 9\nOutput: [0,1]\n\
         Explanation: The output is [0, 1].\nConstraints:\n2 <= nums.length"
    )]
    #[case::no_break_spaces(
        "Input:\u{a0}nums\u{a0}= [2,\u{a0}7], maxTarget = 9\n\nOutput:\u{a0}[0,1]\u{200b}"
    )]
    #[case::one_line("Example 1: Input: nums = [2,7], maxTarget = 9 Output: [0,1] Explanation: x")]
    #[case::several_lines("Input:\nnums =\n[2\n,7],\nmaxTarget = 9.\nOutput:\n[0,\n 1]\n")]
    #[case::another_answer("Input: nums = [2,7], maxTarget = 9\nOutput: [0,1] or [1,0]")]
    #[case::markdown(
        "> **Input:** `nums = \\[2,7\\], maxTarget = 9`\n>\n> **Output**: `[0,1]`\n---\n"
    )]
    #[case::fenced("```text\nInput: nums = [2,7], maxTarget = 9\nOutput: [0,1]\n```")]
    #[case::html(
        "<pre><strong>Input:</strong> nums = [2,7], maxTarget = 9\n<strong>Output:</strong>&nbsp;[0,1]</pre>"
    )]
    #[case::chinese("示例 1：\n输入：nums = [2,7]，maxTarget = 9\n输出：[0,1]\n解释：因为")]
    #[case::failed_run(
        "Input\nnums =\n[2,7]\nmaxTarget =\n9\nStdout\nhere 1\nOutput\n[5,5]\nExpected\n[0,1]"
    )]
    fn every_way_of_copying_gives_the_same_case(
        #[case] pasted: &str,
        #[values(TWO_SUM, "")] solution: &str,
    ) {
        assert_eq!(cases(solution, pasted), "[[2,7],9] [0,1]");
    }

    #[rstest]
    #[case::lines("Input\nNAMES\nLISTS\nOutput\n[null, null, 2.50000]\n\nExplanation\nCache c;")]
    #[case::one_line("Input: NAMES, LISTS\nOutput: [null,null,2.5]")]
    #[case::named("Input:\nactions = NAMES\nvalues = LISTS\nOutput: [null,null,2.5]")]
    fn a_design_problem_has_two_lists(
        #[case] pasted: &str,
        #[values("[[2], [[\"a(\"]], []]", "[[2],\n[[\"a(\"]],[null]]")] lists: &str,
        #[values(CACHE, "")] solution: &str,
    ) {
        let pasted =
            pasted.replace("NAMES", r#"["Cache", "putAll", "mean"]"#).replace("LISTS", lists);
        let case = r#"[["Cache","putAll","mean"],[[2],[["a("]],[]]] [null,null,2.5]"#;
        assert_eq!(cases(solution, &pasted), case);
    }

    #[rstest]
    #[case("a: &mut Vec<i32>) -> i32", "a = [1,1,2]\nOutput: 2, a = [1,2,_]", "[[1,1,2]] [1,2]")]
    #[case("a: &mut Vec<i32>) -> i32", "a = [3]\nOutput: 0, a = [_]", "[[3]] []")]
    #[case(
        "a: &mut Vec<char>) -> i32",
        "a = [\"a\"]\nOutput: 1\nExplanation: The input array should be [\"a\"].",
        r#"[["a"]] ["a"]"#
    )]
    #[case("a: &mut Vec<i32>)", "a = [1,2]\nOutput: [2,1]", "[[1,2]] [2,1]")]
    #[case("x: f64) -> f64", "x = 2.00000\nOutput: 0.25000", "[2] 0.25")]
    #[case(
        "s: String) -> bool",
        "s = \"a = 1, Output: 2\"\nOutput: True",
        r#"["a = 1, Output: 2"] true"#
    )]
    #[case("t: TREE, p: TREE) -> TREE", "t = [1,null,2], p = 2\nOutput: 2", "[[1,null,2],2] 2")]
    #[case("a: Vec<Option<Box<ListNode>>>) -> i32", "a = [[]]\nOutput: 0", "[[[]]] 0")]
    fn a_case_is_the_same_before_the_solution_is_written(
        #[case] head: &str,
        #[case] example: &str,
        #[case] case: &str,
    ) {
        let head = head.replace("TREE", "Option<Rc<RefCell<TreeNode>>>");
        for solution in [format!("impl Solution {{ pub fn f({head} {{}} }}"), String::new()] {
            assert_eq!(cases(&solution, &format!("Input: {example}")), case);
        }
    }

    #[rstest]
    #[case(TWO_SUM, "nums = [1]", "there is no example")]
    #[case(
        TWO_SUM,
        "Input: [1], 2\nOutput: []\n\nInput: [1], 2",
        "example 2 (line 4): no `Output`"
    )]
    #[case(TWO_SUM, "Input: nums = [1,2\nOutput: []", "argument `nums`: expected `,` or `]`")]
    #[case(TWO_SUM, "Input: [1], 2\nOutput:\nExplanation: 1", "the output: expected a number")]
    #[case(TWO_SUM, "Input: [1], 2\nOutput: 1 2", "expected one value, but `2` follows it")]
    #[case(
        TWO_SUM,
        "Input: [1], 2, pos = 3\nOutput: []",
        "it has 3 arguments, but `two_sum` takes 2"
    )]
    #[case(TWO_SUM, "Input: maxTarget = 2, nums = []\nOutput: []", "give both one order")]
    #[case(
        TWO_SUM,
        "Input: [1], 3000000000\nOutput: []",
        "argument `max_target`: expected an integer"
    )]
    #[case(CACHE, "Input: [\"Cache\",\"get\"] [[1],[]]\nOutput: []", "has no method for `get`")]
    #[case(
        CACHE,
        "Input: [\"Cache\"] [[1,2]]\nOutput: [null]",
        "call 1, \"Cache\": it has 2 arguments"
    )]
    #[case(CACHE, "Input: [\"Cache\"] [[1]]\nOutput: [null,1]", "it has 1 call, but 2 results")]
    fn a_mistake_is_named(#[case] solution: &str, #[case] pasted: &str, #[case] message: &str) {
        let error = cases(solution, pasted);
        assert!(error.contains(message), "{error}");
    }

    #[rstest]
    fn an_answer_may_be_given_apart(
        #[values("nums = [2,7], maxTarget = 9", "[2,7]\n9\n", "[[2,7],9]")] input: &str,
        #[values(TWO_SUM, "")] solution: &str,
    ) {
        let given = Sample { input: input.into(), answer: Some("[0, 1]\n".into()) };
        let examples = from_sample(given, Some(&signature_of(solution))).unwrap();
        assert_eq!(shown(&examples.samples), "[[2,7],9] [0,1]");
    }
}
