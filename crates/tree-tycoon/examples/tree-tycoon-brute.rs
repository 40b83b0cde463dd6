//! tree-tycoon cell by cell, sharing no code with the solver.

const STEPS: [(i64, i64); 8] =
    [(0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)];

/// The answer for a valid input.
pub fn answer(text: &str) -> i64 {
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let index = |row: i64, col: i64| (row.rem_euclid(n) * n + col.rem_euclid(n)) as usize;
    let cells = || (0..n * n).map(|cell| (cell / n, cell % n));
    let (heights, years) = numbers[2..].split_at((n * n) as usize);
    let mut heights = heights.to_vec();
    let mut nutrients: Vec<_> = cells().map(|(row, col)| row >= n - 2 && col < 2).collect();
    for year in years.chunks(2) {
        let ((down, right), p) = (STEPS[year[0] as usize - 1], year[1]);
        let fed: Vec<_> =
            cells().map(|(row, col)| nutrients[index(row - down * p, col - right * p)]).collect();
        let grown: Vec<_> = heights.iter().zip(&fed).map(|(h, &fed)| h + i64::from(fed)).collect();
        let has_tree = |r, c| (0..n).contains(&r) && (0..n).contains(&c) && grown[index(r, c)] > 0;
        for (cell, (r, c)) in cells().enumerate() {
            nutrients[cell] = !fed[cell] && grown[cell] >= 2;
            heights[cell] = grown[cell] - 2 * i64::from(nutrients[cell]);
            for (r, c) in [(r - 1, c - 1), (r - 1, c + 1), (r + 1, c - 1), (r + 1, c + 1)] {
                heights[cell] += i64::from(fed[cell] && has_tree(r, c));
            }
        }
    }
    heights.iter().sum()
}

fn main() -> std::io::Result<()> {
    println!("{}", answer(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}
