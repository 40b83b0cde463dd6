use std::io::{self, Read};

use fastrand::Rng;
use grid_utils::{parse_all, ParseError, Pos, Rect, Scanner};
use rstest::rstest;

use crate::{any_grid, for_seeds, Broken};

/// Gives its bytes in pieces of any size, as a pipe does, and is sometimes interrupted.
struct Pipe<'a> {
    bytes: &'a [u8],
    rng: Rng,
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rng.u8(..10) == 0 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let most = buffer.len().min(self.rng.usize(1..90));
        self.bytes.read(&mut buffer[..most])
    }
}

fn int(scanner: &mut Scanner) -> Result<i64, ParseError> {
    scanner.int("x", i64::MIN..=i64::MAX)
}

#[test]
fn numbers_and_the_place_of_an_error_survive_any_blanks_and_pieces() {
    let blanks = [" ", " ", " ", "\n", "\n", "\r\n", "\r ", "\t", " \n\n ", "\u{a0}", "\u{2009}"];
    for_seeds(200, |rng| {
        // A few inputs are long enough to run past the end of the scanner's buffer.
        let count = if rng.u8(..25) == 0 { 15_000 } else { rng.usize(..60) };
        let numbers: Vec<i64> =
            (0..count).map(|_| rng.i64(i64::MIN / 8..) >> rng.u32(..64)).collect();
        let mut text = String::new();
        for number in &numbers {
            text += &format!("{number}{}", blanks[rng.usize(..blanks.len())]);
        }
        let plain = text.replace("\r\n", "\n").replace('\r', "\n");
        let line = plain.matches('\n').count() + 1;
        let column = plain.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let marked = format!("\u{feff}{text}12x 5");
        let bytes: Vec<u8> = match rng.u8(..4) {
            0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => marked.into(),
            _ => marked[3..].into(),
        };
        for mut scanner in
            [Scanner::new(&bytes[..]), Scanner::new(Pipe { bytes: &bytes, rng: rng.fork() })]
        {
            assert_eq!(scanner.repeat(count, int).unwrap(), numbers);
            let error = int(&mut scanner).unwrap_err();
            assert!(
                error.to_string().starts_with(&format!("line {line}, column {column}:")),
                "{error}"
            );
            assert!(error.to_string().ends_with("found `12x`"), "{error}");
        }
    });
}

#[test]
fn fast_rows_agree_with_single_integers_on_any_bytes() {
    for_seeds(2_000, |rng| {
        let ranges =
            [(); 3].map(|()| rng.i64(-1..2)..=[3, 9, 10, 1_000_000_000, i64::MAX][rng.usize(..5)]);
        let mut bytes = Vec::new();
        for _ in 0..12 {
            let row =
                ranges.clone().map(|range| (rng.i64(0..=*range.end()) >> rng.u32(..40)).max(1));
            bytes.extend(format!("{} {} {}\n", row[0], row[1], row[2]).bytes());
        }
        for _ in 0..rng.u8(..3) {
            let odd = if rng.bool() { rng.u8(..) } else { b" \n\r,:/-+09"[rng.usize(..10)] };
            let at = rng.usize(..bytes.len());
            bytes.splice(at..at + rng.usize(..2), [odd]);
        }
        let (mut plain, mut fast) = (Scanner::new(&bytes[..]), Scanner::new(&bytes[..]));
        loop {
            let expected = plain
                .number_row(|s| ranges.iter().map(|range| s.int("x", range.clone())).collect());
            assert_eq!(
                fast.int_row(["x"; 3], ranges.clone()).map(Vec::from),
                expected,
                "{bytes:?}"
            );
            if expected.is_err() {
                break;
            }
        }
    });
}

#[rstest]
#[case("+7", Some(7))]
#[case("007", Some(7))]
#[case("-9223372036854775808", Some(i64::MIN))]
#[case("9223372036854775808", None)]
#[case("18446744073709551623", None)]
#[case("-", None)]
#[case("1e3", None)]
#[case("７", None)]
#[case(&("0".repeat(70) + "7"), Some(7))]
fn an_integer_is_read_whole_or_refused(#[case] text: &str, #[case] value: Option<i64>) {
    let padded = format!("\n{text}{}", "\n".repeat(30));
    assert_eq!(int(&mut Scanner::new(padded.as_bytes())).ok(), value);
    // `int_row` takes its fast path only on text that is in the buffer, so read a number first.
    let mut scanner = Scanner::new(b"0".chain(padded.as_bytes()));
    assert_eq!(int(&mut scanner), Ok(0));
    assert_eq!(scanner.int_row(["x"], [i64::MIN..=i64::MAX]).ok(), value.map(|value| [value]));
}

