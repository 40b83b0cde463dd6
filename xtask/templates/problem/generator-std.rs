//! `PACKAGE_NAME-generator SEED SIZE` prints a random input that grows with SIZE.

use std::collections::hash_map::DefaultHasher;
use std::hash::Hasher;
use std::ops::RangeInclusive;

/// A count of up to `size`, and that many digits: change it to the statement's form.
pub fn generate(seed: u64, size: u64) -> String {
    let mut hasher = DefaultHasher::new();
    // A hash of ever more copies of the seed is random enough.
    let mut random = |range: RangeInclusive<u64>| {
        hasher.write_u64(seed);
        range.start() + hasher.finish() % (range.end() - range.start() + 1)
    };
    let n = random(1..=size.max(1));
    let digits: Vec<_> = (0..n).map(|_| random(0..=9).to_string()).collect();
    format!("{n}\n{}\n", digits.join(" "))
}

fn main() -> Result<(), &'static str> {
    let numbers: Vec<_> = std::env::args().skip(1).map(|argument| argument.parse()).collect();
    let [Ok(seed), Ok(size)] = numbers[..] else { return Err("usage: SEED SIZE") };
    print!("{}", generate(seed, size));
    Ok(())
}
