//! `tree-tycoon-generator SEED SIZE` prints a random input that grows with SIZE.

/// A field with a side of up to `size + 1`, and up to `size` years.
pub fn generate(seed: u64, size: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (n, years) = (rng.u64(2..=(size + 1).clamp(2, 200)), rng.u64(0..=size.min(1_000)));
    // Low trees matter most: the rules turn on heights 0, 1 and 2.
    let tallest = [1, 2, 3, 5, 100, 1_000_000_000][rng.usize(..6)];
    let farthest = [n, n, 1_000_000_000][rng.usize(..3)];
    let mut text = format!("{n} {years}\n");
    for _ in 0..n {
        let row: Vec<_> = (0..n).map(|_| rng.u64(0..=tallest).to_string()).collect();
        text += &(row.join(" ") + "\n");
    }
    for _ in 0..years {
        text += &format!("{} {}\n", rng.u8(1..=8), rng.u64(0..=farthest));
    }
    text
}

fn main() -> Result<(), &'static str> {
    let numbers: Vec<_> = std::env::args().skip(1).map(|argument| argument.parse()).collect();
    let [Ok(seed), Ok(size)] = numbers[..] else { return Err("usage: SEED SIZE") };
    print!("{}", generate(seed, size));
    Ok(())
}
