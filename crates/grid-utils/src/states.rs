//! Shortest paths over any state, such as a position with keys, or two marbles.
//!
//! A search takes the states to start from, a function that gives the steps out of a state, and a
//! test for a goal. It stops at the nearest goal, so there may be endlessly many states if a goal
//! can be reached. With `|_| false` it visits all that it can reach.
//!
//! A state takes its own size and about 40 bytes more. Where it is only a cell,
//! [`Rect::bfs`](crate::Rect::bfs) and its kin need no hashing, and are faster.
//!
//! ```
//! use grid_utils::states;
//! // Walk one step or jump to the double, from 5 to 17.
//! let paths = states::bfs([5], |x: i64| [x - 1, x + 1, 2 * x], |&x| x == 17);
//! assert_eq!(paths.distance_to_goal(), Some(4));
//! assert_eq!(paths.path_to_goal(), Some(vec![5, 4, 8, 16, 17]));
//! ```

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

pub use crate::state_paths::Paths;

/// Breadth-first search, where `next` gives the states one step on. Of several shortest paths it
/// finds the one from the earliest start that always takes the earliest step. O(states + steps).
///
/// ```
/// # use grid_utils::states;
/// let remainders = states::bfs([1], |x: i64| [x * 2 % 7], |_| false);
/// assert_eq!([4, 3].map(|x| remainders.to(x)), [Some(2), None]);
/// ```
pub fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    starts: impl IntoIterator<Item = S>,
    mut next: impl FnMut(S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Paths<S> {
    let mut paths = Paths::new(starts);
    // States are numbered in the order in which they are found, so their numbers are the queue.
    for from in 0.. {
        let Some(state) = paths.visit(from) else { break };
        if is_goal(&state) {
            return paths.ending_at(from);
        }
        for state in next(state) {
            paths.improve(from, state, 1);
        }
    }
    paths
}

/// Cheapest paths, where `next` gives each next state with a cost of 0 or 1. O(states + steps).
/// Panics on any other cost.
///
/// ```
/// # use grid_utils::states;
/// let steps = |x: i64| [(x - 1, 1), (x + 1, 1), ((2 * x).clamp(0, 99), 0)];
/// assert_eq!(states::bfs01([5], steps, |&x| x == 17).distance_to_goal(), Some(2));
/// ```
pub fn bfs01<S: Clone + Eq + Hash, I: IntoIterator<Item = (S, i64)>>(
    starts: impl IntoIterator<Item = S>,
    mut next: impl FnMut(S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Paths<S> {
    let mut paths = Paths::new(starts);
    let mut queue = VecDeque::from_iter(paths.ids());
    while let Some(from) = queue.pop_front() {
        let Some(state) = paths.visit(from) else { continue };
        if is_goal(&state) {
            return paths.ending_at(from);
        }
        for (state, cost) in next(state) {
            assert!(matches!(cost, 0 | 1), "a step costs {cost}, not 0 or 1");
            // A free step goes to the front, which keeps the queue in order of distance.
            match paths.improve(from, state, cost) {
                Some(to) if cost == 0 => queue.push_front(to),
                Some(to) => queue.push_back(to),
                None => {}
            }
        }
    }
    paths
}

/// Cheapest paths, where `next` gives each next state with its cost. O(steps · log steps).
/// Panics on a negative cost. A way that costs more than `i64::MAX` counts as none.
///
/// ```
/// # use grid_utils::states;
/// let roads = [vec![(1, 7), (2, 1)], vec![], vec![(1, 2)]];
/// let paths = states::dijkstra([0], |town: usize| roads[town].clone(), |&town| town == 1);
/// assert_eq!((paths.distance_to_goal(), paths.path_to_goal()), (Some(3), Some(vec![0, 2, 1])));
/// ```
pub fn dijkstra<S: Clone + Eq + Hash, I: IntoIterator<Item = (S, i64)>>(
    starts: impl IntoIterator<Item = S>,
    mut next: impl FnMut(S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Paths<S> {
    let mut paths = Paths::new(starts);
    let mut queue = BinaryHeap::from_iter(paths.ids().map(|start| Reverse((0, start))));
    while let Some(Reverse((distance, from))) = queue.pop() {
        let Some(state) = paths.visit(from) else { continue };
        if is_goal(&state) {
            return paths.ending_at(from);
        }
        for (state, cost) in next(state) {
            assert!(cost >= 0, "a step costs {cost}, which is negative");
            if let Some(to) = paths.improve(from, state, cost) {
                queue.push(Reverse((distance + cost, to)));
            }
        }
    }
    paths
}
