//! Argument `N`: the clues of a board on which half of the closed cells hold a mine.

#[path = "../random.rs"]
mod random;

fn main() {
    let [n] = random::sizes().map(|size| size as usize);
    let mut random = random::Random::new();
    let is_closed = |row, col| (1..n - 1).contains(&row) && (1..n - 1).contains(&col);
    let mines: Vec<bool> =
        (0..n * n).map(|cell| is_closed(cell / n, cell % n) && random.below(2) == 0).collect();
    let near = |index: usize| index.saturating_sub(1)..(index + 2).min(n);
    let clue =
        |row, col| near(row).flat_map(|r| &mines[r * n..][near(col)]).filter(|&&m| m).count();
    println!("{n}");
    for row in 0..n {
        let cell =
            |col| if is_closed(row, col) { '#' } else { (b'0' + clue(row, col) as u8) as char };
        println!("{}", (0..n).map(cell).collect::<String>());
    }
}
