//! What a trace shows: the starts whose ball is on the target after the queries so far.

use grid_utils::{trace, ClampedWalk, Dir, Pos, Rect};

use crate::Query;

/// Records a frame at the start, and one after each query.
pub(crate) struct Frames {
    target: Pos,
    queries: usize,
}

impl Frames {
    pub fn start(walk: &ClampedWalk, target: Pos) -> Self {
        let frames = Self { target, queries: 0 };
        frames.record(walk, || "no query yet".into());
        frames
    }

    #[inline]
    pub fn after_query(&mut self, walk: &ClampedWalk, Query { dir, distance }: Query) {
        self.queries += 1;
        self.record(walk, || format!("query {}: {dir} {distance}", self.queries));
    }

    #[inline]
    fn record(&self, walk: &ClampedWalk, label: impl FnOnce() -> String) {
        let starts = || walk.starts_for(self.target);
        trace!(
            label(),
            trace::region(walk.bounds(), starts()),
            marks = self.target,
            note = describe(starts())
        );
    }
}

fn describe(starts: Rect) -> String {
    let (first, last) = (starts.start, starts.end + Dir::UpLeft);
    match starts.area() {
        0 => "no start is on the target now".into(),
        count => format!(
            "starts that are on the target now: {count}, in rows {} to {} and columns {} to {}",
            first.row, last.row, first.col, last.col
        ),
    }
}
