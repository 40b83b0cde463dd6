//! One frame: a picture at a size that can be shown, and its line of JSON.

use std::borrow::Borrow;
use std::ops::Range;

use super::limits::{BANDS, LONGEST_EXACT_SIDE, LONGEST_VALUE, MOST_EXACT_CELLS};
use super::{Marks, Picture};
use crate::{Dir, Grid, Pos, Rect, Walls};

/// What `trace!` expands to; not for direct use.
#[doc(hidden)]
pub struct Frame {
    label: String,
    note: String,
    rows: Bands,
    cols: Bands,
    cells: Grid<String>,
    marked: Grid<bool>,
    /// The drawn cells that have a wall on their right, and those that have one below.
    walls_right: Vec<Pos>,
    walls_below: Vec<Pos>,
    cut: bool,
}

#[doc(hidden)]
impl Frame {
    pub fn new(label: String, picture: &dyn Picture) -> Self {
        let bounds = picture.extent();
        let is_small =
            bounds.rows().max(1).saturating_mul(bounds.cols().max(1)) <= MOST_EXACT_CELLS;
        let bands = |start, length| {
            let is_exact = is_small || length <= LONGEST_EXACT_SIDE;
            Bands::new(start, length, if is_exact { length } else { BANDS })
        };
        let rows = bands(bounds.start.row, bounds.rows());
        let cols = bands(bounds.start.col, bounds.cols());
        let drawn = Rect::new(rows.count(), cols.count());
        let cells = Grid::from_fn(drawn, |Pos { row, col }| {
            let corner = |past| Pos::new(rows.edge(row + past), cols.edge(col + past));
            clipped(picture.text(Rect { start: corner(0), end: corner(1) }))
        });
        let marked = Grid::new(drawn, false);
        let (note, walls_right, walls_below) = Default::default();
        Self { label, note, rows, cols, cells, marked, walls_right, walls_below, cut: false }
    }

    /// The last frame of a trace that reached a limit.
    pub(super) fn cut(reason: String) -> Self {
        let nothing = Grid::new(Rect::new(0, 0), "");
        Self { cut: true, ..Self::new("the trace is cut here".into(), &nothing).note(reason) }
    }

    pub fn marks(mut self, marks: impl Marks) -> Self {
        marks.for_each_block(|Rect { start, end }| {
            for row in self.rows.touching(start.row..end.row) {
                for col in self.cols.touching(start.col..end.col) {
                    self.marked[Pos::new(row, col)] = true;
                }
            }
        });
        self
    }

    /// Adds the walls between drawn cells, unless the picture is drawn to scale.
    pub fn walls(self, walls: impl Borrow<Walls>) -> Self {
        if self.is_to_scale() {
            return self;
        }
        let (walls, drawn) = (walls.borrow(), self.cells.bounds());
        let corner = Pos::new(self.rows.edge(0), self.cols.edge(0));
        let cells_with_a_wall = |side| {
            let is_walled = |pos| walls.bounds().contains(pos) && walls.has(pos, side);
            drawn
                .positions()
                .filter(|&pos| drawn.contains(pos + side) && is_walled(corner + pos))
                .collect()
        };
        Self {
            walls_right: cells_with_a_wall(Dir::Right),
            walls_below: cells_with_a_wall(Dir::Down),
            ..self
        }
    }

    fn is_to_scale(&self) -> bool {
        (self.rows.length(), self.cols.length()) != (self.rows.count(), self.cols.count())
    }

