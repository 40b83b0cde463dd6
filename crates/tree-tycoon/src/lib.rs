//! Tree tycoon: nutrients drift over a field of trees, and the answer is the trees' total height.
//!
//! The nutrients start on the bottom-left 2×2 block. Each year they move, feed the trees that they
//! land on, and are used up. Other tall trees are then cut, and hold the next year's nutrients.
//!
//! The years are simply played in turn. What makes this fast is that each rule does the same to a
//! whole set of cells. A `CellSet` keeps a cell in one bit, and `Counters` keeps each binary digit
//! of the heights as such a set, so one machine operation serves 64 cells.
//!
//! Time O(m · n²/64 · log height), space O(n²/64 · log height + m).

use grid_utils::Dir::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use grid_utils::{CellSet, Counters, Dir, Numbering, ParseError, Pos, Rect, Scanner};

const MAX_SIZE: i64 = 2_000;
const MAX_YEARS: i64 = 1_000_000;
/// The most cells times years, which bounds the running time.
const MAX_WORK: i64 = 4_000_000_000;
const MAX_HEIGHT: u64 = 1_000_000_000;
const MAX_DISTANCE: i64 = 1_000_000_000;

const DIRECTIONS: Numbering =
    Numbering::new(1, &[Right, UpRight, Up, UpLeft, Left, DownLeft, Down, DownRight]);

/// The height that a tree loses when it is cut. A lower tree is not cut.
const CUT: u64 = 2;

/// The field, and each year's move of the nutrients.
pub struct Input {
    heights: Counters,
    moves: Vec<Pos>,
}

/// Reads `n m`, n rows of n heights, and m lines `d p`.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let (size, years) = scanner.number_row(|s| {
        let size = s.int("the size n", 2..=MAX_SIZE)?;
        let most_years = MAX_YEARS.min(MAX_WORK / (size * size));
        Ok((size, s.int("the years m", 0..=most_years as usize)?))
    })?;
    let heights = read_heights(scanner, size)?;
    let moves = scanner.repeat(years, |s| s.number_row(read_move))?;
    Ok(Input { heights, moves })
}

fn read_heights(scanner: &mut Scanner, size: i64) -> Result<Counters, ParseError> {
    let mut heights = Counters::new(Rect::new(size, size));
    for row in 0..size {
        scanner.number_row(|s| {
            for col in 0..size {
                heights.set(Pos::new(row, col), s.int("a height", 0..=MAX_HEIGHT)?);
            }
            Ok(())
        })?;
    }
    Ok(heights)
}

fn read_move(scanner: &mut Scanner) -> Result<Pos, ParseError> {
    let dir = scanner.dir("d", DIRECTIONS)?;
    let distance = scanner.int("p", 0..=MAX_DISTANCE)?;
    Ok(dir * distance)
}

/// The sum of all heights after the last year.
pub fn solve(input: &Input) -> u64 {
    let mut heights = input.heights.clone();
    let mut nutrients = first_nutrients(heights.bounds());
    grid_utils::trace!("start", heights, marks = &nutrients, note = "nutrients are marked");
    for year in 1..=input.moves.len() {
        let fed = drift(&nutrients, input.moves[year - 1]);
        grid_utils::trace!("year {year}: move", heights, marks = &fed);
        feed(&mut heights, &fed);
        grid_utils::trace!("year {year}: feed", heights, marks = &fed);
        grow_by_diagonals(&mut heights, &fed);
        grid_utils::trace!("year {year}: grow", heights, marks = &fed);
        nutrients = cut_tall_trees(&mut heights, &fed);
        grid_utils::trace!("year {year}: cut", heights, marks = &nutrients);
    }
    heights.total()
}

/// The bottom-left 2×2 block.
fn first_nutrients(field: Rect) -> CellSet {
    let rows = field.rows();
    let mut nutrients = CellSet::new(field);
    for (row, col) in [(rows - 2, 0), (rows - 2, 1), (rows - 1, 0), (rows - 1, 1)] {
        nutrients.set(Pos::new(row, col), true);
    }
    nutrients
}

/// Rule 1: every nutrient moves, and opposite edges are joined. Gives the cells that are fed.
fn drift(nutrients: &CellSet, offset: Pos) -> CellSet {
    nutrients.shifted_wrapping(offset)
}

/// Rule 2: every fed cell grows by 1.
fn feed(heights: &mut Counters, fed: &CellSet) {
    heights.add(fed, 1);
}

/// Rule 3: every fed cell grows by 1 for each diagonal neighbour that has a tree. Here the edges
/// are not joined.
fn grow_by_diagonals(heights: &mut Counters, fed: &CellSet) {
    let trees = heights.above(0);
    for dir in Dir::DIAGONALS {
        let beside_a_tree = trees.shifted(dir);
        heights.add(&beside_a_tree.intersection(fed), 1);
    }
}

/// Rule 4: every tall tree that was not fed is cut. Gives their cells, which hold the next
/// year's nutrients.
fn cut_tall_trees(heights: &mut Counters, fed: &CellSet) -> CellSet {
    let cut = heights.above(CUT - 1).difference(fed);
    heights.subtract(&cut, CUT);
    cut
}
