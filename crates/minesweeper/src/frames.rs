//! What a trace shows: the board as the ring is decided, cell after cell.

use std::collections::HashMap;

use grid_utils::trace::{self, Picture};
use grid_utils::{Pos, Rect};

use crate::{Clue, Input};

type Ring = HashMap<Pos, bool>;

/// Records that `clue` has just decided `cell`.
pub(crate) fn decided(input: &Input, ring: &Ring, clue: Clue, cell: Pos) {
    grid_utils::trace!(
        format!("ring cell {}: {}", ring.len(), if ring[&cell] { "a mine" } else { "no mine" }),
        picture(input, ring),
        marks = [clue.pos, cell],
        note = format!(
            "the clue {} already touches {} of its mines",
            clue.mines,
            clue.mines - u32::from(ring[&cell])
        ),
    );
}

pub(crate) fn unmet(input: &Input, ring: &Ring, clue: Clue) {
    grid_utils::trace!("this clue cannot be met", picture(input, ring), marks = clue.pos);
}

/// Records the two parts of the answer.
pub(crate) fn at_the_end(input: &Input, ring: &Ring, in_ring: i64) {
    let further_in = Rect::new(input.size, input.size).shrunk(2);
    grid_utils::trace!(
        "the cells further in can all be mines",
        picture(input, ring),
        marks = further_in,
        note = format!("{in_ring} in the ring and {} further in", further_in.area()),
    );
}

/// The board so far: `*` is a mine, `.` is none, and `#` is not decided.
fn picture<'a>(input: &'a Input, ring: &'a Ring) -> impl Picture + 'a {
    trace::cells(Rect::new(input.size, input.size), move |pos| {
        let clue = input.clues.binary_search_by_key(&pos, |clue| clue.pos);
        match (clue, ring.get(&pos)) {
            (Ok(index), _) => input.clues[index].mines.to_string(),
            (_, Some(true)) => "*".into(),
            (_, Some(false)) => ".".into(),
            (_, None) => "#".into(),
        }
    })
}
