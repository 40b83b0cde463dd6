//! Reading a function's arguments and writing its result, against serde_json.

use grid_utils::function::{self, Callable};
use rstest::rstest;
use serde_json::{json, Value};

use crate::for_seeds;

/// What a program on `run_solution!` prints for `input`, or its error.
fn call<Values, F: Callable<Values>>(function: F, names: &str, input: &str) -> String {
    let names: Vec<_> = names.split_whitespace().map(String::from).collect();
    let parse = |scanner: &mut grid_utils::Scanner| function::read::<Values, F>(scanner, &names);
    match grid_utils::parse_all(input.as_bytes(), parse) {
        Ok(values) => function.call(values),
        Err(error) => error.to_string(),
    }
}

fn describe(rows: &[Vec<i32>], words: Vec<&str>, _k: u8) -> String {
    format!("{rows:?} {} {_k}", words.join("+"))
}

#[rstest]
#[case::array(r#"[[[1, 2], [3]], ["a", "b"], 7]"#)]
#[case::table_row("[[1,2],[3]]\t[\"a\",\"b\"]\t7\r\n")]
#[case::test_log(r#"[[1, 2], [3]], ["a", "b"], 7"#)]
#[case::named("\u{feff}rows = [[1,2],[3]]\nwords = [\"a\",\u{a0}\"b\"]\nk = 7\n")]
#[case::counted("2\n1 2\n3\n2 \"a\" \"b\"\n7\n")]
fn every_form_gives_the_same_arguments(
    #[case] input: &str,
    #[values("rows words _k", "")] names: &str,
) {
    assert_eq!(call(describe, names, input), r#""[[1, 2], [3]] a+b 7""#);
}

#[rstest]
#[case("[[1], [2]]", "[[1],[2]]")]
#[case("[[[1], [2]]]", "[[1],[2]]")]
#[case("[[], [2]]", "[[],[2]]")]
#[case("[]", "[]")]
#[case::the_array_wins_where_both_fit("[[]]", "[]")]
fn a_lone_list_is_told_from_the_array_around_it(#[case] input: &str, #[case] result: &str) {
    assert_eq!(call(|rows: Vec<Vec<u8>>| rows, "rows", input), result);
}

#[rstest]
#[case(
    "[[[1]], [2], 7]",
    "column 10: argument `words`: expected a string in double quotes, found `2`"
)]
#[case("[[1]] [] 256", "column 10: argument `_k`: expected an integer from 0 to 255, found `256`")]
#[case("[[1]] []", "argument `_k`: expected an integer from 0 to 255, found the end of the input")]
#[case("[[[1]], [], 7, 8]", "column 14: expected `]`, found `,`")]
#[case("[[1]] [] 7 8", "column 12: expected the end of the input, found `8`")]
#[case(
    "words = []",
    "argument `rows`: expected `[` or a count from 0 to 4294967295, found `words`"
)]
fn bad_arguments_are_named(#[case] input: &str, #[case] message: &str) {
    let error = call(describe, "rows words _k", input);
    assert!(error.starts_with("line 1, ") && error.ends_with(message), "{error}");
}

