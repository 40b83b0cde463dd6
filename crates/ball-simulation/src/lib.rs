//! Ball simulation: from how many cells does a ball end on the target, after all queries?
//!
//! A query pushes the ball some cells in one direction, or until it meets a wall. The grid can
//! have 10¹⁸ cells, so the starts cannot be tried one by one. But rows and columns move
//! independently, and along one axis balls never overtake each other. So the cells that lead to
//! the target always form one range of rows and one range of columns. We begin with the target
//! alone, and undo the queries from the last to the first.
//!
//! Time O(queries), and space O(1) beside the input.

use std::ops::Range;

use grid_utils::function::Arguments;
use grid_utils::{ParseError, Scanner};

#[cfg(not(ONLINE_JUDGE))]
mod frames;

/// For each command, one step in rows and in columns: left, right, up and down.
const DIRECTIONS: [(i64, i64); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

/// The function that the judge calls.
///
/// ```
/// let queries = [[2, 1], [0, 1], [1, 1], [0, 1], [2, 1]];
/// assert_eq!(ball_simulation::solution(2, 2, 0, 0, &queries), 4);
/// ```
pub fn solution(n: i64, m: i64, x: i64, y: i64, queries: &[[i32; 2]]) -> i64 {
    let (mut rows, mut cols) = (x..x + 1, y..y + 1);
    grid_utils::trace!("the target", frames::picture(n, m, &rows, &cols));
    for &[command, dx] in queries.iter().rev() {
        let (down, right) = DIRECTIONS[command as usize];
        rows = before_move(rows, down * i64::from(dx), n);
        cols = before_move(cols, right * i64::from(dx), m);
        grid_utils::trace!(
            frames::label(command, dx),
            frames::picture(n, m, &rows, &cols),
            marks = grid_utils::Pos::new(x, y),
            note = frames::note(&rows, &cols)
        );
    }
    (rows.end - rows.start) * (cols.end - cols.start)
}

/// The cells of an axis from which a move by `steps` ends in `cells`.
fn before_move(cells: Range<i64>, steps: i64, length: i64) -> Range<i64> {
    // No ball crosses a wall, so an end of the range that lies on a wall stays there.
    let moved_back =
        |end: i64| if end == 0 || end == length { end } else { (end - steps).clamp(0, length) };
    moved_back(cells.start)..moved_back(cells.end)
}

const MAX_SIDE: i64 = 1_000_000_000;
const MAX_DISTANCE: i64 = 1_000_000_000;
const MAX_QUERIES: usize = 10_000_000;

/// The arguments of [`solution`].
pub struct Input {
    n: i64,
    m: i64,
    x: i64,
    y: i64,
    queries: Vec<[i32; 2]>,
}

/// Reads the arguments in any of their forms, and checks the statement's limits.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let mut arguments = Arguments::open(scanner);
    let (n, m) = (arguments.int("n", 1..=MAX_SIDE)?, arguments.int("m", 1..=MAX_SIDE)?);
    let (x, y) = (arguments.int("x", 0..=n - 1)?, arguments.int("y", 0..=m - 1)?);
    let mut queries = Vec::new();
    let rows = arguments.rows("queries", "a query", MAX_QUERIES)?;
    rows.for_each(["a command", "dx"], [0..=3, 0..=MAX_DISTANCE], |[command, dx]| {
        queries.push([command as i32, dx as i32]);
    })?;
    arguments.close()?;
    Ok(Input { n, m, x, y, queries })
}

/// Calls [`solution`] as the judge does.
pub fn solve(input: &Input) -> i64 {
    solution(input.n, input.m, input.x, input.y, &input.queries)
}
