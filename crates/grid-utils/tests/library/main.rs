//! Each part of the library against a plain loop, on seeded random grids.

mod block_game;
mod choices;
mod dialogue;
mod first_drafts;
mod functions;
mod geometry;
mod grids;
mod input;
mod manual;
mod reading;
mod searches;
mod sets;
mod states;
mod submission;
mod walls;
mod worked_examples;

use std::io;

use fastrand::Rng;
use grid_utils::{Grid, Pos, Rect};

/// Runs `check` with each of `count` seeds, and names the seed that fails.
fn for_seeds(count: u64, check: impl Fn(&mut Rng)) {
    for seed in 0..count {
        let check = std::panic::AssertUnwindSafe(|| check(&mut Rng::with_seed(seed)));
        assert!(std::panic::catch_unwind(check).is_ok(), "seed {seed} failed");
    }
}

/// Up to 7×7, often not square and sometimes empty.
fn any_grid(rng: &mut Rng, values: std::ops::Range<i64>) -> Grid<i64> {
    Grid::from_fn(Rect::new(rng.i64(0..8), rng.i64(0..8)), |_| rng.i64(values.clone()))
}

fn any_pos(rng: &mut Rng, reach: i64) -> Pos {
    Pos::new(rng.i64(-reach..=reach), rng.i64(-reach..=reach))
}

/// Anywhere near the origin, and sometimes empty or inside out.
fn any_rect(rng: &mut Rng) -> Rect {
    Rect::at(any_pos(rng, 4), rng.i64(-1..8), rng.i64(-1..8))
}

/// A block of a grid, which may be empty.
fn any_block(rng: &mut Rng, bounds: Rect) -> Rect {
    let start = Pos::new(rng.i64(0..=bounds.rows()), rng.i64(0..=bounds.cols()));
    Rect::at(start, rng.i64(0..=bounds.rows() - start.row), rng.i64(0..=bounds.cols() - start.col))
}

fn cells_of(rect: Rect) -> Vec<Pos> {
    let mut cells = Vec::new();
    for row in rect.start.row..rect.end.row {
        for col in rect.start.col..rect.end.col {
            cells.push(Pos { row, col });
        }
    }
    cells
}

/// A source that fails at once.
struct Broken;

impl io::Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Other, "disk on fire"))
    }
}
