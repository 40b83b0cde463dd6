use crate::{Dir, Grid};

/// What a cell is to gravity.
///
/// ```
/// use grid_utils::{Dir, Grid, Matter};
/// let mut grid = Grid::from_rows([[7, 0]]);
/// grid.fall(Dir::Right, |&value| if value == 0 { Matter::Empty } else { Matter::Loose });
/// assert_eq!(grid, Grid::from_rows([[0, 7]]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    /// Others fall through it.
    Empty,
    /// It falls.
    Loose,
    /// It stays, and others land on it.
    Fixed,
}

impl<T> Grid<T> {
    /// Lets loose values fall toward `dir` as far as they can, keeping their order; says whether
    /// any moved. O(cells).
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid, Matter};
    /// let mut grid = Grid::from_rows([".a.b#.c".chars()]);
    /// grid.fall(Dir::Left, |cell| match cell {
    ///     '.' => Matter::Empty,
    ///     '#' => Matter::Fixed,
    ///     _ => Matter::Loose,
    /// });
    /// assert_eq!(grid.to_text(""), "ab..#c.");
    /// ```
    pub fn fall(&mut self, dir: Dir, matter: impl Fn(&T) -> Matter) -> bool {
        let (bounds, up, mut moved) = (self.bounds, dir.reversed(), false);
        for floor in bounds.positions().filter(|&pos| !bounds.contains(pos + dir)) {
            let (mut pos, mut landing) = (floor, floor);
            while bounds.contains(pos) {
                match matter(&self[pos]) {
                    Matter::Empty => {}
                    Matter::Fixed => landing = pos + up,
                    Matter::Loose => {
                        moved |= pos != landing;
                        self.swap(pos, landing);
                        landing += up;
                    }
                }
                pos += up;
            }
        }
        moved
    }
}
