//! Grids, moves and input for judge problems. Rows come first, and ranges are half-open.

mod cell_set;
mod clamped_walk;
mod counters;
mod die;
mod dir;
mod distances;
mod error;
mod flood;
mod gravity;
mod grid;
#[cfg(not(ONLINE_JUDGE))]
mod layout;
mod moves;
mod pos;
mod read_chars;
mod read_fast;
mod read_json;
mod read_numbers;
mod rect;
mod ring;
mod run;
mod scanner;
mod search;
mod shift;
mod sums;
#[cfg(not(ONLINE_JUDGE))]
pub mod trace;
mod trace_macro;
mod transform;

pub use cell_set::CellSet;
pub use clamped_walk::ClampedWalk;
pub use counters::Counters;
pub use die::Die;
pub use dir::{Dir, Numbering};
pub use distances::{Distances, Reached};
pub use error::ParseError;
pub use gravity::Matter;
pub use grid::Grid;
pub use pos::Pos;
pub use rect::Rect;
pub use run::{parse_all, run, try_run};
pub use scanner::Scanner;
pub use sums::{Differences, PrefixSums};
pub use transform::Transform;
