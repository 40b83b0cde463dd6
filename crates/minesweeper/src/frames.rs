//! What a trace shows: the board as the ring is decided, cell after cell.

use grid_utils::trace::{self, Picture};
use grid_utils::Pos;

use crate::{Deduction, Input, Ring};

/// Records what the clue at `pos` has just decided, or that it cannot be met.
pub(crate) fn after_clue(input: &Input, ring: &Ring, pos: Pos, deduction: Deduction) {
    let decided = ring.has_mine.len();
    match deduction {
        Deduction::AlreadyMet => {}
        Deduction::Decides { has_mine } => grid_utils::trace!(
            format!("ring cell {decided}: {}", if has_mine { "a mine" } else { "no mine" }),
            picture(input, ring),
            marks = ring.closed.ring().nth(decided - 1).into_iter().chain([pos]),
            note = clue_at(input, pos).map_or(String::new(), |clue| {
                let known = clue - u32::from(has_mine);
                format!("the clue {clue} already touches {known} of its mines")
            }),
        ),
        Deduction::Impossible => {
            grid_utils::trace!("this clue cannot be met", picture(input, ring), marks = pos);
        }
    }
}

/// Records the two parts of the answer.
pub(crate) fn at_the_end(input: &Input, ring: &Ring) {
    grid_utils::trace!(
        "the cells further in can all be mines",
        picture(input, ring),
        marks = ring.further_in(),
        note = format!("{} in the ring and {} further in", ring.mines(), ring.further_in().area()),
    );
}

/// The board so far: `*` is a mine, `.` is none, and `#` is not decided.
fn picture<'a>(input: &'a Input, ring: &'a Ring) -> impl Picture + 'a {
    trace::cells(input.board, move |pos| match (clue_at(input, pos), ring.decided(pos)) {
        (Some(clue), _) => clue.to_string(),
        (None, Some(true)) => "*".into(),
        (None, Some(false)) => ".".into(),
        (None, None) => "#".into(),
    })
}

fn clue_at(input: &Input, pos: Pos) -> Option<u32> {
    Some(input.clues[input.board.ring_index(pos)?])
}
