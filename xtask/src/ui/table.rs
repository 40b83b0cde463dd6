//! Rows in aligned columns, for a terminal or as Markdown.

use console::{Alignment, measure_text_width, pad_str, style};

/// A table whose columns are as wide as their widest cell looks in a terminal.
pub struct Table {
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
}

struct Column {
    heading: String,
    width: usize,
    alignment: Alignment,
}

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        let column = |&heading: &&str| Column {
            heading: heading.into(),
            width: measure_text_width(heading),
            alignment: Alignment::Left,
        };
        Self { columns: headings.iter().map(column).collect(), rows: Vec::new() }
    }

    /// Aligns the column under `heading` to the right, as suits numbers.
    pub fn right_aligned(mut self, heading: &str) -> Self {
        for column in self.columns.iter_mut().filter(|column| column.heading == heading) {
            column.alignment = Alignment::Right;
        }
        self
    }

    /// Adds a row. Panics unless it has one cell for each heading.
    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        let row: Vec<String> = cells.into_iter().map(Into::into).collect();
        assert_eq!(row.len(), self.columns.len(), "a row has one cell for each heading");
        for (column, cell) in self.columns.iter_mut().zip(&row) {
            column.width = column.width.max(measure_text_width(cell));
        }
        self.rows.push(row);
    }

    /// The table for standard output, with two spaces between columns and bold headings.
    pub fn plain(&self) -> String {
        let line = |row: &Vec<String>| self.padded(row).join("  ").trim_end().to_owned();
        let rows: String = self.rows.iter().map(|row| line(row) + "\n").collect();
        format!("{}\n{rows}", style(line(&self.headings())).bold())
    }

    pub fn markdown(&self) -> String {
        let rule = self.columns.iter().map(|column| "-".repeat(column.width)).collect();
        let line = |row: &Vec<String>| format!("| {} |\n", self.padded(row).join(" | "));
        [self.headings(), rule].iter().chain(&self.rows).map(line).collect()
    }

    fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.heading.clone()).collect()
    }

    fn padded(&self, row: &[String]) -> Vec<String> {
        let cells = row.iter().zip(&self.columns);
        cells.map(|(cell, column)| pad(cell, column.width, column.alignment)).collect()
    }
}

/// `text` after enough spaces to fill `width` columns of a terminal.
pub fn pad_left(text: &str, width: usize) -> String {
    pad(text, width, Alignment::Right)
}

/// `text` before enough spaces to fill `width` columns of a terminal.
pub fn pad_right(text: &str, width: usize) -> String {
    pad(text, width, Alignment::Left)
}

fn pad(text: &str, width: usize, alignment: Alignment) -> String {
    pad_str(text, width, alignment, None).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_take_two_columns_in_both_forms() {
        let mut table = Table::new(&["name", "cases", "note"]).right_aligned("cases");
        table.add(["지뢰찾기", "9", "-"]);
        assert_eq!(
            console::strip_ansi_codes(&table.plain()),
            "name      cases  note\n\
             지뢰찾기      9  -\n"
        );
        assert_eq!(
            table.markdown(),
            "| name     | cases | note |\n\
             | -------- | ----- | ---- |\n\
             | 지뢰찾기 |     9 | -    |\n"
        );
    }
}
