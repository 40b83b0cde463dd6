//! Inputs from a text, checked by plain code that knows nothing of the engine.

use std::collections::BTreeSet;

use rstest::rstest;

use super::described::{self, Described};
use super::engine::{self, DraftStatus, InputDraft, InputSpec, Pattern};
use super::samples::SampleInput;
use super::text::InputText;

type Lines = Vec<Vec<i64>>;

/// A slash in these tests' texts stands for a line break.
fn parse(text: &str) -> anyhow::Result<InputText> {
    InputText::parse(&text.replace(" / ", "\n"), None)
}

fn samples(inputs: &[&str]) -> Vec<SampleInput> {
    inputs
        .iter()
        .map(|input| SampleInput { name: "sample".into(), input: input.replace('/', "\n") })
        .collect()
}

fn invent(described: &Described, spec: &InputSpec) -> InputDraft {
    engine::invent(&described.text, &described.schema, spec).unwrap()
}

/// A letter counts as its code, and a word as its letters.
fn numbers(draft: &InputDraft) -> Lines {
    let word = |word: &str| {
        word.parse().map_or_else(|_| word.bytes().map(i64::from).collect(), |it| vec![it])
    };
    str::from_utf8(&draft.input)
        .unwrap()
        .lines()
        .map(|line| line.split_whitespace().flat_map(word).collect())
        .collect()
}

fn is_connected(vertices: i64, edges: &[Vec<i64>]) -> bool {
    let mut reached = BTreeSet::from([1]);
    for edge in edges.iter().cycle().take(edges.len() * vertices as usize) {
        if reached.contains(&edge[0]) || reached.contains(&edge[1]) {
            reached.extend(&edge[..2]);
        }
    }
    reached.into_iter().eq(1..=vertices)
}

fn is_simple(edges: &[Vec<i64>]) -> bool {
    let pairs = BTreeSet::from_iter(edges.iter().map(|it| BTreeSet::from([it[0], it[1]])));
    pairs.len() == edges.len() && pairs.iter().all(|pair| pair.len() == 2)
}

fn is_distinct<T: Ord>(items: &[T]) -> bool {
    BTreeSet::from_iter(items).len() == items.len()
}

fn count(lines: &[Vec<i64>], letter: u8) -> usize {
    lines.iter().flatten().filter(|&&it| it == i64::from(letter)).count()
}

#[rstest]
#[case::tree("n / n - 1 lines: u v / 1 <= n <= 40 / u v is a tree",
    |it: &Lines| it.len() as i64 == it[0][0] && is_connected(it[0][0], &it[1..]))]
#[case::ordered_ends("n / n - 1 lines: u v / 2 <= n <= 40 / 1 <= u < v <= n / u v is a tree",
    |it: &Lines| is_connected(it[0][0], &it[1..]) && it[1..].iter().all(|edge| edge[0] < edge[1]))]
#[case::graph("n m / m lines: u v w / 1 <= n, w <= 40 / 0 <= m <= 60 / 1 <= u, v <= n / u v is a simple connected graph",
    |it: &Lines| it.len() as i64 == it[0][1] + 1 && is_connected(it[0][0], &it[1..]) && is_simple(&it[1..]))]
#[case::permutation("n / p[n] / 1 <= n <= 40 / p is a permutation",
    |it: &Lines| BTreeSet::from_iter(it[1].clone()).into_iter().eq(1..=it[0][0]) && is_distinct(&it[1]))]
#[case::tight_range("n / a[n] / 1 <= n <= 40 / -3 <= a <= 8 / a is increasing",
    |it: &Lines| it[1].len() as i64 == it[0][0] && it[1].is_sorted_by(|a, b| a < b) && it[1][0] >= -3)]
#[case::cells("n k / k lines: r c / 1 <= n <= 6 / 1 <= k <= n * n / 1 <= r, c <= n / r c is distinct",
    |it: &Lines| is_distinct(&it[1..]) && it[1..].concat().iter().all(|&x| x <= it[0][0]))]
#[case::words("n / n lines: s / 1 <= n <= 40 / 1 <= |s| <= 5 / s is made of \"a-e\" / s is distinct",
    |it: &Lines| is_distinct(&it[1..]))]
