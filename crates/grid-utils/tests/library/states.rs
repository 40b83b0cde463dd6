//! The searches over any state, against relaxing every edge of a random graph.

use std::ops::RangeInclusive;

use fastrand::Rng;
use grid_utils::states::{self, Paths};
use grid_utils::{Dir, Grid, Pos};
use rstest::rstest;

use crate::for_seeds;

struct Graph {
    /// For each node, where its edges lead and what they cost.
    edges: Vec<Vec<(usize, i64)>>,
    starts: Vec<usize>,
    goals: Vec<usize>,
}

impl Graph {
    fn new(rng: &mut Rng, costs: RangeInclusive<i64>) -> Self {
        let count = rng.usize(1..14);
        let mut nodes = |most| Vec::from_iter((0..rng.u8(..=most)).map(|_| rng.usize(..count)));
        let (starts, goals) = (nodes(3), nodes(2));
        let targets = Vec::from_iter((0..count).map(|_| nodes(4)));
        let mut edge = |to| (to, rng.i64(costs.clone()));
        let edges = targets.into_iter().map(|row| row.into_iter().map(&mut edge).collect());
        Self { edges: edges.collect(), starts, goals }
    }

    fn distances(&self) -> Vec<Option<i64>> {
        let mut best = vec![None; self.edges.len()];
        self.starts.iter().for_each(|&start| best[start] = Some(0));
        for _ in 0..self.edges.len() {
            for (from, edges) in self.edges.iter().enumerate() {
                for &(to, cost) in edges {
                    let way = best[from].map(|so_far| so_far + cost);
                    best[to] = best[to].into_iter().chain(way).min();
                }
            }
        }
        best
    }

    fn cost_of(&self, path: &[usize]) -> i64 {
        assert!(self.starts.contains(&path[0]));
        let cheapest = |step: &[usize]| {
            let edges = self.edges[step[0]].iter().filter(|edge| edge.0 == step[1]);
            edges.map(|edge| edge.1).min().unwrap()
        };
        path.windows(2).map(cheapest).sum()
    }

    fn check(&self, paths: &Paths<usize>) {
        let distances = self.distances();
        let nearest = self.goals.iter().filter_map(|&goal| distances[goal]).min();
        assert_eq!(paths.distance_to_goal(), nearest);
        assert_eq!(paths.goal().map(|goal| self.goals.contains(goal)), nearest.map(|_| true));
        assert_eq!(paths.path_to_goal().map(|path| self.cost_of(&path)), nearest);
        let limit = nearest.unwrap_or(i64::MAX);
        for (node, &distance) in distances.iter().enumerate() {
            // A node as far as the goal may or may not have been visited.
            if distance != Some(limit) || paths.to(node).is_some() {
                assert_eq!(paths.to(node), distance.filter(|&distance| distance <= limit));
            }
            let path = paths.path_to(node);
            assert_eq!(path.as_ref().map(|path| self.cost_of(path)), paths.to(node));
            assert!(path.map_or(true, |path| path.ends_with(&[node])));
        }
        let mut reached = Vec::from_iter(paths.reached().map(|(&node, far)| (node, far)));
        reached.sort();
        let visited = (0..distances.len()).filter_map(|node| Some((node, paths.to(node)?)));
        assert_eq!(reached, Vec::from_iter(visited));
    }
}

#[test]
fn each_search_finds_the_cheapest_paths_up_to_the_nearest_goal() {
    for_seeds(600, |rng| {
        let graph = Graph::new(rng, 1..=1);
        let next = |node: usize| graph.edges[node].iter().map(|edge| edge.0);
        graph.check(&states::bfs(graph.starts.clone(), next, |node| graph.goals.contains(node)));

        let graph = Graph::new(rng, 0..=1);
        let next = |node: usize| graph.edges[node].clone();
        graph.check(&states::bfs01(graph.starts.clone(), next, |node| graph.goals.contains(node)));

        let graph = Graph::new(rng, 0..=9);
        let mut expanded = Vec::new();
        let next = |node: usize| {
            assert!(!expanded.contains(&node), "{node} is expanded twice");
            expanded.push(node);
            graph.edges[node].clone()
        };
        let is_goal = |node: &usize| graph.goals.contains(node);
        graph.check(&states::dijkstra(graph.starts.clone(), next, is_goal));
    });
}

#[test]
fn many_states_stay_apart_even_where_their_hashes_collide() {
    #[derive(Clone, PartialEq, Eq)]
    struct Cell(Pos);
    impl std::hash::Hash for Cell {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.0.row.hash(hasher);
        }
    }
    let bounds = grid_utils::Rect::new(300, 9);
    let next = |Cell(pos)| bounds.neighbours(pos, Dir::SIDES).map(Cell);
    let paths = states::bfs([Cell(Pos::ORIGIN)], next, |_| false);
    assert_eq!(paths.reached().count() as i64, bounds.area());
    for pos in bounds.shrunk(-1).positions() {
        assert_eq!(paths.to(Cell(pos)), bounds.contains(pos).then_some(pos.row + pos.col));
    }
}

#[test]
fn ties_go_to_the_earliest_step() {
    let next = |pos: Pos| [pos + Dir::Right, pos + Dir::Down];
    let path = states::bfs([Pos::ORIGIN], next, |&pos| pos == Pos::new(1, 2)).path_to_goal();
    assert_eq!(grid_utils::answer::words(path.unwrap()), "0 0 0 1 0 2 1 2");
}

#[test]
fn a_way_past_the_largest_cost_is_none() {
    let paths = states::dijkstra([0], |node: u8| [(node + 1, i64::MAX)], |_| false);
    assert!(paths.reached().eq([(&0, 0), (&1, i64::MAX)]));
}

#[test]
#[should_panic = "a step costs 2, not 0 or 1"]
fn a_cost_of_two_is_refused_where_it_must_be_zero_or_one() {
    let _ = states::bfs01([0], |_: u8| [(1, 2)], |_| false);
}

#[test]
#[should_panic = "a step costs -1, which is negative"]
fn a_negative_cost_is_refused() {
    let _ = states::dijkstra([0], |_: u8| [(1, -1)], |_| false);
}

/// A walk from `0` to `1`, where the key `a` opens the door `A`.
#[rstest]
#[case(&["a0.A1"], Some(5))]
#[case(&["b0.A1"], None)]
#[case(&["0.A1", ".###", "Ba##", "####"], None)]
#[case(&["0bA1", ".###", "Ba##"], Some(11))]
fn a_state_can_be_a_position_with_keys(#[case] rows: &[&str], #[case] steps: Option<i64>) {
    let maze = &Grid::from_rows(rows.iter().map(|row| row.chars()));
    let key = |letter: char| 1_u32 << (letter.to_ascii_lowercase() as u8 - b'a');
    let next = |(pos, keys)| {
        maze.bounds().neighbours(pos, Dir::SIDES).filter_map(move |to| match maze[to] {
            '#' => None,
            door @ 'A'..='F' if keys & key(door) == 0 => None,
            found @ 'a'..='f' => Some((to, keys | key(found))),
            _ => Some((to, keys)),
        })
    };
    let start = (maze.find_first(|&cell| cell == '0').unwrap(), 0_u32);
    let paths = states::bfs([start], next, |&(pos, _)| maze[pos] == '1');
    assert_eq!(paths.distance_to_goal(), steps);
}
