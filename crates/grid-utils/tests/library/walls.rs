//! `Walls`, against a picture of twice the size in which a wall is a cell of its own.

use std::collections::HashSet;

use grid_utils::{Dir, Pos, Rect, Walls};

use crate::{cells_of, for_seeds};

#[test]
fn moves_and_searches_agree_with_a_doubled_grid() {
    for_seeds(300, |rng| {
        let bounds = Rect::new(rng.i64(1..6), rng.i64(1..6));
        let cells = cells_of(bounds);
        let (mut walls, mut solid) = (Walls::new(bounds), HashSet::new());
        for _ in 0..rng.usize(..2 * cells.len()) {
            let (pos, side) = (cells[rng.usize(..cells.len())], Dir::SIDES[rng.usize(..4)]);
            if rng.u8(..4) == 0 {
                walls.remove(pos, side);
                solid.remove(&(pos * 2 + side));
            } else {
                walls.add(pos, side);
                solid.insert(pos * 2 + side);
            }
        }
        let doubled = Rect::new(2 * bounds.rows() - 1, 2 * bounds.cols() - 1);
        let is_open = |pos: Pos| pos.row * pos.col % 2 == 0 && !solid.contains(&pos);
        let expected = doubled.bfs([Pos::ORIGIN], Dir::SIDES, |_, to| is_open(to));
        let allowed = bounds.bfs([Pos::ORIGIN], Dir::SIDES, |from, to| walls.allows(from, to));
        let by_neighbours = bounds.bfs_by([Pos::ORIGIN], |from| walls.neighbours(from));
        for &pos in &cells {
            let distance = expected.to(pos * 2).map(|steps| steps / 2);
            assert_eq!([allowed.to(pos), by_neighbours.to(pos)], [distance; 2]);
            for side in Dir::SIDES {
                assert_eq!(walls.has(pos, side), solid.contains(&(pos * 2 + side)));
                let seen = doubled.ray(pos * 2, side).take_while(|&pos| is_open(pos)).count() / 2;
                assert!(walls.ray(pos, side).eq(bounds.ray(pos, side).take(seen)));
            }
        }
    });
}

#[test]
#[should_panic(expected = "share no side")]
fn a_diagonal_step_is_a_mistake() {
    Walls::new(Rect::new(2, 2)).allows(Pos::ORIGIN, Pos::new(1, 1));
}
