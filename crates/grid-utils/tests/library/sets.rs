use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use grid_utils::{CellSet, Counters, Pos, Rect};

use crate::{any_pos, cells_of, for_seeds};

/// Widths around the edges of a word.
fn any_bounds(rng: &mut Rng) -> Rect {
    let cols = [0, 1, 5, 63, 64, 65, 128, 150][rng.usize(..8)];
    Rect::at(any_pos(rng, 3), rng.i64(0..8), cols)
}

fn any_cells(rng: &mut Rng, bounds: Rect) -> BTreeSet<Pos> {
    let density = rng.f32();
    cells_of(bounds).into_iter().filter(|_| rng.f32() < density).collect()
}

#[track_caller]
fn assert_holds(set: &CellSet, cells: impl IntoIterator<Item = Pos>) {
    let cells = BTreeSet::from_iter(cells);
    assert!(set.positions().eq(cells.iter().copied()));
    assert_eq!((set.len(), set.is_empty()), (cells.len(), cells.is_empty()));
    assert_eq!(*set, CellSet::from_fn(set.bounds(), |pos| cells.contains(&pos)));
}

#[test]
fn a_cell_set_agrees_with_a_set_of_positions() {
    for_seeds(300, |rng| {
        let bounds = any_bounds(rng);
        let (mut a, b) = (any_cells(rng, bounds), any_cells(rng, bounds));
        let [mut set, other] = [&a, &b].map(|cells| CellSet::from_positions(bounds, cells.clone()));
        assert_holds(&set.clone().union(&other), &a | &b);
        assert_holds(&set.clone().intersection(&other), &a & &b);
        assert_holds(&set.clone().difference(&other), &a - &b);
        for pos in rng.choose_multiple(cells_of(bounds.shrunk(-1)), 30) {
            assert_eq!(set.contains(pos), a.contains(&pos));
            if bounds.contains(pos) && rng.bool() {
                assert_eq!(set.insert(pos), a.insert(pos));
            } else {
                assert_eq!(set.remove(pos), a.remove(&pos));
            }
        }
        assert_holds(&set, a);
    });
}

#[test]
fn shifts_agree_with_moving_each_member() {
    for_seeds(600, |rng| {
        let bounds = any_bounds(rng);
        let cells = any_cells(rng, bounds);
        let set = CellSet::from_positions(bounds, cells.clone());
        let across = [rng.i64(-2..=2), 64 * rng.i64(-3..=3), rng.i64(-200..200), 1 << 40];
        let offset = Pos::new(rng.i64(-9..=9) / rng.i64(1..4), across[rng.usize(..4)]);
        let moved = || cells.iter().map(|&pos| pos + offset);
        assert_holds(&set.shifted(offset), moved().filter(|&pos| bounds.contains(pos)));
        assert_holds(&set.shifted_wrapping(offset), moved().map(|pos| bounds.wrap(pos)));
    });
}

#[test]
fn counters_agree_with_a_number_for_each_cell() {
    for_seeds(100, |rng| {
        let bounds = any_bounds(rng);
        let (mut counters, most) = (Counters::new(bounds), 1 << rng.u32(..40));
        let mut counts: BTreeMap<_, _> = cells_of(bounds).into_iter().map(|pos| (pos, 0)).collect();
        for _ in 0..8 {
            let (mut cells, amount, change) =
                (any_cells(rng, bounds), rng.u64(..=most), rng.u8(..3));
            cells.retain(|pos| change < 2 || counts[pos] >= amount);
            let set = CellSet::from_positions(bounds, cells.clone());
            match change {
                0 => cells.iter().for_each(|&pos| counters.set(pos, amount)),
                1 => counters.add(&set, amount),
                _ => counters.subtract(&set, amount),
            }
            for pos in cells {
                let old = counts[&pos];
                counts
                    .insert(pos, [amount, old + amount, old.wrapping_sub(amount)][change as usize]);
            }
            assert!(counts.iter().all(|(&pos, &count)| counters.value(pos) == count));
            assert_eq!(counters.total(), counts.values().sum::<u64>());
            let limit = [amount, amount.saturating_sub(1), rng.u64(..8 * most)][rng.usize(..3)];
            assert_holds(
                &counters.above(limit),
                counts.keys().copied().filter(|p| counts[p] > limit),
            );
        }
    });
}

#[test]
#[should_panic(expected = "out of range")]
fn a_count_cannot_go_below_zero() {
    let bounds = Rect::new(1, 1);
    Counters::new(bounds).subtract(&CellSet::from_positions(bounds, [Pos::ORIGIN]), 1);
}
