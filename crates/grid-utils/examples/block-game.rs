//! The block game of Baekjoon 21609, as a worked example of groups, gravity and rotation.
//!
//! A square board holds black blocks (-1), rainbow blocks (0) and coloured ones (1 to M). A group
//! is two or more blocks joined by their sides: at least one of a colour, and the rest of that
//! colour or rainbow. While there is a group, the best one is removed and scores its size
//! squared; then the blocks fall, the board turns anticlockwise, and they fall again.
//!
//! Input: `N M`, then N rows of N blocks. There are under N² rounds, each O(N⁴) at worst.

use grid_utils::{Dir, Grid, Matter, ParseError, Pos, Rect, Scanner, Transform};

/// What a cell holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    /// A block was removed from here.
    Empty,
    /// In no group, and does not fall.
    Black,
    /// Joins a group of any colour.
    Rainbow,
    /// One of the M colours.
    Colour(i32),
}

/// The fields are in the order that decides which group is best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    size: usize,
    rainbows: usize,
    /// The group's first coloured block in reading order.
    anchor: Pos,
    cells: Vec<Pos>,
}

/// Reads the board.
pub fn parse(scanner: &mut Scanner) -> Result<Grid<Cell>, ParseError> {
    let (n, colours) = scanner.number_row(|s| Ok((s.int("N", 1..=20)?, s.int("M", 1..=5)?)))?;
    scanner.number_grid(Rect::new(n, n), |s| {
        Ok(match s.int("a block", -1..=colours)? {
            -1 => Cell::Black,
            0 => Cell::Rainbow,
            colour => Cell::Colour(colour),
        })
    })
}

/// The score when no group is left.
pub fn solve(board: &Grid<Cell>) -> usize {
    let (mut board, mut score) = (board.clone(), 0);
    while let Some(group) = best_group(&board) {
        score += group.size * group.size;
        grid_utils::trace!(
            "remove",
            board.mapped(symbol),
            marks = &group.cells,
            note = "score {score}"
        );
        board.set_all(group.cells, Cell::Empty);
        board.fall(Dir::Down, matter);
        board.transform(Transform::RotateLeft);
        board.fall(Dir::Down, matter);
    }
    score
}

fn best_group(board: &Grid<Cell>) -> Option<Group> {
    let (mut groups, mut grouped) = (Vec::new(), Grid::new(board.bounds(), false));
    for anchor in board.find_all(|cell| matches!(cell, Cell::Colour(_))) {
        if grouped[anchor] {
            continue;
        }
        let joins = |_, to| board[to] == board[anchor] || board[to] == Cell::Rainbow;
        let cells = board.bounds().flood(anchor, Dir::SIDES, joins);
        grouped.set_all(&cells, true);
        let rainbows = cells.iter().filter(|&&pos| board[pos] == Cell::Rainbow).count();
        groups.push(Group { size: cells.len(), rainbows, anchor, cells });
    }
    groups.into_iter().filter(|group| group.size >= 2).max()
}

fn matter(cell: &Cell) -> Matter {
    match cell {
        Cell::Empty => Matter::Empty,
        Cell::Black => Matter::Fixed,
        Cell::Rainbow | Cell::Colour(_) => Matter::Loose,
    }
}

#[cfg(not(ONLINE_JUDGE))]
fn symbol(cell: &Cell) -> String {
    match cell {
        Cell::Empty => ".".into(),
        Cell::Black => "#".into(),
        Cell::Rainbow => "*".into(),
        Cell::Colour(colour) => colour.to_string(),
    }
}

fn main() -> std::process::ExitCode {
    grid_utils::run(parse, solve)
}
