//! Reads standard input and prints the answer.

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let input = CRATE_NAME::parse(&text);
    println!("{}", CRATE_NAME::solve(&input));
    Ok(())
}
