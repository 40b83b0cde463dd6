//! A frame as text. Signs carry all of the meaning, and colour only repeats them.

use std::collections::HashSet;
use std::ops::Range;

use super::frame::Frame;
use super::signs::Signs;
use crate::ui::{Style, pad_left, printable, style, width_of};

/// The most characters that are shown of a label or a value. A note gets twice as many.
const LONGEST_TEXT: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// `[7]*`: marked, and changed.
    Roomy,
    /// One sign after each value, for a grid that would not fit otherwise.
    Tight,
}

struct Cell {
    text: String,
    is_marked: bool,
    is_changed: bool,
    has_wall_right: bool,
    has_wall_below: bool,
}

/// Draws the frames of one trace.
pub struct Pen {
    /// The columns that a grid should fit in.
    width: usize,
    signs: Signs,
}

/// How the cells of one frame are set out.
struct Layout {
    spacing: Spacing,
    value_width: usize,
    /// The room after each cell for a wall: 1 if the frame has any, and else 0.
    wall_width: usize,
    /// The width of the row numbers.
    margin: usize,
    /// A wider grid is drawn in several parts, one below the other.
    columns_per_part: usize,
}

impl Pen {
    pub fn new(frames: &[Frame], width: usize) -> Self {
        Self { width, signs: Signs::avoiding(frames) }
    }

    /// The label, the note and the grid.
    pub fn draw(&self, frame: &Frame, before: Option<&Frame>) -> String {
        let rows = cells(frame, before.filter(|before| before.has_shape_of(frame)));
        let columns = rows.first().map_or(0, Vec::len);
        let layout = self.layout(frame, &rows, columns);

        let label = style(printable(frame.label.as_bytes(), LONGEST_TEXT)).bold();
        let legend = style(layout.spacing.legend(&rows, self.signs)).dim();
        let mut lines = vec![format!("{label}{legend}")];
        if !frame.note.is_empty() {
            lines.push(format!("  {}", printable(frame.note.as_bytes(), 2 * LONGEST_TEXT)));
        }
        for first in (0..columns).step_by(layout.columns_per_part) {
            let part = first..columns.min(first + layout.columns_per_part);
            lines.extend(self.part(frame, &rows, part, &layout));
        }
        lines.join("\n") + "\n"
    }

    fn layout(&self, frame: &Frame, rows: &[Vec<Cell>], columns: usize) -> Layout {
        let widths = rows.iter().flatten().map(|cell| width_of(&cell.text));
        let value_width = widths.max().unwrap_or(0).max(1);
        let row_numbers = frame.row_edges.iter().take(rows.len());
        let margin = 2 + row_numbers.map(|number| number.to_string().len()).max().unwrap_or(0);
        let room = self.width.saturating_sub(margin + 1);
        let wall_width = usize::from(frame.has_walls());
        let fitting = |spacing: Spacing| room / (spacing.cell_width(value_width) + wall_width);
        let (spacing, columns_per_part) = if columns <= fitting(Spacing::Roomy) {
            (Spacing::Roomy, columns)
        } else if columns <= fitting(Spacing::Tight) {
            (Spacing::Tight, columns)
        } else if rows.len() == 1 {
            // A list has no shape to keep, so more lines cost nothing.
            (Spacing::Roomy, round_down(fitting(Spacing::Roomy)))
        } else {
            (Spacing::Tight, round_down(fitting(Spacing::Tight)))
        };
        Layout {
            spacing,
            value_width,
            wall_width,
            margin,
            columns_per_part: columns_per_part.max(1),
        }
    }

    /// The lines for these `columns`: their numbers, and then each row.
    fn part(
        &self,
        frame: &Frame,
        rows: &[Vec<Cell>],
        columns: Range<usize>,
        layout: &Layout,
    ) -> Vec<String> {
        let &Layout { spacing, value_width, wall_width, margin, .. } = layout;
        let mut lines =
            vec![style(ruler(&frame.col_edges[columns.clone()], layout)).dim().to_string()];
        for (row, number) in rows.iter().zip(&frame.row_edges) {
            let row = &row[columns.clone()];
            let with_wall = |cell: &Cell| {
                let wall = if cell.has_wall_right { "│" } else { " " };
                spacing.cell(cell, value_width, self.signs) + &wall.repeat(wall_width)
            };
            let number = style(format!("{number:>margin$}")).dim();
            lines.push(format!(
                "{number} {}",
                String::from_iter(row.iter().map(with_wall)).trim_end()
            ));
            if row.iter().any(|cell| cell.has_wall_below) {
                let below = |cell: &Cell| {
                    let wall = if cell.has_wall_below { "─" } else { " " };
                    wall.repeat(spacing.cell_width(value_width)) + " "
                };
                lines.push(format!(
                    "{:margin$} {}",
                    "",
                    String::from_iter(row.iter().map(below)).trim_end()
                ));
            }
        }
        lines
    }
}