#[case::symbols("n m / n lines: row / 1 <= n, m <= 40 / |row| = m / row is made of \".#SE\" / row has 1 \"S\" / row has 1 to 2 \"E\"",
    |it: &Lines| count(&it[1..], b'S') == 1 && (1..=2).contains(&count(&it[1..], b'E')))]
#[case::sum("t / t lines: n a[n] / 1 <= t, n <= 40 / 0 <= a <= 1 / sum of n <= 50",
    |it: &Lines| it.len() as i64 == it[0][0] + 1 && it[1..].iter().map(|line| line[0]).sum::<i64>() <= 50)]
#[case::end_mark("t times until 0 0: a b / 1 <= t <= 40 / 0 <= a <= 99 / 0 <= b <= 10^9",
    |it: &Lines| it.iter().position(|line| *line == [0, 0]) == Some(it.len() - 1))]
#[case::conditions("n m p / 1 <= n, m, p <= 10^9 / n * m <= 10^9 / n % 2 = 1 / p is prime",
    |it: &Lines| it[0][0] * it[0][1] <= 1_000_000_000 && it[0][0] % 2 == 1 && (2..=it[0][2].isqrt()).all(|d| it[0][2] % d != 0))]
#[case::parents("n / p[i = 2..n] / 2 <= n <= 40 / 1 <= p < i",
    |it: &Lines| it[1].iter().zip(2..).all(|(&parent, child)| parent < child))]
#[case::list_of_parents("n / p[n - 1] / 2 <= n <= 40 / p is a list of parents",
    |it: &Lines| it[1].iter().zip(2..).all(|(parent, child)| (1..child).contains(parent)))]
#[case::root_and_parents("n / p[n] / 1 <= n <= 40 / -1 <= p / p is a root and a list of parents",
    |it: &Lines| it[1][0] == -1 && it[1].iter().zip(0..).skip(1).all(|(parent, child)| (0..child).contains(parent)))]
#[case::queries("n q / q times: /   one of: /     1 x /     2 l r / 1 <= n, q <= 40 / 1 <= x <= n / 1 <= l <= r <= n",
    |it: &Lines| it[1..].iter().all(|line| line.len() as i64 == line[0] + 1 && line[1..].is_sorted()))]
fn inputs_obey_their_rules_at_every_size_and_while_they_shrink(
    #[case] text: &str,
    #[case] is_legal: fn(&Lines) -> bool,
) {
    let described = described::stated(parse(text).unwrap(), &[]).unwrap();
    let small = (0..60).map(|seed| {
        InputSpec::fresh([Pattern::Mixed, Pattern::Small][seed % 2], seed as u64, 1 + seed % 15)
    });
    let large = [Pattern::Highest, Pattern::Lowest, Pattern::Random, Pattern::Sorted]
        .map(|it| InputSpec::fresh(it, 0, 100));
    let (mut whole, mut random) = (0, fastrand::Rng::with_seed(0));
    for spec in small.chain(large) {
        let draft = invent(&described, &spec);
        if draft.status != DraftStatus::Whole {
            continue;
        }
        whole += 1;
        let input = String::from_utf8(draft.input.clone()).unwrap();
        assert!(is_legal(&numbers(&draft)), "{input}");
        assert_eq!(engine::read(&described.text, &described.schema, &input).unwrap().err(), None);
        if spec.pattern.is_largest() {
            continue;
        }
        assert_eq!(invent(&described, &InputSpec::replay(&draft.choices)).input, draft.input);
        let mut edited = draft.choices;
        random.choice(&mut edited).unwrap().value -= 1;
        let shrunk = invent(&described, &InputSpec::replay(&edited));
        assert!(
            shrunk.status != DraftStatus::Whole || is_legal(&numbers(&shrunk)),
            "{:?}",
            numbers(&shrunk)
        );
    }
    assert!(whole >= 48, "only {whole} of 64 attempts gave an input");
}

#[rstest]
#[case::long_path(Pattern::Highest, 2)]
#[case::star(Pattern::Lowest, 499)]
fn the_largest_trees_have_the_extreme_shapes(
    #[case] pattern: Pattern,
    #[case] highest_degree: usize,
) {
    let described = described::stated(
        parse("n / n - 1 lines: u v / 2 <= n <= 500 / u v is a tree").unwrap(),
        &[],
    );
    let ends =
        numbers(&invent(&described.unwrap(), &InputSpec::fresh(pattern, 0, 1000)))[1..].concat();
    assert_eq!(
        (1..=500).map(|vertex| ends.iter().filter(|&&it| it == vertex).count()).max(),
        Some(highest_degree)
    );
}

