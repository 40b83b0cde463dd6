//! Ball simulation: how many starts leave a ball on the target, if every move stops at a wall.
//!
//! On each axis a query is a shift that is clamped, and two of those make one again. So the
//! queries are composed as they are read, and the starts that end on the target form a rectangle.
//! Time O(queries), space O(1).

use std::ops::RangeInclusive;

use grid_utils::{ClampedWalk, Dir, ParseError, Pos, Rect, Scanner};

const COMMANDS: [Dir; 4] = [Dir::Left, Dir::Right, Dir::Up, Dir::Down];
const LONGEST: i64 = 1_000_000_000;
const MOST_QUERIES: usize = 10_000_000;

/// The target, and all the queries as one walk.
#[derive(Debug)]
pub struct Input {
    target: Pos,
    queries: ClampedWalk,
}

impl Input {
    fn new(n: i64, m: i64, x: i64, y: i64) -> Self {
        let input = Self { target: Pos::new(x, y), queries: ClampedWalk::new(Rect::new(n, m)) };
        grid_utils::trace!(
            "no query yet",
            input.picture(),
            marks = input.target,
            note = input.note()
        );
        input
    }

    /// The ball moves `dx` cells, or until it meets a wall.
    #[inline(always)]
    fn add_query(&mut self, dir: Dir, dx: i64) {
        self.queries.push(dir, dx);
        grid_utils::trace!(
            format!("query {}: {} {dx}", self.queries.moves(), dir.arrow()),
            self.picture(),
            marks = self.target,
            note = self.note(),
        );
    }
}

/// Reads `n m x y`, then either a count and lines `command dx`, or `[[command, dx], …]`.
/// The arguments may have names or commas, or all stand in one array.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let in_array = scanner.eat("[");
    let n = argument(scanner, "n", 1..=LONGEST)?;
    let m = argument(scanner, "m", 1..=LONGEST)?;
    let x = argument(scanner, "x", 0..=n - 1)?;
    let y = argument(scanner, "y", 0..=m - 1)?;
    let mut input = Input::new(n, m, x, y);
    if named(scanner, "queries")? || in_array || scanner.next_is("[") {
        scanner.list(MOST_QUERIES, |s| {
            s.require("[")?;
            let dir = COMMANDS[s.fast_int("a command", 0..=3)?];
            s.require(",")?;
            input.add_query(dir, s.fast_int("dx", 0..=LONGEST)?);
            s.require("]")
        })?;
    } else {
        for _ in 0..scanner.number_row(|s| s.int("`[` or a query count", 0..=MOST_QUERIES))? {
            let (dir, dx) = scanner.number_row(|s| {
                Ok((COMMANDS[s.fast_int("a command", 0..=3)?], s.fast_int("dx", 0..=LONGEST)?))
            })?;
            input.add_query(dir, dx);
        }
    }
    if in_array {
        scanner.require("]")?;
    }
    Ok(input)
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
    input.queries.starts_for(input.target).area()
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
    let mut input = Input::new(n, m, x, y);
    for query in queries {
        let [command @ 0..=3, dx @ 0..=LONGEST] = *query.as_ref() else {
            panic!("{:?} is not a query", query.as_ref())
        };
        input.add_query(COMMANDS[command as usize], dx);
    }
    solve(&input)
}

#[cfg(not(ONLINE_JUDGE))]
impl Input {
    fn picture(&self) -> impl grid_utils::trace::Picture {
        grid_utils::trace::region(self.queries.bounds(), self.queries.starts_for(self.target))
    }

    fn note(&self) -> String {
        let starts = self.queries.starts_for(self.target);
        let (first, last) = (starts.start, starts.end + Dir::UpLeft);
        match starts.area() {
            0 => "no start is on the target now".into(),
            count => format!(
                "starts that are on the target now: {count}, in rows {} to {} and columns {} to {}",
                first.row, last.row, first.col, last.col
            ),
        }
    }
}
