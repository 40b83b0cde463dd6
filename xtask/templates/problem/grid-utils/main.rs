//! Reads standard input and prints the answer.

fn main() -> std::process::ExitCode {
    grid_utils::run(CRATE_NAME::parse, CRATE_NAME::solve)
}
