//! Ball simulation: how many starts leave a ball on the target, if every move stops at a wall.
//!
//! The cells from which the remaining queries lead to the target always form a rectangle. So
//! start with the target alone, and undo the queries from the last. Time and space O(queries).

use std::ops::RangeInclusive;

use grid_utils::{Dir, ParseError, Pos, Rect, Scanner};

const COMMANDS: [Dir; 4] = [Dir::Left, Dir::Right, Dir::Up, Dir::Down];
const LONGEST: i64 = 1_000_000_000;
const MOST_QUERIES: usize = 10_000_000;

/// The arguments of the judge's `solution`.
#[derive(Debug)]
pub struct Input {
    grid: Rect,
    target: Pos,
    queries: Vec<Query>,
}

/// `4 * dx + command`: four bytes, since taking memory costs as much as parsing.
#[derive(Clone, Copy, Debug)]
struct Query(u32);

impl Query {
    fn new(command: i64, dx: i64) -> Self {
        assert!((0..4).contains(&command) && (0..=LONGEST).contains(&dx), "a query out of range");
        Self((4 * dx + command) as u32)
    }

    fn dir(self) -> Dir {
        COMMANDS[self.0 as usize % 4]
    }

    fn dx(self) -> i64 {
        i64::from(self.0 / 4)
    }
}

/// Reads `n m x y`, then either a count and lines `command dx`, or `[[command, dx], …]`.
/// The arguments may have names or commas, or all stand in one array.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let in_array = scanner.eat("[");
    let rows = argument(scanner, "n", 1..=LONGEST)?;
    let cols = argument(scanner, "m", 1..=LONGEST)?;
    let row = argument(scanner, "x", 0..=rows - 1)?;
    let col = argument(scanner, "y", 0..=cols - 1)?;
    let queries = if named(scanner, "queries")? || in_array || scanner.next_is("[") {
        scanner.list(MOST_QUERIES, |s| {
            s.require("[")?;
            let command = s.int("a command", 0..=3)?;
            s.require(",")?;
            let query = Query::new(command, s.int("dx", 0..=LONGEST)?);
            s.require("]").map(|()| query)
        })?
    } else {
        let count = scanner.number_row(|s| s.int("`[` or a query count", 0..=MOST_QUERIES))?;
        scanner.repeat(count, |s| {
            s.number_row(|s| Ok(Query::new(s.int("a command", 0..=3)?, s.int("dx", 0..=LONGEST)?)))
        })?
    };
    if in_array {
        scanner.require("]")?;
    }
    Ok(Input { grid: Rect::new(rows, cols), target: Pos::new(row, col), queries })
}

fn argument(s: &mut Scanner, name: &str, range: RangeInclusive<i64>) -> Result<i64, ParseError> {
    named(s, name)?;
    let value = s.int(name, range)?;
    s.eat(",");
    Ok(value)
}

/// Reads `name =` if it is there.
fn named(s: &mut Scanner, name: &str) -> Result<bool, ParseError> {
    if s.eat(name) {
        s.require("=").map(|()| true)
    } else {
        Ok(false)
    }
}

/// The number of starts from which the ball ends on the target.
pub fn solve(input: &Input) -> i64 {
    let Input { grid, target, queries } = input;
    let mut starts = Rect::at(*target, 1, 1);
    grid_utils::trace!("the target", grid_utils::trace::region(*grid, starts), marks = *target);
    for index in (0..queries.len()).rev() {
        let query = queries[index];
        starts = grid.clamped_sources(starts, query.dir() * query.dx());
        grid_utils::trace!(
            format!("before query {}: {} {}", index + 1, query.dir().arrow(), query.dx()),
            grid_utils::trace::region(*grid, starts),
            marks = *target,
            note = describe(starts),
        );
    }
    starts.area()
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
    let (grid, target) = (Rect::new(n, m), Pos::new(x, y));
    assert!(n.max(m) <= LONGEST, "a grid of {n}×{m} is too large");
    assert!(grid.contains(target), "the target ({x}, {y}) is outside a grid of {n}×{m}");
    let queries = queries.into_iter().map(|query| match *query.as_ref() {
        [command, dx] => Query::new(command, dx),
        ref other => panic!("expected [command, dx], found {other:?}"),
    });
    solve(&Input { grid, target, queries: queries.collect() })
}

#[cfg(not(ONLINE_JUDGE))]
fn describe(starts: Rect) -> String {
    let (first, last) = (starts.start, starts.end - Pos::new(1, 1));
    match starts.area() {
        0 => "no start reaches the target".into(),
        count => format!(
            "starts: {count}, in rows {} to {} and columns {} to {}",
            first.row, last.row, first.col, last.col
        ),
    }
}
