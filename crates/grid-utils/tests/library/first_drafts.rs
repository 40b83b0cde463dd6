//! Calls as people write them without looking anything up, which must compile.

use std::any::{Any, TypeId};

use grid_utils::choices::combinations;
use grid_utils::{states, trace, CellSet, Dir, Grid, ParseError, Pos, Rect, Scanner};

fn has_type<T: Any>(value: impl Any) -> bool {
    value.type_id() == TypeId::of::<T>()
}

#[test]
fn the_type_of_a_number_follows_from_its_use() -> Result<(), ParseError> {
    let mut input = Scanner::new("1 7 2 8 9 3000000000 1 1\n5".as_bytes());
    let count = input.int("a count", 0..=9)?;
    assert_eq!(input.repeat(count, |s| s.int("x", 0..=9))?, [7]);
    assert!(has_type::<usize>(count));
    // Only `repeat` says what this value is.
    let count = input.read()?;
    assert!(has_type::<Vec<i32>>(input.repeat(count, |s| s.int("x", 0..=9))?));
    let steps = input.int("steps", 0..=4_000_000_000)?;
    assert_eq!(Dir::Down * steps, Pos::new(3_000_000_000, 0));
    let (rows, cols) = input.read()?;
    assert!(has_type::<Grid<i32>>(
        input.number_grid(Rect::new(rows, cols), |s| s.int("x", 0..=9))?
    ));
    Ok(())
}

#[test]
fn a_grid_of_characters_takes_its_name_first_or_second() {
    let (bounds, name) = (Rect::new(1, 2), String::from("a digit"));
    let digit = |c: char| c.to_digit(10);
    for text in ["12", "1x"] {
        let scanner = || Scanner::new(text.as_bytes());
        assert_eq!(
            scanner().char_grid("a digit", bounds, digit),
            scanner().char_grid(bounds, &name, digit)
        );
        assert_eq!(scanner().char_grid(&name, bounds, digit).is_ok(), text == "12");
    }
}

#[test]
#[allow(clippy::needless_borrows_for_generic_args)]
fn a_reference_does_as_well_as_a_value() {
    let bounds = Rect::new(1, 4);
    let cells = Vec::from_iter(bounds.positions());
    let first_two = combinations(&cells, 2).next().unwrap();
    let distances = bounds.bfs(first_two.clone(), Dir::SIDES, |_, _| true);
    assert_eq!([distances.to(cells[3]), distances.to(&cells[3])], [Some(2); 2]);
    assert_eq!(distances.path_to(&cells[3]), Some(cells[1..].to_vec()));
    assert_eq!(CellSet::from_positions(bounds, first_two).len(), 2);

    let paths = states::bfs([(0_u8, true)], |(at, flag)| [((at + 1) % 4, !flag)], |_| false);
    assert_eq!([paths.to((3, false)), paths.to(&(3, false))], [Some(3); 2]);
}

#[test]
fn a_trace_takes_any_label_and_any_picture() {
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
    trace!(label, &&Own, note = "{frame}", marks = vec![Pos::ORIGIN]);
    grid[Pos::ORIGIN] = 7_u8;
    generic(&mut grid, Box::new(Own));
    assert_eq!(trace::Picture::text(&grid, grid.bounds()), "7");
}
