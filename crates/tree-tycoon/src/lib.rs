//! Nutrients drift and feed trees, and other tall trees make new ones. Each rule applies to a
//! whole set of cells, 64 at a time. Time O(m · n²/64 · log height), space O(n² + m).

use grid_utils::{Dir::*, *};

const DIRS: [Dir; 8] = [Right, UpRight, Up, UpLeft, Left, DownLeft, Down, DownRight];

/// The field, and each year's move.
pub struct Input {
    n: i64,
    heights: Counters,
    moves: Vec<Pos>,
}

/// Reads `n m`, n rows of n heights, and m lines `d p`.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let (n, years) = scanner.number_row(|s| {
        let n: i64 = s.int("the size n", 2..=2_000)?;
        Ok((n, s.int("the years m", 0..=(4_000_000_000 / (n * n)).min(1_000_000))?))
    })?;
    let mut heights = Counters::new(Rect::new(n, n));
    for row in 0..n {
        scanner.number_row(|s| {
            for col in 0..n {
                heights.set(Pos::new(row, col), s.int("a height", 0..=1_000_000_000)?);
            }
            Ok(())
        })?;
    }
    let year = |s: &mut Scanner| Ok(DIRS[s.int("d", 1..=8)? - 1] * s.int("p", 0..=1_000_000_000)?);
    let moves = (0..years).map(|_| scanner.number_row(year)).collect::<Result<_, _>>()?;
    Ok(Input { n, heights, moves })
}

/// The sum of all heights after the last year.
pub fn solve(input: &Input) -> u64 {
    let (n, mut heights) = (input.n, input.heights.clone());
    // The nutrients start on the bottom-left 2×2 block.
    let mut nutrients = CellSet::new(Rect::new(n, n));
    for row in n - 2..n {
        for col in 0..2 {
            nutrients.set(Pos::new(row, col), true);
        }
    }
    grid_utils::trace!("start", heights, marks = &nutrients, note = "nutrients are marked");
    for year in 1..=input.moves.len() {
        // 1. The nutrients move, wrapping around.
        let fed = nutrients.shifted_wrapping(input.moves[year - 1]);
        grid_utils::trace!("year {year}: move", heights, marks = &fed);
        // 2. Fed cells grow by 1.
        heights.add(&fed, 1);
        grid_utils::trace!("year {year}: feed", heights, marks = &fed);
        // 3. And by 1 for each tree on a diagonal, which does not wrap.
        let trees = heights.above(0);
        for dir in [UpLeft, UpRight, DownLeft, DownRight] {
            heights.add(&trees.shifted(dir).intersection(&fed), 1);
        }
        grid_utils::trace!("year {year}: grow", heights, marks = &fed);
        // 4. Other trees of 2 or more lose 2, and hold next year's nutrients.
        nutrients = heights.above(1).difference(&fed);
        heights.subtract(&nutrients, 2);
        grid_utils::trace!("year {year}: cut", heights, marks = &nutrients);
    }
    heights.total()
}
