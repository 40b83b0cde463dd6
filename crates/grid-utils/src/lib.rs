//! Grids, moves and input for judge problems. Rows come first, and ranges are half-open.

mod dir;
mod error;
mod grid;
#[cfg(not(ONLINE_JUDGE))]
mod layout;
mod moves;
mod pos;
mod read;
mod rect;
mod ring;
mod run;
mod scanner;
#[cfg(not(ONLINE_JUDGE))]
pub mod trace;
mod trace_macro;

pub use dir::{Dir, Numbering};
pub use error::ParseError;
pub use grid::Grid;
pub use pos::Pos;
pub use rect::Rect;
pub use run::{parse_all, run, try_run};
pub use scanner::Scanner;
