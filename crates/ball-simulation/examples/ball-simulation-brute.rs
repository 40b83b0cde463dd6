//! ball-simulation by rolling a ball from every cell, sharing no code with the solver.

/// The answer for a valid input in the form with a count.
pub fn answer(text: &str) -> usize {
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [n, m, x, y, _count, ref queries @ ..] = numbers[..] else { panic!("too few numbers") };
    let roll = |(row, col): (i64, i64), query: &[i64]| match query[0] {
        0 => (row, (col - query[1]).max(0)),
        1 => (row, (col + query[1]).min(m - 1)),
        2 => ((row - query[1]).max(0), col),
        _ => ((row + query[1]).min(n - 1), col),
    };
    (0..n * m).filter(|cell| queries.chunks(2).fold((cell / m, cell % m), roll) == (x, y)).count()
}

fn main() -> std::io::Result<()> {
    println!("{}", answer(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}
