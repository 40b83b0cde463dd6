//! A+B, read by type alone.

fn main() -> std::process::ExitCode {
    grid_utils::run(|s| s.read::<(i64, i64)>(), |(a, b)| a + b)
}
