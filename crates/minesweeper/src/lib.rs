//! Minesweeper: the most mines that fit under a board of which only the border is open.
//!
//! Each border cell shows how many of its eight neighbours hold a mine, so the clues only speak of
//! the ring of closed cells just inside the border. The clue in the top-left corner touches one
//! cell of that ring, and so decides it. Going on clockwise, each clue touches at most one cell
//! that is not decided yet, so the whole ring is forced, cell after cell. A clue that would need
//! fewer than no mines in that cell, or more than one, shows that the board is impossible.
//!
//! The cells further in touch no clue, and can all be mines.
//!
//! Time O(N²) to read and O(N) to solve, space O(N).

use std::fmt;

use grid_utils::{Dir, ParseError, Pos, Rect, Scanner};

#[cfg(not(ONLINE_JUDGE))]
mod frames;

const MAX_SIZE: i64 = 5_000;
const MAX_CLUE: u32 = 8;
const CLOSED: u8 = b'#';

/// A board, with its clues clockwise from the top-left corner.
#[derive(Debug)]
pub struct Input {
    board: Rect,
    clues: Vec<u32>,
}

/// Reads `N`, then N rows of N characters: digits on the border, and `#` inside.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let size = scanner.number_row(|s| s.int("the size N", 1..=MAX_SIZE))?;
    let board = Rect::new(size, size);
    let mut input = Input { board, clues: vec![0; board.ring().count()] };
    for row in 0..size {
        scanner.char_row(|s| read_row(s, row, &mut input))?;
    }
    Ok(input)
}

/// Stores the clues of one row, and only checks its closed cells.
fn read_row(scanner: &mut Scanner, row: i64, input: &mut Input) -> Result<(), ParseError> {
    let closed_cols = input.board.shrunk(1).cols();
    let mut col = 0;
    while col < input.board.cols() {
        if let Some(index) = input.board.ring_index(Pos::new(row, col)) {
            let clue = |c: char| c.to_digit(MAX_CLUE + 1);
            input.clues[index] =
                scanner.symbol(format_args!("a clue from 0 to {MAX_CLUE}"), clue)?;
            col += 1;
        } else {
            scanner.symbols(CLOSED, closed_cols)?;
            col += closed_cols;
        }
    }
    Ok(())
}

/// The most mines that the closed cells can hold.
pub fn solve(input: &Input) -> Result<i64, UnmetClue> {
    let mut ring = Ring { closed: input.board.shrunk(1), has_mine: Vec::new() };
    for (pos, &clue) in input.board.ring().zip(&input.clues) {
        let deduction = ring.deduce(pos, clue);
        if let Deduction::Decides { has_mine } = deduction {
            ring.has_mine.push(has_mine);
        }
        #[cfg(not(ONLINE_JUDGE))]
        frames::after_clue(input, &ring, pos, deduction);
        if deduction == Deduction::Impossible {
            return Err(UnmetClue { pos, clue });
        }
    }
    #[cfg(not(ONLINE_JUDGE))]
    frames::at_the_end(input, &ring);
    Ok(ring.mines() + ring.further_in().area())
}

/// The outermost closed cells.
struct Ring {
    /// All of the closed cells.
    closed: Rect,
    /// The cells that are decided so far, clockwise from the top-left corner.
    has_mine: Vec<bool>,
}

/// What one clue says, given all that the earlier ones have decided.
#[derive(Clone, Copy, PartialEq)]
enum Deduction {
    /// It touches only decided cells, and agrees with them.
    AlreadyMet,
    /// It decides the next cell of the ring.
    Decides { has_mine: bool },
    /// No layout of mines meets it.
    Impossible,
}

impl Ring {
    /// The rule of the game: a clue is the number of mines around it.
    fn deduce(&self, pos: Pos, clue: u32) -> Deduction {
        let mut known_mines = 0;
        let mut touches_undecided = false;
        for cell in self.closed.neighbours(pos, Dir::ALL) {
            match self.decided(cell) {
                Some(has_mine) => known_mines += u32::from(has_mine),
                None => touches_undecided = true,
            }
        }
        match (touches_undecided, clue.checked_sub(known_mines)) {
            (false, Some(0)) => Deduction::AlreadyMet,
            (true, Some(missing @ (0 | 1))) => Deduction::Decides { has_mine: missing == 1 },
            _ => Deduction::Impossible,
        }
    }

    /// Whether `cell` holds a mine, if that is known yet.
    fn decided(&self, cell: Pos) -> Option<bool> {
        self.has_mine.get(self.closed.ring_index(cell)?).copied()
    }

    fn mines(&self) -> i64 {
        self.has_mine.iter().map(|&has_mine| i64::from(has_mine)).sum()
    }

    /// The closed cells that touch no clue.
    fn further_in(&self) -> Rect {
        self.closed.shrunk(1)
    }
}

/// A clue that cannot be met together with those before it.
#[derive(Debug, PartialEq, Eq)]
pub struct UnmetClue {
    pos: Pos,
    clue: u32,
}

impl fmt::Display for UnmetClue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { pos: Pos { row, col }, clue } = self;
        write!(f, "the clue {clue} at row {row}, column {col} (counting from 0) cannot be met")
    }
}

impl std::error::Error for UnmetClue {}
