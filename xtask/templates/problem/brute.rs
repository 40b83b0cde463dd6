//! The problem solved the plain way, sharing no code with the solver.

/// The answer for a well-formed input.
pub fn answer(_text: &str) -> i64 {
    unimplemented!("the brute force is not written yet")
}

fn main() -> std::io::Result<()> {
    println!("{}", answer(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}
