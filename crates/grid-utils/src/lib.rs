//! Grids, moves, searches and input for judge problems.
//!
//! ```
//! use grid_utils::{Dir, Pos, Rect, Scanner};
//! // Rows come first, positions count from 0, and rectangles are half-open.
//! let (bounds, mut scanner) = (Rect::new(2, 3), Scanner::new(".#.\n...".as_bytes()));
//! let open = scanner.char_grid(bounds, "`.` or `#`", |c| ".#".contains(c).then_some(c == '.'))?;
//! let distances = bounds.bfs([Pos::ORIGIN], Dir::SIDES, |_, to| open[to]);
//! assert_eq!(distances.to(Pos::new(0, 2)), Some(4));
//! # Ok::<(), grid_utils::ParseError>(())
//! ```

#![cfg_attr(not(ONLINE_JUDGE), warn(missing_docs))]

#[macro_use]
mod seam;

pub mod answer;
mod cell_set;
pub mod choices;
mod clamped_walk;
mod dialogue;
mod die;
mod dir;
mod distances;
pub mod entry;
mod flood;
pub mod function;
mod gravity;
mod grid;
pub mod groups;
mod moves;
mod pos;
pub mod reading;
mod rect;
mod ring;
mod scanner;
mod search;
mod shift;
pub mod states;
mod sums;
#[cfg(not(ONLINE_JUDGE))]
pub mod trace;
mod trace_macro;
mod transform;

pub use cell_set::{CellSet, Counters};
pub use clamped_walk::ClampedWalk;
pub use dialogue::Dialogue;
pub use die::Die;
pub use dir::{Dir, Numbering};
pub use distances::{Distances, Reached};
pub use entry::{parse_all, run, try_run};
pub use gravity::Matter;
pub use grid::Grid;
pub use pos::Pos;
pub use rect::Rect;
pub use scanner::{ParseError, Scanner};
pub use sums::{Differences, PrefixSums};
pub use transform::Transform;
