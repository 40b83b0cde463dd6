//! Programs as people wrote them for version 0.1.0, which must compile and give the same answers.
//!
//! Everything here passes against that version too. Never adapt it to a change in the library.

// Some of it is clumsy only because the library has grown since.
#![allow(clippy::assign_op_pattern)]

use std::any::{Any, TypeId};
use std::process::ExitCode;

use grid_utils::*;

fn scanner(text: &str) -> Scanner<'_> {
    Scanner::new(text.as_bytes())
}

fn has_type<T: Any>(value: impl Any) -> bool {
    value.type_id() == TypeId::of::<T>()
}

/// Helpers that people keep in a library of their own, under the usual names.
mod own {
    macro_rules! names {
        (types: $($kind:ident)*; functions: $($function:ident)*; modules: $($module:ident)*) => {
            $(pub struct $kind;)*
            $(pub fn $function() -> bool { true })*
            $(pub mod $module { pub const IS_OWN: bool = true; })*

            /// Names each one where the library's glob is in scope too. A name in both is an error.
            pub mod user {
                #[allow(unused_imports)]
                use grid_utils::*;

                use super::*;

                pub fn finds_its_own() -> bool {
                    $(let _: super::$kind = $kind;)*
                    $($function())&&* && $($module::IS_OWN)&&*
                }
            }
        };
    }

    names! {
        types: UnionFind Dsu Paths Search Readable Read Lines Words Count Answer NotADirection;
        functions: bfs bfs01 dijkstra combinations permutations product sequences lines words
            run_owned try_run_owned run_cases read answer;
        modules: search graph input output io union_find dsu combinatorics prelude util
    }
}

#[test]
fn a_glob_of_the_library_collides_with_none_of_ones_own_names() {
    assert!(own::user::finds_its_own());
}

#[test]
fn the_type_of_a_number_still_follows_from_its_use() -> Result<(), ParseError> {
    let mut input = scanner("1 7 2 8 9 3000000000 1 1\n5\n1 2");
    let count = input.int("a count", 0..=9)?;
    assert_eq!(input.repeat(count, |s| s.int("x", 0..=9))?, [7]);
    assert!(has_type::<usize>(count));
    // Only `repeat` says what this word is.
    let count = input.word("a count")?;
    assert!(has_type::<Vec<i32>>(input.repeat(count, |s| s.int("x", 0..=9))?));
    let steps = input.int("steps", 0..=4_000_000_000)?;
    assert_eq!(Dir::Down * steps, Pos::new(3_000_000_000, 0));
    let (rows, cols) = (input.word("rows")?, input.word("columns")?);
    let grid = input.number_grid(Rect::new(rows, cols), |s| s.int("x", 0..=9))?;
    assert!(has_type::<Grid<i32>>(grid));
    let pair = (0..2).map(|_| input.int("x", 0..=9)).collect::<Result<Vec<u8>, _>>()?;
    assert_eq!(pair, [1, 2]);
    Ok(())
}

#[test]
fn an_index_and_a_factor_are_still_inferred() {
    struct Point(i64, i64);
    impl From<Point> for Pos {
        fn from(Point(row, col): Point) -> Self {
            Self { row, col }
        }
    }
    // The library had no `+=` or `-`, so people added them for their own types.
    impl std::ops::AddAssign<Point> for Pos {
        fn add_assign(&mut self, by: Point) {
            *self = *self + by;
        }
    }
    impl std::ops::Sub<Point> for Pos {
        type Output = Self;
        fn sub(self, by: Point) -> Self {
            self.offset_from(by.into())
        }
    }
    let mut grid = Grid::from_rows([[1, 2], [3, 4]]);
    grid[Point(1, 0).into()] += 10;
    assert_eq!((grid[Default::default()], grid[Dir::Down.into()]), (1, 13));
    let mut pos = Pos::ORIGIN + Dir::Right * "3".parse().unwrap() + Dir::Down * 2_u8.into();
    pos += Point(1, 1);
    assert_eq!(pos - Point(0, 1), Pos::new(3, 3));
}

/// It is enough that these compile, as they would read standard input.
const _: [fn() -> ExitCode; 4] = [
    || run(|s| s.int("n", 1..=9), |n| n * n),
    || run(|s| s.repeat(2, |s| s.int("x", 0..=9)), |xs| xs.iter().sum::<i64>()),
    || try_run(|s| s.int("n", 0..=9), |&n: &u32| 9_u32.checked_div(n).ok_or("zero")),
    || run::<String, usize>(|s| s.word("a word"), String::len),
];

