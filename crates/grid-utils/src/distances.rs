use std::borrow::Borrow;

use crate::{Pos, Rect};

/// What a search found: how far each cell is from the nearest source, and by which way.
///
/// ```
/// use grid_utils::{Dir, Pos, Rect};
/// let distances = Rect::new(2, 3).bfs([Pos::ORIGIN], Dir::SIDES, |_, _| true);
/// assert_eq!(distances.to(Pos::new(1, 2)), Some(3));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Distances {
    pub(crate) bounds: Rect,
    /// For each cell, in reading order.
    visits: Vec<Visit>,
}

/// A cell that a search reached.
///
/// ```
/// use grid_utils::{Dir, Pos, Reached, Rect};
/// let distances = Rect::new(1, 3).bfs([Pos::ORIGIN], Dir::SIDES, |_, _| true);
/// assert_eq!(distances.reached().last(), Some(Reached { distance: 2, pos: Pos::new(0, 2) }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reached {
    /// From the nearest source.
    pub distance: i64,
    /// The cell.
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    distance: i64,
    /// A source comes from itself.
    from: Pos,
}

const UNREACHED: i64 = i64::MAX;

impl Distances {
    pub(crate) fn new(bounds: Rect) -> Self {
        let unreached = Visit { distance: UNREACHED, from: bounds.start };
        Self { bounds, visits: vec![unreached; bounds.area() as usize] }
    }

    /// Records a way to `pos` if it is the shortest so far, and says whether it was.
    #[inline]
    pub(crate) fn improve(&mut self, from: Pos, pos: Pos, distance: i64) -> bool {
        let visit = &mut self.visits[self.bounds.flat_index(pos)];
        let is_shorter = distance < visit.distance;
        if is_shorter {
            *visit = Visit { distance, from };
        }
        is_shorter
    }

    /// The distance to `pos`, unless it is outside or was not reached.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let distances = Rect::new(1, 3).bfs([Pos::ORIGIN], Dir::SIDES, |_, to| to.col < 2);
    /// assert_eq!([1, 2].map(|col| distances.to(Pos::new(0, col))), [Some(1), None]);
    /// ```
    #[inline]
    pub fn to(&self, pos: impl Borrow<Pos>) -> Option<i64> {
        let pos = Some(*pos.borrow()).filter(|&pos| self.bounds.contains(pos))?;
        let distance = self.visits[self.bounds.flat_index(pos)].distance;
        (distance != UNREACHED).then_some(distance)
    }

    /// A shortest path from a source to `pos`, with both ends. After a breadth-first search it is
    /// the one that starts at the earliest source, and then always takes the earliest move.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let distances = Rect::new(2, 2).bfs([Pos::ORIGIN], [Dir::Down, Dir::Right], |_, _| true);
    /// let path = distances.path_to(Pos::new(1, 1)).unwrap();
    /// assert_eq!(path, [Pos::new(0, 0), Pos::new(1, 0), Pos::new(1, 1)]);
    /// ```
    pub fn path_to(&self, pos: impl Borrow<Pos>) -> Option<Vec<Pos>> {
        let pos = *pos.borrow();
        self.to(pos)?;
        let before = |&pos: &Pos| {
            Some(self.visits[self.bounds.flat_index(pos)].from).filter(|&from| from != pos)
        };
        let mut path: Vec<Pos> = std::iter::successors(Some(pos), before).collect();
        path.reverse();
        Some(path)
    }

    /// Every cell that was reached, sources included, in reading order.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let distances = Rect::new(2, 3).bfs([Pos::ORIGIN], Dir::SIDES, |_, _| true);
    /// assert_eq!(distances.reached().map(|cell| cell.distance).max(), Some(3));
    /// ```
    pub fn reached(&self) -> impl Iterator<Item = Reached> + '_ {
        self.bounds
            .positions()
            .filter_map(move |pos| Some(Reached { distance: self.to(pos)?, pos }))
    }

    /// The nearest cell that is `wanted`; of several the highest, then the leftmost. O(cells).
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let distances = Rect::new(3, 3).bfs([Pos::new(1, 1)], Dir::SIDES, |_, _| true);
    /// assert_eq!(distances.nearest(|pos| pos.col != 1).unwrap().pos, Pos::new(1, 0));
    /// ```
    pub fn nearest(&self, wanted: impl FnMut(Pos) -> bool) -> Option<Reached> {
        self.nearest_by_key(wanted, |pos| pos)
    }

    /// The nearest cell that is `wanted`; of several, the one with the least `key`. O(cells).
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let distances = Rect::new(3, 3).bfs([Pos::new(1, 1)], Dir::SIDES, |_, _| true);
    /// let rightmost = distances.nearest_by_key(|pos| pos.col != 1, |pos| -pos.col);
    /// assert_eq!(rightmost.unwrap().pos, Pos::new(1, 2));
    /// ```
    pub fn nearest_by_key<K: Ord>(
        &self,
        mut wanted: impl FnMut(Pos) -> bool,
        mut key: impl FnMut(Pos) -> K,
    ) -> Option<Reached> {
        let candidates = self.reached().filter(|cell| wanted(cell.pos));
        candidates.min_by_key(|cell| (cell.distance, key(cell.pos)))
    }
}
