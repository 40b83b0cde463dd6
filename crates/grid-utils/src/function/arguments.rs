//! The arguments of a judge's function.

use std::fmt::Display;
use std::io::{BufReader, Cursor, Read};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Parsed, Scanner};

/// Reads the arguments of a judge's function, in each way that people write them down.
///
/// | form | example |
/// | --- | --- |
/// | one array | `[2, [[0, 5]]]` |
/// | a row of the judge's table, or its test log | `2 [[0, 5]]`, with or without commas |
/// | with names, which must come in order | `n = 2, queries = [[0, 5]]` |
/// | with a count for each list | `2 1`, and then the line `0 5` |
///
/// [`run_solution!`](crate::run_solution) does this by itself. Use this type in a `parse` that
/// checks the statement's limits, or that stores nothing.
///
/// ```
/// use grid_utils::{function::Arguments, Scanner};
/// for text in ["[2, [[0, 5]]]", "2\t[[0,5]]", "n = 2\nqueries = [[0, 5]]", "2 1\n0 5"] {
///     let (mut scanner, mut total) = (Scanner::new(text.as_bytes()), 0);
///     let mut arguments = Arguments::open(&mut scanner);
///     let n = arguments.int("n", 1..=9)?;
///     let queries = arguments.rows("queries", "a query", 100)?;
///     queries.for_each(["a command", "dx"], [0..=3, 0..=9], |[_, dx]| total += n * dx)?;
///     arguments.close()?;
///     assert_eq!(total, 10);
/// }
/// # Ok::<(), grid_utils::ParseError>(())
/// ```
pub struct Arguments<'s, 'a> {
    pub(super) scanner: &'s mut Scanner<'a>,
    is_array: bool,
    is_first: bool,
}

/// How a list may be written where it stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// In brackets only: after a name, or inside other brackets.
    Brackets,
    /// In brackets, or as a count and then its items.
    Counted,
    /// As an item of a counted list, where a list of plain values is one line.
    Line,
}

impl<'s, 'a> Arguments<'s, 'a> {
    /// Starts on arguments of which the first is no list, so that a `[` opens the one array.
    pub fn open(scanner: &'s mut Scanner<'a>) -> Self {
        Self { is_array: scanner.eat("["), is_first: true, scanner }
    }

    /// Reads a whole input with `read`. A `[` may open the first argument too, so the text is
    /// tried as one array, and then as bare arguments.
    pub(super) fn read_all<T>(
        scanner: &mut Scanner,
        read: impl Fn(&mut Arguments) -> Parsed<T>,
    ) -> Parsed<T> {
        let bare = |scanner: &mut Scanner| {
            read(&mut Arguments { scanner, is_array: false, is_first: true })
        };
        if !scanner.next_is("[") {
            return bare(scanner);
        }
        let array = |scanner: &mut Scanner| {
            let mut arguments = Arguments::open(scanner);
            let values = read(&mut arguments)?;
            arguments.close()?;
            scanner.at_end().then_some(values).ok_or_else(|| scanner.error("the end of the input"))
        };
        scanner.either(array, bare)
    }

    /// Reads the next argument, an integer that must lie in `range`.
    pub fn int<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Parsed<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.pass_name(|word| word == name)?;
        self.scanner.int(name, range)
    }

    /// Starts on the next argument, a list of at most `limit` rows of integers. An error calls
    /// one of them `row`.
    pub fn rows(&mut self, name: &str, row: &str, limit: usize) -> Parsed<Rows<'_, 'a>> {
        let layout = self.pass_name(|word| word == name)?;
        let scanner = &mut *self.scanner;
        let count = if layout == Layout::Brackets || scanner.next_is("[") {
            None
        } else {
            Some(scanner.number_row(|s| s.int(&format!("`[` or {row} count"), 0..=limit))?)
        };
        Ok(Rows { scanner, count, limit })
    }

    /// Reads the `]` that ends the one array, if the arguments are in one.
    pub fn close(self) -> Parsed<()> {
        if self.is_array {
            self.scanner.require("]")?;
        }
        Ok(())
    }

    /// Reads what may stand before a value: a comma, and `name =` if `is_name` takes the word.
    pub(super) fn pass_name(&mut self, is_name: impl FnOnce(&str) -> bool) -> Parsed<Layout> {
        if !std::mem::take(&mut self.is_first) {
            self.scanner.eat(",");
        }
        self.scanner.skip_blanks();
        let word = self.scanner.token().to_owned();
        let is_named = is_name(&word) && self.scanner.eat(&word);
        if is_named {
            self.scanner.require("=")?;
        }
        Ok(if is_named || self.is_array { Layout::Brackets } else { Layout::Counted })
    }
}

/// An argument that [`Arguments::rows`] has started on.
#[must_use = "the rows are only read by `for_each`"]
pub struct Rows<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    /// How many lines follow, unless the rows are in brackets.
    count: Option<usize>,
    limit: usize,
}

impl Rows<'_, '_> {
    /// Hands each row to `take` as it is read, so that none is stored. Each integer has its name
    /// and range, and lines are read as fast as by [`Scanner::int_row`].
    #[inline(always)]
    pub fn for_each<const N: usize>(
        self,
        names: [&str; N],
        ranges: [RangeInclusive<i64>; N],
        mut take: impl FnMut([i64; N]),
    ) -> Parsed<()> {
        let Some(count) = self.count else {
            let row = |scanner: &mut Scanner| scanner.int_list(names, &ranges).map(&mut take);
            return self.scanner.list(self.limit, row).map(drop);
        };
        // `ranges` is lent out above, and only a copy that is not can be compiled in as constants.
        let limits = ranges.map(RangeInclusive::into_inner);
        for _ in 0..count {
            take(self.scanner.int_row(names, limits.map(|(low, high)| low..=high))?);
        }
        Ok(())
    }
}

impl Scanner<'_> {
    /// Reads `[a, b, …]` with exactly these integers.
    fn int_list<const N: usize>(
        &mut self,
        names: [&str; N],
        ranges: &[RangeInclusive<i64>; N],
    ) -> Parsed<[i64; N]> {
        let mut row = [0; N];
        self.require("[")?;
        for index in 0..N {
            if index > 0 {
                self.require(",")?;
            }
            row[index] = self.int(names[index], ranges[index].clone())?;
        }
        self.require("]").map(|()| row)
    }

    /// Reads a number or a boolean. Unlike a [`word`](Self::word), it ends at a comma or a bracket.
    pub(super) fn json_word<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        self.skip_blanks();
        let value = self.token().parse().map_err(|_| self.error(what))?;
        self.at += self.token().len();
        Ok(value)
    }

    /// Reads the rest of the input with `first`, or else with `second`. If both fail, the one that
    /// came further is likelier to be what the writer meant, and its error is given.
    fn either<T>(
        &mut self,
        first: impl FnOnce(&mut Self) -> Parsed<T>,
        second: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let mut later_lines = Vec::new();
        self.source.read_to_end(&mut later_lines).map_err(|error| self.mismatch("text", error))?;
        let (text, at, line) = (self.text.clone(), self.at, self.line);
        self.source = BufReader::new(Box::new(Cursor::new(later_lines.clone())));
        first(self).or_else(|first_error| {
            let first_end = (self.line, self.at);
            *self =
                Self { source: BufReader::new(Box::new(Cursor::new(later_lines))), text, at, line };
            second(self)
                .map_err(|error| if (self.line, self.at) > first_end { error } else { first_error })
        })
    }
}
