use grid_utils::{Die, Dir, Numbering, Pos};

use crate::{any_pos, any_rect, cells_of, for_seeds};

#[test]
fn directions_turn_as_their_steps_do() {
    let steps = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
    for (index, (dir, (row, col))) in Dir::ALL.into_iter().zip(steps).enumerate() {
        assert_eq!(dir * 3, Pos::new(3 * row, 3 * col));
        assert_eq!(Pos::from(dir.turn_right()), Pos::new(col, -row));
        assert_eq!(Pos::from(dir.turn_left()), Pos::from(dir).turn_left());
        assert_eq!(Pos::from(dir.reversed()), Pos::new(-row, -col));
        assert_eq!(dir.is_diagonal(), row != 0 && col != 0);
        for eighths in -20..20 {
            assert_eq!(dir.turn(eighths), Dir::ALL[(index as i64 + 24 + eighths) as usize % 8]);
        }
        let numbering = Numbering::new(1, &Dir::ALL);
        assert_eq!((numbering.number(dir), numbering.dir(index + 1)), (Some(index + 1), Some(dir)));
    }
}

#[test]
fn a_stencil_keeps_what_is_ahead_and_to_the_right() {
    for (from, to) in Dir::SIDES.into_iter().flat_map(|from| Dir::SIDES.map(|to| (from, to))) {
        let offset = |dir: Dir| dir * 2 + dir.turn_right() * 5;
        assert_eq!(offset(from).turned(from, to), offset(to));
    }
}

#[test]
fn a_rectangle_agrees_with_its_cells() {
    for_seeds(500, |rng| {
        let (rect, other, pos) = (any_rect(rng), any_rect(rng), any_pos(rng, 6));
        let cells = cells_of(rect);
        let those =
            |keep: &dyn Fn(Pos) -> bool| Vec::from_iter(cells.iter().copied().filter(|&p| keep(p)));
        assert_eq!(Vec::from_iter(rect.positions()), cells);
        assert_eq!((rect.area(), rect.is_empty()), (cells.len() as i64, cells.is_empty()));
        assert_eq!(rect.contains(pos), cells.contains(&pos));
        assert_eq!(cells_of(rect.overlap(other)), those(&|cell| other.contains(cell)));
        let surrounded = |cell| Dir::SIDES.iter().all(|&dir| cells.contains(&(cell + dir)));
        assert_eq!(cells_of(rect.shrunk(1)), those(&surrounded));
        let sorted = |mut cells: Vec<Pos>| {
            cells.sort();
            cells
        };
        let around = |dirs: [Dir; 4]| sorted(rect.neighbours(pos, dirs).collect());
        assert_eq!(around(Dir::SIDES), those(&|cell| cell.manhattan(pos) == 1));
        assert_eq!(
            around(Dir::DIAGONALS),
            those(&|c| c.chebyshev(pos) == 1 && c.manhattan(pos) == 2)
        );
        let tiles: Vec<_> = rect.tiles(2, 3).collect();
        assert_eq!(sorted(tiles.iter().flat_map(|&tile| cells_of(tile)).collect()), cells);
        let is_corner =
            |c: Pos| (c.row - rect.start.row) % 2 == 0 && (c.col - rect.start.col) % 3 == 0;
        assert_eq!(Vec::from_iter(tiles.iter().map(|tile| tile.start)), those(&is_corner));
    });
}

#[test]
fn long_moves_agree_with_single_steps() {
    for_seeds(3_000, |rng| {
        let rect = any_rect(rng);
        let Some(start) = rng.choice(cells_of(rect)) else { return };
        let (dir, steps) = (Dir::ALL[rng.usize(..8)], rng.i64(0..30));
        let on_axis = |mut at: i64, step: i64, first: i64, end: i64| {
            let (mut wrapped, mut clamped, mut heading) = (at, at, step);
            let inside = |place| (first..end).contains(&place);
            for _ in 0..steps {
                wrapped += if inside(wrapped + step) { step } else { -step * (end - first - 1) };
                clamped += if inside(clamped + step) { step } else { 0 };
                if end - first > 1 {
                    heading *= if inside(at + heading) { 1 } else { -1 };
                    at += heading;
                }
            }
            [wrapped, clamped, at, heading]
        };
        let rows = on_axis(start.row, Pos::from(dir).row, rect.start.row, rect.end.row);
        let cols = on_axis(start.col, Pos::from(dir).col, rect.start.col, rect.end.col);
        let (far, (bounced, heading)) = (start + dir * steps, rect.bounce(start, dir, steps));
        let expected = [0, 1, 2, 3].map(|index| Pos::new(rows[index], cols[index]));
        assert_eq!([rect.wrap(far), rect.clamp(far), bounced, heading.into()], expected);
        let ray: Vec<_> = (1..9).map(|n| start + dir * n).filter(|&p| rect.contains(p)).collect();
        assert_eq!(Vec::from_iter(rect.ray(start, dir)), ray);
        assert_eq!(rect.step(start, dir), ray.first().copied());
    });
}

