//! Ranges of integers, and numbers with decimals as integers.

use std::fmt;

/// No value goes further from zero, so that sums and differences of values fit an `i128`.
const FURTHEST: i128 = 1 << 124;

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

impl Span {
    pub const ALL: Self = Self::new(-FURTHEST, FURTHEST);
    /// What a count can be.
    pub const NATURAL: Self = Self::new(0, FURTHEST);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    /// The shortest span that has all of `values`, unless there are none.
    pub fn around(values: impl IntoIterator<Item = i128>) -> Option<Self> {
        values.into_iter().map(|value| Self::new(value, value)).reduce(Self::join)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn len(self) -> i128 {
        (self.high - self.low + 1).max(0)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The value of the span that is nearest to `value`.
    pub fn nearest(self, value: i128) -> i128 {
        if value < self.low {
            self.low
        } else if value > self.high {
            self.high
        } else {
            value
        }
    }

    /// The value that shrinking aims for.
    pub fn simplest(self) -> i128 {
        self.nearest(0)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { low, high } if low == high => write!(f, "{low}"),
            Self { low, high: FURTHEST.. } => write!(f, "at least {low}"),
            Self { low, high } if low <= -FURTHEST => write!(f, "at most {high}"),
            Self { low, high } => write!(f, "{low} to {high}"),
        }
    }
}

/// `number` times 10 to the power of `decimals`, if it is a number. Further digits are dropped.
pub fn scaled(number: &str, decimals: usize) -> Option<i128> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    if digits.is_empty() || !is_digits(digits) || !is_digits(fraction) {
        return None;
    }
    let furthest = if whole.starts_with('-') { -FURTHEST } else { FURTHEST };
    let exact = format!("{whole}{fraction:0<decimals$.decimals$}").parse();
    Some(Span::ALL.nearest(exact.unwrap_or(furthest)))
}

/// The reverse of [`scaled`].
pub fn unscaled(value: i128, decimals: usize) -> String {
    if decimals == 0 {
        return value.to_string();
    }
    let mut digits = format!("{:01$}", value.abs(), decimals + 1);
    digits.insert(digits.len() - decimals, '.');
    if value < 0 { format!("-{digits}") } else { digits }
}
