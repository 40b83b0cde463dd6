//! Whether an output is the expected answer.

use std::fmt;

use super::text;
use crate::function::{Leeway, Signature, Type, Value};
use crate::ui::printable;
use crate::workspace::{CompareBy, Facts, Tolerance};

/// The error that LeetCode allows in a floating-point result.
const LEETCODE_TOLERANCE: f64 = 1e-5;

/// Where an output first departs from the answer, clipped for showing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The line and the column count from 1, in the program's output.
    line: usize,
    column: usize,
    /// `None` where the text has already ended.
    expected: Option<String>,
    found: Option<String>,
}

/// How an output is compared with the answer. A BOM, CRLF and a missing last line end never count.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    by: CompareBy,
    /// It applies to ASCII letters, as on the judges.
    ignore_case: bool,
    tolerance: Option<Tolerance>,
    /// The function that the judge calls, whose results are compared by value.
    signature: Option<Signature>,
}

impl Comparison {
    pub fn of(facts: &Facts, signature: Option<Signature>) -> Self {
        Self {
            by: facts.compare.unwrap_or_default(),
            ignore_case: facts.ignore_case.unwrap_or(false),
            tolerance: facts.tolerance,
            signature,
        }
    }

    /// Says where `output` departs from `answer`. Two spellings of one result do not differ.
    pub fn difference(&self, answer: &[u8], output: &[u8]) -> Option<String> {
        let in_text = self.first_difference(answer, output)?;
        let unordered_levels = levels_in_any_order(self.by);
        if let Some(signature) = &self.signature
            && let Some(expected) = signature.answer_in(answer)
            && let Some(found) = signature.result_in(output)
        {
            return self.by_value(signature, [expected, found], unordered_levels);
        }
        if unordered_levels == 0 {
            return Some(in_text.to_string());
        }
        let [expected, found] = [answer, output].map(|it| self.sorted_lines(it, unordered_levels));
        let is_near = &|a: &str, b: &str| self.is_same(a.as_bytes(), b.as_bytes());
        expected.difference(&found, &Leeway { unordered_levels, is_near })
    }

    fn by_value(
        &self,
        signature: &Signature,
        [expected, found]: [Value; 2],
        unordered_levels: usize,
    ) -> Option<String> {
        let is_leetcode = signature.leetcode.is_some();
        let is_near = &|a: &str, b: &str| {
            // LeetCode's own tolerance must not forgive a large integer that is off by one.
            let is_float =
                *signature.result.scalar() == Type::Float || (a.contains('.') || b.contains('.'));
            let (a, b) = (a.as_bytes(), b.as_bytes());
            match self.tolerance {
                None if is_leetcode && is_float => {
                    is_near(a, b, Tolerance::both(LEETCODE_TOLERANCE))
                }
                _ => self.is_same(a, b),
            }
        };
        let compare = |unordered_levels| {
            signature.difference(&expected, &found, &Leeway { unordered_levels, is_near })
        };
        let difference = compare(unordered_levels)?;
        let orders = [CompareBy::AnyOrder, CompareBy::AnyOrderNested];
        let enough = orders
            .into_iter()
            .find(|&by| is_leetcode && compare(levels_in_any_order(by)).is_none());
        Some(match enough {
            Some(by) => format!(
                "{difference}\nonly the order differs; if the statement allows that, set `compare = {:?}`",
                by.name()
            ),
            None => difference,
        })
    }

    /// `text` as a list of lines, each a list of words, of which the outer `levels` are sorted.
    fn sorted_lines(&self, text: &[u8], levels: usize) -> Value {
        let text = text.strip_prefix(text::BOM).unwrap_or(text);
        let text = if self.ignore_case { text.to_ascii_lowercase() } else { text.into() };
        let words = |line| {
            Value::List(
                String::from_utf8_lossy(line).split_ascii_whitespace().map(Value::word).collect(),
            )
        };
        let mut lines = Value::List(text::lines(&text).map(words).collect());
        lines.sort(levels);
        lines
    }

