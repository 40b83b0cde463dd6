//! Minesweeper: the most mines that fit under a board whose border is open.
//!
//! A corner clue touches one closed cell, and each next clue round the border adds at most one
//! more, so the ring next to the border is forced. Cells further in touch no clue and can all be
//! mines. Time O(N²) to read and O(N) to solve, space O(N).

use std::fmt;

use grid_utils::{Dir, ParseError, Pos, Rect, Scanner};

/// A board, with its clues clockwise from the top-left corner.
#[derive(Debug)]
pub struct Input {
    board: Rect,
    clues: Vec<u32>,
}

/// A clue that cannot be met together with those before it.
#[derive(Debug, PartialEq, Eq)]
pub struct UnmetClue {
    pos: Pos,
    clue: u32,
}

/// Reads `N`, then N rows of N characters: digits on the border, and `#` inside.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let n = scanner.number_row(|s| s.int("the size N", 1..=5_000))?;
    let board = Rect::new(n, n);
    let mut clues = vec![0; board.ring().count()];
    for row in 0..n {
        scanner.char_row(|s| {
            let mut col = 0;
            while col < n {
                if let Some(index) = board.ring_index(Pos::new(row, col)) {
                    clues[index] = s.symbol("a clue from 0 to 8", |c| c.to_digit(9))?;
                    col += 1;
                } else {
                    s.symbols(b'#', n - 2)?;
                    col += n - 2;
                }
            }
            Ok(())
        })?;
    }
    Ok(Input { board, clues })
}

/// The most mines that the closed cells can hold.
pub fn solve(input: &Input) -> Result<i64, UnmetClue> {
    let closed = input.board.shrunk(1);
    // The mines (0 or 1) in each cell of the closed ring, clockwise, as far as they are forced.
    let mut ring = Vec::new();
    for (pos, &clue) in input.board.ring().zip(&input.clues) {
        let (mut known, mut unknown) = (0, None);
        for cell in closed.neighbours(pos, Dir::ALL) {
            match closed.ring_index(cell).and_then(|index| ring.get(index)) {
                Some(mines) => known += mines,
                None => unknown = Some(cell),
            }
        }
        match (unknown, clue.checked_sub(known)) {
            (None, Some(0)) => {}
            (Some(_), Some(mines @ (0 | 1))) => {
                ring.push(mines);
                grid_utils::trace!(
                    format!("ring cell {}: {}", ring.len(), ["no mine", "a mine"][mines as usize]),
                    picture(input, &ring),
                    marks = unknown.into_iter().chain([pos]),
                    note = format!("the clue {clue} already touches {known} of its mines"),
                );
            }
            _ => {
                grid_utils::trace!("this clue cannot be met", picture(input, &ring), marks = pos);
                return Err(UnmetClue { pos, clue });
            }
        }
    }
    let (forced, free) = (ring.iter().sum::<u32>(), closed.shrunk(1).area());
    grid_utils::trace!(
        "the cells further in can all be mines",
        picture(input, &ring),
        marks = closed.shrunk(1),
        note = "{forced} in the ring and {free} further in",
    );
    Ok(i64::from(forced) + free)
}

impl fmt::Display for UnmetClue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { pos: Pos { row, col }, clue } = self;
        write!(f, "the clue {clue} at row {row}, column {col} (counting from 0) cannot be met")
    }
}

impl std::error::Error for UnmetClue {}

/// The board so far: `*` is a mine, `.` is none, and `#` is not decided.
#[cfg(not(ONLINE_JUDGE))]
fn picture<'a>(input: &'a Input, ring: &'a [u32]) -> impl grid_utils::trace::Picture + 'a {
    grid_utils::trace::cells(input.board, move |pos| {
        let forced = input.board.shrunk(1).ring_index(pos).and_then(|index| ring.get(index));
        match (input.board.ring_index(pos), forced) {
            (Some(index), _) => input.clues[index].to_string(),
            (None, Some(0)) => ".".into(),
            (None, Some(_)) => "*".into(),
            (None, None) => "#".into(),
        }
    })
}