#[test]
fn input_gives_the_same_values_and_errors() -> Result<(), ParseError> {
    const SIDES: Numbering = Numbering { first: 1, order: &Dir::SIDES };
    let text = "\u{feff}2\u{a0}3\r\n.#\n# .\n2 1 0 1 1\nNew\u{a0}York\nn = [1, 2]\n7##\na\u{3000}b";
    let mut input = scanner(text);
    assert_eq!(input.int_row(["a", "b"], [0..=9, 0..=9])?, [2, 3]);
    let maze = input.char_grid(Rect::new(2, 2), "a cell", |c| ".#".find(c))?;
    assert_eq!(maze.to_text(" "), "0 1\n1 0");
    assert_eq!(input.dir("d", SIDES)?, Dir::Right);
    let cells = input.number_row(|s| Ok([s.pos(maze.bounds())?, s.pos_one_based(maze.bounds())?]));
    assert_eq!(cells?, [Pos::new(1, 0), Pos::ORIGIN]);
    assert_eq!(input.text_line("a city")?, "New York");
    assert!(input.next_is("n") && input.eat("n") && input.require("=").is_ok());
    assert_eq!(input.list(2, |s| s.int("x", 0..=9))?, [1, 2]);
    let digit = |s: &mut Scanner| s.symbol("a digit", |c| c.to_digit(10));
    assert_eq!(input.char_row(|s| Ok((digit(s)?, s.symbols(b'#', 2)?)))?, (7, ()));
    assert_eq!(input.remaining_text()?, "\na b");
    assert_eq!(scanner("\"a\u{a0}b\"").string("a name")?, "a\u{a0}b");

    let error = parse_all("7\n 8".as_bytes(), |s| s.int("n", 1..=9)).unwrap_err();
    let error: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert_eq!(error.to_string(), "line 2, column 2: expected the end of the input, found `8`");
    assert_eq!(scanner("x").expected(1).to_string(), "line 1, column 1: expected 1, found `x`");
    Ok(())
}

#[test]
fn a_simulation_gives_the_same_answers() {
    let mut grid = Grid::from_fn(Rect::new(3, 4), |pos| (pos.row * 5 + pos.col * 3) % 4);
    let bounds = grid.bounds();
    grid.shift_ring(bounds, 2);
    grid.transform_block(Rect::new(2, 2), Transform::RotateRight);
    grid.fall(Dir::Down, |&value| if value == 0 { Matter::Empty } else { Matter::Loose });
    assert_eq!(grid.to_text(""), "0203\n0132\n1321");
    let (pos, dir) = bounds.bounce(Pos::ORIGIN, Dir::DownRight, 7);
    assert_eq!(
        (pos, dir, bounds.wrap(pos + dir * 9)),
        (Pos::new(1, 1), Dir::UpRight, Pos::new(1, 2))
    );

    let tolls = bounds.dijkstra([Pos::ORIGIN], Dir::SIDES, |_, to| Some(grid[to]));
    let far = tolls.reached().max().unwrap();
    let groups = bounds.components(Dir::SIDES, |pos| grid[pos] > 0, |a, b| grid[a] == grid[b]);
    let flooded = bounds.flood(Pos::ORIGIN, Dir::ALL, |_, to| grid[to] < 2);
    let sum = PrefixSums::new(&grid).sum(Rect::spanning(pos, bounds.end));
    assert_eq!(far, Reached { distance: 7, pos: Pos::new(2, 3) });
    assert_eq!((groups.len(), flooded.len(), sum), (9, 5, 12));

    let odd = CellSet::from_fn(bounds, |pos| grid[pos] % 2 == 1);
    let mut counts = Counters::new(bounds);
    counts.add(&odd.shifted(Dir::Left).union(&odd.shifted_wrapping(Dir::Down * 1)), 3);
    let mut walk = ClampedWalk::new(3, 4);
    walk.push(Dir::Left, 2);
    let mut die = Die::STANDARD;
    die.roll(Dir::Up);
    let starts = [Pos::ORIGIN, Pos::new(1, 3)].map(|target| walk.starts_for(target));
    assert_eq!(starts, [Rect::new(1, 3), Rect::at(Pos::new(1, 5), 1, 0)]);
    assert_eq!((counts.total(), die.top), (30, 5));
}

#[test]
fn every_form_of_trace_still_compiles() {
    struct Own;
    impl trace::Picture for Own {
        fn extent(&self) -> Rect {
            Rect::new(1, 1)
        }
        fn text(&self, _: Rect) -> String {
            "own".into()
        }
    }
    fn generic<T: std::fmt::Display>(grid: &mut Grid<T>, boxed: Box<dyn trace::Picture>) {
        trace!("by reference", grid, marks = grid.values_mut().map(|_| Pos::ORIGIN));
        trace!("unsized", *boxed);
    }
    let mut grid = Grid::new(Rect::new(1, 1), Default::default());
    let (label, frame) = ("a variable", "another");
    trace!("{label}", grid, note = frame);
    trace!(1 + 1, trace::cells(grid.bounds(), |_| label), marks = &CellSet::new(grid.bounds()),);
    trace!(label, &&Own, marks = vec![Pos::ORIGIN], note = "{frame}");
    grid[Pos::ORIGIN] = 7_u8;
    generic(&mut grid, Box::new(Own));
    assert_eq!(trace::Picture::text(&grid, grid.bounds()), "7");
}