#[test]
fn every_kind_of_type_is_read_and_written() {
    fn first<'a>(words: &[&'a str], _: &mut [[u128; 2]], _: &bool) -> &'a str {
        words[0]
    }
    assert_eq!(call(first, "", &format!(r#"["x"] [[0, {}]] true"#, u128::MAX)), r#""x""#);
    assert_eq!(call(|a: f64, b: f32| [a, b.into()], "", "[1e-3,2]"), "[0.001,2]");
    assert_eq!(call(|c: char, b: bool| vec![[c]; b.into()], "", r#""한" true"#), r#"[["한"]]"#);
    assert_eq!(call(|| false, "", "[]"), "false");
    assert!(call(|| false, "", "[1]").contains("the function has no arguments yet"));
    assert!(call(|c: char| c, "c", r#""ab""#).ends_with(r#"expected one character, found "ab""#));
    assert!(call(|pair: [u8; 2]| pair, "pair", "[1]").ends_with("expected 2 items, found 1"));
}

#[test]
fn strings_come_back_as_serde_json_wrote_them() {
    const CHARACTERS: [char; 12] =
        ['"', '\\', '\n', '\t', '\0', ' ', '\u{a0}', ']', ',', 'a', '한', '🦀'];
    for_seeds(200, |rng| {
        // Some inputs are longer than the scanner's chunk, which a second try must not have lost.
        let count = if rng.u8(..50) == 0 { 20_000 } else { rng.usize(..4) };
        let mut word = || (0..rng.usize(..5)).map(|_| CHARACTERS[rng.usize(..12)]).collect();
        let words: Vec<String> = (0..count).map(|_| word()).collect();
        for input in [json!([words, 1]).to_string(), format!("{}\t1", json!(words))] {
            let printed = call(|words: Vec<String>, _: u8| words, "words k", &input);
            assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), json!(words));
        }
    });
}

/// A solution in LeetCode's form, with the types that the macro defines.
mod leetcode {
    use std::cell::RefCell;
    use std::rc::Rc;

    use grid_utils::function::leetcode::{argument, json, subtree, Class, Method};
    use rstest::rstest;

    use super::call;

    type Tree = Option<Rc<RefCell<TreeNode>>>;

    grid_utils::leetcode_main! {
        nodes: [ListNode, TreeNode],
        function: () => 0,
    }

    fn in_brackets(tree: &Tree) -> String {
        let Some(node) = tree.as_deref().map(RefCell::borrow) else { return ".".into() };
        format!("({} {} {})", in_brackets(&node.left), node.val, in_brackets(&node.right))
    }

    #[rstest]
    #[case("[]", ".")]
    #[case("[1,null,2,3]", "(. 1 ((. 3 .) 2 .))")]
    #[case("[5,4,8,null,null,-7,null,1]", "((. 4 .) 5 (((. 1 .) -7 .) 8 .))")]
    fn a_tree_is_written_level_by_level(#[case] levels: &str, #[case] shape: &str) {
        assert_eq!(call(|root: Tree| in_brackets(&root), "root", levels), format!("{shape:?}"));
        assert_eq!(call(|root: Tree| root, "root", &format!("[{levels}]")), levels);
    }

    #[test]
    fn lists_and_nodes_are_arguments() {
        let rests = |lists: Vec<Option<Box<ListNode>>>| {
            Vec::from_iter(lists.into_iter().map(|head| head?.next))
        };
        assert_eq!(call(rests, "all_lists", "allLists = [[1,2,3],[],[4]]"), "[[2,3],[],[]]");
        let find = |root: Tree, node| subtree(&root, node);
        assert_eq!(call(find, "root p", "[[1,2,3,4],2]"), "[2,4]");
        assert_eq!(call(find, "root p", "[[1],[7,null]]"), "[7]");
        let error = call(find, "root p", "[[1,null,null,2],1]");
        assert!(
            error.contains("column 15: argument `root`: expected the end of the tree"),
            "{error}"
        );
    }

    #[rstest]
    #[case(r#"[["Sum","addTo","addTo"],[[1],[2],[3]]]"#, "[null,3,6]")]
    #[case("[\"Sum\", \"addTo\"]\n[[1], [2]]\n", "[null,3]")]
    #[case(r#"[["Sum","clear"],[[1],[]]]"#, "call 2, `clear`: expected a method of `Sum`")]
    #[case(r#"[["Sum","addTo"],[[1],[2,3]]]"#, "call 2, `addTo`: expected `]`, found `,`")]
    #[case(r#"[["Sum"],[[1],[2]]]"#, "expected `]`, found `,`")]
    #[case(r#"[["addTo"],[[1]]]"#, "expected a list of calls that starts with \"Sum\"")]
    fn a_class_takes_two_lists(#[case] input: &str, #[case] output: &str) {
        let add_to = Method {
            name: "add_to",
            read_call: |arguments| {
                let step: i32 = argument(arguments, "step")?;
                Ok(Box::new(move |sum: &mut i32| {
                    *sum += step;
                    json(*sum)
                }))
            },
        };
        let class = Class {
            name: "Sum",
            read_new: |arguments| {
                let start = argument(arguments, "start")?;
                Ok(Box::new(move || start))
            },
            methods: vec![add_to],
        };
        let results = class.results(input.as_bytes()).unwrap_or_else(|error| error.to_string());
        assert!(results.contains(output), "{results}");
    }
}
