//! Pictures of a solver's steps, recorded by [`trace!`](crate::trace!). Local builds only.
//!
//! # The file
//! When the environment variable `GRID_TRACE` names a file, each frame is appended to it at once,
//! as one JSON object on one line. Every field is always there:
//!
//! | field | value |
//! | --- | --- |
//! | `label`, `note` | Text. The note may be empty. |
//! | `rows`, `cols` | The true size of the grid. |
//! | `cells` | The picture: an array of rows, each an array of strings. It may be empty. |
//! | `marks` | `[row, column]` of each marked cell, as indices into `cells`, in reading order. |
//! | `walls_right`, `walls_below` | Likewise, each cell that has a wall between it and the next cell to the right, or below. |
//! | `row_edges`, `col_edges` | Row `i` of `cells` stands for the true rows from `row_edges[i]` up to but not including `row_edges[i + 1]`; columns likewise. They count `0, 1, 2…` unless the grid is drawn to scale. |
//! | `cut` | True for a last frame with no cells, whose note says which limit ended the trace. |
//!
//! ```json
//! {"label":"year 1","note":"","rows":1,"cols":2,"cells":[["4","0"]],"marks":[[0,1]],"walls_right":[],"walls_below":[],"row_edges":[0,1],"col_edges":[0,1,2],"cut":false}
//! ```
//!
//! `docs/reference/trace.md` says when a picture is drawn to scale, and where a trace is cut.

mod frame;
mod limits;
mod picture;
mod recorder;
mod subject;

#[doc(hidden)]
pub use frame::Frame;
pub use picture::{cells, list_marks, region, Marks, Picture};
pub use recorder::is_on;

/// What `trace!` expands to; not for direct use.
#[doc(hidden)]
pub mod __private {
    pub use super::subject::{AsDebugged, AsDebuggedRows, AsDisplayedRows, AsPicture, Subject};
}