    pub fn first_difference(&self, expected: &[u8], found: &[u8]) -> Option<Difference> {
        if expected == found {
            return None;
        }
        let [expected, found] =
            [expected, found].map(|all| all.strip_prefix(text::BOM).unwrap_or(all));
        match self.by {
            CompareBy::Lines
            | CompareBy::Words
            | CompareBy::AnyOrder
            | CompareBy::AnyOrderNested => self.by_lines([expected, found].map(text::lines)),
            CompareBy::Joined => {
                let joined = |all| Vec::from_iter(text::lines(all)).join(&b' ');
                let [one_expected, one_found] = [expected, found].map(joined);
                self.by_lines([&one_expected[..], &one_found].map(text::lines))?;
                // The place is shown in the lines as they were printed.
                self.by_lines([expected, found].map(text::lines))
            }
            CompareBy::Exact => self.by_lines([expected, found].map(whole_lines)),
            CompareBy::Tokens => self.by_tokens(expected, found),
        }
    }

    fn by_lines<'a>(
        &self,
        [mut expected, mut found]: [impl Iterator<Item = &'a [u8]>; 2],
    ) -> Option<Difference> {
        let is_literal =
            self.tolerance.is_none() && !self.ignore_case && self.by != CompareBy::Words;
        let mut line = 0;
        loop {
            line += 1;
            let (expected, found) = (expected.next(), found.next());
            let mismatch = match (expected, found) {
                (None, None) => return None,
                (Some(expected), Some(found)) if expected == found => None,
                (Some(expected), Some(found)) if is_literal => {
                    Some(exact_mismatch(expected, found))
                }
                (Some(expected), Some(found)) => self.word_mismatch(expected, found),
                _ => Some(Offsets::default()),
            };
            if let Some(at) = mismatch {
                return Some(Difference {
                    line,
                    column: column(found.unwrap_or_default(), at.found),
                    expected: expected.map(|line| clip(line, at.expected)),
                    found: found.map(|line| clip(line, at.found)),
                });
            }
        }
    }

    fn by_tokens(&self, expected: &[u8], found: &[u8]) -> Option<Difference> {
        let line_after_output = text::lines(found).count() + 1;
        let [mut expected, mut found] = [expected, found].map(tokens);
        loop {
            match (expected.next(), found.next()) {
                (None, None) => return None,
                (Some(expected), Some(found)) if self.is_same(expected.word, found.word) => {}
                (expected, found) => {
                    return Some(Difference {
                        line: found.map_or(line_after_output, |token| token.line_number),
                        column: found.map_or(1, |token| column(token.line, token.offset)),
                        expected: expected.map(|token| clip(token.line, token.offset)),
                        found: found.map(|token| clip(token.line, token.offset)),
                    });
                }
            }
        }
    }

    fn word_mismatch(&self, expected: &[u8], found: &[u8]) -> Option<Offsets> {
        let [mut expected_words, mut found_words] = [expected, found].map(|line| {
            placed_words_and_blanks(line)
                .filter(|(_, word)| self.by != CompareBy::Words || !word[0].is_ascii_whitespace())
        });
        loop {
            match (expected_words.next(), found_words.next()) {
                (None, None) => return None,
                (Some((_, a)), Some((_, b))) if self.is_same(a, b) => {}
                (a, b) => {
                    return Some(Offsets {
                        expected: a.map_or(expected.len(), |(offset, _)| offset),
                        found: b.map_or(found.len(), |(offset, _)| offset),
                    });
                }
            }
        }
    }

    fn is_same(&self, expected: &[u8], found: &[u8]) -> bool {
        expected == found
            || self.ignore_case && expected.eq_ignore_ascii_case(found)
            || self.tolerance.is_some_and(|tolerance| is_near(expected, found, tolerance))
    }
}

/// A word, and where it stands.
#[derive(Clone, Copy)]
struct Token<'a> {
    word: &'a [u8],
    line: &'a [u8],
    line_number: usize,
    offset: usize,
}

fn tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    text::lines(text).zip(1..).flat_map(|(line, line_number)| {
        placed_words_and_blanks(line).filter_map(move |(offset, word)| {
            (!word[0].is_ascii_whitespace()).then_some(Token { word, line, line_number, offset })
        })
    })
}