    pub fn note(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub(super) fn drawn_cells(&self) -> i64 {
        self.cells.bounds().area()
    }

    pub(super) fn json_line(&self) -> String {
        let (rows, cols) = (self.rows.length(), self.cols.length());
        let mut note = self.note.clone();
        if self.is_to_scale() {
            let gap = if note.is_empty() { "" } else { " " };
            let (down, across) = (self.rows.count(), self.cols.count());
            note += &format!("{gap}({rows}×{cols} cells, drawn to scale as {down}×{across})");
        }
        let row = |row| array(self.cells.row(row).iter().map(|text| quoted(text)));
        let places =
            |cells: &[Pos]| array(cells.iter().map(|pos| format!("[{},{}]", pos.row, pos.col)));
        format!(
            "{{\"label\":{},\"note\":{},\"rows\":{rows},\"cols\":{cols},\"cells\":{},\"marks\":{},\
             \"walls_right\":{},\"walls_below\":{},\"row_edges\":{},\"col_edges\":{},\"cut\":{}}}\n",
            quoted(&self.label),
            quoted(&note),
            array((0..self.rows.count()).map(row)),
            places(&self.marked.find_all(|&marked| marked)),
            places(&self.walls_right),
            places(&self.walls_below),
            array(self.rows.edges.iter().map(i64::to_string)),
            array(self.cols.edges.iter().map(i64::to_string)),
            self.cut,
        )
    }
}

/// How one axis is drawn: band `i` stands for the cells `edges[i]..edges[i + 1]`.
struct Bands {
    edges: Vec<i64>,
}

impl Bands {
    /// Cuts the `length` cells from `start` on into `count` bands of nearly the same size.
    fn new(start: i64, length: i64, count: i64) -> Self {
        let edge = |band| i128::from(length) * i128::from(band) / i128::from(count.max(1));
        Self { edges: (0..=count).map(|band| start + edge(band) as i64).collect() }
    }

    fn count(&self) -> i64 {
        self.edges.len() as i64 - 1
    }

    fn length(&self) -> i64 {
        self.edge(self.count()) - self.edge(0)
    }

    fn edge(&self, band: i64) -> i64 {
        self.edges[band as usize]
    }

    /// The bands that hold any of `cells`.
    fn touching(&self, cells: Range<i64>) -> Range<i64> {
        if cells.is_empty() {
            return 0..0;
        }
        let first = self.edges[1..].partition_point(|&end| end <= cells.start);
        let past = self.edges.partition_point(|&start| start < cells.end);
        first as i64..(past as i64).min(self.count())
    }
}

fn clipped(text: String) -> String {
    if text.chars().count() <= LONGEST_VALUE {
        return text;
    }
    text.chars().take(LONGEST_VALUE - 1).chain(['…']).collect()
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => json.extend(['\\', c]),
            '\0'..='\x1f' => json += &format!("\\u{:04x}", u32::from(c)),
            _ => json.push(c),
        }
    }
    json + "\""
}

#[cfg(test)]
mod tests {
    use serde_json::{json, Value};

    use super::*;
    use crate::trace::{cells, list_marks, region};
    use crate::Dir;

    fn parsed(frame: Frame) -> Value {
        let line = frame.json_line();
        assert_eq!(line.find('\n'), Some(line.len() - 1));
        serde_json::from_str(&line).unwrap()
    }

    #[test]
    fn text_stays_text() {
        let nasty = "\"\\\n\0</script>한";
        let grid = Grid::from_rows([[nasty.into(), "x".repeat(25)]]);
        let frame = Frame::new(nasty.into(), &grid).marks([Pos::new(0, 1), Pos::new(0, 2)]);
        let expected = json!({
            "label": nasty, "note": nasty, "rows": 1, "cols": 2,
            "cells": [[nasty, "x".repeat(23) + "…"]], "marks": [[0, 1]],
            "walls_right": [], "walls_below": [],
            "row_edges": [0, 1], "col_edges": [0, 1, 2], "cut": false,
        });
        assert_eq!(parsed(frame.note(nasty.into())), expected);
    }

    #[test]
    fn a_long_side_is_drawn_in_bands_that_show_both_borders() {
        let picture = cells(Rect::new(100, 400), |pos| pos.col);
        let frame =
            parsed(Frame::new(String::new(), &picture).marks(Rect::at(Pos::new(99, 19), 5, 2)));
        assert_eq!(frame["cells"].as_array().unwrap().len(), 100);
        assert_eq!([0, 1, 39].map(|band| &frame["cells"][0][band]), ["0", "10", "399"]);
        assert_eq!(frame["marks"], json!([[99, 1], [99, 2]]));
        assert_eq!(frame["note"], "(100×400 cells, drawn to scale as 100×40)");
    }

