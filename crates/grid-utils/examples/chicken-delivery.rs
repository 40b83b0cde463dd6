//! The chicken shops of Baekjoon 15686, as a worked example of trying every choice.
//!
//! A square city has houses (1) and shops (2). All but M of the shops will close, and then each
//! house orders from the nearest one that is left, counting steps along rows and columns. The
//! answer is the least possible sum of those distances.
//!
//! There are at most 13 shops, so at most 1,716 ways to choose those that stay. Each takes
//! O(houses · M) to score.
//!
//! Input: `N M`, then N rows of N numbers, where 0 is an empty cell.

use grid_utils::choices::combinations;
use grid_utils::{ParseError, Pos, Rect, Scanner};

const HOUSE: u8 = 1;
const SHOP: u8 = 2;

/// Where the buildings are, and how many shops stay open.
pub struct City {
    houses: Vec<Pos>,
    shops: Vec<Pos>,
    staying: i64,
}

/// Reads the map of the city.
pub fn parse(scanner: &mut Scanner) -> Result<City, ParseError> {
    let (size, staying) = (scanner.int("N", 2..=50)?, scanner.int("M", 1..=13)?);
    let map = scanner.number_grid(Rect::new(size, size), |s| s.int("a cell", 0..=SHOP))?;
    let houses = map.find_all(|&cell| cell == HOUSE);
    let shops = map.find_all(|&cell| cell == SHOP);
    Ok(City { houses, shops, staying })
}

/// The least sum of distances over every choice of shops.
pub fn solve(city: &City) -> Result<i64, &'static str> {
    combinations(city.shops.clone(), city.staying)
        .filter_map(|open| total_distance(&city.houses, &open))
        .min()
        .ok_or("M must be from 1 to the number of shops")
}

/// The sum of each house's distance to its nearest shop, unless no shop is open.
fn total_distance(houses: &[Pos], open: &[Pos]) -> Option<i64> {
    houses.iter().map(|&house| open.iter().map(|shop| shop.manhattan(house)).min()).sum()
}

fn main() -> std::process::ExitCode {
    grid_utils::try_run(parse, solve)
}
