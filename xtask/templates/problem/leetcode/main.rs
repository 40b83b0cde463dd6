//! Stands in for LeetCode: it calls `solution.rs` with a case from standard input, and prints the
//! result. Nothing in this file is submitted.

// LeetCode takes `unsafe`, whatever the lints of this workspace say.
#![allow(unsafe_code)]

include!("solution.rs");

// xtask writes what stands between these braces, whenever it builds the solution.
grid_utils::leetcode_main! {}