#[rstest]
#[case("n / a[n / 1 <= n <= 9", "line 2, `a[n`: expected `]`, found the end of the line")]
#[case(
    "N / a[N] / 1 <= n <= 9",
    "line 3, `1 <= n <= 9`: no value is called `n`; did you mean `N`?"
)]
#[case("n / a_1 ... a_n", "line 2, `a_1 ... a_n`: write a list with its length")]
#[case("n / n rows: a", "expected `lines` or `times`, found `rows`")]
#[case("n /   a", "line 2, `a`: it is indented, but the line above has no `:`")]
#[case("n n", "`n` is already the name of another value")]
#[case("n / n is a tree", "`n` is not in a list of known length")]
#[case("n / a[n] / b[n] / a b is distinct", "these values are not in one list")]
#[case("n / a[n] / a is a forest", "expected `distinct`, `sorted`")]
#[case("s / s is made of \"ab\" / s <= 5", "`s` is a word elsewhere, but a number here")]
#[case("n / n <= 10^99", "this arithmetic overflows")]
#[case("1 <= 2", "it names no values")]
fn a_mistake_is_named_with_its_line(#[case] text: &str, #[case] message: &str) {
    let error = format!("{:#}", parse(text).err().unwrap());
    assert!(error.contains(message), "{error}");
}

#[rstest]
#[case("3/1 2 9", "line 2: `a` is 9, but must be at most 3")]
#[case("3/1 2/3", "line 2 ends too soon")]
#[case("2/1 2 3", "line 2: expected the end of the line, found `3`")]
#[case("2/2 2", "it breaks the rule `a is distinct`")]
fn a_text_that_does_not_fit_a_case_is_refused(#[case] input: &str, #[case] message: &str) {
    let text = parse("n / a[n] / 1 ≤ a ≤ n ≤ 200,000 / a is distinct").unwrap();
    let error = described::stated(text, &samples(&[input])).err().unwrap().to_string();
    assert!(error.ends_with(message), "{error}");
}

#[rstest]
#[case::tree(&["5/1 2/1 3/3 4/5 3"], "a b is a tree\n")]
#[case::tree_from_zero(&["5/0 2/0 1/3 1/4 3"], "0 <= b <= n - 1\na b is a tree\n")]
#[case::permutation(&["6/3 1 6 2 5 4"], "a is a permutation\n")]
#[case::counting(&["4/1 2 3 4"], "1 <= a <= 100  # a guess\na is distinct  # perhaps by chance\na is sorted  # perhaps by chance\n")]
#[case::sorted(&["7/2 3 3 8 15 16 40"], "a is sorted\n")]
#[case::indices(&["6 2/9 9 20 7 5 11/2 5/4 3"], "1 <= b <= n\n")]
#[case::one_start(&["2 5/.#..S/..#.#"], "|a| = m\na is made of \".#S\"\na has 1 \"S\"\n")]
#[case::digit_rows(&["2 5/10110/01011"], "a is made of \"10\"")]
#[case::parents(&["7/1 1 2 3 2 5"], "a is a list of parents\n")]
#[case::root_and_parents(&["7/-1 0 0 1 3 2 5"], "a is a root and a list of parents\n")]
#[case::ranges(&["9 4/2 5/1 9/3 3/4 8"], "\na <= b\n")]
#[case::two_permutations(&["5/3 1 2 5 4/2 4 1 3 5"], "a is a permutation\nb is a permutation\n")]
#[case::cases_limit_nothing(&["3/1/2/2/3 1/1/3"], "1 <= a <= 100")]
#[case::decimals(&["2/1.50/0.25"], "a has 2 decimals")]
fn what_is_inferred_is_shown_as_a_text_that_states_it(
    #[case] inputs: &[&str],
    #[case] lines: &str,
) {
    let shown = described::inferred(None, &samples(inputs)).unwrap().guesses;
    assert!(shown.contains(lines), "{shown}");
    let stated =
        described::stated(InputText::parse(&shown, None).unwrap(), &samples(inputs)).unwrap();
    assert_eq!(stated.guesses, "");
}
