//! Prints the answer.

fn main() -> std::process::ExitCode {
    grid_utils::run(tree_tycoon::parse, tree_tycoon::solve)
}
