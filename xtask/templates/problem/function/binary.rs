//! The idea in a sentence or two, then what it costs in time and space.

/// The function that the judge calls. Give it the statement's arguments, in their order.
fn solution() -> i64 {
    unimplemented!("the solver is not written yet")
}

fn main() -> std::process::ExitCode {
    grid_utils::run_solution!(solution, "PACKAGE_NAME.rs")
}
