//! `minesweeper-generator SEED SIZE` prints a random board that grows with SIZE.

/// A board with a side of up to `size`, whose clues come from real mines.
pub fn generate(seed: u64, size: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let n = rng.u64(1..=size.clamp(1, 200)) as usize;
    let is_closed = |row, col| (1..n - 1).contains(&row) && (1..n - 1).contains(&col);
    let density = rng.f64();
    let mines: Vec<_> =
        (0..n * n).map(|cell| is_closed(cell / n, cell % n) && rng.f64() < density).collect();
    let around = |middle: usize| middle.saturating_sub(1)..n.min(middle + 2);
    let mut text = format!("{n}\n");
    for row in 0..n {
        for col in 0..n {
            let cells = around(row).flat_map(|r| around(col).map(move |c| r * n + c));
            let clue = cells.filter(|&cell| mines[cell]).count();
            text += &if is_closed(row, col) { "#".into() } else { clue.to_string() };
        }
        text.push('\n');
    }
    text
}

fn main() -> Result<(), &'static str> {
    let numbers: Vec<_> = std::env::args().skip(1).map(|argument| argument.parse()).collect();
    let [Ok(seed), Ok(size)] = numbers[..] else { return Err("usage: SEED SIZE") };
    print!("{}", generate(seed, size));
    Ok(())
}
