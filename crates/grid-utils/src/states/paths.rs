use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;
use std::ops::Range;

/// A state's index in `Paths::nodes`.
type Id = usize;

/// What a search found: how far each visited state is from the nearest start, and by which way.
///
/// A search that stops at a goal has visited every nearer state, and none that is further.
///
/// ```
/// let paths = grid_utils::states::bfs([0], |x: i64| [x + 2], |&x| x > 3);
/// assert_eq!((paths.goal(), paths.to(&2), paths.to(&6)), (Some(&4), Some(1), None));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Paths<S> {
    ids: HashMap<S, Id>,
    nodes: Vec<Node<S>>,
    goal: Option<Id>,
}

/// The shortest way to a state that is known so far.
#[derive(Clone, Debug)]
struct Node<S> {
    state: S,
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
        Some(&self.nodes[self.goal?].state)
    }

    /// The distance to the nearest goal, if there is one.
    ///
    /// ```
    /// let paths = grid_utils::states::bfs([1], |x: i64| [3 * x], |&x| x > 10);
    /// assert_eq!(paths.distance_to_goal(), Some(3));
    /// ```
    #[must_use]
    pub fn distance_to_goal(&self) -> Option<i64> {
        Some(self.nodes[self.goal?].distance)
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
    /// assert_eq!(paths.to(&3), Some(3));
    /// ```
    #[must_use]
    pub fn to(&self, state: &S) -> Option<i64> {
        Some(self.nodes[self.visited_id(state)?].distance)
    }

    /// A shortest path from a start to `state`, with both ends, if it was visited. O(its length).
    ///
    /// ```
    /// let paths = grid_utils::states::bfs([0], |hour: i64| [(hour + 5) % 12], |_| false);
    /// assert_eq!(paths.path_to(&3), Some(vec![0, 5, 10, 3]));
    /// ```
    #[must_use]
    pub fn path_to(&self, state: &S) -> Option<Vec<S>> {
        let before = |&id: &Id| Some(self.nodes[id].from).filter(|&from| from != id);
        let backwards = std::iter::successors(Some(self.visited_id(state)?), before);
        let mut path: Vec<S> = backwards.map(|id| self.nodes[id].state.clone()).collect();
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
        self.nodes.iter().filter(|node| node.is_visited).map(|node| (&node.state, node.distance))
    }

    fn visited_id(&self, state: &S) -> Option<Id> {
        self.ids.get(state).copied().filter(|&id| self.nodes[id].is_visited)
    }

    pub(super) fn new(starts: impl IntoIterator<Item = S>) -> Self {
        let mut paths = Self { ids: HashMap::new(), nodes: Vec::new(), goal: None };
        for start in starts {
            paths.record(paths.nodes.len(), start, 0);
        }
        paths
    }

    /// The states that have been seen so far.
    pub(super) fn ids(&self) -> Range<Id> {
        0..self.nodes.len()
    }

    /// Gives the state the first time that it leaves the queue. It can be queued again whenever a
    /// shorter way is found, and the shortest leaves first.
    pub(super) fn visit(&mut self, id: Id) -> Option<S> {
        let node = &mut self.nodes[id];
        let was_visited = std::mem::replace(&mut node.is_visited, true);
        (!was_visited).then(|| node.state.clone())
    }

    /// Takes a step to `state`, and gives its id if that is the shortest way to it so far.
    pub(super) fn improve(&mut self, from: Id, state: S, cost: i64) -> Option<Id> {
        self.record(from, state, self.nodes[from].distance.checked_add(cost)?)
    }

    pub(super) fn ending_at(self, goal: Id) -> Self {
        Self { goal: Some(goal), ..self }
    }

    fn record(&mut self, from: Id, state: S, distance: i64) -> Option<Id> {
        match self.ids.entry(state) {
            Entry::Vacant(new) => {
                let state = new.key().clone();
                self.nodes.push(Node { state, distance, from, is_visited: false });
                Some(*new.insert(self.nodes.len() - 1))
            }
            Entry::Occupied(known) => {
                let node = &mut self.nodes[*known.get()];
                if distance >= node.distance {
                    return None;
                }
                node.distance = distance;
                node.from = from;
                Some(*known.get())
            }
        }
    }
}
