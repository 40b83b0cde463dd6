//! The idea in a sentence or two, then what it costs in time and space.

fn solve(_text: &str) -> i64 {
    // let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    unimplemented!("the solver is not written yet")
}

fn main() -> std::io::Result<()> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}
