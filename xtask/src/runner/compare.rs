//! Whether an output is the expected answer.

use std::fmt;

use super::text;
use crate::ui::printable;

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

/// Compares line by line, ignoring a BOM, CRLF, trailing blanks and trailing empty lines.
/// With a `tolerance`, a number may be off by that much, absolutely or relatively.
pub fn first_difference(
    expected: &[u8],
    found: &[u8],
    tolerance: Option<f64>,
) -> Option<Difference> {
    if expected == found {
        return None;
    }
    let [mut expected, mut found] =
        [expected, found].map(|all| text::lines(all.strip_prefix(text::BOM).unwrap_or(all)));
    let mut line = 0;
    loop {
        line += 1;
        let (expected, found) = (expected.next(), found.next());
        let mismatch = match (expected, found, tolerance) {
            (None, None, _) => return None,
            (Some(expected), Some(found), _) if expected == found => None,
            (Some(expected), Some(found), None) => Some(exact_mismatch(expected, found)),
            (Some(expected), Some(found), Some(error)) => near_mismatch(expected, found, error),
            _ => Some(Offsets::default()),
        };
        if let Some(at) = mismatch {
            let before = &found.unwrap_or_default()[..at.found];
            return Some(Difference {
                line,
                column: 1 + before.iter().filter(|&&byte| starts_character(byte)).count(),
                expected: expected.map(|line| clip(line, at.expected)),
                found: found.map(|line| clip(line, at.found)),
            });
        }
    }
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

fn near_mismatch(expected: &[u8], found: &[u8], tolerance: f64) -> Option<Offsets> {
    // Each line is cut into words and the blanks between them, so spacing must still match.
    let [mut expected, mut found] = [expected, found]
        .map(|line| line.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()));
    let mut at = Offsets::default();
    loop {
        match (expected.next(), found.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if a == b || is_near(a, b, tolerance) => {
                at = Offsets { expected: at.expected + a.len(), found: at.found + b.len() };
            }
            _ => return Some(at),
        }
    }
}

fn is_near(expected: &[u8], found: &[u8], tolerance: f64) -> bool {
    let finite = |word| parse::<f64>(word).filter(|number| number.is_finite());
    let (Some(a), Some(b)) = (finite(expected), finite(found)) else { return false };
    let allowed = tolerance * a.abs().max(1.0);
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

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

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

    #[test]
    fn a_long_line_is_clipped_around_the_difference() {
        let line = |middle| format!("ok\n{0}{middle}{0}", "가".repeat(500));
        let difference = first_difference(line('각').as_bytes(), line('간').as_bytes(), None);
        let shown = |middle| Some(format!("…{}{middle}{}…", "가".repeat(31), "가".repeat(38)));
        let (expected, found) = (shown('각'), shown('간'));
        assert_eq!(difference, Some(Difference { line: 2, column: 501, expected, found }));
    }
}
