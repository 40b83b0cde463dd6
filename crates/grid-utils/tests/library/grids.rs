use grid_utils::Transform::{self, *};
use grid_utils::{Differences, Dir, Grid, Matter, Pos, PrefixSums, Rect};
use rstest::rstest;

use crate::{any_block, any_grid, any_pos, any_rect, cells_of, for_seeds};

#[test]
fn access_agrees_with_nested_vectors() {
    for_seeds(300, |rng| {
        let (rows, cols) = (rng.usize(1..6), rng.usize(0..6));
        let nested: Vec<Vec<u8>> =
            (0..rows).map(|_| (0..cols).map(|_| rng.u8(..4)).collect()).collect();
        let mut grid = Grid::from_rows(nested.clone());
        let mut zeros = Vec::new();
        for pos in cells_of(grid.bounds().shrunk(-1)) {
            let value = nested.get(pos.row as usize).and_then(|row| row.get(pos.col as usize));
            assert_eq!(grid.get(pos), value);
            assert_eq!(grid.get_mut(pos).as_deref(), value);
            zeros.extend((value == Some(&0)).then_some(pos));
        }
        assert_eq!(grid.find_all(|&value| value == 0), zeros);
        assert_eq!(grid.find_first(|&value| value == 0), zeros.first().copied());
        assert_eq!(Vec::from_iter((0..rows as i64).map(|row| grid.row(row))), nested);
        let lines: Vec<_> =
            nested.iter().map(|row| format!("{row:?}").replace(['[', ']'], "")).collect();
        assert_eq!(grid.to_text(", "), lines.join("\n"));
        grid.set_all(zeros, 9);
        assert!(grid.values().copied().eq(nested.concat().iter().map(|&v| if v == 0 {
            9
        } else {
            v
        })));
    });
}

#[rstest]
#[case(0, 3)]
#[case(1, -1)]
#[case(2, 0)]
#[should_panic(expected = "is outside")]
fn indexing_checks_both_axes(#[case] row: i64, #[case] col: i64) {
    let _ = Grid::new(Rect::new(2, 3), 0)[Pos::new(row, col)];
}

/// Every transform is some transposes (`t`) and reversals of each row (`r`).
#[rstest]
#[case(RotateRight, "tr")]
#[case(RotateLeft, "rt")]
#[case(RotateHalf, "trtr")]
#[case(FlipUpDown, "trt")]
#[case(FlipLeftRight, "r")]
#[case(Transpose, "t")]
#[case(AntiTranspose, "rtr")]
fn transforms_agree_with_transposing_and_reversing(
    #[case] transform: Transform,
    #[case] recipe: &str,
) {
    let plainly = |grid: Grid<i64>| {
        recipe.chars().fold(grid, |grid, step| {
            let Pos { row: rows, col: cols } = grid.bounds().end;
            match step {
                't' => Grid::from_fn(Rect::new(cols, rows), |p| grid[Pos::new(p.col, p.row)]),
                _ => Grid::from_fn(grid.bounds(), |p| grid[Pos::new(p.row, cols - 1 - p.col)]),
            }
        })
    };
    for_seeds(200, |rng| {
        let grid = any_grid(rng, 0..1_000);
        assert_eq!(grid.transformed(transform), plainly(grid.clone()));
        let mut block = any_block(rng, grid.bounds());
        if recipe.matches('t').count() == 1 {
            let side = block.rows().min(block.cols());
            block = Rect::at(block.start, side, side);
        }
        let (mut changed, part) = (grid.clone(), plainly(grid.block(block)));
        changed.transform_block(block, transform);
        for pos in cells_of(grid.bounds()) {
            assert_eq!(changed[pos], *part.get(pos.offset_from(block.start)).unwrap_or(&grid[pos]));
            assert!(!block.contains(pos) || changed[transform.apply(block, pos)] == grid[pos]);
        }
    });
}

#[test]
#[should_panic(expected = "needs a square")]
fn an_oblong_block_cannot_be_turned() {
    Grid::new(Rect::new(3, 3), 0).transform_block(Rect::new(2, 3), RotateRight);
}