/// Parts that start at multiples of ten or five are easier to find one's way in.
fn round_down(columns: usize) -> usize {
    [10, 5].into_iter().find(|&step| step <= columns).map_or(columns, |step| columns / step * step)
}

fn cells(frame: &Frame, before: Option<&Frame>) -> Vec<Vec<Cell>> {
    let [marks, walls_right, walls_below] =
        [&frame.marks, &frame.walls_right, &frame.walls_below].map(HashSet::<_>::from_iter);
    let cell = |row: usize, col: usize, text: &String| Cell {
        text: printable(text.as_bytes(), LONGEST_TEXT),
        is_marked: marks.contains(&[row, col]),
        is_changed: before.is_some_and(|before| before.cells[row][col] != *text),
        has_wall_right: walls_right.contains(&[row, col]),
        has_wall_below: walls_below.contains(&[row, col]),
    };
    let rows = frame.cells.iter().enumerate();
    rows.map(|(row, texts)| texts.iter().enumerate().map(|(col, t)| cell(row, col, t)).collect())
        .collect()
}

/// Column numbers, each ending above its column's values; as many as there is room for.
fn ruler(numbers: &[i64], layout: &Layout) -> String {
    let &Layout { spacing, value_width, wall_width, margin, .. } = layout;
    let pitch = spacing.cell_width(value_width) + wall_width;
    let first_end = margin + 1 + value_width + usize::from(spacing == Spacing::Roomy);
    let widest = numbers.iter().map(|number| number.to_string().len()).max().unwrap_or(0);
    let every = [1, 2, 5, 10].into_iter().find(|step| step * pitch > widest).unwrap_or(20);
    let mut ruler = String::new();
    for (col, number) in numbers.iter().enumerate().step_by(every) {
        let room = (first_end + col * pitch).saturating_sub(ruler.len());
        ruler += &format!("{:>room$}", format!(" {number}"));
    }
    ruler
}

impl Spacing {
    fn cell_width(self, value_width: usize) -> usize {
        value_width + if self == Self::Roomy { 3 } else { 1 }
    }

    fn cell(self, cell: &Cell, value_width: usize, signs: Signs) -> String {
        let value = pad_left(&cell.text, value_width);
        let changed = if cell.is_changed { signs.changed } else { ' ' };
        let [open, close] = signs.brackets;
        let text = match (self, cell.is_marked, cell.is_changed) {
            (Self::Roomy, true, _) => format!("{open}{value}{close}{changed}"),
            (Self::Roomy, false, _) => format!(" {value}{changed} "),
            (Self::Tight, true, true) => format!("{value}{}", signs.both),
            (Self::Tight, true, false) => format!("{value}{}", signs.marked),
            (Self::Tight, false, _) => format!("{value}{changed}"),
        };
        let look = match (cell.is_marked, cell.is_changed) {
            (_, true) => Style::new().yellow().bold(),
            (true, false) => Style::new().cyan(),
            (false, false) => Style::new(),
        };
        look.apply_to(text).to_string()
    }

    /// Explains the signs that `rows` use, and no others.
    fn legend(self, rows: &[Vec<Cell>], signs: Signs) -> String {
        let count = |wanted: fn(&Cell) -> bool| rows.iter().flatten().filter(|c| wanted(c)).count();
        let mut legend = String::new();
        if let changed @ 1.. = count(|cell| cell.is_changed) {
            legend += &format!("   {} {changed} changed", signs.changed);
        }
        if let marked @ 1.. = count(|cell| cell.is_marked) {
            let [open, close] = signs.brackets;
            let sign = match self {
                Self::Roomy => format!("{open} {close}"),
                Self::Tight => signs.marked.to_string(),
            };
            legend += &format!("   {sign} {marked} marked");
        }
        if self == Self::Tight && count(|cell| cell.is_marked && cell.is_changed) > 0 {
            legend += &format!("   {} both", signs.both);
        }
        legend
    }
}
