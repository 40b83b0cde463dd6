//! The steps from the top left of a maze to its bottom right, for `stress` to run alone.

use grid_utils::{Dir, Grid, ParseError, Pos, Rect, Scanner};

fn parse(s: &mut Scanner) -> Result<Grid<bool>, ParseError> {
    let bounds = Rect::new(s.int("rows", 1..=100)?, s.int("columns", 1..=100)?);
    s.char_grid("`.` or `#`", bounds, |c| ".#".contains(c).then_some(c == '.'))
}

fn solve(open: &Grid<bool>) -> i64 {
    let start = open[Pos::ORIGIN].then_some(Pos::ORIGIN);
    let steps = open.bounds().bfs(start, Dir::SIDES, |_, to| open[to]);
    steps.to(open.bounds().end + Dir::UpLeft).unwrap_or(-1)
}

fn main() -> std::process::ExitCode {
    grid_utils::run(parse, solve)
}
