//! The streams under the name that solvers use with `cfg(JS_JUDGE)`. This crate's `std` is
//! `judge_std`, so they are the same as everyone's.

pub use std::io::{stderr, stdin, stdout};