/// The words of `line` and the blanks between them, each with its offset.
fn placed_words_and_blanks(line: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let pieces = line.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
    pieces.scan(0, |end, piece| Some((std::mem::replace(end, *end + piece.len()), piece)))
}

/// The lines of `text` with their trailing blanks, and with the empty ones at its end.
fn whole_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| text::trim_end(line, b"\r\n"))
}

fn column(line: &[u8], offset: usize) -> usize {
    1 + line[..offset].iter().filter(|&&byte| starts_character(byte)).count()
}

/// A byte offset into each of two lines.
#[derive(Clone, Copy, Default)]
struct Offsets {
    expected: usize,
    found: usize,
}

fn exact_mismatch(expected: &[u8], found: &[u8]) -> Offsets {
    let mut shared = expected.iter().zip(found).take_while(|(a, b)| a == b).count();
    while shared > 0 && found.get(shared).is_some_and(|&byte| !starts_character(byte)) {
        shared -= 1;
    }
    Offsets { expected: shared, found: shared }
}

fn is_near(expected: &[u8], found: &[u8], tolerance: Tolerance) -> bool {
    let finite = |word| parse::<f64>(word).filter(|number| number.is_finite());
    let (Some(a), Some(b)) = (finite(expected), finite(found)) else { return false };
    let allowed = tolerance.around(a);
    match (parse::<i128>(expected), parse::<i128>(found)) {
        // Large integers that differ can be the same float.
        (Some(a), Some(b)) => a.abs_diff(b) as f64 <= allowed,
        // An error of exactly the tolerance must not fail by rounding.
        _ => (a - b).abs() <= allowed * (1.0 + 1e-6),
    }
}

fn parse<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

/// The part of `line` around `offset`.
fn clip(line: &[u8], offset: usize) -> String {
    const BEFORE: usize = 30;
    const WIDTH: usize = 70;
    let start = (0..offset).rev().filter(|&at| starts_character(line[at])).nth(BEFORE);
    match start {
        Some(start @ 1..) => format!("…{}", printable(&line[start..], WIDTH)),
        _ => printable(line, WIDTH),
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fn shown(line: Option<&str>) -> &str {
            line.map_or(
                "(end of output)",
                |line| if line.is_empty() { "(empty line)" } else { line },
            )
        }
        writeln!(f, "wrong answer at line {}, column {}", self.line, self.column)?;
        writeln!(f, "expected: {}", shown(self.expected.as_deref()))?;
        write!(f, "found:    {}", shown(self.found.as_deref()))
    }
}

