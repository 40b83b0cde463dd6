//! What a trace shows: the starts whose ball is on the target after the queries so far.

use grid_utils::trace::{self, Picture};
use grid_utils::{ClampedWalk, Dir, Pos};

/// Counts the queries that were traced.
pub struct Labels(pub usize);

impl Labels {
    pub fn for_query(&mut self, dir: Dir, dx: i64) -> String {
        self.0 += 1;
        format!("query {}: {} {dx}", self.0, dir.arrow())
    }
}

pub fn picture(walk: &ClampedWalk, target: Pos) -> impl Picture + '_ {
    trace::region(walk.bounds(), walk.starts_for(target))
}

pub fn note(walk: &ClampedWalk, target: Pos) -> String {
    let starts = walk.starts_for(target);
    let (first, last) = (starts.start, starts.end + Dir::UpLeft);
    match starts.area() {
        0 => "no start is on the target now".into(),
        count => format!(
            "starts that are on the target now: {count}, in rows {} to {} and columns {} to {}",
            first.row, last.row, first.col, last.col
        ),
    }
}
