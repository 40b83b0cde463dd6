//! Argument `QUERIES`: one ball's walk that stays clear of the walls and ends in the first corner.
//! That ball reaches the target, so the interval of starts is never empty and nothing stops early.

use std::io::{stdout, BufWriter, Result, Write};

#[path = "../random.rs"]
mod random;

const SIDE: u64 = 1_000_000_000;

fn main() -> Result<()> {
    let [queries] = random::sizes();
    let mut random = random::Random::new();
    let mut out = BufWriter::new(stdout().lock());
    writeln!(out, "{SIDE} {SIDE} 0 0 {queries}")?;
    let mut ball = [SIDE / 2; 2];
    for _ in 2..queries {
        let axis = random.below(2) as usize;
        let (from, to) = (ball[axis], SIDE / 10 + random.below(SIDE / 10 * 8));
        writeln!(out, "{} {}", 2 * axis + usize::from(to > from), from.abs_diff(to))?;
        ball[axis] = to;
    }
    writeln!(out, "0 {}\n2 {}", ball[0], ball[1])?;
    out.flush()
}
