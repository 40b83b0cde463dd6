//! The solver on its test data, against a brute force, and on bad input.

use rstest::rstest;

#[allow(dead_code)]
#[path = "../examples/ball-simulation-brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../examples/ball-simulation-generator.rs"]
mod generator;
#[path = "../../grid-utils/tests/support/solver.rs"]
mod solver;

#[test]
fn every_saved_case_passes() {
    solver::check_cases_on_disk();
}

#[rstest]
#[case::tiny(3, 1_500)]
#[case::small(12, 1_500)]
#[case::larger(40, 100)]
fn agrees_with_the_brute_force(#[case] size: u64, #[case] seeds: u64) {
    for seed in 0..seeds {
        let text = generator::generate(seed, size);
        let expected = brute::answer(&text) as i64;
        let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let [n, m, x, y, _, ref queries @ ..] = numbers[..] else { unreachable!() };
        for text in [format!("[{n},{m},{x},{y},{:?}]", Vec::from_iter(queries.chunks(2))), text] {
            let input = grid_utils::parse_all(text.as_bytes(), ball_simulation::parse).unwrap();
            assert_eq!(ball_simulation::solve(&input), expected, "{text}");
        }
    }
}

/// The starts along one axis that end on `target`, by binary search over balls that are played
/// forward.
fn starts_by_search(length: i64, target: i64, moves: &[i64]) -> i64 {
    let end_from =
        |start| moves.iter().fold(start, |at: i64, steps| (at + steps).clamp(0, length - 1));
    let starts_below = |end| {
        let (mut low, mut high) = (0, length);
        while low < high {
            let middle = (low + high) / 2;
            (low, high) = if end_from(middle) < end { (middle + 1, high) } else { (low, middle) };
        }
        low
    };
    starts_below(target + 1) - starts_below(target)
}

#[test]
fn the_judges_largest_input_agrees_with_a_binary_search() {
    const SIDE: i64 = 1_000_000_000;
    const COUNT: usize = 200_000;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut queries: Vec<[i64; 2]> =
        (2..COUNT).map(|_| [rng.i64(0..4), rng.i64(1..=100_000)]).collect();
    // Two long moves at the end gather many balls, but not all, in the bottom-left corner.
    queries.extend([[0, rng.i64(SIDE / 4..SIDE / 2)], [3, rng.i64(SIDE / 4..SIDE / 2)]]);
    let moves = |back: i64, forth: i64| -> Vec<i64> {
        let on_axis = queries.iter().filter(|[command, _]| [back, forth].contains(command));
        on_axis.map(|&[command, dx]| if command == back { -dx } else { dx }).collect()
    };
    let expected =
        starts_by_search(SIDE, SIDE - 1, &moves(2, 3)) * starts_by_search(SIDE, 0, &moves(0, 1));
    assert!((1 << 53..SIDE * SIDE).contains(&expected), "{expected} is too plain an answer");

    let header = format!("{SIDE} {SIDE} {} 0", SIDE - 1);
    let lines = queries.iter().map(grid_utils::answer::words);
    let lines = format!("{header} {COUNT}\n{}", grid_utils::answer::lines(lines));
    for text in [lines, format!("{header} {queries:?}")] {
        assert_eq!(solver::answer(text), format!("{expected}\n"));
    }
}

#[rstest]
#[case::count("2 2 0 0 5\n2 1\n0 1\n1 1\n0 1\n2 1\n")]
#[case::count_on_its_own_line("2 2\n0 0\n5\n2 1\n0 1\n1 1\n0 1\n2 1\n")]
#[case::table_row("2 2 0 0 [[2,1],[0,1],[1,1],[0,1],[2,1]]\n")]
#[case::test_log("2, 2, 0, 0, [[2, 1], [0, 1], [1, 1], [0, 1], [2, 1]]\n")]
#[case::array("[2, 2, 0, 0, [[2,1],[0,1],[1,1],[0,1],[2,1]]]\n")]
#[case::spread_array("[\n2,\n2,\n0,\n0,\n[ [\n2 ,\n1\n] ,\n[0,1],[1,1],[0,1],[2,1]\n]\n]\n")]
#[case::named("n = 2\nm = 2\nx = 0\ny = 0\nqueries = [[2,1],[0,1],[1,1],[0,1],[2,1]]\n")]
#[case::named_on_a_line("n=2, m=2, x=0, y=0, queries=[[2,1],[0,1],[1,1],[0,1],[2,1]]\n")]
fn every_form_gives_the_same_answer(#[case] clean: &str) {
    solver::check_untidy_copies(clean, "4");
}

