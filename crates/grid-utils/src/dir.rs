use std::fmt;
use std::ops::{AddAssign, Mul, Sub, SubAssign};

use crate::Pos;

/// One of the eight directions. `dir * n` is the offset of n steps, and a direction is displayed
/// as its arrow.
///
/// ```
/// use grid_utils::{Dir, Pos};
/// assert_eq!(Dir::UpRight * 3, Pos::new(-3, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(not(ONLINE_JUDGE), allow(missing_docs))]
pub enum Dir {
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Dir {
    /// The four directions across a cell's sides, clockwise from up.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(Dir::SIDES.map(Dir::arrow), ['↑', '→', '↓', '←']);
    /// ```
    pub const SIDES: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The four directions across a cell's corners, clockwise from up and right.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(Dir::DIAGONALS.map(Dir::arrow), ['↗', '↘', '↙', '↖']);
    /// ```
    pub const DIAGONALS: [Self; 4] = [Self::UpRight, Self::DownRight, Self::DownLeft, Self::UpLeft];

    /// All eight directions, clockwise from up.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(String::from_iter(Dir::ALL.map(Dir::arrow)), "↑↗→↘↓↙←↖");
    /// ```
    pub const ALL: [Self; 8] = {
        use Dir::*;
        [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft]
    };

    /// Turns clockwise by 45° `eighths` times; anticlockwise if that is negative.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(Dir::Up.turn(-1), Dir::UpLeft);
    /// ```
    #[must_use]
    pub const fn turn(self, eighths: i64) -> Self {
        Self::ALL[(self as usize + eighths.rem_euclid(8) as usize) % 8]
    }

    /// Turns 90° clockwise.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(Dir::Up.turn_right(), Dir::Right);
    /// ```
    #[must_use]
    pub const fn turn_right(self) -> Self {
        self.turn(2)
    }

    /// Turns 90° anticlockwise.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(Dir::Up.turn_left(), Dir::Left);
    /// ```
    #[must_use]
    pub const fn turn_left(self) -> Self {
        self.turn(-2)
    }

    /// The opposite direction.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(Dir::UpRight.reversed(), Dir::DownLeft);
    /// ```
    #[must_use]
    pub const fn reversed(self) -> Self {
        self.turn(4)
    }

    /// Whether a step changes both the row and the column.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert!(Dir::UpLeft.is_diagonal() && !Dir::Up.is_diagonal());
    /// ```
    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// The arrow that statements draw.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(Dir::DownLeft.arrow(), '↙');
    /// ```
    pub const fn arrow(self) -> char {
        ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][self as usize]
    }
}

impl From<Dir> for Pos {
    /// The offset of one step.
    #[inline]
    fn from(dir: Dir) -> Self {
        const ROW_STEPS: [i64; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        const COL_STEPS: [i64; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        Self::new(ROW_STEPS[dir as usize], COL_STEPS[dir as usize])
    }
}

impl Mul<i64> for Dir {
    type Output = Pos;
    #[inline]
    fn mul(self, steps: i64) -> Pos {
        let step = Pos::from(self);
        Pos::new(step.row * steps, step.col * steps)
    }
}

impl Pos {
    /// Turns an offset of a stencil that is drawn facing `from`, so that it faces `to`.
    /// Panics unless the two are a whole number of quarter turns apart.
    ///
    /// ```
    /// # use grid_utils::{Dir, Pos};
    /// let two_ahead = Pos::new(0, -2);
    /// assert_eq!(two_ahead.turned(Dir::Left, Dir::Down), Pos::new(2, 0));
    /// ```
    #[must_use]
    pub fn turned(self, from: Dir, to: Dir) -> Self {
        let eighths = (to as u8 + 8 - from as u8) % 8;
        assert!(eighths & 1 == 0, "no quarter turns lead from {from:?} to {to:?}");
        (0..eighths / 2).fold(self, |offset, _| offset.turn_right())
    }
}

impl Sub<Dir> for Pos {
    type Output = Self;
    fn sub(self, dir: Dir) -> Self {
        self.offset_from(dir.into())
    }
}

impl AddAssign<Dir> for Pos {
    fn add_assign(&mut self, dir: Dir) {
        *self = *self + dir;
    }
}

impl SubAssign<Dir> for Pos {
    fn sub_assign(&mut self, dir: Dir) {
        *self = *self - dir;
    }
}

impl TryFrom<char> for Dir {
    type Error = NotADirection;

    /// Takes `UDLR`, `NSWE` and `^v<>` in either case, and the eight arrows. North is up.
    ///
    /// ```
    /// # use grid_utils::Dir;
    /// assert_eq!(['U', 'n', '^', '↑'].map(Dir::try_from), [Ok(Dir::Up); 4]);
    /// ```
    fn try_from(symbol: char) -> Result<Self, NotADirection> {
        match symbol.to_ascii_uppercase() {
            'U' | 'N' | '^' | '↑' => Ok(Self::Up),
            'R' | 'E' | '>' | '→' => Ok(Self::Right),
            'D' | 'S' | 'V' | '↓' => Ok(Self::Down),
            'L' | 'W' | '<' | '←' => Ok(Self::Left),
            '↗' => Ok(Self::UpRight),
            '↘' => Ok(Self::DownRight),
            '↙' => Ok(Self::DownLeft),
            '↖' => Ok(Self::UpLeft),
            _ => Err(NotADirection(symbol)),
        }
    }
}

/// The error of [`Dir::try_from`], with the character that names no direction.
///
/// ```
/// let error = grid_utils::Dir::try_from('x').unwrap_err();
/// assert_eq!(error.to_string(), "`x` is not a direction");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotADirection(pub char);

impl fmt::Display for NotADirection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` is not a direction", self.0.escape_debug())
    }
}

impl std::error::Error for NotADirection {}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.arrow().fmt(f)
    }
}

/// How a statement numbers its directions.
///
/// ```
/// use grid_utils::{Dir::*, Numbering};
/// // "1 is east, 2 west, 3 north and 4 south."
/// const COMMANDS: Numbering = Numbering::new(1, &[Right, Left, Up, Down]);
/// assert_eq!(COMMANDS.dir(3), Some(Up));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    /// The lowest number.
    pub first: usize,
    /// The directions, by rising number.
    pub order: &'static [Dir],
}

impl Numbering {
    /// The numbering in which the directions of `order` are `first`, `first + 1` and so on.
    ///
    /// ```
    /// # use grid_utils::{Dir, Numbering};
    /// assert_eq!(Numbering::new(0, &Dir::SIDES).dir(1), Some(Dir::Right));
    /// ```
    pub const fn new(first: usize, order: &'static [Dir]) -> Self {
        Self { first, order }
    }

    /// The direction with this number.
    ///
    /// ```
    /// # use grid_utils::{Dir, Numbering};
    /// let numbering = Numbering::new(1, &Dir::SIDES);
    /// assert_eq!([0, 1, 5].map(|number| numbering.dir(number)), [None, Some(Dir::Up), None]);
    /// ```
    pub fn dir(self, number: usize) -> Option<Dir> {
        self.order.get(number.checked_sub(self.first)?).copied()
    }

    /// The number of this direction.
    ///
    /// ```
    /// # use grid_utils::{Dir, Numbering};
    /// let numbering = Numbering::new(1, &Dir::SIDES);
    /// assert_eq!(numbering.number(Dir::Down), Some(3));
    /// ```
    pub fn number(self, dir: Dir) -> Option<usize> {
        Some(self.first + self.order.iter().position(|&listed| listed == dir)?)
    }
}
