//! The worked example against the same game on nested vectors.

use crate::for_seeds;

#[allow(dead_code)]
#[path = "../../examples/block-game.rs"]
mod example;

const EMPTY: i32 = -2;

fn plain_score(mut board: Vec<Vec<i32>>) -> usize {
    let n = board.len();
    let cells: Vec<_> = (0..n * n).map(|cell| (cell / n, cell % n)).collect();
    let fall = |board: &mut Vec<Vec<i32>>| {
        for (r, c) in cells.repeat(n) {
            if r + 1 < n && board[r][c] >= 0 && board[r + 1][c] == EMPTY {
                (board[r + 1][c], board[r][c]) = (board[r][c], EMPTY);
            }
        }
    };
    let mut score = 0;
    loop {
        let groups = cells.iter().filter(|&&(r, c)| board[r][c] > 0).map(|&(r, c)| {
            let (mut group, colour) = (vec![(r, c)], board[r][c]);
            for (r, c) in cells.repeat(n * n) {
                let fits = [0, colour].contains(&board[r][c]) && !group.contains(&(r, c));
                if fits && group.iter().any(|&(gr, gc)| gr.abs_diff(r) + gc.abs_diff(c) == 1) {
                    group.push((r, c));
                }
            }
            let coloured = || group.iter().copied().filter(|&(r, c)| board[r][c] > 0);
            (group.len(), group.len() - coloured().count(), coloured().min(), group)
        });
        let Some((size @ 2.., _, _, group)) = groups.max() else { return score };
        score += size * size;
        group.iter().for_each(|&(r, c)| board[r][c] = EMPTY);
        fall(&mut board);
        board = (0..n).map(|r| (0..n).map(|c| board[c][n - 1 - r]).collect()).collect();
        fall(&mut board);
    }
}

#[test]
fn the_example_agrees_with_plain_loops() {
    for_seeds(150, |rng| {
        let (n, colours) = (rng.usize(1..=5), rng.i32(1..=4));
        let board: Vec<Vec<i32>> =
            (0..n).map(|_| (0..n).map(|_| rng.i32(-1..=colours)).collect()).collect();
        let text =
            format!("{n} {colours}\n{}", grid_utils::Grid::from_rows(board.clone()).to_text(" "));
        let input = grid_utils::parse_all(text.as_bytes(), example::parse).unwrap();
        assert_eq!(example::solve(&input), plain_score(board), "{text}");
    });
}
