//! Grids, moves and input for judge problems.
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

mod cell_set;
mod clamped_walk;
mod die;
mod dir;
mod distances;
mod flood;
mod gravity;
mod grid;
mod moves;
mod pos;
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

pub use {
    cell_set::{counters::Counters, CellSet},
    clamped_walk::ClampedWalk,
    die::Die,
    dir::{Dir, Numbering},
    distances::{Distances, Reached},
    gravity::Matter,
    grid::Grid,
    pos::Pos,
    rect::Rect,
    run::{parse_all, run, try_run},
    scanner::{ParseError, Scanner},
    sums::{Differences, PrefixSums},
    transform::Transform,
};
