//! The frames that `grid_utils::trace!` writes, one JSON object a line.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::judges::MB;

/// The module docs of `grid_utils::trace` define the fields.
#[derive(Deserialize, Serialize)]
pub struct Frame {
    pub label: String,
    pub note: String,
    pub cells: Vec<Vec<String>>,
    pub marks: Vec<[usize; 2]>,
    /// An earlier release of grid-utils writes no walls.
    #[serde(default)]
    pub walls_right: Vec<[usize; 2]>,
    #[serde(default)]
    pub walls_below: Vec<[usize; 2]>,
    pub row_edges: Vec<i64>,
    pub col_edges: Vec<i64>,
    pub cut: bool,
}

impl Frame {
    /// Whether the two show the same cells, so that their values can be compared.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.row_edges == other.row_edges && self.col_edges == other.col_edges
    }

    /// Numbers the rows and columns from 1, as most statements do.
    pub fn count_from_one(&mut self) {
        for edge in self.row_edges.iter_mut().chain(&mut self.col_edges) {
            *edge = edge.saturating_add(1);
        }
    }

    pub fn has_walls(&self) -> bool {
        !self.walls_right.is_empty() || !self.walls_below.is_empty()
    }

    fn parse(line: &[u8]) -> Result<Self> {
        let frame: Self = serde_json::from_slice(line)?;
        ensure!(
            frame.row_edges.len() == frame.cells.len() + 1
                && frame.cells.iter().all(|row| frame.col_edges.len() == row.len() + 1),
            "its cells do not fit its edges"
        );
        Ok(frame)
    }
}

/// Every whole frame: a solver that was killed may have left half of one.
pub fn read_all(file: impl Read) -> Result<Vec<Frame>> {
    /// A larger file is not from grid-utils, whose own limits keep a trace below this size.
    const LARGEST_FILE: u64 = 512 * MB;
    let mut file = BufReader::new(file.take(LARGEST_FILE));
    let mut frames = Vec::new();
    loop {
        let mut line = Vec::new();
        file.read_until(b'\n', &mut line).context("cannot read the frames")?;
        if !line.ends_with(b"\n") {
            return Ok(frames);
        }
        let frame = Frame::parse(&line);
        frames.push(frame.with_context(|| format!("cannot read frame {}", frames.len() + 1))?);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: &str = r#"{"label":"a","note":"","rows":1,"cols":2,"cells":[["4","0"]],"marks":[],"row_edges":[0,1],"col_edges":[0,1,2],"cut":false}"#;

    #[test]
    fn half_a_last_frame_is_left_out() {
        let file = format!("{FRAME}\n{FRAME}\n{}", &FRAME[..40]);
        assert_eq!(read_all(file.as_bytes()).unwrap().len(), 2);
    }

    #[test]
    fn a_ragged_frame_is_an_error() {
        let file = format!("{FRAME}\n{}\n", FRAME.replace("[0,1,2]", "[0,1]"));
        let error = read_all(file.as_bytes()).err().unwrap();
        assert_eq!(format!("{error:#}"), "cannot read frame 2: its cells do not fit its edges");
    }
}
