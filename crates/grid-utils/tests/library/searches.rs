use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use grid_utils::{Dir, Distances, Pos, Reached, Rect};

use crate::{any_rect, cells_of, for_seeds};

const MOVES: [Pos; 5] =
    [Pos::new(0, 1), Pos::new(1, 0), Pos::new(0, -1), Pos::new(-1, 0), Pos::new(2, -1)];

/// One-way steps with random costs.
struct Maze {
    bounds: Rect,
    sources: Vec<Pos>,
    costs: BTreeMap<(Pos, Pos), i64>,
}

impl Maze {
    fn new(rng: &mut Rng, costs: std::ops::RangeInclusive<i64>) -> Self {
        let bounds = any_rect(rng);
        let cells = cells_of(bounds);
        let sources = (0..rng.u8(..4)).filter_map(|_| rng.choice(&cells).copied()).collect();
        let steps = cells.iter().flat_map(|&from| MOVES.map(|offset| (from, from + offset)));
        let open: Vec<_> = steps.filter(|(_, to)| cells.contains(to) && rng.u8(..3) > 0).collect();
        Self {
            bounds,
            sources,
            costs: open.into_iter().map(|s| (s, rng.i64(costs.clone()))).collect(),
        }
    }

    fn cost(&self, from: Pos, to: Pos) -> Option<i64> {
        assert!(self.bounds.contains(to));
        self.costs.get(&(from, to)).copied()
    }

    /// Relaxes every step until nothing changes.
    fn distances(&self) -> BTreeMap<Pos, i64> {
        let mut best: BTreeMap<_, _> = self.sources.iter().map(|&pos| (pos, 0)).collect();
        loop {
            let before = best.clone();
            for ((from, to), cost) in &self.costs {
                let Some(distance) = before.get(from).map(|so_far| so_far + cost) else { continue };
                best.entry(*to).and_modify(|old| *old = distance.min(*old)).or_insert(distance);
            }
            if best == before {
                return best;
            }
        }
    }

    fn check(&self, found: &Distances) {
        let best = self.distances();
        for pos in cells_of(self.bounds.shrunk(-1)) {
            assert_eq!(found.to(pos), best.get(&pos).copied());
            assert_eq!(found.path_to(pos).is_some(), best.contains_key(&pos));
            let Some(path) = found.path_to(pos) else { continue };
            assert!(self.sources.contains(&path[0]) && path.ends_with(&[pos]));
            assert_eq!(path.windows(2).map(|s| self.costs[&(s[0], s[1])]).sum::<i64>(), best[&pos]);
        }
        let wanted = |pos: Pos| (pos.row + 2 * pos.col) % 3 == 0;
        let mut cells: Vec<_> =
            best.iter().map(|(&pos, &distance)| Reached { distance, pos }).collect();
        assert_eq!(Vec::from_iter(found.reached()), cells);
        cells.retain(|cell| wanted(cell.pos));
        cells.sort_by_key(|cell| (cell.distance, cell.pos.row, cell.pos.col));
        assert_eq!(found.nearest(wanted), cells.first().copied());
        cells.sort_by_key(|cell| (cell.distance, -cell.pos.col));
        assert_eq!(found.nearest_by_key(wanted, |pos| -pos.col), cells.first().copied());
    }
}

#[test]
fn searches_agree_with_relaxing_every_step() {
    for_seeds(300, |rng| {
        let maze = Maze::new(rng, 1..=1);
        maze.check(&maze.bounds.bfs(maze.sources.clone(), MOVES, |a, b| maze.cost(a, b).is_some()));
        let maze = Maze::new(rng, 0..=1);
        maze.check(&maze.bounds.bfs01(maze.sources.clone(), MOVES, |a, b| maze.cost(a, b)));
        let maze = Maze::new(rng, 0..=9);
        maze.check(&maze.bounds.dijkstra(maze.sources.clone(), MOVES, |a, b| maze.cost(a, b)));
    });
}

#[test]
fn a_breadth_first_path_takes_the_earliest_source_and_moves() {
    for_seeds(200, |rng| {
        let maze = Maze::new(rng, 1..=1);
        let found = maze.bounds.bfs(maze.sources.clone(), MOVES, |a, b| maze.cost(a, b).is_some());
        let best = maze.distances();
        // Depth first through all shortest paths, in order: the first to each cell is the one.
        let mut stack: Vec<_> = maze.sources.iter().rev().map(|&source| vec![source]).collect();
        let mut seen = BTreeSet::new();
        while let Some(path) = stack.pop() {
            let from = path[path.len() - 1];
            if seen.insert(from) {
                assert_eq!(found.path_to(from).unwrap(), path);
                let next = MOVES.iter().rev().map(|&offset| from + offset);
                let on = |to: &Pos| maze.costs.contains_key(&(from, *to)) && best[to] > best[&from];
                stack.extend(next.filter(on).map(|to| [&path[..], &[to]].concat()));
            }
        }
    });
}

#[test]
fn a_flood_finds_what_can_be_reached_nearest_first() {
    for_seeds(300, |rng| {
        let mut maze = Maze::new(rng, 1..=1);
        maze.sources.truncate(1);
        let Some(&start) = maze.sources.first() else { return };
        let mut cells = maze.bounds.flood(start, MOVES, |a, b| maze.cost(a, b).is_some());
        let best = maze.distances();
        assert!(cells.windows(2).all(|pair| best[&pair[0]] <= best[&pair[1]]));
        cells.sort();
        assert_eq!(cells, Vec::from_iter(best.into_keys()));
    });
}

#[test]
fn components_agree_with_spreading_the_least_label() {
    for_seeds(300, |rng| {
        let bounds = any_rect(rng);
        let colours: BTreeMap<_, _> =
            cells_of(bounds).into_iter().map(|p| (p, rng.u8(..3))).collect();
        let members: Vec<_> = colours.keys().copied().filter(|pos| colours[pos] > 0).collect();
        let mut labels: BTreeMap<_, _> = members.iter().map(|&pos| (pos, pos)).collect();
        for pos in members.repeat(members.len()) {
            for next in Dir::SIDES.map(|dir| pos + dir) {
                if colours.get(&next) == Some(&colours[&pos]) {
                    labels.insert(pos, labels[&pos].min(labels[&next]));
                }
            }
        }
        let mut expected = BTreeMap::<_, Vec<_>>::new();
        members.iter().for_each(|pos| expected.entry(labels[pos]).or_default().push(*pos));
        let mut groups = bounds.components(
            Dir::SIDES,
            |pos| colours[&pos] > 0,
            |a, b| colours[&a] == colours[&b],
        );
        groups.iter_mut().for_each(|group| group.sort());
        assert_eq!(groups, Vec::from_iter(expected.into_values()));
    });
}

#[test]
#[should_panic(expected = "not 0 or 1")]
fn a_zero_one_search_refuses_other_costs() {
    let _ = Rect::new(1, 2).bfs01([Pos::ORIGIN], Dir::SIDES, |_, _| Some(2));
}
