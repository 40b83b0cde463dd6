//! Tree Tycoon: each year nutrients drift over a field, feed the trees they land on, and are
//! made anew from the other tall trees. Time O(n²·m), space O(n² + m).

use grid_utils::{Dir, Dir::*, Grid, Numbering, ParseError, Pos, Rect, Scanner};

const DIRECTIONS: Numbering =
    Numbering { first: 1, order: &[Right, UpRight, Up, UpLeft, Left, DownLeft, Down, DownRight] };

/// The field, and how far the nutrients move in each year.
pub struct Input {
    heights: Grid<u32>,
    moves: Vec<Pos>,
}

/// Reads `n m`, n rows of n heights, and m lines `d p`.
pub fn parse(scanner: &mut Scanner) -> Result<Input, ParseError> {
    let (n, years) = scanner.number_row(|s| {
        let n: i64 = s.int("the size n", 2..=2_000)?;
        Ok((n, s.int("the years m", 0..=(4_000_000_000 / (n * n)).min(1_000_000))?))
    })?;
    let heights = scanner.number_grid(Rect::new(n, n), |s| s.int("a height", 0..=1_000_000_000))?;
    let moves = scanner.repeat(years as usize, |s| {
        s.number_row(|s| Ok(s.dir("d", DIRECTIONS)? * s.int("p", 0..=1_000_000_000)?))
    })?;
    Ok(Input { heights, moves })
}

/// The sum of all heights after the last year.
pub fn solve(input: &Input) -> u64 {
    let mut heights = input.heights.clone();
    let field = heights.bounds();
    let mut nutrients: Vec<Pos> =
        Rect::at(Pos::new(field.rows() - 2, 0), 2, 2).positions().collect();
    for year in 1..=input.moves.len() {
        let mut fed = Grid::new(field, false);
        for pos in &mut nutrients {
            *pos = field.wrap(*pos + input.moves[year - 1]);
            fed[*pos] = true;
            heights[*pos] += 1;
        }
        grid_utils::trace!("year {year}: move and feed", heights, marks = &nutrients);
        for &pos in &nutrients {
            for next in field.neighbours(pos, Dir::DIAGONALS) {
                heights[pos] += u32::from(heights[next] >= 1);
            }
        }
        grid_utils::trace!("year {year}: grow", heights, marks = &nutrients);
        nutrients = field.positions().filter(|&pos| !fed[pos] && heights[pos] >= 2).collect();
        nutrients.iter().for_each(|&pos| heights[pos] -= 2);
        grid_utils::trace!("year {year}: cut", heights, marks = &nutrients);
    }
    heights.values().map(|&height| u64::from(height)).sum()
}