/// In how many levels of lists, from the outermost, the order does not count.
fn levels_in_any_order(by: CompareBy) -> usize {
    match by {
        CompareBy::AnyOrder => 1,
        CompareBy::AnyOrderNested => usize::MAX,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn first_difference(
        expected: &[u8],
        found: &[u8],
        tolerance: Option<f64>,
    ) -> Option<Difference> {
        let tolerance = tolerance.map(Tolerance::both);
        Comparison { tolerance, ..Comparison::default() }.first_difference(expected, found)
    }

    #[rstest]
    #[case::other_spacing(CompareBy::Tokens, false, " Yes\n\n1\t 2", None)]
    #[case::other_case(CompareBy::Tokens, false, "YES 1 2", Some((1, 1)))]
    #[case::any_case(CompareBy::Tokens, true, "YES 1 2", None)]
    #[case::joined(CompareBy::Tokens, true, "yes\n\n  12", Some((3, 3)))]
    #[case::too_few(CompareBy::Tokens, true, "yes 1\n", Some((2, 1)))]
    #[case::too_many(CompareBy::Tokens, true, "yes 1 2 3", Some((1, 9)))]
    #[case::lines_in_any_case(CompareBy::Lines, true, "yES\n1 2", None)]
    #[case::words_in_any_spacing(CompareBy::Words, false, " Yes\n1\t 2", None)]
    #[case::words_keep_lines(CompareBy::Words, false, "Yes 1\n2", Some((1, 5)))]
    #[case::line_end_for_space(CompareBy::Joined, false, "Yes 1 \n2", None)]
    #[case::joined_keeps_spacing(CompareBy::Joined, false, "Yes\n 1 2", Some((2, 1)))]
    #[case::exact_with_crlf(CompareBy::Exact, false, "Yes\r\n1 2", None)]
    #[case::exact_trailing_blank(CompareBy::Exact, false, "Yes \n1 2\n", Some((1, 4)))]
    #[case::exact_empty_line(CompareBy::Exact, false, "Yes\n1 2\n\n", Some((3, 1)))]
    #[case::lines_keep_spacing(CompareBy::Lines, true, "yES\n1  2", Some((2, 2)))]
    fn spacing_and_case_count_as_the_problem_says(
        #[case] by: CompareBy,
        #[case] ignore_case: bool,
        #[case] found: &str,
        #[case] place: Option<(usize, usize)>,
    ) {
        let comparison = Comparison { by, ignore_case, ..Comparison::default() };
        let difference = comparison.first_difference(b"Yes\n1 2\n", found.as_bytes());
        assert_eq!(difference.map(|it| (it.line, it.column)), place);
    }

    #[rstest]
    #[case::bom("\u{feff}1 2\n\n3\n", true)]
    #[case::crlf("1 2\r\n\r\n3\r\n", true)]
    #[case::trailing_blanks("1 2 \t\n \n3 ", true)]
    #[case::trailing_lines("1 2\n\n3\n\n \n", true)]
    #[case::leading_blank(" 1 2\n\n3\n", false)]
    #[case::leading_line("\n1 2\n\n3\n", false)]
    #[case::inner_blanks("1  2\n\n3\n", false)]
    #[case::tab("1\t2\n\n3\n", false)]
    #[case::lost_empty_line("1 2\n3\n", false)]
    #[case::too_short("1 2\n", false)]
    #[case::too_long("1 2\n\n3\n4\n", false)]
    #[case::nothing("", false)]
    fn only_line_ends_are_forgiven(
        #[case] found: &str,
        #[case] same: bool,
        #[values(None, Some(1e-6))] tolerance: Option<f64>,
    ) {
        assert_eq!(first_difference(b"1 2\n\n3\n", found.as_bytes(), tolerance).is_none(), same);
    }

    #[rstest]
    #[case::absolute("0", "0.0000009", 1e-6, true)]
    #[case::exactly("0.3", "0.300001", 1e-6, true)]
    #[case::relative("1000000000", "1000000900.0", 1e-6, true)]
    #[case::too_far("1", "1.000002", 1e-6, false)]
    #[case::words("Case 1: 0.5", "Case 1: 5e-1", 1e-6, true)]
    #[case::other_word("yes 0.5", "Yes 0.5", 1e-6, false)]
    #[case::nan("1", "NaN", 1e300, false)]
    #[case::infinity("1e308", "inf", 1e300, false)]
    #[case::overflow("1e999", "2e999", 1e-6, false)]
    #[case::large_integers("999999998000000001", "999999998000000000", 0.0, false)]
    fn numbers_may_be_off_by_the_tolerance(
        #[case] expected: &str,
        #[case] found: &str,
        #[case] tolerance: f64,
        #[case] same: bool,
    ) {
        let difference = first_difference(expected.as_bytes(), found.as_bytes(), Some(tolerance));
        assert_eq!(difference.is_none(), same);
    }

    /// Whether LeetCode's function with this `result` type may return `found` for `expected`.
    fn accepts(result: &str, by: CompareBy, expected: &str, found: &str) -> bool {
        let result = result.replace("TREE", "Option<Rc<RefCell<TreeNode>>>");
        let solution = match result.strip_prefix("method ") {
            Some(result) => format!("impl A {{ fn new() {{}} fn f(&self) -> {result} {{}} }}"),
            None => format!("impl Solution {{ pub fn f() -> {result} {{}} }}"),
        };
        let signature = Some(crate::function::leetcode::signature_of(&solution));
        let output = format!("a line for debugging\n{found}\n");
        let comparison = Comparison { by, signature, ..Comparison::default() };
        comparison.difference(expected.as_bytes(), output.as_bytes()).is_none()
    }

    #[rstest]
    #[case::rounded("f64", "0.33333", "0.3333333333", true)]
    #[case::too_far("f64", "0.33333", "0.33335", false)]
    #[case::relative("Vec<f64>", "[1000000]", "[1000001]", true)]
    #[case::never_an_integer("i32", "1000000", "1000001", false)]
    #[case::of_a_method("method f64", "[null,2]", "[null,2.000001]", true)]
    #[case::nor_a_methods_integer("method i32", "[null,1000000]", "[null,1000001]", false)]
    #[case::a_methods_text("method String", r#"[null,"(1)"]"#, r#"[null,"[1]"]"#, false)]
    #[case::last_nulls("TREE", "[1,2,null]", "[1,2]", true)]
    #[case::other_side("TREE", "[1,null,2]", "[1,2]", false)]
    #[case::node("TREE", "5", "[5,6]", true)]
    #[case::other_node("TREE", "6", "[5,6]", false)]
    #[case::no_node("TREE", "null", "[]", true)]
    #[case::missing_node("TREE", "5", "[]", false)]
    fn results_compare_as_on_leetcode(
        #[case] result: &str,
        #[case] expected: &str,
        #[case] found: &str,
        #[case] same: bool,
    ) {
        assert_eq!(accepts(result, CompareBy::Lines, expected, found), same);
    }

    #[rstest]
    #[case::outer("Vec<Vec<i32>>", "[[1,2],[3]]", "[[3],[1,2]]", [true, true])]
    #[case::inner("Vec<Vec<i32>>", "[[1,2],[3]]", "[[3],[2,1]]", [false, true])]
    #[case::regrouped("Vec<Vec<i32>>", "[[1,2],[3]]", "[[1],[2,3]]", [false, false])]
    #[case::counts_matter("Vec<i32>", "[1,1,2]", "[1,2,2]", [false, false])]
    #[case::near_floats("Vec<f64>", "[10,9.5]", "[9.5,9.999999]", [true, true])]
    #[case::list_of_trees("Vec<TREE>", "[[1,2],[3]]", "[[3],[1,2]]", [true, true])]
    #[case::never_a_trees_nodes("Vec<TREE>", "[[1,2]]", "[[2,1]]", [false, false])]
    #[case::each_call("method Vec<i32>", "[null,[1,2]]", "[null,[2,1]]", [true, true])]
    #[case::never_the_calls("method i32", "[null,1,2]", "[null,2,1]", [false, false])]
    fn a_result_may_have_any_order(
        #[case] result: &str,
        #[case] expected: &str,
        #[case] found: &str,
        #[case] same: [bool; 2],
    ) {
        assert!(!accepts(result, CompareBy::Lines, expected, found));
        let orders = [CompareBy::AnyOrder, CompareBy::AnyOrderNested];
        assert_eq!(orders.map(|by| accepts(result, by, expected, found)), same);
    }

    #[rstest]
    #[case("3\n1  2 \n\n", [true, true])]
    #[case("3\n2 1\n", [false, true])]
    #[case("1\n2 3\n", [false, false])]
    #[case("3\n1 2\n3\n", [false, false])]
    fn lines_may_have_any_order(#[case] found: &str, #[case] same: [bool; 2]) {
        let accepts = |by| {
            let comparison = Comparison { by, ..Comparison::default() };
            comparison.difference(b"1 2\n3\n", found.as_bytes()).is_none()
        };
        assert_eq!([CompareBy::AnyOrder, CompareBy::AnyOrderNested].map(accepts), same);
    }

    #[test]
    fn a_long_line_is_clipped_around_the_difference() {
        let line = |middle| format!("ok\n{0}{middle}{0}", "가".repeat(500));
        let difference = first_difference(line('각').as_bytes(), line('간').as_bytes(), None);
        let shown = |middle| Some(format!("…{}{middle}{}…", "가".repeat(31), "가".repeat(38)));
        let (expected, found) = (shown('각'), shown('간'));
        assert_eq!(difference, Some(Difference { line: 2, column: 501, expected, found }));
    }
}
