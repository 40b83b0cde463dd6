//! Prints the answer.

fn main() -> std::process::ExitCode {
    grid_utils::try_run(minesweeper::parse, minesweeper::solve)
}
