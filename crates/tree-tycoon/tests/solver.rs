//! The solver on its test data, against a brute force, and on bad input.

use rstest::rstest;

#[allow(dead_code)]
#[path = "../examples/tree-tycoon-brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../examples/tree-tycoon-generator.rs"]
mod generator;
#[path = "../../grid-utils/tests/support/solver.rs"]
mod solver;

#[test]
fn every_saved_case_passes() {
    solver::check_cases_on_disk();
}

const SAMPLE: &str = "5 1\n1 0 0 4 2\n2 1 3 2 1\n0 0 0 2 5\n1 0 0 0 3\n1 2 1 3 3\n1 3\n";

#[rstest]
#[case::tiny(3, 1_500)]
#[case::as_the_judge(15, 250)]
#[case::wider_than_a_word(100, 8)]
fn agrees_with_the_brute_force(#[case] size: u64, #[case] seeds: u64) {
    for seed in 0..seeds {
        let text = generator::generate(seed, size);
        let input = grid_utils::parse_all(text.as_bytes(), tree_tycoon::parse).unwrap();
        assert_eq!(tree_tycoon::solve(&input) as i64, brute::answer(&text), "{text}");
    }
}

#[test]
fn untidy_input_gives_the_same_answer() {
    solver::check_untidy_copies(SAMPLE, "32");
}

#[rstest]
#[case("", "line 1, column 1: expected the size n from 2 to 2000, found the end of the input")]
#[case("1 0\n5", "line 1, column 1: expected the size n from 2 to 2000, found `1`")]
#[case("2001 0", "line 1, column 1: expected the size n from 2 to 2000, found `2001`")]
#[case("2 1000001", "line 1, column 3: expected the years m from 0 to 1000000, found `1000001`")]
#[case("2000 1001", "line 1, column 6: expected the years m from 0 to 1000, found `1001`")]
#[case(
    "2\n0 0",
    "line 1, column 2: expected the years m from 0 to 1000000, found the end of the line"
)]
#[case("2 0\n1 oak", "line 2, column 3: expected a height from 0 to 1000000000, found `oak`")]
#[case("2 0\n1 -1", "line 2, column 3: expected a height from 0 to 1000000000, found `-1`")]
#[case(
    "2 0\n1000000001",
    "line 2, column 1: expected a height from 0 to 1000000000, found `1000000001`"
)]
#[case(
    "2 0\n1\n2 3 4",
    "line 2, column 2: expected a height from 0 to 1000000000, found the end of the line"
)]
#[case("2 0\n1 2 3\n4", "line 2, column 5: expected the end of the row, found `3`")]
#[case("2 1\n1 2\n3 4\n", "line 4, column 1: expected d from 1 to 8, found the end of the input")]
#[case("2 1\n1 2\n3 4\n0 1", "line 4, column 1: expected d from 1 to 8, found `0`")]
#[case("2 1\n1 2\n3 4\n9 1", "line 4, column 1: expected d from 1 to 8, found `9`")]
#[case(
    "2 1\n1 2\n3 4\n1 1000000001",
    "line 4, column 3: expected p from 0 to 1000000000, found `1000000001`"
)]
#[case("2 0\n1 2\n3 4\n1 1", "line 4, column 1: expected the end of the input, found `1`")]
fn bad_input_is_refused(#[case] input: &str, #[case] message: &str) {
    solver::assert_refused(input, message);
}

#[test]
fn each_phase_of_a_year_is_traced() {
    let frames = solver::frames("phases", SAMPLE);
    let labels = ["start", "year 1: move", "year 1: feed", "year 1: grow", "year 1: cut"];
    assert_eq!(solver::labels(&frames), labels);
    assert!(frames[1].contains(r#"["1","2","1","3","3"]],"marks":[[3,3],[3,4],[4,3],[4,4]]"#));
    assert!(frames[2].contains(r#"["1","0","0","1","4"],["1","2","1","4","4"]]"#));
}

#[rstest]
#[case::too_long(2, 600, 2_000)]
#[case::too_large(100, 60, 200)]
fn a_trace_is_cut_with_a_note(#[case] n: usize, #[case] years: usize, #[case] shown: usize) {
    let input =
        format!("{n} {years}\n{}{}", ("1 ".repeat(n) + "\n").repeat(n), "2 1\n".repeat(years));
    let frames = solver::frames(&format!("cut-{n}"), &input);
    assert_eq!(frames.len(), shown + 1);
    assert!(frames[shown].contains(&format!("Only the first {shown} frames")));
    assert!(frames[shown].ends_with(r#""cut":true}"#));
}
