//! Lists of edges, with the rule that `cargo xtask stress` is to build them by.
//!
//! Only the range of the vertices is checked, so a rule costs a submission nothing.

use std::ops::RangeInclusive;

use super::{Parsed, Scanner};

/// What a statement promises of a list of edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graph {
    /// It is connected, and has one edge fewer than it has vertices.
    Tree,
    /// There is a path between any two vertices.
    Connected,
    /// It has no loop, and no two edges between the same vertices.
    Simple,
    /// It is both simple and connected.
    SimpleConnected,
    /// It has no loop and no edge twice, but may have an edge in both directions.
    SimpleDirected,
}

impl Scanner<'_> {
    /// Reads the edges of a tree on `vertices`, which keep the numbers that the input gives them.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("1 2\n3 1".as_bytes()).tree(1..=3), Ok(vec![(1, 2), (3, 1)]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn tree(&mut self, vertices: RangeInclusive<usize>) -> Parsed<Vec<(usize, usize)>> {
        let count = vertices.end().saturating_sub(*vertices.start());
        self.edges(Graph::Tree, vertices, count, |_, from, to| Ok((from, to)))
    }

    /// Reads `count` edges. `edge` gets the two ends of each, and reads what follows them.
    ///
    /// ```
    /// # use grid_utils::{Graph, Scanner};
    /// let mut scanner = Scanner::new("1 2 50".as_bytes());
    /// let roads = scanner.edges(Graph::Connected, 1..=2, 1, |s, from, to| {
    ///     Ok((from, to, s.int("a fare", 1..=100)?))
    /// });
    /// assert_eq!(roads, Ok(vec![(1, 2, 50)]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn edges<T>(
        &mut self,
        _graph: Graph,
        vertices: RangeInclusive<usize>,
        count: usize,
        mut edge: impl FnMut(&mut Self, usize, usize) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        inventing!(crate::inventing::state_rule(&format!("{_graph:?}"), count, &vertices));
        let vertex = |scanner: &mut Self| scanner.int("a vertex", vertices.clone());
        self.repeat(count, |scanner| {
            let (from, to) = (vertex(scanner)?, vertex(scanner)?);
            edge(scanner, from, to)
        })
    }
}
