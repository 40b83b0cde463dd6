//! minesweeper by a search through the layouts of mines, sharing no code with the solver.

use std::process::ExitCode;

type Cell = (usize, usize);

/// The answer for a well-formed board, or `None` if no layout meets its clues.
pub fn answer(text: &str) -> Option<usize> {
    let mut board: Vec<Vec<u8>> = text.split_whitespace().skip(1).map(Vec::from).collect();
    let n = board.len();
    let cells = || (0..n * n).map(|cell| (cell / n, cell % n));
    let closed = cells().filter(|&(row, col)| board[row][col] == b'#');
    let (near_a_clue, free): (Vec<_>, Vec<_>) =
        closed.partition(|&cell| around(n, cell).any(|(r, c)| board[r][c] != b'#'));
    if !cells().all(|cell| can_be_met(&board, cell)) {
        return None;
    }
    Some(most_mines(&mut board, &near_a_clue)? + free.len())
}

/// Tries a mine (`*`) and none (`.`) in each of the `undecided` cells.
fn most_mines(board: &mut [Vec<u8>], undecided: &[Cell]) -> Option<usize> {
    let Some((&(row, col), later)) = undecided.split_first() else { return Some(0) };
    let mut best = None;
    for (symbol, mines) in [(b'*', 1), (b'.', 0)] {
        board[row][col] = symbol;
        if around(board.len(), (row, col)).all(|cell| can_be_met(board, cell)) {
            best = best.max(most_mines(board, later).map(|rest| rest + mines));
        }
    }
    board[row][col] = b'#';
    best
}

fn can_be_met(board: &[Vec<u8>], (row, col): Cell) -> bool {
    let Some(clue) = char::from(board[row][col]).to_digit(10) else { return true };
    let count =
        |symbol| around(board.len(), (row, col)).filter(|&(r, c)| board[r][c] == symbol).count();
    (count(b'*')..=count(b'*') + count(b'#')).contains(&(clue as usize))
}

fn around(n: usize, (row, col): Cell) -> impl Iterator<Item = Cell> {
    let near = move |middle: usize| middle.saturating_sub(1)..n.min(middle + 2);
    near(row).flat_map(move |r| near(col).map(move |c| (r, c)))
}

fn main() -> std::io::Result<ExitCode> {
    let Some(mines) = answer(&std::io::read_to_string(std::io::stdin())?) else {
        eprintln!("no layout of mines meets the clues");
        return Ok(ExitCode::FAILURE);
    };
    println!("{mines}");
    Ok(ExitCode::SUCCESS)
}
