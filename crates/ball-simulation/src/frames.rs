//! What a trace shows: the cells from which the queries undone so far lead to the target.

use std::ops::Range;

use grid_utils::trace::{self, Picture};
use grid_utils::{Pos, Rect};

pub(crate) fn label(command: i32, dx: i32) -> String {
    format!("before {} {dx}", ['←', '→', '↑', '↓'][command as usize])
}

pub(crate) fn picture(n: i64, m: i64, rows: &Range<i64>, cols: &Range<i64>) -> impl Picture {
    let cells = Rect { start: Pos::new(rows.start, cols.start), end: Pos::new(rows.end, cols.end) };
    trace::region(Rect::new(n, m), cells)
}

pub(crate) fn note(rows: &Range<i64>, cols: &Range<i64>) -> String {
    if rows.is_empty() || cols.is_empty() {
        return "no cell leads to the target".into();
    }
    let (last_row, last_col) = (rows.end - 1, cols.end - 1);
    format!("rows {} to {last_row} and columns {} to {last_col}", rows.start, cols.start)
}
