//! Minesweeper: the most mines that fit under a board of which only the border is open.
//!
//! Each border cell shows how many of its eight neighbours hold a mine, so the clues only speak of
//! the ring of closed cells just inside the border. The clue in the top-left corner touches one
//! cell of that ring, and so decides it. Going on in reading order, each clue touches at most one
//! cell that is not decided yet, so the whole ring is forced, cell after cell. A clue that would
//! need fewer than no mines in that cell, or more than one, shows that the board is impossible.
//!
//! The cells further in touch no clue, and can all be mines.
//!
//! Time O(N²) to read and O(N) to solve, space O(N).

use std::collections::HashMap;

use grid_utils::{ParseError, Pos, Scanner};

#[cfg(not(ONLINE_JUDGE))]
mod frames;

const MAX_SIZE: i64 = 5_000;

/// A board, with its clues in reading order.
pub struct Input {
    size: i64,
    clues: Vec<Clue>,
}

#[derive(Clone, Copy)]
struct Clue {
    pos: Pos,
    mines: u32,
}

/// Reads `N`, then N rows of N characters: digits on the border, and `#` inside.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let size = scanner.number_row(|s| s.int("the size N", 1..=MAX_SIZE))?;
    let mut clues = Vec::new();
    for row in 0..size {
        clues.extend(scanner.char_row(|s| read_row(s, row, size))?);
    }
    Ok(Input { size, clues })
}

/// Gives the clues of one row, and only checks its closed cells.
fn read_row(scanner: &mut Scanner, row: i64, size: i64) -> Result<Vec<Clue>, ParseError> {
    let read_clue = |scanner: &mut Scanner, col| {
        let mines = scanner.symbol("a clue from 0 to 8", |c| c.to_digit(9))?;
        Ok(Clue { pos: Pos { row, col }, mines })
    };
    if row == 0 || row == size - 1 {
        return (0..size).map(|col| read_clue(scanner, col)).collect();
    }
    let first = read_clue(scanner, 0)?;
    scanner.symbols(b'#', size - 2)?;
    Ok(vec![first, read_clue(scanner, size - 1)?])
}

/// The most mines that the closed cells can hold, or the first clue that cannot be met.
pub fn solve(input: &Input) -> Result<i64, String> {
    // The cells of the ring that are decided so far, and whether each has a mine.
    let mut ring = HashMap::with_capacity(input.clues.len());
    for &clue in &input.clues {
        let (mut known, mut undecided) = (0, None);
        for cell in closed_around(clue.pos, input.size) {
            match ring.get(&cell) {
                Some(&has_mine) => known += u32::from(has_mine),
                None => undecided = Some(cell),
            }
        }
        match (undecided, clue.mines.checked_sub(known)) {
            (None, Some(0)) => {}
            (Some(cell), Some(missing @ (0 | 1))) => {
                ring.insert(cell, missing == 1);
                #[cfg(not(ONLINE_JUDGE))]
                frames::decided(input, &ring, clue, cell);
            }
            _ => {
                #[cfg(not(ONLINE_JUDGE))]
                frames::unmet(input, &ring, clue);
                let Clue { pos: Pos { row, col }, mines } = clue;
                return Err(format!(
                    "the clue {mines} at row {row}, column {col} (counting from 0) cannot be met"
                ));
            }
        }
    }
    let in_ring = ring.values().filter(|&&has_mine| has_mine).count() as i64;
    let further_in = (input.size - 4).max(0).pow(2);
    #[cfg(not(ONLINE_JUDGE))]
    frames::at_the_end(input, &ring, in_ring);
    Ok(in_ring + further_in)
}

/// The closed cells that touch `pos`.
fn closed_around(pos: Pos, size: i64) -> impl Iterator<Item = Pos> {
    let near = move |at: i64| (at - 1).max(1)..(at + 2).min(size - 1);
    near(pos.row).flat_map(move |row| near(pos.col).map(move |col| Pos { row, col }))
}
