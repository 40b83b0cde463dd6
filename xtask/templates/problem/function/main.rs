//! Calls `solution` with the arguments on standard input, and prints its result.

fn main() -> std::process::ExitCode {
    grid_utils::run_solution!(CRATE_NAME::solution)
}
