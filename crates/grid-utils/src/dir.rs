use std::fmt;
use std::ops::Mul;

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
        // A table is looked up without a branch, which a `match` does not promise.
        const STEPS: [Pos; 8] = [
            Pos::new(-1, 0),  // Up
            Pos::new(-1, 1),  // UpRight
            Pos::new(0, 1),   // Right
            Pos::new(1, 1),   // DownRight
            Pos::new(1, 0),   // Down
            Pos::new(1, -1),  // DownLeft
            Pos::new(0, -1),  // Left
            Pos::new(-1, -1), // UpLeft
        ];
        STEPS[dir as usize]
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
/// const COMMANDS: Numbering = Numbering { first: 1, order: &[Right, Left, Up, Down] };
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
    /// The direction with this number.
    ///
    /// ```
    /// # use grid_utils::{Dir, Numbering};
    /// let numbering = Numbering { first: 1, order: &Dir::SIDES };
    /// assert_eq!([0, 1, 5].map(|number| numbering.dir(number)), [None, Some(Dir::Up), None]);
    /// ```
    pub fn dir(self, number: usize) -> Option<Dir> {
        self.order.get(number.checked_sub(self.first)?).copied()
    }

    /// The number of this direction.
    ///
    /// ```
    /// # use grid_utils::{Dir, Numbering};
    /// let numbering = Numbering { first: 1, order: &Dir::SIDES };
    /// assert_eq!(numbering.number(Dir::Down), Some(3));
    /// ```
    pub fn number(self, dir: Dir) -> Option<usize> {
        Some(self.first + self.order.iter().position(|&listed| listed == dir)?)
    }
}
