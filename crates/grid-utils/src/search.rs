use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::{Distances, Pos, Reached, Rect};

impl Rect {
    /// Breadth-first search. `moves` are directions or offsets, and `can_step(from, to)` is asked
    /// only about cells inside. O(cells · moves). Panics if a source is outside.
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid, Pos};
    /// let maze = Grid::from_rows([".#.", "..."].map(str::chars));
    /// let distances = maze.bounds().bfs([Pos::ORIGIN], Dir::SIDES, |_, to| maze[to] != '#');
    /// assert_eq!(distances.to(Pos::new(0, 2)), Some(4));
    /// ```
    pub fn bfs<const N: usize>(
        self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        moves: [impl Into<Pos>; N],
        mut can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Distances {
        let (mut distances, moves) = (Distances::new(self), moves.map(Into::<Pos>::into));
        let mut queue = start(&mut distances, sources);
        while let Some(Reached { distance, pos: from }) = queue.pop_front() {
            for pos in moves.map(|offset| from + offset) {
                if self.contains(pos)
                    && can_step(from, pos)
                    && distances.improve(from, pos, distance + 1)
                {
                    queue.push_back(Reached { distance: distance + 1, pos });
                }
            }
        }
        distances
    }

    /// Breadth-first search where `next` gives the cells one step on: for a torus, portals or
    /// slides. O(cells + steps). Panics if a source or a next cell is outside.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos, Rect};
    /// let torus = Rect::new(1, 9);
    /// let distances = torus.bfs_by([Pos::ORIGIN], |from| Dir::SIDES.map(|d| torus.wrap(from + d)));
    /// assert_eq!(distances.to(Pos::new(0, 8)), Some(1));
    /// ```
    pub fn bfs_by<I: IntoIterator<Item = Pos>>(
        self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        mut next: impl FnMut(Pos) -> I,
    ) -> Distances {
        let mut distances = Distances::new(self);
        let mut queue = start(&mut distances, sources);
        while let Some(from) = queue.pop_front() {
            let steps = next(from.pos).into_iter();
            let steps = steps.map(|pos| Reached { distance: from.distance + 1, pos });
            queue.extend(steps.filter(|to| distances.improve(from.pos, to.pos, to.distance)));
        }
        distances
    }

    /// Cheapest paths where `cost(from, to)` is 0, 1, or `None` for no way. O(cells · moves).
    /// Panics on any other cost, or if a source is outside.
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid, Pos};
    /// let walls = Grid::from_rows([[0, 1, 0], [1, 1, 0]]);
    /// let broken = walls.bounds().bfs01([Pos::ORIGIN], Dir::SIDES, |_, to| Some(walls[to]));
    /// assert_eq!(broken.to(Pos::new(1, 2)), Some(1));
    /// ```
    pub fn bfs01<const N: usize>(
        self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        moves: [impl Into<Pos>; N],
        mut cost: impl FnMut(Pos, Pos) -> Option<i64>,
    ) -> Distances {
        let (mut distances, moves) = (Distances::new(self), moves.map(Into::<Pos>::into));
        let mut queue = start(&mut distances, sources);
        let mut cost = |from, to| {
            let cost = cost(from, to)?;
            assert!(matches!(cost, 0 | 1), "a step costs {cost}, not 0 or 1");
            Some(cost)
        };
        while let Some(from) = queue.pop_front() {
            self.relax(&mut distances, from, &moves, &mut cost, |to| {
                if to.distance == from.distance {
                    queue.push_front(to);
                } else {
                    queue.push_back(to);
                }
            });
        }
        distances
    }

    /// Cheapest paths where `cost(from, to)` is `None` for no way. O(cells · moves · log cells).
    /// Panics on a negative cost, or if a source is outside.
    ///
    /// ```
    /// # use grid_utils::{Dir, Grid, Pos};
    /// let tolls = Grid::from_rows([[0, 9, 1], [1, 1, 1]]);
    /// let paid = tolls.bounds().dijkstra([Pos::ORIGIN], Dir::SIDES, |_, to| Some(tolls[to]));
    /// assert_eq!(paid.to(Pos::new(0, 2)), Some(4));
    /// ```
    pub fn dijkstra<const N: usize>(
        self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        moves: [impl Into<Pos>; N],
        mut cost: impl FnMut(Pos, Pos) -> Option<i64>,
    ) -> Distances {
        let (mut distances, moves) = (Distances::new(self), moves.map(Into::<Pos>::into));
        let mut queue =
            BinaryHeap::from_iter(start(&mut distances, sources).into_iter().map(Reverse));
        while let Some(Reverse(from)) = queue.pop() {
            self.relax(&mut distances, from, &moves, &mut cost, |to| queue.push(Reverse(to)));
        }
        distances
    }

    /// Tries each move out of `from`, and gives `queue` the cells to which that is a shorter way.
    fn relax(
        self,
        distances: &mut Distances,
        from: Reached,
        moves: &[Pos],
        mut cost: impl FnMut(Pos, Pos) -> Option<i64>,
        mut queue: impl FnMut(Reached),
    ) {
        // A shorter way to `from` may have been found while it waited.
        if distances.to(from.pos) != Some(from.distance) {
            return;
        }
        for pos in moves.iter().filter_map(|&offset| self.step(from.pos, offset)) {
            let Some(cost) = cost(from.pos, pos) else { continue };
            assert!(cost >= 0, "a step costs {cost}, which is negative");
            let to = Reached { distance: from.distance.saturating_add(cost), pos };
            if distances.improve(from.pos, pos, to.distance) {
                queue(to);
            }
        }
    }
}

/// Records the sources, and gives each once.
fn start(
    distances: &mut Distances,
    sources: impl IntoIterator<Item = impl Borrow<Pos>>,
) -> VecDeque<Reached> {
    let sources = sources.into_iter().map(|pos| Reached { distance: 0, pos: *pos.borrow() });
    sources.filter(|source| distances.improve(source.pos, source.pos, 0)).collect()
}
