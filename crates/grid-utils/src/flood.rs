use crate::{Pos, Rect};

impl Rect {
    /// The cells that steps allowed by `joins(from, to)` lead to, `start` first and then by
    /// distance. O(cells found · moves + cells / 64). Panics if `start` is outside.
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid, Pos};
    /// let land = Grid::from_rows([[1, 1, 0], [0, 1, 0], [1, 0, 1]]);
    /// assert_eq!(land.bounds().flood(Pos::ORIGIN, Dir::SIDES, |_, to| land[to] == 1).len(), 3);
    /// ```
    pub fn flood<const N: usize>(
        self,
        start: Pos,
        moves: [impl Into<Pos>; N],
        joins: impl FnMut(Pos, Pos) -> bool,
    ) -> Vec<Pos> {
        assert!(self.contains(start), "{start:?} is outside {self:?}");
        flood_unseen(&mut Seen::new(self), start, &moves.map(Into::into), joins)
    }

    /// Splits the cells that are `members` into groups, where `joins(from, to)` links two members
    /// and should hold both ways. Groups come in reading order of their first cell.
    /// O(cells · moves).
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid};
    /// let paint = Grid::from_rows(["aab", ".ab", "a.."].map(str::chars));
    /// let (painted, alike) = (|pos| paint[pos] != '.', |a, b| paint[a] == paint[b]);
    /// let groups = paint.bounds().components(Dir::SIDES, painted, alike);
    /// assert!(groups.iter().map(Vec::len).eq([3, 2, 1]));
    /// ```
    #[must_use]
    pub fn components<const N: usize>(
        self,
        moves: [impl Into<Pos>; N],
        mut members: impl FnMut(Pos) -> bool,
        mut joins: impl FnMut(Pos, Pos) -> bool,
    ) -> Vec<Vec<Pos>> {
        let moves = moves.map(Into::into);
        // Cells that are not members count as seen, so that no flood enters them.
        let mut seen = Seen::new(self);
        self.positions().filter(|&pos| !members(pos)).for_each(|pos| seen.insert(pos));
        let mut groups = Vec::new();
        for pos in self.positions() {
            if !seen.contains(pos) {
                groups.push(flood_unseen(&mut seen, pos, &moves, &mut joins));
            }
        }
        groups
    }
}

fn flood_unseen(
    seen: &mut Seen,
    start: Pos,
    moves: &[Pos],
    mut joins: impl FnMut(Pos, Pos) -> bool,
) -> Vec<Pos> {
    seen.insert(start);
    // The cells that were found are also the queue: those from `done` on still wait.
    let (mut found, mut done) = (vec![start], 0);
    while let Some(&from) = found.get(done) {
        done += 1;
        for to in moves.iter().map(|&offset| from + offset) {
            if seen.bounds.contains(to) && !seen.contains(to) && joins(from, to) {
                seen.insert(to);
                found.push(to);
            }
        }
    }
    found
}

/// One bit for each cell, so that a small flood on a large grid has little to clear.
struct Seen {
    bounds: Rect,
    words: Vec<u64>,
}

impl Seen {
    fn new(bounds: Rect) -> Self {
        Self { bounds, words: vec![0; bounds.area() as usize / 64 + 1] }
    }

    #[inline]
    fn contains(&self, pos: Pos) -> bool {
        let bit = self.bounds.flat_index(pos);
        (self.words[bit / 64] >> (bit % 64)) & 1 == 1
    }

    #[inline]
    fn insert(&mut self, pos: Pos) {
        let bit = self.bounds.flat_index(pos);
        self.words[bit / 64] |= 1 << (bit % 64);
    }
}
