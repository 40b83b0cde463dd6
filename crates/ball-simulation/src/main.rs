//! Prints the answer.

fn main() -> std::process::ExitCode {
    grid_utils::run(ball_simulation::parse, ball_simulation::solve)
}
