use crate::Dir;

/// A cube on a grid, with a value on each face. North is `Dir::Up`.
///
/// ```
/// use grid_utils::{Die, Dir};
/// let mut die = Die::<i32>::default();
/// die.bottom = 7;
/// die.roll(Dir::Left);
/// die.roll(Dir::Left);
/// assert_eq!(die.top, 7);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Die<T> {
    /// Faces the sky.
    pub top: T,
    /// Touches the grid.
    pub bottom: T,
    /// Faces lower rows.
    pub north: T,
    /// Faces higher rows.
    pub south: T,
    /// Faces higher columns.
    pub east: T,
    /// Faces lower columns.
    pub west: T,
}

impl Die<i64> {
    /// The die of most statements: 1 on top, 2 north, 3 east, and opposite faces add up to 7.
    ///
    /// ```
    /// assert_eq!(grid_utils::Die::STANDARD.bottom, 6);
    /// ```
    pub const STANDARD: Self = Self { top: 1, north: 2, east: 3, west: 4, south: 5, bottom: 6 };
}

impl<T> Die<T> {
    /// Tips the die over one edge, toward `dir`. Panics on a diagonal.
    ///
    /// ```
    /// # use grid_utils::{Die, Dir};
    /// let mut die = Die::STANDARD;
    /// die.roll(Dir::Right);
    /// assert_eq!((die.east, die.bottom), (1, 3));
    /// ```
    pub fn roll(&mut self, dir: Dir) {
        let (ahead, behind) = match dir {
            Dir::Up => (&mut self.north, &mut self.south),
            Dir::Down => (&mut self.south, &mut self.north),
            Dir::Right => (&mut self.east, &mut self.west),
            Dir::Left => (&mut self.west, &mut self.east),
            _ => panic!("a die cannot roll {dir:?}"),
        };
        // Four faces move one place on: top to ahead, ahead to bottom, bottom to behind, and behind
        // to top. `self.top` holds each value on its way.
        for face in [ahead, &mut self.bottom, behind] {
            std::mem::swap(&mut self.top, face);
        }
    }
}
