use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::Range;

use crate::state_register::{Id, Register};

/// What a search found: how far each visited state is from the nearest start, and by which way.
///
/// A search that stops at a goal has visited every nearer state, and none that is further.
///
/// ```
/// let paths = grid_utils::states::bfs([0], |x: i64| [x + 2], |&x| x > 3);
/// assert_eq!((paths.goal(), paths.to(2), paths.to(6)), (Some(&4), Some(1), None));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Paths<S> {
    register: Register<S>,
    /// For each id, the way to that state.
    ways: Vec<Way>,
    goal: Option<Id>,
}

/// The shortest way to a state that is known so far.
#[derive(Clone, Copy, Debug)]
struct Way {
    distance: i64,
    /// A start comes from itself.
    from: Id,
    /// Once a state is visited, no shorter way to it can turn up.
    is_visited: bool,
}

impl<S: Clone + Eq + Hash> Paths<S> {
    /// The goal at which the search stopped, if it found one.
    ///
    /// ```
    /// let paths = grid_utils::states::bfs([1], |x: i64| [3 * x], |&x| x > 10);
    /// assert_eq!(paths.goal(), Some(&27));
    /// ```
    #[must_use]
    pub fn goal(&self) -> Option<&S> {
        Some(self.register.state(self.goal?))
    }

    /// The distance to the nearest goal, if there is one.
    ///
    /// ```
    /// let paths = grid_utils::states::bfs([1], |x: i64| [3 * x], |&x| x > 10);
    /// assert_eq!(paths.distance_to_goal(), Some(3));
    /// ```
    #[must_use]
    pub fn distance_to_goal(&self) -> Option<i64> {
        Some(self.way(self.goal?).distance)
    }

    /// A shortest path from a start to the nearest goal, with both ends. O(its length).
    ///
    /// ```
    /// let paths = grid_utils::states::bfs([1], |x: i64| [3 * x], |&x| x > 10);
    /// assert_eq!(paths.path_to_goal(), Some(vec![1, 3, 9, 27]));
    /// ```
    #[must_use]
    pub fn path_to_goal(&self) -> Option<Vec<S>> {
        self.path_to(self.goal()?)
    }

    /// The distance to `state`, if it was visited.
    ///
    /// ```
    /// let paths = grid_utils::states::bfs([0], |hour: i64| [(hour + 5) % 12], |_| false);
    /// assert_eq!(paths.to(3), Some(3));
    /// ```
    #[must_use]
    pub fn to(&self, state: impl Borrow<S>) -> Option<i64> {
        Some(self.way(self.visited_id(state.borrow())?).distance)
    }

    /// A shortest path from a start to `state`, with both ends, if it was visited. O(its length).
    ///
    /// ```
    /// let paths = grid_utils::states::bfs([0], |hour: i64| [(hour + 5) % 12], |_| false);
    /// assert_eq!(paths.path_to(3), Some(vec![0, 5, 10, 3]));
    /// ```
    #[must_use]
    pub fn path_to(&self, state: impl Borrow<S>) -> Option<Vec<S>> {
        let before = |&id: &Id| Some(self.way(id).from).filter(|&from| from != id);
        let backwards = std::iter::successors(Some(self.visited_id(state.borrow())?), before);
        let mut path: Vec<S> = backwards.map(|id| self.register.state(id).clone()).collect();
        path.reverse();
        Some(path)
    }

    /// Every visited state with its distance, in the order in which the search first saw them.
    ///
    /// ```
    /// let paths = grid_utils::states::bfs([0], |hour: i64| [(hour + 4) % 12], |_| false);
    /// assert!(paths.reached().eq([(&0, 0), (&4, 1), (&8, 2)]));
    /// ```
    pub fn reached(&self) -> impl Iterator<Item = (&S, i64)> {
        let visited = self.ids().filter(|&id| self.way(id).is_visited);
        visited.map(|id| (self.register.state(id), self.way(id).distance))
    }

    fn way(&self, id: Id) -> Way {
        self.ways[id as usize]
    }

    fn visited_id(&self, state: &S) -> Option<Id> {
        self.register.id_of(state).filter(|&id| self.way(id).is_visited)
    }

    pub(crate) fn new(starts: impl IntoIterator<Item = S>) -> Self {
        let mut paths = Self { register: Register::new(), ways: Vec::new(), goal: None };
        for start in starts {
            paths.record(start, None, 0);
        }
        paths
    }

    /// The states that have been seen so far.
    pub(crate) fn ids(&self) -> Range<Id> {
        0..self.ways.len() as Id
    }

    /// Gives the state the first time that it leaves the queue. It is queued again whenever a
    /// shorter way is found, and the shortest leaves first.
    pub(crate) fn visit(&mut self, id: Id) -> Option<S> {
        let was_visited = std::mem::replace(&mut self.ways.get_mut(id as usize)?.is_visited, true);
        (!was_visited).then(|| self.register.state(id).clone())
    }

    /// Takes a step to `state`, and gives its id if that is the shortest way to it so far.
    pub(crate) fn improve(&mut self, from: Id, state: S, cost: i64) -> Option<Id> {
        let distance = self.way(from).distance.checked_add(cost)?;
        self.record(state, Some(from), distance)
    }

    pub(crate) fn ending_at(self, goal: Id) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Keeps a way to `state` if it is the first or the shortest, and then gives the state's id.
    fn record(&mut self, state: S, from: Option<Id>, distance: i64) -> Option<Id> {
        let id = self.register.insert(state);
        let way = Way { distance, from: from.unwrap_or(id), is_visited: false };
        match self.ways.get_mut(id as usize) {
            Some(known) if known.distance <= distance => return None,
            Some(known) => *known = way,
            None => self.ways.push(way),
        }
        Some(id)
    }
}
