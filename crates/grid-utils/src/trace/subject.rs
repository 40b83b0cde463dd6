//! How `trace!` decides the way to draw a value.
//!
//! One trait cannot say "`Display` if there is one, and `Debug` otherwise", but method lookup can.
//! The macro calls `(&&&&Subject(value)).trace_frame(label)`, and rustc takes the first of the
//! traits below that applies, starting with the one that is implemented on the most references.

use std::collections::VecDeque;
use std::fmt::{Debug, Display};

use super::{cells, Frame, Picture};
use crate::{Grid, Pos, Rect};

/// The value that a frame shows.
pub struct Subject<'a, T: ?Sized>(pub &'a T);

/// The first choice: the value draws itself.
pub trait AsPicture {
    /// Draws the value.
    fn trace_frame(&self, label: String) -> Frame;
}

impl<P: Picture + ?Sized> AsPicture for &&&Subject<'_, P> {
    fn trace_frame(&self, label: String) -> Frame {
        Frame::new(label, &self.0)
    }
}

/// The second choice: a list of lists, whose values can be displayed.
pub trait AsDisplayedRows {
    /// Draws the value.
    fn trace_frame(&self, label: String) -> Frame;
}

impl<L: List + ?Sized> AsDisplayedRows for &&Subject<'_, L>
where
    L::Item: List,
    <L::Item as List>::Item: Display,
{
    fn trace_frame(&self, label: String) -> Frame {
        rows_frame(label, self.0, |value| value.to_string())
    }
}

/// The third choice: a list of lists, whose values have only `Debug`.
pub trait AsDebuggedRows {
    /// Draws the value.
    fn trace_frame(&self, label: String) -> Frame;
}

impl<L: List + ?Sized> AsDebuggedRows for &Subject<'_, L>
where
    L::Item: List,
    <L::Item as List>::Item: Debug,
{
    fn trace_frame(&self, label: String) -> Frame {
        rows_frame(label, self.0, |value| format!("{value:?}"))
    }
}

/// The last choice: a grid or a list, whose values have only `Debug`.
pub trait AsDebugged {
    /// Draws the value.
    fn trace_frame(&self, label: String) -> Frame;
}

impl<D: DebugCells + ?Sized> AsDebugged for Subject<'_, D> {
    fn trace_frame(&self, label: String) -> Frame {
        Frame::new(label, &cells(self.0.bounds(), |pos| self.0.text(pos)))
    }
}

/// Draws a row for each inner list. Cells past the end of a short one are blank.
fn rows_frame<Row: List>(
    label: String,
    rows: &(impl List<Item = Row> + ?Sized),
    text: impl Fn(&Row::Item) -> String,
) -> Frame {
    let longest = (0..rows.length()).map(|row| rows.item(row).length()).max().unwrap_or(0);
    let cell = |Pos { row, col }| {
        let row = rows.item(row);
        if col < row.length() {
            text(row.item(col))
        } else {
            String::new()
        }
    };
    Frame::new(label, &cells(Rect::new(rows.length(), longest), cell))
}

/// Values that are numbered from 0.
pub trait List {
    type Item;
    fn length(&self) -> i64;
    fn item(&self, index: i64) -> &Self::Item;
}

/// Cells whose values are shown with `Debug`.
pub trait DebugCells {
    fn bounds(&self) -> Rect;
    fn text(&self, pos: Pos) -> String;
}

impl<T: Debug> DebugCells for Grid<T> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn text(&self, pos: Pos) -> String {
        format!("{:?}", self[pos])
    }
}

/// Makes a list a picture of one row.
macro_rules! list {
    ($list:ty $(, $length:ident)?) => {
        impl<T $(, const $length: usize)?> List for $list {
            type Item = T;

            fn length(&self) -> i64 {
                self.len() as i64
            }

            fn item(&self, index: i64) -> &T {
                &self[index as usize]
            }
        }

        impl<T: Display $(, const $length: usize)?> Picture for $list {
            fn extent(&self) -> Rect {
                Rect::new(1, self.length())
            }

            fn text(&self, block: Rect) -> String {
                cells(self.extent(), |pos| self.item(pos.col)).text(block)
            }
        }

        impl<T: Debug $(, const $length: usize)?> DebugCells for $list {
            fn bounds(&self) -> Rect {
                Rect::new(1, self.length())
            }

            fn text(&self, pos: Pos) -> String {
                format!("{:?}", self.item(pos.col))
            }
        }
    };
}

list!([T]);
list!([T; N], N);
list!(Vec<T>);
list!(VecDeque<T>);

/// Draws a reference as what it refers to.
macro_rules! reference {
    ($reference:ty) => {
        impl<T: List + ?Sized> List for $reference {
            type Item = T::Item;

            fn length(&self) -> i64 {
                T::length(self)
            }

            fn item(&self, index: i64) -> &T::Item {
                T::item(self, index)
            }
        }

        impl<T: DebugCells + ?Sized> DebugCells for $reference {
            fn bounds(&self) -> Rect {
                T::bounds(self)
            }

            fn text(&self, pos: Pos) -> String {
                T::text(self, pos)
            }
        }
    };
}

reference!(&T);
reference!(&mut T);