#[rstest]
#[case("0 2 0 0 0", "line 1, column 1: expected n from 1 to 1000000000, found `0`")]
#[case("2 1000000001", "line 1, column 3: expected m from 1 to 1000000000, found `1000000001`")]
#[case("2 5 2 0 0", "line 1, column 5: expected x from 0 to 1, found `2`")]
#[case("2 5 0 5 0", "line 1, column 7: expected y from 0 to 4, found `5`")]
#[case("m = 2\nn = 5", "line 1, column 1: expected n from 1 to 1000000000, found `m`")]
#[case("n = 2\nm = 5\ny = 0", "line 3, column 1: expected x from 0 to 1, found `y`")]
#[case("n 2", "line 1, column 3: expected `=`, found `2`")]
#[case(
    "2 2 0 0 10000001",
    "line 1, column 9: expected `[` or a query count from 0 to 10000000, found `10000001`"
)]
#[case("2 2 0 0 1\n4 1", "line 2, column 1: expected a command from 0 to 3, found `4`")]
#[case(
    "2 2 0 0 1\n0 1000000001\n",
    "line 2, column 3: expected dx from 0 to 1000000000, found `1000000001`"
)]
#[case("2 2 0 0 1\n0 1.5", "line 2, column 3: expected dx from 0 to 1000000000, found `1.5`")]
#[case(
    "2 2 0 0 2\n0\n1 1 1",
    "line 2, column 2: expected dx from 0 to 1000000000, found the end of the line"
)]
#[case("2 2 0 0 2\n0 1 1\n1", "line 2, column 5: expected the end of the row, found `1`")]
#[case(
    "2 2 0 0 2\n0 1\n",
    "line 3, column 1: expected a command from 0 to 3, found the end of the input"
)]
#[case("2 2 0 0 1\n0 1\n0 1", "line 3, column 1: expected the end of the input, found `0`")]
#[case("2 2 0 0 [[0,1]", "line 1, column 15: expected `,` or `]`, found the end of the input")]
#[case("2 2 0 0 [0,1]]", "line 1, column 10: expected `[`, found `0`")]
#[case("2 2 0 0 [[0,1][0,1]]", "line 1, column 15: expected `,` or `]`, found `[`")]
#[case("2 2 0 0 [[0,1,2]]", "line 1, column 14: expected `]`, found `,`")]
#[case("2 2 0 0 [[0]]", "line 1, column 12: expected `,`, found `]`")]
#[case("2 2 0 0 [[0,1]]]", "line 1, column 16: expected the end of the input, found `]`")]
#[case("[2,2,0,0,[[0,1]]", "line 1, column 17: expected `]`, found the end of the input")]
#[case("[2,2,0,0,0]", "line 1, column 10: expected `[`, found `0`")]
#[case("[2,2,0,[[0,1]]]", "line 1, column 8: expected y from 0 to 1, found `[`")]
fn bad_input_is_refused(#[case] input: &str, #[case] message: &str) {
    solver::assert_refused(input, message);
}

#[test]
fn the_starts_are_traced_from_the_last_query_back() {
    let frames = solver::frames("small", "1 4 0 1 [[0,2],[1,1]]");
    assert_eq!(solver::labels(&frames), ["the target", "before → 1", "before ← 2"]);
    assert!(frames[1].contains(r##""cells":[["#",".",".","."]],"marks":[[0,1]]"##));
    assert!(frames[2].contains(r##""cells":[["#","#","#","."]]"##));
}

#[test]
fn a_huge_grid_is_drawn_to_scale() {
    let frames = solver::frames("huge", "1 1000000000 0 0 [[0,500000000]]");
    let row = format!("[{}\"+\"{}]", "\"#\",".repeat(20), ",\".\"".repeat(19));
    assert!(frames[1].contains(&row) && frames[1].contains("drawn to scale"), "{}", frames[1]);
}