    #[test]
    fn walls_are_listed_once_and_only_between_drawn_cells() {
        let mut walls = Walls::new(Rect::new(3, 3));
        for side in Dir::SIDES {
            walls.add(Pos::new(1, 2), side);
        }
        let part = cells(Rect::at(Pos::new(1, 1), 2, 4), |_| 0);
        let frame = parsed(Frame::new(String::new(), &part).walls(&walls));
        assert_eq!(frame["walls_right"], json!([[0, 0], [0, 1]]));
        assert_eq!(frame["walls_below"], json!([[0, 1]]));
    }

    /// The cells that `trace!` would draw.
    macro_rules! drawn {
        ($picture:expr) => {
            parsed(crate::trace!(@frame String::new(), $picture))["cells"].take()
        };
    }

    #[derive(Clone, Debug)]
    enum Tile {
        Wall,
        Key(u8),
    }

    #[test]
    fn values_are_displayed_if_they_can_be_and_debugged_otherwise() {
        assert_eq!(drawn!(Grid::from_rows([['a']])), json!([["a"]]));
        assert_eq!(drawn!(['a', 'b']), json!([["a", "b"]]));
        assert_eq!(drawn!(vec![vec!['a', 'b'], vec!['c']]), json!([["a", "b"], ["c", ""]]));
        let mut tiles = vec![Tile::Wall, Tile::Key(1)];
        let row = json!([["Wall", "Key(1)"]]);
        assert!(matches!(tiles[1], Tile::Key(1)));
        assert_eq!(drawn!(tiles), row);
        assert_eq!(drawn!(tiles[..]), row);
        assert_eq!(drawn!(&mut &tiles[..]), row);
        assert_eq!(drawn!([&tiles]), row);
        assert_eq!(drawn!(&&Grid::from_rows([tiles.clone()])), row);
        assert_eq!(drawn!(std::collections::VecDeque::from(tiles.split_off(0))), row);
        assert_eq!(drawn!(tiles), json!([[]]));
        assert_eq!(drawn!(Grid::from_rows([[vec![1], vec![]]])), json!([["[1]", "[]"]]));
    }

    #[test]
    fn distances_show_what_was_not_reached() {
        let start = Pos::new(5, 5);
        let distances = Rect::at(start, 1, 3).bfs([start], Dir::SIDES, |_, to| to.col < 7);
        assert_eq!(drawn!(distances), json!([["0", "1", "."]]));
    }

    #[test]
    fn a_list_shows_each_value_until_it_is_as_large_as_the_largest_grid() {
        let list: Vec<String> = (0..=MOST_EXACT_CELLS).map(|value| value.to_string()).collect();
        assert_eq!(drawn!(list[1..]), json!([list[1..]]));
        assert_eq!(drawn!(list)[0].as_array().unwrap().len() as i64, BANDS);
        let frame = Frame::new(String::new(), &&list[..300]).marks(list_marks([7, 299, 300]));
        assert_eq!(parsed(frame)["marks"], json!([[0, 7], [0, 299]]));
    }

    #[test]
    fn empty_and_huge_pictures_are_drawn() {
        for side in [0, i64::MAX] {
            let bounds = Rect::new(side, side);
            let frame = parsed(Frame::new(String::new(), &region(bounds, bounds)).marks(bounds));
            assert_eq!(frame["marks"].as_array().unwrap().len() as i64, side.min(BANDS).pow(2));
        }
    }

    #[test]
    fn nothing_is_evaluated_while_tracing_is_off() {
        let mut evaluated = 0;
        let mut count = || {
            evaluated += 1;
            Rect::new(1, 1)
        };
        crate::trace!(
            count().area(),
            region(count(), count()),
            marks = count(),
            note = count().area()
        );
        assert_eq!(evaluated, if crate::trace::is_on() { 5 } else { 0 });
    }
}
