//! `PACKAGE_NAME-generator SEED SIZE` prints a random input that grows with SIZE.

/// A count of up to `size`, and that many digits: change it to the statement's form.
pub fn generate(seed: u64, size: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let n = rng.u64(1..=size.max(1));
    let digits: Vec<_> = (0..n).map(|_| rng.u64(0..=9).to_string()).collect();
    format!("{n}\n{}\n", digits.join(" "))
}

fn main() -> Result<(), &'static str> {
    let numbers: Vec<_> = std::env::args().skip(1).map(|argument| argument.parse()).collect();
    let [Ok(seed), Ok(size)] = numbers[..] else { return Err("usage: SEED SIZE") };
    print!("{}", generate(seed, size));
    Ok(())
}