#[test]
fn shifts_agree_with_moving_each_cell() {
    for_seeds(500, |rng| {
        let grid = any_grid(rng, 0..1_000);
        let (block, offset, steps) =
            (any_block(rng, grid.bounds()), any_pos(rng, 20), rng.i64(-40..40));
        let check = |shift: &dyn Fn(&mut Grid<i64>), cells: Vec<Pos>, to: &dyn Fn(Pos) -> Pos| {
            let (mut shifted, mut expected) = (grid.clone(), grid.clone());
            shift(&mut shifted);
            cells.into_iter().for_each(|pos| expected[to(pos)] = grid[pos]);
            assert_eq!(shifted, expected);
        };
        let bounds = grid.bounds();
        check(&|grid| grid.shift_wrapping(offset), cells_of(bounds), &|pos| {
            bounds.wrap(pos + offset)
        });
        check(&|grid| grid.shift_block(block, offset), cells_of(block), &|pos| {
            block.wrap(pos + offset)
        });
        let ring: Vec<_> = block.ring().collect();
        let further =
            |pos| (block.ring_index(pos).unwrap() as i64 + steps).rem_euclid(ring.len() as i64);
        check(&|grid| grid.shift_ring(block, steps), ring.clone(), &|pos| {
            ring[further(pos) as usize]
        });
    });
}

#[test]
fn gravity_agrees_with_dropping_one_cell_at_a_time() {
    for_seeds(1_000, |rng| {
        let before = any_grid(rng, -5..6).mapped(|&value| if value < -1 { 0 } else { value });
        let (dir, mut grid, mut expected) =
            (Dir::ALL[rng.usize(..8)], before.clone(), before.clone());
        for pos in cells_of(grid.bounds()).repeat(8) {
            if expected[pos] > 0 && expected.get(pos + dir) == Some(&0) {
                (expected[pos + dir], expected[pos]) = (expected[pos], 0);
            }
        }
        let moved = grid.fall(dir, |value| match value {
            -1 => Matter::Fixed,
            0 => Matter::Empty,
            _ => Matter::Loose,
        });
        assert_eq!((moved, grid), (expected != before, expected));
    });
}

#[test]
fn sums_and_differences_agree_with_adding_each_cell() {
    for_seeds(300, |rng| {
        let grid = any_grid(rng, -99..99);
        let (sums, mut differences) = (PrefixSums::new(&grid), Differences::new(grid.bounds()));
        let mut totals = Grid::new(grid.bounds(), 0);
        for _ in 0..20 {
            let (block, amount) = (any_rect(rng), rng.i64(-9..9));
            let cells: Vec<_> =
                cells_of(block).into_iter().filter(|&p| grid.get(p).is_some()).collect();
            assert_eq!(sums.sum(block), cells.iter().map(|&pos| grid[pos]).sum::<i64>());
            differences.add(block, amount);
            cells.iter().for_each(|&pos| totals[pos] += amount);
            assert_eq!(differences.totals(), totals);
        }
    });
}

#[test]
fn a_sum_that_fits_is_right_beside_huge_values() {
    let sums = PrefixSums::new(&Grid::from_rows([[i64::MAX, i64::MAX, 5]]));
    assert_eq!(sums.sum(Rect::at(Pos::new(0, 2), 1, 1)), 5);
}

#[test]
fn rows_columns_and_cells_agree_with_indexing() {
    for_seeds(200, |rng| {
        let mut grid = any_grid(rng, 0..99);
        let Pos { row: height, col: width } = grid.bounds().end;
        let row = |row| Vec::from_iter((0..width).map(|col| grid[Pos { row, col }]));
        let col = |col| Vec::from_iter((0..height).map(|row| grid[Pos { row, col }]));
        assert!(grid.rows().eq((0..height).map(row)));
        assert!(grid.cols().map(|col| Vec::from_iter(col.copied())).eq((0..width).map(col)));
        assert!((0..width).all(|at| grid.col(at).rev().eq(col(at).iter().rev())));
        let cells = crate::cells_of(grid.bounds());
        assert!(grid.cells().eq(cells.iter().map(|&pos| (pos, &grid[pos]))));

        let expected = Grid::from_fn(grid.bounds(), |pos| 10 * pos.row + width - 1 - pos.col);
        grid.cells_mut().for_each(|(pos, value)| *value = 10 * pos.row + pos.col);
        (0..height).for_each(|row| grid.row_mut(row).reverse());
        assert_eq!(grid, expected);
    });
}

#[test]
#[should_panic = "no column 2"]
fn a_column_past_the_last_does_not_run_into_the_next_row() {
    let _ = Grid::from_rows([[1, 2], [3, 4]]).col(2);
}
