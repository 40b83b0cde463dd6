use std::fmt;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A cell, or the offset between two. Rows count down, and columns right.
///
/// Positions sort in reading order, and are displayed as `row col`.
///
/// ```
/// use grid_utils::{Dir, Pos};
/// assert_eq!(Pos::new(2, 3) + Dir::Up, Pos::new(1, 3));
/// assert_eq!(Pos::new(2, 3) + Dir::Left * 5, Pos::new(2, -2));
/// assert_eq!((Pos::new(2, 3) - Pos::new(1, 5)) * 2, -Pos::new(-2, 4));
/// assert!(Pos::new(0, 9) < Pos::new(1, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(not(ONLINE_JUDGE), allow(missing_docs))]
pub struct Pos {
    pub row: i64,
    pub col: i64,
}

impl Pos {
    /// The top-left cell of a grid.
    ///
    /// ```
    /// # use grid_utils::Pos;
    /// assert_eq!(Pos::ORIGIN, Pos::new(0, 0));
    /// ```
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell in this row and column.
    ///
    /// ```
    /// # use grid_utils::Pos;
    /// assert_eq!(Pos::new(2, 3).row, 2);
    /// ```
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    /// The offset that leads from `other` to this cell: `self - other`.
    ///
    /// ```
    /// # use grid_utils::Pos;
    /// assert_eq!(Pos::new(2, 3).offset_from(Pos::new(1, 5)), Pos::new(1, -2));
    /// ```
    #[must_use]
    pub const fn offset_from(self, other: Self) -> Self {
        Self::new(self.row - other.row, self.col - other.col)
    }

    /// The same cell counted from 1, for an answer that a statement wants so.
    ///
    /// ```
    /// # use grid_utils::Pos;
    /// assert_eq!(Pos::new(0, 4).one_based().to_string(), "1 5");
    /// ```
    #[must_use]
    pub const fn one_based(self) -> Self {
        Self::new(self.row + 1, self.col + 1)
    }

    /// The number of steps to `other` in four directions.
    ///
    /// ```
    /// # use grid_utils::Pos;
    /// assert_eq!(Pos::new(1, 1).manhattan(Pos::new(3, -2)), 5);
    /// ```
    #[must_use]
    pub const fn manhattan(self, other: Self) -> i64 {
        (self.row - other.row).abs() + (self.col - other.col).abs()
    }

    /// The number of steps to `other` in eight directions.
    ///
    /// ```
    /// # use grid_utils::Pos;
    /// assert_eq!(Pos::new(1, 1).chebyshev(Pos::new(3, -2)), 3);
    /// ```
    #[must_use]
    pub fn chebyshev(self, other: Self) -> i64 {
        (self.row - other.row).abs().max((self.col - other.col).abs())
    }

    /// This offset after a quarter turn clockwise.
    ///
    /// ```
    /// # use grid_utils::Pos;
    /// assert_eq!(Pos::new(-2, 1).turn_right(), Pos::new(1, 2));
    /// ```
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::new(self.col, -self.row)
    }

    /// This offset after a quarter turn anticlockwise.
    ///
    /// ```
    /// # use grid_utils::Pos;
    /// assert_eq!(Pos::new(1, 2).turn_left(), Pos::new(-2, 1));
    /// ```
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::new(-self.col, self.row)
    }
}

impl<T: Into<Pos>> Add<T> for Pos {
    type Output = Self;
    fn add(self, by: T) -> Self {
        let by = by.into();
        Self::new(self.row + by.row, self.col + by.col)
    }
}

impl Sub for Pos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.offset_from(other)
    }
}

impl Neg for Pos {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.row, -self.col)
    }
}

impl Mul<i64> for Pos {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self::new(self.row * factor, self.col * factor)
    }
}

impl AddAssign for Pos {
    fn add_assign(&mut self, offset: Self) {
        *self = *self + offset;
    }
}

impl SubAssign for Pos {
    fn sub_assign(&mut self, offset: Self) {
        *self = *self - offset;
    }
}

impl MulAssign<i64> for Pos {
    fn mul_assign(&mut self, factor: i64) {
        *self = *self * factor;
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.row, self.col)
    }
}
