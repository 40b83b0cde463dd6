//! A query is a clamped shift, and two of those make one again. So the queries are composed as
//! they are read, and the starts that reach the target form a rectangle. O(queries), space O(1).

use std::ops::RangeInclusive;

use grid_utils::*;

#[cfg(not(ONLINE_JUDGE))]
mod frames;
#[cfg(not(ONLINE_JUDGE))]
use frames::{note, picture, Labels};

const LONGEST: i64 = 1_000_000_000;
const MAX_COUNT: usize = 10_000_000;

/// The target, and the queries as one walk.
pub struct Input {
    target: Pos,
    walk: ClampedWalk,
}

/// Reads `n m x y`, then a count and lines `command dx`, or `[[command, dx], …]`.
/// They may have names or commas, or be one array.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let in_array = scanner.eat("[");
    let n = argument(scanner, "n", 1..=LONGEST)?;
    let m = argument(scanner, "m", 1..=LONGEST)?;
    let x = argument(scanner, "x", 0..=n - 1)?;
    let y = argument(scanner, "y", 0..=m - 1)?;
    let (target, mut walk) = (Pos::new(x, y), ClampedWalk::new(n, m));
    grid_utils::trace!(
        "no query yet",
        picture(&walk, target),
        marks = target,
        note = note(&walk, target)
    );
    #[cfg(not(ONLINE_JUDGE))]
    let mut labels = Labels(0);
    if named(scanner, "queries")? || in_array || scanner.next_is("[") {
        scanner.list(MAX_COUNT, |s| {
            s.require("[")?;
            let command = s.int("a command", 0..=3)?;
            s.require(",")?;
            let dx = s.int("dx", 0..=LONGEST)?;
            walk.push(direction(command), dx);
            grid_utils::trace!(
                labels.for_query(direction(command), dx),
                picture(&walk, target),
                marks = target,
                note = note(&walk, target)
            );
            s.require("]")
        })?;
    } else {
        for _ in 0..scanner.number_row(|s| s.int("`[` or a query count", 0..=MAX_COUNT))? {
            let [command, dx] = scanner.int_row(["a command", "dx"], [0..=3, 0..=LONGEST])?;
            walk.push(direction(command), dx);
            grid_utils::trace!(
                labels.for_query(direction(command), dx),
                picture(&walk, target),
                marks = target,
                note = note(&walk, target)
            );
        }
    }
    if in_array {
        scanner.require("]")?;
    }
    Ok(Input { target, walk })
}

fn direction(command: i64) -> Dir {
    match command {
        0 => Dir::Left,
        1 => Dir::Right,
        2 => Dir::Up,
        3 => Dir::Down,
        _ => unreachable!(),
    }
}

fn argument(s: &mut Scanner, name: &str, range: RangeInclusive<i64>) -> Result<i64, ParseError> {
    named(s, name)?;
    let value = s.int(name, range)?;
    s.eat(",");
    Ok(value)
}

fn named(s: &mut Scanner, name: &str) -> Result<bool, ParseError> {
    Ok(s.eat(name) && s.require("=").map(|()| true)?)
}

/// How many starts leave the ball on the target.
pub fn solve(input: &Input) -> i64 {
    input.walk.starts_for(input.target).area()
}

/// The function that the judge calls. Panics if an argument is past the limits.
///
/// ```
/// let queries = [[2, 1], [0, 1], [1, 1], [0, 1], [2, 1]];
/// assert_eq!(ball_simulation::solution(2, 2, 0, 0, queries), 4);
/// assert_eq!(ball_simulation::solution(1, 3, 0, 1, vec![vec![0, 5]]), 0);
/// ```
pub fn solution(
    n: i64,
    m: i64,
    x: i64,
    y: i64,
    queries: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> i64 {
    assert!(n.max(m) <= LONGEST, "a grid of {n}×{m} is too large");
    assert!((0..n).contains(&x) && (0..m).contains(&y), "({x}, {y}) is outside {n}×{m}");
    let mut walk = ClampedWalk::new(n, m);
    for query in queries {
        let [command @ 0..=3, dx @ 0..=LONGEST] = *query.as_ref() else {
            panic!("{:?} is not a query", query.as_ref())
        };
        walk.push(direction(command), dx);
    }
    solve(&Input { target: Pos::new(x, y), walk })
}
