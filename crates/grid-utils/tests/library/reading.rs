//! Reading by type and to the end of the input, and text as people save it.

use std::fmt::Debug;
use std::io::Read;

use grid_utils::reading::Readable;
use grid_utils::{parse_all, Dir, Grid, Pos, Rect, Scanner};
use rstest::rstest;

use crate::{any_grid, any_pos, for_seeds, Broken};

fn refusal<T: Readable + Debug>(text: &[u8]) -> String {
    parse_all(text, |s| s.read::<T>()).unwrap_err().to_string()
}

#[test]
fn what_is_displayed_reads_back_until_the_end() {
    type Record = (i64, String, char, f64, (Pos, Dir), [u8; 2]);
    for_seeds(200, |rng| {
        let mut records: Vec<Record> = Vec::new();
        let mut text = String::new();
        for _ in 0..if rng.u8(..40) == 0 { 2_000 } else { rng.u32(..5) } {
            let mut letter = || *rng.choice(&['a', '[', ',', '"', '7', 'é', '한', '😀']).unwrap();
            let (word, letter) = (String::from_iter([letter(), letter()]), letter());
            let (number, real, pos) = (rng.i64(..), rng.f64() - 0.5, any_pos(rng, 99));
            let (dir, [a, b]) = (Dir::ALL[rng.usize(..8)], [rng.u8(..), rng.u8(..)]);
            let blank = rng.choice([" ", "\n", "\r\n", "\t", "\u{a0}", " \u{3000}\n"]).unwrap();
            text += &format!("{number} {word} {letter} {real} {pos} {dir} {a} {b} ")
                .replace(' ', blank);
            records.push((number, word, letter, real, (pos, dir), [a, b]));
        }
        assert_eq!(
            parse_all(text.as_bytes(), |s| s.until_end(|s| s.read())).as_ref(),
            Ok(&records)
        );
        let count = records.len() as i64;
        assert_eq!(parse_all(text.as_bytes(), |s| s.read_many(count)), Ok(records));
    });
}

#[test]
fn a_grid_is_read_by_the_type_of_its_cells() {
    for_seeds(100, |rng| {
        let grid = any_grid(rng, -99..99);
        let text = grid.to_text(" ");
        assert_eq!(parse_all(text.as_bytes(), |s| s.read_grid(grid.bounds())).as_ref(), Ok(&grid));
        let letters = grid.mapped(|value| ['.', '#', '한'][value.rem_euclid(3) as usize]);
        let text = letters.to_text(if rng.bool() { "" } else { " " });
        assert_eq!(parse_all(text.as_bytes(), |s| s.read_grid(grid.bounds())), Ok(letters));
    });
}

#[rstest]
#[case(refusal::<u8>(b"256"), "column 1: expected an integer from 0 to 255, found `256`")]
#[case(refusal::<u8>(b"1.5"), "column 1: expected an integer from 0 to 255, found `1.5`")]
#[case(refusal::<f64>(b" x"), "column 2: expected a number, found `x`")]
#[case(refusal::<(u8, String)>(b"1 "), "column 3: expected a word, found the end of the input")]
#[case(refusal::<[char; 2]>(b"a"), "column 2: expected a character, found the end of the input")]
#[case(refusal::<char>(b"\xb0\xa1"), "column 1: expected a character, found `\u{fffd}`")]
#[case(
    refusal::<[Dir; 3]>("↑Uxy".as_bytes()),
    "column 3: expected a direction such as `U`, `N` or `^`, found `x`"
)]
fn bad_values_are_refused(#[case] error: String, #[case] message: &str) {
    assert_eq!(error, format!("line 1, {message}"));
}

#[rstest]
#[case("-1 2", "line 1, column 5: expected the size of a grid, found -1 by 2")]
#[case("2 -1", "line 1, column 5: expected the size of a grid, found 2 by -1")]
#[case("2 2\na\nbcd", "line 2, column 2: expected a character, found the end of the line")]
#[case("1 2\nabc", "line 2, column 3: expected the end of the row, found `c`")]
#[case(
    "4000000000 4000000000\na",
    "line 2, column 2: expected a character, found the end of the input"
)]
fn a_size_with_no_range_can_still_be_wrong(#[case] text: &str, #[case] message: &str) {
    let grid: Result<Grid<char>, _> = parse_all(text.as_bytes(), |scanner| {
        let (rows, cols) = scanner.read()?;
        scanner.read_grid(Rect::new(rows, cols))
    });
    assert_eq!(grid.unwrap_err().to_string(), message);
}

#[test]
fn a_wrong_count_is_an_error_with_its_place() {
    let many = |count: i64| Scanner::new("\n  7".as_bytes()).read_many::<u8>(count).unwrap_err();
    assert!(many(-1).to_string().ends_with("expected a count of 0 or more, found `-1`"));
    assert_eq!((many(i64::MAX).line(), many(i64::MAX).column()), (2, 4));
}

#[test]
fn reading_until_the_end_hides_no_fault() {
    let pairs = |scanner: &mut Scanner| scanner.until_end(|s| s.read::<(u8, u8)>());
    let half = parse_all(&b"1 2 3"[..], pairs).unwrap_err();
    assert!(half.to_string().ends_with("found the end of the input"), "{half}");
    let broken = parse_all(b"1 2 ".chain(Broken), pairs).unwrap_err();
    assert!(broken.to_string().ends_with("disk on fire"), "{broken}");
    assert!(Scanner::new(b"1 2 ".chain(Broken)).remaining_text().is_err());
    let stuck = parse_all(&b"x y"[..], |scanner| scanner.until_end(|s| Ok(s.eat("x"))));
    assert!(stuck.unwrap_err().to_string().ends_with("expected the end of the input, found `y`"));
}

#[rstest]
fn unicode_spaces_are_data_only_inside_a_string(#[values(0, 70_000)] ascii_before: usize) {
    let text = "1\u{a0}\"a\u{a0}\\n \u{3000}\"\u{2009}5\"\u{a0}2\nNew\u{a0}York \"NY\"";
    let text = " ".repeat(ascii_before) + text;
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        let mut scanner = Scanner::new(&bytes[..]);
        assert_eq!(scanner.read(), Ok(1));
        assert_eq!(scanner.string("a name").unwrap(), "a\u{a0}\n \u{3000}");
        assert_eq!(scanner.read(), Ok((String::from("5\""), 2)));
        assert_eq!(scanner.text_line("a city").unwrap(), "New York \"NY\"");
    }
}

#[test]
fn every_spelling_of_a_direction_is_taken() {
    for spelling in ["URDL", "urdl", "NESW", "nesw", "^>v<", "^>V<", "↑→↓←"] {
        assert!(spelling.chars().map(Dir::try_from).eq(Dir::SIDES.map(Ok)), "{spelling}");
    }
    assert!("x0 .#".chars().all(|c| Dir::try_from(c).is_err()));
}
