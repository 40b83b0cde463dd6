//! Reading by type alone, with no name and no range.
//!
//! ```
//! use grid_utils::{Dir, Scanner};
//! let mut scanner = Scanner::new("2 Ada\n10 U\n20 L".as_bytes());
//! let (count, name): (i64, String) = scanner.read()?;
//! let moves: Vec<(i64, Dir)> = scanner.read_many(count)?;
//! assert_eq!((name.as_str(), moves[1]), ("Ada", (20, Dir::Left)));
//! # Ok::<(), grid_utils::ParseError>(())
//! ```

use std::fmt::Display;

pub use crate::dir::NotADirection;
use crate::{Dir, Grid, Parsed, Pos, Rect, Scanner};

/// What [`Scanner::read`] can read.
///
/// | type | reads |
/// | --- | --- |
/// | any integer, `f32`, `f64` | a number that the type can hold |
/// | `String` | a word, up to the next blank |
/// | `char` | the next character that is not blank |
/// | `Dir` | one character that [`Dir::try_from`] takes |
/// | `Pos` | a row and a column, as they are written |
/// | a tuple of 2 to 6, an array | its parts in turn |
///
/// ```
/// use grid_utils::{reading::Readable, ParseError, Scanner};
/// struct Shark {
///     speed: i64,
///     size: i64,
/// }
/// impl Readable for Shark {
///     fn read_from(scanner: &mut Scanner) -> Result<Self, ParseError> {
///         Ok(Self { speed: scanner.read()?, size: scanner.read()? })
///     }
/// }
/// assert_eq!(Scanner::new("3 8".as_bytes()).read::<Shark>().unwrap().size, 8);
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read_from(scanner: &mut Scanner) -> Parsed<Self>;
}

impl Scanner<'_> {
    /// Reads a value of any [`Readable`] type. No limit is checked but the type's own.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("7 x 0.5".as_bytes()).read(), Ok((7, 'x', 0.5)));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn read<T: Readable>(&mut self) -> Parsed<T> {
        inventing!(if crate::inventing::is_on() {
            return crate::inventing::in_tuple(|| T::read_from(self));
        });
        T::read_from(self)
    }

    /// Reads `count` values, where the count is any integer. A negative one is bad input.
    ///
    /// ```
    /// # use grid_utils::Scanner;
    /// assert_eq!(Scanner::new("4 5".as_bytes()).read_many::<u8>(2_i64), Ok(vec![4, 5]));
    /// ```
    #[cfg_attr(feature = "invent", track_caller)]
    pub fn read_many<T: Readable>(
        &mut self,
        count: impl TryInto<usize> + Copy + Display,
    ) -> Parsed<Vec<T>> {
        match count.try_into() {
            Ok(count) => self.repeat(count, Self::read),
            Err(_) => Err(self.mismatch("a count of 0 or more", format!("`{count}`"))),
        }
    }

    /// Reads a value for each cell, a row to a line. Characters need no spaces between them.
    /// Panics unless `bounds` starts at the origin.
    ///
    /// ```
    /// # use grid_utils::{Grid, Rect, Scanner};
    /// let maze = Scanner::new(".#\n#.".as_bytes()).read_grid(Rect::new(2, 2));
    /// assert_eq!(maze, Ok(Grid::from_rows([['.', '#'], ['#', '.']])));
    /// ```
    pub fn read_grid<T: Readable>(&mut self, bounds: Rect) -> Parsed<Grid<T>> {
        self.number_grid(bounds, T::read_from)
    }
}

macro_rules! readable_integers {
    ($($integer:ty),*) => {$(
        impl Readable for $integer {
            fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
                scanner.int("an integer", Self::MIN..=Self::MAX)
            }
        }
    )*};
}

readable_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Readable for f32 {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        scanner.word("a number")
    }
}

impl Readable for f64 {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        scanner.word("a number")
    }
}

impl Readable for String {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        scanner.word("a word")
    }
}

impl Readable for char {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        scanner.skip_blanks();
        scanner.symbol("a character", Some)
    }
}

impl Readable for Dir {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        scanner.skip_blanks();
        scanner.symbol("a direction such as `U`, `N` or `^`", |c| c.try_into().ok())
    }
}

impl Readable for Pos {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        Ok(Self { row: scanner.read()?, col: scanner.read()? })
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        let values = scanner.repeat(N, T::read_from)?;
        Ok(values.try_into().unwrap_or_else(|_| unreachable!("`repeat` gives {N} values")))
    }
}

impl<A: Readable, B: Readable> Readable for (A, B) {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        Ok((A::read_from(scanner)?, B::read_from(scanner)?))
    }
}

impl<A: Readable, B: Readable, C: Readable> Readable for (A, B, C) {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        Ok((A::read_from(scanner)?, B::read_from(scanner)?, C::read_from(scanner)?))
    }
}

impl<A: Readable, B: Readable, C: Readable, D: Readable> Readable for (A, B, C, D) {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        Ok((
            A::read_from(scanner)?,
            B::read_from(scanner)?,
            C::read_from(scanner)?,
            D::read_from(scanner)?,
        ))
    }
}

impl<A: Readable, B: Readable, C: Readable, D: Readable, E: Readable> Readable for (A, B, C, D, E) {
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        Ok((
            A::read_from(scanner)?,
            B::read_from(scanner)?,
            C::read_from(scanner)?,
            D::read_from(scanner)?,
            E::read_from(scanner)?,
        ))
    }
}

impl<A: Readable, B: Readable, C: Readable, D: Readable, E: Readable, F: Readable> Readable
    for (A, B, C, D, E, F)
{
    fn read_from(scanner: &mut Scanner) -> Parsed<Self> {
        Ok((
            A::read_from(scanner)?,
            B::read_from(scanner)?,
            C::read_from(scanner)?,
            D::read_from(scanner)?,
            E::read_from(scanner)?,
            F::read_from(scanner)?,
        ))
    }
}
