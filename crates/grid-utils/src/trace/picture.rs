//! What a frame can show and mark.

use std::{borrow::Borrow, fmt::Display};

use crate::{CellSet, Counters, Distances, Grid, Pos, Rect};

/// A value that draws itself in a [`trace!`](crate::trace!): a `Grid` or a list of values that can
/// be displayed, a `CellSet`, `Counters`, `Distances`, [`cells`] or a [`region`].
///
/// ```
/// use grid_utils::{Grid, Pos, Rect, trace::Picture};
/// assert_eq!(Grid::from_rows([[4, 5]]).text(Rect::at(Pos::new(0, 1), 1, 1)), "5");
/// ```
pub trait Picture {
    /// The cells that there are.
    fn extent(&self) -> Rect;
    /// What to show for `block`, which is one cell unless the picture is drawn to scale.
    fn text(&self, block: Rect) -> String;
}

impl<P: Picture + ?Sized> Picture for &P {
    fn extent(&self) -> Rect {
        (**self).extent()
    }

    fn text(&self, block: Rect) -> String {
        (**self).text(block)
    }
}

impl<P: Picture + ?Sized> Picture for &mut P {
    fn extent(&self) -> Rect {
        (**self).extent()
    }

    fn text(&self, block: Rect) -> String {
        (**self).text(block)
    }
}

impl<T: Display> Picture for Grid<T> {
    fn extent(&self) -> Rect {
        self.bounds()
    }

    fn text(&self, block: Rect) -> String {
        self[sample(self.bounds(), block)].to_string()
    }
}

impl Picture for CellSet {
    fn extent(&self) -> Rect {
        self.bounds()
    }

    fn text(&self, block: Rect) -> String {
        String::from(if self.contains(sample(self.bounds(), block)) { "#" } else { "." })
    }
}

impl Picture for Counters {
    fn extent(&self) -> Rect {
        self.bounds()
    }

    fn text(&self, block: Rect) -> String {
        self.value(sample(self.bounds(), block)).to_string()
    }
}

impl Picture for Distances {
    fn extent(&self) -> Rect {
        self.bounds
    }

    fn text(&self, block: Rect) -> String {
        self.to(sample(self.bounds, block)).map_or(".".into(), |distance| distance.to_string())
    }
}

/// The cell that stands for a block: its first, or its last at a far edge, so that borders show.
fn sample(bounds: Rect, block: Rect) -> Pos {
    let pick = |start, end, edge| if end == edge { end - 1 } else { start };
    Pos::new(
        pick(block.start.row, block.end.row, bounds.end.row),
        pick(block.start.col, block.end.col, bounds.end.col),
    )
}

struct Drawn<F> {
    bounds: Rect,
    text: F,
}

impl<F: Fn(Rect) -> String> Picture for Drawn<F> {
    fn extent(&self) -> Rect {
        self.bounds
    }

    fn text(&self, block: Rect) -> String {
        (self.text)(block)
    }
}

/// A picture of cells that no grid holds. `value` is asked only for those that are drawn.
///
/// ```
/// use grid_utils::{Rect, trace};
/// trace!("times table", trace::cells(Rect::new(9, 9), |pos| pos.row * pos.col));
/// ```
pub fn cells<T: Display>(bounds: Rect, value: impl Fn(Pos) -> T) -> impl Picture {
    Drawn { bounds, text: move |block| value(sample(bounds, block)).to_string() }
}

/// A picture of one rectangle: `#` inside and `.` outside. Drawn to scale, a block that is partly
/// inside shows `+`, so the rectangle stays visible however small it is.
///
/// ```
/// use grid_utils::{Rect, trace};
/// trace!("a corner", trace::region(Rect::new(1_000_000, 1_000_000), Rect::new(1, 1)));
/// ```
pub fn region(bounds: Rect, inside: Rect) -> impl Picture {
    let text = move |block: Rect| {
        let shared = block.overlap(inside);
        let partly = if shared.is_empty() { "." } else { "+" };
        String::from(if shared == block { "#" } else { partly })
    };
    Drawn { bounds, text }
}

/// What [`trace!`](crate::trace!) can mark: a `Pos`, a `Rect`, a `&CellSet`, a `&Grid<bool>`, or
/// any collection or iterator of positions. Marks outside the picture are left out.
///
/// ```
/// use grid_utils::{Dir, Grid, Pos, trace};
/// let grid = Grid::from_rows([[1, 2], [3, 4]]);
/// trace!("one", grid, marks = Pos::ORIGIN);
/// trace!("some", grid, marks = grid.bounds().neighbours(Pos::ORIGIN, Dir::SIDES));
/// ```
pub trait Marks {
    /// Calls `mark` with each marked block.
    fn for_each_block(self, mark: impl FnMut(Rect));
}

/// The marks for these indices of a list, which is drawn as one row.
///
/// ```
/// use grid_utils::trace;
/// let (heights, low, high) = ([3, 1, 4, 1, 5], 1, 3);
/// trace!("window", heights, marks = trace::list_marks(low..=high));
/// ```
pub fn list_marks(indices: impl IntoIterator<Item = impl TryInto<i64>>) -> impl Marks {
    indices.into_iter().filter_map(|index| Some(Pos::new(0, index.try_into().ok()?)))
}

impl Marks for Rect {
    fn for_each_block(self, mut mark: impl FnMut(Rect)) {
        mark(self);
    }
}

impl Marks for Pos {
    fn for_each_block(self, mut mark: impl FnMut(Rect)) {
        mark(Rect::at(self, 1, 1));
    }
}

impl Marks for &CellSet {
    fn for_each_block(self, mark: impl FnMut(Rect)) {
        self.positions().for_each_block(mark);
    }
}

impl Marks for &Grid<bool> {
    fn for_each_block(self, mark: impl FnMut(Rect)) {
        self.bounds().positions().filter(|&pos| self[pos]).for_each_block(mark);
    }
}

impl<I: IntoIterator> Marks for I
where
    I::Item: Borrow<Pos>,
{
    fn for_each_block(self, mut mark: impl FnMut(Rect)) {
        self.into_iter().for_each(|pos| mark(Rect::at(*pos.borrow(), 1, 1)));
    }
}
