//! `ball-simulation-generator SEED SIZE` prints a random input that grows with SIZE.

/// A grid with sides of up to `size`, and up to `size` queries.
pub fn generate(seed: u64, size: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let size = size.clamp(1, 200);
    let (n, m, count) = (rng.u64(1..=size), rng.u64(1..=size), rng.u64(0..=size));
    let farthest = rng.u64(1..=size);
    let (mut x, mut y) = (rng.u64(..n), rng.u64(..m));
    // Most random targets cannot be reached, so usually take where one ball ends.
    let follow_the_ball = rng.u8(..4) > 0;
    let mut queries = String::new();
    for _ in 0..count {
        let (command, dx) = (rng.u8(..4), rng.u64(0..=farthest));
        queries += &format!("{command} {dx}\n");
        match command {
            _ if !follow_the_ball => {}
            0 => y = y.saturating_sub(dx),
            1 => y = (y + dx).min(m - 1),
            2 => x = x.saturating_sub(dx),
            _ => x = (x + dx).min(n - 1),
        }
    }
    format!("{n} {m} {x} {y} {count}\n{queries}")
}

fn main() -> Result<(), &'static str> {
    let numbers: Vec<_> = std::env::args().skip(1).map(|argument| argument.parse()).collect();
    let [Ok(seed), Ok(size)] = numbers[..] else { return Err("usage: SEED SIZE") };
    print!("{}", generate(seed, size));
    Ok(())
}
