//! Stands in for LeetCode: it calls `solution.rs` with a case from standard input, and prints the
//! result. Nothing in this file is submitted.

include!("solution.rs");

// xtask writes what stands between these braces, whenever it builds the solution.
grid_utils::leetcode_main! {}
