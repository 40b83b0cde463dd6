//! The solver on its test data, against a brute force, and on bad input.

use rstest::rstest;

#[allow(dead_code)]
#[path = "../examples/minesweeper-brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../examples/minesweeper-generator.rs"]
mod generator;
#[path = "../../grid-utils/tests/support/solver.rs"]
mod solver;

#[test]
fn every_saved_case_passes() {
    solver::check_cases_on_disk();
}

fn solve(text: &str) -> Option<usize> {
    let input = grid_utils::parse_all(text.as_bytes(), minesweeper::parse).unwrap();
    minesweeper::solve(&input).ok().map(|mines| mines as usize)
}

#[rstest]
#[case::tiny(5, 1_000)]
#[case::small(12, 300)]
fn agrees_with_the_brute_force(#[case] size: u64, #[case] seeds: u64) {
    for seed in 0..seeds {
        let text = generator::generate(seed, size);
        assert_eq!(solve(&text), Some(brute::answer(&text).unwrap()), "{text}");
    }
}

#[test]
fn agrees_with_the_brute_force_on_which_boards_are_impossible() {
    let (mut rng, mut impossible) = (fastrand::Rng::with_seed(1), 0);
    for seed in 0..2_000 {
        let mut text = generator::generate(seed, 7).into_bytes();
        let clues: Vec<_> = (2..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
        for _ in 0..rng.u8(1..=3) {
            text[*rng.choice(&clues).unwrap()] = rng.u8(b'0'..=b'3');
        }
        let text = String::from_utf8(text).unwrap();
        assert_eq!(solve(&text), brute::answer(&text), "{text}");
        impossible += usize::from(solve(&text).is_none());
    }
    assert!((1_000..2_000).contains(&impossible), "{impossible} boards were impossible");
}

#[test]
fn the_largest_board_is_solved() {
    let edge = "0".repeat(5_000) + "\n";
    let middle = format!("0{}0\n", "#".repeat(4_998)).repeat(4_998);
    assert_eq!(solve(&format!("5000\n{edge}{middle}{edge}")), Some(4_996 * 4_996));
}

#[rstest]
#[case("5\n11100\n2###1\n3###1\n2###1\n12210\n")]
#[case("5\n1 1 1 0 0\n2 # # # 1\n3 # # # 1\n2 ### 1\n1 2 2 1 0\n")]
fn untidy_input_gives_the_same_answer(#[case] clean: &str) {
    solver::check_untidy_copies(clean, "6");
}

#[rstest]
#[case("0", "line 1, column 1: expected the size N from 1 to 5000, found `0`")]
#[case("5001", "line 1, column 1: expected the size N from 1 to 5000, found `5001`")]
#[case("3\n111\n1*1\n111", "line 3, column 2: expected `#`, found `*`")]
#[case("3\n111\n1＃1\n111", "line 3, column 2: expected `#`, found `＃`")]
#[case("3\n111\n101\n111", "line 3, column 2: expected `#`, found `0`")]
#[case("3\n1#1\n1#1\n111", "line 2, column 2: expected a clue from 0 to 8, found `#`")]
#[case("3\n191\n1#1\n111", "line 2, column 2: expected a clue from 0 to 8, found `9`")]
#[case(
    "3\n11\n11#1\n111",
    "line 2, column 3: expected a clue from 0 to 8, found the end of the line"
)]
#[case("4\n0000\n0#\n#0", "line 3, column 3: expected `#`, found the end of the line")]
#[case("3\n1111\n#1\n111", "line 2, column 4: expected the end of the row, found `1`")]
#[case(
    "3\n111\n1#1\n",
    "line 4, column 1: expected a clue from 0 to 8, found the end of the input"
)]
#[case("1\n0\n0", "line 3, column 1: expected the end of the input, found `0`")]
#[case("1\n1", "the clue 1 at row 0, column 0 (counting from 0) cannot be met")]
#[case("2\n00\n01", "the clue 1 at row 1, column 1 (counting from 0) cannot be met")]
#[case("3\n222\n2#2\n222", "the clue 2 at row 0, column 0 (counting from 0) cannot be met")]
#[case("3\n111\n0#1\n111", "the clue 0 at row 1, column 0 (counting from 0) cannot be met")]
fn bad_input_is_refused(#[case] input: &str, #[case] message: &str) {
    solver::assert_refused(input, message);
}

#[test]
fn each_cell_of_the_ring_is_traced() {
    let frames = solver::frames("ring", "4\n1100\n1##0\n1##0\n0000\n");
    let labels = ["ring cell 1: a mine", "ring cell 2: no mine", "this clue cannot be met"];
    assert_eq!(solver::labels(&frames), labels);
    assert!(frames[1].contains(r##"["1","*",".","0"],["1","#","#","0"]"##));
    assert!(frames[1].contains(r#""marks":[[0,1],[1,2]]"#));
    assert_eq!(solver::frames("whole", "5\n11100\n2###1\n3###1\n2###1\n12210").len(), 8 + 1);
}
