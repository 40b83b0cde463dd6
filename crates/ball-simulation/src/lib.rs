//! Ball simulation: from how many cells does a ball end on the target, after all queries?
//!
//! A query pushes the ball some cells in one direction, or until it meets a wall. The grid can
//! have 10¹⁸ cells, so the starts cannot be tried one by one. But rows and columns move
//! independently, and along one axis balls never overtake each other. So three numbers describe
//! all of them: where the balls from the two ends are, and how far a ball that met no wall has
//! gone. `ClampedWalk` keeps those numbers for both axes, and from them tells which rectangle of
//! starts ends on the target.
//!
//! Each query joins the walk as soon as it is read. Time O(queries), space O(1).

use grid_utils::function::Arguments;
use grid_utils::{ClampedWalk, Dir, Numbering, ParseError, Pos, Rect, Scanner};

#[cfg(not(ONLINE_JUDGE))]
mod frames;

const MAX_SIDE: i64 = 1_000_000_000;
const MAX_DISTANCE: i64 = 1_000_000_000;
const MAX_QUERIES: usize = 10_000_000;

const COMMANDS: Numbering =
    Numbering { first: 0, order: &[Dir::Left, Dir::Right, Dir::Up, Dir::Down] };

/// The target, and the queries as one walk.
pub struct Input {
    target: Pos,
    walk: ClampedWalk,
}

#[derive(Clone, Copy)]
struct Query {
    dir: Dir,
    distance: i64,
}

impl Query {
    /// The query that the statement writes `[command, dx]`, unless that is past the limits.
    fn new(command: i64, distance: i64) -> Option<Self> {
        let dir = COMMANDS.dir(command.try_into().ok()?)?;
        (0..=MAX_DISTANCE).contains(&distance).then_some(Self { dir, distance })
    }
}

/// Reads `n m x y`, then a count and lines `command dx`, or `[[command, dx], …]`. The arguments
/// may have names or commas, or be one array.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let mut arguments = Arguments::open(scanner);
    let rows = arguments.int("n", 1..=MAX_SIDE)?;
    let cols = arguments.int("m", 1..=MAX_SIDE)?;
    let target = Pos::new(arguments.int("x", 0..=rows - 1)?, arguments.int("y", 0..=cols - 1)?);

    let mut walk = ClampedWalk::new(rows, cols);
    #[cfg(not(ONLINE_JUDGE))]
    let mut frames = frames::Frames::start(&walk, target);
    let queries = arguments.rows("queries", "a query", MAX_QUERIES)?;
    queries.for_each(["a command", "dx"], [0..=3, 0..=MAX_DISTANCE], |[command, distance]| {
        let query = Query { dir: COMMANDS.order[command as usize], distance };
        walk.push(query.dir, query.distance);
        #[cfg(not(ONLINE_JUDGE))]
        frames.after_query(&walk, query);
    })?;
    arguments.close()?;
    Ok(Input { target, walk })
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
    let target = Pos::new(x, y);
    assert!(n.max(m) <= MAX_SIDE, "a grid of {n}×{m} is too large");
    assert!(Rect::new(n, m).contains(target), "({x}, {y}) is outside {n}×{m}");
    let mut walk = ClampedWalk::new(n, m);
    for numbers in queries {
        let query = match *numbers.as_ref() {
            [command, distance] => Query::new(command, distance),
            _ => None,
        };
        let query = query.unwrap_or_else(|| panic!("{:?} is not a query", numbers.as_ref()));
        walk.push(query.dir, query.distance);
    }
    solve(&Input { target, walk })
}