#[test]
fn rings_and_the_inward_spiral_agree_with_a_walker_that_turns_right() {
    for_seeds(500, |rng| {
        let rect = any_rect(rng);
        let (mut walked, mut pos, mut dir) = (Vec::new(), rect.start, Dir::Right);
        while (walked.len() as i64) < rect.area() {
            walked.push(pos);
            if !rect.contains(pos + dir) || walked.contains(&(pos + dir)) {
                dir = dir.turn_right();
            }
            pos += dir;
        }
        assert_eq!(Vec::from_iter(rect.spiral_in()), walked);
        walked.retain(|&pos| Dir::SIDES.iter().any(|&dir| !rect.contains(pos + dir)));
        assert_eq!(Vec::from_iter(rect.ring()), walked);
        for pos in cells_of(rect.shrunk(-1)) {
            assert_eq!(rect.ring_index(pos), walked.iter().position(|&cell| cell == pos));
        }
    });
}

#[test]
fn the_outward_spiral_agrees_with_a_walker_that_turns_when_it_can() {
    for_seeds(300, |rng| {
        let rect = any_rect(rng);
        let Some(center) = rng.choice(cells_of(rect)) else { return };
        let (first, turn) = (Dir::SIDES[rng.usize(..4)], if rng.bool() { 2 } else { -2 });
        let (mut seen, mut steps, mut pos, mut dir) = (vec![center], Vec::new(), center, first);
        for _ in 0..15 * 15 {
            pos += dir;
            seen.push(pos);
            steps.extend(rect.contains(pos).then_some((pos, dir)));
            if !seen.contains(&(pos + dir.turn(turn))) {
                dir = dir.turn(turn);
            }
        }
        assert_eq!(Vec::from_iter(rect.spiral_out(center, first, first.turn(turn))), steps);
    });
}

#[test]
fn a_die_rolls_as_its_faces_rotate_in_space() {
    for_seeds(100, |rng| {
        // Where each of the faces 1 to 6 points: [south, east, sky].
        let mut faces = [[0, 0, 1], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [1, 0, 0], [0, 0, -1]];
        let (places, mut die) = (faces, Die::STANDARD);
        for _ in 0..20 {
            let dir = Dir::SIDES[rng.usize(..4)];
            die.roll(dir);
            let Pos { row, col } = dir.into();
            let (axis, sign) = if row != 0 { (0, row) } else { (1, col) };
            for face in &mut faces {
                (face[axis], face[2]) = (sign * face[2], -sign * face[axis]);
            }
            let shown =
                places.map(|place| faces.iter().position(|&f| f == place).unwrap() as i64 + 1);
            assert_eq!([die.top, die.north, die.east, die.west, die.south, die.bottom], shown);
        }
    });
}

#[test]
fn operators_work_on_each_axis() {
    for_seeds(200, |rng| {
        let (a, b, factor) = (any_pos(rng, 9), any_pos(rng, 9), rng.i64(-3..=3));
        let dir = Dir::ALL[rng.usize(..8)];
        assert_eq!(a - b, Pos::new(a.row - b.row, a.col - b.col));
        assert_eq!(a * factor, Pos::new(a.row * factor, a.col * factor));
        assert_eq!((-a + a, a - dir), (Pos::ORIGIN, a + dir.reversed()));
        let mut pos = a;
        pos += dir;
        pos *= factor;
        pos -= b;
        assert_eq!(pos, (a + dir) * factor - b);
        pos -= dir;
        pos += b;
        assert_eq!(pos, (a + dir) * factor - dir);
    });
    assert_eq!(format!("{} {:>2}", Pos::new(-1, 2), Dir::Left), "-1 2  ←");
}
