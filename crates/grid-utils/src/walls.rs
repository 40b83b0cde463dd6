use crate::{Dir, Grid, Pos, Rect};

/// Thin walls that stand between the cells of a grid. A wall stops moves in both directions.
///
/// Every method takes O(1), and panics on a diagonal direction or a cell outside. To search among
/// walls, give [`allows`](Self::allows) to any search or flood of [`Rect`].
///
/// ```
/// use grid_utils::{Dir, Pos, Rect, Walls};
/// let room = Rect::new(2, 2);
/// let mut walls = Walls::new(room);
/// walls.add(Pos::ORIGIN, Dir::Right);
/// let distances = room.bfs([Pos::ORIGIN], Dir::SIDES, |from, to| walls.allows(from, to));
/// assert_eq!(distances.to(Pos::new(0, 1)), Some(3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walls {
    /// For each cell, whether each of `Dir::SIDES` has a wall.
    sides: Grid<[bool; 4]>,
}

impl Walls {
    /// A grid with no walls yet. Panics unless `bounds` starts at the origin.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect, Walls};
    /// assert!(!Walls::new(Rect::new(2, 2)).has(Pos::ORIGIN, Dir::Down));
    /// ```
    pub fn new(bounds: Rect) -> Self {
        Self { sides: Grid::new(bounds, [false; 4]) }
    }

    /// The cells that the walls stand between.
    ///
    /// ```
    /// # use grid_utils::{Rect, Walls};
    /// assert_eq!(Walls::new(Rect::new(2, 3)).bounds(), Rect::new(2, 3));
    /// ```
    pub fn bounds(&self) -> Rect {
        self.sides.bounds()
    }

    /// Puts a wall on this `side` of `pos`, which is also the opposite side of its neighbour.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect, Walls};
    /// let mut walls = Walls::new(Rect::new(2, 2));
    /// walls.add(Pos::ORIGIN, Dir::Down);
    /// assert!(walls.has(Pos::new(1, 0), Dir::Up));
    /// ```
    pub fn add(&mut self, pos: Pos, side: Dir) {
        self.set(pos, side, true);
    }

    /// Takes away the wall on this `side` of `pos`, if there is one.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect, Walls};
    /// let mut walls = Walls::new(Rect::new(2, 2));
    /// walls.add(Pos::ORIGIN, Dir::Down);
    /// walls.remove(Pos::new(1, 0), Dir::Up);
    /// assert!(!walls.has(Pos::ORIGIN, Dir::Down));
    /// ```
    pub fn remove(&mut self, pos: Pos, side: Dir) {
        self.set(pos, side, false);
    }

    /// Whether a wall was put on this `side` of `pos`. The edge of the grid is none by itself.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect, Walls};
    /// assert!(!Walls::new(Rect::new(1, 1)).has(Pos::ORIGIN, Dir::Up));
    /// ```
    pub fn has(&self, pos: Pos, side: Dir) -> bool {
        self.sides[pos][index_of(side)]
    }

    /// The next cell toward `dir`, unless a wall or the edge is in the way.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect, Walls};
    /// let mut walls = Walls::new(Rect::new(2, 2));
    /// walls.add(Pos::ORIGIN, Dir::Right);
    /// assert_eq!(walls.step(Pos::ORIGIN, Dir::Right), None);
    /// // A diagonal move is two steps, in the order that the statement gives.
    /// let across = walls.step(Pos::ORIGIN, Dir::Down).and_then(|pos| walls.step(pos, Dir::Right));
    /// assert_eq!(across, Some(Pos::new(1, 1)));
    /// ```
    #[must_use]
    pub fn step(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        let is_open = !self.has(pos, dir);
        Some(pos + dir).filter(|&next| is_open && self.bounds().contains(next))
    }

    /// The cells that are one step from `pos`, clockwise from up.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect, Walls};
    /// let mut walls = Walls::new(Rect::new(2, 2));
    /// walls.add(Pos::ORIGIN, Dir::Right);
    /// assert!(walls.neighbours(Pos::ORIGIN).eq([Pos::new(1, 0)]));
    /// ```
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> + '_ {
        Dir::SIDES.into_iter().filter_map(move |dir| self.step(pos, dir))
    }

    /// The cells after `from` in a straight line, up to a wall or the edge. O(1) for each.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect, Walls};
    /// let mut walls = Walls::new(Rect::new(1, 9));
    /// walls.add(Pos::new(0, 3), Dir::Right);
    /// assert_eq!(walls.ray(Pos::ORIGIN, Dir::Right).last(), Some(Pos::new(0, 3)));
    /// ```
    pub fn ray(&self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> + '_ {
        std::iter::successors(self.step(from, dir), move |&pos| self.step(pos, dir))
    }

    /// Whether no wall stands between two cells. Panics unless they share a side.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect, Walls};
    /// let mut walls = Walls::new(Rect::new(1, 3));
    /// walls.add(Pos::ORIGIN, Dir::Right);
    /// let rooms = walls.bounds().components(Dir::SIDES, |_| true, |a, b| walls.allows(a, b));
    /// assert_eq!(rooms.len(), 2);
    /// ```
    pub fn allows(&self, from: Pos, to: Pos) -> bool {
        let side = Dir::SIDES.into_iter().find(|&side| from + side == to);
        !self.has(from, side.unwrap_or_else(|| panic!("{from:?} and {to:?} share no side")))
    }

    fn set(&mut self, pos: Pos, side: Dir, is_wall: bool) {
        self.sides[pos][index_of(side)] = is_wall;
        if let Some(sides) = self.sides.get_mut(pos + side) {
            sides[index_of(side.reversed())] = is_wall;
        }
    }
}

/// The place of `side` in `Dir::SIDES`.
fn index_of(side: Dir) -> usize {
    assert!(!side.is_diagonal(), "a cell has no side toward {side:?}");
    side as usize / 2
}