#[test]
fn a_printed_grid_reads_back() {
    for_seeds(200, |rng| {
        let grid = any_grid(rng, 0..10);
        let numbers = |s: &mut Scanner| s.number_grid(grid.bounds(), int);
        assert_eq!(parse_all(grid.to_text(" ").as_bytes(), numbers).unwrap(), grid);
        let digit = |c: char| c.to_digit(10).map(i64::from);
        let digits = |s: &mut Scanner| s.char_grid(grid.bounds(), "a digit", digit);
        let separator = if rng.bool() { "" } else { " " };
        assert_eq!(parse_all(grid.to_text(separator).as_bytes(), digits).unwrap(), grid);
    });
}

#[test]
fn positions_are_checked_as_they_are_written() {
    let read = |text: &str| Scanner::new(text.as_bytes()).pos_one_based(Rect::new(2, 3));
    assert_eq!(read("1 1"), Ok(Pos::ORIGIN));
    let error = read("2 0").unwrap_err().to_string();
    assert_eq!(error, "line 1, column 3: expected a column from 1 to 3, found `0`");
}

#[test]
fn strings_agree_with_a_json_library() {
    let alphabet: Vec<char> = "a \"\\/\n\r\t\x08\x0c\x01[,]한\u{a0}\u{3000}😀".chars().collect();
    for_seeds(300, |rng| {
        let text: String = (0..rng.usize(..90)).map(|_| *rng.choice(&alphabet).unwrap()).collect();
        let escaped: String = text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect();
        let json = format!("[{}, \"{escaped}\"]", serde_json::to_string(&text).unwrap());
        let pipe = Pipe { bytes: json.as_bytes(), rng: rng.fork() };
        assert_eq!(parse_all(pipe, |s| s.list(2, |s| s.string("x"))).unwrap(), [text.as_str(); 2]);
    });
}

#[rstest]
#[case(b"[x]", "column 2: expected a name in double quotes, found `x`")]
#[case(b"[\"a", "column 4: expected a closing quote, found the end of the input")]
#[case(b"[\"\\q\"]", "column 3: expected a JSON escape, found")]
#[case(b"[\"\\ud83d\"]", "column 3: expected a JSON escape, found")]
#[case(b"[\"\xff\"]", "column 3: expected UTF-8 text, found `\u{fffd}")]
#[case("[\"한글\" x]".as_bytes(), "column 7: expected `,` or `]`, found `x`")]
#[case(b"[\"a\",\"b\",\"c\"]", "column 9: expected at most 2 items, found `,`")]
fn bad_lists_of_strings_are_refused(#[case] bytes: &[u8], #[case] message: &str) {
    let error = parse_all(bytes, |s| s.list(2, |s| s.string("a name"))).unwrap_err().to_string();
    assert!(error.starts_with(&format!("line 1, {message}")), "{error}");
}

#[test]
fn words_may_be_longer_than_the_buffer() {
    let long = "가".repeat(50_000);
    let text = format!("{long}\u{a0}x");
    let mut scanner = Scanner::new(text.as_bytes());
    assert_eq!(scanner.word("a name"), Ok(long));
    let error = scanner.word::<f64>("a rate").unwrap_err().to_string();
    assert_eq!(error, "line 1, column 50002: expected a rate, found `x`");
    assert_eq!(scanner.word("a letter"), Ok('x'));
    assert!(scanner.word::<String>("a name").is_err());
}

#[test]
fn a_line_without_end_is_refused() {
    let error = parse_all(io::repeat(b'1'), int).unwrap_err().to_string();
    assert!(error.ends_with("found a line of more than 256 MB"), "{error}");
}

#[test]
fn a_row_inside_a_row_is_part_of_it() {
    let row = |s: &mut Scanner| s.number_row(|s| Ok((s.int_row(["x"], [0..=9])?, int(s)?)));
    for text in ["1 2", "1 2\n"] {
        assert_eq!(parse_all(text.as_bytes(), row), Ok(([1], 2)));
    }
}

#[test]
fn a_scanner_asks_for_no_line_before_it_needs_one() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("an interactive judge would never answer")
        }
    }
    let mut scanner = Scanner::new("1 é\r\n".as_bytes().chain("2 3\n".as_bytes()).chain(Silent));
    assert_eq!(scanner.read(), Ok((1, 'é')));
    assert_eq!(scanner.int_row(["x", "y"], [0..=9, 0..=9]), Ok([2, 3]));
}

#[test]
fn garbage_is_quoted_briefly_and_safely() {
    let error = parse_all(io::repeat(0x7f).take(100_000), int).unwrap_err().to_string();
    assert!(error.ends_with(&format!("found `{}`", "\\u{7f}".repeat(64))), "{error}");
}

#[test]
fn a_read_error_is_named() {
    let error = parse_all(b"1 ".chain(Broken), |s| s.repeat(2, int)).unwrap_err().to_string();
    assert!(error.ends_with("disk on fire"), "{error}");
}
