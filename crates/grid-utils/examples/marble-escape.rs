//! The marble puzzle of Baekjoon 13460, as a worked example of a search over states.
//!
//! A walled board holds a red marble (`R`), a blue one (`B`) and one hole (`O`). Tilting it to a
//! side rolls both marbles until a wall or the other marble stops them, or they drop into the
//! hole. The red one must drop, and the blue one must not, even in the same tilt. The answer is
//! the fewest tilts that do this, or -1 if ten are not enough.
//!
//! The board never changes, so the places of the two marbles are all the state that there is.
//! There are at most (N·M)² states, and a breadth-first search tries four tilts from each.
//!
//! Input: `N M`, then N rows of M characters, where `#` is a wall and `.` is free.

use grid_utils::{states, Dir, Grid, ParseError, Pos, Rect, Scanner};

const MOST_TILTS: i64 = 10;
const WALL: char = '#';

/// The board, and what is on it at first.
pub struct Puzzle {
    board: Grid<char>,
    hole: Pos,
    start: Marbles,
}

/// A marble that has dropped is on the hole.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Marbles {
    red: Pos,
    blue: Pos,
}

/// Reads the board, and finds the marbles and the hole on it.
pub fn parse(scanner: &mut Scanner) -> Result<Puzzle, ParseError> {
    let (rows, cols) = (scanner.int("N", 3..=10)?, scanner.int("M", 3..=10)?);
    let symbol = |c| "#.ORB".contains(c).then_some(c);
    let board = scanner.char_grid("one of `#.ORB`", Rect::new(rows, cols), symbol)?;
    let mut find = |wanted| match board.find_all(|&cell| cell == wanted)[..] {
        [pos] => Ok(pos),
        _ => Err(scanner.expected(format!("exactly one `{wanted}` on the board"))),
    };
    let (hole, start) = (find('O')?, Marbles { red: find('R')?, blue: find('B')? });
    Ok(Puzzle { board, hole, start })
}

/// The fewest tilts that drop the red marble alone.
pub fn solve(puzzle: &Puzzle) -> i64 {
    let tilts = |marbles| Dir::SIDES.into_iter().filter_map(move |dir| tilt(puzzle, marbles, dir));
    let paths = states::bfs([puzzle.start], tilts, |marbles| marbles.red == puzzle.hole);
    paths.distance_to_goal().filter(|&count| count <= MOST_TILTS).unwrap_or(-1)
}

/// Where the marbles come to rest, unless the blue one drops.
fn tilt(puzzle: &Puzzle, Marbles { red, blue }: Marbles, dir: Dir) -> Option<Marbles> {
    // If the blue marble holds the red one up, it then rolls away and the red one follows.
    let red = roll(puzzle, red, dir, blue);
    let blue = roll(puzzle, blue, dir, red);
    let red = roll(puzzle, red, dir, blue);
    (blue != puzzle.hole).then_some(Marbles { red, blue })
}

/// Rolls one marble while the `other` lies still. One that has dropped is in nobody's way.
fn roll(puzzle: &Puzzle, mut marble: Pos, dir: Dir, other: Pos) -> Pos {
    let is_open = |pos| puzzle.board.get(pos).is_some_and(|&cell| cell != WALL);
    let is_free = |pos| pos == puzzle.hole || (is_open(pos) && pos != other);
    while marble != puzzle.hole && is_free(marble + dir) {
        marble += dir;
    }
    marble
}

fn main() -> std::process::ExitCode {
    grid_utils::run(parse, solve)
}
