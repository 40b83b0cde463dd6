//! The marble and chicken examples against plain programs that use none of the library.

use std::collections::BTreeSet;

use grid_utils::answer::{lines, words};
use grid_utils::parse_all;

use crate::for_seeds;

#[allow(dead_code)]
#[path = "../../examples/chicken-delivery.rs"]
mod chicken_delivery;
#[allow(dead_code)]
#[path = "../../examples/marble-escape.rs"]
mod marble_escape;

/// Moves marbles one cell at a time on the text of a walled board, until none can move.
fn tilted(mut board: Vec<u8>, step: isize) -> Vec<u8> {
    let ahead = |at: usize| at.wrapping_add_signed(step);
    while let Some(at) =
        (0..board.len()).find(|&at| b"RB".contains(&board[at]) && b".O".contains(&board[ahead(at)]))
    {
        if board[ahead(at)] == b'.' {
            board[ahead(at)] = board[at];
        }
        board[at] = b'.';
    }
    board
}

fn plain_tilts(board: Vec<u8>, cols: isize) -> i64 {
    let mut boards = BTreeSet::from([board]);
    for count in 1..=10 {
        let tilts = |board: Vec<u8>| [-1, 1, -cols, cols].map(|step| tilted(board.clone(), step));
        boards = boards.into_iter().flat_map(tilts).filter(|board| board.contains(&b'B')).collect();
        if boards.iter().any(|board| !board.contains(&b'R')) {
            return count;
        }
    }
    -1
}

fn tilts(text: &str) -> Result<i64, String> {
    let puzzle = parse_all(text.as_bytes(), marble_escape::parse).map_err(|e| e.to_string())?;
    Ok(marble_escape::solve(&puzzle))
}

#[test]
fn the_marbles_agree_with_moving_cell_by_cell() {
    for_seeds(300, |rng| {
        let (rows, cols) = (rng.usize(3..=8), rng.usize(5..=8));
        let is_inside = |at: &usize| {
            (1..rows - 1).contains(&(at / cols)) && (1..cols - 1).contains(&(at % cols))
        };
        let mut inside = Vec::from_iter((0..rows * cols).filter(is_inside));
        rng.shuffle(&mut inside);
        let mut board = vec![b'#'; rows * cols];
        let free = b"ROB".iter().chain(b"...#".iter().cycle());
        inside.iter().zip(free).for_each(|(&at, &cell)| board[at] = cell);
        let drawn = lines(board.chunks(cols).map(String::from_utf8_lossy));
        let text = format!("{rows} {cols}\n{drawn}");
        assert_eq!(tilts(&text), Ok(plain_tilts(board, cols as isize)), "{text}");
    });
}

#[test]
fn ten_tilts_are_allowed_and_eleven_are_not() {
    // A staircase, on which each tilt moves the red marble one cell.
    let staircase = |steps: usize| {
        let mut board = vec![vec![b'#'; 10]; 10];
        (0..=steps).for_each(|step| board[1 + step / 2][1 + (step + 1) / 2] = b'.');
        (board[1][1], board[8][1]) = (b'R', b'B');
        board[1 + steps / 2][1 + (steps + 1) / 2] = b'O';
        format!("10 10\n{}", lines(board.iter().map(|row| String::from_utf8_lossy(row))))
    };
    assert_eq!([10, 11].map(|steps| tilts(&staircase(steps))), [Ok(10), Ok(-1)]);
}

#[test]
fn a_board_needs_each_marble_once() {
    let error = tilts("3 4\n####\nRROB\n####").unwrap_err();
    assert!(error.contains("expected exactly one `R` on the board"), "{error}");
}

#[test]
fn the_shops_agree_with_trying_every_subset() {
    for_seeds(300, |rng| {
        let n = rng.usize(2..=4);
        let mut map = Vec::from_iter((0..n * n).map(|_| rng.u8(..3)));
        map[..2].copy_from_slice(&[1, 2]);
        rng.shuffle(&mut map);
        let all = |kind| Vec::from_iter((0..n * n).filter(|&at| map[at] == kind));
        let (houses, shops) = (all(1), all(2));
        let most = rng.usize(1..=shops.len());
        let apart = |a: usize, b: usize| (a / n).abs_diff(b / n) + (a % n).abs_diff(b % n);
        let total = |subset: u32| -> usize {
            let open = || (0..shops.len()).filter(|shop| (subset >> shop) & 1 == 1);
            houses.iter().map(|&at| open().map(|shop| apart(at, shops[shop])).min().unwrap()).sum()
        };
        let subsets = (1_u32..1 << shops.len()).filter(|set| set.count_ones() as usize <= most);
        let expected = subsets.map(total).min().unwrap() as i64;

        let text = format!("{n} {most}\n{}", lines(map.chunks(n).map(words)));
        let city = parse_all(text.as_bytes(), chicken_delivery::parse).unwrap();
        assert_eq!(chicken_delivery::solve(&city), Ok(expected), "{text}");
    });
}
