//! The judge calls a function and has no input file, so this reads each way in which people write
//! the arguments down:
//!
//! - `2 2 0 0 1`, and then as many lines `command dx` as that last number says;
//! - `2 2 0 0 [[2,1]]`, with or without commas between the arguments;
//! - `n = 2, m = 2, x = 0, y = 0, queries = [[2,1]]`, on one line or several;
//! - `[2, 2, 0, 0, [[2,1]]]`.

use std::ops::RangeInclusive;

use grid_utils::{ParseError, Pos, Scanner};

use crate::{Query, COMMANDS, MAX_DISTANCE, MAX_QUERIES, MAX_SIDE};

/// All that comes before the queries.
pub(crate) struct Header {
    pub rows: i64,
    pub cols: i64,
    pub target: Pos,
    pub form: Form,
}

/// How the queries are written.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// A count, and then a line for each.
    Lines,
    /// A list of pairs.
    List,
    /// A list of pairs, which ends an array of all the arguments.
    ListInArray,
}

/// Reads `n m x y`, and sees which form the queries take.
pub(crate) fn read_header(scanner: &mut Scanner) -> Result<Header, ParseError> {
    let is_array = scanner.eat("[");
    let rows = read_number(scanner, "n", 1..=MAX_SIDE)?;
    let cols = read_number(scanner, "m", 1..=MAX_SIDE)?;
    let x = read_number(scanner, "x", 0..=rows - 1)?;
    let y = read_number(scanner, "y", 0..=cols - 1)?;
    let is_named = eat_name(scanner, "queries")?;
    let form = if is_array {
        Form::ListInArray
    } else if is_named || scanner.next_is("[") {
        Form::List
    } else {
        Form::Lines
    };
    Ok(Header { rows, cols, target: Pos::new(x, y), form })
}

/// Hands each query to `take` as it is read, so that none is stored.
pub(crate) fn read_queries(
    scanner: &mut Scanner,
    form: Form,
    take: impl FnMut(Query),
) -> Result<(), ParseError> {
    match form {
        Form::Lines => read_lines(scanner, take),
        Form::List => read_list(scanner, take),
        Form::ListInArray => {
            read_list(scanner, take)?;
            scanner.require("]")
        }
    }
}

fn read_lines(scanner: &mut Scanner, mut take: impl FnMut(Query)) -> Result<(), ParseError> {
    let count = scanner.number_row(|s| s.int("`[` or a query count", 0..=MAX_QUERIES))?;
    let last_command = COMMANDS.order.len() as i64 - 1;
    for _ in 0..count {
        // Most of the running time is spent here, so this uses the fast reader.
        let [command, distance] =
            scanner.int_row(["a command", "dx"], [0..=last_command, 0..=MAX_DISTANCE])?;
        take(Query { dir: COMMANDS.order[command as usize], distance });
    }
    Ok(())
}

fn read_list(scanner: &mut Scanner, mut take: impl FnMut(Query)) -> Result<(), ParseError> {
    scanner.list(MAX_QUERIES, |s| read_pair(s).map(&mut take))?;
    Ok(())
}

/// Reads `[command, dx]`.
fn read_pair(scanner: &mut Scanner) -> Result<Query, ParseError> {
    scanner.require("[")?;
    let dir = scanner.dir("a command", COMMANDS)?;
    scanner.require(",")?;
    let distance = scanner.int("dx", 0..=MAX_DISTANCE)?;
    scanner.require("]")?;
    Ok(Query { dir, distance })
}

/// Reads one argument, with its name before it and a comma after it if they are there.
fn read_number(
    scanner: &mut Scanner,
    name: &str,
    range: RangeInclusive<i64>,
) -> Result<i64, ParseError> {
    eat_name(scanner, name)?;
    let number = scanner.int(name, range)?;
    scanner.eat(",");
    Ok(number)
}

/// Reads `name =` if that name is next, and says whether it was.
fn eat_name(scanner: &mut Scanner, name: &str) -> Result<bool, ParseError> {
    let is_named = scanner.eat(name);
    if is_named {
        scanner.require("=")?;
    }
    Ok(is_named)
}
