//! What the input makers share. They are built with bare `rustc`, so they use std alone.

/// The same numbers on every run and every machine.
pub struct Random(u64);

impl Random {
    pub fn new() -> Self {
        Self(1)
    }

    /// A number in `0..limit`, from the high bits of a linear congruential generator.
    pub fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((self.0 >> 32) * limit) >> 32
    }
}

/// The program's arguments, which are `N` sizes.
pub fn sizes<const N: usize>() -> [u64; N] {
    let sizes: Vec<u64> = std::env::args().skip(1).map(|size| size.parse().unwrap()).collect();
    sizes.try_into().expect("one argument for each size")
}
