//! A frame as text. Signs carry all of the meaning, and colour only repeats them.

use std::collections::HashSet;

use super::frame::Frame;
use crate::ui::{Style, pad_left, printable, style, width_of};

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
}

/// Draws the frames of one trace.
pub struct Pen {
    /// The columns that a grid should fit in.
    width: usize,
    changed_sign: char,
}

impl Pen {
    pub fn new(frames: &[Frame], width: usize) -> Self {
        let mut values = frames.iter().flat_map(|frame| frame.cells.iter().flatten());
        let is_star_taken = values.any(|value| value.contains('*'));
        Self { width, changed_sign: if is_star_taken { '\'' } else { '*' } }
    }

    /// The label, the note and the grid.
    pub fn draw(&self, frame: &Frame, before: Option<&Frame>) -> String {
        let rows = cells(frame, before.filter(|before| before.has_shape_of(frame)));
        let all = || rows.iter().flatten();
        let value_width = all().map(|cell| width_of(&cell.text)).max().unwrap_or(0).max(1);
        let row_labels = frame.row_edges.iter().take(rows.len()).map(i64::to_string);
        let margin = 2 + row_labels.clone().map(|label| label.len()).max().unwrap_or(0);
        let columns = rows.first().map_or(0, Vec::len);
        let fits = margin + 1 + columns * Spacing::Roomy.cell_width(value_width) <= self.width;
        let spacing = if fits { Spacing::Roomy } else { Spacing::Tight };

        let label = style(printable(frame.label.as_bytes(), 200)).bold();
        let mut lines =
            vec![format!("{label}{}", style(spacing.legend(&rows, self.changed_sign)).dim())];
        if !frame.note.is_empty() {
            lines.push(format!("  {}", printable(frame.note.as_bytes(), 400)));
        }
        if columns > 0 {
            let ruler = ruler(&frame.col_edges[..columns], spacing, value_width, margin + 1);
            lines.push(style(ruler).dim().to_string());
            for (row, label) in rows.iter().zip(row_labels) {
                let cells: String = row
                    .iter()
                    .map(|cell| spacing.cell(cell, value_width, self.changed_sign))
                    .collect();
                let label = style(format!("{label:>margin$}")).dim();
                lines.push(format!("{label} {}", cells.trim_end()));
            }
        }
        lines.join("\n") + "\n"
    }
}

fn cells(frame: &Frame, before: Option<&Frame>) -> Vec<Vec<Cell>> {
    let marks: HashSet<_> = frame.marks.iter().collect();
    let cell = |row: usize, col: usize, text: &String| Cell {
        text: printable(text.as_bytes(), 24),
        is_marked: marks.contains(&[row, col]),
        is_changed: before.is_some_and(|before| before.cells[row][col] != *text),
    };
    let rows = frame.cells.iter().enumerate();
    rows.map(|(row, texts)| texts.iter().enumerate().map(|(col, t)| cell(row, col, t)).collect())
        .collect()
}

/// Column numbers, each ending above its column's values; as many as there is room for.
fn ruler(numbers: &[i64], spacing: Spacing, value_width: usize, margin: usize) -> String {
    let pitch = spacing.cell_width(value_width);
    let first_end = margin + value_width + usize::from(spacing == Spacing::Roomy);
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

    fn cell(self, cell: &Cell, value_width: usize, changed_sign: char) -> String {
        let (open, close, gap) = match (self, cell.is_marked) {
            (Self::Roomy, true) => ("[", "]", ""),
            (Self::Roomy, false) => (" ", "", " "),
            (Self::Tight, _) => ("", "", ""),
        };
        let sign = match (self, cell.is_marked, cell.is_changed) {
            (Self::Tight, true, true) => '!',
            (Self::Tight, true, false) => '<',
            (_, _, true) => changed_sign,
            (_, _, false) => ' ',
        };
        let look = match (cell.is_marked, cell.is_changed) {
            (_, true) => Style::new().yellow().bold(),
            (true, false) => Style::new().cyan(),
            (false, false) => Style::new(),
        };
        let value = pad_left(&cell.text, value_width);
        look.apply_to(format!("{open}{value}{close}{sign}{gap}")).to_string()
    }

    /// Explains the signs that `rows` use, and no others.
    fn legend(self, rows: &[Vec<Cell>], changed_sign: char) -> String {
        let count = |wanted: fn(&Cell) -> bool| rows.iter().flatten().filter(|c| wanted(c)).count();
        let mut legend = String::new();
        if let changed @ 1.. = count(|cell| cell.is_changed) {
            legend += &format!("   {changed_sign} {changed} changed");
        }
        if let marked @ 1.. = count(|cell| cell.is_marked) {
            let sign = if self == Self::Roomy { "[ ]" } else { "<" };
            legend += &format!("   {sign} {marked} marked");
        }
        if self == Self::Tight && count(|cell| cell.is_marked && cell.is_changed) > 0 {
            legend += "   ! both";
        }
        legend
    }
}
